"""Defines the table and a stroke of the cue, and runs a stroke until the balls have stopped."""

import math
from typing import NamedTuple

from carom import Ball, Cloth, Event, Vec2, World
from carom.billiards import PoolBall, Table, strike
from .rules import Shot

TABLE = Table.nine_foot()
# A slowish cloth, so that nobody waits long for a turn.
CLOTH = Cloth(rolling=0.015)
RADIUS = PoolBall((0, 0)).radius

# In radii from the ball's centre. A real tip slips off beyond this.
TIP_REACH = 0.5
# In m/s.
SLOWEST = 0.15
FASTEST = 10.0
_STILL = 1e-4
# In radians. A cue that is any steeper would hardly move the ball.
STEEPEST = math.radians(80)
# In seconds.
_CHECK_EVERY = 0.25
_LONGEST_SHOT = 60


class Stroke(NamedTuple):
    angle: float = 0
    speed: float = 2
    """What the ball's would be from a level cue."""
    tip: Vec2 = Vec2(0, 0)
    """As the player sees the ball, in radii: x is to the right, and y is up."""
    elevation: float = 0

    @property
    def direction(self) -> Vec2:
        return Vec2.from_polar(1, self.angle)

    @property
    def slope(self) -> Vec2:
        """The cosine and the sine of the elevation."""
        return Vec2.from_polar(1, self.elevation)

    @property
    def ball_speed(self) -> float:
        """Over the cloth. The table takes the downward part of the blow."""
        return self.speed * self.slope.x

    @property
    def power(self) -> float:
        """From 0 to 1. Most of the range goes to the gentle strokes, which need the finest touch."""
        return float((max(self.speed - SLOWEST, 0) / (FASTEST - SLOWEST)) ** 0.5)

    def with_power(self, power: float) -> "Stroke":
        return self._replace(speed=SLOWEST + (FASTEST - SLOWEST) * min(max(power, 0), 1) ** 2)

    def with_tip(self, tip: Vec2) -> "Stroke":
        return self._replace(tip=tip * (TIP_REACH / max(tip.length, TIP_REACH)))

    def with_elevation(self, elevation: float) -> "Stroke":
        return self._replace(elevation=min(max(elevation, 0), STEEPEST))

    def play(self, ball: Ball) -> None:
        # The screen's y is down, which makes positive side the player's left.
        side, height = -self.tip.x, self.tip.y
        strike(ball, self.ball_speed, self.direction, side=side, height=height, elevation=self.elevation)


def run_out(world: World) -> Shot:
    """Step until no ball travels. Side spin could last far longer, and is not waited for."""
    events: list[Event] = []
    for _ in range(round(_LONGEST_SHOT / _CHECK_EVERY)):
        events += world.step(_CHECK_EVERY)
        # A ball that is about to spin back stands still for an instant.
        if all(max(ball.speed, ball.roll.length) < _STILL for ball in world.balls):
            break
    return Shot.seen(events, TABLE)


def balls_on(world: World) -> dict[int, PoolBall]:
    """The pool balls in the world, by their numbers."""
    return {ball.number: ball for ball in world.balls if isinstance(ball, PoolBall)}
