"""Flies launches for a given time in copies of the world, and says where each ends up beside the target.

Vectors are complex numbers, with the same care as in `_shots`.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from carom._kernel import Engine
from carom.ball import Ball
from carom.events import Events
from carom.obstacle import Obstacle
from carom.prediction._futures import start_with
from carom.thing import layer_code, new_tag
from carom.vec import Vec2
from carom.world import World

# As the kernel's `ALL_LAYERS`: every ball and obstacle, but no field.
_EVERYTHING = -3


class Ending(NamedTuple):
    """The ball's position and velocity, less the target's, and which side of what it hit on the way."""

    offset: complex
    heading: complex
    route: tuple[tuple[int, int, int], ...]


class Flights:
    def __init__(self, world: World, ball: Ball, target: Vec2 | Ball | Obstacle, bounces: int) -> None:
        self._start, self._handle, ignored = start_with(world, ball)
        self._start.take_events()
        self._ball, self._target, self._bounces = ball, target, bounces
        self._ghost_ignores = [*ignored, _EVERYTHING]
        self._solid_ignores = ignored
        if not isinstance(target, Vec2):
            # It is followed to the target's middle, which is later than it really gets to.
            self._start.write(self._handle, Ball.lifetime.offset, (math.inf,))
            self._start.set_tag(target._handle, tag := target._tag or new_tag())
            self._solid_ignores = [*ignored, tag]

    def fly(self, velocity: complex, time: float, *, ghost: bool) -> Ending | None:
        """None if it has too few hits or too many, or is removed.

        After its bounces it passes through the target, and a `ghost` passes through everything.
        """
        engine, route = self._start.copy(None), list[tuple[int, int, int]]()
        engine.write(self._handle, Ball.velocity.offset, (velocity.real, velocity.imag))
        left = self._run(engine, time, route, self._bounces)
        if len(route) != self._bounces or not engine.holds(self._handle):
            return None
        ignores = self._ghost_ignores if ghost else self._solid_ignores
        engine.set_layers(self._handle, layer_code(self._ball._layer), ignores, False)
        if self._run(engine, left, route, self._bounces + 1):
            return None
        position, motion = _motion(engine, self._handle, Ball)
        if isinstance(target := self._target, Vec2):
            return Ending(position - complex(*target), motion, tuple(route))
        middle, drift = _motion(engine, target._handle, Ball if isinstance(target, Ball) else Obstacle)
        return Ending(position - middle, motion - drift, tuple(route))

    def _run(self, engine: Engine, time: float, route: list[tuple[int, int, int]], most_hits: int) -> float:
        """Returns the time that is left when the ball has had that many hits, or is removed."""
        while time and len(route) < most_hits and engine.holds(self._handle):
            time = engine.step(time, (self._handle,), False, 1)
            for hit in Events(*engine.take_events(), 0.0).hits:
                if hit.ball is self._ball or hit.other is self._ball:
                    route.append((hit.partner(self._ball)._id, round(hit.normal.x), round(hit.normal.y)))
        return time


def _motion(engine: Engine, handle: int, kind: Any) -> tuple[complex, complex]:
    position, velocity = (
        engine.read_pair(handle, option.offset) for option in (kind.position, kind.velocity)
    )
    return complex(*position), complex(*velocity)
