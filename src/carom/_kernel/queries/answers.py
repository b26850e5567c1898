"""What all queries share: which things they pass over, and their list of answers."""

import cython
from cython import address, bint, cast, double, sizeof, void
from cython.cimports.libc.stdlib import qsort

from carom._kernel.model.balls import Traits
from carom._kernel.model.basics import NONE, OBSTACLE, Anything, Thing, kind_of
from carom._kernel.model.events import Record, Recorded
from carom._kernel.model.memory import append
from carom._kernel.model.obstacles import BARRIER, SENSOR, Obstacle
from carom._kernel.model.state import State
from carom._kernel.support.vectors import Vec


def is_wanted(state: State, thing: Thing, sensors: bint) -> bint:
    """`state.skipped` holds the codes of layers, and twice the handles of things."""
    for index in range(state.skipped.count):
        if state.skipped.at[index] == thing.layer or state.skipped.at[index] == 2 * thing.handle:
            return False
    if kind_of(thing.handle) != OBSTACLE:
        return sensors or not (state.has_sensor_balls and cast(Traits, thing).spec.sensor)
    role = cast(Obstacle, thing).role
    return role == BARRIER or (sensors and role == SENSOR)


def add_answer(state: State, thing: Thing, point: Vec, normal: Vec, distance: double) -> void:
    """An answer is a `Record`, with the distance in its `speed`."""
    index = append(state, address(state.answers))
    if index != NONE:
        answer = state.answers.at + index
        answer.thing = thing.handle
        answer.point = point
        answer.normal = normal
        answer.thing_id = thing.id
        answer.speed = distance


def sort_answers(state: State) -> void:
    """Nearest first, and then in the order of their ids."""
    if state.answers.count > 1:
        qsort(state.answers.at, state.answers.count, sizeof(Record), _compare_answers)


def _compare_answers(first: Anything, second: Anything) -> cython.int:
    answer = cast(Recorded, first)
    other = cast(Recorded, second)
    if answer.speed != other.speed:
        return -1 if answer.speed < other.speed else 1
    return -1 if answer.thing_id < other.thing_id else 1
