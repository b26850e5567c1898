"""Runs the parts of the audit in order, and audits the clock and the world's settings."""

from cython import NULL, address, bint, cast, p_char
from cython.cimports.libc.limits import INT_MAX
from cython.cimports.libc.math import rint

from carom._kernel.model.basics import RADIAL, Index, Int64, handle_for
from carom._kernel.model.state import State, present_tick, tick_end
from carom._kernel.model.tolerances import HIT_MEMORY, LONGEST_LEAP, NEVER, SANE
from carom._kernel.serialize.audit.annexes import are_annexes_sound
from carom._kernel.serialize.audit.balls import are_balls_sound, are_visits_sound
from carom._kernel.serialize.audit.contacts import are_contacts_sound
from carom._kernel.serialize.audit.crowd import is_crowd_sound
from carom._kernel.serialize.audit.forecasts import are_forecasts_sound
from carom._kernel.serialize.audit.links import are_links_sound
from carom._kernel.serialize.audit.neighbours import are_pairs_sound, is_grid_sound
from carom._kernel.serialize.audit.obstacles import are_obstacles_sound
from carom._kernel.serialize.audit.ranges import are_sane, is_identity_sound, is_index


def fault_in_things(state: State) -> p_char:
    """The name of the first part of the state that is unsound, or NULL. Parts have no shapes yet."""
    if not _is_clock_sound(state):
        return b"clock"
    if not _are_settings_sound(state):
        return b"settings"
    if not are_obstacles_sound(state):
        return b"obstacles"
    if not are_balls_sound(state):
        return b"balls"
    if not are_annexes_sound(state):
        return b"annexes"
    if not is_crowd_sound(state):
        return b"crowd"
    if not are_visits_sound(state):
        return b"visits"
    if not are_links_sound(state):
        return b"links"
    return NULL


def fault_in_pairs(state: State) -> p_char:
    """Likewise for the rest, once they have."""
    if not is_grid_sound(state):
        return b"grid"
    if not are_pairs_sound(state):
        return b"pairs"
    if not are_contacts_sound(state):
        return b"contacts"
    if not are_forecasts_sound(state):
        return b"forecasts"
    return NULL


def _is_clock_sound(state: State) -> bint:
    return (
        1 / SANE <= state.tick_length <= SANE
        and state.substeps > 0
        and state.substep == state.tick_length / state.substeps
        and 0 <= state.recent_tick <= state.tick < NEVER
        and is_index(state.passed, cast(Int64, LONGEST_LEAP) if state.flying else 1)
        and tick_end(state) <= state.leap_end <= (LONGEST_LEAP if state.flying else 1) * state.tick_length
        and state.leap_end == rint(state.leap_end / state.tick_length) * state.tick_length
        and not (state.leap_end > state.tick_length and state.movers.count)
        and state.passed * state.tick_length <= state.now <= tick_end(state)
        and present_tick(state) - 1 <= state.asked.tick <= present_tick(state) + 1
        and -SANE <= state.asked.offset <= 2 * state.tick_length
        and 0 <= state.horizon <= state.leap_end
        and (state.now if state.flying else 0.0) <= state.end <= state.leap_end
    )


def _are_settings_sound(state: State) -> bint:
    present_count: Index = 0
    for index in range(state.radials.count):
        field = state.radials.at + index
        if field.identity.handle != handle_for(RADIAL, index) or (
            field.present and not is_identity_sound(state, address(field.identity))
        ):
            return False
        present_count += field.present != 0
    for index in range(1, state.rules.count):
        if state.rules.at[index - 1].id > state.rules.at[index].id:
            return False
    return (
        are_sane(address(state.gravity), address(state.cloth), -SANE)
        and are_sane(address(state.cloth), address(state.cloth) + 1, 0)
        and are_sane(address(state.disorder), address(state.recent_hits), 0)
        and are_sane(address(state.farthest), address(state.obstacle_count), 0)
        and not (state.failed or state.noting)
        and present_count == state.radial_count
        and 0 <= state.recent_hits < NEVER // HIT_MEMORY
        and 0 <= state.churn < NEVER + NEVER // 2
        and 0 <= state.retired_rules <= state.rules.count
        and is_index(state.settled_pairs, 1 if state.flying or not state.edited else INT_MAX)
        and is_index(state.invalid_skins, INT_MAX // 2)
    )
