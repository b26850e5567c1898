"""Fits smooth lines with circular arcs that share their tangents, so that impacts with them stay exact.

An outline is a list of edges. An edge is (ax, ay, bx, by, bulge): it goes from a to b, and its bulge is the
tangent of a quarter of its turn. That is 0 for a segment, and 1 for a half circle from +x toward +y.
"""

import math
from collections.abc import Iterable
from typing import Protocol, Self, TypeAlias

from carom._kernel.maths import atan2, cos_sin
from carom.vec import Vec2

Edge: TypeAlias = tuple[float, float, float, float, float]

# How far the arcs may stray from a piece of curve, as a fraction of that piece's length.
_TOLERANCE = 1e-4
# In radians. An arc that turns by less is rounding, and is made a segment.
_STRAIGHT = 1e-9
# Of a biarc's length: its shorter arc. Any less would be felt as a corner.
_LEAST_SHARE = 0.2


class Smooth(Protocol):
    """A piece of curve that `fitted` can follow."""

    def at(self, fraction: float) -> Vec2: ...

    def headings(self) -> tuple[Vec2, Vec2]:
        """Its unit tangents at its start and its end."""

    def halves(self) -> tuple[Self, Self]: ...

    def longest(self) -> float:
        """Its length, or somewhat more."""


def edges_through(points: list[Vec2], closed: bool) -> list[Edge]:
    """At each point it runs along the circle through that and its neighbours. No two in a row are equal."""
    count = len(points)
    if count == 2:
        return [(*points[0], *points[1], 0.0)]
    tangents = [
        _tangent(points[index - 1], point, points[(index + 1) % count]) for index, point in enumerate(points)
    ]
    if not closed:
        tangents[0] = _mirrored(tangents[1], points[1] - points[0])
        tangents[-1] = _mirrored(tangents[-2], points[-1] - points[-2])
    ends = [(index, (index + 1) % count) for index in range(count - 1 + closed)]
    return [edge for a, b in ends for edge in biarc(points[a], tangents[a], points[b], tangents[b])]


def fitted(piece: Smooth, tolerance: float | None = None) -> list[Edge]:
    """It is halved until a biarc follows each part. At a cusp none does, so that stays a corner."""
    start, end, length = piece.at(0), piece.at(1), piece.longest()
    chord = end - start
    # Far from the origin, rounding sets a floor.
    tolerance = tolerance or max(_TOLERANCE * length, 1e-12 * start.length)
    segment = [(*start, *end, 0.0)] if start != end else []
    if length <= tolerance:
        return segment
    leaving, arriving = piece.headings()
    if length < 1.3 * chord.length and min(leaving.dot(chord), arriving.dot(chord)) > chord.length / 2:
        if abs(leaving.cross(chord)) + abs(arriving.cross(chord)) < _STRAIGHT * chord.length:
            return segment
        arcs = biarc(start, leaving, end, arriving)
        if not _strays(arcs, (piece.at(eighths / 8) for eighths in range(1, 8)), tolerance):
            return arcs
    return [edge for half in piece.halves() for edge in fitted(half, tolerance)]


def biarc(start: Vec2, leaving: Vec2, end: Vec2, arriving: Vec2) -> list[Edge]:
    """Two arcs that leave and arrive in those directions.

    The end that is further from the chord's direction gets the shorter arc. So both bend the same way where
    that can be, and a ball that runs round inside them meets no hump.
    """
    chord = end - start
    first, last = (atan2(chord.cross(way), chord.dot(way)) for way in (leaving, arriving))
    share = abs(last) / (abs(first) + abs(last)) if first or last else 0.5
    share = min(max(share, _LEAST_SHARE), 1 - _LEAST_SHARE)
    # Every possible joint is on one circle through the two ends.
    half_turn = (last - first) / 2
    joint = point_at(arc(start, end, 2 * half_turn), share)
    return [
        arc(start, joint, 2 * ((share - 1) * half_turn - first)),
        arc(joint, end, 2 * (last - share * half_turn)),
    ]


