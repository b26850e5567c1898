"""`Obstacle`, the base of every shape: the options of its surface, and how it is placed and moved.

An option is declared here, and is named again in `__init__` and `ObstacleOptions` for the sake of editors and
type checkers. A test holds them together. The shapes themselves are in shapes.py and terrain.py.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict

from carom._core import checks
from carom._core.options import Direction, Flag, Number, Optional, Vector
from carom._kernel import layouts
from carom.thing import Collider, Color, Ignores, layer_code, send_ignores
from carom.vec import Numbers, Vec2

if TYPE_CHECKING:
    from carom.world import World


class TerrainOptions(TypedDict, total=False):
    """The keywords that every shape, even terrain, passes on to `Obstacle`."""

    elasticity: float | None
    friction: float | None
    kick: float
    surface_speed: float
    breaks_after: int | None
    sensor: bool
    captures: bool
    velocity: Numbers
    angular_velocity: float
    pivot: Numbers | None
    layer: str
    ignores: Ignores
    name: str | None
    color: Color


class ObstacleOptions(TerrainOptions, total=False):
    """Those of every shape but terrain."""

    angle: float
    one_way: Numbers | None


@dataclass(frozen=True, slots=True)
class Anchor:
    """A point that moves and turns with an obstacle, for a link to hold. `Obstacle.at` makes one."""

    obstacle: Obstacle
    _built: Vec2

    @property
    def position(self) -> Vec2:
        """Where it is now."""
        return self.obstacle._placed([self._built])[0]

    def __repr__(self) -> str:
        return f"{self.obstacle!r}.at(({self.position.x:g}, {self.position.y:g}))"


class Obstacle(Collider):
    """The base of every shape that balls meet. Each option is also an attribute that can be set."""

    __slots__ = ("_shape",)
    _layout, _width = layouts()[1]

    elasticity = Optional(float, checks.fraction, absent=-1)
    """A number here is used in place of the ball's `elasticity`."""
    friction = Optional(float, checks.not_negative, absent=-1)
    """A number here is used in place of the ball's `friction`."""
    kick = Number(checks.not_negative, 0)
    """The speed that each hit adds along the normal, as a pinball bumper does."""
    surface_speed = Number(checks.finite, 0)
    """Its surface slides at this speed, as a belt does: along its normal turned from +x toward +y.

    It moves balls by friction, so give it some.
    """
    one_way = Direction()
    """The direction, as built, in which balls may pass through it. It turns with the obstacle."""
    breaks_after = Optional(int, checks.count, absent=math.inf)
    """It is removed after this many hits. The last hit still has its effect."""
    sensor = Flag(False)
    """Balls pass through it, with an `Enter` when one first touches it and a `Leave` when it last does."""
    captures = Flag(False)
    """It is a sensor that also removes a ball once the ball's centre is inside it, or across its line."""
    velocity = Vector((0, 0))
    """It slides at this velocity, and carries and strikes balls. Balls never move it."""
    angular_velocity = Number(checks.finite, 0)
    """It turns about its pivot at this many radians a second."""
    position = Vector()
    """Where its pivot is now. Setting it places the obstacle at once, and strikes nothing on the way."""
    angle = Number(checks.finite, 0)
    """How far it is turned about its pivot, in radians. Setting it places the obstacle at once."""

    def __init__(
        self,
        _shape: bytes,
        _middle: Vec2,
        /,
        *,
        elasticity: float | None = None,
        friction: float | None = None,
        kick: float = 0,
        surface_speed: float = 0,
        one_way: Numbers | None = None,
        angle: float = 0,
        breaks_after: int | None = None,
        sensor: bool = False,
        captures: bool = False,
        velocity: Numbers = (0, 0),
        angular_velocity: float = 0,
        pivot: Numbers | None = None,
        layer: str = "default",
        ignores: Ignores = (),
        name: str | None = None,
        color: Color = None,
    ) -> None:
        super().__init__(layer=layer, ignores=ignores, name=name, color=color)
        self._shape = _shape
        self._apply_options(locals())
        center = _middle if pivot is None else checks.vector("pivot", pivot)
        self._write(self._layout["position"], (*center, *center))

    @property
    def pivot(self) -> Vec2:
        """The point that it turns about, as built: by default its middle. Setting it moves nothing."""
        return self._read_vector(self._layout["pivot"])

    @pivot.setter
    def pivot(self, pivot: Numbers) -> None:
        center = checks.vector("pivot", pivot)
        if center != self.pivot:
            self._write(self._layout["position"], (*self._placed([center])[0], *center))

    def at(self, point: Numbers) -> Anchor:
        """The point of the obstacle that is now at this point of the world, as an end for a link."""
        place = checks.vector("point", point)
        if self.angle != 0 or self.position != self.pivot:
            place = self.pivot + (place - self.position).rotated(-self.angle)
        return Anchor(self, place)

    def move_to(
        self,
        position: Numbers | None = None,
        angle: float | None = None,
        *,
        duration: float,
        yielding: bool = False,
    ) -> None:
        """Move it there at a constant rate, striking the balls in its way, and stop.

        It replaces any earlier move or velocity, and setting a velocity, the position or the angle cancels
        it. Angles are absolute and never wrapped. `duration=0` places it at once.

        With `yielding=True` it stops short rather than squeeze a ball, and goes on when there is room.
        """
        goal = self.position if position is None else checks.vector("position", position)
        goal_angle = self.angle if angle is None else checks.finite("angle", angle)
        duration = checks.not_negative("duration", duration)
        yielding = checks.flag("yielding", yielding)
        if self._world is not None:
            self._world._engine.move_to(self._handle, goal.x, goal.y, goal_angle, duration, yielding)
        elif duration == 0:
            self._write(self._layout["velocity"], (0, 0, 0, goal_angle))
            self.position = goal
        else:
            raise ValueError(f"add {self!r} to a world before moving it: a move takes the world's time")

    def _placed(self, points: list[Vec2]) -> tuple[Vec2, ...]:
        """Where points of the obstacle as it was built are now, after it has moved and turned."""
        position, pivot, angle = self.position, self.pivot, self.angle
        if angle == 0 and position == pivot:
            return tuple(points)
        return tuple(position + (point - pivot).rotated(angle) for point in points)

    def _kernel_shapes(self) -> list[tuple[Any, ...]]:
        return [(self._shape,)]

    def _add_to_kernel(self, world: World, thing_id: int) -> None:
        layer = layer_code(self._layer)
        self._handle = world._engine.add_obstacle(
            self._row, self._kernel_shapes(), self, thing_id, layer, len(self._ignores)
        )
        if self._tag or self._ignores:
            send_ignores(self, world)

    def _saved_geometry(self) -> dict[str, Any]:
        """What a saved world keeps of its shape: usually the constructor's arguments, as it was built."""
        raise NotImplementedError

    def _to_saved(self) -> dict[str, Any]:
        move = self._world._engine.move_of(self._handle) if self._world else None
        return self._saved_geometry() | {
            "pivot": self._read_vector(self._layout["pivot"]),
            "hit_count": int(_HIT_COUNT.read(self)),
            "sweep": move
            and {"position": move[:2], "angle": move[2], "duration": move[3], "yielding": move[4]},
        }

    def _resume_saved(self, saved: Mapping[str, Any]) -> None:
        _HIT_COUNT.__set__(self, saved.get("hit_count", 0))  # Adding it set the count to 0.
        if (move := saved.get("sweep")) is not None:
            self.move_to(
                move["position"],
                move["angle"],
                duration=move["duration"],
                yielding=move.get("yielding", False),
            )


# It is saved as the options are, but users cannot set it.
_HIT_COUNT = Number(checks.tally, 0)
_HIT_COUNT.declare(Obstacle, "hit_count")
