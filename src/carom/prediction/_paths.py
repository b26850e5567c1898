"""`World.predict` and the `Path` that it returns, which say where a ball will go."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from carom._core import checks
from carom._core.checks import Floats, shown
from carom._kernel import Engine
from carom.ball import Ball
from carom.events import _RECORD, Events, Hit
from carom.prediction._futures import check_ball, start_with
from carom.thing import Thing
from carom.vec import Vec2
from carom.world import World

_MOST_SAMPLES = 10_000_000
# In intervals. A last sample nearer than this to the one before is only rounding.
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class _Future:
    """What the paths of one prediction share. `start` is never stepped."""

    start: Engine
    duration: float
    interval: float
    threads: int


class Path:
    """One ball's future, from `World.predict`. Later changes to the world do not alter it."""

    __slots__ = ("_ball", "_events", "_future", "_points", "_times")

    def __init__(self, future: _Future, ball: Ball, handle: int, max_hits: float) -> None:
        self._future = future
        self._ball = ball
        times, points, self._events = _follow(future, handle, _Log(ball, max_hits))
        self._times = np.array(times)
        self._points = np.array(points).reshape(-1, 2)
        self._times.flags.writeable = self._points.flags.writeable = False

    def __repr__(self) -> str:
        x, y = self.end
        return f"<Path to ({x:g}, {y:g}) at {self._times[-1]:g} s: {len(self._events.hits)} hits>"

    @property
    def times(self) -> Floats:
        """The world's time at each point: now, after each interval, at each hit, and at the end."""
        return self._times

    @property
    def points(self) -> Floats:
        """The ball's centre at those times, as a read-only n x 2 array."""
        return self._points

    @property
    def end(self) -> Vec2:
        """The last point: where the time ran out, the ball was removed, or it had its last allowed hit."""
        return Vec2(*self._points[-1].tolist())

    @property
    def events(self) -> Events:
        """The events that name the ball. They name your own things, not copies."""
        return self._events

    def of(self, other: Ball) -> Path:
        """Another ball's path in the same future, for the whole duration even if this one ends sooner."""
        if not isinstance(other, Ball):
            raise TypeError(f"other must be a Ball, got {shown(other)}")
        if other is self._ball:
            return self
        if (handle := self._future.start.ball_handle(other)) is not None:
            return Path(self._future, other, handle, math.inf)
        raise ValueError(f"other must have been in the world when the path was predicted, got {other!r}")


def predict(world: World, ball: Ball, duration: float, max_hits: int | None, interval: float) -> Path:
    """See `World.predict`."""
    check_ball(world, ball)
    duration = checks.not_negative("duration", duration)
    interval = checks.positive("interval", interval)
    limit = math.inf if max_hits is None else checks.count("max_hits", max_hits)
    if duration > _MOST_SAMPLES * interval:
        raise ValueError(
            f"duration must be at most {_MOST_SAMPLES} times interval, got {duration:g} and {interval:g}"
        )
    start = start_with(world, ball)
    return Path(_Future(start.engine, duration, interval, world._most_threads), ball, start.ball, limit)


def _follow(future: _Future, handle: int, log: _Log) -> tuple[list[float], list[float], Events]:
    """A path's times, its points' coordinates in one flat list, and its events."""
    engine = future.start.copy(None)
    watched, offset = (handle,), Ball.position.offset
    times, points = [engine.time()], [*engine.read_pair(handle, offset)]
    for dt in _intervals(future.duration, future.interval):
        while dt:
            dt = engine.step(dt, watched, False, future.threads)
            records, things = engine.take_events()
            was_hit = bool(things) and log.keep(records, things)
            is_over = bool(things) and (log.is_full or not engine.holds(handle))
            if (was_hit or is_over or not dt) and (time := engine.time()) > times[-1]:
                times.append(time)
                points += engine.read_pair(handle, offset)
            if is_over:
                return times, points, log.events()
    return times, points, log.events()


def _intervals(duration: float, interval: float) -> list[float]:
    whole = max(math.ceil(duration / interval - _ROUNDING) - 1, 0)
    return [interval] * whole + [duration - whole * interval]


class _Log:
    """Gathers one ball's events from a copy's steps."""

    def __init__(self, ball: Ball, max_hits: float) -> None:
        self._ball = ball
        self._hits_left = max_hits
        self._records: list[bytes] = []
        self._things: list[Thing | None] = []

    @property
    def is_full(self) -> bool:
        return self._hits_left == 0

    def keep(self, records: bytes, things: list[Thing | None]) -> bool:
        """Returns whether the ball was hit. No objects are made for the other balls' events."""
        events, was_hit = Events(records, things, 0.0), False
        for index in [place // 2 for place, thing in enumerate(things) if thing is self._ball]:
            if isinstance(events[index], Hit):
                # Several contacts can begin in one instant.
                if self.is_full:
                    continue
                self._hits_left -= 1
                was_hit = True
            self._records.append(records[index * _RECORD.itemsize : (index + 1) * _RECORD.itemsize])
            self._things += things[2 * index : 2 * index + 2]
        return was_hit

    def events(self) -> Events:
        return Events(b"".join(self._records), self._things, 0.0)
