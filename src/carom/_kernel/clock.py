"""The world's clock: ticks, the substeps within them, and sums of time that lose no precision.

A `Moment` is a whole number of ticks and an offset in seconds. Every other time in the kernel is in seconds
from the start of the present tick, or of the leap that it is in.
"""

from cython import bint, cast, double, void
from cython.cimports.libc.math import fabs, floor, rint

from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import Int64, Moment
from carom._kernel.model.state import State, present_tick, tick_end, traits_of
from carom._kernel.model.tolerances import CLOCK_SNAP, NEVER


def edge_time(state: State, edge: double) -> double:
    """The time in a tick at which substep number `edge` begins."""
    return state.tick_length if edge >= state.substeps else edge * state.substep


def next_edge(state: State) -> double:
    """The first substep edge after the present time, or the end of the tick."""
    start = state.passed * state.tick_length
    edge = floor((state.now - start) / state.substep)
    while edge < state.substeps and start + edge_time(state, edge) <= state.now:
        edge += 1
    return start + edge_time(state, edge) if edge < state.substeps else tick_end(state)


def set_time(state: State, time: double) -> void:
    """Within the substep."""
    state.now = time
    if time >= tick_end(state):
        state.passed = max(state.passed, cast(Int64, time / state.tick_length) - 1)
        while tick_end(state) <= time and tick_end(state) < state.end:
            state.passed += 1


def present(state: State) -> Moment:
    return state.asked


def drop_rounding(state: State) -> void:
    """Count the next step from the clock's own time, and not from the sum of the steps so far."""
    state.asked.tick = present_tick(state)
    state.asked.offset = state.now - state.passed * state.tick_length


def later(state: State, moment: Moment, duration: double) -> Moment:
    """The moment `duration` after another. One within rounding of a tick's end belongs to the next tick."""
    ticks = floor(duration / state.tick_length)
    if not ticks < NEVER - moment.tick:
        moment.tick = NEVER
        return moment
    moment.tick += cast(Int64, ticks)
    moment.offset += duration - ticks * state.tick_length
    if moment.offset > state.tick_length * (1 - CLOCK_SNAP):
        moment.tick += 1
        moment.offset -= state.tick_length
    return moment


def time_of(state: State, moment: Moment) -> double:
    """A moment as a time in the present tick, on a substep's edge if it is within rounding of one."""
    offset = max(moment.offset, 0.0)
    edge = edge_time(state, rint(offset / state.substep))
    if fabs(offset - edge) <= CLOCK_SNAP * state.tick_length:
        offset = edge
    return (moment.tick - state.tick) * state.tick_length + offset


def world_time(state: State) -> double:
    # Dividing by the rate makes 600 ticks of 1/60 exactly 10.
    return present_tick(state) / (1 / state.tick_length) + (state.now - state.passed * state.tick_length)


def split_tick(state: State) -> void:
    """Lasting contact has begun, so the present substep ends at the next edge."""
    cut_leap(state)
    state.end = min(state.end, next_edge(state))


def cut_leap(state: State) -> void:
    """Any leap ends with the present tick."""
    state.leap_end = tick_end(state)
    state.horizon = min(state.horizon, state.leap_end)
    state.end = min(state.end, state.leap_end)


def age_of(state: State, ball: Ball) -> double:
    return state.now - time_of(state, traits_of(state, ball).born)


def may_expire(state: State, ball: Ball) -> bint:
    """Before the end of the tick or leap."""
    return (traits_of(state, ball).last_tick - state.tick) * state.tick_length <= state.leap_end
