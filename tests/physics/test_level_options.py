"""What levels are built with: sensors, capture, breaking, kicks, lifetimes, one-way walls and layers."""

import math

import pytest
from support.measures import GRAVITY, exactly, near

from carom import Enter, Hit, Leave, Removed


@pytest.mark.parametrize("motion", [{}, {"angular_velocity": 1e-9}])
def test_sensor_sees_a_fast_ball(stage, motion):
    stage.begin()
    ball = stage.ball((0, 0), 2, velocity=(6000, 0))
    sensor = stage.block(40, -50, 2, 100, sensor=True, **motion)
    enter, leave = stage.run_to(0.1)
    assert (type(enter), enter.ball, enter.sensor, type(leave)) == (Enter, ball, sensor, Leave)
    assert (enter.time, leave.time) == near((38 / 6000, 44 / 6000), 1e-9)


def test_sensor_behind_a_wall_sees_nothing(stage):
    stage.begin()
    stage.ball((0, 0), 2, velocity=(6000, 0))
    stage.block(40, -50, 2, 100, sensor=True)
    stage.wall((30, -50), (30, 50))
    assert [type(event) for event in stage.run_to(0.1)] == [Hit]


@pytest.mark.parametrize("shape", ["block", "peg", "chain"])
def test_crossing_a_wide_sensor_is_one_visit(stage, shape):
    stage.begin()
    stage.ball((0, 0), 5, velocity=(100, 0))
    {
        "block": lambda: stage.block(50, -50, 100, 100, sensor=True),
        "peg": lambda: stage.peg((100, 0), 50, sensor=True),
        "chain": lambda: stage.chain([(50 + 10 * i, 3 * (i % 2)) for i in range(11)], sensor=True),
    }[shape]()
    assert [event.time for event in stage.run_to(2)] == near([0.45, 1.55], 1e-9)


def test_sensors_notice_edits(stage):
    world = stage.begin()
    sensor = stage.block(0, 0, 100, 100, sensor=True)
    ball = stage.ball((50, 50), 5)
    assert [type(event) for event in stage.run_to(0.105)] == [Enter]
    ball.position = stage.point((500, 50))
    assert [type(event) for event in stage.run_to(0.2)] == [Leave]
    sensor.position = ball.position
    assert [type(event) for event in stage.run_to(0.3)] == [Enter]
    world.remove(sensor)
    assert stage.run_to(0.4) == [Leave(near(0.3, 1e-9), ball, sensor)]


@pytest.mark.parametrize("shape", ["pocket", "goal line", "block"])
def test_capture_waits_for_the_centre(stage, shape):
    world = stage.begin()
    ball = stage.ball((0, 0), 5, velocity=(9000, 0))
    sensor = {
        "pocket": lambda: stage.peg((100, 0), 10, captures=True),
        "goal line": lambda: stage.wall((90, -50), (90, 50), captures=True),
        "block": lambda: stage.block(90, -50, 1, 100, captures=True),
    }[shape]()
    events = stage.run_to(0.1)
    assert [type(event) for event in events] == [Enter, Leave, Removed]
    assert events[-1] == Removed(near(0.01, 1e-9), ball, "captured", sensor)
    assert ball not in world
    assert stage.position(ball) == exactly((90, 0))


def test_step_stops_at_the_watched_thing(stage):
    world = stage.begin()
    ball = stage.ball((0, 0), 5, velocity=(600, 0))
    wall = stage.wall((65, -50), (65, 50))
    events = world.step(1, until=wall)
    assert (world.time, events.remaining) == near((0.1, 0.9), 1e-9)
    assert stage.velocity(ball) == exactly((-600, 0))
    assert world.step(events.remaining, until=[wall, ball]).remaining == 0
    assert world.time == near(1, 1e-12)


def test_broken_peg_takes_one_hit(stage):
    world = stage.begin()
    peg = stage.peg((0, 0), 10, breaks_after=1)
    stage.ball((-100, 0), 5, velocity=(1000, 0))
    stage.ball((0, 100), 5, velocity=(0, -1000))
    hit, removal = stage.run_to(0.2)
    assert removal == Removed(hit.time, peg, "broken", hit.ball)
    assert (peg.world, peg.hit_count, world.obstacles) == (None, 1, ())


