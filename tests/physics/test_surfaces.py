"""Curves, belts, one-way shapes, and obstacles that are built turned or that yield."""

import math

import pytest
from support.measures import GRAVITY, near

import carom
from carom import Hit, Squeezed, Vec2
from carom.curves import Region


def ellipse(width, height, count=12):
    return [
        (width * math.cos(i * math.tau / count), height * math.sin(i * math.tau / count))
        for i in range(count)
    ]


# ---- Curves


@pytest.mark.parametrize("height", [200, 100])
@pytest.mark.parametrize("speed", [600, 4000])
def test_a_ball_keeps_its_speed_round_a_curve_and_feels_no_joint(stage, height, speed):
    stage.begin()
    stage.curve(ellipse(300, height), closed=True)
    ball = stage.ball((0, height - 10), 10, 0.2, velocity=(speed, 0))
    assert len(stage.hits_to(5)) == 1
    assert stage.velocity(ball).length == pytest.approx(speed, rel=0.005)


def test_a_curve_through_points_of_a_circle_is_that_circle(stage):
    stage.begin()
    stage.curve([Vec2.from_polar(100, angle) for angle in (0, 0.4, 2, 3, 5)], closed=True)
    stage.ball((0, 30), 10, velocity=(100, 0))
    hit = stage.hits_to(1)[0]
    assert hit.time == near(math.sqrt(90**2 - 30**2) / 100, 1e-8)
    assert stage.direction(hit.normal) == near(-Vec2(math.sqrt(7200), 30) / 90, 1e-8)


def test_a_curve_passes_through_its_points_and_is_straight_where_they_are():
    points = [(0, 0), (50, 0), (70, 0), (100, 0), (150, 40), (150, 40), (120, 90), (200, 200)]
    world = carom.World()
    curve = world.add(carom.Curve(points))
    assert all(world.within(point, 1e-9) == [curve] for point in [*points, (25, 0), (60, 0)])
    assert curve.points == tuple(points)


def test_a_ball_rolls_over_hills_with_one_hit_and_keeps_its_energy(stage):
    stage.begin(gravity=GRAVITY)
    stage.curve([(x, 40 * math.cos(x / 100)) for x in range(0, 700, 40)], thickness=4)
    start = Vec2(120, 40 * math.cos(1.2))
    ball = stage.ball(start + Vec2(0.4 * math.sin(1.2), 1).normalized() * 12.01, 10, 0, friction=1)
    stage.run_to(0.1)
    energy = stage.energy()
    assert stage.hits_to(10) == []
    assert stage.energy() == near(energy, 100)
    assert ball.contacts


def test_a_ball_comes_to_rest_at_a_joint_at_the_bottom_of_a_bowl(stage):
    stage.begin(gravity=GRAVITY)
    stage.curve([(-200, 150), (-100, 30), (0, 0), (100, 30), (200, 150)])
    ball = stage.ball((-50, 30), 10, 0.3, friction=0.5, linear_drag=2)
    stage.run_to(20)
    assert stage.position(ball) == near((0, 10), 0.05)
    assert stage.world.at_rest


def test_no_shot_gets_out_of_a_closed_curve(stage):
    stage.begin()
    points = [Vec2.from_polar(200 + 60 * (i % 2), i * math.tau / 10) for i in range(10)]
    stage.curve(points, closed=True)
    balls = [stage.ball((0, 0), 1, velocity=point * 50, layer="shot", ignores="shot") for point in points]
    stage.run_to(2)
    assert all(stage.position(ball).length < 261 for ball in balls)


def washer():
    """A disc of radius 100 with a hole of 40, each made of two half circles."""
    return Region([(100, 0, -100, 0, 1), (-100, 0, 100, 0, 1), (0, 40, 0, -40, -1), (0, -40, 0, 40, -1)])


def test_a_region_is_solid_between_its_arcs():
    world = carom.World()
    world.add(washer())
    for x in range(-110, 111, 10):
        for y in range(-110, 111, 10):
            if math.hypot(x, y) not in (40, 100):
                assert bool(world.within((x, y))) == (40 < math.hypot(x, y) < 100), (x, y)


