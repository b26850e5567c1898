# `State`: everything that a world is, as plain data in flat lists, and the functions that find things in it.
#
# Times are seconds from the start of the present tick or leap, so they keep their precision however long it
# runs. A ball's slot is its index in `balls`, and can change between substeps. Its handle never does.

from libc.math cimport INFINITY

from carom._kernel.model.balls cimport BURIED, GONE, Ball, Fit, Restraints, Ties, Traits
from carom._kernel.model.basics cimport (
    BALL, LINK, NONE, OBSTACLE, RADIAL, Index, Int64, Moment, Thing, kind_of, number_of
)
from carom._kernel.model.contacts cimport LANES, SLEEPING, BinEnds, Contact, Stride
from carom._kernel.model.geometry cimport Piece
from carom._kernel.model.links cimport Link
from carom._kernel.model.lists cimport (
    AnyList, Balls, Bodies, Bonds, Branches, Codes, Contacts, Factors, Fits, Forecasts, Impacts, Indices, Knots,
    Lines, Links, Members, Numbers, Pairs, Parts, PieceNames, Points, Proxies, Radials, Records, RestraintsList,
    Rules, Shelves, TiesList, TraitsList, Visits
)
from carom._kernel.model.obstacles cimport BARRIER, SHELF, VACANT, ClothSpec, Obstacle, Radial, Role
from carom._kernel.model.pairs cimport GROUPS, LEVELS, Group, LevelData, Pair
from carom._kernel.model.tolerances cimport FIRM_DEPTH, HEAPED
from carom._kernel.support.vectors cimport Vec, vec

# How a run of the main loop ends.
cdef enum Outcome:
    ARRIVED
    STOPPED             # early: by a watched thing, by rest, or for lack of memory
    UNFINISHED

cdef enum:
    ANNEXES = 6

