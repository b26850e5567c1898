"""`World.trace` and the `Trace` that it returns, which say where all the balls will be."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carom._core import checks
from carom._core.arrays import read_only
from carom._core.checks import Floats
from carom.world import World

# In ticks. A time that is no further in the past is the present, but for rounding.
_ROUNDING = 1e-6


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Trace:
    """Every ball's future, from `World.trace`, as read-only arrays."""

    ids: NDArray[np.int64]
    """The ball in each column."""
    times: Floats
    """The world's time in each row."""
    positions: Floats
    """Its shape is (times, balls, 2). It is NaN once a ball has been removed."""
    velocities: Floats
    """Likewise."""

    def __repr__(self) -> str:
        return f"<Trace of {len(self.ids)} balls at {len(self.times)} times>"


def trace(world: World, times: Any) -> Trace:
    """See `World.trace`."""
    times = checks.column("times", times, checks.finite)
    checks.check_rows("times", len(times), len(world.ids))
    steps = np.diff(times, prepend=world.time)
    if len(backward := np.flatnonzero(steps < -_ROUNDING * world.tick)):
        row = backward[0]
        earlier = (
            f"times[{row - 1}], which is {times[row - 1]:g}" if row else f"the world's time, {world.time:g}"
        )
        raise ValueError(f"times[{row}] must not be before {earlier}, got {times[row]:g}")
    engine, handles = world._engine.copy(None), world._ball_handles()
    positions, velocities = np.empty((2, len(times), len(handles), 2))
    for row, dt in enumerate(np.maximum(steps, 0).tolist()):
        engine.step(dt, (), False, world._most_threads)
        engine.take_events()
        engine.read_motions(handles, positions[row], velocities[row])
    return Trace(world.ids, read_only(times), read_only(positions), read_only(velocities))
