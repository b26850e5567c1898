"""A finely drawn curve is kept as runs of segments. It must behave just as the segments would one by one."""

import math
import random
from itertools import pairwise

import pytest

from carom import Ball, Chain, Polygon, Vec2, Wall, World


def hills(turn=0, scale=1):
    """With segments of uneven length."""
    xs = [x / 2 + 0.2 * math.sin(x) for x in range(1601)]
    return [(Vec2(x, 50 * math.sin(x / 100)) * scale).rotated(turn) for x in xs]


@pytest.mark.parametrize(("turn", "scale"), [(0, 1), (2.2, 0.001), (-1, 300)])
def test_rays_and_first_hits_are_those_of_the_segments(turn, scale):
    points, rng = hills(turn, scale), random.Random(1)
    joined, separate = (World(gravity=Vec2(0, 500 * scale).rotated(turn)) for _ in range(2))
    joined.add(Chain(points))
    for a, b in pairwise(points):
        separate.add(Wall(a, b))
    for _ in range(150):
        start = (Vec2(rng.uniform(100, 700), -rng.uniform(100, 150)) * scale).rotated(turn)
        heading = Vec2.from_polar(1, rng.uniform(0.2, 3) + turn)
        radius = rng.choice([0.05, 2, 15, 45]) * scale
        for size in (0, radius):
            one, other = (world.cast(start, heading, radius=size) for world in (joined, separate))
            assert (one.distance if one else -1) == pytest.approx(other.distance if other else -1, rel=1e-9)
        ball = Ball(start, radius, velocity=heading * 100 * scale)
        one, other = (world.predict(ball, 2, max_hits=1) for world in (joined, separate))
        assert one.times[-1] == pytest.approx(other.times[-1], rel=1e-9)
        for hit, expected in zip(one.events.hits, other.events.hits, strict=True):
            assert hit.normal == pytest.approx(expected.normal, abs=1e-6)


def test_a_fine_polygon_knows_its_inside():
    world = World()
    disc = world.add(Polygon([Vec2.from_polar(100, index * math.tau / 3000) for index in range(3000)]))
    for index in range(500):
        assert world.within(Vec2.from_polar(99.999, index)) == [disc]
        assert world.within(Vec2.from_polar(100.001, index)) == []


def test_a_ball_swings_in_a_fine_bowl_as_in_a_smooth_one():
    world = World(gravity=(0, 500))
    world.add(Chain([Vec2.from_polar(300, index * math.pi / 2000) for index in range(2001)]))
    ball = world.add(Ball(Vec2.from_polar(285, 1), 15, elasticity=0))
    energy, depth = world.energy, 285 * 500 * (1 - math.sin(1))
    for _ in range(300):
        world.step(1 / 60)
        assert ball.position.length == pytest.approx(285, abs=0.15)
    assert energy - 0.05 * depth < world.energy < energy + 0.001 * depth


def check_cage(seed):
    rng = random.Random(seed)
    count, waves, spin = rng.choice([700, 2000, 9000]), rng.randrange(6), rng.choice([0, 0, 2])
    angles = [index * math.tau / count for index in range(count)]
    outline = [Vec2.from_polar(100 + 8 * math.sin(waves * angle), angle) for angle in angles]
    world = World(gravity=(0, rng.choice([0, 980, 9800])))
    cage = world.add(Chain(outline, closed=True, angular_velocity=spin, pivot=(0, 0)))
    elasticity, speed = rng.choice([0, 0.5, 1]), rng.choice([10, 500, 20_000])
    for index in range(rng.choice([1, 5, 45])):
        velocity = Vec2.from_polar(speed, rng.uniform(0, math.tau))
        position = (index % 7 * 17 - 51, index // 7 * 17 - 51)
        world.add(
            Ball(position, rng.choice([0.5, 4, 8]), velocity=velocity, elasticity=elasticity, friction=0.3)
        )
    for _ in range(10):
        world.step(0.1)
        for ball in world.balls:
            assert ball.position.length < 100 + 8 * math.sin(waves * (ball.position.angle - cage.angle))


@pytest.mark.parametrize("seed", range(20))
def test_no_ball_leaves_a_finely_drawn_cage(seed):
    check_cage(seed)
