"""The pieces that an SVG path is made of. Each gives its edges, as in biarcs.py, under any affine map."""

import math
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from carom._core import biarcs, checks
from carom._core.affine import Affine
from carom._core.biarcs import Edge
from carom._kernel.maths import atan2, cos_sin
from carom.vec import Vec2

# A handle that is shorter than this fraction of its Bézier is an editor's rounding, and points nowhere.
_NO_HANDLE = 1e-4


class Line(NamedTuple):
    start: Vec2
    end: Vec2

    def edges(self, place: Affine) -> list[Edge]:
        start, end = _placed(place, *self)
        return [(*start, *end, 0.0)]


class Bezier(NamedTuple):
    """A cubic."""

    start: Vec2
    first: Vec2
    second: Vec2
    end: Vec2

    def edges(self, place: Affine) -> list[Edge]:
        return biarcs.fitted(Bezier(*_placed(place, *self)))

    def at(self, fraction: float) -> Vec2:
        t, s = fraction, 1 - fraction
        a, b, c, d = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = self
        return Vec2(a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy)

    def headings(self) -> tuple[Vec2, Vec2]:
        least = _NO_HANDLE * self.longest()
        leaving = next(way for point in self[1:] if (way := point - self.start).length > least)
        arriving = next(way for point in self[2::-1] if (way := self.end - point).length > least)
        return leaving.normalized(), arriving.normalized()

    def halves(self) -> tuple["Bezier", "Bezier"]:
        """By de Casteljau's construction."""
        a, b, c = ((one + other) / 2 for one, other in pairwise(self))
        before, after = (a + b) / 2, (b + c) / 2
        middle = (before + after) / 2
        return Bezier(self.start, a, before, middle), Bezier(middle, after, c, self.end)

    def longest(self) -> float:
        return math.fsum((other - one).length for one, other in pairwise(self))


class Elliptic(NamedTuple):
    """The unit circle from the angle 0 to `span`, under a map whose columns are `out` and `ahead`.

    So `out` goes from the centre to the start, and `ahead` is the velocity there.
    """

    start: Vec2
    end: Vec2
    out: Vec2
    ahead: Vec2
    span: float

    def edges(self, place: Affine) -> list[Edge]:
        out, ahead = _placed(place._replace(e=0, f=0), self.out, self.ahead)
        start, end = _placed(place, self.start, self.end)
        parts = [Elliptic(start, end, out, ahead, self.span)]
        while parts[0].span > 1.6:  # A quarter turn, and a little.
            parts = [half for part in parts for half in part.halves()]
        if Affine(*out, *ahead).scale is None:
            return [edge for part in parts for edge in biarcs.fitted(part)]
        return [
            biarcs.arc(part.start, part.end, math.copysign(part.span, out.cross(ahead))) for part in parts
        ]

    def at(self, fraction: float) -> Vec2:
        # Measured from the start and by half angles, it stays exact when the centre is far away.
        cosine, sine = cos_sin(self.span * fraction / 2)
        return (
            self.end if fraction == 1 else self.start + (self.ahead * cosine - self.out * sine) * (2 * sine)
        )

    def headings(self) -> tuple[Vec2, Vec2]:
        return self.ahead.normalized(), self._axes_at(self.span)[1].normalized()

    def halves(self) -> tuple["Elliptic", "Elliptic"]:
        middle, span = self.at(0.5), self.span / 2
        return self._replace(end=middle, span=span), Elliptic(middle, self.end, *self._axes_at(span), span)

    def longest(self) -> float:
        """The way round by the point where the tangents at its ends meet."""
        cosine, sine = cos_sin(self.span / 2)
        return (self.ahead.length + self._axes_at(self.span)[1].length) * sine / cosine

    def _axes_at(self, angle: float) -> tuple[Vec2, Vec2]:
        cosine, sine = cos_sin(angle)
        return self.out * cosine + self.ahead * sine, self.ahead * cosine - self.out * sine


Piece: TypeAlias = Line | Bezier | Elliptic


class Subpath(NamedTuple):
    start: Vec2
    pieces: list[Piece]
    closed: bool

    def nodes(self) -> list[Vec2]:
        """Where its pieces meet, and its ends."""
        return [self.start, *(piece.end for piece in self.pieces)][: len(self.pieces) + 1 - self.closed]

    def edges(self, place: Affine) -> list[Edge]:
        """Each begins just where the last one ended. There are none if it has no length."""
        edges = [edge for piece in self.pieces for edge in piece.edges(place)]
        return [edge for edge in edges if edge[:2] != edge[2:4]]


def elliptic_between(start: Vec2, end: Vec2, radii: Vec2, tilt: float, is_large: bool, sweep: bool) -> Piece:
    """SVG's `A`. It is solved where the ellipse is a unit circle. Radii that are too small are scaled up."""
    if min(radii) < checks.SMALLEST:
        return Line(start, end)
    stretch = Affine.rotation(tilt).after(Affine(a=radii.x, d=radii.y))
    half = stretch.inverse().vector((end - start) / 2)
    if half.length < checks.SMALLEST:
        return Line(start, end)
    # A half circle's radius often comes out a hair too long, which the square root would magnify.
    depth = math.sqrt(1 - half.dot(half)) if half.length < 1 - 1e-14 else 0.0
    out = biarcs.across(half).normalized() * (depth if is_large == sweep else -depth) - half
    ahead = biarcs.across(out) * (1 if sweep else -1)
    span = 2 * atan2(half.length, -depth if is_large else depth)
    return Elliptic(start, end, stretch.vector(out), stretch.vector(ahead), span)


def piece_of(edge: Edge) -> Piece:
    start, end = biarcs.ends_of(edge)
    if edge[4] == 0:
        return Line(start, end)
    heading, curvature = biarcs.headings_of(edge)[0], biarcs.curvature_of(edge)
    out = biarcs.across(heading) / -curvature
    return Elliptic(start, end, out, heading / abs(curvature), abs(biarcs.turn_of(edge)))


def _placed(place: Affine, *points: Vec2) -> list[Vec2]:
    return [checks.vector("each point", place.point(point)) for point in points]
