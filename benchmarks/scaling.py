"""Times carom with a million balls, one unusual ball, bullets, a sleeping pile and a busy machine."""

import dataclasses
import itertools
import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import carom
from benchmarks import scenes
from benchmarks.crowds import warmed_up
from benchmarks.engines import Carom
from benchmarks.scenes import RADIUS, Scene
from benchmarks.timing import duration, in_turns, ratio, verdict

MILLION = 1_000_000


def million() -> None:
    verdict("a gas of a million peaks at {:.0f} bytes a ball", _peak(scenes.gas, MILLION), at_most=1000)
    _scale(scenes.gas(10_000), scenes.gas(MILLION), at_most=2)


def big_pile() -> None:
    print(f"a pile of 100,000 peaks at {_peak(scenes.pile, 100_000):.0f} bytes a ball")
    _scale(scenes.pile(10_000), scenes.pile(100_000), at_most=1.5)


def _scale(small: Scene, large: Scene, *, at_most: float) -> None:
    factor = len(large.positions) // len(small.positions)
    few, many = (warmed_up(Carom.of(scene), scene) for scene in (small, large))
    short, long = in_turns([lambda: [few.step() for _ in range(factor)], many.step], rounds=15)
    each = [taken / factor for taken in short]
    print(f"{small.name}: {duration(each)} a step; {large.name}: {duration(long)}")
    verdict("{:.2f} times as long for each ball", ratio(long, short), at_most=at_most)


def _peak(make: Callable[[int], Scene], count: int) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(_bytes_a_ball, make, count).result()


def _bytes_a_ball(make: Callable[[int], Scene], count: int) -> float:
    """The growth of the process's peak, with the Python objects and the events of a step."""
    scene = make(count)
    before = memory("VmRSS")
    warmed_up(Carom.of(scene, threads=2), scene)
    return (memory("VmHWM") - before) / count


def memory(kind: str) -> int:
    """Linux's own count, since `getrusage` starts a new process at its parent's peak."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in lines if line.startswith(kind))


def outliers() -> None:
    scene = scenes.gas(10_000)
    center = np.divide(scene.size, 2)
    is_clear = np.hypot(*(scene.positions - center).T) > 102 * RADIUS
    hollow = dataclasses.replace(
        scene, positions=scene.positions[is_clear], velocities=scene.velocities[is_clear]
    )
    odd_ones = {
        # It is so light that it keeps its speed, and does not heat the gas.
        "100 times the speed": (
            scene,
            carom.Ball(center, RADIUS, velocity=(12e3, 16e3), mass=1e-4, elasticity=1),
        ),
        "100 times the radius": (hollow, carom.Ball(center, 100 * RADIUS, elasticity=1)),
        "a billion radii away": (scene, carom.Ball((1e9 * RADIUS, 1e9 * RADIUS), RADIUS, velocity=(200, 0))),
    }
    for name, (base, odd_one) in odd_ones.items():
        plain, odd = warmed_up(Carom.of(base), base), Carom.of(base)
        odd.world.add(odd_one)
        usual, taken = in_turns([plain.step, warmed_up(odd, base).step], rounds=15, calls=5)
        print(f"gas with one ball at {name}: {duration(taken)} a step, against {duration(usual)}")
        verdict("{:.2f} times as long", ratio(taken, usual), at_most=1.5)


def layers() -> None:
    """Bullets that ignore each other, all on top of each other. Some are replaced in every frame."""
    for teams in (["red"], ["red", "blue"]):
        for replaced in (0, 0.01):
            frames = [_bullet_frame(count, teams, replaced) for count in (1000, 10_000)]
            few, many = in_turns(frames, rounds=15, calls=10)
            print(
                f"{' and '.join(teams)} bullets, with {replaced:.0%} replaced:"
                f" {duration(few)} a frame for 1,000, and {duration(many)} for 10,000"
            )
            verdict("{:.1f} times as long", ratio(many, few), at_most=15)


def _bullet_frame(count: int, teams: list[str], replaced: float) -> Callable[[], None]:
    rng = np.random.default_rng(0)
    world = carom.World()
    world.add(carom.Bounds((-RADIUS, -RADIUS, 22 * RADIUS, 22 * RADIUS)))
    layer_names = itertools.cycle(teams)

    def fire() -> carom.Ball:
        position, velocity = rng.uniform(0, 20 * RADIUS, 2), rng.normal(0, 20 * RADIUS, 2)
        return world.add(
            carom.Ball(
                position, RADIUS, velocity=velocity, elasticity=1, layer=next(layer_names), ignores=teams
            )
        )

    def frame() -> None:
        for _ in range(round(replaced * count)):
            world.remove(bullets.popleft())
            bullets.append(fire())
        world.step(1 / 60)

    bullets = deque(fire() for _ in range(count))
    return frame


def sleeping() -> None:
    scene = scenes.pile(10_000)
    awake, asleep = warmed_up(Carom.of(scene), scene), Carom.of(scene, sleep=True)
    asleep.world.run_until_rest(120)
    if not asleep.world.at_rest:
        sys.exit("the pile did not come to rest")
    visited = Carom.of(scene, sleep=True)
    visited.world = asleep.world.copy()
    visited.world.add(carom.Ball((100, 560), RADIUS, velocity=(200, 0), gravity_scale=0, elasticity=1))
    busy, *quiet = in_turns([awake.step, asleep.step, warmed_up(visited, scene).step], rounds=11, calls=10)
    for name, taken in zip(("asleep", "asleep under a flying ball"), quiet, strict=True):
        print(f"{scene.name}, {name}: {duration(taken)} a step, against {duration(busy)} awake")
        verdict("{:.4f} of its cost", ratio(taken, busy), at_most=0.02)


def busy() -> None:
    """Threads on a machine whose cores all have other work."""
    scene = scenes.pile(10_000)
    steps = [warmed_up(Carom.of(scene, threads=threads), scene).step for threads in (1, 2)]
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count() or 1)]
    try:
        one, two = in_turns(steps, rounds=15, calls=30)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    print(f"{scene.name} on a busy machine: {duration(one)} a step on one thread, {duration(two)} on two")
    verdict("two take {:.2f} times as long", ratio(two, one), at_most=1.25)