def arc(start: Vec2, end: Vec2, turn: float) -> Edge:
    return (*start, *end, _tan(turn / 4) if abs(turn) > _STRAIGHT else 0.0)


def ends_of(edge: Edge) -> tuple[Vec2, Vec2]:
    return Vec2(edge[0], edge[1]), Vec2(edge[2], edge[3])


def reverse_of(edge: Edge) -> Edge:
    return edge[2], edge[3], edge[0], edge[1], -edge[4] + 0.0


def turn_of(edge: Edge) -> float:
    return 4 * atan2(edge[4], 1)


def length_of(edge: Edge) -> float:
    return turn_of(edge) / curvature_of(edge) if edge[4] else _chord(edge).length


def curvature_of(edge: Edge) -> float:
    """One over its radius, with the sign of its turn."""
    return 4 * edge[4] / ((1 + edge[4] * edge[4]) * _chord(edge).length)


def headings_of(edge: Edge) -> tuple[Vec2, Vec2]:
    """Its unit tangents at its start and its end. They lie half of its turn to either side of its chord."""
    along, square = _chord(edge).normalized(), edge[4] * edge[4]
    ahead, aside = along * ((1 - square) / (1 + square)), across(along) * (2 * edge[4] / (1 + square))
    return ahead - aside, ahead + aside


def center_of(edge: Edge) -> Vec2:
    """It must be an arc."""
    start, end = ends_of(edge)
    return (start + end) / 2 + across(end - start) * ((1 / edge[4] - edge[4]) / 4)


def across(way: Vec2) -> Vec2:
    """Turned by a quarter, from +x toward +y."""
    return Vec2(-way.y, way.x)


def point_at(edge: Edge, fraction: float) -> Vec2:
    """That fraction of the way along it."""
    (start, end), half_turn = ends_of(edge), turn_of(edge) / 2
    if fraction in (0, 1):
        return end if fraction else start
    if half_turn == 0:
        return start + (end - start) * fraction
    part = half_turn * fraction
    return start + (end - start).rotated(part - half_turn) * (cos_sin(part)[1] / cos_sin(half_turn)[1])


def points_along(edge: Edge, most_turn: float) -> list[Vec2]:
    """From its start up to, but without, its end. The line through them turns by at most that at each."""
    count = max(math.ceil(abs(turn_of(edge)) / most_turn), 1)
    return [point_at(edge, index / count) for index in range(count)]


def _strays(arcs: list[Edge], points: Iterable[Vec2], tolerance: float) -> bool:
    """Whether any is further than that from the biarc.

    A point at d from the start of an arc of curvature k, which leaves along t, is about k d² / 2 - t x d from
    it. That needs no centre, so it suits a flat arc too.
    """
    (x, y), (tx, ty) = arcs[1][:2], headings_of(arcs[1])[0]
    curvatures = curvature_of(arcs[0]), curvature_of(arcs[1])
    for point in points:
        # The two arcs share the joint and its tangent.
        dx, dy = point.x - x, point.y - y
        if abs(curvatures[dx * tx + dy * ty > 0] * (dx * dx + dy * dy) / 2 - (tx * dy - ty * dx)) > tolerance:
            return True
    return False


def _chord(edge: Edge) -> Vec2:
    return Vec2(edge[2] - edge[0], edge[3] - edge[1])


def _tangent(before: Vec2, point: Vec2, after: Vec2) -> Vec2:
    coming, going = point - before, after - point
    tangent = coming.normalized() * going.length + going.normalized() * coming.length
    # A line that doubles back on itself turns round sideways.
    return tangent if coming.cross(going) != 0 or coming.dot(going) > 0 else across(coming)


def _mirrored(way: Vec2, chord: Vec2) -> Vec2:
    along = chord.normalized()
    return along * (2 * way.dot(along)) - way


def _tan(angle: float) -> float:
    cosine, sine = cos_sin(angle)
    return sine / cosine
