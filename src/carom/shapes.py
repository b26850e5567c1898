"""The obstacles that are made of straight lines and circles.

Each keeps its geometry as it was built. Its read-only properties say where that geometry is now.
"""

import math
from collections.abc import Mapping
from typing import Any, Self, Unpack

import numpy as np

from carom._core import checks, outlines
from carom._core.checks import Rect, shown
from carom._core.options import Number
from carom._kernel import arc_shape, chain_shape, segments_shape
from carom.obstacle import Obstacle, ObstacleOptions
from carom.thing import Thing
from carom.vec import Numbers, Points, Vec2

# The sine of the least angle between `one_way` and its wall. Any less, and rounding would choose the side.
_ALONG = 1e-9
# In radians. `start + tau - start` can round to less than a turn, and must still be a ring.
_WHOLE_TURN = 1e-12
_span = checks.Range("an angle of up to a turn", 0, math.tau)


class _Thickness(Number):
    """The kernel stores half of a line's thickness, as its padding."""

    def encode(self, name: str, value: Any) -> tuple[float, ...]:
        return (self.check(name, value) / 2,)

    def read(self, thing: Thing) -> float:
        return 2 * thing._read(self.offset)


class _Stroke(Obstacle):
    """A line, which is solid from both sides."""

    __slots__ = ()
    _layout = Obstacle._layout | {"thickness": Obstacle._layout["padding"]}

    thickness = _Thickness(checks.not_negative, 0)
    """Its width. The line runs along the middle, and its ends are round."""


class _Cornered(Obstacle):
    """A shape that was built from a list of points."""

    __slots__ = ()
    _points: list[Vec2]

    @property
    def points(self) -> tuple[Vec2, ...]:
        """Its corners, in order."""
        return self._placed(self._points)

    def _repr_arguments(self) -> str:
        return f"{len(self._points)} points"


class _Rectangular(Obstacle):
    """A shape that was built from a rect."""

    __slots__ = ()
    _rect: Rect

    @property
    def rect(self) -> tuple[float, float, float, float]:
        """The rect that it would be now, had it not turned."""
        x, y = self.position - self.pivot + self._rect[:2]
        return x, y, self._rect[2], self._rect[3]

    def _repr_arguments(self) -> str:
        return _point(self.rect)

    def _saved_geometry(self) -> dict[str, Any]:
        return {"rect": self._rect}


class Wall(_Stroke):
    """A segment from `a` to `b`."""

    __slots__ = ("_ends",)

    def __init__(
        self,
        a: Numbers,
        b: Numbers,
        *,
        thickness: float = 0,
        **options: Unpack[ObstacleOptions],
    ) -> None:
        start, end = checks.vector("a", a), checks.vector("b", b)
        if start == end:
            raise ValueError(f"a and b must be different points, got {shown(a)} for both; a Peg is round")
        self._ends = [start, end]
        super().__init__(segments_shape(np.array([(*start, *end)])), (start + end) / 2, **options)
        self.thickness = thickness

    @property
    def a(self) -> Vec2:
        """Its first end."""
        return self._placed(self._ends)[0]

    @property
    def b(self) -> Vec2:
        """Its second end."""
        return self._placed(self._ends)[1]

    def _write(self, offset: int, numbers: tuple[float, ...]) -> None:
        if offset == self._layout["one_way"] and any(numbers):
            along = (self._ends[1] - self._ends[0]).normalized()
            if abs(Vec2(*numbers).normalized().cross(along)) <= _ALONG:
                raise ValueError(f"one_way must point across the wall, not along it, got {_point(numbers)}")
        super()._write(offset, numbers)

    def _repr_arguments(self) -> str:
        return f"{_point(self.a)}, {_point(self.b)}"

    def _saved_geometry(self) -> dict[str, Any]:
        return {"a": self._ends[0], "b": self._ends[1]}


class Chain(_Stroke, _Cornered):
    """Joined segments. `closed` joins the last point to the first."""

    __slots__ = ("_closed", "_points")

    def __init__(
        self,
        points: Points,
        *,
        closed: bool = False,
        thickness: float = 0,
        **options: Unpack[ObstacleOptions],
    ) -> None:
        self._closed = checks.flag("closed", closed)
        checked = outlines.chain_points("points", points, 3 if closed else 2)
        super().__init__(chain_shape(checked, self._closed), outlines.middle_of(checked), **options)
        self._points = checked
        self.thickness = thickness

    @property
    def closed(self) -> bool:
        """Whether the last point is joined to the first."""
        return self._closed

    def _saved_geometry(self) -> dict[str, Any]:
        return {"points": self._points, "closed": self._closed}


