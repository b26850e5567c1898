"""Affine maps of the plane, written as SVG writes them."""

import math
from typing import NamedTuple

from carom._kernel.maths import cos_sin
from carom.vec import Vec2

# How far from round the image of a circle may be, as a fraction, and still count as a circle. Editors round
# the numbers of a rotation to six digits or so.
_ROUND = 1e-5


class Affine(NamedTuple):
    """It takes (x, y) to (a x + c y + e, b x + d y + f)."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    @staticmethod
    def rotation(angle: float) -> "Affine":
        cosine, sine = cos_sin(angle)
        return Affine(cosine, sine, -sine, cosine)

    def point(self, point: Vec2) -> Vec2:
        x, y = point
        return Vec2(self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f)

    def vector(self, vector: Vec2) -> Vec2:
        x, y = vector
        return Vec2(self.a * x + self.c * y, self.b * x + self.d * y)

    def after(self, first: "Affine") -> "Affine":
        """The map that does `first`, and then this."""
        columns = self.vector(Vec2(first.a, first.b)), self.vector(Vec2(first.c, first.d))
        return Affine(*columns[0], *columns[1], *self.point(Vec2(first.e, first.f)))

    def about(self, center: Vec2) -> "Affine":
        """The same, with that point in place of the origin."""
        return Affine(e=center.x, f=center.y).after(self).after(Affine(e=-center.x, f=-center.y))

    def inverse(self) -> "Affine":
        linear = Affine(*(entry / self.determinant for entry in (self.d, -self.b, -self.c, self.a)))
        return linear.after(Affine(e=-self.e, f=-self.f))

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    @property
    def scale(self) -> float | None:
        """By how much it multiplies every length, or None if it does not keep circles round."""
        size = math.sqrt(abs(self.determinant))
        sign = math.copysign(1, self.determinant)
        return size if abs(self.a - sign * self.d) + abs(self.b + sign * self.c) <= _ROUND * size else None
