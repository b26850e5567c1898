"""`World.aim` finds the launch velocities at which a ball reaches a target.

Either the speed or the angle is given, and the other is the *setting* that is searched for. `_shots` flies
one launch and measures its miss, `_survey` chooses the settings to try, and this module picks the answers.
A given duration leaves both to be found, which is the work of `_timed_aim`.
"""

from __future__ import annotations

import math
from typing import Any

from carom._core import checks
from carom._core.checks import shown
from carom._kernel.maths import cos_sin, power
from carom.ball import Ball
from carom.obstacle import Obstacle
from carom.prediction._futures import check_ball
from carom.prediction._shots import OFF_CENTRE, Shooter, Shot, is_new
from carom.prediction._survey import Survey
from carom.prediction._timed_aim import aim_in_time
from carom.shapes import Peg, Wall
from carom.thing import Thing
from carom.vec import Vec2
from carom.world import World

_bounces = checks.Range("a whole number from 0 to the limit of 1,000", 0, 1000, whole=True)
_duration = checks.Range("a positive number, up to the limit of 1,000", checks.SMALLEST, 1000)

# How many launches the first scan tries. Each of the first four bounces adds as many again.
_SCAN = 48
# In the ball's radii: a miss that is not worth improving.
_EXACT = 1e-7
# The slowest launch tried would take this many `max_time`s to reach the target in a straight line. The
# fastest would take this many seconds.
_SLOWEST = 100
_QUICKEST = 1e-3
# In a round thing's reach: a ghost that misses by more shows that the real ball would.
_CLEAR_MISS = 1.5


class _ByAngle:
    """Launches at one speed. The setting is the angle, starting straight away from the target."""

    def __init__(self, speed: float, toward: Vec2, count: int) -> None:
        self._speed = speed
        self.settings = [toward.angle + math.pi * (2 * index / count - 1) for index in range(count + 1)]

    def velocity(self, setting: float) -> complex:
        cos, sin = cos_sin(setting)
        return complex(self._speed * cos, self._speed * sin)

    def joined(self, windows: list[list[float]]) -> list[list[float]]:
        """The first and last settings are the same launch, so their windows are one."""
        if len(windows) > 1 and (windows[0][0], windows[-1][-1]) == (self.settings[0], self.settings[-1]):
            return [windows[-1] + windows[0], *windows[1:-1]]
        return windows

    def typical(self, window: list[float]) -> float:
        middle = window[0] + (window[-1] - window[0]) % math.tau / 2
        return min(window, key=lambda setting: abs(math.remainder(setting - middle, math.tau)))

    def is_limit(self, setting: float) -> bool:
        return False


class _BySpeed:
    """Launches at one angle. The setting is the speed."""

    def __init__(self, angle: float, distance: float, max_time: float, count: int) -> None:
        self._direction = Vec2.from_polar(1, angle)
        slowest, fastest = distance / (_SLOWEST * max_time), distance / min(_QUICKEST, max_time / _SLOWEST)
        speeds = [slowest * power(fastest / slowest, index / (count - 1)) for index in range(count)]
        self.settings = [0.0, *(min(speed, checks.LARGEST) for speed in speeds)]

    def velocity(self, setting: float) -> complex:
        return complex(*self._direction * setting)

    def joined(self, windows: list[list[float]]) -> list[list[float]]:
        return windows

    def typical(self, window: list[float]) -> float:
        # Often every speed above some least one will do, and half the fastest would be absurd.
        middle = min((window[0] + window[-1]) / 2, 2 * window[0])
        return min(window, key=lambda setting: abs(setting - middle))

    def is_limit(self, setting: float) -> bool:
        """A level shot at a level target falls ever less short as it gets faster, but has no solution."""
        return setting == self.settings[-1]


_Family = _ByAngle | _BySpeed


