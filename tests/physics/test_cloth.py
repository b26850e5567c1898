"""Balls on cloth, against the textbook and Alciatore's figures."""

import math
import random

import numpy as np
import pytest
from support.measures import near, worst_overlap
from support.on_cloth import (
    RADIUS,
    ROLLING,
    SLIDING,
    SPRING_ENERGY,
    cushion,
    heading,
    on_cloth,
    run_losing_energy,
    smooth_ball,
    touching_at,
)

from carom import Ball, Cloth, Radial, Vec2, World
from carom.billiards import PoolBall, strike

# ---- One ball


@pytest.mark.parametrize("speed", [0.01, 1, 13])
def test_ball_with_no_spin_starts_rolling_at_five_sevenths_of_its_speed(speed):
    ball = smooth_ball(velocity=(speed, 0))
    world = on_cloth(ball)
    world.step(2 * speed / (7 * SLIDING))
    assert ball.velocity == near((5 / 7 * speed, 0), 1e-10)
    assert ball.roll == near(ball.velocity, 1e-10)
    assert ball.position.x == near(12 * speed**2 / (49 * SLIDING), 1e-10)


def test_rolling_ball_stops_exactly():
    ball = smooth_ball(velocity=(0.6, 0.8), roll=(0.6, 0.8))
    on_cloth(ball).run_until_rest()
    assert ball.position == near(Vec2(0.6, 0.8) / (2 * ROLLING), 1e-10)
    assert ball.kinetic_energy == 0


def test_side_spin_dies_at_a_constant_rate_and_moves_nothing():
    ball = smooth_ball(angular_velocity=-21.8)
    world = on_cloth(ball)
    world.step(1)
    assert ball.angular_velocity == near(-10.9, 1e-10)
    assert not world.at_rest
    world.run_until_rest()
    assert (ball.angular_velocity, ball.position) == (0, (0, 0))
    assert ball.angle == near(-21.8, 1e-10)


def test_still_ball_with_roll_sets_off_at_two_sevenths_of_it():
    ball = smooth_ball(roll=(0, 1))
    world = on_cloth(ball)
    assert not world.at_rest
    world.step(2 / (7 * SLIDING))
    assert ball.velocity == near((0, 2 / 7), 1e-10)


@pytest.mark.parametrize("gravity, deceleration", [(3, 4), (8, 10), (6, 30), (5, 200)])
@pytest.mark.parametrize("velocity", [(0, 1), (0, -1), (1, 1), (0.3, -3)])
def test_puck_that_only_its_deceleration_can_hold_on_a_slope_stops(gravity, deceleration, velocity):
    world = World(gravity=(0, gravity), cloth=Cloth())
    puck = world.add(smooth_ball(velocity=velocity, deceleration=deceleration, inertia=math.inf))
    world.step(2)
    assert puck.velocity == (0, 0)


def test_ball_that_stops_where_a_field_is_at_the_limit_of_its_grip_does_not_hang():
    world = World(cloth=Cloth(gravity=6.86e7))
    world.add(Radial((0, 0), strength=233207029153710.3, falloff=1))
    world.step(0.11730539135071644)
    start = Vec2(-2380555.5151373707, -8049405.1131972745)
    ball = world.add(
        Ball(
            start,
            1.4e6,
            velocity=(180616.5593290118, 544205.8913373917),
            roll=(-15313.181334400824, -42283.89667042391),
            deceleration=1.4e7,
            linear_drag=50,
            inertia=1,
        )
    )
    # The field repels, and friction and drag only add to that.
    farthest = ball.speed**2 / (2 * (2.77e7 + 1.4e7))
    world.step(1)
    assert start.length - ball.position.length < farthest


# ---- Two balls


@pytest.mark.parametrize("cut", [5, 30, 60, 85])
def test_stun_parts_the_balls_at_a_right_angle(cut):
    cue, other = smooth_ball(velocity=(2, 0)), smooth_ball(touching_at(cut))
    on_cloth(cue, other).step(0.5)
    assert heading(other) - heading(cue) == near(90, 1e-6)


def test_rolling_half_ball_hit_deflects_the_cue_ball_by_the_natural_angle():
    cue = smooth_ball(velocity=(2, 0), roll=(2, 0))
    on_cloth(cue, smooth_ball(touching_at(30))).step(1)
    assert heading(cue) == near(-33.67, 0.005)


@pytest.mark.parametrize(("speed", "throw"), [(0.447, 4.72), (1.341, 3.55), (3.129, 1.70)])
def test_slow_cuts_throw_the_object_ball_more(speed, throw):
    cue, other = PoolBall((0, 0)), PoolBall(touching_at(30), 1)
    strike(cue, speed, (1, 0))
    on_cloth(cue, other).step(0.1)
    assert 30 - heading(other) == pytest.approx(throw, rel=0.1)


