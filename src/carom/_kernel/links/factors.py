"""Solves a web's linear equations, A x = b, by factoring A into L D Lᵀ.

A has a 2 x 2 block for each knot and for each bond between two, and the rest is zero. So only the blocks of L
that are not zero are kept, by columns. Each row's are found by walking up the elimination tree, as in
"Algorithm 849: A Concise Sparse Cholesky Factorization Package", by Timothy Davis (2005).
"""

from cython import address, bint, declare, double, void

from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.links import Block, Bond, Knot
from carom._kernel.model.memory import reserve
from carom._kernel.model.state import State
from carom._kernel.model.tolerances import MOST_WEB_WORK
from carom._kernel.support.vectors import Vec, along, dot, scale, sub, vec


def plan_factors(state: State) -> bint:
    """Find the tree, and make room for each column. False if there would be too much work, or no memory."""
    knots = state.knots.at
    work = 0.0
    for row in range(state.knots.count):
        knots[row].parent, knots[row].visited, knots[row].entries = NONE, row, 0
        bond = knots[row].first_bond
        while bond != NONE:
            column = _earlier_knot(state.bonds.at + bond)
            while column != NONE and knots[column].visited != row:
                knots[column].visited = row
                knots[column].entries += 1
                work += knots[column].entries
                if knots[column].parent == NONE:
                    knots[column].parent = row
                column = knots[column].parent
            bond = state.bonds.at[bond].next
        if work > MOST_WEB_WORK:
            return False
    count: Index = 0
    for row in range(state.knots.count):
        knots[row].first_entry = count
        count += knots[row].entries
    return reserve(state, address(state.factors), count)


def factor_web(state: State) -> void:
    """Each `pivot` ends as the inverse of its block of D."""
    knots = state.knots.at
    for row in range(state.knots.count):
        knots[row].pivot = _block(vec(knots[row].mass, 0), vec(0, knots[row].mass))
        knots[row].row = _block(vec(0, 0), vec(0, 0))
        knots[row].entries = 0
    for index in range(state.bonds.count):
        bond = state.bonds.at + index
        stiffness = _stiffness_block(bond)
        knots[bond.knot].pivot = _plus(knots[bond.knot].pivot, stiffness, 1)
        if bond.other != NONE:
            knots[bond.other].pivot = _plus(knots[bond.other].pivot, stiffness, 1)
    for row in range(state.knots.count):
        for place in range(_scatter_row(state, row), state.knots.count):
            _eliminate(state, row, knots + knots[place].pending)
        knots[row].pivot = _inverse_block(knots[row].pivot)


def _scatter_row(state: State, row: Index) -> Index:
    """Stack the row's columns in `pending`, with each before its parent. Returns the stack's top."""
    knots = state.knots.at
    top = state.knots.count
    knots[row].visited = row
    index = knots[row].first_bond
    while index != NONE:
        bond = state.bonds.at + index
        column = _earlier_knot(bond)
        if column != NONE:
            knots[column].row = _plus(knots[column].row, _stiffness_block(bond), -1)
        count: Index = 0
        while column != NONE and knots[column].visited != row:
            knots[column].visited = row
            knots[count].pending = column
            count += 1
            column = knots[column].parent
        for place in range(count - 1, -1, -1):
            top -= 1
            knots[top].pending = knots[place].pending
        index = bond.next
    return top


def _eliminate(state: State, row: Index, column: Knot) -> void:
    knots = state.knots.at
    entries = state.factors.at + column.first_entry
    block = column.row
    column.row = _block(vec(0, 0), vec(0, 0))
    for index in range(column.entries):
        below = knots + entries[index].row
        below.row = _plus(below.row, _product(entries[index].block, block), -1)
    entry = entries + column.entries
    column.entries += 1
    entry.row = row
    entry.block = _transposed(_product(column.pivot, block))
    knots[row].pivot = _plus(knots[row].pivot, _product(entry.block, block), -1)


def solve_factored(state: State) -> void:
    """Each knot's `step` is b, and becomes x."""
    knots = state.knots.at
    for column in range(state.knots.count):
        for index in range(knots[column].entries):
            entry = state.factors.at + knots[column].first_entry + index
            knots[entry.row].step = sub(knots[entry.row].step, _times(entry.block, knots[column].step))
    for column in range(state.knots.count - 1, -1, -1):
        step = _times(knots[column].pivot, knots[column].step)
        for index in range(knots[column].entries):
            entry = state.factors.at + knots[column].first_entry + index
            step = sub(step, _times(_transposed(entry.block), knots[entry.row].step))
        knots[column].step = step


def _earlier_knot(bond: Bond) -> Index:
    """NONE if it has only one."""
    return min(bond.knot, bond.other)


def _stiffness_block(bond: Bond) -> Block:
    along_it = (bond.stiffness if bond.acts else 0.0) - bond.sway
    way = bond.direction
    return _block(
        along(vec(bond.sway, 0), way, along_it * way.x), along(vec(0, bond.sway), way, along_it * way.y)
    )


def _block(x: Vec, y: Vec) -> Block:
    block = declare(Block)
    block.x, block.y = x, y
    return block


def _plus(block: Block, other: Block, sign: double) -> Block:
    return _block(along(block.x, other.x, sign), along(block.y, other.y, sign))


def _times(block: Block, vector: Vec) -> Vec:
    return vec(dot(block.x, vector), dot(block.y, vector))


def _product(left: Block, right: Block) -> Block:
    return _block(
        along(scale(right.x, left.x.x), right.y, left.x.y), along(scale(right.x, left.y.x), right.y, left.y.y)
    )


def _transposed(block: Block) -> Block:
    return _block(vec(block.x.x, block.y.x), vec(block.x.y, block.y.y))


def _inverse_block(block: Block) -> Block:
    """It is symmetric, but for rounding."""
    corner = 0.5 * (block.x.y + block.y.x)
    per_area = 1 / (block.x.x * block.y.y - corner * corner)
    return _block(scale(vec(block.y.y, -corner), per_area), scale(vec(-corner, block.x.x), per_area))
