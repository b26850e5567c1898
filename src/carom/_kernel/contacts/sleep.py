"""Puts piles to sleep when they have come to rest, and wakes them when they are disturbed.

Balls that are joined by contacts or links form an island, which sleeps and wakes as one. `_judge_island` has
the rule.
"""

import cython
from cython import NULL, bint, cast, double, void
from cython.cimports.libc.limits import INT_MAX
from cython.cimports.libc.math import INFINITY, fabs, rint, sqrt

from carom._kernel.broadphase.grid import new_mark
from carom._kernel.broadphase.obstacle_index import nearest_in_world
from carom._kernel.clock import split_tick
from carom._kernel.contacts.bins import rebin_contact
from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.crowd.membership import enlist, has_partner
from carom._kernel.crowd.pace import note_bobbing
from carom._kernel.forces.cloth import roll_at, set_roll
from carom._kernel.forces.fitting import has_ground_friction
from carom._kernel.links.ties import ask_to_relink
from carom._kernel.model.balls import (
    ALONE,
    ASLEEP,
    AWAKE,
    BURIED,
    CARRIED,
    EDITED,
    GRIPPED,
    HUDDLED,
    SLIPPERY,
    THRONGED,
    UNLOADED,
    Ball,
    Footing,
)
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    awake_ball,
    awake_contacts,
    ball_at,
    contact_of,
    far_ball,
    first_link,
    first_pair,
    is_ball,
    is_linked,
    is_pressed_hard,
    is_solid_pair,
    is_touching,
    look_again,
    next_link,
    next_pair,
    obstacle_at,
    obstacle_named,
    obstacle_of,
    partner,
    piece_of,
    restraints_of,
    ties_of,
    traits_of,
)
from carom._kernel.model.tolerances import (
    CAGED,
    FASTEST_BOBBING,
    FIRM_DEPTH,
    GRAZE,
    HOP,
    HUM,
    HUM_SPIN,
    HUM_TIME,
    REST_SPEED,
    REST_SPEED_EACH,
    REST_WINDOW,
    SLOWEST_BOBBING,
    THRONG,
)
from carom._kernel.penetration.depenetration import stiffness_of
from carom._kernel.support.vectors import clamp, is_zero, length, sub, vec


def list_awake(state: State) -> void:
    """Bring `state.awake` up to date. The passes of a substep go over it, so that sleepers cost nothing."""
    if not state.stale_awake:
        return
    count: Index = 0
    for slot in range(state.balls.count):
        state.awake.at[count] = slot
        count += ball_at(state, slot).status == AWAKE or ball_at(state, slot).status == BURIED
    state.awake.count = count
    state.stale_awake = False


def judge_rest(state: State) -> void:
    """At a tick's edge, every so often: put to rest the islands that have hardly moved since last time."""
    ticks = cast(Int64, clamp(rint(REST_WINDOW / state.tick_length), 1, INT_MAX))
    if state.tick % ticks == 0 and (awake_contacts(state) or state.link_count):
        bobs = judge_islands(state, ticks * state.tick_length)
        is_driven: bint = state.movers.count or state.tick < state.calm_tick + ticks
        note_bobbing(state, bobs and not is_driven, ticks * state.tick_length)


def judge_islands(state: State, window: double) -> bint:
    """Returns whether any may be bobbing."""
    bobs: bint = False
    new_mark(state)
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        is_held_up: bint = ball.contacts or is_linked(state, ball)
        if ball.status == AWAKE and is_held_up and state.proxies.at[ball.slot].mark != state.mark:
            collect_island(state, ball)
            is_slow: bint = SLOWEST_BOBBING < _judge_island(state, window) < FASTEST_BOBBING
            bobs = bobs or (is_slow and not ball.resting and _is_overloaded(state))
    return bobs


def wake(state: State, ball: Ball) -> void:
    """Something has disturbed the ball, and so its island."""
    if not ball.resting:
        return
    new_mark(state)
    collect_island(state, ball)
    size = state.found_balls.count
    for index in range(size):
        member = ball_at(state, state.found_balls.at[index])
        member.resting = False
        restraints_of(state, member).moored = 0
        if member.status == ASLEEP:
            member.status = AWAKE
            state.stale_awake = state.stale_bodies = True
            member.rerouted = True
            member.time = state.now
            if is_linked(state, member):
                ask_to_relink(state, member)
            if size > 1 and has_partner(state, member):
                is_lossy: bint = traits_of(state, member).spec.elasticity < 1
                enlist(state, member, THRONGED if size >= THRONG and is_lossy else HUDDLED)
            _shelve_contacts(state, member, False)
    if state.flying and awake_contacts(state):
        split_tick(state)


def disturb(state: State, ball: Ball) -> void:
    """Between substeps: wake the ball, and have all that it touches looked at again before it flies."""
    wake(state, ball)
    look_again(state, ball, EDITED)
    state.stale_bodies |= ball.crowded != ALONE
    restraints_of(state, ball).anchor.x = INFINITY
    restraints_of(state, ball).moored = 0


