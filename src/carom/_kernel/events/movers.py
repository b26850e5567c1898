"""Moves kinematic obstacles: those that slide and turn as they are told, and that balls cannot push.

A change in their motion always falls between two substeps.
"""

from cython import address, bint, double, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.clock import time_of
from carom._kernel.contacts.sleep import disturb
from carom._kernel.geometry.paths import angle_at, pivot_at
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.memory import push_index
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.state import State, ball_at, ball_named, obstacle_at, slot_of
from carom._kernel.penetration.squeezes import is_pushing
from carom._kernel.support.trigonometry import cos_sin
from carom._kernel.support.vectors import Vec, is_zero, vec


def set_pose(state: State, obstacle: Obstacle, position: Vec, angle: double) -> void:
    obstacle.spec.position = position
    obstacle.spec.angle = angle
    obstacle.turn = cos_sin(angle)
    obstacle.time = state.now


def make_kinematic(state: State, obstacle: Obstacle) -> void:
    """The obstacle is no longer where it was built, or soon will not be."""
    state.has_kinematic = obstacle.kinematic = True


def set_motion(state: State, obstacle: Obstacle, velocity: Vec, spin: double) -> void:
    """`state.movers` always has room for every obstacle."""
    stop_obstacle(state, obstacle)
    obstacle.spec.velocity = velocity
    obstacle.spec.angular_velocity = spin
    if spin != 0 or not is_zero(velocity):
        make_kinematic(state, obstacle)
        state.stale_mover_pairs = obstacle.moving = True
        push_index(state, address(state.movers), slot_of(obstacle))


def stop_obstacle(state: State, obstacle: Obstacle) -> void:
    """Take it off the list of movers. Its velocities are left for whoever asks what they were."""
    set_pose(state, obstacle, pivot_at(obstacle, state.now), angle_at(obstacle, state.now))
    if not obstacle.moving:
        return
    state.yielders -= obstacle.yields
    obstacle.moving = obstacle.has_goal = obstacle.yields = obstacle.jammed = False
    obstacle.time_left = 0
    movers = state.movers.at
    index: Index = 0
    while movers[index] != slot_of(obstacle):
        index += 1
    state.movers.count -= 1
    movers[index] = movers[state.movers.count]


def first_arrival(state: State) -> double:
    """When the next obstacle reaches its goal."""
    time = INFINITY
    for index in range(state.movers.count):
        obstacle = obstacle_at(state, state.movers.at[index])
        if obstacle.has_goal:
            time = min(time, max(time_of(state, obstacle.arrival), state.now))
    return time


def advance_movers(state: State) -> void:
    """Bring their poses up to the present, and stop those that have arrived."""
    for index in range(state.movers.count - 1, -1, -1):
        obstacle = obstacle_at(state, state.movers.at[index])
        if obstacle.has_goal and time_of(state, obstacle.arrival) <= state.now:
            set_motion(state, obstacle, vec(0, 0), 0)
            set_pose(state, obstacle, obstacle.goal, obstacle.goal_angle)
            disturb_riders(state, obstacle, True)
        else:
            set_pose(state, obstacle, pivot_at(obstacle, state.now), angle_at(obstacle, state.now))


def disturb_riders(state: State, obstacle: Obstacle, only_its_motion: bint) -> void:
    """The obstacle has changed under the balls that are in contact with it, or linked to it.

    The crowd need not be told of a change in its motion, which is measured in every step.
    """
    for number in range(state.links.count):
        if state.links.at[number].ball != NONE and state.links.at[number].other == obstacle.identity.handle:
            disturb(state, ball_named(state, state.links.at[number].ball))
    for slot in range(state.balls.count):
        ball = ball_at(state, slot)
        if ball.contacts and not (ball.crowded and only_its_motion) and is_pushing(state, ball, obstacle):
            disturb(state, ball)
