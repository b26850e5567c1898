"""`carom/Artillery-v0`: hit a target in the wind, over a hill."""

import math
from typing import Any

import numpy as np

from carom._view.camera import Camera
from carom.ball import Ball
from carom.rl._base import Array, ShotEnv, Step
from carom.shapes import Block, Peg, Polygon, Wall
from carom.vec import Vec2
from carom.world import World

# In pixels and seconds, with y down.
_WIDTH, _HEIGHT = 800, 450
_GROUND = 400
_MUZZLE = Vec2(40, _GROUND - 16)
_GRAVITY, _DRAG, _MOST_WIND = 400, 0.25, 150
_SLOWEST, _FASTEST = 250, 800
_LOWEST, _STEEPEST = math.radians(20), math.radians(80)
_TARGET_RADIUS = 16
_GRASS = (96, 140, 78)


class ArtilleryEnv(ShotEnv):
    size = (_WIDTH, _HEIGHT)
    background = (24, 32, 54)
    camera = Camera()

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__(2, (4,), render_mode)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        place, wind, hill = self.np_random.uniform(-1, 1, 3).tolist()
        self._layout = place, wind, hill
        self._world = world = World(gravity=(0, _GRAVITY), air_velocity=(wind * _MOST_WIND, 0))
        self._path = None
        world.add(Block((-4 * _WIDTH, _GROUND, 9 * _WIDTH, _HEIGHT), color=_GRASS))
        top = _GROUND - 80 - 50 * hill
        world.add(Polygon([(170, _GROUND + 1), (230, top), (265, top), (330, _GROUND + 1)], color=_GRASS))
        world.add(Peg(_MUZZLE + Vec2(0, 10), 12, color="lightgray", layer="decoration"))
        self._target = world.add(Peg((570 + 190 * place, _GROUND), _TARGET_RADIUS, color="tomato"))
        # A flag in the sky shows the wind.
        world.add(
            Wall((_WIDTH / 2, 20), (_WIDTH / 2, 60), thickness=2, color="lightgray", layer="decoration")
        )
        if abs(wind) > 0.01:
            flag = [(_WIDTH / 2, 20), (_WIDTH / 2 + 80 * wind, 30), (_WIDTH / 2, 40)]
            world.add(Polygon(flag, color="gold", layer="decoration"))
        return self._observation(0), {}

    def step(self, action: Array) -> Step:
        lift, power = self._checked(action)
        angle = _LOWEST + (_STEEPEST - _LOWEST) * (lift + 1) / 2
        speed = _SLOWEST + (_FASTEST - _SLOWEST) * (power + 1) / 2
        shell = Ball(
            _MUZZLE, 4, velocity=Vec2.from_polar(speed, -angle), linear_drag=_DRAG, ignores="decoration"
        )
        self._path = path = self.world.predict(shell, 20, max_hits=1, interval=1 / 15)
        is_hit = any(hit.other is self._target for hit in path.events.hits)
        miss = 0.0 if is_hit else path.end.x - self._target.center.x
        reward = 1.0 if is_hit else -min(abs(miss) / _WIDTH, 1.0)
        return self._observation(miss), reward, is_hit, False, {"miss": miss}

    def _observation(self, miss: float) -> Array:
        """The target's place, the wind, the hill's height, and how far past the target the last shot fell."""
        return np.array([*self._layout, min(max(miss / _WIDTH, -1), 1)], np.float32)
