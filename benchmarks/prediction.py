"""Times copies, snapshots, prediction, aiming and rollouts."""

import copy
import statistics
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pymunk

import carom
from benchmarks.timing import duration, in_turns, ratio, verdict

FRAME = 1 / 60
RADIUS = 0.028575
TABLE = (0, 0, 2.54, 1.27)


def copies() -> None:
    world = _racked()
    world.balls[0].velocity = (8, 0)
    world.step(0.3)
    space = _space_like(world)
    snapshot = world.snapshot()
    jobs = {
        "pymunk's Space.copy": space.copy,
        "copy": world.copy,
        "snapshot": world.snapshot,
        "restore": lambda: world.restore(snapshot),
    }
    times = dict(zip(jobs, in_turns(list(jobs.values()), rounds=11, calls=30), strict=True))
    print("16 balls on a table")
    for name, taken in times.items():
        print(f"  {name:<22}{duration(taken):>10}")
    for name, target in (("copy", 10), ("restore", 100)):
        lead = ratio(times["pymunk's Space.copy"], times[name])
        verdict(name + " is {:.0f} times as fast as pymunk's copy", lead, at_least=target)


def predict() -> None:
    world, shot = _battlefield()
    lob = copy.copy(shot)
    lob.velocity = (420, -780)
    for name, ball in (("a lob that lands near the end", lob), ("a shell that wakes three of them", shot)):
        (taken,) = in_turns([partial(world.predict, ball, 3)], rounds=11, calls=20)
        print(f"three seconds on 2048 x 1024 terrain with 20 other balls, {name}: {duration(taken)}")
        verdict("{:.3f} of a 60 Hz frame", statistics.median(taken) / FRAME, at_most=0.1)


def aims() -> dict[str, Callable[[], list[carom.Vec2]]]:
    world, shot = _battlefield()
    return {
        "a point": lambda: world.aim(shot, (900, 500), speed=900),
        "a point out of range": lambda: world.aim(shot, (5000, 500), speed=900),
        "a ball": lambda: world.aim(shot, world.balls[10], speed=900),
        "a point, off one bounce": lambda: world.aim(shot, (900, 500), speed=900, bounces=1),
    }


def rollouts() -> None:
    world = _racked()
    angles = np.linspace(-0.02, 0.02, 600).tolist()
    with ProcessPoolExecutor(2) as pool:
        jobs = [
            lambda: carom.rollouts(world, _break_off, angles),
            lambda: carom.rollouts(world, _break_off, angles, executor=pool),
        ]
        jobs[1]()  # Starts the processes.
        one, two = in_turns(jobs, rounds=5)
    print(f"{len(angles)} breaks: {duration(one)} in this process, {duration(two)} on two others")
    verdict("{:.2f} times as fast on two", ratio(one, two), at_least=1.7)


def _break_off(world: carom.World, angle: float) -> float:
    world.balls[0].velocity = carom.Vec2.from_polar(8, angle)
    world.run_until_rest()
    return float(world.positions.std())


def _racked() -> carom.World:
    world = carom.World(cloth=carom.Cloth())
    world.add(carom.Bounds(TABLE, elasticity=0.85, friction=0.2))
    pitch = 2.001 * RADIUS
    rack = [
        (1.905 + row * pitch * 3**0.5 / 2, 0.635 + (place - row / 2) * pitch)
        for row in range(5)
        for place in range(row + 1)
    ]
    world.add_balls([(0.635, 0.635), *rack], RADIUS, elasticity=0.95, friction=0.05)
    return world


def _space_like(world: carom.World) -> pymunk.Space:
    space = pymunk.Space()
    corners = world.obstacles[0].points
    for index, corner in enumerate(corners):
        space.add(pymunk.Segment(space.static_body, tuple(corners[index - 1]), tuple(corner), 0))
    for ball in world.balls:
        body = pymunk.Body(1, 0.4 * RADIUS**2)
        body.position, body.velocity = tuple(ball.position), tuple(ball.velocity)
        space.add(body, pymunk.Circle(body, RADIUS))
    return space


def _battlefield() -> tuple[carom.World, carom.Ball]:
    """Hills with 20 balls at rest on them, and a shell that lands and bounces within three seconds."""

    def height(x: np.ndarray) -> np.ndarray:
        return 700 + 80 * np.sin(x / 170) + 25 * np.sin(x / 47)

    world = carom.World(gravity=(0, 600), air_velocity=(-60, 0))
    world.add(carom.Terrain(np.arange(1024)[:, None] > height(np.arange(2048))))
    xs = np.linspace(200, 1850, 20)
    world.add_balls(np.c_[xs, height(xs) - 20], 10, elasticity=0.1, friction=1, rolling_resistance=1)
    world.run_until_rest()
    return world, carom.Ball((100, 600), 4, velocity=(550, -550), linear_drag=0.1, elasticity=0.5)
