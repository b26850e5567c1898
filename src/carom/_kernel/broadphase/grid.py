"""A hashed grid of the balls, for finding those near a place. One ball can be moved in it at any time.

Skins of like size share a level, whose cells just hold the largest. So one huge or fast ball does not coarsen
the grid for the rest. Rows of cells are spread over the table by the golden ratio, and columns lie side by
side. The grid therefore needs no bounds, and a ball that has flown far away costs nothing.

Each group of balls has cells of its own, so a search never walks through a crowd that it is blind to.
"""

import cython
from cython import address, bint, cast, declare, double, sizeof, uint, void
from cython.cimports.libc.math import INFINITY, ilogb, ldexp
from cython.cimports.libc.string import memset

from carom._kernel.broadphase.cells import (
    cell_of,
    choose_cell,
    coordinate,
    golden_step,
    link_proxy,
    table_size,
)
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.memory import reserve
from carom._kernel.model.pairs import LEVELS, Bits, Level, LevelData
from carom._kernel.model.state import State
from carom._kernel.model.tolerances import FEW_SKINS, FIRST_LEVEL
from carom._kernel.model.workspaces import Entered, entries_of
from carom._kernel.support.vectors import Box, stretch, vec, widen


def clear_grid(state: State) -> bint:
    """Empty it, and fit its levels to the scratch entries. False if there is no memory."""
    size = table_size(2 * cast(Int64, state.balls.count))
    if not reserve(state, address(state.cells), size):
        return False
    state.cells.count = size
    state.row_step = golden_step(size)
    memset(state.cells.at, NONE, size * sizeof(Index))
    _choose_levels(state)
    return True


def _choose_levels(state: State) -> void:
    whole = _empty_level()
    least = INFINITY
    for index in range(state.balls.count):
        entry = entries_of(state) + index
        if entry.reach:
            least = min(least, entry.reach)
            _include(address(whole), entry)
    state.least_reach = least * (FIRST_LEVEL if whole.count < FEW_SKINS else 1.0) if whole.count else 1
    state.level_count = _level_for(state, 0.5 * whole.size) + 1
    for number in range(state.level_count):
        state.levels[number] = whole if state.level_count == 1 else _empty_level()
    for index in range(state.balls.count if state.level_count > 1 else 0):
        entry = entries_of(state) + index
        if entry.reach:
            entry.place = _level_for(state, entry.reach)
            _include(state.levels + entry.place, entry)
    for number in range(state.level_count):
        _size_cells(state, number)


def _empty_level() -> LevelData:
    level = declare(LevelData)
    memset(address(level), 0, sizeof(LevelData))
    level.extent.low = vec(INFINITY, INFINITY)
    level.extent.high = vec(-INFINITY, -INFINITY)
    return level


def _include(level: Level, entry: Entered) -> void:
    level.size = max(level.size, 2 * entry.reach)
    level.extent = stretch(level.extent, entry.skin_center)
    level.count += 1


def _level_for(state: State, reach: double) -> cython.int:
    """Each takes up to twice the reach of the one before."""
    return min(ilogb(reach / state.least_reach), LEVELS - 1) if reach >= 2 * state.least_reach else 0


def _size_cells(state: State, number: cython.int) -> void:
    level = state.levels + number
    if number == LEVELS - 1:
        level.size = INFINITY
    elif level.count == 0:
        level.size = ldexp(4 * state.least_reach, number)
    # The cells are a little oversize, to cover the rounding in `coordinate`.
    level.per_size = 0.999 / level.size


def _open_levels(state: State, last: cython.int) -> void:
    for number in range(state.level_count, last + 1):
        state.levels[number] = _empty_level()
        _size_cells(state, number)
        state.level_count = number + 1


def enter_grid(state: State, ball: Ball) -> void:
    number = _level_for(state, ball.radius + ball.skin)
    _open_levels(state, number)
    while state.levels[number].size < 2 * (ball.radius + ball.skin):
        number += 1
        _open_levels(state, number)
    level = state.levels + number
    level.count += 1
    center = ball.skin_center
    choose_cell(state, ball.slot, coordinate(level, center.x), coordinate(level, center.y), number)
    link_proxy(state, ball.slot)


def leave_grid(state: State, ball: Ball) -> void:
    proxy = state.proxies.at + ball.slot
    if proxy.cell == NONE:
        return
    if state.cells.at[proxy.cell] == ball.slot:
        state.cells.at[proxy.cell] = proxy.next
    else:
        state.proxies.at[proxy.previous].next = proxy.next
        if proxy.next != NONE:
            state.proxies.at[proxy.next].previous = proxy.previous
    proxy.cell = NONE
    state.levels[proxy.level].count -= 1


def new_mark(state: State) -> uint:
    """A number that no ball's proxy is marked with, for a search that must meet each ball once."""
    state.mark += 1
    if state.mark == 0:
        for slot in range(state.proxies.count):
            state.proxies.at[slot].mark = 0
        state.mark = 1
    return state.mark


def find_skins(state: State, box: Box, blind_to: Bits) -> void:
    """Fill `state.found_balls` with the balls whose skins may let them into the box, and some others.

    It marks them with `state.mark`, and leaves out those that were marked already. It need not find those
    of the groups in `blind_to`.
    """
    state.found_balls.count = 0
    add_skins(state, box, blind_to)


def add_skins(state: State, box: Box, blind_to: Bits) -> void:
    for number in range(state.level_count):
        if state.levels[number].count and not search_level(state, box, number, blind_to):
            take_all(state)
            return


def search_level(state: State, box: Box, number: cython.int, blind_to: Bits) -> bint:
    """Add those of one level. False if its cells would take longer to look through than all the balls."""
    level = state.levels + number
    groups = level.groups & ~blind_to
    box = widen(box, 0.5 * level.size)
    first = coordinate(level, box.low.x)
    last = coordinate(level, box.high.x)
    top = coordinate(level, box.low.y)
    bottom = coordinate(level, box.high.y)
    cells = 0.0
    for group in range(state.last_group + 1):
        if not groups >> group & 1:
            continue
        cells += (last - first + 1.0) * (bottom - top + 1.0)
        if number == LEVELS - 1 or 3 * cells > state.balls.count:
            return False
        for row in range(top, bottom + 1):
            for column in range(first, last + 1):
                _take_cell(state, cell_of(state, column, row, number, group))
    return True


def _take_cell(state: State, cell: Index) -> void:
    slot = state.cells.at[cell]
    while slot != NONE:
        take_ball(state, slot)
        slot = state.proxies.at[slot].next


def take_all(state: State) -> void:
    for slot in range(state.balls.count):
        if state.proxies.at[slot].cell != NONE:
            take_ball(state, slot)


def take_ball(state: State, slot: Index) -> void:
    proxy = state.proxies.at + slot
    if proxy.mark != state.mark:
        proxy.mark = state.mark
        state.found_balls.at[state.found_balls.count] = slot
        state.found_balls.count += 1