def is_at_rest(state: State, ball: Ball) -> bint:
    """A constant spin does not stop a ball from being at rest."""
    if ball.resting:
        return True
    still: bint = is_zero(ball.velocity) and is_zero(ball.acceleration) and ball.spin_rate == 0
    return still and ball.status == AWAKE and not (ball.contacts or is_linked(state, ball))


def is_world_at_rest(state: State) -> bint:
    for index in range(state.movers.count):
        obstacle = obstacle_at(state, state.movers.at[index])
        if obstacle.has_goal or not is_zero(obstacle.spec.velocity):
            return False
    list_awake(state)
    for index in range(state.awake.count):
        if not is_at_rest(state, awake_ball(state, index)):
            return False
    return True


def is_frozen(state: State) -> bint:
    """Whether ticks would change nothing at all."""
    if state.edited or state.movers.count or state.expiring or awake_contacts(state):
        return False
    list_awake(state)
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        if not (is_at_rest(state, ball) and ball.spin == 0) or is_linked(state, ball):
            return False
    return True


def collect_island(state: State, first: Ball) -> void:
    """Put the ball's island in `state.found_balls`, which has room for every ball, and mark its members."""
    state.found_balls.count = 0
    _add_to_island(state, first)
    index: Index = 0
    while index < state.found_balls.count:
        ball = ball_at(state, state.found_balls.at[index])
        pair = first_pair(state, ball)
        while pair:
            if pair.contact != NONE:
                _add_to_island(state, partner(state, ball, pair))
            pair = next_pair(state, ball, pair)
        link = first_link(state, ball)
        while link:
            _add_to_island(state, far_ball(state, ball, link))
            link = next_link(state, ball, link)
        index += 1


def _add_to_island(state: State, ball: Ball) -> void:
    if ball and state.proxies.at[ball.slot].mark != state.mark and ball.status != BURIED:
        state.proxies.at[ball.slot].mark = state.mark
        state.found_balls.at[state.found_balls.count] = ball.slot
        state.found_balls.count += 1


def _judge_island(state: State, window: double) -> double:
    """It is at rest if every ball has been slow for the last `window` seconds, and is borne or quite still.

    Returns their root-mean-square speed, in radii a second. A plain mean would hide two that bob among many.
    """
    limit = min(REST_SPEED_EACH * _island_size(state), REST_SPEED)
    moored = _update_moorings(state, window)
    hums: bint = moored >= HUM_TIME and _is_shaky(state)
    still: bint = True
    loaded: bint = False
    spinning: bint = False
    mean_square = 0.0
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        restraints = restraints_of(state, ball)
        travel = length(sub(ball.position, restraints.anchor))
        speed = max(_present_speed(state, ball), travel / window) / ball.radius
        spin = max(fabs(ball.spin), fabs(ball.angle - restraints.anchor_angle) / window)
        restraints.anchor = ball.position
        restraints.anchor_angle = ball.angle
        if state.cloth.sliding:
            spin = max(spin, length(roll_at(state, ball)) / ball.radius)
        mean_square += speed * speed / state.found_balls.count
        still = still and (hums or (speed < limit and not _is_parting(state, ball)))
        if still:
            footing = _footing(state, ball)
            loaded = loaded or footing != UNLOADED
            # A spin that friction has failed to stop for so long is being driven by the hum.
            hum_spin = HUM_SPIN * (moored / HUM_TIME if footing == GRIPPED else 1.0)
            spins: bint = spin >= (hum_spin if hums else limit)
            still = footing != CARRIED and not (spins and (footing == GRIPPED or state.cloth.sliding))
            spinning = spinning or spins
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        ball.resting = still and (loaded or hums or sqrt(mean_square) <= GRAZE)
        restraints_of(state, ball).island_size = state.found_balls.count
        if ball.resting and state.sleep and not spinning:
            _put_to_sleep(state, ball)
    return sqrt(mean_square)


def _is_parting(state: State, ball: Ball) -> bint:
    """From a ball that it is deep in. A heavy one hardly moves until the light one has proved to be stuck."""
    pair = first_pair(state, ball) if state.depenetrating else NULL
    while pair:
        contact = contact_of(state, pair)
        if contact != NULL and pair.other >= 0 and contact.depenetrating != 0 and is_pressed_hard(contact):
            return True
        pair = next_pair(state, ball, pair)
    return False


def _is_overloaded(state: State) -> bint:
    """Whether the firm stop bears a load anywhere between the island's balls."""
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        pair = first_pair(state, ball)
        while pair:
            contact = contact_of(state, pair)
            if (
                contact
                and pair.other >= 0
                and contact.force > FIRM_DEPTH * contact.radius * stiffness_of(state, contact)
            ):
                return True
            pair = next_pair(state, ball, pair)
    return False


