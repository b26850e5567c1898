"""`Vec2`, the vector that carom returns, and the types of the pairs and points that it accepts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias, overload

from carom._kernel.maths import atan2, cos_sin, hypot


class Numbers(Protocol):
    """A few numbers in a row: a tuple, a list, a numpy array, a `pygame.Vector2` or a `pygame.Rect`."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...


Points: TypeAlias = Iterable[Numbers]

_PLAIN = (float, int)


class Vec2(NamedTuple):
    """An immutable vector. It adds to and subtracts from any pair of numbers.

    That goes for a list too: `position += velocity` adds. To extend a list with it, use `extend`.
    Its lengths and angles are the same on every platform, which those of `math` are not.

    >>> Vec2(3, 4).length
    5.0
    >>> 2 * Vec2(3, 4) - (1, 1)
    Vec2(x=5.0, y=7.0)
    """

    x: float
    y: float

    @classmethod
    def from_polar(cls, length: float, angle: float) -> Vec2:
        """The vector of that length, at `angle` radians from +x toward +y."""
        cos, sin = cos_sin(angle)
        return cls(length * cos, length * sin)

    @property
    def length(self) -> float:
        """The distance from the origin."""
        return hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """Radians from +x toward +y, between -pi and pi."""
        return atan2(self.y, self.x)

    def dot(self, other: Numbers) -> float:
        """The dot product."""
        x, y = _pair(other)
        return self.x * x + self.y * y

    def cross(self, other: Numbers) -> float:
        """The cross product: positive when `other` lies at a greater angle."""
        x, y = _pair(other)
        return self.x * y - self.y * x

    def normalized(self) -> Vec2:
        """The same direction with length 1. The zero vector stays zero."""
        length = self.length
        return self / length if length else self

    def rotated(self, angle: float) -> Vec2:
        """Turned by `angle` radians, from +x toward +y."""
        cos, sin = cos_sin(angle)
        return Vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def distance_to(self, other: Numbers) -> float:
        """The distance between the two points."""
        return (self - other).length

    def lerp(self, other: Numbers, fraction: float) -> Vec2:
        """The point that is this fraction, from 0 to 1, of the way to `other`."""
        if not 0 <= fraction <= 1:
            raise ValueError(f"fraction must be a number from 0 to 1, got {fraction!r}")
        return self * (1 - float(fraction)) + Vec2(*_pair(other)) * fraction

    def reflect(self, normal: Numbers) -> Vec2:
        """As it would bounce off a surface with this normal, which may have any length but 0."""
        unit = Vec2(*_pair(normal)).normalized()
        if not unit.length > 0:
            raise ValueError(f"normal must point somewhere, got {normal!r}")
        return self - unit * (2 * self.dot(unit))

    @overload
    def clamp_magnitude(self, max_length: float, /) -> Vec2: ...
    @overload
    def clamp_magnitude(self, min_length: float, max_length: float, /) -> Vec2: ...
    def clamp_magnitude(self, limit: float, max_length: float | None = None, /) -> Vec2:
        """The same direction, with a length of at most one limit, or between two."""
        least, most = (0, limit) if max_length is None else (limit, max_length)
        if not 0 <= least <= most:
            given = f"{limit!r}" if max_length is None else f"{limit!r} and {max_length!r}"
            raise ValueError(f"the limits of a length must be 0 or more, with the least first, got {given}")
        length = self.length
        if length == 0 < least:
            raise ValueError(f"the zero vector has no direction in which to be {least!r} long")
        return self if least <= length <= most else self / length * (least if length < least else most)

    def __add__(self, other: Numbers) -> Vec2:
        x, y = _pair(other)
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Numbers) -> Vec2:
        return self + other

    def __sub__(self, other: Numbers) -> Vec2:
        x, y = _pair(other)
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Numbers) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * float(factor), self.y * float(factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / float(divisor), self.y / float(divisor))

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)


# With this priority, a numpy scalar times a Vec2 is a Vec2, and an array times one is still an array.
Vec2.__array_priority__ = -1.0  # type: ignore[attr-defined]


def _pair(value: Any) -> tuple[float, float]:
    try:
        x, y = value
        if type(x) in _PLAIN and type(y) in _PLAIN:
            return x, y
        # numpy's small types would overflow or round the result. Adding to 0.0 refuses text.
        return float(0.0 + x), float(0.0 + y)
    except (TypeError, ValueError):
        raise TypeError(f"expected a pair of numbers, got {value!r}") from None
