"""The forecast events, as a heap with the earliest on top."""

from cython import address, bint, declare, double, void
from cython.cimports.carom._kernel.geometry import NONE, Index
from cython.cimports.carom._kernel.memory import reserve
from cython.cimports.carom._kernel.state import (
    Ball,
    Big,
    Due,
    Expected,
    Forecast,
    Pair,
    State,
    ball_at,
    index_of,
)


def schedule(state: State, time: double, due: Due, ball: Ball, pair: Pair) -> void:
    """Expect an event of the ball's own, or of a pair that it is in."""
    if time > state.horizon:
        return
    if state.queue.count == state.queue.capacity and not _make_room(state):
        return
    event = declare(Forecast)
    event.time = time
    event.due = due
    event.ball = pair.ball if pair else ball.slot
    event.other = pair.other if pair else NONE
    event.pair = index_of(state, pair) if pair else NONE
    event.stamp = ball_at(state, event.ball).stamp
    event.other_stamp = ball_at(state, event.other).stamp if event.other >= 0 else 0
    _push(state, event)


def forget_forecasts(state: State) -> void:
    state.queue.count = 0
    state.horizon = 0


def is_current(state: State, event: Forecast) -> bint:
    if ball_at(state, event.ball).stamp != event.stamp:
        return False
    if event.other >= 0:
        return ball_at(state, event.other).stamp == event.other_stamp
    return event.pair == NONE or state.parts.at[~event.other].obstacle != NONE


def pop_forecast(state: State) -> Forecast:
    heap = state.queue.at
    first = heap[0]
    state.queue.count -= 1
    count = state.queue.count
    # The last one nearly always belongs at the bottom, so sink the hole there and let it rise.
    hole: Index = 0
    child: Index = 1
    while child < count:
        if child + 1 < count:
            child += _precedes(state, heap + child + 1, heap + child)
        heap[hole] = heap[child]
        hole = child
        child = 2 * hole + 1
    _rise(state, hole, heap[count])
    return first


def _push(state: State, event: Forecast) -> void:
    state.queue.count += 1
    _rise(state, state.queue.count - 1, event)


def _rise(state: State, hole: Index, event: Forecast) -> void:
    heap = state.queue.at
    while hole > 0 and _precedes(state, address(event), heap + (hole - 1) // 2):
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = event


def _precedes(state: State, event: Expected, rival: Expected) -> bint:
    if event.time != rival.time:
        return event.time < rival.time
    return _wins_tie(state, event, rival)


def _wins_tie(state: State, event: Expected, rival: Expected) -> bint:
    """A total order, so that the history does not depend on how the heap happens to be laid out."""
    if event.due != rival.due:
        return event.due < rival.due
    first = _id_of(state, event, True)
    rival_first = _id_of(state, rival, True)
    if first != rival_first:
        return first < rival_first
    second = _id_of(state, event, False)
    rival_second = _id_of(state, rival, False)
    return second < rival_second if second != rival_second else event.pair < rival.pair


def _id_of(state: State, event: Expected, lower: bint) -> Big:
    own = state.traits.at[event.ball].identity.id
    other = own
    if event.other >= 0:
        other = state.traits.at[event.other].identity.id
    elif event.pair != NONE:
        # The part's own copy, which outlives a broken obstacle: the heap's order must not change.
        other = state.parts.at[~event.other].id
    return min(own, other) if lower else max(own, other)


def _make_room(state: State) -> bint:
    """Drop stale forecasts, and grow unless that frees half."""
    count = state.queue.count
    state.queue.count = 0
    for index in range(count):
        if is_current(state, state.queue.at[index]):
            _push(state, state.queue.at[index])
    return reserve(state, address(state.queue), 2 * state.queue.count + 16)
