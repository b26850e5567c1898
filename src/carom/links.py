"""`Rod`, `Rope` and `Spring`: links, which join a ball to another ball, a fixed point or an obstacle."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from carom._core import checks
from carom._core.checks import shown
from carom._core.options import Flag, Number, Optional
from carom._kernel import layouts
from carom.ball import Ball
from carom.obstacle import Anchor, Obstacle
from carom.thing import Body, Color, Thing
from carom.vec import Numbers, Vec2

if TYPE_CHECKING:
    from carom.world import World

End: TypeAlias = "Ball | Anchor | Numbers"

_NO_HANDLE = -1


class Link(Body):
    """The base of `Rod`, `Rope` and `Spring`. It acts on centres, has no body, and passes through everything.

    `a` is a ball. `b` is another ball, a fixed point, or `obstacle.at(point)`. Add those to the world first.
    Removing either removes the link.
    """

    __slots__ = ("_a", "_b")
    _layout, _width = layouts()[2]
    _form: ClassVar[int]  # As in the kernel's `Form`.

    length = Optional(float, checks.not_negative, absent=-1)
    """Set it as a winch would. None becomes the distance between its ends, once it is in a world."""
    breaks_above = Optional(float, checks.positive_or_inf, absent=math.inf)
    """It is removed, as "broken", by a greater force. A jerk counts as its impulse over a tick."""

    def __init__(
        self,
        a: Ball,
        b: End,
        length: float | None = None,
        *,
        breaks_above: float | None = None,
        name: str | None = None,
        color: Color = None,
    ) -> None:
        if not hasattr(self, "_form"):
            raise TypeError("a Link is only a base class: make a Rod, a Rope or a Spring")
        super().__init__(name=name, color=color)
        if not isinstance(a, Ball):
            raise TypeError(f"a must be a Ball, got {shown(a)}; a point or an anchor goes second, as b")
        self._a, self._b = a, _checked_end(b)
        if b is a:
            raise ValueError(f"a and b must be different balls, got {a!r} for both")
        if len({id(thing._world) for thing in self._things() if thing._world is not None}) > 1:
            raise ValueError(f"a and b must be in the same world, but b, {b!r}, is in another world")
        self._write(self._layout["form"], (self._form,))
        if not isinstance(self._b, Ball):
            self._write(self._layout["anchor"], self._b._built if isinstance(self._b, Anchor) else self._b)
        self._apply_options(locals())

    @property
    def a(self) -> Ball:
        """Its first end."""
        return self._a

    @property
    def b(self) -> Ball | Anchor | Vec2:
        """Its second end."""
        return self._b

    @property
    def ends(self) -> tuple[Vec2, Vec2]:
        """Where its two ends are now."""
        return self._a.position, self._b if isinstance(self._b, Vec2) else self._b.position

    @property
    def tension(self) -> float:
        """The force with which it pulls its ends together. It is negative while it pushes them apart."""
        return _TENSION.read(self) + _STRAIN.read(self)

    def _things(self) -> list[Body]:
        """Those that it joins."""
        other = self._b.obstacle if isinstance(self._b, Anchor) else self._b
        return [self._a] if isinstance(other, Vec2) else [self._a, other]

    def _end_handles(self) -> tuple[int, ...]:
        return (*(thing._handle for thing in self._things()), _NO_HANDLE)[:2]

    def _repr_arguments(self) -> str:
        other = f"({self._b.x:g}, {self._b.y:g})" if isinstance(self._b, Vec2) else repr(self._b)
        return f"{self._a!r}, {other}" + ("" if self.length is None else f", length={self.length:g}")

    def _add_to_kernel(self, world: World, thing_id: int) -> None:
        for end, thing in zip("ab", self._things(), strict=False):
            if thing._world is not world:
                where = "no world; add it first" if thing._world is None else "another world"
                raise ValueError(f"the {type(self).__name__}'s end {end}, {thing!r}, is in {where}")
        ball, other = self._end_handles()
        self._handle = world._engine.add_link(self._row, ball, other, self, thing_id)

    def _kernel_identity(self) -> tuple[int, list[tuple[Any, ...]]]:
        return self._id, [self._end_handles()]

    def _replace_references(self, replacement: Callable[[Any], Any]) -> None:
        self._a = replacement(self._a)
        if isinstance(self._b, Anchor):
            self._b = Anchor(replacement(self._b.obstacle), self._b._built)
        elif isinstance(self._b, Ball):
            self._b = replacement(self._b)

    def _to_saved(self) -> dict[str, Any]:
        if isinstance(self._b, Anchor):
            return {"a": self._a, "b": self._b.obstacle, "at": self._b._built}
        return {"a": self._a, "b": self._b}

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        if isinstance(saved["b"], Obstacle):
            saved = {**saved, "b": Anchor(saved["b"], checks.vector("at", saved["at"]))}
        return super()._from_saved(saved)

    def _resume_saved(self, saved: Mapping[str, Any]) -> None:
        for option in (_TENSION, _STRAIN, _TAUT):  # Adding it cleared them.
            option.__set__(self, saved.get(option.name, option.default))


_ANY_FORCE = checks.Range("a finite number", -1e150, 1e150)
# These are saved as the options are, but users cannot set them.
_TENSION = Number(_ANY_FORCE, 0)
_TENSION.declare(Link, "tension")
_STRAIN = Number(_ANY_FORCE, 0)
_STRAIN.declare(Link, "strain")
_TAUT = Flag(False)
_TAUT.declare(Link, "taut")


class Rod(Link):
    """Keeps its ends at its length. Two balls that it joins do not collide with each other.

    >>> from carom import World
    >>> world = World(gravity=(0, 980))
    >>> ball = world.add(Ball((0, 100), radius=10, mass=2))
    >>> rod = world.add(Rod(ball, (0, 0)))
    >>> events = world.step(1)
    >>> rod.length, round(rod.tension)
    (100.0, 1960)
    """

    __slots__ = ()
    _form = 0


class Rope(Link):
    """Keeps its ends at most its length apart. Going taut is a `Hit` of `a`, whose `other` is the rope.

    `Link` has the options that all links share.
    """

    __slots__ = ()
    _form = 1

    elasticity = Number(checks.fraction, 0)
    """The speed at which its ends spring back when it goes taut, divided by that at which they parted."""

    def __init__(
        self,
        a: Ball,
        b: End,
        length: float | None = None,
        *,
        elasticity: float = 0,
        breaks_above: float | None = None,
        name: str | None = None,
        color: Color = None,
    ) -> None:
        super().__init__(a, b, length, breaks_above=breaks_above, name=name, color=color)
        self.elasticity = elasticity


class Spring(Link):
    """Pulls with `stiffness` times its stretch, plus `damping` times its rate of stretching.

    It is stable at any stiffness: one that would swing faster than the substeps can follow acts as a rod.
    """

    __slots__ = ()
    _form = 2

    stiffness = Number(checks.not_negative)
    """The force for each unit by which it is longer than its `length`. When it is shorter, it pushes."""
    damping = Number(checks.not_negative, 0)
    """The force for each unit of the speed at which its ends part."""

    def __init__(
        self,
        a: Ball,
        b: End,
        length: float | None = None,
        *,
        stiffness: float,
        damping: float = 0,
        breaks_above: float | None = None,
        name: str | None = None,
        color: Color = None,
    ) -> None:
        super().__init__(a, b, length, breaks_above=breaks_above, name=name, color=color)
        self.stiffness = stiffness
        self.damping = damping


def _checked_end(end: Any) -> Ball | Anchor | Vec2:
    if isinstance(end, Ball | Anchor):
        return end
    if isinstance(end, Thing):
        raise TypeError(f"b must be a ball, a point or obstacle.at(point), got {end!r}")
    return checks.vector("b", end)