@pytest.mark.parametrize("speed", [1, 5])
def test_plain_balls_have_the_same_friction_at_any_speed(speed):
    cue, other = smooth_ball(velocity=(speed, 0), friction=0.05), smooth_ball(touching_at(30), friction=0.05)
    on_cloth(cue, other).step(0.1)
    assert 30 - heading(other) == near(math.degrees(math.atan(0.05)), 1e-6)


def test_side_spin_throws_the_object_ball_and_turns_it_like_a_gear():
    cue, other = PoolBall((0, 0)), PoolBall(touching_at(0), 1)
    strike(cue, 1, (1, 0), side=0.4)
    on_cloth(cue, other).step(0.01)
    assert other.velocity.y > 0
    assert other.angular_velocity < 0


@pytest.mark.parametrize("friction", [0, 0.06])
@pytest.mark.parametrize("height", [0, -0.2, -0.5])
@pytest.mark.parametrize("speed", [0.3, 1, 4])
def test_dead_straight_shot_ends_after_a_few_hits(speed, height, friction):
    cue = smooth_ball(elasticity=0.95, friction=friction)
    world = on_cloth(cue, smooth_ball((2 * RADIUS + 0.005, 0), 0.95, friction=friction))
    strike(cue, speed, (1, 0), height=height)
    world.run_until_rest(120)
    assert world.at_rest
    assert 1 <= cue.hit_count <= 3


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("roll", [0.05, 1, 5])
def test_follow_pushes_frozen_balls_along_and_keeps_their_momentum(roll, count):
    balls = [smooth_ball((2 * RADIUS * index, 0), 0.95) for index in range(count + 1)]
    balls[0].roll = (roll, 0)
    world = World(cloth=Cloth(rolling=0))
    for ball in balls:
        world.add(ball)
    for _ in range(200):
        before = world.energy
        world.step(0.01)
        assert world.energy <= before + SPRING_ENERGY
        assert worst_overlap(world) < 0.01
    # Neither sliding on the cloth nor a smooth contact changes the angular momentum about the cloth.
    assert sum(ball.velocity.x for ball in balls) == pytest.approx(2 / 7 * roll)


@pytest.mark.parametrize("roll", [0.05, 1, 5])
def test_follow_into_a_frozen_ball_comes_to_rest(roll):
    cue, other = PoolBall((0, 0)), PoolBall((2 * RADIUS, 0), 1)
    cue.roll = (roll, 0)
    world = on_cloth(cue, other)
    assert len(run_losing_energy(world)) < 20
    assert other.position.x > 2 * RADIUS
    assert worst_overlap(world) < 1e-3


# ---- Invariance


def three_ball_shot(turn=0.0, mirror=1, unit=1.0):
    """Swerve, throw and a cushion. Returns the world, and a function that undoes the pose."""

    def posed(x, y):
        return Vec2(x, mirror * y).rotated(turn) * unit

    world = World(cloth=Cloth(gravity=9.81 * unit))
    world.add(cushion(posed(1, -50), posed(1, 50)))
    for spot in [(0, 0), (0.4, 0.03), (0.7, 0.17)]:
        world.add(Ball(posed(*spot), RADIUS * unit, elasticity=0.95, friction=0.06))
    strike(world.balls[0], 2 * unit, posed(1, 0), side=0.3 * mirror, height=0.3)
    return world, lambda point: np.array(point.rotated(-turn) / unit) * (1, mirror)


@pytest.mark.parametrize(("turn", "mirror", "unit"), [(math.pi / 2, 1, 1), (0, -1, 1), (2.4, -1, 400)])
def test_shot_is_the_same_turned_mirrored_and_in_other_units(turn, mirror, unit):
    plain, _ = three_ball_shot()
    posed, undo = three_ball_shot(turn, mirror, unit)
    assert len(plain.run_until_rest().hits) == len(posed.run_until_rest().hits) >= 3
    assert np.array([undo(ball.position) for ball in posed.balls]) == near(plain.positions, 1e-9)


def test_shot_is_the_same_however_time_is_sliced():
    whole, _ = three_ball_shot()
    sliced, _ = three_ball_shot()
    chance = random.Random(0)
    whole.step(20)
    while sliced.time < 20:
        sliced.step(chance.expovariate(100))
    assert (whole.positions == sliced.positions).all()


@pytest.mark.parametrize(
    "options", [{"sliding": 0}, {"rolling": -1}, {"spin_decay": math.nan}, {"gravity": 0}]
)
def test_bad_cloth_is_refused_by_name(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Cloth(**options)
