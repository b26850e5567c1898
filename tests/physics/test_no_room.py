"""Balls that overlap, are pinched or buried, or lose their support."""

import itertools
import math

import numpy as np
import pytest
from support.measures import GRAVITY, near, worst_overlap

import carom

# ---- Overlap


@pytest.mark.parametrize("speed", [50, 0.5])
@pytest.mark.parametrize("distance", [38, 15])
@pytest.mark.parametrize("elasticity", [1, 0.5])
def test_overlapping_balls_that_approach_bounce(stage, speed, distance, elasticity):
    stage.begin()
    left = stage.ball((0, 0), 20, elasticity, velocity=(speed, 0))
    right = stage.ball((distance, 0), 20, elasticity, velocity=(-speed, 0))
    hits = stage.hits_to(4)
    assert stage.velocity(left) == near((-elasticity * speed, 0), 1e-6)
    assert stage.velocity(right) == near((elasticity * speed, 0), 1e-6)
    assert [hit.time for hit in hits] == [0]
    assert worst_overlap(stage.world) < 0.001


def test_a_gas_that_is_wrapped_by_setting_positions_keeps_its_energy():
    random = np.random.default_rng(1)
    world = carom.World()
    spots = list(itertools.product(range(15, 400, 30), repeat=2))
    world.add_balls(spots, 8, velocity=random.normal(0, 150, (len(spots), 2)), elasticity=1)
    energy = world.energy
    for _ in range(600):
        world.step(1 / 60)
        world.positions = world.positions % 400
    assert world.energy == pytest.approx(energy, rel=1e-6)


def test_particles_born_on_one_spot_keep_their_velocities(stage):
    stage.begin()
    velocities = np.random.default_rng(1).normal(0, 200, (60, 2))
    balls = [stage.ball((0, 0), 3, 0.8, velocity=velocity) for velocity in velocities]
    hits = stage.hits_to(1)
    assert len(hits) == 60 * 59 / 2
    assert np.array([stage.velocity(ball) for ball in balls]) == near(velocities, 1e-6)
    assert worst_overlap(stage.world) < 0


def test_balls_that_stop_before_they_have_parted_still_come_apart(stage):
    stage.begin()
    for side in (-1, 1):
        stage.ball((side, 0), 10, velocity=(side * 60, 0), deceleration=2000)
    assert len(stage.hits_to(3)) == 1
    assert worst_overlap(stage.world) < 0.01


# ---- Pinches


@pytest.mark.parametrize("goal", [(30, 670), (20, 660), (45, 685)])
@pytest.mark.parametrize("duration", [0.3, 0.1, 1.5])
def test_a_pinched_ball_is_not_shot_out(stage, goal, duration):
    stage.begin()
    stage.box(0, 0, 400, 700)
    ball = stage.ball((18, 682), 18, 0.8)
    stage.peg((100, 610), 30).move_to(stage.point(goal), duration=duration)
    peg_speed = math.dist((100, 610), goal) / duration
    fastest = max(stage.velocity(ball).length for _ in stage.watch(duration + 1, 0.003))
    assert fastest < 1000 / 307 * peg_speed


def test_an_elastic_ball_that_slips_out_of_a_pinch_goes_on(stage):
    stage.begin()
    stage.box(0, 0, 400, 600)
    ball = stage.ball((20, 490), 8, velocity=(-100, 200))
    stage.block(60, 500, 100, 20).move_to(stage.point((50, 510)), duration=0.1)
    stage.run_to(2)
    assert 0.7 < stage.velocity(ball).length / math.hypot(100, 200) < 1.5


def test_an_arc_that_is_flung_across_a_ball_gives_it_no_more_than_its_own_speed():
    world = carom.World()
    world.add(carom.Bounds((0, 0, 400, 400)))
    ball = world.add(carom.Ball((30, 30), 20, friction=0.3, inertia=0.5, quadratic_drag=0.01))
    world.add(carom.Arc((170, 185), 30, 0, 2, friction=0.5)).move_to((0, 0), 0, duration=1e-4)
    for _ in range(20):
        world.step(1e-5)
        assert ball.velocity.length < 4 * math.hypot(170, 185) / 1e-4


