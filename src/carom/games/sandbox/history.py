"""Keeps a world's recent past as snapshots, within a limit on memory, so that it can be rewound."""

import bisect
from dataclasses import dataclass
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from carom import Snapshot, World

SECONDS = 20.0
MEMORY = 200_000_000

# Estimates, in bytes, that allow for the contacts in a dense pile.
_BYTES_A_WORLD = 20_000
_BYTES_A_THING = 1_500
# In seconds. Two moments closer than this are the same one.
_ROUNDING = 1e-6


@dataclass(frozen=True)
class _Moment:
    time: float
    snapshot: Snapshot
    size: int
    ids: NDArray[np.int64]
    positions: NDArray[np.float64]


class History:
    """The bigger the world, the rarer its snapshots, so a second of it always costs about the same."""

    def __init__(self, world: World, seconds: float = SECONDS, memory: int = MEMORY) -> None:
        self._world = world
        self.seconds = seconds
        self._memory = memory
        self._moments: list[_Moment] = []
        self._used = 0
        self.mark()

    @property
    def start(self) -> float:
        return self._moments[0].time

    @property
    def end(self) -> float:
        """The last snapshot's time."""
        return self._moments[-1].time

    def keep_up(self) -> None:
        """Take a snapshot if one is due."""
        interval = self.seconds * self._moments[-1].size / self._memory
        if self._world.time - self.end >= interval:
            self.mark()

    def mark(self) -> None:
        """Take a snapshot now. Whatever came after it, before a rewind, is forgotten."""
        world = self._world
        self._forget_from(world.time - _ROUNDING)
        size = _BYTES_A_WORLD + _BYTES_A_THING * (len(world.balls) + len(world.obstacles) + len(world.links))
        # The old go first, so that the new one can reuse their memory.
        while self._moments and (self._used + size > self._memory or self.start < world.time - self.seconds):
            self._used -= self._moments.pop(0).size
        ids = np.fromiter(map(attrgetter("id"), world.balls), np.int64, len(world.balls))
        self._moments.append(_Moment(world.time, world.snapshot(), size, ids, world.positions))
        self._used += size

    def go_to(self, time: float) -> None:
        """Restore the snapshot nearest to `time`. Stepping from there is exact."""
        self._world.restore(self._around(time)[0].snapshot)

    def show(self, time: float) -> None:
        """Pose the world between two snapshots, for smooth scrubbing. Call `go_to` before stepping it."""
        near, far = self._around(time)
        self._world.restore(near.snapshot)
        if near is far:
            return
        # Balls may have come or gone between the two.
        _, mine, theirs = np.intersect1d(near.ids, far.ids, assume_unique=True, return_indices=True)
        positions = near.positions.copy()
        positions[mine] += (
            (far.positions[theirs] - positions[mine]) * (time - near.time) / (far.time - near.time)
        )
        self._world.positions = positions
        for obstacle in self._world.obstacles:
            if obstacle.angular_velocity:
                obstacle.angle += obstacle.angular_velocity * (time - near.time)

    def forget_future(self) -> None:
        self._forget_from(self._world.time + _ROUNDING)

    def _forget_from(self, time: float) -> None:
        while self._moments and self.end >= time:
            self._used -= self._moments.pop().size

    def _around(self, time: float) -> tuple[_Moment, _Moment]:
        """The moments on either side of `time`, the nearer first. Past an end, both are that end."""
        index = bisect.bisect_left(self._moments, time, key=attrgetter("time"))
        before, after = self._moments[max(index - 1, 0)], self._moments[min(index, len(self._moments) - 1)]
        return (before, after) if time - before.time < after.time - time else (after, before)
