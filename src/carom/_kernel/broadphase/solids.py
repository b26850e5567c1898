"""Tests whether a point is inside a polygon or in solid terrain."""

from cython import NULL, bint, cast, double
from cython.cimports.libc.math import INFINITY, fabs, floor

from carom._kernel.broadphase.layers import can_meet
from carom._kernel.broadphase.obstacle_index import tile_index, tiles_under
from carom._kernel.broadphase.obstacle_trees import find_obstacles
from carom._kernel.geometry.paths import to_built
from carom._kernel.geometry.pieces import nearest_on
from carom._kernel.model.balls import Ball
from carom._kernel.model.basics import Index
from carom._kernel.model.geometry import Piece, members_of, next_leaf, right_of
from carom._kernel.model.obstacles import BARRIER, TILE_MARGIN, Obstacle, Part, is_one_way
from carom._kernel.model.state import State, ball_thing, obstacle_at, obstacle_thing
from carom._kernel.support.vectors import Vec, box_around, cross, dot, square, sub, vec


def encloses(state: State, obstacle: Obstacle, point: Vec) -> bint:
    if not obstacle.spec.solid:
        return False
    if obstacle.spec.pixel:
        return _in_terrain(state, obstacle, point)
    return _in_polygon(state.parts.at + obstacle.first_part, to_built(obstacle, point, state.now))


def solid_at(state: State, ball: Ball, point: Vec) -> Obstacle:
    """A barrier that encloses the point and that the ball does not pass through, or NULL."""
    find_obstacles(state, box_around(point, 0))
    for index in range(state.found.count):
        obstacle = obstacle_at(state, state.found.at[index])
        if is_barrier(state, obstacle, ball) and encloses(state, obstacle, point):
            return obstacle
    return NULL


def is_barrier(state: State, obstacle: Obstacle, ball: Ball) -> bint:
    """One that blocks the ball from every side."""
    return (
        obstacle.role == BARRIER
        and not is_one_way(obstacle)
        and can_meet(state, ball_thing(state, ball), obstacle_thing(obstacle))
    )


def _in_polygon(part: Part, point: Vec) -> bint:
    """Count the edges that a ray toward +x crosses."""
    ray = box_around(point, 0)
    ray.high.x = INFINITY
    inside: bint = False
    count = 2 * part.count - 1
    node = next_leaf(part.nodes, 0, count, ray)
    while node < count:
        piece = part.pieces + part.nodes[node].item
        for index in range(max(piece.members, 1)):
            inside ^= _crosses_oddly(members_of(piece) + index, point)
        node = next_leaf(part.nodes, node + 1, count, ray)
    return inside


def _crosses_oddly(edge: Piece, point: Vec) -> bint:
    """An arc counts as its chord, but that the sliver between the two changes sides."""
    chord = sub(edge.b, edge.a) if edge.radius > 0 else edge.axis
    side = cross(chord, sub(point, edge.a))
    is_left: bint = side > 0 or (side == 0 and chord.y == 0 and chord.x > 0)
    crosses: bint = (edge.a.y > point.y) != (edge.b.y > point.y) and is_left == (edge.b.y > edge.a.y)
    return crosses != (not is_left and square(sub(point, edge.center)) < edge.radius * edge.radius)


def _in_terrain(state: State, terrain: Obstacle, point: Vec) -> bint:
    """The pixel decides, except so near the contour that the two can differ. There the contour does."""
    # x is the distance to the nearest piece, y the height above its line.
    nearest = vec(TILE_MARGIN * terrain.spec.pixel, 0)
    tiles = tiles_under(state, terrain, box_around(point, nearest.x))
    in_pixel: bint = False
    for row in range(tiles.row, tiles.end_row):
        for column in range(tiles.column, tiles.end_column):
            tile = state.parts.at + tile_index(terrain, row, column)
            in_pixel = in_pixel or _in_pixel(tile, terrain.spec.pixel, point)
            nearest = _nearer_contour(tile, point, nearest)
    return nearest.y < 0 if nearest.y != 0 else in_pixel


def _in_pixel(tile: Part, pixel: double, point: Vec) -> bint:
    column = floor((point.x - tile.box.low.x) / pixel) - TILE_MARGIN
    row = floor((point.y - tile.box.low.y) / pixel) - TILE_MARGIN
    if not (0 <= column < tile.side and 0 <= row < tile.side):
        return False
    return tile.pixels[cast(Index, row * tile.side + column)] != 0


def _nearer_contour(tile: Part, point: Vec, nearest: Vec) -> Vec:
    box = box_around(point, nearest.x)
    count = 2 * tile.count - 1
    node = next_leaf(tile.nodes, 0, count, box)
    while node < count:
        piece = tile.pieces + tile.nodes[node].item
        distance = nearest_on(piece, point).distance
        height = dot(sub(point, piece.a), right_of(piece))
        # Of two pieces that share the nearest corner, the one that faces the point knows its side.
        if distance < nearest.x or (distance == nearest.x and fabs(height) > fabs(nearest.y)):
            nearest = vec(distance, height)
        node = next_leaf(tile.nodes, node + 1, count, box)
    return nearest
