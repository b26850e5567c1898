"""Fits smooth lines with circular arcs that share their tangents, so that impacts with them stay exact.

An outline is a list of edges. An edge is (ax, ay, bx, by, bulge): it goes from a to b, and its bulge is the
tangent of a quarter of its turn. That is 0 for a segment, and 1 for a half circle that turns from +x toward +y.
"""

import math
from typing import TypeAlias

from carom._kernel.maths import atan2, cos_sin
from carom.vec import Vec2

Edge: TypeAlias = tuple[float, float, float, float, float]


def edges_through(points: list[Vec2], closed: bool) -> list[Edge]:
    """At each point it runs along the circle through that and its two neighbours. No two in a row are equal."""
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


def biarc(start: Vec2, leaving: Vec2, end: Vec2, arriving: Vec2) -> list[Edge]:
    """Two arcs with equal chords, which leave and arrive in those directions."""
    chord = end - start
    first, last = (atan2(chord.cross(way), chord.dot(way)) for way in (leaving, arriving))
    lean = (first - last) / 4
    joint = (start + end) / 2 + Vec2(-chord.y, chord.x) * (_tan(lean) / 2)
    return [(*start, *joint, _tan((lean - first) / 2)), (*joint, *end, _tan((last + lean) / 2))]


def points_along(edge: Edge, most_turn: float) -> list[Vec2]:
    """From its start up to, but without, its end. The line through them turns by at most that much at each."""
    start, chord = Vec2(*edge[:2]), Vec2(edge[2] - edge[0], edge[3] - edge[1])
    half_turn = 2 * atan2(edge[4], 1)
    count = math.ceil(2 * abs(half_turn) / most_turn)
    parts = [half_turn * index / count for index in range(1, count)]
    sine = cos_sin(half_turn)[1]
    return [start, *(start + chord.rotated(part - half_turn) * (cos_sin(part)[1] / sine) for part in parts)]


def _tangent(before: Vec2, point: Vec2, after: Vec2) -> Vec2:
    coming, going = point - before, after - point
    tangent = coming.normalized() * going.length + going.normalized() * coming.length
    # A line that doubles back on itself turns round sideways.
    return tangent if coming.cross(going) != 0 or coming.dot(going) > 0 else Vec2(-coming.y, coming.x)


def _mirrored(way: Vec2, chord: Vec2) -> Vec2:
    along = chord.normalized()
    return along * (2 * way.dot(along)) - way


def _tan(angle: float) -> float:
    cosine, sine = cos_sin(angle)
    return sine / cosine