cdef struct StateData:
    # The lists come first, with nothing between them.
    Shelves shelves             # of obstacles. Copies share each shelf, and the next two: see scenery.py
    Parts parts
    Branches fixed_tree
    Branches roaming_tree
    Balls balls
    TraitsList traits
    Proxies proxies
    Fits fits                   # the first annex
    RestraintsList restraints
    TiesList ties
    Members members
    Bodies bodies
    Points centers              # the last. They are of the bodies, at the start of the coming step
    Indices slots               # of the balls, by their handles' numbers. Reordering moves balls between slots
    Indices vacant_balls        # handles
    Indices awake               # the slots of the balls that are awake or buried, in order
    Indices crowd           # the slots of the balls that are in it, in order
    Indices unplaced            # the slots of the balls that have been added or moved, and need new skins
    Indices vacant_obstacles, movers
    Radials radials             # by their handles' numbers, like the next
    Links links
    Indices vacant_links        # handles
    Rules rules                 # sorted by id
    Visits visits
    Indices cells               # the first ball in each cell of the grid. Empty while there is no grid
    Pairs pairs
    Contacts contacts           # in blocks
    Forecasts agenda            # sorted, with the earliest last
    Forecasts queue             # a heap of those made since
    Records journal, answers
    Codes skipped               # what a query ignores. It is scratch, like the rest
    Lines scratch               # see workspaces.pxd
    Numbers xs, ys, reaches     # of the sorted skins, like the next four
    Indices owners, places
    Indices run_groups, run_ends  # its group, and the next skin that is of another. Unused without groups
    Indices starts              # for each place, the first sorted skin that is there or beyond
    Indices found, found_balls
    Indices tallies             # what each chunk of a job has found
    Points moves                # of the crowd's balls, in a crowd step
    Indices suspects            # for each block of its contacts, a bit for each that needs a closer look
    Indices touched             # the pairs that have hit in it
    PieceNames nearby
    Impacts impacts             # those of one instant
    Contacts spare_contacts
    Knots knots                 # the web of links that is being solved, like the next two
    Bonds bonds
    Factors factors

    Vec gravity, air_velocity
    ClothSpec cloth
    double tick_length, substep
    int substeps
    int threads                 # the most that the present step may use
    bint sleep

    Int64 tick
    double now
    Moment asked                # the present before it was snapped, so that tiny steps add up
    Int64 passed                # whole ticks, in a leap: see leaps.py
    double leap_end             # the tick's length, except in a leap
    Int64 calm_tick             # the first since the last edit in which a leap may begin
    double end                  # of the present substep
    double horizon              # how far ahead free balls have been forecast: that, or further into the tick
    bint flying                 # a substep has begun and not ended
    Int64 forces_vary           # some ball's acceleration is only good for one substep
    bint halted                 # a watched thing has had an event
    bint failed                 # memory ran out
    bint edited                 # overlaps and contacts must be looked at again
    bint stale_awake, stale_neighbours
    bint stale_mover_boxes
    bint shares_movers          # a mover's shelf may be a copy's too
    bint has_kinematic          # some obstacle has left the pose in which it was built
    bint unchecked              # obstacles have changed since the limits were checked
    double farthest, hardest_kick, strongest_zone  # no obstacle has had a larger coordinate, and so on
    Index obstacle_count        # of slots

    int buried, depenetrating, squeezed, expiring, sensors  # how many there are; most worlds have none
    int link_count, radial_count, yielders  # likewise
    bint has_sensor_balls, has_speed_limits  # or has ever had
    bint unchecked_links        # they have changed since the limits were checked
    Index vacant_pair, vacant_visit
    Index vacant_part           # none before it is vacant
    Index vacant_parts          # how many are
    BinEnds bin_start, bin_end  # each bin begins a block, and has vacant lanes up to the next
    Index contact_count
    double next_crowd_step  # INFINITY if there is no crowd
    double pace             # crowd steps in a substep
    double least_pace       # that when the crowd is calm, which sets the stiffness of its springs
    double needed_pace      # the least that has been found to be, by a crowd that bobbed
    double bobbing          # the time for which some island has been overloaded and nearly still
    Stride stride
    unsigned long long events_taken  # of every kind, for the tests of how much a tick may have
    Int64 sinking           # contacts, in the last crowd step
    bint stale_crowd, stale_bodies
    bint support_lost           # some ball has a `lost_load`
    bint rolling_resists    # some ball has had rolling resistance
    Int64 churn                 # contacts begun and ended since they were last put in order
    unsigned int mark
    Index settled_pairs         # how far the look at a heap's overlaps has got, if it has paused
    int invalid_skins           # balls that have been added or moved since all skins were renewed
    bint stale_mover_pairs
    bint noting                 # threads are searching, so none may make pairs
    double disorder, least_disorder, per_row  # see broadphase/reordering.py
    double shared_travel
    double most_leeway      # so that a large ball does not have contacts with rows of small ones
    double lookahead        # the time for which the skins of a crowd or a dense gas are fitted
    Int64 recent_hits, recent_tick  # ball against ball, and the tick since which they have been counted
    double least_reach
    Int64 row_step              # in `cells`
    int level_count
    LevelData levels[LEVELS]
    int retired_rules
    int last_group, layer_count # see broadphase/groups.py
    bint groups_overflowed
    Group groups[GROUPS]
    Int64 layers[GROUPS]
ctypedef StateData* State

cdef inline Int64 present_tick(State state) noexcept nogil:
    return state.tick + state.passed

cdef inline double tick_end(State state) noexcept nogil:
    return (state.passed + 1) * state.tick_length

cdef inline bint is_leaping(State state) noexcept nogil:
    """Whether the substep goes on past the present tick."""
    return state.leap_end > tick_end(state)

cdef inline Ball ball_at(State state, Index slot) noexcept nogil:
    return state.balls.at + slot

cdef inline Ball awake_ball(State state, Index index) noexcept nogil:
    return state.balls.at + state.awake.at[index]

cdef inline Traits traits_of(State state, Ball ball) noexcept nogil:
    return state.traits.at + ball.slot

cdef inline AnyList annex_at(State state, int number) noexcept nogil:
    return <AnyList>&state.fits + number

cdef inline Fit fit_of(State state, Ball ball) noexcept nogil:
    return state.fits.at + min(ball.slot, state.fits.count - 1)

