"""Stops a held pair dead when it overlaps by half a radius, which is its hard core.

The contact spring alone would let a heavy ball sink through a light one. A ball that an obstacle has stopped
is braced by it for the rest of the substep, and braces the balls that it stops in turn. As that obstacle sees
them, braced balls are only ever slowed, so no mass can push them in.
"""

from cython import NULL, address, bint, declare, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.pairs import remove_pair
from carom._kernel.contacts.bins import remove_contact
from carom._kernel.contacts.manifolds import manifold_of, normal_mass, pressing
from carom._kernel.contacts.solver import cancel_renewal
from carom._kernel.crowd.hits import note_touch, report_crowd_hit
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.impacts import join_own_event
from carom._kernel.geometry.paths import graze_of, pivot_at, surface_velocity
from carom._kernel.model.balls import EDITED, Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.contacts import APART
from carom._kernel.model.geometry import Path
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    contact_of,
    first_pair,
    is_held,
    look_again,
    next_pair,
    obstacle_at,
    obstacle_of,
    partner,
    restraints_of,
    slot_of,
    traits_of,
)
from carom._kernel.model.tolerances import CORE_STOPS, CURVED_STOP, MOST_STOPS, SINKING
from carom._kernel.penetration.squeezes import squeeze
from carom._kernel.penetration.yielding import wait_for_room
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import Vec, VecAt, along, clamp, dot, positive_part, scale, sub, vec


def stop_at_core(state: State, pair: Pair) -> void:
    ball = ball_at(state, pair.ball)
    other = partner(state, ball, pair)
    _join_stop(state, ball)
    if ball.crowded:
        _tell_crowd(state, pair)
    if other:
        _join_stop(state, other)
        _stop_balls(state, ball, other, manifold_of(state, pair).normal)
        if state.movers.count and max(ball.stops, other.stops) == MOST_STOPS:
            # They are locked to two movers, which would take turns with them for ever.
            _forget_pair(state, ball, pair)
        _count_stop(state, other)
    elif _must_yield(state, ball, pair):
        _give_way(state, ball, pair)
    else:
        _stop_at_piece(state, ball, pair)
    _count_stop(state, ball)
    if pair.contact != NONE and contact_of(state, pair).hit_speed > 0:
        # The ball may leave the crowd before its next step.
        report_crowd_hit(state, pair, contact_of(state, pair))
    reforecast(state, ball, other)


def _tell_crowd(state: State, pair: Pair) -> void:
    """A fast stop calls for shorter steps. It may also be the pair's first touch."""
    contact = contact_of(state, pair)
    manifold = manifold_of(state, pair)
    approach = -dot(manifold.velocity, manifold.normal)
    state.sinking += approach * state.stride.span > SINKING * contact.radius
    contact.gap = manifold.gap
    if contact.touch == APART:
        note_touch(state, contact, False, approach)


def _join_stop(state: State, ball: Ball) -> void:
    """A stop overrides the ball's path, so its fast-turning contacts are left to their cores from now on."""
    join_own_event(state, ball)
    if ball.crowded:
        # Its friction was solved for a motion that will not happen.
        ball.spin_rate = 0
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and is_held(state, pair):
            cancel_renewal(state, contact_of(state, pair))
        pair = next_pair(state, ball, pair)


def _brace_of(state: State, ball: Ball) -> Obstacle:
    slot = restraints_of(state, ball).brace
    return obstacle_at(state, slot) if ball.braced and slot != NONE else NULL


def _brace(state: State, ball: Ball, obstacle: Obstacle) -> void:
    """Fixed geometry has the last word: a mover never replaces it."""
    old = _brace_of(state, ball)
    if old == NULL or (obstacle != NULL and old.moving):
        restraints_of(state, ball).brace = slot_of(obstacle) if obstacle else NONE
    ball.braced = True


def _carried(state: State, ball: Ball, point: Vec) -> Path:
    """The path of a point that moves with the ball's brace."""
    path = declare(Path)
    path.position = point
    path.velocity = path.acceleration = vec(0, 0)
    brace = _brace_of(state, ball)
    if brace != NULL and brace.moving:
        path.velocity = surface_velocity(brace, point, state.now)
        inward = sub(pivot_at(brace, state.now), point)
        path.acceleration = scale(inward, squared(brace.spec.angular_velocity))
    return path


