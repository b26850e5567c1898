"""Sorts all the balls by grid level and cell, so that search.py finds neighbours side by side in memory.

Within a cell they are in order of their groups, so the balls of each group make a run.
"""

from cython import address, bint, cast, declare, sizeof, void
from cython.cimports.libc.string import memset

from carom._kernel.broadphase.cells import (
    choose_cell,
    coordinate,
    golden_step,
    link_proxy,
    place_of,
    table_size,
)
from carom._kernel.broadphase.grid import clear_grid
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.memory import reserve
from carom._kernel.model.pairs import Level
from carom._kernel.model.state import State, group_of
from carom._kernel.model.tolerances import DENSE_CELLS
from carom._kernel.model.workspaces import SCAN, GroupSlots, entries_of


def sort_skins(state: State) -> bint:
    """From the scratch entries, by a counting sort. False if there is no memory."""
    if not clear_grid(state):
        return False
    places = _lay_out_levels(state)
    # The search reads a little past the last one, and keeps one more for a piece.
    room: Int64 = state.balls.count + SCAN + 1
    if not (
        reserve(state, address(state.starts), places + 2)
        and reserve(state, address(state.xs), room)
        and reserve(state, address(state.ys), room)
        and reserve(state, address(state.reaches), room)
        and reserve(state, address(state.owners), room)
        and reserve(state, address(state.places), room)
        and reserve(state, address(state.run_groups), room if state.last_group else 0)
        and reserve(state, address(state.run_ends), room if state.last_group else 0)
    ):
        return False
    memset(state.starts.at, 0, (places + 2) * sizeof(Index))
    _count_by_place(state)
    starts = state.starts.at
    total: Index = 0
    for place in range(2, places + 2):
        total += starts[place]
        starts[place] = total
    if state.last_group:
        _place_by_group(state)
        _mark_runs(state, total)
    else:
        for slot in range(state.balls.count):
            _place_entry(state, slot)
    for index in range(total, total + SCAN):
        state.xs.at[index] = state.ys.at[index] = state.reaches.at[index] = 0
    return True


def _lay_out_levels(state: State) -> Int64:
    """Give each its part of the table, and return the size of the whole."""
    places: Int64 = 0
    entries: Index = 0
    for number in range(state.level_count):
        level = state.levels + number
        level.first_entry = entries
        entries += level.count
        level.end_entry = entries
        if level.count:
            _lay_out(level)
            level.first_place = places
            places += level.places
    return places


def _lay_out(level: Level) -> void:
    """Row after row if most cells are in use, which keeps the search in order. Else hashed, like the grid."""
    level.first_column = coordinate(level, level.extent.low.x)
    level.last_column = coordinate(level, level.extent.high.x)
    level.first_row = coordinate(level, level.extent.low.y)
    level.last_row = coordinate(level, level.extent.high.y)
    # With a spare column on each side, and a spare row below.
    level.step = max(level.last_column - level.first_column + 3, 4)
    cells = level.step * (level.last_row - level.first_row + 2.0) + 4
    level.dense = cells <= DENSE_CELLS * level.count
    level.places = table_size(cast(Int64, cells) if level.dense else 2 * cast(Int64, level.count))
    if not level.dense:
        level.step = golden_step(level.places)


def _count_by_place(state: State) -> void:
    """Two places on, so that after the scatter `starts[place]` is where that place begins.

    In one loop, each ball would wait for the last one's stores, whose addresses take long to work out.
    """
    entries = entries_of(state)
    proxies = state.proxies.at
    for slot in range(state.balls.count):
        entry = entries + slot
        proxies[slot].cell = NONE
        if entry.reach:
            level = state.levels + entry.place
            column = coordinate(level, entry.skin_center.x)
            row = coordinate(level, entry.skin_center.y)
            choose_cell(state, slot, column, row, entry.place)
            entry.place = level.first_place + place_of(level, column, row)
    starts = state.starts.at
    for slot in range(state.balls.count):
        if entries[slot].reach:
            link_proxy(state, slot)
            starts[entries[slot].place + 2] += 1


def _place_entry(state: State, slot: Index) -> void:
    entry = entries_of(state)[slot]
    if entry.reach:
        index = state.starts.at[entry.place + 1]
        state.starts.at[entry.place + 1] = index + 1
        state.xs.at[index] = entry.skin_center.x
        state.ys.at[index] = entry.skin_center.y
        state.reaches.at[index] = entry.reach
        state.owners.at[index] = slot
        state.places.at[index] = entry.place


def _place_by_group(state: State) -> void:
    """One group after another. `run_ends` is free until they are placed, and links each group's slots."""
    firsts = declare(GroupSlots)
    memset(firsts, NONE, sizeof(firsts))
    following = state.run_ends.at
    for slot in range(state.balls.count - 1, -1, -1):
        if entries_of(state)[slot].reach:
            following[slot] = firsts[group_of(state, slot)]
            firsts[group_of(state, slot)] = slot
    for group in range(state.last_group + 1):
        slot = firsts[group]
        while slot != NONE:
            state.run_groups.at[state.starts.at[entries_of(state)[slot].place + 1]] = group
            _place_entry(state, slot)
            slot = following[slot]


def _mark_runs(state: State, count: Index) -> void:
    end = count
    for index in range(count - 1, -1, -1):
        state.run_ends.at[index] = end
        if index and state.run_groups.at[index - 1] != state.run_groups.at[index]:
            end = index
