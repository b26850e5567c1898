"""Defines scenes in which the level is large, or the game asks many questions."""

import math
from collections import deque
from functools import partial

from numpy.random import Generator

from benchmarks.engines import Body, Engine
from benchmarks.game_scenes import HALL, GameScene, Script

LEVEL = (4000, 4000)
FAN = [(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))) for degrees in range(360)]


def rays(engine: Engine, random: Generator) -> Script:
    """360 rays of 200 a frame, in a gas of 5,000."""
    _gas(engine, random)
    return lambda frame: _cast_all_round(engine, (1000, 1000), 200)


def rays_tiles(engine: Engine, random: Generator) -> Script:
    """360 rays of 3,000 a frame, among 10,000 blocks: a light, or a lidar."""
    _blocks(engine)
    return lambda frame: _cast_all_round(engine, (2000, 2000), 3000)


def nearby(engine: Engine, random: Generator) -> Script:
    """500 searches of radius 30 a frame, in a gas of 5,000."""
    _gas(engine, random)
    spots = [(x, y) for x, y in random.uniform(50, 1950, (500, 2)).tolist()]

    def script(frame: int) -> None:
        for spot in spots:
            engine.near(spot, 30)

    return script


def obstacles(engine: Engine, random: Generator) -> None:
    """500 balls bounce among 10,000 blocks."""
    _blocks(engine)
    _wanderers(engine, random, 500)


def tiles_edited(engine: Engine, random: Generator) -> Script:
    """50 balls bounce among 10,000 blocks, of which one is swapped in each frame."""
    blocks = _blocks(engine)
    _wanderers(engine, random, 50)

    def script(frame: int) -> None:
        index = int(random.integers(len(blocks)))
        engine.remove(blocks[index])
        blocks[index] = _block(engine, index)

    return script


def movers(engine: Engine, random: Generator) -> None:
    """500 balls bounce among 1,024 bars that turn by 3 radians a second."""
    engine.add_box(HALL)
    for index in range(1024):
        engine.add_bar((60 + index % 32 * 60, 60 + index // 32 * 60), 16, 3)
    for index in range(500):
        engine.add_ball((30 + index % 25 * 60, 30 + index // 25 * 60), 4, tuple(random.normal(0, 200, 2)))


def fine_ground(engine: Engine, random: Generator) -> None:
    """500 balls of radius 15 fall on hills that are drawn as 4,000 segments, each half a pixel long."""
    engine.add_box((2000, 720))
    engine.add_line([(x / 2, 600 + 50 * math.sin(x / 200)) for x in range(4001)])
    for index in range(500):
        engine.add_ball((30 + index % 60 * 32 + random.uniform(0, 1), 200 + index // 60 * 32), 15)


def bullets(engine: Engine, random: Generator) -> Script:
    """Ten guns fire 50 bullets a frame, which pass through each other, and are removed after two seconds."""
    alive: deque[Body] = deque()
    for index in range(20):
        engine.add_peg((100 + index * 60, 1500), 15)

    def script(frame: int) -> None:
        for index in range(50):
            angle = frame * 0.1 + index % 5 * math.tau / 5
            velocity = (250 * math.cos(angle), 250 * math.sin(angle))
            alive.append(engine.add_bullet((200 + index // 5 * 100, 300), 3, velocity))
        while len(alive) > 6000:
            engine.remove(alive.popleft())

    return script


def _cast_all_round(engine: Engine, origin: tuple[float, float], distance: float) -> None:
    for direction in FAN:
        engine.cast(origin, direction, distance)


def _gas(engine: Engine, random: Generator) -> None:
    engine.add_box(HALL)
    pitch = HALL[0] / 71
    for index in range(5000):
        engine.add_ball(
            ((index % 71 + 0.5) * pitch, (index // 71 + 0.5) * pitch), 5, tuple(random.normal(0, 150, 2))
        )


def _blocks(engine: Engine) -> list[Body]:
    engine.add_box(LEVEL)
    return [_block(engine, index) for index in range(10_000)]


def _block(engine: Engine, index: int) -> Body:
    return engine.add_block((index % 100 * 40 + 10, index // 100 * 40 + 10, 16, 16))


def _wanderers(engine: Engine, random: Generator, count: int) -> None:
    for index in range(count):
        engine.add_ball((38 + index % 25 * 160, 38 + index // 25 * 160), 4, tuple(random.normal(0, 300, 2)))


_elastic = partial(GameScene, elasticity=1, friction=0, gravity=0)
_SCENES = (
    _elastic("rays", rays, size=HALL, frames=30),
    _elastic("rays_tiles", rays_tiles, size=LEVEL, frames=30),
    _elastic("nearby", nearby, size=HALL, frames=30),
    _elastic("tiles_edited", tiles_edited, size=LEVEL),
    _elastic("obstacles", obstacles, size=LEVEL),
    _elastic("movers", movers, size=HALL, frames=120),
    GameScene("fine_ground", fine_ground, size=(2000, 720), frames=180),
    _elastic("bullets", bullets, size=None, warm_up=120),
)
SCENES = {scene.name: scene for scene in _SCENES}