def _stop_balls(state: State, ball: Ball, other: Ball, normal: Vec) -> void:
    """Give both the same speed and acceleration along the normal."""
    if ball.braced or other.braced:
        _brace(state, ball, _brace_of(state, other))
        _brace(state, other, _brace_of(state, ball))
    frame = _carried(state, ball, ball.position)
    _end_approach(ball, other, address(ball.velocity), address(other.velocity), frame.velocity, normal)
    _end_approach(
        ball, other, address(ball.acceleration), address(other.acceleration), frame.acceleration, normal
    )


def _end_approach(ball: Ball, other: Ball, own: VecAt, others: VecAt, frame: Vec, normal: Vec) -> void:
    """Of their velocities or their accelerations. Balls that are not braced keep their momentum."""
    rate = dot(sub(own[0], frame), normal)
    other_rate = dot(sub(others[0], frame), normal)
    if rate >= other_rate:
        return
    if ball.braced:
        common = clamp(0, rate, other_rate)
    else:
        common = rate + (other_rate - rate) * ball.inverse_mass * normal_mass(ball, other)
    own[0] = along(own[0], normal, common - rate)
    others[0] = along(others[0], normal, common - other_rate)


def _must_yield(state: State, ball: Ball, pair: Pair) -> bint:
    """Whether the piece is closing on a ball that another obstacle is bracing."""
    obstacle = obstacle_of(state, pair)
    is_waiting: bint = obstacle.time_left > 0
    if not obstacle.moving or is_waiting or _brace_of(state, ball) == NULL:
        return False
    push = sub(
        surface_velocity(obstacle, ball.position, state.now), _carried(state, ball, ball.position).velocity
    )
    closing = dot(push, manifold_of(state, pair).normal)
    return closing * state.tick_length > graze_of(ball, ball.radius) or ball.stops == MOST_STOPS


def _give_way(state: State, ball: Ball, pair: Pair) -> void:
    if obstacle_of(state, pair).yields:
        wait_for_room(state, obstacle_of(state, pair))
        return
    squeeze(state, ball, obstacle_of(state, pair))
    if traits_of(state, ball).squeezer != slot_of(obstacle_of(state, pair)):
        # A ball has only one squeezer, so a second mover gives way like this.
        _forget_pair(state, ball, pair)


def _forget_pair(state: State, ball: Ball, pair: Pair) -> void:
    """Until the substep ends. Then its overlap is drifted out."""
    remove_contact(state, contact_of(state, pair))
    remove_pair(state, pair)
    look_again(state, ball, EDITED)
    state.stale_neighbours = True


def _stop_at_piece(state: State, ball: Ball, pair: Pair) -> void:
    _brace(state, ball, obstacle_of(state, pair))
    manifold = manifold_of(state, pair)
    ball.velocity = along(
        ball.velocity, manifold.normal, positive_part(-dot(manifold.velocity, manifold.normal))
    )
    manifold = manifold_of(state, pair)
    # On a curve, a little more than balances, so that the same stop is not due again at once.
    curved: bint = manifold.curvature < 0 or obstacle_of(state, pair).spec.angular_velocity != 0
    ball.acceleration = along(
        ball.acceleration,
        manifold.normal,
        positive_part(pressing(ball, manifold)) * (CURVED_STOP if curved else 1.0),
    )


def _count_stop(state: State, ball: Ball) -> void:
    """Stops can chase each other round a jam without end. Locking its balls to their brace ends that."""
    restraints = restraints_of(state, ball)
    ball.stops = min(ball.stops + 1, MOST_STOPS if state.now == restraints.last_stop else 2 * CORE_STOPS)
    restraints.last_stop = state.now
    if ball.stops >= CORE_STOPS:
        _brace(state, ball, NULL)
    if ball.stops >= 2 * CORE_STOPS:
        locked = _carried(state, ball, ball.position)
        ball.velocity = locked.velocity
        ball.acceleration = locked.acceleration
        ball.refit = -INFINITY if ball.varying else INFINITY
