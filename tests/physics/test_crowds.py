"""Dense crowds of lossy balls, which are moved by short steps and not impact by impact."""

import itertools
import math
import pickle

import numpy as np
import pytest
from support.measures import GRAVITY, near, worst_overlap

import carom


def pit(stage, elasticity, height=100, **options):
    """160 balls of radius 5, in loose rows that fall together."""
    random = np.random.default_rng(1)
    stage.begin(gravity=GRAVITY)
    box = stage.box(0, 0, 180, 600)
    for row, column in itertools.product(range(10), range(16)):
        spot = (6 + 11 * column + random.uniform(-0.4, 0.4), height + 11 * row)
        stage.ball(spot, 5, elasticity, **options)
    return box


def mean_height(stage):
    return np.mean([stage.position(ball).y for ball in stage.world.balls])


@pytest.mark.parametrize("elasticity", [0, 0.5, 0.9])
def test_a_pit_lands_without_gaining_energy_or_passing_its_cores(stage, elasticity):
    pit(stage, elasticity, friction=0.2)
    at_first = stage.energy()
    for _ in stage.watch(1.5, 0.037):
        assert stage.energy() <= at_first * (1 + 1e-9)
        assert worst_overlap(stage.world) < 0.55
    assert all(2.4 < x < 177.6 and y > 2.4 for x, y in map(stage.position, stage.world.balls))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("elasticity", [0.5, 0.8])
def test_balls_that_join_a_throng_beside_a_wall_do_not_pass_through_it(seed, elasticity):
    rows, columns = np.divmod(np.arange(2000), 72)
    xs = 5.5 + 11 * (columns + rows % 2 * 0.45) + np.random.default_rng(seed).uniform(-0.25, 0.25, 2000)
    world = carom.World(gravity=(0, 980))
    world.add(carom.Bounds((0, 0, 800, 720)))
    world.add_balls(np.c_[xs, 314.5 - 10.5 * rows], 5, elasticity=elasticity)
    for _ in range(70):
        world.step(1 / 60)
        assert ((world.positions > 2.4) & (world.positions < (797.6, 717.6))).all()


def test_a_bouncier_pit_rises_higher_after_it_lands(stage):
    peaks = []
    for elasticity in (0.2, 0.95, 0.99):
        pit(stage, elasticity, height=300)
        stage.run_to(0.9)
        peaks.append(max(mean_height(stage) for _ in stage.watch(1.6, 0.1)))
    assert 1.2 * peaks[0] < peaks[1] < peaks[2] / 1.2


def test_an_elastic_pit_keeps_its_energy(stage):
    pit(stage, 1)
    at_first = stage.energy()
    stage.run_to(1.5)
    # A hop of under a hundredth of a radius ends in lasting contact. Allow each ball one.
    assert stage.energy() == near(at_first, 160 * 1000 * 0.05)


def test_two_crowds_that_collide_keep_their_momentum(stage):
    random = np.random.default_rng(1)
    stage.begin()
    for row, column, side in itertools.product(range(8), range(8), (-1, 1)):
        spot = (side * (10 + 11 * column), 11 * row + random.uniform(-0.4, 0.4))
        stage.ball(spot, 5, 0.3, friction=0.3, mass=2 + side, velocity=(-300 * side, 0))
    stage.run_to(1)
    momentum = sum((stage.velocity(ball) * ball.mass for ball in stage.world.balls), carom.Vec2(0, 0))
    assert momentum == near((64 * 300 * (1 - 3), 0), 1e-4)


def test_a_hard_shaken_cup_loses_no_ball(stage):
    box = pit(stage, 0.2, height=6, friction=0.3)
    home = stage.position(box)
    for frame in range(1, 31):
        box.move_to(stage.point(home + carom.Vec2(200 * np.sin(frame * 0.42), 0)), duration=1 / 60)
        stage.run_to(frame / 60)
        left = (stage.position(box) - home).x
        assert all(2.4 < stage.position(ball).x - left < 177.6 for ball in stage.world.balls)


def test_every_hit_in_a_crowd_is_counted(stage):
    pit(stage, 0.8)
    hits = stage.hits_to(1)
    assert [hit.time for hit in hits] == sorted(hit.time for hit in hits)
    between_balls = sum(isinstance(hit.other, carom.Ball) for hit in hits)
    assert between_balls > 160
    assert sum(ball.hit_count for ball in stage.world.balls) == len(hits) + between_balls


def test_slicing_copying_and_pickling_a_landing_crowd_change_no_bit(stage):
    pit(stage, 0.8, friction=0.2)
    stage.run_to(0.4531)
    twins = [stage.world.copy(), pickle.loads(pickle.dumps(stage.world))]
    for twin in twins:
        twin.step(1 - twin.time)
    stage.run_to(1)
    assert [twin.checksum() for twin in twins] == [stage.world.checksum()] * 2


@pytest.mark.parametrize("duration", [0.3, 1.5])
@pytest.mark.parametrize("count", [2, 3])
def test_balls_that_are_pinched_together_are_not_shot_out(stage, count, duration):
    stage.begin()
    stage.box(0, 0, 400, 700)
    spots = [(18, 682), (48, 662), (18, 642)][:count]
    balls = [stage.ball(spot, 18, 0.5) for spot in spots]
    stage.peg((130, 590), 30).move_to(stage.point((30, 670)), duration=duration)
    peg_speed = np.hypot(100, 80) / duration
    for _ in stage.watch(duration + 0.5, 0.003):
        assert max(stage.velocity(ball).length for ball in balls) < 4 * peg_speed


@pytest.mark.parametrize(("radius", "speed"), [(30, 1000), (30, 3000), (100, 3000), (300, 7000)])
@pytest.mark.parametrize("size", [2, 8])
def test_touching_balls_that_race_round_a_ring_are_slowed_only_by_their_drag(radius, speed, size):
    world = carom.World(gravity=(0, 0))
    world.add(carom.Arc((0, 0), radius, 0, 2 * math.pi))
    # Those in front have more drag, so that the rest press on them.
    drags = [0, 0.05, 0.1, 0.15]
    angles = [2 * place * math.asin(1.002 * size / (radius - size)) for place in range(4)]
    train = world.add_balls(
        [carom.Vec2.from_polar(radius - size, angle) for angle in angles],
        size,
        velocity=[carom.Vec2.from_polar(speed, angle + math.pi / 2) for angle in angles],
        friction=0,
        elasticity=0,
        linear_drag=drags,
    )
    world.step(1)
    expected = speed * math.exp(-np.mean(drags))
    assert [ball.speed for ball in train] == pytest.approx([expected] * 4, rel=0.03)
