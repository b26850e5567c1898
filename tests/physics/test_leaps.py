"""A world in which no ball is held leaps over many ticks at once. Nothing that a user sees may show it."""

import math
import random

import numpy as np
import pytest

from carom import Ball, Bounds, Peg, Terrain, Wall, World


def lonely(**options):
    world = World(gravity=options.pop("gravity", (0, 0)))
    world.add(Bounds((0, 0, 1000, 1000)))
    world.add(Peg((300, 500), 40, sensor=True))
    return world, world.add(Ball((100, 500), 10, velocity=(130, 0), **options))


@pytest.mark.parametrize(
    "options", [{}, {"linear_drag": 0.2}, {"deceleration": 9}, {"gravity": (0, 70), "elasticity": 0.3}]
)
def test_a_pause_at_any_time_changes_nothing(options):
    whole, _ = lonely(**options)
    sliced, rng = whole.copy(), random.Random(1)
    expected, events = whole.step(20).to_array().tolist(), []
    while sliced.time < 19:
        events += sliced.step(rng.choice([1 / 60, 0.25, rng.random()])).to_array().tolist()
    events += sliced.step(20 - sliced.time).to_array().tolist()
    assert events == expected
    assert sliced.checksum() == whole.checksum()


@pytest.mark.parametrize("speed", [0.01, 3.3, 47.1, 100.9])
def test_run_until_rest_ends_with_the_tick_in_which_the_last_ball_stops(speed):
    world, ball = lonely(deceleration=12)
    ball.velocity = (0, -speed)
    world.run_until_rest()
    assert world.time == pytest.approx(math.ceil(speed / 12 * 60) / 60)


def test_whole_ticks_add_up_exactly():
    world, _ = lonely()
    for frame in range(1, 601):
        world.step(1 / 60)
        assert world.time == frame / 60


@pytest.mark.parametrize("when", [1, 1.2345, 3.999])
def test_an_edit_in_mid_leap_takes_effect_then(when):
    world, ball = lonely(elasticity=1)
    world.step(when)
    ball.velocity = (0, 50)
    late = world.add(Ball((900, 100), 5, lifetime=2.5))
    (removal,) = world.step(3).removals
    assert (removal.thing, removal.time) == (late, pytest.approx(when + 2.5))
    assert ball.position == pytest.approx((100 + 130 * when, 650))


def test_a_contact_that_begins_in_mid_leap_holds():
    world = World(gravity=(0, 10))
    world.add(Wall((-99, 21), (99, 21)))
    ball = world.add(Ball((0, 0), 1, velocity=(3, 0), elasticity=0))
    assert [hit.time for hit in world.step(5).hits] == pytest.approx([2])
    assert ball.position == pytest.approx((15, 20))


def test_each_tick_of_a_leap_has_its_own_budget_of_hits():
    """Together they have more than one tick allows."""
    world = World()
    world.add(Bounds((0, 0, 2.0001, 9)))
    ball = world.add(Ball((1.00005, 4), 1, velocity=(3, 0), elasticity=1))
    world.step(2)
    assert (ball.speed, ball.hit_count) == pytest.approx((3, 60_000), abs=1)


def test_a_leap_that_is_cut_short_while_a_ball_slows_to_a_stop():
    """The sensor cuts it. `make sanitize` sees a skin that is not finite when the terrain is searched."""
    world = World()
    world.add(Bounds((0, 0, 400, 400)))
    world.add(Terrain(np.ones((20, 20), bool)))
    world.add(Peg((200, 200), 30, sensor=True))
    slowing = world.add(Ball((50, 100), 10, velocity=(300, 0), deceleration=200))
    world.add(Ball((300, 200), 10, velocity=(-200, 0)))
    world.step(5)
    assert slowing.position == pytest.approx((50 + 300**2 / (2 * 200), 100))
