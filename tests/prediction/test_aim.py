"""`World.aim` finds the launches that reach a target, and refuses bad arguments."""

import copy
import math
import random

import numpy as np
import pytest
from support.busy_worlds import busy_world, history

from carom import Ball, Bounds, Cloth, Peg, Radial, Terrain, Vec2, Wall, World, Zone

G = (0, -1000)


def degrees(stage, launches):
    return [math.degrees(stage.direction(launch).angle) for launch in launches]


def flown(world, ball, launch, seconds=4, **options):
    world = world.copy()
    shot = world[ball.id] if ball.world else copy.copy(ball)
    shot.velocity = launch
    return world.predict(shot, seconds, **options)


def miss(world, ball, launch, point, bounces=0, seconds=4):
    """In radii: how near the leg after that many hits comes, taken as many short chords."""
    path = flown(world, ball, launch, seconds, max_hits=bounces + 1, interval=1 / 600)
    points = path.points[path.times >= (path.events.hits[bounces - 1].time if bounces else 0)] - point
    chords = np.diff(points, axis=0)
    along = -(points[:-1] * chords).sum(axis=1) / np.maximum((chords**2).sum(axis=1), 1e-300)
    return np.hypot(*(points[:-1] + chords * along.clip(0, 1)[:, None]).T).min() / ball.radius


@pytest.mark.parametrize("distance", [500, 5, 999.9, 999.999])
def test_a_level_target_has_a_low_arc_and_then_a_high_one(stage, distance):
    world = stage.begin(gravity=G)
    launches = world.aim(stage.ball((0, 0), 10), stage.point((distance, 0)), speed=1000 * stage.pose.scale)
    low = math.degrees(math.asin(distance / 1000)) / 2
    assert degrees(stage, launches) == pytest.approx([low, 90 - low], abs=1e-3)
    assert [launch.length for launch in launches] == pytest.approx([1000 * stage.pose.scale] * 2)


@pytest.mark.parametrize(("distance", "angles"), [(1000, [45]), (1001, []), (1e5, [])])
def test_at_full_range_there_is_one_arc_and_beyond_it_none(stage, distance, angles):
    world = stage.begin(gravity=G)
    launches = world.aim(stage.ball((0, 0), 10), stage.point((distance, 0)), speed=1000 * stage.pose.scale)
    assert degrees(stage, launches) == pytest.approx(angles, abs=0.01)


def test_the_arcs_to_any_point_are_the_textbooks():
    dice = random.Random(1)
    for _ in range(25):
        x, y = dice.choice([-1, 1]) * 10 ** dice.uniform(0.3, 3.1), dice.uniform(-600, 600)
        square = 1000**2 - x**2 - 2000 * y
        slopes = [(1000 + sign * math.sqrt(square)) / x for sign in (-1, 1)] if square > 0 else []
        launches = World(gravity=G).aim(Ball((0, 0), 5), (x, y), speed=1000)
        assert [launch.y / launch.x for launch in launches] == pytest.approx(slopes, rel=1e-4), (x, y)


def test_given_the_angle_it_finds_the_speed(stage):
    world = stage.begin(gravity=G)
    ball, target = stage.ball((0, 0), 10), stage.point((500, 0))
    (launch,) = world.aim(ball, target, angle=stage.pose.angle + math.radians(15))
    assert launch.length == pytest.approx(1000 * stage.pose.scale)
    for hopeless in (0, -0.3, 2):
        assert world.aim(ball, target, angle=stage.pose.angle + hopeless) == []


def test_when_any_speed_will_do_one_is_given(stage):
    world = stage.begin()
    ball = stage.ball((0, 0), 10)
    (launch,) = world.aim(ball, stage.point((500, 0)), angle=stage.pose.angle)
    assert 50 <= stage.plain_vector(launch).x <= 200


def test_max_time_leaves_out_the_slow_arc():
    (launch,) = World(gravity=G).aim(Ball((0, 0), 10), (500, 0), speed=1000, max_time=1)
    assert launch.angle == pytest.approx(math.radians(15))


def test_a_wall_leaves_only_the_lob(stage):
    world = stage.begin(gravity=G)
    stage.wall((250, -100), (250, 200))
    launches = world.aim(stage.ball((0, 0), 10), stage.point((500, 0)), speed=1000 * stage.pose.scale)
    assert degrees(stage, launches) == pytest.approx([75])


