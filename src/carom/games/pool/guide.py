"""Works out the guide: the lines that show where the cue ball and the first ball that it hits will go."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from carom import Path, Vec2, World
from carom.billiards import PoolBall
from .rules import CUE
from .strokes import Stroke, balls_on

# In seconds. Few balls roll for longer.
_DURATION = 7
# A break scatters every ball, which is slow to foresee and too wild to plan by, so less of it is shown.
_BREAK_DURATION = 0.75
_INTERVAL = 1 / 15
# More would only be a tangle.
_CUE_BALL_HITS = 5
_STRUCK_BALL_CUSHIONS = 3
# In radians. A path that turns less at a point runs straight through it.
_STRAIGHT = 1e-4


@dataclass(frozen=True)
class Guide:
    approach: list[Vec2]
    """The cue ball's path to the ball that it hits, or all of it if there is none."""
    onward: list[Vec2]
    struck: int | None
    struck_path: list[Vec2]
    scratches: bool

    @classmethod
    def of(cls, world: World, stroke: Stroke, is_break: bool = False) -> Self:
        future = world.copy()
        cue_ball = balls_on(future)[CUE]
        stroke.play(cue_ball)
        duration = min(_until_a_ball(future) + _BREAK_DURATION, _DURATION) if is_break else _DURATION
        path = future.predict(cue_ball, duration, max_hits=_CUE_BALL_HITS, interval=_INTERVAL)
        scratches = bool(path.events.removals)
        for hit in path.events.hits:
            if isinstance(ball := hit.partner(cue_ball), PoolBall):
                struck = path.of(ball)
                bounces = [each.time for each in struck.events.hits if not isinstance(each.other, PoolBall)]
                end = min(bounces[_STRUCK_BALL_CUSHIONS - 1 :], default=np.inf)
                approach, onward = _corners(path, -np.inf, hit.time), _corners(path, hit.time, np.inf)
                return cls(approach, onward, ball.number, _corners(struck, hit.time, end), scratches)
        return cls(_corners(path, -np.inf, np.inf), [], None, [], scratches)


def _until_a_ball(world: World) -> float:
    """The seconds before the cue ball meets another, by however bent a path."""
    future = world.copy()
    cue_ball = balls_on(future)[CUE]
    for _ in range(_CUE_BALL_HITS):
        if cue_ball.world is None:
            break
        if any(isinstance(hit.other, PoolBall) for hit in future.step(_DURATION, until=cue_ball).hits):
            return future.time - world.time
    return _DURATION


def _corners(path: Path, start: float, end: float) -> list[Vec2]:
    """The points between two times, without those that add nothing to the picture."""
    points = path.points[(path.times >= start - 1e-9) & (path.times <= end + 1e-9)]
    points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
    if len(points) > 2:
        steps = np.diff(points, axis=0)
        turns = np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0])))
        points = points[np.r_[True, abs(turns) > _STRAIGHT, True]]
    return [Vec2(x, y) for x, y in points.tolist()]
