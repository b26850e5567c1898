"""The outline of a stroke: its dashes, its two sides, its joins and its caps.

The side of an arc is an arc about the same centre, so the outline is exact and as smooth as the line.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from carom._core import biarcs
from carom._core.biarcs import Edge, across
from carom._kernel.maths import atan2
from carom.files.levels.svg import limits
from carom.vec import Vec2

# In radians. A smaller turn between two edges is an editor's rounding, and gets no join.
_SMOOTH = 0.005


class Pen(NamedTuple):
    width: float
    cap: str
    join: str
    miter_limit: float
    dashes: list[float]
    dash_offset: float
    path_length: float
    """If it is positive, the dashes are in units of which the whole path has this many."""
    nodes: frozenset[Vec2] = frozenset()
    """Where the path's pieces meet. A corner anywhere else is a cusp, which is round whatever the join."""

    def scaled(self, scale: float) -> "Pen":
        return self._replace(
            width=self.width * scale,
            dashes=[dash * scale for dash in self.dashes],
            dash_offset=self.dash_offset * scale,
            path_length=self.path_length * scale,
        )


class Strand(NamedTuple):
    """Edges that run on from each other. With none, it is a dot at `start` that faces along `heading`."""

    edges: list[Edge]
    closed: bool
    start: Vec2
    heading: Vec2 = Vec2(1, 0)


def is_round(strands: list[Strand], pen: Pen) -> bool:
    """Whether the stroke is just the points within half its width of the line, as a thick obstacle is."""
    return all(
        strand.edges
        and (strand.closed or pen.cap == "round")
        and (pen.join == "round" or all(abs(_turn(*ways)) < _SMOOTH for ways in _joints(strand)))
        for strand in strands
    )


def dashed(strands: list[Strand], pen: Pen, budget: limits.Budget) -> list[Strand]:
    if not pen.dashes:
        return strands
    if pen.path_length > 0:
        length = math.fsum(biarcs.length_of(edge) for strand in strands for edge in strand.edges)
        pen = pen.scaled(length / pen.path_length or 1)
    return [dash for strand in strands for dash in _dashes_of(strand, pen, budget)]


def patches_of(strand: Strand, pen: Pen) -> Iterator[list[Edge]]:
    """Loops whose union is the stroke. Neighbours share their corners exactly, so there is no crack."""
    half = pen.width / 2
    ways = [list(biarcs.headings_of(edge)) for edge in strand.edges]
    for index in range(not strand.closed, len(ways)):
        coming, going = ways[index - 1][1], ways[index][0]
        if abs(turn := _turn(coming, going)) < _SMOOTH:
            ways[index - 1][1] = ways[index][0] = (coming + going) / (1 + coming.dot(going))
        else:
            yield _join(Vec2(*strand.edges[index][:2]), coming, going, turn, pen)
    yield from _strips(strand.edges, ways, half)
    if not ways:
        yield from _caps([(strand.start, strand.heading), (strand.start, -strand.heading)], pen)
    elif not strand.closed:
        yield from _caps([(strand.start, -ways[0][0]), (Vec2(*strand.edges[-1][2:4]), ways[-1][1])], pen)


def _strips(edges: list[Edge], ways: list[list[Vec2]], half: float) -> Iterator[list[Edge]]:
    """One for each run of edges that cannot overlap itself: it has no corner, tight bend or half turn."""
    starts, turned = [], math.inf
    for index, edge in enumerate(edges):
        turn = (
            abs(biarcs.turn_of(edge)) + _SMOOTH if abs(biarcs.curvature_of(edge)) * half < 0.9 else math.inf
        )
        turned += turn
        if turned > 3 or ways[index - 1][1] != ways[index][0]:
            starts.append(index)
            turned = turn
    for first, last in pairwise([*starts, len(edges)]):
        line = [*(Vec2(*edge[:2]) for edge in edges[first:last]), Vec2(*edges[last - 1][2:4])]
        sides = [across(way) * half for way in (*(way[0] for way in ways[first:last]), ways[last - 1][1])]
        right = [point - side for point, side in zip(line, sides, strict=True)]
        left = [point + side for point, side in zip(line, sides, strict=True)]
        bulges = [edge[4] for edge in edges[first:last]]
        back = [-bulge for bulge in reversed(bulges)]
        yield _loop([line[0], *right, line[-1], *reversed(left)], [0, *bulges, 0, 0, *back, 0])


