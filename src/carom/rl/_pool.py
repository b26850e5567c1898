"""`carom/Pool-v0`: clear the table, with one stroke a step."""

import math
from typing import Any

import numpy as np

from carom._core import checks
from carom._view.camera import Camera
from carom.billiards import Table, rack, strike
from carom.rl._base import Array, ShotEnv, Step
from carom.vec import Vec2

_TABLE = Table.nine_foot()
# In m/s.
_SLOWEST, _FASTEST = 0.2, 8.0
# In radii from the ball's centre. A real tip slips off beyond this.
_TIP_REACH = 0.5
_balls = checks.Range("a whole number from 1 to 15", 1, 15, whole=True)


class PoolEnv(ShotEnv):
    size = (720, 400)
    background = (16, 20, 30)
    camera = Camera(scale=244, offset=(50, 45))

    def __init__(self, render_mode: str | None = None, balls: int = 15) -> None:
        self._count = int(_balls("balls", balls))
        super().__init__(4, (self._count + 1, 3), render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._world = world = _TABLE.world()
        racked = rack(_TABLE, seed=int(self.np_random.integers(1 << 62)))
        self._balls = [world.add(ball) for ball in racked[: self._count + 1]]
        self._spot = self._balls[0].position
        return self._observation(), {}

    def step(self, action: Array) -> Step:
        turn, power, side, height = self._checked(action)
        world, cue_ball = self.world, self._balls[0]
        tip = Vec2(side, height) * (_TIP_REACH / max(Vec2(side, height).length, 1))
        speed = _SLOWEST + (_FASTEST - _SLOWEST) * (power + 1) / 2
        strike(cue_ball, speed, Vec2.from_polar(1, turn * math.pi), side=tip.x, height=tip.y)
        potted = len(world.run_until_rest().removals)
        if is_scratch := cue_ball not in world:
            self._respot()
        potted -= is_scratch
        info = {"potted": potted, "scratch": is_scratch}
        return self._observation(), float(potted - is_scratch), len(world.balls) == 1, False, info

    def _respot(self) -> None:
        """Where it began, or in the nearest room along the table's middle."""
        cue_ball, spot = self._balls[0], self._spot
        while self.world.within(spot, 1.01 * cue_ball.radius):
            spot += (cue_ball.radius / 2, 0)
        cue_ball.position, cue_ball.velocity, cue_ball.roll, cue_ball.angular_velocity = (
            spot,
            (0, 0),
            (0, 0),
            0,
        )
        self.world.add(cue_ball)

    def _observation(self) -> Array:
        """A row for each ball: its place from the table's middle, and 1. A potted ball's is all 0."""
        middle, reach = Vec2(_TABLE.length, _TABLE.width) / 2, 0.55 * _TABLE.length
        rows = [
            (*(ball.position - middle) / reach, 1) if ball in self.world else (0, 0, 0)
            for ball in self._balls
        ]
        return np.array(rows, np.float32)