def test_a_ball_that_is_buried_in_a_region_comes_out_the_nearer_way():
    world = carom.World()
    world.add(washer())
    inner, outer = world.add_balls([(30, 40), (-54, 72)], 5)
    world.step(3)
    assert [inner.position.length, outer.position.length] == near([35, 105], 0.01)


# ---- Belts


@pytest.mark.parametrize(("inertia", "share"), [(math.inf, 1), (0.4, 2 / 7)])
@pytest.mark.parametrize("count", [1, 2])
def test_a_belt_carries_a_ball_along_its_normal_turned_toward_y(stage, inertia, share, count):
    """A ball that is free to roll takes 2/7 of the belt's speed. The second pushes the first, as a crowd."""
    stage.begin(gravity=GRAVITY)
    stage.floor(surface_speed=140, friction=1)
    balls = [stage.ball((19.99 * index, 10), 10, 0, inertia=inertia) for index in range(count)]
    stage.run_to(1)
    for ball in balls:
        assert stage.velocity(ball) == near((-140 * share, 0), 0.2)


def test_a_belt_kicks_a_bouncing_ball_aside(stage):
    stage.begin()
    stage.floor(surface_speed=-140, friction=1)
    ball = stage.ball((0, 50), 10, velocity=(0, -200))
    stage.run_to(1)
    assert stage.velocity(ball) == near((40, 200), 1e-6)


def test_rolling_resistance_brings_a_ball_to_the_speed_of_the_belt(stage):
    stage.begin(gravity=GRAVITY)
    stage.floor(surface_speed=-100, friction=1)
    ball = stage.ball((0, 10), 10, 0, rolling_resistance=0.1)
    stage.run_to(2)
    assert (*stage.velocity(ball), ball.angular_velocity) == near((100, 0, 0), 0.01)


def test_starting_a_belt_wakes_what_lies_on_it():
    world = carom.World(gravity=(0, 1000))
    belt = world.add(carom.Block((-500, 0, 1000, 20), friction=1))
    ball = world.add(carom.Ball((0, -10), 10, inertia=math.inf))
    world.run_until_rest()
    belt.surface_speed = 50
    world.step(1)
    assert ball.velocity == near((50, 0), 1e-3)


# ---- One way

