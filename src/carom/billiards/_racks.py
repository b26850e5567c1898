"""The balls, set up for a break."""

import math
import numbers
import random
from typing import Literal

from carom import _checks
from carom._checks import shown
from carom.billiards._balls import RADIUS, PoolBall
from carom.billiards._table import Table
from carom.vec import Vec2

_ROWS = {"eight_ball": (1, 2, 3, 4, 5), "nine_ball": (1, 2, 3, 2, 1)}
# Places are counted row by row from the apex.
_MIDDLE = 4
_BACK_CORNERS = (10, 14)

_gap = _checks.Range("a number of metres from 0 to 0.01", 0, 0.01)


def rack(
    table: Table,
    game: Literal["eight_ball", "nine_ball"] = "eight_ball",
    seed: int | None = None,
    *,
    gap: float = 0.0002,
) -> tuple[PoolBall, ...]:
    """New balls to add to a world, in order of `number`: the cue ball is first, just behind the head string.

    `gap` is the mean space between neighbours, in metres: 0 is a perfectly tight rack and 0.002 a loose one.
    `seed` fixes the order of the balls and the unevenness of the gaps; None gives a new rack each time.
    """
    if not isinstance(table, Table):
        raise TypeError(f"table must be a Table, got {shown(table)}")
    if not isinstance(game, str) or game not in _ROWS:
        kind = ValueError if isinstance(game, str) else TypeError
        raise kind(f"game must be 'eight_ball' or 'nine_ball', got {shown(game)}")
    if seed is not None and not isinstance(seed, numbers.Integral):
        raise TypeError(f"seed must be an int or None, got {shown(seed)}")
    gap = _gap("gap", gap)

    chance = random.Random(None if seed is None else int(seed))
    order = _eight_ball_order(chance) if game == "eight_ball" else _nine_ball_order(chance)
    balls = [PoolBall((table.head_string - RADIUS, table.foot_spot.y))]
    for number, place in zip(order, _places(_ROWS[game], 2 * RADIUS + gap), strict=True):
        # Each keeps within half a gap of its place, so no two overlap.
        nudge = Vec2.from_polar(gap / 2 * math.sqrt(chance.random()), chance.uniform(0, math.tau))
        balls.append(PoolBall(table.foot_spot + place + nudge, number))
    return tuple(sorted(balls, key=lambda ball: ball.number))


def _places(rows: tuple[int, ...], pitch: float) -> list[Vec2]:
    return [
        Vec2(row * math.sqrt(3) / 2, place - (count - 1) / 2) * pitch
        for row, count in enumerate(rows)
        for place in range(count)
    ]


def _eight_ball_order(chance: random.Random) -> list[int]:
    """The 8 in the middle, and a solid and a stripe at the back corners."""
    corners = chance.sample([chance.randint(1, 7), chance.randint(9, 15)], 2)
    return _shuffled_around({_MIDDLE: 8} | dict(zip(_BACK_CORNERS, corners, strict=True)), 15, chance)


def _nine_ball_order(chance: random.Random) -> list[int]:
    """The 1 at the apex, and the 9 in the middle."""
    return _shuffled_around({0: 1, _MIDDLE: 9}, 9, chance)


def _shuffled_around(fixed: dict[int, int], count: int, chance: random.Random) -> list[int]:
    others = [number for number in range(1, count + 1) if number not in fixed.values()]
    chance.shuffle(others)
    return [fixed[place] if place in fixed else others.pop() for place in range(count)]
