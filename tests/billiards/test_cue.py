"""The raised cue, squirt, and strokes in bulk, against Coriolis and Alciatore."""

import math

import numpy as np
import pytest
from support.measures import near

from carom import Ball, Cloth, Vec2, World, simulate
from carom.billiards import PoolBall, Table, rack, strike, stroke


def heading_once_rolling(ball):
    world = World(cloth=Cloth(rolling=0))
    world.add(ball)
    world.step(30)
    assert ball.roll == near(ball.velocity, 1e-9)
    return ball.velocity.angle


@pytest.mark.parametrize("aim", [0, 2.1])
@pytest.mark.parametrize("degrees", [5, 30, 60, 85])
@pytest.mark.parametrize(("side", "height"), [(0.3, 0), (-0.4, 0.2), (0.3, -0.4), (0, -0.3)])
def test_a_raised_cue_curves_the_ball_by_coriolis_angle(aim, degrees, side, height):
    ball, elevation = PoolBall((0, 0)), math.radians(degrees)
    strike(ball, 0.8, Vec2.from_polar(3, aim), side=side, height=height, elevation=elevation)
    assert ball.velocity == near(Vec2.from_polar(0.8, aim), 1e-12)
    turn = math.atan2(side * math.sin(elevation), math.cos(elevation) + height)
    assert Vec2.from_polar(1, heading_once_rolling(ball)) == near(Vec2.from_polar(1, aim - turn), 1e-9)


def test_the_spin_is_that_of_an_impulse_along_the_cue():
    ball = Ball((0, 0), 0.03, mass=0.2, inertia=0.5)
    strike(ball, 2, (1, 0), side=0.3, height=-0.2, elevation=0.7)
    along, up = np.array([math.cos(0.7), 0, -math.sin(0.7)]), np.array([math.sin(0.7), 0, math.cos(0.7)])
    arm = 0.03 * (np.array([0, -0.3, 0]) - 0.2 * up - math.sqrt(1 - 0.13) * along)
    spin = np.cross(arm, along * 0.2 * 2 / along[0]) / (0.5 * 0.2 * 0.03**2)
    assert ball.roll == near((0.03 * spin[1], -0.03 * spin[0]), 1e-12)
    assert ball.angular_velocity == pytest.approx(spin[2])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("side", "degrees"), [(0, 0), (0.1, 0.426), (0.25, 1.040), (0.5, 1.886)])
def test_squirt_is_alciatores_and_away_from_the_side_struck(side, degrees, sign):
    ball = PoolBall((0, 0))
    strike(ball, 2, (1, 0), side=sign * side, height=0.2, mass_ratio=30)
    assert ball.speed == pytest.approx(2)
    assert math.degrees(ball.velocity.angle) == near(sign * degrees, 0.001)
    assert math.degrees(heading_once_rolling(ball)) == near(sign * degrees, 0.001)


def test_a_level_cue_with_no_mass_ratio_neither_squirts_nor_swerves():
    ball = PoolBall((0, 0))
    strike(ball, 2, (1, 0), side=0.5, height=-0.3)
    assert (ball.velocity, ball.roll.y) == ((2, 0), 0)


def test_a_centred_tip_gives_no_spin_at_any_elevation():
    ball = PoolBall((0, 0))
    strike(ball, 1, (0, 1), elevation=math.pi / 2)
    assert (ball.velocity, ball.roll, ball.angular_velocity) == ((0, 1), (0, 0), 0)


def test_strokes_in_bulk_equal_single_ones_bit_for_bit():
    rng = np.random.default_rng(0)
    options = {
        "speed": rng.uniform(0.5, 4, 12),
        "direction": rng.normal(size=(12, 2)),
        "side": rng.uniform(-0.4, 0.4, 12).tolist(),
        "height": rng.uniform(-0.4, 0.4, 12),
        "elevation": rng.uniform(0, 1.2, 12),
        "mass_ratio": rng.uniform(15, 50, 12),
    }
    table = Table.nine_foot()
    world = table.world()
    cue, *_ = [world.add(ball) for ball in rack(table, "nine_ball", 0)]
    outcomes = simulate(world, cue, **stroke(**options))
    for index in range(12):
        twin = world.copy()
        strike(twin.balls[0], **{name: values[index] for name, values in options.items()})
        twin.run_until_rest(60)
        assert (twin.positions == outcomes.positions[index][~outcomes.removed[index]]).all()


def test_one_value_stands_for_every_stroke():
    velocity, spin, roll = stroke(2, (0, 5), side=[0.1, -0.2, 0], height=0.4)
    assert velocity.tolist() == roll.tolist() == [[0, 2]] * 3
    assert spin == pytest.approx(np.array([0.1, -0.2, 0]) * 2 * 2.5 / 0.028575)
    assert stroke([], (1, 0)).velocity.shape == (0, 2)


def test_a_stroke_spins_the_ball_that_it_is_given():
    launch = stroke(2, (1, 0), side=0.5, ball=Ball((0, 0), 10, inertia=0.5))
    assert dict(launch) == {"velocity": (2, 0), "angular_velocity": 0.2, "roll": (0, 0)}


@pytest.mark.parametrize(
    ("error", "name", "options"),
    [
        (ValueError, "elevation.*radians", {"elevation": 45}),
        (ValueError, "elevation", {"elevation": -0.01}),
        (ValueError, "elevation", {"elevation": math.nan}),
        (ValueError, "upright.*elevation", {"elevation": math.pi / 2, "side": 0.2}),
        (TypeError, "elevation", {"elevation": None}),
        (ValueError, "mass_ratio", {"mass_ratio": 0}),
        (TypeError, "mass_ratio", {"mass_ratio": "30"}),
        (ValueError, "side and height", {"side": 0.9, "height": 0.9}),
        (ValueError, "speed", {"speed": -1}),
    ],
)
def test_a_bad_stroke_is_refused_by_name_and_changes_nothing(error, name, options):
    ball, options = PoolBall((0, 0)), {"speed": 1, "direction": (1, 0)} | options
    with pytest.raises(error, match=name):
        strike(ball, **options)
    assert ball.kinetic_energy == 0
    with pytest.raises(error, match=name):
        stroke(**options)


@pytest.mark.parametrize(
    ("message", "options"),
    [
        (r"elevation\[1\]", {"elevation": np.array([0, 2.0])}),
        ("side=1.0 and height=0.5 in stroke 2", {"side": [0, 0, 1], "height": 0.5}),
        ("direction must point somewhere.*stroke 1", {"direction": [(1, 0), (0, 0)]}),
        ("2 for speed and 3 for side", {"speed": [1, 2], "side": [0, 0, 0]}),
    ],
)
def test_a_bad_stroke_among_many_is_pointed_out(message, options):
    with pytest.raises(ValueError, match=message):
        stroke(**{"speed": 1, "direction": (1, 0)} | options)
