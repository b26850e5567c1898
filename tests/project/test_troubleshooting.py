"""The messages that docs/troubleshooting.md quotes, and the traps and limits that the manual tells of."""

import re

import numpy as np
import pytest
from support import ROOT

from carom import Ball, Block, Peg, Terrain, Wall, World, record


def step_on_an_endless_floor():
    world = World()
    world.add(Wall((-1e20, 600), (1e20, 600)))
    world.add(Ball((0, 0), 12))
    world.step(1)


MISTAKES = {
    "gravity must be a pair of finite numbers, got 980": lambda: World(gravity=980),
    "elasticity must be a number from 0 to 1, got 1.2": lambda: Ball((0, 0), 1, elasticity=1.2),
    "... is already in another world; remove it from that one first": lambda: World().add(
        World().add(Ball((0, 0), 1))
    ),
    "add ... to a world before moving it": lambda: Block((0, 0, 1, 1)).move_to((5, 5), duration=1),
    "... reaches, or would in this step, more than 1e+13 times the radius of ...": step_on_an_endless_floor,
}


@pytest.mark.parametrize("quote", MISTAKES)
def test_a_quoted_message_is_the_real_one(quote):
    assert f"`{quote}`" in (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")
    with pytest.raises((TypeError, ValueError), match=".+".join(map(re.escape, quote.split("...")))):
        MISTAKES[quote]()


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (lambda: Terrain(np.broadcast_to(True, (10**5, 10**5))), "262,144 tiles"),
        (lambda: Terrain(np.broadcast_to(1.0, (1, 10**9))), "262,144 tiles"),
        (lambda: Terrain([[True] * 10**5] * 10**5), "262,144 tiles"),
        (lambda: World().aim(Ball((0, 0), 1), (9, 0), speed=1, bounces=10**6, max_time=1e6), "1,000"),
        (lambda: World().aim(Ball((0, 0), 1), (9, 0), duration=1, bounces=10**6), "1,000"),
        (lambda: record(World(), "never.csv", 1e9), "10,000,000 frames"),
        (lambda: record(World(), "never.html", 1e9, fps=0.01), "10,000,000 frames"),
    ],
)
def test_an_absurd_size_is_refused_with_the_limit_that_the_manual_gives(call, limit):
    assert limit in (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    with pytest.raises(ValueError, match=f"limit .*{limit}"):
        call()


def test_breaks_after_does_not_collect_a_coin():
    world = World()
    coin = world.add(Peg((50, 0), 5, sensor=True, breaks_after=1))
    world.add(Ball((0, 0), 1, velocity=(100, 0)))
    assert [enter.sensor for enter in world.step(1).enters] == [coin]
    assert coin in world


@pytest.mark.parametrize(("together", "angle"), [(False, 0), (True, 1)])
def test_a_second_move_to_cancels_a_turn_unless_it_has_the_angle_too(together, angle):
    world = World()
    paddle = world.add(Block((0, 0, 10, 2)))
    paddle.move_to(angle=1, duration=1)
    paddle.move_to((50, 0), 1 if together else None, duration=1)
    world.step(2)
    assert (*paddle.position, paddle.angle) == pytest.approx((50, 0, angle))


def test_aim_from_inside_the_shooter_finds_nothing_until_it_is_ignored():
    world = World(gravity=(0, 980))
    tank = world.add(Block((80, 90, 40, 20)))
    assert world.aim(Ball((100, 100), 4), (400, 100), speed=700) == []
    assert len(world.aim(Ball((100, 100), 4, ignores=tank), (400, 100), speed=700)) == 2
