"""Finds when a ball reaches a piece of an obstacle that may be sliding or turning.

The ball's path is put in the obstacle's own frame, where the piece stands still.
"""

from cython import bint, double
from cython.cimports.libc.math import INFINITY, fabs

from carom._kernel.geometry.paths import path_of, pivot_at, seen_from, to_built
from carom._kernel.geometry.pieces import is_within, nearest_on, piece_crossing
from carom._kernel.model.balls import Ball
from carom._kernel.model.geometry import Path, Piece, Probe
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.state import State
from carom._kernel.model.tolerances import CLEAR, ROUNDING, TURNING_ERROR, TURNING_STEPS
from carom._kernel.support.powers import cube_root
from carom._kernel.support.vectors import add, length, sub


def time_of_impact(state: State, ball: Ball, obstacle: Obstacle, piece: Piece, probe: Probe) -> double:
    """The time from now until the crossing, or INFINITY.

    A negative result is minus a time at which to ask again: nothing happens before it.
    """
    path = path_of(ball, state.now)
    if obstacle.spec.angular_velocity == 0:
        return piece_crossing(piece, seen_from(obstacle, path, state.now), probe)
    if not obstacle.round:
        if probe.sign > 0 and _is_out_of_reach(obstacle, piece, path, state.now, probe):
            return INFINITY
        return _time_while_turning(state, ball, obstacle, piece, probe)
    path.position = add(obstacle.spec.pivot, sub(path.position, pivot_at(obstacle, state.now)))
    path.velocity = sub(path.velocity, obstacle.spec.velocity)
    return piece_crossing(piece, path, probe)


def _is_out_of_reach(obstacle: Obstacle, piece: Piece, path: Path, now: double, probe: Probe) -> bint:
    """Whether the gap is more than the ball can move, and the obstacle turn, before the horizon."""
    moving = length(sub(path.velocity, obstacle.spec.velocity)) + length(path.acceleration) * probe.horizon
    turning = length(sub(path.position, pivot_at(obstacle, now))) * fabs(obstacle.spec.angular_velocity)
    reach = probe.reach + CLEAR * probe.graze + (moving + turning) * probe.horizon
    return not is_within(piece, to_built(obstacle, path.position, now), reach)


def _time_while_turning(state: State, ball: Ball, obstacle: Obstacle, piece: Piece, probe: Probe) -> double:
    """Seen from a turning obstacle the path is no parabola, but for a while it stays close to one.

    So pad the piece by that error and follow the parabola, with less error the nearer it comes.
    """
    jerk = _most_jerk(obstacle, path_of(ball, state.now), state.now, probe.horizon)
    elapsed = 0.0
    for _ in range(TURNING_STEPS):
        path = seen_from(obstacle, path_of(ball, state.now + elapsed), state.now + elapsed)
        clearance = probe.sign * (nearest_on(piece, path.position).distance - probe.reach)
        # A path that is leaving one piece of a sensor may first have to come into it.
        error = (fabs(clearance) if probe.sign < 0 else clearance) * TURNING_ERROR
        padding = error if error > probe.graze else 0.0
        padded = probe
        padded.horizon = left = probe.horizon - elapsed
        if jerk * left * left * left > 6 * max(error, probe.graze):
            padded.horizon = min(cube_root(6 * max(error, probe.graze) / jerk), left)
        if clearance < 0 and padding > 0:
            padded.sign = 1
            padded.reach += padding
        else:
            padded.reach += probe.sign * padding
        time = piece_crossing(piece, path, padded)
        if time < INFINITY and padding == 0:
            return elapsed + time
        if time == INFINITY and padded.horizon >= probe.horizon - elapsed:
            return INFINITY
        elapsed += min(time, padded.horizon)
    return -max(elapsed, ROUNDING * state.tick_length)


def _most_jerk(obstacle: Obstacle, path: Path, now: double, horizon: double) -> double:
    spin = fabs(obstacle.spec.angular_velocity)
    acceleration = length(path.acceleration)
    speed = length(sub(path.velocity, obstacle.spec.velocity)) + acceleration * horizon
    arm = length(sub(path.position, pivot_at(obstacle, now))) + speed * horizon
    return spin * (3 * acceleration + spin * (3 * speed + spin * arm))
