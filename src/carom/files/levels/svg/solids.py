"""Unions, intersections and fill rules for outlines that have arcs.

shapely knows only segments. So each arc is flattened, shapely does the work, and then each run of segments in
its result is traced back to the edge that it came from, and becomes that part of the arc again.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from carom._core import biarcs
from carom._core.biarcs import Edge
from carom._core.checks import Floats
from carom._kernel.maths import atan2
from carom.files.levels.svg import limits
from carom.vec import Vec2

# An arc is flattened at every whole degree of its direction, so two arcs of one circle share their points.
_STEP = math.tau / 360
_DIRECTIONS = np.array([Vec2.from_polar(1, index * _STEP) for index in range(360)])
# A flatter arc gets this many segments, which stray from it by under 1/3,000 of its length.
_LEAST_SEGMENTS = 8
# As a fraction of the coordinates. Anything thinner or shorter is left by rounding.
_SLIVER = 1e-11
# How far along a segment its source is looked for. At a simple fraction, another edge often lies too.
_PROBE = (3 - math.sqrt(5)) / 2


class Flat(NamedTuple):
    """A loop of edges, with the points that stand for it. The last point is the first again."""

    edges: list[Edge]
    points: Floats
    counts: list[int]
    """How many segments each edge has."""


class Solid(NamedTuple):
    """An area, and the loops that its outline is made from."""

    area: Any
    sources: list[Flat]

    def __and__(self, other: "Solid") -> "Solid":
        return Solid(_polygons_of(self.area & other.area), self.sources + other.sources)

    def __sub__(self, other: "Solid") -> "Solid":
        return Solid(_polygons_of(self.area - other.area), self.sources + other.sources)


def union(solids: Sequence[Solid]) -> Solid:
    if len(solids) == 1:
        return solids[0]
    area = _polygons_of(shapely.union_all([solid.area for solid in solids]))
    return Solid(area, [source for solid in solids for source in solid.sources])


def filled(loops: list[list[Edge]], is_even_odd: bool, budget: limits.Budget) -> Solid:
    """The loops cut the plane into faces. A face is kept or not by how many times they wind round it."""
    flats = _flats(loops, budget)
    rings = [shapely.LinearRing(flat.points) for flat in flats]
    if len(rings) <= 1 and all(ring.is_simple for ring in rings):
        return Solid(shapely.Polygon(rings[0] if rings else None), flats)
    segments = _segments_of(flats)
    tree = _counted_tree(segments, budget)
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(rings)]))
    inside = shapely.get_coordinates(shapely.point_on_surface(faces))
    far = np.column_stack([np.full(len(inside), segments.max()), inside[:, 1]])
    windings = np.zeros(len(faces), int)
    for face, segment in _near_pairs(tree, shapely.linestrings(np.stack([inside, far], 1)), budget):
        # An edge that passes to the right of the point counts 1 on its way toward +y, and -1 on its way back.
        point, start, end = inside[face], segments[segment, 0], segments[segment, 1]
        way = (end[:, 1] > point[:, 1]).astype(int) - (start[:, 1] > point[:, 1])
        np.add.at(windings, face, way * (way == _side(start, end, point)))
    kept = faces[(windings % 2 if is_even_odd else windings) != 0]
    return Solid(_polygons_of(shapely.union_all(kept)), flats)


def covered(loops: list[list[Edge]], budget: limits.Budget) -> Solid:
    """Whatever is inside any of the loops."""
    flats = _flats(loops, budget)
    count_crossings(flats, budget)
    patches = [shapely.Polygon(flat.points) for flat in flats]
    # A patch crosses itself where a stroke bends more tightly than it is wide.
    valid = shapely.make_valid(patches, method="structure", keep_collapsed=False)
    return Solid(_polygons_of(shapely.union_all(valid)), flats)


def count_crossings(flats: list[Flat], budget: limits.Budget) -> None:
    """n edges can cross n² times, and shapely cannot be stopped once it has begun on them."""
    if sum(len(flat.edges) for flat in flats) > 100:
        _counted_tree(_segments_of(flats), budget)


def loops_of(solid: Solid, budget: limits.Budget) -> list[list[Edge]]:
    """Its outline. An outer loop turns from +x toward +y, and a hole the other way."""
    if solid.area.is_empty:
        return []
    least = _SLIVER * max(map(abs, solid.area.bounds))
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(solid.area)))
    outlines = [
        shapely.get_coordinates(ring) for ring in rings if shapely.Polygon(ring).area > least * ring.length
    ]
    first = solid.sources[0]
    if len(outlines) == len(solid.sources) == 1 and np.array_equal(outlines[0], first.points):
        return [_straightened(first.edges)]
    if len(outlines) == len(solid.sources) == 1 and np.array_equal(outlines[0], first.points[::-1]):
        return [_straightened([biarcs.reverse_of(edge) for edge in reversed(first.edges)])]
    edges = [edge for source in solid.sources for edge in source.edges]
    owners = np.repeat(np.arange(len(edges)), [count for source in solid.sources for count in source.counts])
    budget.spend(limits.POINTS, len(owners))
    tree = shapely.STRtree(np.asarray(shapely.linestrings(_segments_of(solid.sources))))
    loops = []
    for outline in outlines:
        points = outline[np.append(abs(np.diff(outline, axis=0)).max(axis=1) > least, False)]
        if len(points) >= 3:
            nearest = tree.nearest(shapely.points(points + (np.roll(points, -1, axis=0) - points) * _PROBE))
            loops.append(_straightened(list(_traced(points, owners[nearest], edges))))
    return loops


def _traced(points: Floats, owners: Any, edges: list[Edge]) -> Iterator[Edge]:
    """One edge for each run of a loop's segments that have the same owner."""
    shift = int(np.argmax(owners != np.roll(owners, 1)))
    corners = [Vec2(x, y) for x, y in np.roll(points, -shift, axis=0).tolist()]
    corners.append(corners[0])
    first = 0
    for owner, run in groupby(np.roll(owners, -shift).tolist()):
        last = first + len(list(run))
        if corners[first] != corners[last]:
            yield _part_of(edges[owner], corners[first], corners[last])
        first = last


