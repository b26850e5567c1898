"""Plays one game scene in one engine. It times each frame, and samples the crowd between frames."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchmarks.engines import Crowd, Engine
from benchmarks.game_scenes import GameScene, Script
from benchmarks.quality import count_lost, overlaps

FRAMES_A_SAMPLE = 6


@dataclass(frozen=True)
class Run:
    engine: str
    times: NDArray[np.float64]
    """The processor's seconds for each frame."""
    lost: int
    worst_overlap: float
    typical_overlap: float
    """The mean, over the balls and the samples, of a ball's deepest overlap."""
    heights: NDArray[np.float64] | None
    """The balls' mean height over the floor in each sample, if there is gravity."""
    energy_change: float | None
    """As a share of the energy at the start, if the scene should keep it."""


def play(scene: GameScene, kind: type[Engine]) -> Run:
    engine = kind(scene.setting)
    script = scene.build(engine, np.random.default_rng(scene.seed))
    start = engine.state() if scene.elasticity == 1 and scene.friction == 0 and script is None else None
    times, samples = [], []
    with _no_collections():
        for frame in range(-scene.warm_up, scene.frames):
            times.append(_time_frame(scene, engine, script, frame))
            if frame >= 0 and (frame + 1) % FRAMES_A_SAMPLE == 0:
                samples.append(engine.state())
    end = engine.state()
    depths = np.concatenate([overlaps(crowd.positions, crowd.radii) for crowd in samples])
    return Run(
        engine.name,
        np.array(times[scene.warm_up :]),
        lost=count_lost(end.positions, scene.size) if scene.size else 0,
        worst_overlap=depths.max(),
        typical_overlap=depths.mean(),
        heights=np.array([_heights(scene, crowd).mean() for crowd in samples]) if scene.gravity else None,
        energy_change=_energy(scene, end) / _energy(scene, start) - 1 if start else None,
    )


def time_frames(scene: GameScene, kind: type[Engine]) -> list[float]:
    """Like `play`, with no samples."""
    engine = kind(scene.setting)
    script = scene.build(engine, np.random.default_rng(scene.seed))
    with _no_collections():
        times = [_time_frame(scene, engine, script, frame) for frame in range(-scene.warm_up, scene.frames)]
    return times[scene.warm_up :]


@contextmanager
def _no_collections() -> Iterator[None]:
    """One would be charged to whichever frame it fell in."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _time_frame(scene: GameScene, engine: Engine, script: Script | None, frame: int) -> float:
    started = time.process_time()
    if script:
        script(frame)
    if not scene.times_script:
        started = time.process_time()
    engine.step()
    return time.process_time() - started


def _heights(scene: GameScene, crowd: Crowd) -> NDArray[np.float64]:
    floor = scene.size[1] if scene.size else 0
    return floor - crowd.positions[:, 1]


def _energy(scene: GameScene, crowd: Crowd) -> float:
    """With no friction, nothing spins."""
    each = (crowd.velocities**2).sum(axis=1) / 2 + scene.gravity * _heights(scene, crowd)
    return (crowd.masses * each).sum()
