"""The audit of the agenda and the queue."""

from cython import bint, uint
from cython.cimports.libc.limits import INT_MAX

from carom._kernel.events.queue import is_current
from carom._kernel.model.balls import AWAKE, GONE
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.events import (
    BORDER,
    CAPTURE,
    ESCAPE,
    EXPIRY,
    IMPACT,
    JOINT,
    RECHECK,
    REFITTING,
    RELINK,
    RENEWAL,
    Expected,
)
from carom._kernel.model.obstacles import BARRIER
from carom._kernel.model.state import State, ball_at, is_sensing_pair, is_solid_pair, role_of
from carom._kernel.model.tolerances import LONGEST_LEAP
from carom._kernel.serialize.audit.ranges import is_index, is_index_or_none


def are_forecasts_sound(state: State) -> bint:
    for index in range(state.agenda.count):
        event = state.agenda.at + index
        if not _is_sound(state, event) or event.time > state.agenda.at[max(index - 1, 0)].time:
            return False
    for index in range(state.queue.count):
        event = state.queue.at + index
        if not _is_sound(state, event) or event.time < state.queue.at[max(index - 1, 0) // 2].time:
            return False
    return True


def _is_sound(state: State, event: Expected) -> bint:
    if not (state.now <= event.time <= LONGEST_LEAP * state.tick_length and RELINK <= event.kind <= RECHECK):
        return False
    is_own: bint = event.kind in (RELINK, EXPIRY, REFITTING, ESCAPE)
    if is_own != (event.pair == NONE) or not is_index_or_none(event.pair, state.pairs.count):
        return False
    if not _has_had(state, event.ball, event.stamp):
        return False
    if is_own:
        return event.other == NONE and not (is_current(state, event[0]) and _is_gone(state, event.ball))
    if not (
        _has_had(state, event.other, event.other_stamp)
        if event.other >= 0
        else ~event.other < state.parts.count
    ):
        return False
    return not is_current(state, event[0]) or _will_be_dropped(state, event) or _fits_its_pair(state, event)


def _has_had(state: State, slot: Index, stamp: uint) -> bint:
    """A stamp that the ball has yet to reach would bring a stale forecast to life. They wrap round."""
    return is_index(slot, state.balls.count) and ball_at(state, slot).stamp - stamp <= INT_MAX


def _is_gone(state: State, slot: Index) -> bint:
    return ball_at(state, slot).status == GONE


def _will_be_dropped(state: State, event: Expected) -> bint:
    """When the next substep begins. Its contact may have ended with the last."""
    ball = ball_at(state, event.ball)
    return not state.flying and ball.status == AWAKE and ball.rerouted


def _fits_its_pair(state: State, event: Expected) -> bint:
    pair = state.pairs.at + event.pair
    if pair.ball != event.ball or pair.other != event.other:
        return False
    if event.kind == BORDER or event.kind == CAPTURE:
        if pair.other >= 0:
            return event.kind == BORDER and is_sensing_pair(state, pair)
        return role_of(state, pair) != BARRIER
    if event.kind == RECHECK:
        return True
    if event.kind in (RENEWAL, JOINT) and pair.other >= 0:
        return False
    return is_solid_pair(state, pair) and (event.kind == IMPACT or pair.contact != NONE)