def test_it_threads_a_gap_barely_wider_than_the_ball():
    world = World(gravity=G)
    apex = (1000 * math.sin(math.radians(15))) ** 2 / 2000
    world.add(Wall((250, -100), (250, apex - 10.02)))
    world.add(Wall((250, apex + 10.02), (250, 2000)))
    (launch,) = world.aim(Ball((0, 0), 10), (500, 0), speed=1000)
    assert launch.angle == pytest.approx(math.radians(15))


def test_a_ball_at_rest_on_the_floor_lands_on_its_mark(stage):
    world = stage.begin(gravity=G)
    stage.floor()
    ball = stage.ball((0, 10), 10, elasticity=0.5)
    stage.run_to(1.005)
    launches = world.aim(ball, stage.point((500, 10)), speed=1000 * stage.pose.scale)
    assert degrees(stage, launches)[-2:] == pytest.approx([15, 75], abs=0.02)
    assert len(launches) <= 3


def test_wind_drag_and_fields_are_allowed_for(stage):
    world = stage.begin(gravity=G, air_velocity=(-150, 0))
    stage.radial((300, -200), -2e4, 1)
    stage.zone(200, -100, 100, 900, acceleration=(0, 300))
    ball = stage.ball((0, 0), 5, linear_drag=0.2, quadratic_drag=3e-4)
    target = stage.point((500, 40))
    launches = world.aim(ball, target, speed=1200 * stage.pose.scale)
    assert len(launches) == 2
    assert all(miss(world, ball, launch, target) < 0.01 for launch in launches)


def test_bank_shots_aim_at_the_targets_mirror_images(stage):
    world = stage.begin()
    stage.box(-5, -5, 410, 310)
    ball = stage.ball((83, 100), 5)
    start, speed = Vec2(83, 100), 500 * stage.pose.scale
    xs = {300: 0, -300: 1, 500: 1, 1100: 2, -500: 2}
    ys = {170: 0, -170: 1, 430: 1, 770: 2, -430: 2}
    for bounces in range(3):
        images = [Vec2(x, y) - start for x in xs for y in ys if xs[x] + ys[y] == bounces]
        expected = [math.degrees(image.angle) for image in sorted(images, key=lambda image: image.length)]
        launches = world.aim(ball, stage.point((300, 170)), speed=speed, bounces=bounces)
        assert degrees(stage, launches) == pytest.approx(expected, abs=1e-4)


def test_a_lob_off_terrain_is_flown_true():
    world = World(gravity=(0, 1000))
    rows, columns = np.mgrid[:300, :800]
    world.add(Terrain(rows > 220 + 30 * np.sin(columns / 90)))
    ball = Ball((60, 100), 5, friction=0.2, linear_drag=0.1)
    launches = world.aim(ball, (600, 120), speed=700, bounces=1)
    assert launches
    assert all(miss(world, ball, launch, (600, 120), 1) < 0.01 for launch in launches)


def test_a_ball_that_lands_dead_rolls_on_to_the_point(stage):
    world = stage.begin(gravity=G)
    stage.wall((-3000, -10), (3000, -10))
    ball = stage.ball((0, 100), 10, elasticity=0, friction=0)
    launches = world.aim(ball, stage.point((2500, 0)), speed=600 * stage.pose.scale, bounces=1)
    assert launches
    assert all(miss(world, ball, launch, stage.point((2500, 0)), 1, 10) < 0.01 for launch in launches)


def test_a_head_wind_brings_back_a_shot_that_has_overshot():
    world = World(gravity=(0, -100), air_velocity=(-300, 0))
    ball = Ball((0, 0), 5, linear_drag=1)
    # Under linear drag k, the launch v is at w t + (v - w)(1 - exp(-k t)) / k, with w the terminal velocity.
    launch, terminal = Vec2(800, 600), Vec2(-300, -100)
    target = terminal * 3 + (launch - terminal) * (1 - math.exp(-3))
    launches = world.aim(ball, target, speed=1000)
    assert min((found - launch).length for found in launches) < 0.1


