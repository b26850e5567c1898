"""`Outcomes`, which holds what came of each shot that `simulate` played."""

import operator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Booleans, Floats, shown
from carom.events import Events
from carom.prediction._futures import Start


class Shots(NamedTuple):
    """All that it takes to play any one of them again."""

    start: Start
    settings: list[tuple[int, Floats]]
    """Each option's offset in the ball's row, and its numbers for each shot, or for all."""
    max_time: float

    def replay(self, shot: int) -> Events:
        engine = self.start.engine.copy(None)
        engine.take_events()  # Any that were waiting came before the shot.
        for offset, rows in self.settings:
            engine.write(self.start.ball, offset, rows[shot % len(rows)].tolist())
        remaining = engine.step(self.max_time, (), True, 1)
        return Events(*engine.take_events(), remaining)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Outcomes:
    """What `simulate` found, as read-only arrays with a row for each shot and a column for each ball."""

    ids: NDArray[np.int64]
    """The ball in each column. A ball that is removed keeps its column."""
    positions: Floats
    """At the end, or where the ball was removed. Its shape is (shots, balls, 2)."""
    velocities: Floats
    """Likewise."""
    times: Floats
    """The world's time at the end of each shot."""
    removed: Booleans
    """Whether the ball was removed."""
    removed_by: NDArray[np.int64]
    """The id of what captured or broke it, or -1."""
    hit_counts: NDArray[np.intc]
    """Its hits during the shot."""
    first_hit: NDArray[np.int64]
    """For each shot, the id of the first thing that the shot ball hit, or -1."""
    _shots: Shots

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return f"<Outcomes of {len(self)} shots with {len(self.ids)} balls>"

    def events(self, i: int) -> Events:
        """The events of shot number `i`, which is flown again. They name your own things, not copies."""
        if not hasattr(i, "__index__"):
            raise TypeError(f"i must be the number of a shot, got {shown(i)}")
        if not -len(self) <= (shot := operator.index(i)) < len(self):
            raise IndexError(f"there is no shot {shot}: there are {len(self)}")
        return self._shots.replay(shot % len(self))
