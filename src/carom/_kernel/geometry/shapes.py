"""Packs an obstacle's pieces and the tree over them into a shape: a bytes object that copies can share."""

import cython
from cython import NULL, bint, cast, double, p_char, p_longlong, sizeof, void
from cython.cimports.cpython.bytes import PyBytes_AsString, PyBytes_FromStringAndSize
from cython.cimports.libc.limits import INT_MAX
from cython.cimports.libc.math import fabs
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy

from carom._kernel.binding.plain_values import plain_vector
from carom._kernel.geometry.pieces import arc, bulging_arc, piece_box, segment
from carom._kernel.geometry.runs import run_length, run_of
from carom._kernel.geometry.trees import build_tree
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.geometry import Node, NodeData, Piece, PieceData
from carom._kernel.model.memory import allocate
from carom._kernel.model.obstacles import TILE_MARGIN
from carom._kernel.model.state import State, obstacle_at
from carom._kernel.model.tolerances import LEAST_BULGE
from carom._kernel.support.vectors import along, vec, widen


def segments_shape(segments: double[:, ::1]) -> bytes:
    """From rows of (ax, ay, bx, by). A row whose ends are the same is a point."""
    count: cython.int = segments.shape[0]
    if count == 0:
        return b""
    shape = _blank_shape(count, 0)
    pieces = cast(Piece, PyBytes_AsString(shape))
    for index in range(count):
        a = vec(segments[index, 0], segments[index, 1])
        pieces[index] = segment(a, vec(segments[index, 2], segments[index, 3]))
    return _with_tree(shape, count)


def chain_shape(points: list, closed: bint) -> bytes:
    """Through pairs of floats. One that repeats the last is passed over."""
    room = PyBytes_FromStringAndSize(NULL, len(points) * sizeof(PieceData))
    segments = cast(Piece, PyBytes_AsString(room))
    count: cython.int = 0
    for index in range(len(points) - 1 + closed):
        a, b = plain_vector(points[index]), plain_vector(points[(index + 1) % len(points)])
        segments[count] = segment(a, b)
        count += a.x != b.x or a.y != b.y
    pieces: cython.int = 0
    members: cython.int = 0
    first: cython.int = 0
    while first < count:
        size = run_length(segments + first, count - first)
        first, pieces, members = first + size, pieces + 1, members + (size if size > 1 else 0)
    shape = _blank_shape(pieces, members)
    _fill_chain(cast(Piece, PyBytes_AsString(shape)), pieces, segments, count)
    return _with_tree(shape, pieces)


def _fill_chain(pieces: Piece, count: cython.int, segments: Piece, left: cython.int) -> void:
    members = cast(Piece, cast(Node, pieces + count) + 2 * count - 1)
    for index in range(count):
        size = run_length(segments, left)
        pieces[index] = run_of(segments, size) if size > 1 else segments[0]
        if size > 1:
            pieces[index].offset = cast(p_char, members) - cast(p_char, pieces + index)
            memcpy(members, segments, size * sizeof(PieceData))
            members += size
        segments += size
        left -= size


def outline_shape(edges: double[:, ::1]) -> bytes:
    """From rows of (ax, ay, bx, by, bulge), each a segment or an arc. A solid is left of its edges."""
    count: cython.int = edges.shape[0]
    shape = _blank_shape(count, 0)
    pieces = cast(Piece, PyBytes_AsString(shape))
    for index in range(count):
        a, b = vec(edges[index, 0], edges[index, 1]), vec(edges[index, 2], edges[index, 3])
        pieces[index] = segment(a, b)
        if fabs(edges[index, 4]) >= LEAST_BULGE and pieces[index].length > 0:
            pieces[index] = bulging_arc(a, b, edges[index, 4])
    return _with_tree(shape, count)


def arc_shape(x: float, y: float, radius: float, start: float, span: float) -> bytes:
    shape = _blank_shape(1, 0)
    cast(Piece, PyBytes_AsString(shape))[0] = arc(vec(x, y), radius, start, span)
    return _with_tree(shape, 1)


@cython.cfunc
def _blank_shape(count: Int64, members: Int64) -> bytes:
    """The pieces come first, then the nodes, the members of any runs, and the number of pieces."""
    size = (count + members) * sizeof(PieceData) + (2 * count - 1) * sizeof(NodeData)
    if size > INT_MAX:
        raise MemoryError("an obstacle's shape cannot have so many points")
    shape = PyBytes_FromStringAndSize(NULL, size + sizeof(Int64))
    cast(p_longlong, PyBytes_AsString(shape) + size)[0] = count
    return shape


@cython.cfunc
def _with_tree(shape: bytes, count: cython.int) -> bytes:
    if not _add_tree(cast(Piece, PyBytes_AsString(shape)), count):
        raise MemoryError("no memory for an obstacle's shape")
    return shape


def _add_tree(pieces: Piece, count: cython.int) -> bint:
    leaves = cast(Node, allocate(count * sizeof(NodeData)))
    if not leaves:
        return False
    for index in range(count):
        leaves[index].box = piece_box(pieces + index)
        leaves[index].item = index
    build_tree(leaves, count, cast(Node, pieces + count))
    free(leaves)
    return True


@cython.cfunc
def fits_part(state: State, index: Index, shape: object) -> bint:
    """Whether it is of the kind that the part's obstacle needs, or None for a vacant part."""
    slot = state.parts.at[index].obstacle
    if slot == NONE or shape is None:
        return slot == NONE and shape is None
    if obstacle_at(state, slot).spec.pixel:
        return len(shape) == 5 and len(shape[1]) == shape[2] * shape[2] > 0
    return len(shape) == 1 and len(shape[0]) > 0


@cython.cfunc
def point_at_shape(state: State, index: Index, shape: tuple) -> void:
    """It is (pieces,), or for a tile (pieces, pixels, side, x, y). The caller keeps it alive."""
    part = state.parts.at + index
    pieces: bytes = shape[0]
    part.count = cast(p_longlong, PyBytes_AsString(pieces) + len(pieces) - sizeof(Int64))[0] if pieces else 0
    part.pieces = cast(Piece, PyBytes_AsString(pieces))
    part.nodes = cast(Node, part.pieces + part.count)
    part.digest = 0
    if len(shape) == 1:
        part.box = part.nodes[0].box
        return
    pixel = obstacle_at(state, part.obstacle).spec.pixel
    part.pixels = PyBytes_AsString(shape[1])
    part.side = shape[2]
    part.box.low = vec(shape[3], shape[4])
    part.box.high = along(part.box.low, vec(pixel, pixel), part.side)
    part.box = widen(part.box, TILE_MARGIN * pixel)
