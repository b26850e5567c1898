"""Makes an obstacle that yields wait, part way through its move, rather than squeeze a ball.

Before each substep it sets off again, and finds how much room the balls in its way have. With none it waits.
With a little, the substep ends when that will have run out.
"""

import cython
from cython import NULL, bint, declare, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.broadphase.grid import new_mark
from carom._kernel.broadphase.neighbours import refresh_neighbours
from carom._kernel.clock import later, time_of
from carom._kernel.contacts.manifolds import blocks_from, manifold_of
from carom._kernel.events.movers import set_pose
from carom._kernel.events.queue import forget_forecasts
from carom._kernel.geometry.paths import angle_at, graze_of, path_of, pivot_at, surface_velocity
from carom._kernel.links.ties import end_ball, is_point, link_path
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE, Moment
from carom._kernel.model.links import ROPE, SPRING, Link, form_of
from carom._kernel.model.obstacles import BARRIER, BLOCKERS, Blocker, Blockers, Obstacle
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    far_ball,
    first_link,
    first_pair,
    is_solid_pair,
    next_link,
    next_pair,
    obstacle_at,
    obstacle_of,
    partner,
    role_of,
)
from carom._kernel.model.tolerances import (
    CLOCK_SNAP,
    FIRM_DEPTH,
    LONGEST_CHAIN,
    NEVER,
    OPPOSED,
    SANE,
    SHORTEST_HOLD,
    YIELDING_PLAY,
)
from carom._kernel.support.vectors import (
    Vec,
    cross,
    dot,
    is_zero,
    length,
    positive_part,
    scale,
    sub,
    unit,
    vec,
)


def review_yielders(state: State) -> double:
    """Before a substep. Returns the time by which it must end."""
    end = INFINITY
    forget_forecasts(state)
    for index in range(state.movers.count):
        obstacle = obstacle_at(state, state.movers.at[index])
        if obstacle.time_left > 0 and not obstacle.jammed:
            _set_off(state, obstacle)
        obstacle.jammed = False
    refresh_neighbours(state)
    for index in range(0 if state.failed else state.movers.count):
        obstacle = obstacle_at(state, state.movers.at[index])
        if obstacle.yields and obstacle.time_left == 0:
            end = min(end, _go_on_or_wait(state, obstacle, _time_until_tight(state, obstacle)))
    return end


def review_push(state: State, ball: Ball) -> void:
    """After an impact, which may have driven the ball toward something that was too far off to be known."""
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and role_of(state, pair) == BARRIER and obstacle_of(state, pair).yields:
            new_mark(state)
            end = _go_on_or_wait(state, obstacle_of(state, pair), _time_left_for(state, pair))
            if end < state.end:
                state.end = state.horizon = end
        pair = next_pair(state, ball, pair)


def wait_for_room(state: State, obstacle: Obstacle) -> void:
    """Its motion may change only between substeps, so any that is under way ends now."""
    if obstacle.time_left > 0:
        return
    obstacle.time_left = max(time_of(state, obstacle.arrival) - state.now, CLOCK_SNAP * state.tick_length)
    obstacle.arrival.tick = NEVER
    set_pose(state, obstacle, pivot_at(obstacle, state.now), angle_at(obstacle, state.now))
    obstacle.spec.velocity = vec(0, 0)
    obstacle.spec.angular_velocity = 0
    if state.flying:
        obstacle.jammed = True
        state.end = state.horizon = state.now


def _set_off(state: State, obstacle: Obstacle) -> void:
    now = declare(Moment)
    now.tick, now.offset = state.tick, state.now
    obstacle.arrival = later(state, now, obstacle.time_left)
    duration = max(time_of(state, obstacle.arrival) - state.now, obstacle.time_left)
    obstacle.spec.velocity = scale(sub(obstacle.goal, obstacle.spec.position), 1 / duration)
    obstacle.spec.angular_velocity = (obstacle.goal_angle - obstacle.spec.angle) / duration
    obstacle.time_left = 0
    state.stale_mover_boxes = state.stale_mover_pairs = True


def _go_on_or_wait(state: State, obstacle: Obstacle, duration: double) -> double:
    """Returns when it must be looked at again."""
    if duration > 0:
        return state.now + max(duration, SHORTEST_HOLD * state.substep)
    wait_for_room(state, obstacle)
    return INFINITY


def _time_until_tight(state: State, obstacle: Obstacle) -> double:
    duration = INFINITY
    new_mark(state)
    for index in range(state.pairs.count):
        pair = state.pairs.at + index
        if (
            pair.ball != NONE
            and pair.other < 0
            and is_solid_pair(state, pair)
            and obstacle_of(state, pair) == obstacle
        ):
            duration = min(duration, _time_left_for(state, pair))
    return duration


