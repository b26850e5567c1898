"""Lists what a ball is in contact with, what touches a disc, and what a blast does."""

from cython import address, bint, declare, double, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.broadphase.obstacle_index import add_pieces_of, nearby_piece, nearest_in_world
from carom._kernel.broadphase.obstacle_trees import find_obstacles
from carom._kernel.broadphase.solids import encloses
from carom._kernel.contacts.manifolds import manifold_of
from carom._kernel.edits.balls import read_motion
from carom._kernel.geometry.paths import graze_of, path_of
from carom._kernel.model.balls import Ball, BallSpec
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_thing,
    contact_of,
    first_pair,
    is_held,
    is_touching,
    next_pair,
    obstacle_at,
    obstacle_thing,
    other_thing,
    traits_of,
)
from carom._kernel.model.tolerances import GRAZE, HOP, ROUNDING
from carom._kernel.queries.answers import add_answer, is_wanted, sort_answers
from carom._kernel.queries.ball_search import find_balls
from carom._kernel.queries.rays import is_sheltered
from carom._kernel.support.vectors import Vec, along, box_around, is_zero, length, scale, sub, unit, vec


def list_contacts(state: State, ball: Ball) -> void:
    """Each answer's `speed` is the force."""
    pair = first_pair(state, ball)
    while pair:
        if is_held(state, pair) and is_touching(state, pair):
            manifold = manifold_of(state, pair)
            if manifold.gap <= HOP * manifold.radius:
                own: bint = pair.ball == ball.slot
                normal = scale(manifold.normal, 1 if own else -1)
                point = along(path_of(ball, state.now).position, normal, -ball.radius)
                add_answer(
                    state,
                    other_thing(state, pair) if own else ball_thing(state, ball_at(state, pair.ball)),
                    point,
                    normal,
                    contact_of(state, pair).force,
                )
        pair = next_pair(state, ball, pair)


def list_within(state: State, center: Vec, radius: double, sensors: bint) -> void:
    """Nearest first."""
    reach = radius * (1 + GRAZE) + 4 * ROUNDING * (fabs(center.x) + fabs(center.y) + radius)
    find_balls(state, box_around(center, reach))
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        distance = length(sub(path_of(ball, state.now).position, center)) - ball.radius
        if distance <= radius + graze_of(ball, ball.radius) and is_wanted(
            state, ball_thing(state, ball), sensors
        ):
            add_answer(state, ball_thing(state, ball), center, center, max(distance, 0.0))
    find_obstacles(state, box_around(center, reach))
    for index in range(state.found.count):
        obstacle = obstacle_at(state, state.found.at[index])
        if is_wanted(state, obstacle_thing(obstacle), sensors):
            distance = _distance_within(state, obstacle, center, reach)
            if distance < INFINITY:
                add_answer(state, obstacle_thing(obstacle), center, center, distance)
    sort_answers(state)


def _distance_within(state: State, obstacle: Obstacle, point: Vec, reach: double) -> double:
    """To its surface: 0 from inside, and INFINITY beyond the reach."""
    if encloses(state, obstacle, point):
        return 0
    state.nearby.count = 0
    add_pieces_of(state, obstacle, point, reach, 0)
    distance = INFINITY
    for index in range(state.nearby.count):
        distance = min(
            distance, nearest_in_world(state, obstacle, nearby_piece(state, index), point).distance
        )
    return max(distance - obstacle.spec.padding, 0.0)


def list_blasted(state: State, center: Vec, radius: double, impulse: double, blocked: bint) -> void:
    """The balls that a blast would push, in the order of their ids. Each `normal` is a new velocity."""
    find_balls(state, box_around(center, radius))
    # A ball right on the centre is thrown up.
    upward = vec(1, 0) if is_zero(state.gravity) else unit(scale(state.gravity, -1))
    spec = declare(BallSpec)
    for index in range(state.found_balls.count):
        ball = ball_at(state, state.found_balls.at[index])
        read_motion(state, ball, address(spec))
        offset = sub(spec.position, center)
        if (
            length(offset) < radius
            and impulse != 0
            and not (blocked and is_sheltered(state, ball_thing(state, ball), spec.position, center))
        ):
            speed = impulse * (1 - length(offset) / radius) / traits_of(state, ball).spec.mass
            velocity = along(spec.velocity, upward if is_zero(offset) else unit(offset), speed)
            add_answer(state, ball_thing(state, ball), center, velocity, 0)
    sort_answers(state)
