"""`rollouts` runs a user's function on many copies of one world, in this process or on an executor."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Generic, TypeVar

from carom._core import checks
from carom._core.checks import shown
from carom.prediction._progress import counter
from carom.world import World, check_world

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Result = TypeVar("Result")


def rollouts(
    world: World,
    trial: Callable[[World, Item], Result],
    inputs: Iterable[Item],
    *,
    executor: Executor | None = None,
    progress: bool = False,
    batch_size: int | None = None,
) -> list[Result]:
    """Call `trial(copy_of_world, item)` for each item, and return the results in order.

    `executor` is any `concurrent.futures.Executor`, such as a process pool or Dask's
    `client.get_executor()`. It is sent the world once for each batch of at most `batch_size` items, and is
    left open. If trials raise, the earliest input's exception is raised here, with a note that names it.

    >>> from carom import Ball
    >>> world = World()
    >>> ball = world.add(Ball((0, 0), radius=1))
    >>> def travel(world, speed):
    ...     world[ball.id].velocity = (speed, 0)
    ...     world.step(2)
    ...     return round(world[ball.id].position.x)
    >>> rollouts(world, travel, [1, 2, 3])
    [2, 4, 6]
    """
    check_world(world)
    if not callable(trial):
        raise TypeError(f"trial must be a function of a world and an input, got {shown(trial)}")
    if not isinstance(inputs, Iterable):
        raise TypeError(f"inputs must be an iterable, got {shown(inputs)}")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise TypeError(f"executor must be a concurrent.futures.Executor or None, got {shown(executor)}")
    progress = checks.flag("progress", progress)
    size = None if batch_size is None else int(checks.count("batch_size", batch_size))

    items = list(checks.bounded("inputs", inputs))
    start = world.copy()
    edges = _edges(len(items), 1 if executor is None else size)
    batches = [_Batch(start, trial, items[first:end], first) for first, end in pairwise(edges)]
    results: list[Result] = []
    futures = []
    try:
        if executor is not None:
            for batch in batches:
                futures.append(executor.submit(_run, batch))
        # Only now, because the bar starts a thread, and a pool may fork when it is first given work.
        with counter(len(items), "trial", progress) as count:
            for index, batch in enumerate(batches):
                done = _run(batch) if executor is None else futures[index].result()
                results += done
                count(len(done))
    finally:
        for future in futures:
            future.cancel()
    return results


class _Batch(Generic[Item, Result]):
    """Not a tuple or a dataclass, which Dask would search for tasks of its own."""

    def __init__(
        self, world: World, trial: Callable[[World, Item], Result], items: list[Item], first: int
    ) -> None:
        self.world = world
        self.trial = trial
        self.items = items
        self.first = first
        self._token = os.urandom(16).hex()

    def __dask_tokenize__(self) -> str:
        """Or Dask would pickle the world just to name the task, and reuse the results of a like one."""
        return self._token


def _run(batch: _Batch[Item, Result]) -> list[Result]:
    results = []
    for index, item in enumerate(batch.items, batch.first):
        try:
            results.append(batch.trial(batch.world.copy(), item))
        except Exception as error:
            error.add_note(f"in the trial of inputs[{index}], which is {shown(item)}")
            raise
    return results


def _edges(count: int, size: int | None) -> list[int]:
    """Where each batch begins, and the last one ends."""
    if size is not None or count == 0:
        return [*range(0, count, size or 1), count]
    # An executor does not say how many workers it has. With a root, more inputs bring both more batches to
    # share out and less sending for each trial.
    batches = min(2 * math.ceil(math.sqrt(count)), count)
    return [count * batch // batches for batch in range(batches + 1)]
