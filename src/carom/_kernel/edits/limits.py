"""Finds what would let a ball through a wall in a step, or make the step never end.

Each limit is between two values, such as a ball's radius and a wall's distance from the origin. Neither is
bad alone, so neither could be refused when it was set.
"""

from cython import NULL, bint, double
from cython.cimports.libc.math import fabs

from carom._kernel.broadphase.obstacle_trees import box_of
from carom._kernel.clock import time_of
from carom._kernel.contacts.sleep import is_frozen, list_awake
from carom._kernel.forces.fitting import push_on
from carom._kernel.links.webs import gather_web, knot_ball
from carom._kernel.model.balls import GONE, Ball
from carom._kernel.model.basics import Thing
from carom._kernel.model.obstacles import BARRIER, ZONE, Obstacle
from carom._kernel.model.state import (
    State,
    awake_ball,
    ball_at,
    ball_thing,
    is_linked,
    obstacle_at,
    obstacle_thing,
    ties_of,
)
from carom._kernel.model.tolerances import (
    FARTHEST,
    FASTEST,
    FASTEST_TURN,
    FINE_TICK,
    HARDEST_PUSH,
    MOST_FINE_TICKS,
)
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import farthest_in, is_zero, length, square, widen


def is_within_limits(state: State, duration: double) -> bint:
    ball = smallest_ball(state)
    if is_endless(state, duration) or pushed_too_hard(state, ball) or too_tangled(state):
        return False
    return not ball or not (
        too_far_for(state, ball, duration) or too_fast(state, ball) or turning_too_fast(state)
    )


def smallest_ball(state: State) -> Ball:
    """NULL if there is none, or if nothing that bears on the limits has changed."""
    smallest: Ball = NULL
    if not (_has_new_layout(state) or state.movers.count):
        return NULL
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.status != GONE and (not smallest or ball.radius < smallest.radius):
            smallest = ball
    return smallest


def too_far_for(state: State, smallest: Ball, duration: double) -> Thing:
    """A thing whose surface is, or within `duration` will be, where rounding would let that ball through."""
    limit = FARTHEST * smallest.radius
    # Each is looked at only if one may be at fault, so that a large level costs nothing.
    changed: bint = _has_new_layout(state) and 8 * state.farthest > limit
    for index in range(state.obstacle_count if changed else state.movers.count):
        obstacle = obstacle_at(state, index if changed else state.movers.at[index])
        may_be_far: bint = changed or 8 * state.farthest > limit or not is_zero(obstacle.spec.velocity)
        if may_be_far and obstacle.role == BARRIER and _farthest_point(state, obstacle, duration) > limit:
            return obstacle_thing(obstacle)
    for slot in range(state.balls.count if state.edited else 0):
        ball = ball_at(state, slot)
        if ball.status != GONE and ball.radius > limit:
            return ball_thing(state, ball)
    return NULL


def pushed_too_hard(state: State, smallest: Ball) -> Thing:
    """A ball or a zone with an acceleration that rounding would not let an obstacle balance."""
    limit = HARDEST_PUSH / (state.tick_length * state.tick_length)
    for slot in range(
        state.obstacle_count if smallest and state.strongest_zone > limit * smallest.radius else 0
    ):
        zone = obstacle_at(state, slot)
        if zone.role == ZONE and length(zone.spec.acceleration) > limit * smallest.radius:
            return obstacle_thing(zone)
    for slot in range(state.balls.count if _has_obstacles(state) and state.forces_vary else 0):
        ball = ball_at(state, slot)
        most = squared(limit * ball.radius)
        # The pull is at hand, but includes drag, which may be huge for a moment and presses on nothing.
        if ball.status != GONE and square(ball.pull) > most and square(push_on(state, ball)) > most:
            return ball_thing(state, ball)
    return NULL


def too_fast(state: State, smallest: Ball) -> Thing:
    """A ball that would cross its radius within the clock's rounding, or an obstacle that kicks so hard."""
    limit = FASTEST / state.tick_length
    for slot in range(state.balls.count if state.edited and _has_obstacles(state) else 0):
        ball = ball_at(state, slot)
        if ball.status != GONE and square(ball.velocity) > squared(limit * ball.radius):
            return ball_thing(state, ball)
    for slot in range(state.obstacle_count if state.hardest_kick > limit * smallest.radius else 0):
        obstacle = obstacle_at(state, slot)
        if obstacle.role == BARRIER and obstacle.spec.kick > limit * smallest.radius:
            return obstacle_thing(obstacle)
    return NULL


def turning_too_fast(state: State) -> Thing:
    for index in range(state.movers.count):
        obstacle = obstacle_at(state, state.movers.at[index])
        turn = fabs(obstacle.spec.angular_velocity) * _time_moving(state, obstacle, state.tick_length)
        if turn > FASTEST_TURN and not obstacle.round:
            return obstacle_thing(obstacle)
    return NULL


def too_tangled(state: State) -> Thing:
    """A ball whose web has so many loops that solving it would take minutes for each second."""
    if not state.unchecked_links:
        return NULL
    list_awake(state)
    for index in range(state.awake.count):
        ties_of(state, awake_ball(state, index)).has_tug = False
    for index in range(state.awake.count):
        ball = awake_ball(state, index)
        if is_linked(state, ball) and not ties_of(state, ball).has_tug:
            if not (gather_web(state, ball, NULL) or state.failed):
                return ball_thing(state, ball)
            for knot in range(state.knots.count):
                ties_of(state, knot_ball(state, knot)).has_tug = True
    state.unchecked_links = False
    return NULL


def is_endless(state: State, duration: double) -> bint:
    """Whether the tick is far too fine for a step this long."""
    is_long: bint = state.tick_length < FINE_TICK and duration > MOST_FINE_TICKS * state.tick_length
    return is_long and not is_frozen(state)


def _has_obstacles(state: State) -> bint:
    return state.obstacle_count > state.vacant_obstacles.count


def _has_new_layout(state: State) -> bint:
    return state.edited or state.stale_neighbours or state.unchecked


def _farthest_point(state: State, obstacle: Obstacle, duration: double) -> double:
    """A bound on its coordinates, as built and as placed."""
    box = widen(box_of(state, obstacle), obstacle.spec.padding)
    farthest = farthest_in(box)
    if obstacle.kinematic:
        farthest += length(obstacle.spec.pivot) + length(obstacle.spec.position)
        farthest += length(obstacle.spec.velocity) * _time_moving(state, obstacle, duration)
    return farthest


def _time_moving(state: State, obstacle: Obstacle, duration: double) -> double:
    return min(duration, time_of(state, obstacle.arrival) - state.now) if obstacle.has_goal else duration