cdef inline Restraints restraints_of(State state, Ball ball) noexcept nogil:
    return state.restraints.at + min(ball.slot, state.restraints.count - 1)

cdef inline Ties ties_of(State state, Ball ball) noexcept nogil:
    return state.ties.at + min(ball.slot, state.ties.count - 1)

cdef inline int group_of(State state, Index slot) noexcept nogil:
    return state.traits.at[slot].identity.group if state.last_group else 0

cdef inline Obstacle obstacle_at(State state, Index slot) noexcept nogil:
    return state.shelves.at[<unsigned int>slot // SHELF].at + <unsigned int>slot % SHELF

cdef inline Index slot_of(Obstacle obstacle) noexcept nogil:
    return number_of(obstacle.identity.handle)

cdef inline Obstacle obstacle_of(State state, Pair pair) noexcept nogil:
    return obstacle_at(state, state.parts.at[~pair.other].obstacle)

cdef inline Piece piece_of(State state, Pair pair) noexcept nogil:
    return state.parts.at[~pair.other].pieces + pair.piece

cdef inline Contact lane_of(Contact contact, Py_ssize_t lane) noexcept nogil:
    """The contact that many places further on in the same block."""
    return <Contact>(<double*>contact + lane)

cdef inline Contact contact_in(Contact blocks, unsigned int index) noexcept nogil:
    return lane_of(blocks + index // LANES, index % LANES)

cdef inline Contact contact_at(State state, Index index) noexcept nogil:
    return contact_in(state.contacts.at, index)

cdef inline Index bin_size(State state, int bin) noexcept nogil:
    return state.bin_end[bin] - state.bin_start[bin]

cdef inline Index awake_contacts(State state) noexcept nogil:
    return state.contact_count - bin_size(state, SLEEPING)

cdef inline bint has_crowd(State state) noexcept nogil:
    return state.next_crowd_step < INFINITY

cdef inline bint is_heaped(State state) noexcept nogil:
    """Whether the balls have so many neighbours that they must be lying on top of each other."""
    return state.pairs.count > HEAPED * <Int64>state.balls.count

cdef inline void look_again(State state, Ball ball, int reason) noexcept nogil:
    ball.edited |= reason
    state.edited = True

cdef inline Vec normal_of(Contact contact) noexcept nogil:
    return vec(contact.normal_x, contact.normal_y)

cdef inline void set_normal(Contact contact, Vec normal) noexcept nogil:
    contact.normal_x = normal.x
    contact.normal_y = normal.y

cdef inline bint is_pressed_hard(Contact contact) noexcept nogil:
    """Whether it has sunk more than halfway to its firm stop."""
    return contact.gap < -0.5 * FIRM_DEPTH * contact.radius

cdef inline Contact contact_of(State state, Pair pair) noexcept nogil:
    return NULL if pair.contact == NONE else contact_at(state, pair.contact)

cdef inline bint is_held(State state, Pair pair) noexcept nogil:
    return pair.contact != NONE and not contact_at(state, pair.contact).loose

cdef inline bint is_touching(State state, Pair pair) noexcept nogil:
    """Whether it has a contact that is more than expected."""
    return pair.contact != NONE and contact_at(state, pair.contact).touch > 0

cdef inline Pair pair_at(State state, Index index) noexcept nogil:
    return NULL if index == NONE else state.pairs.at + index

cdef inline Index index_of(State state, Pair pair) noexcept nogil:
    return <Index>(pair - state.pairs.at)

cdef inline Pair first_pair(State state, Ball ball) noexcept nogil:
    return pair_at(state, state.proxies.at[ball.slot].first_pair)

cdef inline Pair next_pair(State state, Ball ball, Pair pair) noexcept nogil:
    return pair_at(state, pair.next_of_ball if pair.ball == ball.slot else pair.next_of_other)

cdef inline Ball partner(State state, Ball ball, Pair pair) noexcept nogil:
    """The pair's other ball, or NULL if it is a piece."""
    return NULL if pair.other < 0 else ball_at(state, pair.ball + pair.other - ball.slot)

cdef inline Thing ball_thing(State state, Ball ball) noexcept nogil:
    return &traits_of(state, ball).identity

cdef inline Thing obstacle_thing(Obstacle obstacle) noexcept nogil:
    return &obstacle.identity

cdef inline Thing other_thing(State state, Pair pair) noexcept nogil:
    return &state.traits.at[pair.other].identity if pair.other >= 0 else &obstacle_of(state, pair).identity

cdef inline Ball as_ball(State state, Thing thing) noexcept nogil:
    """NULL if it is no ball."""
    return NULL if kind_of(thing.handle) != BALL else state.balls.at + (<Traits>thing - state.traits.at)

cdef inline Ball ball_named(State state, Index handle) noexcept nogil:
    return ball_at(state, state.slots.at[number_of(handle)])

cdef inline Obstacle obstacle_named(State state, Index handle) noexcept nogil:
    return obstacle_at(state, number_of(handle))

cdef inline Link link_named(State state, Index handle) noexcept nogil:
    return state.links.at + number_of(handle)

cdef inline Radial radial_named(State state, Index handle) noexcept nogil:
    return state.radials.at + number_of(handle)

cdef inline Thing thing_named(State state, Index handle) noexcept nogil:
    if kind_of(handle) == OBSTACLE:
        return obstacle_thing(obstacle_named(state, handle))
    if kind_of(handle) == BALL:
        return &state.traits.at[state.slots.at[number_of(handle)]].identity
    if kind_of(handle) == LINK:
        return &link_named(state, handle).identity
    return &radial_named(state, handle).identity

cdef inline bint is_in_world(State state, Index handle) noexcept nogil:
    if kind_of(handle) == OBSTACLE:
        return number_of(handle) < state.obstacle_count and obstacle_named(state, handle).role != VACANT
    if kind_of(handle) == BALL:
        return number_of(handle) < state.slots.count and ball_named(state, handle).status != GONE
    if kind_of(handle) == LINK:
        return number_of(handle) < state.links.count and link_named(state, handle).ball != NONE
    return number_of(handle) < state.radials.count and radial_named(state, handle).present

cdef inline bint is_ball(Index handle) noexcept nogil:
    return handle != NONE and kind_of(handle) == BALL

cdef inline bint is_linked(State state, Ball ball) noexcept nogil:
    return state.link_count and ties_of(state, ball).first_link != NONE

cdef inline Link link_at(State state, Index number) noexcept nogil:
    return NULL if number == NONE else state.links.at + number

cdef inline Link first_link(State state, Ball ball) noexcept nogil:
    return link_at(state, ties_of(state, ball).first_link) if state.link_count else NULL

cdef inline Link next_link(State state, Ball ball, Link link) noexcept nogil:
    return link_at(state, link.next_of_ball if link.ball == ball_thing(state, ball).handle else link.next_of_other)

cdef inline Ball far_ball(State state, Ball ball, Link link) noexcept nogil:
    """At the link's other end, or NULL if that is an anchor."""
    if not is_ball(link.other):
        return NULL
    return ball_named(state, link.other if link.ball == ball_thing(state, ball).handle else link.ball)

cdef inline bint is_sensing_pair(State state, Pair pair) noexcept nogil:
    """Of two balls: whether either is a sensor."""
    if not state.has_sensor_balls:
        return False
    return state.traits.at[pair.ball].spec.sensor + state.traits.at[pair.other].spec.sensor > 0

cdef inline Role role_of_part(State state, Index part) noexcept nogil:
    cdef Index slot = state.parts.at[part].obstacle
    return VACANT if slot == NONE else <Role>obstacle_at(state, slot).role

cdef inline Role role_of(State state, Pair pair) noexcept nogil:
    """The role of a piece's obstacle. One that has been removed may still be in pairs."""
    return role_of_part(state, ~pair.other)

cdef inline bint is_solid_pair(State state, Pair pair) noexcept nogil:
    """Whether its two sides can strike each other."""
    if state.buried and ball_at(state, pair.ball).status == BURIED:
        return False
    if pair.other >= 0:
        if state.buried and ball_at(state, pair.other).status == BURIED:
            return False
        return not is_sensing_pair(state, pair)
    return role_of(state, pair) == BARRIER
