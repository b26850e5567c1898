"""The audit of obstacles and their parts."""

from cython import address, bint, cast
from cython.cimports.libc.math import fabs, floor

from carom._kernel.model.basics import NONE, OBSTACLE, Index, Int64, handle_for
from carom._kernel.model.obstacles import BARRIER, SENSOR, VACANT, ZONE, Obstacle, Role
from carom._kernel.model.state import State, obstacle_at, obstacle_thing, slot_of
from carom._kernel.model.tolerances import LONGEST_LEAP, RANGE_SLACK, SANE
from carom._kernel.serialize.audit.ranges import (
    are_sane,
    blank_notes,
    is_first_sight,
    is_identity_sound,
    is_index,
    is_moment_sane,
)
from carom._kernel.support.vectors import is_zero, square


def are_obstacles_sound(state: State) -> bint:
    vacant: Index = 0
    moving: Index = 0
    sensors: Index = 0
    yielders: Index = 0
    parts: Int64 = 0
    for slot in range(state.obstacle_count):
        obstacle = obstacle_at(state, slot)
        if obstacle.identity.handle != handle_for(OBSTACLE, slot):
            return False
        moving += obstacle.moving != 0
        yielders += obstacle.yields
        if obstacle.role == VACANT:
            vacant += 1
            continue
        if not (_has_sound_pose(state, obstacle) and _owns_its_parts(state, obstacle)):
            return False
        sensors += obstacle.role != BARRIER
        parts += obstacle.part_count
    return (
        sensors == state.sensors
        and yielders == state.yielders
        and vacant == state.vacant_obstacles.count
        and moving == state.movers.count
        and _are_rosters_sound(state)
        and _are_parts_sound(state, parts)
    )


def _has_sound_pose(state: State, obstacle: Obstacle) -> bint:
    spec = address(obstacle.spec)
    role: Role = ZONE if spec.zone else SENSOR if spec.sensor or spec.captures else BARRIER
    return (
        obstacle.role == role
        and is_identity_sound(state, obstacle_thing(obstacle))
        and obstacle.moving <= obstacle.kinematic <= 1
        and (obstacle.time_left != 0) <= obstacle.yields <= obstacle.has_goal <= obstacle.moving
        and obstacle.moving
        == (spec.angular_velocity != 0 or not is_zero(spec.velocity) or obstacle.time_left > 0)
        and 0 <= obstacle.time <= LONGEST_LEAP * state.tick_length
        and fabs(square(obstacle.turn) - 1) < RANGE_SLACK
        and is_moment_sane(obstacle.arrival)
        and are_sane(address(obstacle.goal), address(obstacle.box) + 1, -SANE)
        and obstacle.moving <= obstacle.roams <= 1
    )


def _owns_its_parts(state: State, obstacle: Obstacle) -> bint:
    count = obstacle.part_count
    if not (count > 0 and is_index(obstacle.first_part, cast(Int64, state.parts.count) - count + 1)):
        return False
    for index in range(obstacle.first_part, obstacle.first_part + count):
        part = state.parts.at + index
        if part.obstacle != slot_of(obstacle) or part.id != obstacle.identity.id:
            return False
    if obstacle.spec.pixel == 0:
        return True
    columns = obstacle.spec.columns
    is_whole: bint = 1 <= columns <= count and columns == floor(columns)
    return obstacle.spec.pixel >= 1 / SANE and is_whole and count % cast(Index, columns) == 0


def _are_rosters_sound(state: State) -> bint:
    """The vacant ones and the movers, whose numbers are right."""
    notes = blank_notes(state, state.obstacle_count)
    if not notes:
        return False
    for index in range(state.vacant_obstacles.count + state.movers.count):
        is_mover: bint = index < state.movers.count
        slot = state.movers.at[index] if is_mover else state.vacant_obstacles.at[index - state.movers.count]
        if not (is_index(slot, state.obstacle_count) and is_first_sight(notes, slot, 0)):
            return False
        obstacle = obstacle_at(state, slot)
        if obstacle.moving != is_mover or (obstacle.role == VACANT) == is_mover:
            return False
    return True


def _are_parts_sound(state: State, owned: Int64) -> bint:
    vacant: Index = 0
    for index in range(state.parts.count):
        part = state.parts.at + index
        if part.pieces or part.nodes or part.pixels or part.count or part.side:
            return False
        owned -= part.obstacle != NONE
        vacant += part.obstacle == NONE
    return owned == 0 and vacant == state.vacant_parts and is_index(state.vacant_part, state.parts.count + 1)
