"""`World.aim` with a `duration`, and aiming among links and the rarer forces."""

import copy
import math
import random

import numpy as np
import pytest

from carom import Ball, Block, Bounds, Cloth, Peg, Radial, Rod, Rope, Spring, Terrain, Vec2, Wall, World, Zone

G = (0, -1000)


def flown(world, ball, launch, seconds):
    world = world.copy()
    shot = world[ball.id] if ball.world else world.add(copy.copy(ball))
    shot.velocity = launch
    return shot, world.step(seconds)


def first_meeting(world, ball, launch, target, seconds):
    """When it first hits or enters the target, and its hits before that."""
    shot, events = flown(world, ball, launch, seconds)
    hits = 0
    for event in sorted([*events.hits, *events.enters], key=lambda event: event.time):
        pair = {event.ball.id, (event.other if hasattr(event, "other") else event.sensor).id}
        if pair == {shot.id, target.id}:
            return event.time - world.time, hits
        hits += hasattr(event, "other") and shot.id in pair
    return None


@pytest.mark.parametrize("duration", [0.01, 0.7, 3, 25])
def test_in_gravity_the_launch_is_the_textbooks(stage, duration):
    world = stage.begin(gravity=G)
    (launch,) = world.aim(stage.ball((0, 0), 10), stage.point((500, 120)), duration=duration)
    expected = Vec2(500 / duration, 120 / duration + 500 * duration)
    assert launch.length == pytest.approx(expected.length * stage.pose.scale)
    assert stage.direction(launch).angle == pytest.approx(expected.angle)


def test_in_linear_drag_and_wind_it_is_the_textbooks():
    k, t, wind = 1.5, 2, Vec2(-80, 0)
    terminal = wind + Vec2(*G) / k
    expected = terminal + (Vec2(500, 120) - terminal * t) * k / (1 - math.exp(-k * t))
    (launch,) = World(gravity=G, air_velocity=wind).aim(
        Ball((0, 0), 10, linear_drag=k), (500, 120), duration=t
    )
    assert launch == pytest.approx(expected, rel=1e-4)


FORCES = {
    "quadratic drag": lambda world, ball: setattr(ball, "quadratic_drag", 0.004),
    "magnus": lambda world, ball: (setattr(ball, "magnus", 0.2), setattr(ball, "angular_velocity", 12)),
    "speed limit": lambda world, ball: setattr(ball, "speed_limit", 450),
    "planet": lambda world, ball: world.add(Radial((200, -80), -2e7, falloff=2, core=30)),
    "ignored planet": lambda world, ball: setattr(ball, "ignores", world.add(Radial((200, 0), -2e7))),
    "water": lambda world, ball: world.add(Zone((100, -900, 150, 1800), linear_drag=3)),
    "spring": lambda world, ball: world.add(Spring(ball, (0, 100), stiffness=2)),
    "towed ball": lambda world, ball: world.add(Spring(ball, world.add(Ball((-90, 0), 5)), stiffness=3)),
    "slack rope": lambda world, ball: world.add(Rope(ball, (200, 0), 600)),
}


@pytest.mark.parametrize("force", FORCES)
@pytest.mark.parametrize("given", ["duration", "speed", "angle"])
def test_a_known_flight_is_found_again_in_any_forces(force, given):
    world = World(gravity=(0, -400))
    world.step(0.123)
    ball = world.add(Ball((0, 0), 5))
    FORCES[force](world, ball)
    known = Vec2(420, 100)
    point = flown(world, ball, known, 1.1)[0].position
    before = world.checksum()
    value = {"duration": 1.1, "speed": known.length, "angle": known.angle}[given]
    launches = world.aim(ball, point, max_time=2, **{given: value})
    if (force, given) == ("planet", "duration"):  # It can be passed on either side.
        assert flown(world, ball, *launches, 1.1)[0].position == pytest.approx(point, abs=0.05)
    else:
        assert any(launch == pytest.approx(known, rel=1e-3) for launch in launches), launches
    assert world.checksum() == before