def _part_of(edge: Edge, start: Vec2, end: Vec2) -> Edge:
    """A cut lies on a chord, a little off the arc. An end that was not cut keeps its tangent all the same."""
    chord, ends = end - start, biarcs.ends_of(edge)
    if edge[4] == 0:
        return (*start, *end, 0.0)
    if chord.dot(ends[1] - ends[0]) < 0:
        edge, ends = biarcs.reverse_of(edge), ends[::-1]
    if (start, end) == ends:
        return edge
    leaving, arriving = biarcs.headings_of(edge)
    if start == ends[0]:
        return biarcs.arc(start, end, 2 * atan2(leaving.cross(chord), leaving.dot(chord)))
    if end == ends[1]:
        return biarcs.arc(start, end, 2 * atan2(chord.cross(arriving), chord.dot(arriving)))
    sine = biarcs.curvature_of(edge) * chord.length / 2
    return biarcs.arc(start, end, 2 * atan2(sine, math.sqrt(max(1 - sine * sine, 0))))


def _straightened(loop: list[Edge]) -> list[Edge]:
    """With segments that run on in one line made into one."""
    kept: list[Edge] = []
    for edge in loop:
        kept.append((*kept.pop()[:2], *edge[2:]) if kept and _in_line(kept[-1], edge) else edge)
    if len(kept) > 2 and _in_line(kept[-1], kept[0]):
        kept[0] = (*kept.pop()[:2], *kept[0][2:])
    return kept


def _in_line(before: Edge, after: Edge) -> bool:
    if before[4] or after[4]:
        return False
    coming, going = (Vec2(edge[2] - edge[0], edge[3] - edge[1]) for edge in (before, after))
    return abs(coming.cross(going)) < _SLIVER * coming.dot(going)