class Polygon(_Cornered):
    """A solid. It may be concave, and wound either way."""

    __slots__ = ("_points",)

    def __init__(self, points: Points, **options: Unpack[ObstacleOptions]) -> None:
        checked = outlines.polygon_points("points", points)
        self._build(checked, outlines.polygon_shape(checked), outlines.middle_of(checked), options)

    def _build(self, points: list[Vec2], shape: bytes, middle: Vec2, options: ObstacleOptions) -> None:
        super().__init__(shape, middle, **options)
        self._points = points
        self._write(self._layout["solid"], (1,))

    def _saved_geometry(self) -> dict[str, Any]:
        return {"points": self._points}


class Bounds(_Rectangular, Chain):
    """Four walls round a rect, (x, y, width, height)."""

    __slots__ = ("_rect",)

    def __init__(self, rect: Numbers, **options: Unpack[ObstacleOptions]) -> None:
        self._rect = checks.rect("rect", rect)
        super().__init__(outlines.rect_points(self._rect), closed=True, **options)


class Block(_Rectangular, Polygon):
    """A solid rect, (x, y, width, height)."""

    __slots__ = ("_rect",)

    def __init__(self, rect: Numbers, **options: Unpack[ObstacleOptions]) -> None:
        self._rect = checks.rect("rect", rect)
        # Levels are made of thousands, and a rect needs few of a polygon's checks.
        corners = outlines.solid_rect_points(self._rect)
        (left, top), _, (right, bottom), _ = corners
        self._build(
            corners, chain_shape(corners, True), Vec2((left + right) / 2, (top + bottom) / 2), options
        )


class _Round(Obstacle):
    """A shape that was built from a centre and a radius."""

    __slots__ = ("_center", "_radius")

    def _set_circle(self, center: Numbers, radius: float) -> None:
        self._center = checks.vector("center", center)
        self._radius = checks.positive("radius", radius)

    @property
    def center(self) -> Vec2:
        """The circle's centre."""
        return self._placed([self._center])[0]

    @property
    def radius(self) -> float:
        """The circle's radius. For an arc, it is measured to the middle of the line."""
        return self._radius

    def _repr_arguments(self) -> str:
        return f"{_point(self.center)}, radius={self.radius:g}"

    def _saved_geometry(self) -> dict[str, Any]:
        return {"center": self._center, "radius": self._radius}


class Peg(_Round):
    """A solid circle."""

    __slots__ = ()

    def __init__(self, center: Numbers, radius: float, **options: Unpack[ObstacleOptions]) -> None:
        self._set_circle(center, radius)
        super().__init__(segments_shape(np.array([(*self._center, *self._center)])), self._center, **options)
        self._write(self._layout["padding"], (self._radius,))


class Arc(_Stroke, _Round):
    """A ring, or the part of one from the angle `start` round toward +y to the angle `end`."""

    __slots__ = ("_span", "_start")

    def __init__(
        self,
        center: Numbers,
        radius: float,
        start: float = 0,
        end: float = math.tau,
        *,
        thickness: float = 0,
        **options: Unpack[ObstacleOptions],
    ) -> None:
        self._set_circle(center, radius)
        self._start = checks.finite("start", start)
        span = checks.finite("end", end) - self._start
        if span == 0:
            raise ValueError(f"start and end must be different angles, got {start} for both")
        is_ring = abs(span) >= math.tau - _WHOLE_TURN
        self._span = math.tau if is_ring else span % math.tau
        shape = arc_shape(*self._center, self._radius, self._start, self._span)
        super().__init__(shape, self._center, **options)
        self.thickness = thickness

    @property
    def start(self) -> float:
        """The angle of its first end."""
        return self._start + self.angle

    @property
    def end(self) -> float:
        """The angle of its other end, which is at most a whole turn above `start`."""
        return self.start + self._span

    def _saved_geometry(self) -> dict[str, Any]:
        return super()._saved_geometry() | {"start": self._start, "span": self._span}

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        # The angles are set afterwards, because working the span out from an end would round it.
        arc = super()._from_saved({**saved, "start": 0, "end": math.tau})
        arc._start = checks.finite("start", saved.get("start", 0))
        arc._span = _span("span", saved.get("span", math.tau))
        arc._shape = arc_shape(*arc._center, arc._radius, arc._start, arc._span)
        return arc


def _point(numbers: tuple[float, ...]) -> str:
    return "(" + ", ".join(f"{number:g}" for number in numbers) + ")"
