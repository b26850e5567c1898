"""How firm piles are, and that balls come to rest and stay on the ground."""

import math

import numpy as np
import pytest
from support.measures import GRAVITY, near, worst_overlap

import carom


@pytest.mark.parametrize("seed", range(2))
def test_real_marbles_are_firm_and_come_to_rest(stage, seed):
    random = np.random.default_rng(seed)
    stage.begin(gravity=(0, -9.81))
    stage.box(0, 0, 0.14, 0.6)
    for index in range(200):
        row, column = divmod(index, 8)
        spot = (0.0105 + 0.017 * column + random.uniform(-4e-4, 4e-4), 0.01 + 0.017 * row)
        stage.ball(spot, 0.008, 0.5, friction=0.3)
    stage.run_to(5)
    assert worst_overlap(stage.world) < 0.1
    assert stage.world.at_rest


@pytest.mark.parametrize("seed", range(6))
def test_a_box_of_fruit_rests_soon_after_the_last_is_dropped(stage, seed):
    random = np.random.default_rng(seed)
    stage.begin(gravity=GRAVITY)
    stage.box(0, 0, 500, 1000)
    for index in range(40):
        radius = random.uniform(12, 50)
        stage.ball((random.uniform(55, 445), 900), radius, 0.1, mass=radius**2 / 100, friction=0.4)
        stage.run_to(0.5 * (index + 1))
    stage.run_to(30)
    # Nothing slows a ball that rolls in a gap under the pile. About one box in two hundred still has one.
    restless = [ball for ball in stage.world.balls if not ball.at_rest]
    assert len(restless) <= 1
    assert all([each.other for each in ball.contacts] == [*stage.world.obstacles] for ball in restless)


def test_rolling_resistance_holds_a_ball_on_top_of_another(stage):
    def slide(rolling_resistance):
        stage.begin(gravity=GRAVITY)
        stage.chain([(-200, 200), (0, 0), (200, 200)])
        options = {"friction": 1, "rolling_resistance": rolling_resistance}
        height = 100 * math.sqrt(2)
        stage.ball((0, height), 100, 0, mass=100, **options)
        ball = stage.ball((110 * math.sin(0.03), height + 110 * math.cos(0.03)), 10, 0, **options)
        stage.run_to(1.5)
        return stage.position(ball).x - 110 * math.sin(0.03)

    assert slide(0.1) == near(0, 0.1)
    assert slide(0) > 20


@pytest.mark.parametrize("seed", range(5))
def test_balls_come_to_rest_on_rough_ground(seed):
    random = np.random.default_rng(seed)
    xs = np.arange(0, 2001, 10)
    rows, columns = np.mgrid[0:130, 0:2000] + 0.5
    world = carom.World(gravity=(0, 900))
    world.add(carom.Terrain(rows > np.interp(columns, xs, 100 + random.uniform(-9, 9, len(xs)))))
    world.add(carom.Bounds((0, -400, 2000, 530)))
    spots = np.c_[np.linspace(10, 1990, 150), random.uniform(-300, 50, 150)]
    options = {"elasticity": 0.7, "friction": 0.2, "rolling_resistance": 0.05}
    world.add_balls(spots, 5, velocity=random.normal(0, 300, (150, 2)), **options)
    world.step(20)
    assert world.at_rest


@pytest.mark.parametrize("start", [0, 0.7, 4])
@pytest.mark.parametrize("scale", [1, 0.003, 40])
def test_a_ball_keeps_its_speed_round_a_hole_in_terrain(start, scale):
    rows, columns = np.mgrid[0:300, 0:300] + 0.5
    world = carom.World()
    world.add(carom.Terrain(np.hypot(rows - 150, columns - 150) > 120, scale=scale))
    outward = carom.Vec2(scale, 0).rotated(start)
    position = outward * 109.7 + (150 * scale, 150 * scale)
    ball = world.add(
        carom.Ball(position, 10 * scale, velocity=outward.rotated(math.pi / 2) * 600, elasticity=0.2)
    )
    world.step(math.tau * 110 / 600)
    assert 570 < ball.velocity.length / scale < 600.001


@pytest.mark.parametrize("rate", [60, 144])
@pytest.mark.parametrize("spin", [20, -20])
def test_a_driven_wheel_stays_on_hilly_terrain(rate, spin):
    rows, columns = np.mgrid[0:300, 0:3000] + 0.5
    world = carom.World(gravity=(0, 900))
    world.add(carom.Terrain(rows > 200 + 30 * np.sin(columns / 120)))
    wheel = world.add(carom.Ball((1500, 180), 12, friction=1, elasticity=0))
    hits = airborne = 0
    for frame in range(6 * rate):
        wheel.angular_velocity = spin
        events = world.step(1 / rate)
        if frame >= rate:
            hits += len(events.hits)
            airborne += not wheel.contacts
    assert abs(wheel.position.x - 1500) > 1000
    assert (hits, airborne) == (0, 0)
