"""The base class of `World` that finds things by where they are: for blasts, discs and rays."""

import math
from dataclasses import dataclass

from carom._core import checks
from carom._core.arrays import BallArrays
from carom._core.settings import WorldSettings
from carom._kernel import Asker
from carom.ball import Ball
from carom.obstacle import Obstacle
from carom.thing import Body, Ignores, Thing, checked_ignores, layer_code
from carom.vec import Numbers, Vec2


@dataclass(frozen=True, slots=True)
class CastHit:
    """What `World.cast` met: where on its surface, the normal there, and how far the ray or disc went."""

    thing: Ball | Obstacle
    point: Vec2
    normal: Vec2
    distance: float


_ASKER = Asker(CastHit, Vec2, checks.LARGEST)
_NOTHING = ()


class Queries(WorldSettings, BallArrays):
    _others: dict[int, Thing]

    def explode(self, center: Numbers, radius: float, impulse: float, *, blocked: bool = False) -> list[Ball]:
        """Push balls away from `center`, and return them in the order of their ids.

        The impulse falls linearly, to 0 for a centre at `radius`. With `blocked=True`, a ball is sheltered by
        any obstacle that lies between `center` and its own centre, unless `center` is inside that obstacle.
        """
        return _ASKER.explode(
            self._engine,
            tuple(checks.vector("center", center)),
            checks.positive("radius", radius),
            checks.finite("impulse", impulse),
            checks.flag("blocked", blocked),
        )

    def within(
        self, center: Numbers, radius: float = 0, *, ignores: Ignores = (), sensors: bool = False
    ) -> list[Ball | Obstacle]:
        """The balls and obstacles that touch or contain that disc or point, nearest surface first."""
        skipped = _NOTHING if ignores is _NOTHING else self._codes_of(ignores)
        found: list[Ball | Obstacle] = _ASKER.within(self._engine, center, radius, skipped, sensors)
        if found is NotImplemented:
            center, radius = checks.vector("center", center), checks.not_negative("radius", radius)
            found = _ASKER.within(self._engine, center, radius, skipped, checks.flag("sensors", sensors))
        return found

    def cast(
        self,
        origin: Numbers,
        direction: Numbers,
        distance: float = math.inf,
        *,
        radius: float = 0,
        ignores: Ignores = (),
        sensors: bool = False,
    ) -> CastHit | None:
        """The first thing that a ray, or a moving disc, meets. It skips what it starts inside."""
        skipped = _NOTHING if ignores is _NOTHING else self._codes_of(ignores)
        hit: CastHit | None = _ASKER.ray(self._engine, origin, direction, distance, radius, skipped, sensors)
        if hit is NotImplemented:
            checks.direction("direction", direction)
            hit = _ASKER.ray(
                self._engine,
                checks.vector("origin", origin),
                checks.vector("direction", direction),
                checks.not_negative_or_inf("distance", distance),
                checks.not_negative("radius", radius),
                skipped,
                checks.flag("sensors", sensors),
            )
        return hit

    def _contacts_of(self, ball: Ball) -> list[tuple[Ball | Obstacle, Vec2, Vec2, float]]:
        return _ASKER.contacts(self._engine, ball._handle)

    def _codes_of(self, ignores: Ignores) -> tuple[int, ...]:
        """A layer's own code, which is odd, or twice a thing's handle."""
        codes = []
        for item in checked_ignores("ignores", ignores):
            if isinstance(item, str):
                codes.append(layer_code(item))
                continue
            # A template stands for its copies.
            is_template = item._id < 0 and isinstance(item, Obstacle)
            for thing in filter(item._refers_to, self._others.values()) if is_template else (item,):
                if thing._world is self and isinstance(thing, Body):
                    codes.append(2 * thing._handle)
        return tuple(codes)
