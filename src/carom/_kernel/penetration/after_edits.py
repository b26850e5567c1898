"""Before a substep, finds what the user's edits have left each ball overlapping, buried in or inside."""

from cython import NULL, bint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.neighbours import refresh_neighbours
from carom._kernel.contacts.handover import begin_contact, is_knocked_loose
from carom._kernel.contacts.manifolds import blocks_from, describe_contact, manifold_of
from carom._kernel.contacts.sleep import list_awake, wake
from carom._kernel.contacts.solver import unload
from carom._kernel.contacts.support import lose_contact
from carom._kernel.events.borders import find_visits, review_visits
from carom._kernel.events.impacts import is_on_surface, report_and_break
from carom._kernel.events.journal import keep_room_for_events
from carom._kernel.events.sensor_balls import review_passes
from carom._kernel.geometry.paths import graze_of
from carom._kernel.model.balls import (
    AWAKE,
    BURIED,
    EDITED,
    FLYING_OUT,
    GONE,
    LINGERING,
    STILL_LINGERING,
    THRONGED,
    Ball,
)
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.contacts import AGAINST_OBSTACLES, Manifold
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    awake_ball,
    ball_at,
    contact_of,
    first_pair,
    is_heaped,
    is_solid_pair,
    next_pair,
    obstacle_of,
    partner,
    slot_of,
    traits_of,
)
from carom._kernel.model.tolerances import (
    HOP,
    LEAST_BLOW,
    OVERLAP,
    SLOWEST_BOUNCE,
    WORK_BETWEEN_SIGNALS,
)
from carom._kernel.penetration.burials import check_burial
from carom._kernel.penetration.depenetration import outrunning_speed, set_depenetrating
from carom._kernel.penetration.squeezes import is_pushing, review_squeezes
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import dot, positive_part, square, sub


def review_changes(state: State) -> bint:
    """Most substeps find nothing to do here. Returns whether the next must look again.

    A heap can have millions of overlaps, so this may pause with `state.settled_pairs` set. Call it again.
    """
    if not (state.edited or state.sensors or state.squeezed or state.movers.count):
        return False
    if state.settled_pairs == 0:
        refresh_neighbours(state)
        if state.failed:
            return False
        review_squeezes(state)
    if state.edited:
        _settle_edits(state)
    if state.settled_pairs:
        return True
    overlaps_linger: bint = state.edited and _clear_edits(state)
    if state.sensors:
        list_awake(state)
        for index in range(state.awake.count):
            if awake_ball(state, index).status == AWAKE:
                review_visits(state, awake_ball(state, index))
    return overlaps_linger


def _settle_edits(state: State) -> void:
    """Look at all that each edited ball touches. An edit passes through things, so it can be anywhere."""
    if state.settled_pairs or 2 * _review_edited_balls(state) > state.balls.count or is_heaped(state):
        _settle_all_pairs(state)
        return
    for slot in range(state.balls.count):
        if _is_unsettled(ball_at(state, slot)):
            _settle_pairs(state, ball_at(state, slot))


def _review_edited_balls(state: State) -> Index:
    """Find what each is buried in or inside. Returns how many there are."""
    count: Index = 0
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.edited:
            count += 1
            check_burial(state, ball)
        if ball.edited and state.has_sensor_balls:
            review_passes(state, ball)
        if ball.edited and state.sensors:
            review_visits(state, ball)
            find_visits(state, ball)
    return count


def _clear_edits(state: State) -> bint:
    """Returns whether any overlap lingers."""
    overlaps_linger: bint = False
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.edited:
            ball.edited = LINGERING if ball.edited & STILL_LINGERING and ball.status == AWAKE else 0
            overlaps_linger |= ball.edited
            traits_of(state, ball).surfacing &= ball.status == BURIED
    return overlaps_linger


def _is_unsettled(ball: Ball) -> bint:
    return ball.edited & (EDITED | LINGERING) and ball.status == AWAKE


def _settle_all_pairs(state: State) -> void:
    """In the order in which they lie, which is quicker than along each ball's list."""
    first = min(state.settled_pairs, state.pairs.count)
    end = first + min(state.pairs.count - first, WORK_BETWEEN_SIGNALS)
    if is_heaped(state) and first == 0:
        # Each pair makes a hit.
        keep_room_for_events(state, state.pairs.count)
    for index in range(first, end):
        pair = state.pairs.at + index
        if pair.ball == NONE or not is_solid_pair(state, pair):
            continue
        other = ball_at(state, pair.other if pair.other >= 0 else pair.ball)
        if _is_unsettled(ball_at(state, pair.ball)) or _is_unsettled(other):
            _settle_pair(state, pair)
    state.settled_pairs = end if end < state.pairs.count and not state.failed else 0


