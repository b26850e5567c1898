"""The sandbox's demo: a script that visits each scene and uses each tool, as a person would."""

import math
from collections.abc import Iterator
from typing import TypeAlias

from carom import Vec2
from . import tools
from .rules import TICK, Playground
from .tools import Tool

Script: TypeAlias = Iterator[None]
Point: TypeAlias = tuple[float, float]

# Few enough for a preview among others.
PIT_BALLS = 360
_HAND_SPEED = 900


def tour(play: Playground) -> Script:
    """It yields once a tick, for ever."""
    while True:
        yield from _pit(play)
        yield from _hexagon(play)
        yield from _rings(play)
        yield from _cradle(play)
        yield from _ships(play)
        yield from _galton(play)
        play.open("pit", PIT_BALLS)


def _pit(play: Playground) -> Script:
    play.hand.size = 2
    play.move((200, 70))
    yield from _stroke(play, tools.POUR, [(200, 70), (760, 90)], 1.2)
    yield from _stroke(play, tools.BLAST, [(300, 560)], 1.3)
    yield from _rewind(play, 1.7)
    yield from _stroke(play, tools.ATTRACT, [(250, 400), (300, 220), (520, 170), (730, 240)], 2.4)
    yield from _stroke(play, tools.ERASE, [(730, 240)], 0.05)
    yield from _wait(1)


def _hexagon(play: Playground) -> Script:
    play.open("hexagon")
    play.hand.size = 1.5
    yield from _stroke(play, tools.PEG, [(400, 330), (560, 330)], 0.6)
    yield from _wait(1.2)
    yield from _stroke(play, tools.BLAST, [(480, 520)], 2)


def _rings(play: Playground) -> Script:
    play.open("rings")
    yield from _stroke(play, tools.CURVE, [(30, 220), (45, 300), (100, 365), (190, 380)], 0.7)
    yield from _stroke(play, tools.WALL, [(930, 300), (800, 360)], 0.4)
    yield from _stroke(play, tools.POUR, [(70, 110), (90, 130)], 0.8)
    yield from _stroke(play, tools.REPEL, [(800, 520), (620, 570)], 1.5)
    yield from _wait(1.5)


def _cradle(play: Playground) -> Script:
    play.open("cradle")
    play.tool = tools.GRAB
    # The last ball is caught at the top of its second swing, and dropped from higher.
    yield from _glide(play, (864, 300), 1.5)
    yield from _wait(2.55)
    yield from _stroke(play, tools.GRAB, [(864, 300), (905, 225), (923, 140), (923, 140)], 0.9)
    yield from _wait(1.5)
    yield from _stroke(play, tools.ROPE, [(250, 120), (60, 60)], 0.5)
    yield from _wait(1.5)
    yield from _stroke(play, tools.ERASE, [(290, 190), (670, 190)], 0.8)
    yield from _wait(1.5)


def _ships(play: Playground) -> Script:
    play.open("ships")
    yield from _wait(2)
    yield from _stroke(play, tools.BLAST, [(300, 330)], 2)
    yield from _rewind(play, 1.5)
    yield from _wait(1)


def _galton(play: Playground) -> Script:
    play.open("galton")
    play.tool = tools.GRAB
    yield from _glide(play, (860, 110), 0.6)
    yield from _wait(16)


def _stroke(play: Playground, tool: Tool, points: list[Point], seconds: float) -> Script:
    """Go to the first point, and drag through the rest. With one point, hold there."""
    play.tool = tool
    yield from _glide(play, points[0], (play.hand.point - points[0]).length / _HAND_SPEED)
    play.press()
    legs = points[1:] or points
    for point in legs:
        yield from _glide(play, point, seconds / len(legs))
    play.release()


def _glide(play: Playground, end: Point, seconds: float) -> Script:
    start, ticks = play.hand.point, math.ceil(seconds / TICK)
    for tick in range(1, ticks + 1):
        play.move(start + (Vec2(*end) - start) * (tick / ticks))
        yield


def _rewind(play: Playground, seconds: float) -> Script:
    for _ in _wait(seconds / 1.5):
        play.scrub(play.time - 1.5 * TICK)
        yield
    play.stop_scrubbing()


def _wait(seconds: float) -> Script:
    return iter([None] * round(seconds / TICK))
