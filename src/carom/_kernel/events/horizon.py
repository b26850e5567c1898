"""Decides how far ahead to forecast. That horizon ends the tick or leap, unless forecasts would go stale."""

from cython import bint, void
from cython.cimports.libc.math import ceil, rint

from carom._kernel.clock import edge_time, next_edge
from carom._kernel.events.movers import first_arrival
from carom._kernel.model.contacts import AGAINST_OBSTACLES
from carom._kernel.model.state import State, bin_size, is_leaping
from carom._kernel.model.tolerances import HELD_SHARE


def forecasts_hold(state: State) -> bint:
    """At a substep's start: whether those of an earlier substep still serve."""
    is_upset: bint = state.edited or state.squeezed or state.buried
    return 0 < state.horizon - state.now <= 1.5 * state.lookahead and _few_are_held(state) and not is_upset


def plan_horizon(state: State) -> void:
    """It is on a substep's edge, unless the crowd is too fast even for one substep."""
    edge = next_edge(state)
    left = state.tick_length - state.now
    if is_leaping(state):
        horizon = state.leap_end
    elif edge - state.now > 1.5 * state.lookahead:
        horizon = state.now + state.lookahead
    elif not _few_are_held(state):
        horizon = edge
    elif left <= 1.5 * state.lookahead:
        horizon = state.tick_length
    else:
        share = left / ceil(left / (1.25 * state.lookahead))
        horizon = max(edge_time(state, rint((state.now + share) / state.substep)), edge)
    state.horizon = min(horizon, first_arrival(state))


def needs_substeps(state: State) -> bint:
    """The crowd takes steps of its own, but forces and squeezes are looked at only between substeps."""
    if bin_size(state, AGAINST_OBSTACLES) or state.buried or state.squeezed or state.yielders:
        return True
    return state.crowd.count > 0 and (state.movers.count or state.forces_vary)


def _few_are_held(state: State) -> bint:
    """A ball that the contact solver holds has a new path in every substep."""
    return bin_size(state, AGAINST_OBSTACLES) * HELD_SHARE <= state.awake.count