def _flats(loops: list[list[Edge]], budget: limits.Budget) -> list[Flat]:
    flats, count = [], 0
    for loop in loops:
        budget.spend(limits.EDGES)
        runs = []
        for edge in loop:
            runs.append(_flattened(edge))
            count += len(runs[-1])
            if count > limits.MOST_POINTS_IN_A_SHAPE:
                raise ValueError(
                    f"its flattened outline is past the limit of {limits.MOST_POINTS_IN_A_SHAPE:,} points"
                )
        points = [point for run in runs for point in run]
        budget.spend(limits.POINTS, len(points))
        if len(points) >= 3:
            flats.append(Flat(loop, np.array([*points, points[0]], float), [len(run) for run in runs]))
    return flats


def _flattened(edge: Edge) -> list[Any]:
    """From its start up to, but without, its end."""
    if edge[4] == 0:
        return [edge[:2]]
    turn = biarcs.turn_of(edge)
    if abs(turn) < _LEAST_SEGMENTS * _STEP:
        # So flat an arc is a parabola, to a hundredth of what the segments stray from it.
        ax, ay, bx, by, bulge = edge
        shares = [(index / _LEAST_SEGMENTS) for index in range(_LEAST_SEGMENTS)]
        offsets = ((share, 2 * bulge * share * (1 - share)) for share in shares)
        return [
            (ax + (bx - ax) * along + (by - ay) * out, ay + (by - ay) * along - (bx - ax) * out)
            for along, out in offsets
        ]
    center = biarcs.center_of(edge)
    out = edge[:2] - center
    low, high = sorted((out.angle / _STEP, (out.angle + turn) / _STEP))
    steps = np.arange(math.ceil(low + 0.1), math.floor(high - 0.1) + 1)[:: 1 if turn > 0 else -1]
    return [edge[:2], *(_DIRECTIONS[steps % 360] * out.length + np.array(center)).tolist()]


def _segments_of(flats: list[Flat]) -> Floats:
    return np.concatenate([np.stack([flat.points[:-1], flat.points[1:]], 1) for flat in flats])


def _counted_tree(segments: Floats, budget: limits.Budget) -> shapely.STRtree:
    lines = np.asarray(shapely.linestrings(segments))
    tree = shapely.STRtree(lines)
    for one, other in _near_pairs(tree, lines, budget):
        (a, b), (c, d) = (segments[each[one < other]].swapaxes(0, 1) for each in (one, other))
        crosses = (_side(a, b, c) * _side(a, b, d) < 0) & (_side(c, d, a) * _side(c, d, b) < 0)
        budget.spend(limits.CROSSINGS, int(crosses.sum()))
    return tree


def _near_pairs(tree: shapely.STRtree, lines: Any, budget: limits.Budget) -> Iterator[tuple[Any, Any]]:
    """The indices of lines and of those in the tree whose boxes meet, about a million at a time."""
    ours, theirs = shapely.bounds(lines), np.sort(shapely.bounds(tree.geometries), axis=0)
    # A box meets no more boxes than it overlaps along either axis.
    along = (
        np.searchsorted(theirs[:, axis], ours[:, axis + 2], "right")
        - np.searchsorted(theirs[:, axis + 2], ours[:, axis])
        for axis in (0, 1)
    )
    batches = np.cumsum(np.minimum(*along), dtype=np.int64) // 1_000_000
    for first, last in pairwise([0, *np.flatnonzero(np.diff(batches)) + 1, len(lines)]):
        one, other = tree.query(lines[first:last])
        budget.spend(limits.PAIRS, len(one))
        yield one + first, other


def _side(start: Floats, end: Floats, point: Floats) -> Any:
    along, offset = end - start, point - start
    return np.sign(along[:, 0] * offset[:, 1] - along[:, 1] * offset[:, 0])


def _polygons_of(geometry: Any) -> Any:
    """Without the lines and points that are left where two areas only touch."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon)])