def _time_left_for(state: State, pair: Pair) -> double:
    """Until the pair's piece leaves its ball next to no room. It is 0 if it has."""
    ball = ball_at(state, pair.ball)
    obstacle = obstacle_of(state, pair)
    manifold = manifold_of(state, pair)
    closing = dot(surface_velocity(obstacle, path_of(ball, state.now).position, state.now), manifold.normal)
    travel = closing * state.substep
    play = YIELDING_PLAY * ball.radius
    if (
        travel <= graze_of(ball, ball.radius)
        or manifold.gap > travel + 2 * play
        or not blocks_from(state, pair, manifold)
    ):
        return INFINITY
    if manifold.gap < -FIRM_DEPTH * ball.radius:
        # A heap has more ways to jam than can be followed.
        return 0
    room = manifold.gap + _room_for(state, ball, manifold.normal, obstacle, 0)
    return (room - play) / closing if room > 2 * play else 0


def _room_for(state: State, ball: Ball, direction: Vec, pusher: Obstacle, depth: cython.int) -> double:
    """How far it can be pushed, before one thing stops it squarely or it is wedged between two."""
    blockers = declare(Blockers)
    count: cython.int = 0
    room = INFINITY
    state.proxies.at[ball.slot].mark = state.mark
    pair = first_pair(state, ball) if depth < LONGEST_CHAIN else NULL
    link = first_link(state, ball) if depth < LONGEST_CHAIN else NULL
    while pair or link:
        if pair:
            blocker = _blocker_for(state, ball, pair, direction, pusher, depth)
            pair = next_pair(state, ball, pair)
        else:
            blocker = _blocker_for_link(state, ball, link, direction, pusher, depth)
            link = next_link(state, ball, link)
        if blocker.room < INFINITY:
            if dot(blocker.onward, direction) > OPPOSED:
                room = min(room, blocker.room / dot(blocker.onward, direction))
            for index in range(count):
                room = min(room, _room_between(blocker, blockers[index], direction))
            if count < BLOCKERS:
                blockers[count] = blocker
                count += 1
    return room


def _blocker_for(
    state: State, ball: Ball, pair: Pair, direction: Vec, pusher: Obstacle, depth: cython.int
) -> Blocker:
    blocker = declare(Blocker)
    blocker.room = INFINITY
    blocker.onward = direction
    other = partner(state, ball, pair)
    if not is_solid_pair(state, pair):
        return blocker
    if state.proxies.at[other.slot].mark == state.mark if other else obstacle_of(state, pair) == pusher:
        return blocker
    manifold = manifold_of(state, pair)
    blocker.onward = scale(manifold.normal, -1 if pair.ball == ball.slot else 1)
    if dot(blocker.onward, direction) <= 0:
        return blocker
    if other:
        blocker.room = manifold.gap + _room_for(state, other, blocker.onward, pusher, depth + 1)
    elif blocks_from(state, pair, manifold):
        nearing = dot(surface_velocity(obstacle_of(state, pair), ball.position, state.now), manifold.normal)
        blocker.room = manifold.gap - positive_part(nearing) * state.substep
    return blocker


def _blocker_for_link(
    state: State, ball: Ball, link: Link, direction: Vec, pusher: Obstacle, depth: cython.int
) -> Blocker:
    """A rope stops it going away from the far end, and a rod either way. One that can break is left to."""
    blocker = declare(Blocker)
    blocker.room = INFINITY
    blocker.onward = direction
    far = far_ball(state, ball, link)
    if form_of(link) == SPRING or link.spec.breaks_above < INFINITY or link.other == pusher.identity.handle:
        return blocker
    arm = scale(link_path(state, link).position, 1 if end_ball(state, link, 0) == ball else -1)
    is_inward: bint = dot(arm, direction) < 0 and not is_point(state, link)
    if (is_inward and form_of(link) == ROPE) or (far and state.proxies.at[far.slot].mark == state.mark):
        return blocker
    if not (is_point(state, link) or is_zero(arm)):
        blocker.onward = scale(unit(arm), -1 if is_inward else 1)
    blocker.room = positive_part(link.spec.length - length(arm)) if form_of(link) == ROPE else 0.0
    if far:
        blocker.room += _room_for(state, far, blocker.onward, pusher, depth + 1)
    return blocker


def _room_between(one: Blocker, other: Blocker, direction: Vec) -> double:
    """If the direction is a sum of the ways to the two, the room is the same sum of theirs."""
    spread = cross(one.onward, other.onward)
    share, other_share = cross(direction, other.onward) / spread, cross(one.onward, direction) / spread
    if not (0 < share < SANE and 0 < other_share < SANE):
        return INFINITY
    return share * one.room + other_share * other.room