def _settle_pairs(state: State, ball: Ball) -> void:
    pair = first_pair(state, ball)
    while pair and ball.status != GONE:
        other = partner(state, ball, pair)
        is_done: bint = other != NULL and other.slot < ball.slot and _is_unsettled(other)
        if is_solid_pair(state, pair) and not is_done:
            _settle_pair(state, pair)
            if ball.status == GONE or (other and other.status == GONE):
                # The hit broke one, and its pairs have gone with it. Settling the rest twice does no harm.
                pair = first_pair(state, ball)
                continue
        pair = next_pair(state, ball, pair)


def _settle_pair(state: State, pair: Pair) -> void:
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    if (
        other
        and pair.contact == NONE
        and square(sub(ball.position, other.position)) >= squared(ball.radius + other.radius)
    ):
        return
    manifold = manifold_of(state, pair)
    if pair.contact != NONE:
        _review_contact(state, pair, manifold)
    elif manifold.gap < -OVERLAP * manifold.radius and (other or _is_in_the_way(state, pair, manifold)):
        _begin_by_overlap(state, pair, manifold)


def _is_in_the_way(state: State, pair: Pair, manifold: Manifold) -> bint:
    ball = ball_at(state, pair.ball)
    obstacle = obstacle_of(state, pair)
    crushing: bint = traits_of(state, ball).squeezer == slot_of(obstacle) and is_pushing(
        state, ball, obstacle
    )
    return not crushing and blocks_from(state, pair, manifold)


def _review_contact(state: State, pair: Pair, manifold: Manifold) -> void:
    contact = contact_of(state, pair)
    if (
        manifold.gap > 0
        and manifold.gap - contact.gap > (HOP if contact.force else OVERLAP) * manifold.radius
    ):
        lose_contact(state, contact)
        return
    # The crowd's gaps were measured a step ago.
    sinking = positive_part(-dot(manifold.velocity, manifold.normal)) * state.stride.span
    slack = OVERLAP * manifold.radius + (
        HOP * manifold.radius + sinking if ball_at(state, pair.ball).crowded else 0.0
    )
    if manifold.gap < min(contact.gap, 0.0) - slack:
        set_depenetrating(state, contact, True)
    describe_contact(state, pair, manifold)
    contact.brake = contact.spin_brake = 0
    state.stale_bodies |= contact.force > 0 and contact.bin < AGAINST_OBSTACLES
    if not ball_at(state, pair.ball).crowded and is_knocked_loose(state, pair, manifold, INFINITY):
        contact.loose = True
        unload(contact)


def _begin_by_overlap(state: State, pair: Pair, manifold: Manifold) -> void:
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    wake(state, ball)
    if other:
        wake(state, other)
        known: bint = ball.edited & other.edited & LINGERING
    else:
        known = traits_of(state, ball).surfacing or is_on_surface(state, pair, manifold.normal)
    speed = -dot(manifold.velocity, manifold.normal)
    bounces: bint = speed * state.tick_length > SLOWEST_BOUNCE * manifold.radius
    if other and _will_part(state, pair, manifold):
        bounces = speed > 0
        ball.edited |= STILL_LINGERING
        other.edited |= STILL_LINGERING
    else:
        contact = begin_contact(state, pair, manifold)
        if not contact:
            return
        set_depenetrating(state, contact, True)
        if not ball.crowded:
            bounces = speed > 0 and is_knocked_loose(state, pair, manifold, INFINITY)
            contact.loose = bounces
    # A bounce is about to come, which is its hit.
    if not (bounces or known):
        report_and_break(state, pair, manifold.normal, max(speed, 0.0), 0)


def _will_part(state: State, pair: Pair, manifold: Manifold) -> bint:
    """Whether two balls need no contact, since they are flying apart or are about to bounce."""
    ball = ball_at(state, pair.ball)
    other = ball_at(state, pair.other)
    speed = -dot(manifold.velocity, manifold.normal)
    if speed * state.tick_length > LEAST_BLOW * graze_of(ball, manifold.radius):
        return max(ball.crowded, other.crowded) < THRONGED
    if -speed > outrunning_speed(ball, other):
        ball.edited |= FLYING_OUT
        other.edited |= FLYING_OUT
        return True
    # In a burst the few slow pairs wait for the rest, since a drift would disturb every one of them.
    is_in_burst: bint = (ball.edited | other.edited) & FLYING_OUT
    return is_in_burst and speed < 0