def _join(pivot: Vec2, coming: Vec2, going: Vec2, turn: float, pen: Pen) -> list[Edge]:
    """The wedge on the outside of a corner."""
    first, last = (across(way) * math.copysign(pen.width / 2, -turn) for way in (coming, going))
    if pen.join == "round" or pivot not in pen.nodes:
        return _loop([pivot, pivot + first, pivot + last], [0, biarcs.arc(first, last, turn)[4], 0])
    # A mitre's length is the width over cos(turn / 2), and this is twice that cosine squared.
    closeness = 1 + coming.dot(going)
    has_tip = pen.join != "bevel" and closeness * pen.miter_limit * pen.miter_limit >= 2
    tip = [pivot + (first + last) / closeness] if has_tip else []
    return _loop([pivot, pivot + first, *tip, pivot + last], [0] * 4)


def _caps(ends: list[tuple[Vec2, Vec2]], pen: Pen) -> Iterator[list[Edge]]:
    for end, way in ends:
        ahead = way * (pen.width / 2)
        right, left = end - across(ahead), end + across(ahead)
        if pen.cap == "round":
            yield _loop([end, right, left], [0, 1, 0])
        elif pen.cap == "square":
            yield _loop([end, right, right + ahead, left + ahead, left], [0] * 5)


def _dashes_of(strand: Strand, pen: Pen, budget: limits.Budget) -> list[Strand]:
    if not strand.edges:
        return [strand]
    marks = [0.0, *accumulate(map(biarcs.length_of, strand.edges))]
    *pattern, period = 0.0, *accumulate(pen.dashes)
    length, offset = marks[-1], pen.dash_offset % period
    repeats = math.ceil(min((length + offset) / period, 1e9))
    budget.spend(limits.PIECES, repeats * len(pen.dashes) // 2)
    spans = [
        (max(start, 0), min(start + dash, length))
        for repeat in range(repeats)
        for mark, dash in zip(pattern[::2], pen.dashes[::2], strict=True)
        if (start := repeat * period + mark - offset) < length and (start >= 0 or start + dash > 0)
    ]
    if spans == [(0, length)]:
        return [strand]
    dashes = [_between(strand.edges, marks, *span) for span in spans]
    if strand.closed and spans and spans[0][0] == 0 and spans[-1][1] == length:
        last = dashes.pop()  # It runs on into the first.
        dashes[0] = last._replace(edges=last.edges + dashes[0].edges)
    return dashes


def _between(edges: list[Edge], marks: list[float], start: float, end: float) -> Strand:
    """`marks` has the distance to the start of each edge."""
    first = bisect_right(marks, start) - 1
    parts = []
    for index in range(first, max(bisect_left(marks, end), first + 1)):
        edge, length = edges[index], marks[index + 1] - marks[index]
        low, high = (min(max((mark - marks[index]) / (length or 1), 0), 1) for mark in (start, end))
        if index == first:
            point, heading = biarcs.point_at(edge, low), biarcs.headings_of(edge)[0]
            heading = heading.rotated(biarcs.turn_of(edge) * low)
        # A dash that ends at a corner must not turn it by rounding.
        if high - low > 1e-9:
            ends = biarcs.point_at(edge, low), biarcs.point_at(edge, high)
            parts.append(biarcs.arc(*ends, biarcs.turn_of(edge) * (high - low)))
    parts = [part for part in parts if part[:2] != part[2:4]]
    return Strand(parts, False, Vec2(*parts[0][:2]) if parts else point, heading)


def _joints(strand: Strand) -> Iterator[tuple[Vec2, Vec2]]:
    for before, after in pairwise(strand.edges + strand.edges[: strand.closed]):
        yield biarcs.headings_of(before)[1], biarcs.headings_of(after)[0]


def _turn(coming: Vec2, going: Vec2) -> float:
    return atan2(coming.cross(going), coming.dot(going))


def _loop(corners: list[Vec2], bulges: list[float]) -> list[Edge]:
    sides = zip(pairwise([*corners, corners[0]]), bulges, strict=False)
    return [(*start, *end, bulge) for (start, end), bulge in sides if start != end]
