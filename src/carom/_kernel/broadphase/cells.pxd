# Turns a position into a cell, for both the hashed grid (grid.py) and the sorted one (sorting.py).

from carom._kernel.model.basics cimport NONE, Index, Int64
from carom._kernel.model.pairs cimport LEVELS, Bits, Level, Proxy
from carom._kernel.model.state cimport State, group_of

cdef inline Int64 coordinate(Level level, double value) noexcept nogil:
    """A row or a column. The bias makes the cast round down, and the order of comparing keeps NaN in range."""
    cdef double bias = 1099511627776.0
    return <Int64>(min(max(-bias, value * level.per_size), bias) + bias)

cdef inline Int64 table_size(Int64 least) noexcept nogil:
    """A power of two. In a smaller table, two cells could each be in the row below the other."""
    cdef Int64 size = 32
    while size < least:
        size *= 2
    return size

cdef inline Int64 golden_step(Index size) noexcept nogil:
    return <Int64>(0.6180339887 * size) | 1

cdef inline Index cell_of(State state, Int64 column, Int64 row, int level, int group) noexcept nogil:
    cdef unsigned long long key = <unsigned long long>(row + 7919 * (level + LEVELS * group)) * state.row_step
    return (key + column) & (state.cells.count - 1)

cdef inline void choose_cell(State state, Index slot, Int64 column, Int64 row, int level) noexcept nogil:
    cdef int group = group_of(state, slot)
    state.proxies.at[slot].level = level
    state.proxies.at[slot].cell = cell_of(state, column, row, level, group)
    if not state.levels[level].groups >> group & 1:
        state.levels[level].groups |= <Bits>1 << group

cdef inline void link_proxy(State state, Index slot) noexcept nogil:
    cdef Proxy* proxies = state.proxies.at
    cdef Index* cell = state.cells.at + proxies[slot].cell
    cdef Index first = cell[0]
    cell[0] = slot
    proxies[slot].next = first
    proxies[slot if first == NONE else first].previous = slot

cdef inline Index place_of(Level level, Int64 column, Int64 row) noexcept nogil:
    """Within the level's part of `state.starts`."""
    cdef unsigned long long key = <unsigned long long>(row - level.first_row) * level.step
    return (key + column - level.first_column + 1) & (level.places - 1)
