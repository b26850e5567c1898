"""Rebounds from a cushion, against measurements and against pooltool 0.6.0, which is a simulator."""

import math
import random

import numpy as np
import pytest
from support.measures import near
from support.on_cloth import (
    RADIUS,
    cushion,
    heading,
    on_cloth,
    run_losing_energy,
)

from carom import Bounds, Vec2, Wall
from carom.billiards import PoolBall, Table, strike


def rebound(speed, degrees, rail=None, **tip):
    """The ball, just after it has met the cushion along y = 0 at that angle."""
    ball = PoolBall((0, 0.03))
    strike(ball, speed, Vec2.from_polar(1, -math.radians(degrees)), **tip)
    rail = rail or cushion()
    on_cloth(ball, rail).step(1, until=rail)
    return ball


def settled(ball):
    """The velocity at which it will roll, since sliding keeps the angular momentum about the cloth."""
    return (ball.velocity * 5 + ball.roll * 2) / 7


@pytest.mark.parametrize("speed", [0.5, 2, 7])
def test_a_rolling_ball_sent_square_settles_as_in_pooltool(speed):
    assert settled(rebound(speed, 90, height=0.4)) / speed == near((0, 0.548), 0.002)


def test_a_cushion_with_more_grip_strips_more_of_the_roll():
    rails = [Wall((-1, 0), (1, 0), elasticity=0.85, friction=friction) for friction in (0.05, 0.14, 0.2, 0.3)]
    assert np.diff([settled(rebound(1, 90, rail, height=0.4)).y for rail in rails]).min() > 0.05


def test_an_obstacle_with_no_friction_is_a_plain_wall():
    ball = rebound(1, 90, Wall((-1, 0), (1, 0), elasticity=0.85, friction=0), height=0.4)
    assert ball.velocity == near(ball.roll * -0.85, 1e-12)


@pytest.mark.parametrize(
    ("speed", "degrees", "height", "side", "velocity", "roll", "spin"),
    [
        (1, 20, 0.4, 0, (0.8248, 0.2559), (0.8622, -0.2377), -9.6436),
        (2, 45, 0, 0, (0.9271, 1.0465), (-0.3239, 0.3267), -40.9236),
        (2, 90, 0.4, 0.4, (-0.4306, 1.5841), (-0.2902, -0.5805), 33.7065),
        (4, 60, -0.4, -0.4, (2.8475, 2.2364), (-1.4275, 1.2209), -68.5462),
        (1, 30, 0, 0.4, (0.6845, 0.3594), (-0.1069, 0.0271), 20.0841),
        (3, 75, 0.4, -0.2, (0.9041, 2.3496), (0.8625, -0.3364), -41.7307),
    ],
)
def test_a_ball_leaves_as_in_pooltool(speed, degrees, height, side, velocity, roll, spin):
    ball = rebound(speed, degrees, height=height, side=side)
    leaving = (*ball.velocity, *ball.roll, ball.angular_velocity * RADIUS)
    assert leaving == near((*velocity, *roll, spin * RADIUS), 0.003 * speed)


def test_a_lag_shot_ends_where_pooltools_does():
    world = Table.nine_foot().world()
    ball = world.add(PoolBall((0.635, 0.635)))
    strike(ball, 1.3, (1, 0), height=0.4)
    world.run_until_rest()
    assert ball.position == near((0.3641, 0.635), 0.005)


def test_a_ball_sent_into_a_corner_comes_straight_back():
    world = on_cloth(Bounds((0, 0, 2, 2), elasticity=0.85, friction=0.2))
    ball = world.add(PoolBall((0.3, 0.3)))
    strike(ball, 1, (-1, -1), height=0.4)
    assert len(world.step(0.6).hits) == 2
    assert heading(ball) == near(45, 1e-6)


@pytest.mark.parametrize("elasticity", [0, 0.85, 1])
@pytest.mark.parametrize("friction", [0.2, 0.5, 5])
@pytest.mark.parametrize("opening", [0.5, math.pi / 2, 2.5])
def test_no_spin_gains_energy_from_two_cushions_at_once(elasticity, friction, opening):
    chance = random.Random(0)
    options = {"elasticity": elasticity, "friction": friction}
    for _ in range(300):
        ball = PoolBall((RADIUS / math.sin(opening / 2), 0))
        ball.velocity = Vec2.from_polar(-chance.uniform(0.1, 3), chance.uniform(-opening, opening) / 2)
        ball.roll = Vec2.from_polar(chance.uniform(0, 3), chance.uniform(0, math.tau))
        ball.angular_velocity = chance.uniform(-100, 100)
        rails = [Wall((0, 0), Vec2.from_polar(1, side * opening / 2), **options) for side in (1, -1)]
        world = on_cloth(ball, *rails)
        before = world.energy
        assert world.step(1e-6).hits
        assert world.energy <= before


@pytest.mark.parametrize(("arrives", "leaves"), [(20, 8.4), (40, 25.2), (60, 48.7)])
def test_slow_rolling_ball_leaves_a_rail_at_the_measured_angle(arrives, leaves):
    ball = PoolBall((0, RADIUS + 0.001))
    strike(ball, 1, Vec2.from_polar(1, -math.radians(arrives)), height=0.4)
    on_cloth(ball, cushion()).step(0.6)
    assert ball.roll == near(ball.velocity, 1e-12)
    assert heading(ball) == near(leaves, 4)


@pytest.mark.parametrize("side", [-0.4, 0.4])
def test_side_spin_sends_a_ball_off_a_cushion_toward_the_side_that_was_struck(side):
    ball = PoolBall((0, 0))
    strike(ball, 2, (1, 0), side=side)
    on_cloth(ball, cushion((0.2, -1), (0.2, 1))).step(0.3)
    assert ball.velocity.x < 0
    assert ball.velocity.y * side < 0


@pytest.mark.parametrize("elasticity", [0, 0.85, 1])
@pytest.mark.parametrize("friction", [0.2, 0.5, 5])
def test_no_spin_gains_energy_from_a_cushion(elasticity, friction):
    chance = random.Random(0)
    for _ in range(300):
        ball = PoolBall((0, RADIUS))
        ball.velocity = Vec2.from_polar(chance.uniform(0.1, 3), -chance.uniform(0.05, 3.09))
        ball.roll = Vec2.from_polar(chance.uniform(0, 3), chance.uniform(0, math.tau))
        ball.angular_velocity = chance.uniform(-100, 100)
        world = on_cloth(ball, Wall((-1, 0), (1, 0), elasticity=elasticity, friction=friction))
        before = world.energy
        assert world.step(1e-6).hits
        assert world.energy <= before


@pytest.mark.parametrize("along", [0, 0.5])
@pytest.mark.parametrize("roll", [0.05, 1, 5])
def test_follow_into_a_cushion_spins_itself_out(roll, along):
    ball = PoolBall((0, RADIUS))
    ball.velocity, ball.roll = (along, 0), (along, -roll)
    world = on_cloth(ball, cushion())
    assert len(run_losing_energy(world)) < 5
    assert ball.position.y == near(RADIUS, 0.01 * RADIUS)
    assert ball.roll.length < 1e-9