def test_ball_falls_when_the_brick_under_it_breaks(stage):
    stage.begin(gravity=GRAVITY)
    stage.block(-50, -10, 100, 10, breaks_after=2)
    sleeper = stage.ball((30, 10), 10)
    stage.run_to(1)
    stage.ball((-30, -120), 10, velocity=(0, 1000), gravity_scale=0)
    stage.run_to(1.6)
    assert stage.position(sleeper).y == near(10 - 125, 1e-3)


def test_bumper_adds_its_kick(stage):
    stage.begin()
    stage.peg((100, 0), 10, kick=300, elasticity=0.5)
    ball = stage.ball((0, 0), 5, velocity=(200, 0))
    stage.run_to(1)
    assert stage.velocity(ball) == exactly((-400, 0))


def test_lifetime_ends_on_time_even_asleep(stage):
    stage.begin(gravity=GRAVITY)
    stage.floor()
    stage.run_to(0.105)
    ball = stage.ball((0, 10), 10, lifetime=2.003)
    assert stage.run_to(3)[-1] == Removed(near(2.108, 1e-9), ball, "expired", None)
    assert ball.age == near(2.003, 1e-9)


@pytest.mark.parametrize(("height", "rest"), [(100, 10), (5, None)])
def test_one_way_platform_catches_only_a_ball_that_has_cleared_it(stage, height, rest):
    stage.begin(gravity=GRAVITY)
    stage.wall((-50, 0), (50, 0), one_way=(0, 1))
    ball = stage.ball((0, -50), 10, velocity=(0, math.sqrt(2000 * (height + 50))), elasticity=0)
    assert len(stage.hits_to(2)) == (1 if rest else 0)
    assert stage.position(ball).y == near(rest, 0.01) if rest else stage.position(ball).y < -100


@pytest.mark.parametrize(("shortfall", "is_caught"), [(0.01, True), (0.045, True), (0.055, False)])
def test_one_way_platform_lifts_a_ball_by_no_more_than_a_twentieth_of_a_radius(stage, shortfall, is_caught):
    stage.begin(gravity=GRAVITY)
    stage.wall((-50, 0), (50, 0), one_way=(0, 1))
    ball = stage.ball((0, -50), 10, velocity=(5, math.sqrt(2000 * (60 - 10 * shortfall))))
    at_first = stage.energy()
    for _ in stage.watch(2):
        assert stage.energy() <= at_first + 1000 * 10 / 20
    assert (stage.position(ball).y > 0) == is_caught


def test_things_pass_through_what_either_ignores(stage):
    stage.begin()
    ball = stage.ball((0, 0), 5, velocity=(1000, 0), layer="shots", ignores="glass")
    stage.wall((20, -50), (20, 50), layer="glass")
    stage.ball((50, 0), 5, ignores=["shots", "other"])
    stage.peg((80, 0), 5, ignores=ball)
    wall = stage.wall((105, -50), (105, 50))
    assert [hit.other for hit in stage.hits_to(0.5)] == [wall]


def test_resting_ball_drops_through_a_floor_that_it_starts_to_ignore(stage):
    stage.begin(gravity=GRAVITY)
    floor = stage.floor()
    ball = stage.ball((0, 10), 10)
    stage.run_to(1.005)
    ball.ignores = floor
    stage.run_to(1.505)
    assert stage.position(ball).y == near(-115, 1e-3)


def test_driven_wheel_climbs_a_slope_at_its_rim_speed(stage):
    stage.begin(gravity=(-200, -1000))
    stage.floor()
    wheel = stage.ball((0, 10), 10, inertia=math.inf, angular_velocity=-8, friction=1)
    stage.run_to(2)
    assert wheel.angular_velocity == -8
    assert stage.velocity(wheel) == near((80, 0), 1e-3)
