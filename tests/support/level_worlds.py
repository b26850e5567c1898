"""Random worlds whose obstacles are read from a drawing or a Tiled map. Each function takes a `Maker`."""

import math
import tempfile
from pathlib import Path

import carom
from carom import Vec2
from support import tiled_maps
from support.random_worlds import add_if_clear


def _in_level(make, name, text):
    """The level's obstacles in a box, with balls. Levels are in pixels, so that is the unit."""
    make.corner, make.unit = Vec2(0, 0), 1
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text, encoding="utf-8")
        level = carom.load(Path(folder, name))
    world = make.box()
    for obstacle in level.obstacles:
        level.remove(obstacle)
        world.add(obstacle)
    speed = make.rng.choice([100, 1000, 20000])
    for _ in range(make.rng.choice([5, 30])):
        add_if_clear(world, make.ball(speed, sensor=make.rng.random() < 0.1))
    return world


def _figure(rng):
    x, y, size = rng.randrange(40, 360), rng.randrange(40, 360), rng.choice([8, 40, 90])

    def points(count):
        return " ".join(
            f"{rng.uniform(-size, size):.2f},{rng.uniform(-size, size):.2f}" for _ in range(count)
        )

    shape = rng.choice(
        [
            f'rect width="{size}" height="30" rx="{rng.choice([0, 4, 15])}"',
            f'ellipse rx="{size}" ry="{rng.choice([3, 30])}"',
            f'polygon points="{points(5)}"',
            f'path d="M 0,0 C {points(3)} S {points(2)} Z"',
            f'path fill-rule="evenodd" d="M-60-60h120v120h-120Z M0-40A40,{size / 3} 0 1 0 1-40Z"',
        ]
    )
    paint = rng.choice(["", "", f'fill="none" stroke="red" stroke-width="{rng.choice([1, 12])}"'])
    return f'<{shape} {paint} transform="translate({x} {y}) rotate({rng.choice([0, math.e * x])})"/>'


def drawing(make):
    return _in_level(make, "level.svg", random_drawing(make.rng))


def tiled_map(make):
    return _in_level(make, "level.tmx", random_map(make.rng))


def random_drawing(rng):
    figures = "".join(_figure(rng) for _ in range(rng.choice([1, 3])))
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">{figures}</svg>'


def random_map(rng):
    round_ = tiled_maps.thing("<ellipse/>", id=1, x=0, y=4, width=32, height=28)
    tiles = [tiled_maps.tile(*each) for each in enumerate([tiled_maps.SQUARE, tiled_maps.SLOPE, round_])]
    flips, share = (0, 0, tiled_maps.H, tiled_maps.V, tiled_maps.D), rng.choice([0.1, 0.4])
    rows = [
        [rng.choice([1, 1, 2, 3]) | rng.choice(flips) if rng.random() < share else 0 for _ in range(12)]
        for _ in range(12)
    ]
    rows[6][6] = 1
    return tiled_maps.tmx(tiled_maps.tileset(*tiles), tiled_maps.layer(rows), width=12, height=12)
