"""A hashed grid of the balls' leashes.

Leashes of like size share a level, whose cells just hold the largest. So one huge or fast ball does not
coarsen the grid for the rest. A cell's rows are spread over the table by the golden ratio, and its columns
lie side by side: the table needs no bounds, and a ball that has flown far away costs nothing.
"""

import cython
from cython import address, bint, cast, double, sizeof, uint, ulonglong, void
from cython.cimports.carom._kernel.geometry import NONE, Index
from cython.cimports.carom._kernel.memory import push_index, reserve
from cython.cimports.carom._kernel.state import GONE, LEVELS, Ball, Big, State, ball_at
from cython.cimports.carom._kernel.vectors import Vec, box_around, clamp, square, sub
from cython.cimports.libc.math import INFINITY, ilogb
from cython.cimports.libc.string import memset


def fill_grid(state: State) -> void:
    """Place the leashes in `state.unsorted`, and sort them by cell into `state.entries`."""
    count = state.unsorted.count
    # In a smaller table, two cells can each be in the row below the other, and their pairs are found twice.
    size: Big = 32
    while size < 2 * count:
        size *= 2
    if not (
        reserve(state, address(state.cells), size)
        and reserve(state, address(state.starts), size + 2)
        and reserve(state, address(state.entries), count)
    ):
        return
    state.cells.count = size
    state.entries.count = count
    _choose_levels(state)
    memset(state.cells.at, NONE, size * sizeof(Index))
    memset(state.starts.at, 0, (size + 2) * sizeof(Index))
    # Counted two places on, so that after the scatter starts[cell] is where the cell begins.
    starts = state.starts.at
    for index in range(count):
        entry = state.unsorted.at + index
        starts[_link(state, entry.ball, entry.home, entry.level) + 2] += 1
    total: Index = 0
    for cell in range(2, size + 2):
        total += starts[cell]
        starts[cell] = total
    for index in range(count):
        start = starts + state.berths.at[state.unsorted.at[index].ball].cell + 1
        state.entries.at[start[0]] = state.unsorted.at[index]
        start[0] += 1


def _choose_levels(state: State) -> void:
    entries = state.unsorted.at
    least = INFINITY
    for index in range(state.unsorted.count):
        least = min(least, entries[index].reach)
    for level in range(LEVELS):
        state.cell_size[level] = 0
        state.level_count[level] = 0
    state.levels = 1
    for index in range(state.unsorted.count):
        reach = entries[index].reach
        level = min(ilogb(reach / least), LEVELS - 1) if reach >= 2 * least else 0
        entries[index].level = level
        state.cell_size[level] = max(state.cell_size[level], 2 * reach)
    for level in range(LEVELS):
        least *= 2
        if state.cell_size[level] == 0:
            state.cell_size[level] = 2 * least
    state.cell_size[LEVELS - 1] = INFINITY


def _coordinate(value: double, cell_size: double) -> Big:
    # The bias makes the cast round down, and the cells are a little oversize to cover its rounding.
    bias: double = 1 << 30
    bias *= 1024
    return cast(Big, clamp(value / (1.001 * cell_size), -bias, bias) + bias)


def row_step(state: State) -> Index:
    return cast(Index, 0.6180339887 * state.cells.count) | 1


def _cell_of(state: State, column: Big, row: Big, level: cython.int) -> Index:
    key = (cast(ulonglong, row) + 7919 * level) * row_step(state) + column
    return cast(Index, key & (state.cells.count - 1))


def _link(state: State, slot: Index, home: Vec, level: cython.int) -> Index:
    size = state.cell_size[level]
    berth = state.berths.at + slot
    berth.level = level
    berth.cell = _cell_of(state, _coordinate(home.x, size), _coordinate(home.y, size), level)
    berth.next = state.cells.at[berth.cell]
    state.cells.at[berth.cell] = slot
    state.level_count[level] += 1
    state.levels = max(state.levels, level + 1)
    return berth.cell


def enter_grid(state: State, ball: Ball) -> void:
    level: cython.int = 0
    while state.cell_size[level] < 2 * (ball.radius + ball.slack):
        level += 1
    _link(state, ball.slot, ball.home, level)


def leave_grid(state: State, ball: Ball) -> void:
    berth = state.berths.at + ball.slot
    link = state.cells.at + berth.cell
    while link[0] != ball.slot:
        link = address(state.berths.at[link[0]].next)
    link[0] = berth.next
    state.level_count[berth.level] -= 1


def new_mark(state: State) -> uint:
    """A number that no ball's berth is marked with, for a search that must meet each ball once."""
    state.mark += 1
    if state.mark == 0:
        for slot in range(state.berths.count):
            state.berths.at[slot].mark = 0
        state.mark = 1
    return state.mark


def leashes_meet(ball: Ball, other: Ball) -> bint:
    reach = ball.radius + ball.slack + other.radius + other.slack
    return square(sub(ball.home, other.home)) <= reach * reach


def find_leashes(state: State, ball: Ball, first_level: cython.int) -> void:
    """Fill `state.found` with the balls, from that level up, whose leashes meet this one's.

    It marks them with `state.mark`, and leaves out those that were marked already.
    """
    state.found.count = 0
    for level in range(first_level, state.levels):
        if state.level_count[level]:
            _search_level(state, ball, level)


def _search_level(state: State, ball: Ball, level: cython.int) -> void:
    size = state.cell_size[level]
    box = box_around(ball.home, ball.radius + ball.slack + 0.5 * size)
    if level == LEVELS - 1 or ((box.high.x - box.low.x) / size) ** 2 > state.balls.count:
        for slot in range(state.balls.count):
            _consider(state, ball, slot, level)
        return
    first = _coordinate(box.low.x, size)
    last = _coordinate(box.high.x, size)
    for row in range(_coordinate(box.low.y, size), _coordinate(box.high.y, size) + 1):
        for column in range(first, last + 1):
            slot = state.cells.at[_cell_of(state, column, row, level)]
            while slot != NONE:
                _consider(state, ball, slot, level)
                slot = state.berths.at[slot].next


def _consider(state: State, ball: Ball, slot: Index, level: cython.int) -> void:
    berth = state.berths.at + slot
    if berth.level == level and berth.mark != state.mark:
        berth.mark = state.mark
        if ball_at(state, slot).status != GONE and leashes_meet(ball, ball_at(state, slot)):
            push_index(state, address(state.found), slot)