# ---- Support


def stack_of_three(stage, **lowest):
    stage.begin(gravity=(0, 980))
    stage.wall((0, 50), (200, 50))
    return [stage.ball((100, y), 10, 0.8, **(lowest if y == 40 else {})) for y in (40, 20, 0)]


def assert_fallen(stage, balls):
    # A stack of two may topple in a turned pose, but neither may hang in the air.
    lower, upper = (stage.position(ball) for ball in balls)
    assert lower.y == near(40, 0.1) or lower.y > 50
    assert upper.y == near(40, 0.1) or upper.y > 50 or (upper - lower).length == near(20, 0.1)


@pytest.mark.parametrize("lifetime", [4.998, 4.99999, 0.2499, 0.4999, 3.1])
def test_balls_fall_when_their_support_expires(stage, lifetime):
    _, *others = stack_of_three(stage, lifetime=lifetime)
    stage.run_to(lifetime + 5)
    assert_fallen(stage, others)


@pytest.mark.parametrize("time", [4.998, 4.99999, 0.4999])
def test_balls_fall_when_their_support_is_captured(stage, time):
    _, *others = stack_of_three(stage)
    stage.peg((100 - 1000 * time - 2, 40), 2, captures=True, velocity=(1000, 0))
    stage.run_to(time + 5)
    assert len(stage.world.balls) == 2
    assert_fallen(stage, others)


def test_a_stack_falls_as_one_when_its_floor_is_removed(stage):
    stage.begin(gravity=GRAVITY)
    floor = stage.floor()
    for x in (-10.01, 10.01):
        stage.wall((x, -1000), (x, 500))
    balls = [stage.ball((0, 10 + 20 * index), 10, 0) for index in range(20)]
    stage.run_to(5)
    assert stage.world.at_rest
    stage.world.remove(floor)
    stage.run_to(6)
    assert stage.position(balls[-1]).y - stage.position(balls[0]).y == near(380, 2)
    assert [stage.velocity(ball).y for ball in balls] == near([-1000] * 20, 2)


# ---- Easing out


@pytest.mark.parametrize("scale", [1, 0.003, 40])
@pytest.mark.parametrize("x", [380, 20])
def test_a_ball_buried_beside_a_wall_eases_out_into_the_air(scale, x):
    world = carom.World(gravity=(0, 980 * scale))
    terrain = world.add(carom.Terrain(np.mgrid[0:300, 0:400][0] >= 250, scale=scale))
    world.add(carom.Bounds((0, 0, 400 * scale, 300 * scale)))
    ball = world.add(carom.Ball((x * scale, 245 * scale), 5 * scale))
    world.step(0.5)
    terrain.fill(((360 if x == 380 else 40) * scale, 240 * scale), 40 * scale)
    world.step(5)
    assert world.within(ball.position, 4.9 * scale) == [ball]
    assert 0 < ball.position.x < 400 * scale
    assert ball.position.y < 250 * scale


@pytest.mark.parametrize("seed", range(3))
def test_a_ball_that_grows_in_a_corner_eases_out_and_the_pile_rests(stage, seed):
    random = np.random.default_rng(seed)
    stage.begin(gravity=(0, -980))
    stage.box(0, 0, 100, 400)
    spots = [(6 + index % 9 * 11 + random.uniform(-0.4, 0.4), 6 + index // 9 * 11) for index in range(40)]
    balls = [stage.ball(spot, 5, 0.2, friction=0.3) for spot in spots]
    stage.run_to(6)
    corner = min(balls, key=lambda ball: sum(stage.position(ball)))
    corner.radius = 20 * stage.pose.scale
    stage.run_to(36)
    assert min(stage.position(corner)) > 19
    assert worst_overlap(stage.world) < 0.15
    assert stage.world.at_rest
