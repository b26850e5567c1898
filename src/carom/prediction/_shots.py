"""Has the kernel fly one launch after another in a copy of the world, and say how each misses the target.

Vectors here are complex numbers, whose arithmetic is several times as quick as `Vec2`'s. Only add them and
scale them: `abs`, and the product of two, round differently on different platforms.
"""

from __future__ import annotations

from typing import NamedTuple

from carom._kernel import Launcher
from carom._kernel.maths import hypot
from carom.ball import Ball
from carom.obstacle import Obstacle
from carom.prediction._futures import start_with
from carom.vec import Vec2
from carom.world import World

# In the ball's radii: how near its centre must pass to a point.
TOLERANCE = 0.01
# Where else to aim at a thing whose middle may be hidden, in parts of its reach.
OFF_CENTRE = (-0.97, -0.6, 0.6, 0.97)
# Launches that differ by less than this part of their speed are one.
_SAME = 1e-5


class Shot(NamedTuple):
    """What came of one launch. Only its last leg counts: the part after the wanted number of bounces."""

    velocity: complex
    route: int
    """A digest of what it hit."""
    miss: float
    """Its least distance from the target, signed by the side that it passed on. Infinite with no last leg."""
    time: float
    """When it arrived, or else came nearest."""
    slack: float
    """The least distance over time: about how much its velocity must change for it to arrive."""
    arrives: bool


class Shooter:
    """A `ghost` ball passes through everything on its last leg, and aims at a thing's middle."""

    def __init__(
        self,
        world: World,
        ball: Ball,
        target: Vec2 | Ball | Obstacle,
        bounces: int,
        max_time: float,
        *,
        ghost: bool,
    ) -> None:
        engine, handle, _ = start_with(world, ball)
        if ghost and bounces == 0 and not isinstance(target, Ball):
            # Unless linked they can make no difference, and a crowd is slow to step.
            linked = {id(end) for link in world._sorted_scenery()[2] for end in link._things()}
            for other in world.balls:
                if other is not ball and id(other) not in linked:
                    engine.remove(other._handle)
                    engine.forget(other._handle)
        self._is_point = isinstance(target, Vec2)
        self._goes_by_miss = ghost or self._is_point
        self.tolerance = TOLERANCE * ball.radius
        place = target if isinstance(target, Vec2) else target._handle
        self._launcher = Launcher(
            engine, handle, place, tuple(_steady_gravity(world, ball)), bounces, max_time, ghost
        )

    def shoot(self, velocity: complex) -> Shot:
        route, miss, time, slack, has_met = self._launcher.shoot(velocity.real, velocity.imag)
        return Shot(
            velocity,
            route,
            miss,
            time,
            slack,
            abs(miss) <= self.tolerance if self._goes_by_miss else has_met,
        )

    def confirms(self, shot: Shot) -> bool:
        """Whether the ball is really at the point at the shot's time, which came from interpolation."""
        velocity = shot.velocity
        return (
            not self._is_point
            or self._launcher.distance_at(velocity.real, velocity.imag, shot.time) <= self.tolerance
        )


def _steady_gravity(world: World, ball: Ball) -> Vec2:
    """The ball's own gravity, if nothing but a hit can lift it. Otherwise zero."""
    down = world.gravity * ball.gravity_scale + ball.acceleration
    has_updraught = world.air_velocity.dot(down) < -1e-9 * world.air_velocity.length * down.length
    return Vec2(0, 0) if world.fields or world.cloth or has_updraught else down


def is_new(launch: complex, known: list[complex]) -> bool:
    return all(length(launch - other) > _SAME * length(other) for other in known)


def length(vector: complex) -> float:
    return hypot(vector.real, vector.imag)
