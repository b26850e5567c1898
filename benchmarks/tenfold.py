"""Measures the time and memory of links, curves, levels and `simulate`, at a usual size and tenfold."""

import io
import math
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import carom
from benchmarks.scaling import memory
from benchmarks.shots import open_table
from benchmarks.timing import duration


def chain(count: int) -> None:
    """A second of a chain of rods, which falls from level."""
    world = carom.World(gravity=(0, 980))
    last = (0, 0)
    for ball in world.add_balls([(10 * (index + 1), 0) for index in range(count)], 4):
        world.add(carom.Rod(ball, last))
        last = ball
    world.step(1)


def pendulums(count: int) -> None:
    """A second of balls that each swing on a rope."""
    world = carom.World(gravity=(0, 980))
    for index in range(count):
        world.add(carom.Rope(world.add(carom.Ball((300 * index + 100, 0), 4)), (300 * index, 0)))
    world.step(1)


def curve(count: int) -> None:
    """Making a curve through points, and a second of 100 balls on it."""
    world = carom.World(gravity=(0, 980))
    world.add(carom.Curve([(30 * index, 100 + 20 * math.sin(index)) for index in range(count)]))
    world.add_balls([(25 * index + 50, 50) for index in range(100)], 5)
    world.step(1)


def drawing(count: int) -> None:
    """Loading an SVG of filled paths, each of two Bézier curves."""
    paths = "".join(
        f'<path d="M{index % 50 * 40} {index // 50 * 40}c9-9 25-9 30 {index % 7}s-20 30-30 {index % 11}z"/>'
        for index in range(count)
    )
    _load("level.svg", f'<svg xmlns="http://www.w3.org/2000/svg">{paths}</svg>')


def tiles(count: int) -> None:
    """Loading a Tiled map, in which a random third of the cells are solid."""
    cells = ",".join("01"[int(each < 1 / 3)] for each in np.random.default_rng(1).random(count))
    size, grid = f'width="{count // 100}" height="100"', 'tilewidth="32" tileheight="32"'
    tile = '<tile id="0"><objectgroup><object x="0" y="0" width="32" height="32"/></objectgroup></tile>'
    inside = f'<tileset firstgid="1" {grid}>{tile}</tileset><layer {size}><data encoding="csv">{cells}</data>'
    _load("level.tmx", f'<map orientation="orthogonal" {size} {grid}>{inside}</layer></map>')


def shots(count: int) -> None:
    """`simulate` on a pool table of 16 balls, on one thread."""
    world, cue, velocities = open_table()
    carom.simulate(world, cue, velocity=np.resize(velocities, (count, 2)), threads=1)


USUAL_SIZES = {chain: 100, pendulums: 1000, curve: 1000, drawing: 200, tiles: 20_000, shots: 20_000}


def report() -> None:
    print("time, and growth of the peak of memory")
    for job, usual in USUAL_SIZES.items():
        cells = []
        for count in (usual, 10 * usual):
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                seconds, size = fresh.submit(_measure, job, count).result()
            cells.append(f"{count:>10,}:{duration([seconds]):>9}{size / 1e6:>7.1f} MB")
        print(f"  {job.__name__:<10}{''.join(cells)}", flush=True)


def _measure(job: Callable[[int], None], count: int) -> tuple[float, int]:
    job(100)  # For the imports.
    before, start = memory("VmRSS"), time.process_time()
    job(count)
    return time.process_time() - start, memory("VmHWM") - before


def _load(name: str, text: str) -> None:
    file = io.BytesIO(text.encode())
    file.name = name
    carom.load(file)
