# The temporary records of the passes that use vector instructions. None of them is part of a world.
#
# They live on the stack, or in `state.scratch`, which holds entries, ball pairs or candidates in turn.

from carom._kernel.model.balls cimport FitData, RestraintsData, TiesData
from carom._kernel.model.basics cimport Index, Thing
from carom._kernel.model.contacts cimport LANES, BodyData, MemberData
from carom._kernel.model.events cimport Forecast
from carom._kernel.model.geometry cimport Path, Piece
from carom._kernel.model.pairs cimport GROUPS, Pair
from carom._kernel.model.state cimport State
from carom._kernel.support.rows cimport FourRows, Row
from carom._kernel.support.vectors cimport Vec

# Room for a record of any annex.
cdef union AnyRecord:
    FitData fit
    RestraintsData restraints
    TiesData ties
    MemberData member
    BodyData body

# A skin on its way to being sorted.
cdef struct Entry:
    Vec skin_center
    double reach        # the radius and the skin; 0 for an empty slot
    Index ball
    Index place         # its level, and then its place in the table of `starts`
ctypedef Entry* Entered
ctypedef Index GroupSlots[GROUPS]

cdef struct BallPair:
    Index ball, other
ctypedef BallPair* BallPairs

cdef enum:
    SCAN = 8            # the skins that are tested at once
    SIGHTINGS = 128
    ROOM = 4            # the neighbours that a thread has room to note, for each skin of its chunk
    HINTS = 16          # the places for each ball in the table that finds its contacts' pairs
    SIFT = 64           # the pairs that are tested at once

# A skin, and a bit for each of those from `first` on that it meets.
cdef struct Sighting:
    Index entry, first
    unsigned int meetings

# What a search has found, and has yet to pass on.
cdef struct SearchData:
    Sighting sightings[SIGHTINGS * SCAN + 1]
    BallPair ball_pairs[SIGHTINGS * SCAN]
    Index count
    BallPairs notes     # where a thread notes them; NULL to pair them at once
    Index noted
    bint for_piece      # it is no skin that searches, and what is found goes to `state.found_balls`
ctypedef SearchData* Search

# For each of some pairs: how one ball moves as the other sees it, and how near they can come.
cdef struct SieveData:
    double motions[4 * SIFT]  # rows, on their way to the columns below
    double pulls[4 * SIFT]
    double x[SIFT]
    double y[SIFT]
    double velocity_x[SIFT]
    double velocity_y[SIFT]
    double acceleration_x[SIFT]
    double acceleration_y[SIFT]
    double nothing[SIFT]
    double reach[SIFT]
    double spread[SIFT]     # the multiple of that within which they matter
    double clearance[SIFT]
ctypedef SieveData* Sieve

# Up to four of one ball's neighbours, gathered to be tested at once. The columns are in the order of a ball's first line.
cdef struct GatheredData:
    Row x, y, velocity_x, velocity_y, acceleration_x, acceleration_y, time, radius
    Row core            # CORE for one that is held, else 0
    FourRows balls
    Pair pairs[4]
ctypedef GatheredData* Gathered

# A block of the crowd's contacts, on its way through the solver.
cdef struct BatchData:
    double rows[4 * LANES]      # each pair's relative motion, and later the change in its impulse
    double offsets[4 * LANES]
    double normal_x[LANES]
    double normal_y[LANES]
    double gap[LANES]
    double parting[LANES]
    double slip[LANES]
    unsigned int bounces, begins

ctypedef BatchData* Batch


# Other events that are met while the impacts of an instant are gathered. The search ends after this many.
cdef enum:
    BYSTANDERS = 16
ctypedef Forecast Bystanders[BYSTANDERS]

# A pair or a ball that may have an event.
cdef struct Candidate:
    double time
    Index item

cdef inline Entered entries_of(State state) noexcept nogil:
    return <Entered>state.scratch.at

cdef inline BallPairs ball_pairs_of(State state) noexcept nogil:
    return <BallPairs>state.scratch.at

cdef inline Candidate* candidates_of(State state) noexcept nogil:
    return <Candidate*>state.scratch.at


# A ray, or a moving disc, and the first thing that it has met so far.
cdef struct RayData:
    Path path
    Vec per_step        # one over each part of its direction
    double distance, radius
    double rounding     # of its coordinates
    bint sensors
    Thing sheltered     # or NULL. Only the barriers that this ball would meet count
    Thing thing         # or NULL
    Piece piece         # if that is an obstacle
    double travelled    # to that thing, or else `distance`

ctypedef RayData* Ray
