"""A shape is the pieces of one part followed by their tree, in one bytes object that copies can share."""

import cython
from cython import NULL, bint, cast, double, p_char, size_t, sizeof, void
from cython.cimports.carom._kernel.geometry import Node, NodeData, Piece, PieceData
from cython.cimports.carom._kernel.pieces import arc, piece_box, segment
from cython.cimports.carom._kernel.state import Part
from cython.cimports.carom._kernel.trees import build_tree
from cython.cimports.carom._kernel.vectors import vec
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.libc.stdlib import free, malloc


def segments_shape(segments: double[:, ::1]) -> bytes:
    """From rows of (ax, ay, bx, by). A row whose ends are the same is a point."""
    count: cython.int = segments.shape[0]
    if count == 0:
        return b""
    shape = PyBytes_FromStringAndSize(NULL, _shape_size(count))
    pieces = cast(Piece, PyBytes_AS_STRING(shape))
    for index in range(count):
        a = vec(segments[index, 0], segments[index, 1])
        pieces[index] = segment(a, vec(segments[index, 2], segments[index, 3]))
    if not _add_tree(pieces, count):
        raise MemoryError("no memory for an obstacle's shape")
    return shape


def arc_shape(x: float, y: float, radius: float, start: float, sweep: float) -> bytes:
    shape = PyBytes_FromStringAndSize(NULL, _shape_size(1))
    pieces = cast(Piece, PyBytes_AS_STRING(shape))
    pieces[0] = arc(vec(x, y), radius, start, sweep)
    if not _add_tree(pieces, 1):
        raise MemoryError("no memory for an obstacle's shape")
    return shape


def _shape_size(count: cython.int) -> size_t:
    return count * sizeof(PieceData) + (2 * count - 1) * sizeof(NodeData)


def _add_tree(pieces: Piece, count: cython.int) -> bint:
    leaves = cast(Node, malloc(count * sizeof(NodeData)))
    if not leaves:
        return False
    for index in range(count):
        leaves[index].box = piece_box(pieces + index)
        leaves[index].item = index
    build_tree(leaves, count, cast(Node, pieces + count))
    free(leaves)
    return True


def point_at_shape(part: Part, shape: p_char, size: size_t) -> void:
    part.count = (size + sizeof(NodeData)) // (sizeof(PieceData) + 2 * sizeof(NodeData))
    part.pieces = cast(Piece, shape)
    part.nodes = cast(Node, part.pieces + part.count)