def test_on_cloth_it_allows_for_sliding_and_rolling():
    world, ball = World(cloth=Cloth()), Ball((0, 0), 0.03)
    (launch,) = world.aim(ball, (1, 0.5), duration=2)
    assert flown(world, ball, launch, 2)[0].position == pytest.approx((1, 0.5), abs=1e-6)


def test_a_ball_that_would_have_stopped_there_earlier_has_not_arrived_on_time():
    ball = Ball((0, 0), 5, deceleration=200)  # It stops after 100 in one second.
    (launch,) = World().aim(ball, (100, 0), duration=0.8)
    assert launch == pytest.approx((100 / 0.8 + 100 * 0.8, 0), abs=1e-4)
    assert World().aim(ball, (100, 0), duration=1.5) == []


def test_no_launch_is_over_the_speed_limit():
    ball = Ball((0, 0), 5, speed_limit=100)
    assert World().aim(ball, (300, 0), duration=2.9) == []
    assert World().aim(ball, (300, 0), duration=3.1) == [pytest.approx((300 / 3.1, 0))]
    assert [launch.length <= 100 for launch in World().aim(ball, (300, 0), angle=0)] == [True]


def test_a_wall_in_the_way_leaves_only_the_lobs_that_clear_it():
    world = World(gravity=G)
    world.add(Wall((250, -900), (250, 300)))  # The lob is 125 t² high there.
    assert world.aim(Ball((0, 0), 5), (500, 0), duration=1.5) == []
    assert world.aim(Ball((0, 0), 5), (500, 0), duration=1.6) == [pytest.approx((312.5, 800))]


def test_it_rolls_where_there_is_no_room_to_fly():
    world = World(gravity=G)
    world.add(Bounds((-100, -5, 900, 30)))
    ball = world.add(Ball((0, 0), 5))
    world.step(1)
    (launch,) = world.aim(ball, (500, 0), duration=2)
    assert launch == pytest.approx((250, 0), abs=0.05)


def test_a_rod_swings_it_there():
    world = World()
    ball = world.add(Ball((100, 0), 5))
    world.add(Rod(ball, (0, 0)))
    (launch,) = world.aim(ball, (0, 100), duration=2)
    assert flown(world, ball, launch, 2)[0].position == pytest.approx((0, 100), abs=0.05)
    assert world.aim(ball, (0, 90), duration=2) == []


def test_a_rope_that_goes_taut_is_a_bounce():
    world = World()
    ball = world.add(Ball((0, 0), 5))
    world.add(Rope(ball, (0, 0), 100, elasticity=1))
    assert world.aim(ball, (150, 0), duration=1) == world.aim(ball, (150, 0), speed=100) == []
    expected = [pytest.approx((160, 0), abs=0.01), pytest.approx((-240, 0), abs=0.01)]
    assert world.aim(ball, (40, 0), duration=1, bounces=1) == expected
    launches = world.aim(ball, (40, 0), speed=100, bounces=1)
    assert launches == [pytest.approx((100, 0), abs=0.01), pytest.approx((-100, 0), abs=0.01)]


@pytest.mark.parametrize("bounces", [1, 2])
def test_bank_shots_go_toward_the_targets_mirror_images(bounces):
    world = World()
    world.add(Bounds((-5, -5, 810, 610)))

    def image(place, size, count):
        return count * size + (size - place if count % 2 else place)

    images = [
        (image(600, 800, i), image(450, 600, j))
        for i in range(-2, 3)
        for j in range(-2, 3)
        if abs(i) + abs(j) == bounces
    ]
    expected = sorted(((Vec2(*point) - (130, 200)) / 2 for point in images), key=lambda launch: launch.length)
    launches = world.aim(Ball((130, 200), 5, elasticity=1), (600, 450), duration=2, bounces=bounces)
    assert np.array(launches) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("gap", [1, 300])
@pytest.mark.parametrize("sensor", [False, True])
def test_a_ball_is_touched_on_time_and_head_on(gap, sensor):
    world = World()
    target = world.add(Ball((gap + 25, 0), 20, velocity=(30, 40), sensor=sensor))
    (launch,) = world.aim(Ball((0, 0), 5, lifetime=2.01, breaks_after=1), target, duration=2)
    assert launch == pytest.approx((gap / 2 + 30, 40), rel=1e-5)


