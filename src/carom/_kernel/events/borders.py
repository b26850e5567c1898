"""Notices balls crossing into and out of sensors and zones, and captures those that fall in."""

from cython import NULL, address, bint, double, void
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.broadphase.layers import can_meet
from carom._kernel.broadphase.obstacle_index import nearest_in_world
from carom._kernel.broadphase.obstacle_trees import find_obstacles
from carom._kernel.broadphase.solids import encloses
from carom._kernel.clock import cut_leap
from carom._kernel.contacts.handover import is_supported
from carom._kernel.events.budgets import open_budget
from carom._kernel.events.forecasts import reforecast
from carom._kernel.events.impacts import join_event
from carom._kernel.events.removals import retire_ball
from carom._kernel.events.visits import begin_visit, end_visit, is_visiting
from carom._kernel.forces.fitting import classify_forces, fit_free, fit_held
from carom._kernel.geometry.paths import graze_of, path_of, surface_velocity
from carom._kernel.model.annexes import open_annex
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE
from carom._kernel.model.events import CAPTURED
from carom._kernel.model.geometry import right_of
from carom._kernel.model.obstacles import BARRIER, SENSOR, ZONE, Obstacle
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import (
    State,
    ball_at,
    ball_thing,
    first_pair,
    fit_of,
    is_ball,
    next_pair,
    obstacle_at,
    obstacle_named,
    obstacle_of,
    obstacle_thing,
    piece_of,
    slot_of,
    traits_of,
)
from carom._kernel.model.tolerances import CLEAR, ZONE_CROSSINGS
from carom._kernel.support.vectors import Vec, add, along, box_around, dot, sub, unit


def cross_border(state: State, pair: Pair) -> void:
    ball = ball_at(state, pair.ball)
    obstacle = obstacle_of(state, pair)
    if obstacle.role == ZONE:
        _cross_zone(state, ball, obstacle, right_of(piece_of(state, pair)))
    elif not is_visiting(state, ball, obstacle.identity.handle):
        begin_visit(state, ball, obstacle.identity.handle)
    elif not _is_touching(state, ball, obstacle, path_of(ball, state.now).position, -2):
        end_visit(state, ball, obstacle.identity.handle)
    reforecast(state, ball, NULL)


def capture(state: State, ball: Ball, sensor: Obstacle) -> void:
    if not is_visiting(state, ball, sensor.identity.handle):
        begin_visit(state, ball, sensor.identity.handle)
    retire_ball(state, ball, CAPTURED, obstacle_thing(sensor))


def _cross_zone(state: State, ball: Ball, zone: Obstacle, normal: Vec) -> void:
    join_event(state, ball)
    traits = open_budget(state, ball)
    traits.crossings += 1
    if is_visiting(state, ball, zone.identity.handle):
        end_visit(state, ball, zone.identity.handle)
    else:
        begin_visit(state, ball, zone.identity.handle)
    if (
        traits.crossings > ZONE_CROSSINGS
        and fabs(dot(ball.velocity, normal)) * state.tick_length < ball.radius
    ):
        # Pushed back from both sides, like a cork on water, in ever smaller bobs.
        open_annex(state, address(state.fits))
        fit_of(state, ball).afloat = normal
        cut_leap(state)
        ball.velocity = along(ball.velocity, normal, -dot(ball.velocity, normal))
    _change_medium(state, ball)


def _change_medium(state: State, ball: Ball) -> void:
    old_pull = ball.pull
    path_acceleration = ball.acceleration
    classify_forces(state, ball)
    if state.flying and is_supported(state, ball):
        fit_held(state, ball)
        ball.acceleration = add(path_acceleration, sub(ball.pull, old_pull))
    else:
        fit_free(state, ball, False)


def _is_touching(state: State, ball: Ball, obstacle: Obstacle, center: Vec, grazes: double) -> bint:
    """Whether the ball, or for a zone its centre, is in it, with a margin of so many grazes."""
    reach = grazes * graze_of(ball, ball.radius)
    if obstacle.role == SENSOR:
        reach += ball.radius + obstacle.spec.padding
    if _distance_to(state, ball, obstacle, center) < fabs(reach):
        return reach > 0
    return encloses(state, obstacle, center)


def _distance_to(state: State, ball: Ball, obstacle: Obstacle, center: Vec) -> double:
    """To the nearest of the obstacle's pieces that are the ball's neighbours."""
    distance = INFINITY
    pair = first_pair(state, ball)
    while pair:
        if pair.other < 0 and state.parts.at[~pair.other].obstacle == slot_of(obstacle):
            distance = min(
                distance, nearest_in_world(state, obstacle, piece_of(state, pair), center).distance
            )
        pair = next_pair(state, ball, pair)
    return distance


def review_visits(state: State, ball: Ball) -> void:
    """Between substeps: leave what the ball is no longer in. Edits and the faintest grazes end this way."""
    visit = traits_of(state, ball).first_visit
    while visit != NONE:
        handle = state.visits.at[visit].handle
        visit = state.visits.at[visit].next
        if is_ball(handle):
            continue
        obstacle = obstacle_named(state, handle)
        meets = can_meet(state, ball_thing(state, ball), obstacle_thing(obstacle))
        if not (meets and _is_staying(state, ball, obstacle)):
            end_visit(state, ball, obstacle.identity.handle)
            _change_medium(state, ball)


def _is_staying(state: State, ball: Ball, obstacle: Obstacle) -> bint:
    """For a ball right on a sensor's border, the way that it is heading decides."""
    center = ball.position
    if obstacle.role == SENSOR:
        if _is_touching(state, ball, obstacle, center, -2):
            return True
        heading = unit(sub(ball.velocity, surface_velocity(obstacle, center, state.now)))
        center = along(center, heading, CLEAR * graze_of(ball, ball.radius))
    return _is_touching(state, ball, obstacle, center, 4)


def find_visits(state: State, ball: Ball) -> void:
    """Between substeps: enter what an edit has put the ball in."""
    find_obstacles(state, box_around(ball.position, ball.radius))
    for index in range(state.found.count):
        obstacle = obstacle_at(state, state.found.at[index])
        if obstacle.role == BARRIER or not can_meet(state, ball_thing(state, ball), obstacle_thing(obstacle)):
            continue
        if not is_visiting(state, ball, obstacle.identity.handle) and _is_touching(
            state, ball, obstacle, ball.position, -2
        ):
            enter(state, ball, obstacle)
        if obstacle.spec.captures and _holds_center(state, obstacle, ball):
            capture(state, ball, obstacle)
            return


def enter(state: State, ball: Ball, obstacle: Obstacle) -> void:
    begin_visit(state, ball, obstacle.identity.handle)
    _change_medium(state, ball)


def _holds_center(state: State, sensor: Obstacle, ball: Ball) -> bint:
    center = ball.position
    return _distance_to(state, ball, sensor, center) < sensor.spec.padding or encloses(state, sensor, center)
