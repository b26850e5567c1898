"""`Radial` and `Zone`: force fields, which accelerate a ball according to where it is."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from carom._core import checks, outlines
from carom._core.options import Number, Optional, Vector
from carom._kernel import layouts
from carom.thing import Color, Ignores, Layered, layer_code, send_ignores
from carom.vec import Numbers, Points, Vec2

if TYPE_CHECKING:
    from carom.world import World


class _Field(Layered):
    """A ball feels it unless either ignores the other. To ignore "default" is not to ignore fields."""

    __slots__ = ()

    def _code_for(self, layer: str) -> int:
        return 0 if layer == "default" else layer_code(layer)


class Radial(_Field):
    """An acceleration of `strength / max(distance, core) ** falloff` away from `center`.

    A negative strength attracts. Falloff 2 is a planet's gravity, and -1 a spring. The core is never less
    than a tenth of the ball's radius, so the field is finite at its centre.
    """

    __slots__ = ()
    _layout, _width = layouts()[3]

    center = Vector()
    """The point that it pushes away from."""
    strength = Number(checks.finite)
    """The acceleration at distance 1. A negative one attracts."""
    falloff = Number(checks.Range("a number from -4 to 4", -4, 4), 1)
    """The power of the distance by which it weakens."""
    core = Number(checks.not_negative, 0)
    """The distance within which it grows no stronger."""
    reach = Optional(float, checks.not_negative_or_inf, absent=math.inf)
    """The distance beyond which a ball's centre does not feel it."""

    def __init__(
        self,
        center: Numbers,
        strength: float,
        *,
        falloff: float = 1,
        core: float = 0,
        reach: float | None = None,
        layer: str = "default",
        ignores: Ignores = (),
        name: str | None = None,
        color: Color = None,
    ) -> None:
        super().__init__(layer=layer, ignores=ignores, name=name, color=color)
        self._apply_options(locals())

    def _repr_arguments(self) -> str:
        return f"({self.center.x:g}, {self.center.y:g}), strength={self.strength:g}"

    def _add_to_kernel(self, world: World, thing_id: int) -> None:
        layer = self._code_for(self._layer)
        self._handle = world._engine.add_radial(self._row, self, thing_id, layer, len(self._ignores))
        send_ignores(self, world)

    def _kernel_identity(self) -> tuple[int, list[tuple[Any, ...]]]:
        return self._id, [()]


class Zone(_Field):
    """Adds its forces to each ball whose centre is inside: a fan, water or sand.

    `area` is a rect, (x, y, width, height), or a polygon's points.
    """

    __slots__ = ("_points", "_shape")
    _layout, _width = layouts()[1]

    acceleration = Vector((0, 0))
    """It is added to the `acceleration` of each ball inside."""
    linear_drag = Number(checks.not_negative, 0)
    """It is added to the `linear_drag` of each ball inside, in 1/s."""
    deceleration = Number(checks.not_negative, 0)
    """It is added to the `deceleration` of each ball inside."""

    def __init__(
        self,
        area: Numbers | Points,
        *,
        acceleration: Numbers = (0, 0),
        linear_drag: float = 0,
        deceleration: float = 0,
        layer: str = "default",
        ignores: Ignores = (),
        name: str | None = None,
        color: Color = None,
    ) -> None:
        super().__init__(layer=layer, ignores=ignores, name=name, color=color)
        points = _area_points(area)
        self._points = tuple(points)
        self._shape = outlines.polygon_shape(points)
        self._write(self._layout["solid"], (1,))
        self._write(self._layout["zone"], (1,))
        self._apply_options(locals())

    @property
    def points(self) -> tuple[Vec2, ...]:
        """The corners of its area."""
        return self._points

    @property
    def area(self) -> tuple[Vec2, ...]:
        """The rect or polygon that it covers. It is read-only, and reads as `points` even for a rect."""
        return self._points

    def _repr_arguments(self) -> str:
        return f"{len(self._points)} points"

    def _kernel_shapes(self) -> list[tuple[Any, ...]]:
        return [(self._shape,)]

    def _add_to_kernel(self, world: World, thing_id: int) -> None:
        self._handle = world._engine.add_obstacle(
            self._row, self._kernel_shapes(), self, thing_id, self._code_for(self._layer), len(self._ignores)
        )
        send_ignores(self, world)

    def _to_saved(self) -> dict[str, Any]:
        return {"area": self._points}


def _area_points(area: Any) -> list[Vec2]:
    area = checks.listed("area", area, "a rect or a polygon's points", checks.MOST_POINTS)
    if len(area) and checks.is_number(area[0]):
        return checks.points("area", outlines.rect_points(checks.rect("area", area)))
    return outlines.polygon_points("area", area)