def _update_moorings(state: State, window: double) -> double:
    """Returns for how long the whole island has been getting nowhere."""
    moored = INFINITY
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        restraints = restraints_of(state, ball)
        restraints.moored += window
        # The balls that have left it may be what held it back.
        is_let_go: bint = state.found_balls.count == 1 and restraints.island_size > 1
        if is_let_go or length(sub(ball.position, restraints.mooring)) > HUM * ball.radius:
            restraints.mooring, restraints.moored = ball.position, 0
        moored = min(moored, restraints.moored)
    return moored


def _is_shaky(state: State) -> bint:
    """Whether the island is more than the solver can settle."""
    for index in range(state.found_balls.count):
        if _may_shake(state, ball_at(state, state.found_balls.at[index])):
            return True
    return False


def _may_shake(state: State, ball: Ball) -> bint:
    """Restraints learn of each other a step late, and a deep one of its load. A drift can all but stall."""
    restraints: cython.int = 1 + has_ground_friction(state, ball) if is_linked(state, ball) else 0
    if restraints > 1:
        return True
    pair = first_pair(state, ball)
    while pair:
        contact = contact_of(state, pair) if is_touching(state, pair) else NULL
        restraints += (contact != NULL and contact.force > 0) or _is_by_face(state, pair)
        restraints += contact != NULL and _is_on_tip(state, ball, pair)
        if restraints > 1 or (contact != NULL and (contact.depenetrating or is_pressed_hard(contact))):
            return True
        pair = next_pair(state, ball, pair)
    return False


def _is_by_face(state: State, pair: Pair) -> bint:
    """A ball that rocks in a shallow valley is on both of its sides only now and then."""
    if pair.other >= 0 or not is_solid_pair(state, pair) or obstacle_of(state, pair).curved:
        return False
    manifold = manifold_of(state, pair)
    return fabs(manifold.gap) < HOP * manifold.radius and manifold.curvature <= 0 and not manifold.seam


def _is_on_tip(state: State, ball: Ball, pair: Pair) -> bint:
    """Of an arc. A ball that is too large for the arc sits on both tips, which its contact takes in turn."""
    if pair.other >= 0 or piece_of(state, pair).radius == 0 or obstacle_of(state, pair).curved:
        return False
    return nearest_in_world(state, obstacle_of(state, pair), piece_of(state, pair), ball.position).corner


def _present_speed(state: State, ball: Ball) -> double:
    """Where links and contacts contend, a velocity can be taken back in every substep and move nothing."""
    if is_linked(state, ball):
        return length(sub(ball.position, ties_of(state, ball).tick_start)) / state.tick_length
    return length(ball.velocity)


def _island_size(state: State) -> cython.int:
    """The island's size, or a multiple of that of one resting next to it.

    A ball that is caged under a pile touches only the floor, and would roll to and fro there for minutes.
    """
    island_size = state.found_balls.count
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        pair = first_pair(state, ball)
        while pair:
            other = partner(state, ball, pair)
            if other != NULL and other.resting:
                island_size = max(island_size, CAGED * restraints_of(state, other).island_size)
            pair = next_pair(state, ball, pair)
    return island_size


def _footing(state: State, ball: Ball) -> Footing:
    footing: Footing = UNLOADED
    link = first_link(state, ball)
    while link:
        if link.other != NONE and not is_ball(link.other) and obstacle_named(state, link.other).moving:
            return CARRIED
        footing = SLIPPERY
        link = next_link(state, ball, link)
    pair = first_pair(state, ball)
    while pair:
        contact = contact_of(state, pair)
        if is_touching(state, pair) and pair.other < 0 and obstacle_of(state, pair).moving:
            return CARRIED
        if contact and contact.force > 0 and footing != GRIPPED:
            rubs: bint = contact.friction > 0 and not _is_meshed(ball, partner(state, ball, pair))
            footing = GRIPPED if rubs or contact.spin_brake != 0 else SLIPPERY
        pair = next_pair(state, ball, pair)
    return footing


def _is_meshed(ball: Ball, other: Ball) -> bint:
    """Whether two balls turn like gears, which friction never slows."""
    if not other:
        return False
    return fabs(ball.spin * ball.radius + other.spin * other.radius) < REST_SPEED_EACH * ball.radius


def _put_to_sleep(state: State, ball: Ball) -> void:
    ball.status = ASLEEP
    ball.crowded = ALONE
    state.stale_awake = state.stale_crowd = True
    ball.velocity = ball.acceleration = vec(0, 0)
    ball.spin = ball.spin_rate = 0
    if state.cloth.sliding:
        set_roll(state, ball, vec(0, 0), vec(0, 0))
    _shelve_contacts(state, ball, True)


def _shelve_contacts(state: State, ball: Ball, asleep: bint) -> void:
    pair = first_pair(state, ball)
    while pair:
        if pair.contact != NONE:
            rebin_contact(state, pair, asleep)
        pair = next_pair(state, ball, pair)
