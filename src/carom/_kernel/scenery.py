"""The index of obstacles: which pieces are near a place.

One tree holds the parts that have never moved, so that a flipper does not cost a table's worth of sorting.
Another holds the rest. Each part has a tree of its own over its pieces.
"""

import cython
from cython import address, bint, double, void
from cython.cimports.carom._kernel.geometry import NONE, Index, Nearest, Piece, next_leaf
from cython.cimports.carom._kernel.memory import append, push_index, reserve
from cython.cimports.carom._kernel.paths import from_built, pivot_at, to_built, turn_at
from cython.cimports.carom._kernel.pieces import nearest_on
from cython.cimports.carom._kernel.state import Obstacle, Part, State, obstacle_at
from cython.cimports.carom._kernel.trees import build_tree
from cython.cimports.carom._kernel.vectors import (
    Box,
    Vec,
    box_around,
    join,
    length,
    middle,
    rotate,
    sub,
    widen,
)
from cython.cimports.libc.math import fabs


def refresh_scenery(state: State) -> void:
    if state.stale_fixed_tree:
        state.stale_fixed_tree = not _index_parts(state, False)
    if state.stale_roving_tree:
        state.stale_roving_tree = not _index_parts(state, True)


def _index_parts(state: State, roving: bint) -> bint:
    tree = address(state.roving_tree) if roving else address(state.fixed_tree)
    tree.count = 0
    if not reserve(state, address(state.leaves), state.parts.count):
        return False
    count: cython.int = 0
    for index in range(state.parts.count):
        part = state.parts.at + index
        if part.obstacle != NONE and obstacle_at(state, part.obstacle).roving == roving:
            state.leaves.at[count].box = _swept_box(state, part)
            state.leaves.at[count].item = index
            count += 1
    if not reserve(state, tree, 2 * count):
        return False
    tree.count = build_tree(state.leaves.at, count, tree.at)
    return True


def _swept_box(state: State, part: Part) -> Box:
    """A box that holds the part for the rest of the tick."""
    obstacle = obstacle_at(state, part.obstacle)
    box = widen(part.box, obstacle.spec.padding)
    if not obstacle.roving:
        return box
    reach = length(sub(box.high, middle(box))) + length(sub(middle(box), obstacle.spec.pivot))
    start = box_around(pivot_at(obstacle, obstacle.time), reach)
    return join(start, box_around(pivot_at(obstacle, state.tick_length), reach))


def find_parts(state: State, box: Box) -> void:
    """Fill `state.found` with the parts whose boxes overlap this one."""
    state.found.count = 0
    for roving in range(2):
        tree = address(state.roving_tree) if roving else address(state.fixed_tree)
        node = next_leaf(tree.at, 0, tree.count, box)
        while node < tree.count:
            # A broken obstacle stays in the tree until something else has it rebuilt.
            if state.parts.at[tree.at[node].item].obstacle != NONE:
                push_index(state, address(state.found), tree.at[node].item)
            node = next_leaf(tree.at, node + 1, tree.count, box)


def may_hold_pieces(state: State, box: Box) -> bint:
    """False only if no piece can come into the box in this tick."""
    if next_leaf(state.roving_tree.at, 0, state.roving_tree.count, box) < state.roving_tree.count:
        return True
    # It stops at the first piece, since a wide box can hold hundreds of tiles.
    tree = state.fixed_tree
    node = next_leaf(tree.at, 0, tree.count, box)
    while node < tree.count:
        part = state.parts.at + tree.at[node].item
        if part.obstacle != NONE:
            padded = widen(box, obstacle_at(state, part.obstacle).spec.padding)
            if next_leaf(part.nodes, 0, 2 * part.count - 1, padded) < 2 * part.count - 1:
                return True
        node = next_leaf(tree.at, node + 1, tree.count, box)
    return False


def find_pieces(state: State, center: Vec, reach: double, duration: double) -> void:
    """Fill `state.nearby` with the pieces whose surface may come within `reach` during `duration`."""
    state.nearby.count = 0
    find_parts(state, box_around(center, reach))
    for index in range(state.found.count):
        part = state.parts.at + state.found.at[index]
        obstacle = obstacle_at(state, part.obstacle)
        margin = reach + obstacle.spec.padding
        if obstacle.moving:
            arm = length(sub(center, pivot_at(obstacle, state.now)))
            margin += length(obstacle.spec.velocity) * duration
            margin += arm * min(fabs(obstacle.spec.angular_velocity) * duration, 2.0)
        _find_in_part(state, state.found.at[index], to_built(obstacle, center, state.now), margin)


def _find_in_part(state: State, part_index: Index, center: Vec, reach: double) -> void:
    part = state.parts.at + part_index
    box = box_around(center, reach)
    count = 2 * part.count - 1
    node = next_leaf(part.nodes, 0, count, box)
    while node < count:
        piece = part.nodes[node].item
        if nearest_on(part.pieces + piece, center).distance <= reach:
            index = append(state, address(state.nearby))
            if index != NONE:
                state.nearby.at[index].part = part_index
                state.nearby.at[index].piece = piece
        node = next_leaf(part.nodes, node + 1, count, box)


def nearby_obstacle(state: State, index: Index) -> Obstacle:
    return obstacle_at(state, state.parts.at[state.nearby.at[index].part].obstacle)


def nearby_piece(state: State, index: Index) -> Piece:
    name = state.nearby.at[index]
    return state.parts.at[name.part].pieces + name.piece


def nearest_in_world(state: State, obstacle: Obstacle, piece: Piece, point: Vec) -> Nearest:
    """Like `nearest_on`, for a piece where it is now."""
    nearest = nearest_on(piece, to_built(obstacle, point, state.now))
    if obstacle.roving:
        nearest.point = from_built(obstacle, nearest.point, state.now)
        nearest.normal = rotate(nearest.normal, turn_at(obstacle, state.now))
    return nearest
