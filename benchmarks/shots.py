"""Times ordinary pool shots and aiming, beside the release. It runs this file in a process of its own."""

import math
import time
from collections.abc import Callable

import numpy as np

import carom
from benchmarks import release
from benchmarks.prediction import aims
from benchmarks.timing import duration, in_turns, ratio, verdict
from carom.billiards import PoolBall, Table

SHOTS = 4000
ROUNDS = 5


def simulate() -> None:
    world, cue, velocities = open_table()
    jobs = [
        lambda threads=threads: carom.simulate(world, cue, velocity=velocities, threads=threads)
        for threads in (1, 2)
    ]
    one, two, old = [], [], []
    for _ in range(ROUNDS):
        for job, taken in zip(jobs, (one, two), strict=True):
            taken.append(_seconds(job) / SHOTS)
        old.append(release.call("shots", "time_rollouts"))
    hits = jobs[0]().hit_counts.sum(axis=1).mean()
    print(f"pool shots at 1 to 4 m/s on an open table, to rest; the balls have {hits:.0f} hits between them")
    for name, taken in {"the release's rollouts": old, "simulate": one, "on two threads": two}.items():
        print(f"  {name:<24}{duration(taken):>10}{1 / np.median(taken):>9,.0f} a second")
    verdict("{:.1f} times as fast as the release", ratio(old, one), at_least=10)
    verdict("{:.2f} times as fast on two threads", ratio(one, two), at_least=1.8)


def aim() -> None:
    old = release.call("shots", "time_aims")
    print(f"{'aiming over terrain, at':<28}{'now':>10}{'the release':>13}")
    leads = []
    for name, now, before in zip(aims(), time_aims(), old, strict=True):
        leads.append(ratio(before, now))
        print(f"  {name:<26}{duration(now):>10}{duration(before):>13}{leads[-1]:>7.1f} times")
    verdict("at worst, {:.1f} times as fast as the release", min(leads), at_least=20)


def time_aims() -> list[list[float]]:
    return in_turns(list(aims().values()), rounds=3)


def time_rollouts() -> float:
    world, cue, velocities = open_table()
    some = velocities[: SHOTS // 10].tolist()

    def shoot(copy: carom.World, velocity: list[float]) -> object:
        copy[cue.id].velocity = velocity
        copy.run_until_rest()
        return copy.positions

    return _seconds(lambda: carom.rollouts(world, shoot, some)) / len(some)


def open_table() -> tuple[carom.World, carom.Ball, np.ndarray]:
    """Sixteen balls that lie at random, and strokes in every direction."""
    table, random = Table.nine_foot(), np.random.default_rng(1)
    world = table.world()
    while len(world.balls) < 16:
        spot = random.uniform(0.1, (table.length - 0.1, table.width - 0.1))
        if not world.within(spot, 0.04):
            world.add(PoolBall(spot))
    world.step(1)
    angles, speeds = random.uniform(0, math.tau, SHOTS), random.uniform(1, 4, SHOTS)
    return world, world.balls[0], np.column_stack([speeds * np.cos(angles), speeds * np.sin(angles)])


def _seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start
