"""`rack`, which sets the balls up for a break, with the small random gaps that a real rack has."""

import math
import random
from collections.abc import Collection
from itertools import accumulate
from typing import Literal

from carom._core import checks
from carom._core.checks import shown
from carom.billiards._balls import PoolBall
from carom.billiards._equipment import EQUIPMENT
from carom.billiards._plans import D_RADIUS, Plan
from carom.billiards._table import Table, plan_of
from carom.vec import Vec2

# A place is reached from the apex by so many steps back toward +y, and so many back toward -y.
_Place = tuple[int, int]
_TRIANGLE = [(up, down) for up in range(5) for down in range(5 - up)]
_DIAMOND = [(up, down) for up in range(3) for down in range(3)]
_APEX = (0, 0)
_MIDDLE = (1, 1)
_BACK_CORNERS = ((4, 0), (0, 4))

# In metres: the mean gap between neighbours in a row, and the mean gap that is added on every side.
# Gaps within rows do no harm. Any gap between rows sends the blow to the corners, and leaves a cluster.
_GAPS = {"tight": (0.0, 0.0), "snug": (0.0002, 0.0), "loose": (0.0002, 0.001)}
# In metres: the least gap between the pink and the red at the apex, which may not touch.
_PINK_GAP = 0.0001


def rack(
    table: Table,
    game: Literal["eight_ball", "nine_ball", "snooker", "three_cushion"] = "eight_ball",
    seed: int | None = None,
    *,
    packing: Literal["tight", "snug", "loose"] = "snug",
) -> tuple[PoolBall, ...]:
    """New balls to add to a world, in order of `number`: the cue ball is first, placed for the break.

    `game` must be one that is played on the table.

    In a "snug" rack each ball touches those in front, with about 0.2 mm between neighbours in a row. A
    "tight" one has no gaps. A "loose" one has about 1 mm all round, and breaks as badly as a real one.
    `seed` fixes the order of the balls and the gaps; None gives a new rack each time.
    """
    plan = plan_of(table)
    balls, _, _, games = EQUIPMENT[plan.kind]
    _check_choice("game", game, games, f" on a {plan.kind} table")
    _check_choice("packing", packing, _GAPS)
    rng = random.Random(checks.seed(seed))
    if game == "snooker":
        spots = _snooker_spots(plan, balls.radius, packing, rng)
    elif game == "three_cushion":
        spots = [*enumerate([plan.break_spots()[0], plan.head_spot, plan.foot_spot])]
    else:
        places = _eight_ball_places(rng) if game == "eight_ball" else _nine_ball_places(rng)
        racked = [plan.foot_spot + offset for offset in _offsets(places, balls.radius, packing, rng)]
        spots = [*enumerate([plan.head_spot - (balls.radius, 0), *racked])]
    return tuple(PoolBall(spot, number, table=table) for number, spot in spots)


def _check_choice(name: str, value: object, choices: Collection[str], where: str = "") -> None:
    if not isinstance(value, str) or value not in choices:
        kind = ValueError if isinstance(value, str) else TypeError
        raise kind(f"{name} must be {' or '.join(map(repr, choices))}{where}, got {shown(value)}")


def _snooker_spots(plan: Plan, radius: float, packing: str, rng: random.Random) -> list[tuple[int, Vec2]]:
    """Each ball's number and place. The cue ball is in the D, between the brown and the yellow."""
    offsets = _offsets(_TRIANGLE, radius, packing, rng)
    apex = plan.foot_spot + Vec2(2 * radius + _PINK_GAP, 0) - offsets[0]
    reds = [(1, apex + offset) for offset in offsets]
    return [(0, plan.head_spot + Vec2(-radius, D_RADIUS / 2)), *reds, *enumerate(plan.color_spots(), 2)]


def _eight_ball_places(rng: random.Random) -> list[_Place]:
    """The 8 in the middle, and a solid and a stripe at the back corners."""
    solid, stripe = rng.sample(_BACK_CORNERS, 2)
    fixed = {8: _MIDDLE, rng.randint(1, 7): solid, rng.randint(9, 15): stripe}
    return _dealt(_TRIANGLE, fixed, rng)


def _nine_ball_places(rng: random.Random) -> list[_Place]:
    return _dealt(_DIAMOND, {1: _APEX, 9: _MIDDLE}, rng)


def _dealt(places: list[_Place], fixed: dict[int, _Place], rng: random.Random) -> list[_Place]:
    """The place of each ball, from the 1 up."""
    free = [place for place in places if place not in fixed.values()]
    rng.shuffle(free)
    return [fixed[number] if number in fixed else free.pop() for number in range(1, len(places) + 1)]


def _offsets(places: list[_Place], radius: float, packing: str, rng: random.Random) -> list[Vec2]:
    """Each ball's offset from the apex. Steps that slant more than 30 degrees leave gaps within rows."""
    row_gap, slack = _GAPS[packing]
    pitch = 2 * radius + slack

    def edge(side: int) -> list[Vec2]:
        sines = [0.5 + rng.random() * row_gap / pitch for _ in range(4)]
        steps = [Vec2(math.sqrt(1 - sine * sine), side * sine) * pitch for sine in sines]
        return list(accumulate(steps, initial=Vec2(0, 0)))

    def nudge() -> Vec2:
        # Within half the slack, so that no two balls overlap.
        return Vec2.from_polar(slack / 2 * rng.random(), rng.uniform(0, math.tau))

    upper, lower = edge(1), edge(-1)
    return [upper[up] + lower[down] + nudge() for up, down in places]