def test_a_thing_is_aimed_at_through_its_middle(stage):
    world = stage.begin(gravity=G)
    peg = stage.peg((500, 0), 30)
    launches = world.aim(stage.ball((0, 0), 10), peg, speed=1000 * stage.pose.scale)
    assert degrees(stage, launches) == pytest.approx([15, 75])


def test_a_thing_whose_middle_is_hidden_is_hit_on_its_edge(stage):
    world = stage.begin()
    stage.wall((900, -500), (900, 2))
    target = stage.ball((1000, 0), 5)
    ball = stage.ball((0, 0), 5)
    (launch,) = world.aim(ball, target, speed=500 * stage.pose.scale)
    ball.velocity = launch
    assert stage.hits_to(3)[0].involves(target)


def test_a_moving_target_is_led(stage):
    world = stage.begin()
    target = stage.ball((400, 0), 2, velocity=(0, 300))
    (launch,) = world.aim(stage.ball((0, 0), 2), target, speed=500 * stage.pose.scale)
    assert stage.plain_vector(launch) == pytest.approx((400, 300))


def test_a_wall_behind_and_all_round_is_one_answer():
    world = World()
    bounds = world.add(Bounds((0, 0, 100, 100)))
    assert len(world.aim(Ball((20, 30), 5), bounds, speed=100)) == 1


def test_on_cloth_it_finds_the_pocket_and_the_kick_shots():
    world = World(cloth=Cloth())
    world.add(Bounds((0, 0, 2.54, 1.27), friction=0.2))
    pocket = world.add(Peg((2.5, 1.23), 0.06, captures=True))
    other = world.add(Ball((1.8, 0.4), 0.028575))
    cue = world.add(Ball((0.6, 0.6), 0.028575, roll=(0, 1)))
    (launch,) = world.aim(cue, pocket, speed=2)
    assert flown(world, cue, launch).events.removals[0].by.id == pocket.id
    launches = world.aim(cue, other, speed=3, bounces=1)
    assert len(launches) == 4
    for launch in launches:
        first, second = flown(world, cue, launch, 10, max_hits=2).events.hits
        assert (first.other.id, second.ball.id) == (0, other.id)
    assert world.aim(cue, (2, 0.6), speed=0.1) == []


def test_aiming_in_a_crowd_is_true_and_changes_nothing():
    world = busy_world()
    ball = Ball((230, 60), 6, linear_drag=0.2)
    launches = world.aim(ball, (500, 100), speed=700, max_time=1)
    assert launches
    assert all(miss(world, ball, launch, (500, 100)) < 0.01 for launch in launches)
    assert (ball.world, ball.velocity) == (None, (0, 0))
    assert history(world) == history(busy_world())


def test_a_ball_that_expires_on_the_way_does_not_arrive():
    assert len(World(gravity=G).aim(Ball((0, 0), 10, lifetime=1), (500, 0), speed=1000)) == 1


def test_an_orbit_can_go_either_way_round():
    world = World()
    world.add(Radial((0, 0), -1e6, falloff=2))
    world.add(Peg((0, 0), 30))
    launches = world.aim(Ball((100, 0), 5), (0, 100), speed=100, max_time=5)
    for circular in (-math.pi / 2, math.pi / 2):
        assert pytest.approx(circular, abs=0.01) in [launch.angle for launch in launches]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"speed": None}, TypeError, "either speed or angle"),
        ({"angle": 1}, TypeError, "either speed or angle"),
        ({"speed": -1}, ValueError, "speed .* -1"),
        ({"speed": None, "angle": math.nan}, ValueError, "angle .* nan"),
        ({"bounces": 1.5}, ValueError, "bounces .* 1.5"),
        ({"max_time": 0}, ValueError, "max_time .* 0"),
        ({"target": "hoop"}, TypeError, "target .* 'hoop'"),
        ({"target": Zone((0, 0, 1, 1))}, TypeError, "target must"),
        ({"target": Peg((0, 0), 1)}, ValueError, "target must be in this world"),
        ({"ball": None}, TypeError, "ball must"),
    ],
)
def test_bad_arguments_are_named(options, error, words):
    with pytest.raises(error, match=words):
        World().aim(**{"ball": Ball((0, 0), 1), "target": (5, 5), "speed": 1} | options)
