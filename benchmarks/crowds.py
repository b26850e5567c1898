"""The gas and the pile."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from benchmarks import scenes
from benchmarks.engines import Carom, Engine, peers
from benchmarks.scenes import RADIUS, Scene
from benchmarks.timing import duration, in_turns, ratio, verdict


def gas() -> None:
    race(scenes.gas(1_000), target=1.5, calls=40)
    race(scenes.gas(10_000), target=1.5, calls=10)


def pile() -> None:
    race(scenes.pile(2_000), target=1, calls=20)
    race(scenes.pile(10_000), target=1, calls=6)


def scaling(build: Callable[[int], Scene]) -> None:
    pair = [build(10_000), build(100_000)]
    engines = [warmed_up(Carom(scene), scene) for scene in pair]
    small, large = in_turns([engine.step for engine in engines], rounds=9, calls=5)
    print(f"{pair[0].name}: {duration(small)} a step; {pair[1].name}: {duration(large)}")
    verdict("ten times the balls take {:.1f} times as long", ratio(large, small), at_most=15)


def race(scene: Scene, *, target: float, calls: int) -> None:
    engines = [warmed_up(engine, scene) for engine in (Carom(scene), *peers(scene))]
    times = in_turns([engine.step for engine in engines], rounds=11, calls=calls)
    print(f"{scene.name:<16}    a step  / carom  worst overlap  energy change  escaped")
    for engine, taken in zip(engines, times, strict=True):
        print(
            f"  {engine.name:<14}{duration(taken):>10}{ratio(taken, times[0]):>9.2f}{quality(engine, scene)}"
        )
    lead = min(ratio(taken, times[0]) for taken in times[1:])
    verdict("{:.2f} times as fast as the fastest peer", lead, at_least=target)


def warmed_up(engine: Engine, scene: Scene) -> Engine:
    for _ in range(scene.warm_up):
        engine.step()
    return engine


def quality(engine: Engine, scene: Scene) -> str:
    positions, velocities = engine.state()
    energy = (
        f"{(velocities**2).sum() / (scene.velocities**2).sum() - 1:+.1e}" if scene.elasticity == 1 else "-"
    )
    escaped = ((positions < 0) | (positions > scene.size)).any(axis=1).sum()
    return f"{worst_overlap(positions):>13.2f} r{energy:>15}{escaped:>9}"


def worst_overlap(positions: NDArray[np.float64]) -> float:
    """In radii. With the balls sorted along x, compare each with those ever further down the list."""
    ordered = positions[positions[:, 0].argsort()]
    nearest = 2 * RADIUS
    for apart in range(1, len(ordered)):
        offsets = ordered[apart:] - ordered[:-apart]
        if offsets[:, 0].min() > 2 * RADIUS:
            break
        nearest = min(nearest, np.hypot(*offsets.T).min())
    return 2 - nearest / RADIUS
