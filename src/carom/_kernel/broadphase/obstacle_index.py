"""Finds the pieces of obstacles that are near a place.

obstacle_trees.py finds the obstacles. Each of those, or each tile of terrain, has a tree over its own pieces.
"""

from cython import address, bint, cast, declare, double, void
from cython.cimports.libc.math import fabs

from carom._kernel.broadphase.obstacle_trees import find_obstacles, placed_box
from carom._kernel.geometry.paths import from_built, pivot_at, to_built, turn_at
from carom._kernel.geometry.pieces import is_within, nearest_on, piece_box
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.geometry import Nearest, Piece, next_leaf
from carom._kernel.model.memory import append
from carom._kernel.model.obstacles import Obstacle
from carom._kernel.model.pairs import Tiles
from carom._kernel.model.state import State, obstacle_at, tick_end
from carom._kernel.support.hardware import prefetch
from carom._kernel.support.vectors import Box, Vec, box_around, clamp, length, middle, rotate, sub, widen


def tiles_under(state: State, terrain: Obstacle, box: Box) -> Tiles:
    """Those whose own boxes overlap this one."""
    first = state.parts.at + terrain.first_part
    per_tile = 1 / (first.side * terrain.spec.pixel)
    columns = terrain.spec.columns
    rows = terrain.part_count / columns
    tiles = declare(Tiles)
    tiles.row = cast(Index, clamp((box.low.y - first.box.high.y) * per_tile + 1, 0, rows))
    tiles.end_row = cast(Index, clamp((box.high.y - first.box.low.y) * per_tile + 1, 0, rows))
    tiles.column = cast(Index, clamp((box.low.x - first.box.high.x) * per_tile + 1, 0, columns))
    tiles.end_column = cast(Index, clamp((box.high.x - first.box.low.x) * per_tile + 1, 0, columns))
    return tiles


def tile_index(terrain: Obstacle, row: Index, column: Index) -> Index:
    return terrain.first_part + row * cast(Index, terrain.spec.columns) + column


def find_pieces(state: State, center: Vec, reach: double) -> void:
    """Fill `state.nearby` with the pieces whose surface is within `reach`."""
    state.nearby.count = 0
    find_obstacles(state, box_around(center, reach))
    for index in range(state.found.count):
        add_pieces_of(state, obstacle_at(state, state.found.at[index]), center, reach, 0)


def add_pieces_of(state: State, obstacle: Obstacle, center: Vec, reach: double, duration: double) -> void:
    """Add to `state.nearby` those whose surface may come within `reach` during `duration`."""
    reach += _margin_at(state, obstacle, center, duration)
    if obstacle.spec.pixel:
        _find_in_terrain(state, obstacle, center, reach)
    else:
        _find_in_part(state, obstacle.first_part, to_built(obstacle, center, state.now), reach)


def comes_within(state: State, obstacle: Obstacle, piece: Piece, center: Vec, reach: double) -> bint:
    """Whether its surface may, during the rest of the tick."""
    reach += _margin_at(state, obstacle, center, tick_end(state) - state.now)
    return is_within(piece, to_built(obstacle, center, state.now), reach)


def swept_piece_box(state: State, obstacle: Obstacle, piece: Piece) -> Box:
    """A box that holds its surface for the rest of the tick."""
    box = piece_box(piece)
    if not obstacle.kinematic:
        return widen(box, obstacle.spec.padding)
    half = length(sub(box.high, middle(box)))
    box = placed_box(obstacle, box, state.now)
    arm = length(sub(middle(box), pivot_at(obstacle, state.now))) + half
    return widen(box, obstacle.spec.padding + _travel_of(obstacle, arm, tick_end(state) - state.now))


def _margin_at(state: State, obstacle: Obstacle, point: Vec, duration: double) -> double:
    if not obstacle.moving:
        return obstacle.spec.padding
    return obstacle.spec.padding + _travel_of(
        obstacle, length(sub(point, pivot_at(obstacle, state.now))), duration
    )


def _travel_of(obstacle: Obstacle, arm: double, duration: double) -> double:
    """The furthest that its outline can move, at this distance from the pivot."""
    turning = 0.0 if obstacle.round else min(fabs(obstacle.spec.angular_velocity) * duration, 2.0)
    return length(obstacle.spec.velocity) * duration + arm * turning


def _find_in_terrain(state: State, terrain: Obstacle, center: Vec, reach: double) -> void:
    tiles = tiles_under(state, terrain, box_around(center, reach))
    for row in range(tiles.row, tiles.end_row):
        for tile in range(tile_index(terrain, row, tiles.column), tile_index(terrain, row, tiles.end_column)):
            if state.parts.at[tile].count:
                _find_in_part(state, tile, center, reach)


def _find_in_part(state: State, part_index: Index, center: Vec, reach: double) -> void:
    part = state.parts.at + part_index
    if part.count <= 4:
        prefetch(part.pieces, 6)
        # A block's tree would take longer to read than its sides.
        for piece in range(part.count):
            _add_if_within(state, part_index, piece, center, reach)
        return
    box = box_around(center, reach)
    count = 2 * part.count - 1
    node = next_leaf(part.nodes, 0, count, box)
    while node < count:
        _add_if_within(state, part_index, part.nodes[node].item, center, reach)
        node = next_leaf(part.nodes, node + 1, count, box)


def _add_if_within(state: State, part: Index, piece: Index, center: Vec, reach: double) -> void:
    if is_within(state.parts.at[part].pieces + piece, center, reach):
        index = append(state, address(state.nearby))
        if index != NONE:
            state.nearby.at[index].part = part
            state.nearby.at[index].piece = piece


def nearby_obstacle(state: State, index: Index) -> Obstacle:
    return obstacle_at(state, state.parts.at[state.nearby.at[index].part].obstacle)


def nearby_piece(state: State, index: Index) -> Piece:
    name = state.nearby.at[index]
    return state.parts.at[name.part].pieces + name.piece


def nearest_in_world(state: State, obstacle: Obstacle, piece: Piece, point: Vec) -> Nearest:
    """Like `nearest_on`, for a piece where it is now."""
    nearest = nearest_on(piece, to_built(obstacle, point, state.now))
    if obstacle.kinematic:
        nearest.point = from_built(obstacle, nearest.point, state.now)
        nearest.normal = rotate(nearest.normal, turn_at(obstacle, state.now))
    return nearest