SHAPES = {
    "block": lambda stage, **options: stage.block(-50, -40, 100, 40, **options),
    "peg": lambda stage, **options: stage.peg((0, -20), 20, **options),
    "arc": lambda stage, **options: stage.arc((0, -60), 60, 0.5, 2.6, **options),
    "chain": lambda stage, **options: stage.chain([(-50, -20), (-10, 0), (10, 0), (50, -20)], **options),
    "curve": lambda stage, **options: stage.curve([(-50, -20), (0, 0), (50, -20)], **options),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_ball_goes_up_through_a_one_way_shape_and_lands_on_it(stage, shape):
    stage.begin(gravity=GRAVITY)
    SHAPES[shape](stage, one_way=(0, 1))
    stage.ball((0, -120), 5, 0, velocity=(0, 1000 * math.sqrt(0.41)))
    first = stage.hits_to(1.1)[0]
    assert first.time == near(math.sqrt(0.41) + 0.4, 1e-7)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_ball_that_does_not_clear_a_one_way_shape_falls_back(stage, shape):
    stage.begin(gravity=GRAVITY)
    SHAPES[shape](stage, one_way=(0, 1))
    ball = stage.ball((0, -10), 5, velocity=(0, 100))
    assert stage.run_to(1) == []
    assert stage.position(ball) == near((0, -410), 1e-6)


def test_a_ball_passes_through_the_sides_of_a_one_way_block(stage):
    stage.begin()
    SHAPES["block"](stage, one_way=(0, 1))
    stage.ball((-100, -20), 5, velocity=(300, 0))
    assert stage.run_to(1) == []


def test_a_ball_that_is_part_way_through_a_one_way_curve_feels_none_of_its_joints(stage):
    stage.begin()
    stage.curve([(x, 0.5 * math.sin(x / 20)) for x in range(-100, 101, 20)], one_way=(0, 1))
    stage.ball((-90, 2), 5, velocity=(150, 0))
    assert stage.run_to(1) == []


def test_a_ray_meets_a_one_way_peg_only_from_the_side_that_blocks():
    world = carom.World()
    world.add(carom.Peg((0, 0), 10, one_way=(1, 0)))
    assert world.cast((-50, 0), (1, 0)) is None
    assert world.cast((50, 0), (-1, 0)).distance == near(40, 1e-9)


def test_terrain_is_neither_turned_nor_one_way():
    for name, value in (("angle", 1), ("one_way", (0, 1))):
        with pytest.raises(ValueError, match=name):
            carom.Terrain([[1]], **{name: value})


def test_an_obstacle_is_built_turned_about_its_pivot():
    world = carom.World()
    block = world.add(carom.Block((0, -5, 100, 10), pivot=(0, 0), angle=math.pi / 2))
    assert block.angle == math.pi / 2
    assert world.cast((0, 200), (0, -1)).distance == near(100, 1e-9)


# ---- Yielding


def drive(stage, mallet, goal, seconds):
    """Send it there in every frame."""
    events = []
    for _ in range(round(60 * seconds)):
        stage.move(mallet, goal, duration=1 / 60, yielding=True)
        events += stage.run_to(stage.world.time + 1 / 60)
    return events


@pytest.mark.parametrize("start", [15, 40])
@pytest.mark.parametrize("elasticity", [0, 0.8])
def test_a_mallet_stops_short_of_squeezing_a_ball(stage, start, elasticity):
    stage.begin()
    stage.wall((0, -500), (0, 500))
    ball = stage.ball((start, 0), 15, elasticity)
    mallet = stage.peg((200, 0), 30)
    events = drive(stage, mallet, (30, 0), 0.05)
    assert not any(isinstance(event, Squeezed) for event in events)
    assert (stage.position(ball).x, stage.position(mallet).x) == near((15, 60), 1)


def test_a_mallet_waits_at_a_ball_in_a_corner_and_at_a_row(stage):
    stage.begin()
    stage.box(0, 0, 1000, 1000)
    stage.ball((15, 15), 15, 0.5)
    for index in range(3):
        stage.ball((15 + 31 * index, 500), 15, 0.5)
    corner, row = stage.peg((200, 200), 30), stage.block(300, 400, 60, 200)
    stage.move(corner, (20, 20), duration=0.1, yielding=True)
    stage.move(row, (30, 500), duration=0.1, yielding=True)
    assert not any(isinstance(event, Squeezed) for event in stage.run_to(1))
    assert stage.position(corner) == near((15 + 45 / math.sqrt(2),) * 2, 1)
    assert stage.position(row) == near((120, 500), 1.5)


def test_a_press_that_yields_stops_on_a_heap():
    world = carom.World(gravity=(0, 1000))
    world.add(carom.Bounds((0, 0, 100, 300)))
    for index in range(30):
        world.add(carom.Ball((10 + index % 5 * 18 + index * 0.1, 290 - index // 5 * 20), 8, elasticity=0.3))
    press = world.add(carom.Block((0, 50, 100, 20)))
    press.move_to((50, 290), duration=1, yielding=True)
    assert not world.step(2).squeezes
    # Their area alone would fill the box to a depth of 60.
    assert 150 < press.position.y < 300 - 60 - 10
    assert world.positions[:, 1].min() > press.position.y + 10


def test_a_mallet_goes_on_at_its_own_speed_once_there_is_room(stage):
    stage.begin()
    stage.wall((0, -500), (0, 500))
    ball, mallet = stage.ball((15, 0), 15), stage.peg((130, 0), 30)
    stage.move(mallet, (30, 0), duration=1, yielding=True)
    stage.run_to(2)
    assert mallet.velocity == (0, 0)
    assert not stage.world.at_rest
    stage.world.remove(ball)
    stage.run_to(2.1)
    assert stage.position(mallet).x == near(50, 1)
    stage.run_to(2.5)
    assert stage.position(mallet) == near((30, 0), 1e-6)
    assert stage.world.at_rest


def test_a_yielding_mallet_strikes_a_free_ball_as_any_other_does(stage):
    stage.begin()
    ball, mallet = stage.ball((100, 0), 15), stage.peg((0, 0), 30)
    stage.move(mallet, (100, 0), duration=0.5, yielding=True)
    assert [type(event) for event in stage.run_to(1)] == [Hit]
    assert (stage.velocity(ball).x, stage.position(mallet).x) == near((400, 100), 1e-6)