TARGETS = {
    "falling ball": lambda: Ball((500, 600), 15, velocity=(-40, 300)),
    "coin": lambda: Ball((500, 600), 15, velocity=(-40, 300), sensor=True),
    "moving block": lambda: Block((400, 100, 120, 40), velocity=(50, 0), angular_velocity=0.3),
    "sensor": lambda: Peg((500, 200), 40, sensor=True),
    "hole": lambda: Peg((500, 200), 40, captures=True),
    "hill": lambda: Terrain(np.ones((10, 20)), origin=(400, 0), scale=10),
}


@pytest.mark.parametrize("bounces", [0, 1])
@pytest.mark.parametrize("name", TARGETS)
def test_a_thing_is_met_after_just_that_time(name, bounces):
    world = World(gravity=G)
    world.add(Wall((-200, -900), (-200, 2000)))
    target = world.add(TARGETS[name]())
    world.step(0.05)
    ball = Ball((0, 0), 5, linear_drag=0.3)
    (launch,) = world.aim(ball, target, duration=1.2, bounces=bounces)
    if name == "hole":
        assert [removal.time for removal in flown(world, ball, launch, 2)[1].removals] == pytest.approx(
            [1.25]
        )
    else:
        assert first_meeting(world, ball, launch, target, 2) == (pytest.approx(1.2), bounces)


@pytest.mark.parametrize("given", [{"speed": 1100}, {"angle": 1}])
@pytest.mark.parametrize("coin_is_shot", [False, True])
def test_a_sensor_ball_is_met_by_entering(given, coin_is_shot):
    world = World(gravity=G)
    target = world.add(Ball((500, 300), 15, gravity_scale=0, velocity=(0, -20), sensor=not coin_is_shot))
    ball = Ball((0, 0), 5, sensor=coin_is_shot)
    launches = world.aim(ball, target, **given)
    assert len(launches) == (2 if "speed" in given else 1)
    assert all(first_meeting(world, ball, launch, target, 3)[1] == 0 for launch in launches)


def test_a_thing_whose_middle_is_hidden_is_hit_off_centre():
    world = World()
    target = world.add(Peg((500, 0), 50))
    world.add(Peg((400, 0), 5))
    (launch,) = world.aim(ball := Ball((0, 0), 5), target, duration=2)
    assert first_meeting(world, ball, launch, target, 3) == (pytest.approx(2), 0)


@pytest.mark.parametrize("seed", range(12))
def test_among_pegs_every_launch_does_what_was_asked(seed):
    dice, world = random.Random(seed), World(gravity=G)
    world.add(Bounds((0, 0, 800, 600)))
    for _ in range(4):
        world.add(Peg((dice.uniform(200, 700), dice.uniform(50, 550)), 30))
    ball = Ball((100, 300), 6, friction=0.2, quadratic_drag=0.0005)
    shot, events = flown(world, ball, Vec2.from_polar(800, dice.uniform(0, math.tau)), 0.9)
    launches = world.aim(ball, shot.position, duration=0.9, bounces=len(events.hits))
    assert launches
    for launch in launches:
        again, hits = flown(world, ball, launch, 0.9)
        assert (again.position, len(hits)) == (pytest.approx(shot.position, abs=0.06), len(events.hits))


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"duration": 0}, ValueError, "duration must be a positive"),
        ({"duration": math.inf}, ValueError, "duration must be a positive"),
        ({"duration": "1"}, TypeError, "duration must be a positive"),
        ({"duration": 1, "speed": 5}, TypeError, "speed=5, angle=None and duration=1"),
        ({"duration": 1, "angle": 0}, TypeError, "angle=0 and duration=1"),
    ],
)
def test_a_bad_duration_is_refused(arguments, error, cause):
    with pytest.raises(error, match=cause):
        World().aim(Ball((0, 0), 1), (9, 9), **arguments)
