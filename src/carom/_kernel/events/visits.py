"""Keeps each ball's list of visits: the sensors and zones that it is in, and the balls that it overlaps."""

from cython import address, bint, cast, p_int, void

from carom._kernel.clock import cut_leap
from carom._kernel.events.journal import report
from carom._kernel.model.balls import Ball, Traits
from carom._kernel.model.basics import NONE, Index, Thing
from carom._kernel.model.events import ENTER, LEAVE, EventKind
from carom._kernel.model.memory import append, reserve
from carom._kernel.model.state import (
    State,
    ball_named,
    ball_thing,
    is_ball,
    thing_named,
    traits_of,
)


def is_visiting(state: State, ball: Ball, handle: Index) -> bint:
    return _pointer_to(state, ball, handle)[0] != NONE


def begin_visit(state: State, ball: Ball, handle: Index) -> void:
    if not reserve(state, address(state.visits), state.visits.count + 2):
        return
    _list_visit(state, ball, handle)
    if is_ball(handle):
        _list_visit(state, ball_named(state, handle), ball_thing(state, ball).handle)
    cut_leap(state)
    _report_visit(state, ENTER, ball_thing(state, ball), thing_named(state, handle))


def end_visit(state: State, ball: Ball, handle: Index) -> void:
    _unlist_visit(state, ball, handle)
    if is_ball(handle):
        _unlist_visit(state, ball_named(state, handle), ball_thing(state, ball).handle)
    _report_visit(state, LEAVE, ball_thing(state, ball), thing_named(state, handle))


def end_all_visits(state: State, ball: Ball) -> void:
    traits = traits_of(state, ball)
    while traits.first_visit != NONE:
        end_visit(state, ball, state.visits.at[traits.first_visit].handle)


def _report_visit(state: State, kind: EventKind, thing: Thing, sensor: Thing) -> void:
    """Of two balls that are both sensors, the later one counts as the sensor."""
    if is_ball(sensor.handle):
        excess = cast(Traits, thing).spec.sensor - cast(Traits, sensor).spec.sensor
        if excess > 0 or (excess == 0 and thing.id > sensor.id):
            thing, sensor = sensor, thing
    if not sensor.is_field:
        report(state, kind, thing, sensor)


def _list_visit(state: State, ball: Ball, handle: Index) -> void:
    index = state.vacant_visit
    if index != NONE:
        state.vacant_visit = state.visits.at[index].next
    else:
        index = append(state, address(state.visits))
    state.visits.at[index].handle = handle
    state.visits.at[index].next = NONE
    _pointer_to(state, ball, handle)[0] = index


def _unlist_visit(state: State, ball: Ball, handle: Index) -> void:
    pointer = _pointer_to(state, ball, handle)
    index = pointer[0]
    pointer[0] = state.visits.at[index].next
    state.visits.at[index].next = state.vacant_visit
    state.vacant_visit = index


def _pointer_to(state: State, ball: Ball, handle: Index) -> p_int:
    """The index that points at this visit, or the one that ends the ball's list."""
    pointer = address(traits_of(state, ball).first_visit)
    while pointer[0] != NONE and state.visits.at[pointer[0]].handle != handle:
        pointer = address(state.visits.at[pointer[0]].next)
    return pointer
