"""The priority queue of forecast events.

Forecasts that are made together, at the start of a substep, are sorted into an agenda. Later ones go on a
heap. None is ever deleted: a ball's stamp changes with its path, and a forecast with an old stamp is skipped.
"""

import cython
from cython import NULL, address, bint, cast, declare, double, sizeof, void
from cython.cimports.libc.string import memset

from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.events import Expected, Forecast, ForecastKind
from carom._kernel.model.memory import reserve
from carom._kernel.model.obstacles import VACANT
from carom._kernel.model.pairs import Pair
from carom._kernel.model.state import State, ball_at, index_of, role_of_part
from carom._kernel.model.tolerances import CACHED_BALLS, LOOK_AHEAD, SORTED_FORECASTS
from carom._kernel.support.hardware import prefetch


def schedule(state: State, time: double, kind: ForecastKind, ball: Ball, pair: Pair) -> void:
    """Expect an event of the ball's own, or of a pair that it is in."""
    if time > state.horizon:
        return
    if state.queue.count == state.queue.capacity and not _grow_queue(state):
        return
    event = declare(Forecast)
    event.time = time
    event.kind = kind
    event.ball = pair.ball if pair else ball.slot
    event.other = pair.other if pair else NONE
    event.pair = index_of(state, pair) if pair else NONE
    event.stamp = ball_at(state, event.ball).stamp
    event.other_stamp = ball_at(state, event.other).stamp if event.other >= 0 else 0
    _push(state, event)


def forget_forecasts(state: State) -> void:
    state.queue.count = state.agenda.count = 0
    state.horizon = 0


def is_current(state: State, event: Forecast) -> bint:
    if ball_at(state, event.ball).stamp != event.stamp:
        return False
    if event.other >= 0:
        return ball_at(state, event.other).stamp == event.other_stamp
    return event.pair == NONE or role_of_part(state, ~event.other) != VACANT


def is_due(state: State, time: double) -> bint:
    """Whether any forecast, stale or not, is for this time or earlier."""
    if state.queue.count and state.queue.at[0].time <= time:
        return True
    return state.agenda.count > 0 and state.agenda.at[state.agenda.count - 1].time <= time


def take_forecast(state: State, time: double, event: Expected) -> bint:
    """Take out the earliest that still holds, if it is for this time or earlier."""
    while is_due(state, time):
        planned = state.agenda.at + state.agenda.count - 1 if state.agenda.count else NULL
        if planned and (state.queue.count == 0 or _precedes(state, planned, state.queue.at)):
            event[0] = planned[0]
            state.agenda.count -= 1
            if state.balls.count > CACHED_BALLS and state.agenda.count >= LOOK_AHEAD:
                _prefetch(state, planned)
        else:
            event[0] = _pop(state)
            if state.balls.count > CACHED_BALLS and state.queue.count:
                _prefetch_balls(state, state.queue.at)
        if is_current(state, event[0]):
            return True
    return False


def _prefetch(state: State, present_event: Expected) -> void:
    """Events lie anywhere in memory. Ask for the next ones' balls, and step by step for their neighbours."""
    _prefetch_balls(state, present_event - LOOK_AHEAD)
    for side in range(2):
        slot = _side_of(present_event - 2 * LOOK_AHEAD // 3, side)
        prefetch(state.pairs.at + max(state.proxies.at[slot].first_pair, 0), 1)
        _prefetch_neighbours(state, _side_of(present_event - LOOK_AHEAD // 3, side))


def _prefetch_balls(state: State, event: Expected) -> void:
    prefetch(state.pairs.at + max(event.pair, 0), 1)
    for side in range(2):
        slot = _side_of(event, side)
        prefetch(state.balls.at + slot, 3)
        prefetch(state.traits.at + slot, 2)
        prefetch(state.proxies.at + slot, 1)


def _prefetch_neighbours(state: State, slot: Index) -> void:
    """The first few. Past the list's end it asks for the first pair in the world again, which is no loss."""
    index = state.proxies.at[slot].first_pair
    for _ in range(3 if state.pairs.count else 0):
        pair = state.pairs.at + max(index, 0)
        prefetch(state.balls.at + max(pair.ball + pair.other - slot, 0), 2)
        index = pair.next_of_ball if pair.ball == slot else pair.next_of_other


def _side_of(event: Expected, side: cython.int) -> Index:
    return event.other if side and event.other >= 0 else event.ball


def sort_forecasts(state: State) -> void:
    """Move the heap to the empty agenda: by a counting sort into spans of time, and then by insertion."""
    count = state.queue.count
    if count < SORTED_FORECASTS or not state.horizon > state.now:
        return
    if not (
        reserve(state, address(state.agenda), count) and reserve(state, address(state.tallies), count + 1)
    ):
        return
    ends = state.tallies.at
    memset(ends, 0, (count + 1) * sizeof(Index))
    rate = count / (state.horizon - state.now)
    for index in range(count):
        ends[_span_of(state, state.queue.at + index, rate, count)] += 1
    total: Index = 0
    for span in range(count + 1):
        # Many at one instant would make insertion slow, so they stay on the heap.
        size = ends[span] if ends[span] <= SORTED_FORECASTS else NONE
        ends[span] = total if size != NONE else NONE
        total += max(size, 0)
    state.queue.count = 0
    for index in range(count):
        event = state.queue.at[index]
        end = ends + _span_of(state, address(event), rate, count)
        if end[0] == NONE:
            _push(state, event)
        else:
            state.agenda.at[end[0]] = event
            end[0] += 1
    state.agenda.count = total
    for index in range(1, total):
        _insert(state, index)


def _span_of(state: State, event: Expected, rate: double, count: Index) -> Index:
    return cast(Index, min(max(0.0, (state.horizon - event.time) * rate), count))


def _insert(state: State, index: Index) -> void:
    agenda = state.agenda.at
    event = agenda[index]
    while index > 0 and _precedes(state, agenda + index - 1, address(event)):
        agenda[index] = agenda[index - 1]
        index -= 1
    agenda[index] = event


def _pop(state: State) -> Forecast:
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
    if event.kind != rival.kind:
        return event.kind < rival.kind
    first = _id_of(state, event, True)
    rival_first = _id_of(state, rival, True)
    if first != rival_first:
        return first < rival_first
    second = _id_of(state, event, False)
    rival_second = _id_of(state, rival, False)
    return second < rival_second if second != rival_second else event.pair < rival.pair


def _id_of(state: State, event: Expected, lower: bint) -> Int64:
    own = state.traits.at[event.ball].identity.id
    other = own
    if event.other >= 0:
        other = state.traits.at[event.other].identity.id
    elif event.pair != NONE:
        # The part's own copy, which outlives a broken obstacle: the heap's order must not change.
        other = state.parts.at[~event.other].id
    return min(own, other) if lower else max(own, other)


def _grow_queue(state: State) -> bint:
    """Drop stale forecasts, and grow unless that frees half."""
    count = state.queue.count
    state.queue.count = 0
    for index in range(count):
        if is_current(state, state.queue.at[index]):
            _push(state, state.queue.at[index])
    return reserve(state, address(state.queue), 2 * state.queue.count + 16)
