"""Packs an obstacle's pieces and the tree over them into a shape: a bytes object that copies can share."""

from array import array

import cython
from cython import NULL, address, bint, cast, double, size_t, sizeof, void
from cython.cimports.cpython.bytes import PyBytes_AsString, PyBytes_FromStringAndSize
from cython.cimports.libc.stdlib import free

from carom._kernel.binding.plain_values import doubles_in, plain_vector
from carom._kernel.geometry.pieces import arc, piece_box, segment
from carom._kernel.geometry.trees import build_tree
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.geometry import Node, NodeData, Piece, PieceData
from carom._kernel.model.memory import allocate
from carom._kernel.model.obstacles import TILE_MARGIN
from carom._kernel.model.state import State, obstacle_at
from carom._kernel.support.vectors import VecAt, along, vec, widen


def segments_shape(segments: double[:, ::1]) -> bytes:
    """From rows of (ax, ay, bx, by). A row whose ends are the same is a point."""
    if segments.shape[0] == 0:
        return b""
    return _shape_from(cast(VecAt, address(segments[0, 0])), segments.shape[0])


@cython.cfunc
def _shape_from(ends: VecAt, count: cython.int) -> bytes:
    shape = PyBytes_FromStringAndSize(NULL, _shape_size(count))
    pieces = cast(Piece, PyBytes_AsString(shape))
    for index in range(count):
        pieces[index] = segment(ends[2 * index], ends[2 * index + 1])
    if not _add_tree(pieces, count):
        raise MemoryError("no memory for an obstacle's shape")
    return shape


def chain_shape(points: list, closed: bint) -> bytes:
    """Through pairs of floats. One that repeats the last is passed over."""
    rows = array("d", bytes(4 * sizeof(double) * len(points)))
    ends = cast(VecAt, doubles_in(rows))
    count: cython.int = 0
    for index in range(len(points) - 1 + closed):
        ends[2 * count] = plain_vector(points[index])
        ends[2 * count + 1] = plain_vector(points[(index + 1) % len(points)])
        count += points[index] != points[(index + 1) % len(points)]
    return _shape_from(ends, count)


def arc_shape(x: float, y: float, radius: float, start: float, span: float) -> bytes:
    shape = PyBytes_FromStringAndSize(NULL, _shape_size(1))
    pieces = cast(Piece, PyBytes_AsString(shape))
    pieces[0] = arc(vec(x, y), radius, start, span)
    if not _add_tree(pieces, 1):
        raise MemoryError("no memory for an obstacle's shape")
    return shape


def _shape_size(count: cython.int) -> size_t:
    return count * sizeof(PieceData) + (2 * count - 1) * sizeof(NodeData)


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
    part.count = (len(pieces) + sizeof(NodeData)) // (sizeof(PieceData) + 2 * sizeof(NodeData))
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