def aim(
    world: World,
    ball: Ball,
    target: Any,
    speed: float | None,
    angle: float | None,
    duration: float | None,
    bounces: int,
    max_time: float,
) -> list[Vec2]:
    """See `World.aim`."""
    check_ball(world, ball)
    target = _checked_target(world, ball, target)
    bounces = int(_bounces("bounces", bounces))
    max_time = checks.positive("max_time", max_time)
    if [speed is None, angle is None, duration is None].count(False) != 1:
        given = f"speed={shown(speed)}, angle={shown(angle)} and duration={shown(duration)}"
        raise TypeError(f"give either speed or angle or duration, got {given}")
    if duration is not None:
        reach = 0 if isinstance(target, Vec2) else _reach(ball, target)
        return aim_in_time(world, ball, target, reach, _duration("duration", duration), bounces)
    family = _family(ball, target, speed, angle, bounces, max_time)
    exact = _EXACT * ball.radius
    shooter = Shooter(world, ball, target, bounces, max_time, ghost=False)
    ghost_shooter = Shooter(world, ball, target, bounces, max_time, ghost=True)
    ghost = Survey(lambda setting: ghost_shooter.shoot(family.velocity(setting)), exact)
    # A real ball goes where its ghost does until it hits something, unless it starts out sliding.
    may_slide = not bounces and any(thing is not ball for thing in _touching(world, ball))
    is_round = isinstance(target, Ball | Peg)
    hopeless = _CLEAR_MISS * _reach(ball, target) if is_round and not may_slide else math.inf

    def shoot(setting: float) -> Shot:
        if hopeless < math.inf and abs(ghost[setting].miss) > hopeless:
            return ghost[setting]
        return shooter.shoot(family.velocity(setting))

    real = Survey(shoot, exact)
    ghost.scan(family.settings)
    chosen = {setting for setting in _best(ghost, family) if real[setting].arrives}

    if may_slide or not isinstance(target, Vec2):
        real.scan(family.settings)
        if isinstance(target, Vec2):
            others = _best(real, family)
        else:
            for part in OFF_CENTRE:
                real.fly(ghost.roots(part * _reach(ball, target)))
            others = [family.typical(window) for window in family.joined(real.windows())]
        for window in family.joined(real.windows()):
            if chosen.isdisjoint(window):
                chosen.update(set(window).intersection(others))

    answers: list[complex] = []
    for shot in sorted((real[setting] for setting in sorted(chosen)), key=lambda shot: shot.time):
        if is_new(shot.velocity, answers) and shooter.confirms(shot):
            answers.append(shot.velocity)
    return [Vec2(velocity.real, velocity.imag) for velocity in answers]


def _best(survey: Survey, family: _Family) -> list[float]:
    """From each window of launches that pass through a point: its roots, or else one that misses least."""
    roots = set(survey.roots())
    best: list[float] = []
    for window in family.joined(survey.windows()):
        if not roots.isdisjoint(window):
            best += sorted(roots.intersection(window))
            continue
        least = min(abs(survey[setting].miss) for setting in window)
        nearest = [setting for setting in window if abs(survey[setting].miss) <= least + survey.exact]
        is_improving = family.is_limit(nearest[-1]) and len(nearest) < len(window) / 2
        if not is_improving:
            best.append(family.typical(nearest))
    return best


def _family(
    ball: Ball,
    target: Vec2 | Ball | Obstacle,
    speed: float | None,
    angle: float | None,
    bounces: int,
    max_time: float,
) -> _Family:
    toward = (target if isinstance(target, Vec2) else target.position) - ball.position
    count = _SCAN * (1 + min(bounces, 4))
    if speed is not None:
        return _ByAngle(checks.positive("speed", speed), toward, count)
    return _BySpeed(checks.finite("angle", angle), max(toward.length, 10 * ball.radius), max_time, count)


def _checked_target(world: World, ball: Ball, target: Any) -> Vec2 | Ball | Obstacle:
    if not isinstance(target, Thing):
        return Vec2(*checks.row_of("target", target, 2, "a pair of finite numbers, a ball or an obstacle"))
    if not isinstance(target, Ball | Obstacle):
        raise TypeError(f"target must be a point, a ball or an obstacle, got {target!r}")
    if target is ball:
        raise ValueError(f"target must not be the ball that is aimed, got {target!r}")
    own: Ball | Obstacle = world._counterpart_of(target)
    if own not in world:
        raise ValueError(f"target must be in this world, got {target!r}")
    return own


def _touching(world: World, ball: Ball) -> list[Ball | Obstacle]:
    return world.within(ball.position, 1.1 * ball.radius)


def _reach(ball: Ball, target: Ball | Obstacle) -> float:
    """About how far from a thing's middle the ball's centre can pass and still touch it."""
    if isinstance(target, Ball | Peg):
        return ball.radius + target.radius
    corners = (target.a, target.b) if isinstance(target, Wall) else getattr(target, "points", ())
    extent: float = max(((corner - target.position).length for corner in corners), default=0)
    return ball.radius + extent
