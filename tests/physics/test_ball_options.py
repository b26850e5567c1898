"""Sensor balls, speed limits, swerve and spin drag; which balls feel a field; blasts; contacts' forces."""

import cmath
import math

import pytest
from support.measures import GRAVITY, near

import carom
from carom import Ball, Enter, Leave, Radial, Removed, Zone

# ---- Sensor balls


def test_a_ball_passes_through_a_sensor_ball_at_exact_times(stage):
    stage.begin()
    coin = stage.ball((50, 0), 3, sensor=True)
    ball = stage.ball((0, 0), 2, velocity=(6000, 0))
    assert stage.run_to(0.1) == [
        Enter(near(45 / 6000, 1e-11), ball, coin),
        Leave(near(55 / 6000, 1e-11), ball, coin),
    ]
    assert coin.velocity == (0, 0)


def test_a_sensor_ball_bounces_off_obstacles_and_pierces_a_sleeping_pile(stage):
    stage.begin(gravity=GRAVITY)
    stage.floor()
    pile = [stage.ball((20 * index, 10), 10, 0) for index in range(5)]
    stage.run_to(1)
    stage.wall((150, 0), (150, 50))
    shot = stage.ball((-50, 10), 2, velocity=(1000, 0), gravity_scale=0, sensor=True)
    events = stage.run_to(1.5)
    assert [event.ball for event in events if isinstance(event, Enter)] == pile + pile[::-1]
    assert all(event.sensor is shot for event in events if isinstance(event, Enter | Leave))
    assert all(ball.at_rest for ball in pile)


def test_every_ball_of_a_falling_crowd_enters_and_leaves_a_sensor_ball_in_turn(stage):
    stage.begin(gravity=GRAVITY)
    stage.box(0, 0, 100, 900)
    coin = stage.ball((50, 60), 20, gravity_scale=0, sensor=True)
    balls = [stage.ball((10 + 13 * (i % 7) + i % 3, 100 + 13 * (i // 7)), 5, 0.2) for i in range(140)]
    inside = set()
    for event in stage.run_to(2):
        if isinstance(event, Enter | Leave):
            assert (event.ball in inside) == isinstance(event, Leave)
            inside ^= {event.ball}
    assert inside == {ball for ball in balls if (stage.position(ball) - stage.position(coin)).length < 25}


def test_edits_begin_and_end_a_pass():
    world = carom.World()
    ball, coin = world.add(Ball((0, 0), 5)), world.add(Ball((3, 0), 5, sensor=True, lifetime=1))
    assert world.step(0.1) == [Enter(0, ball, coin)]
    ball.position = (50, 0)
    assert [type(event) for event in world.step(0.1)] == [Leave]
    coin.position = (50, 1)
    assert [type(event) for event in world.step(1)] == [Enter, Leave, Removed]


def test_a_ball_that_becomes_a_sensor_drops_what_it_bore_and_is_solid_again_after():
    world = carom.World(gravity=GRAVITY)
    world.add(carom.Bounds((-10, 0, 20, 100)))
    lower, upper = world.add_balls([(0, 10), (0, 30)], 10, elasticity=0)
    world.run_until_rest()
    lower.sensor = True
    assert len(world.step(1).enters) == 1
    assert upper.position == near((0, 10), 0.01)
    lower.sensor = False
    assert len(world.step(0.1).leaves) == 1


def test_queries_pass_over_sensor_balls_unless_asked():
    world = carom.World()
    coin = world.add(Ball((50, 0), 5, sensor=True))
    assert (world.within((50, 0)), world.cast((0, 0), (1, 0))) == ([], None)
    assert world.within((50, 0), sensors=True) == [world.cast((0, 0), (1, 0), sensors=True).thing] == [coin]


# ---- Speed limits


def test_a_falling_ball_reaches_its_limit_and_keeps_it(stage):
    stage.begin(gravity=GRAVITY)
    ball = stage.ball((0, 0), 5, speed_limit=500)
    stage.run_to(0.4)
    assert stage.position(ball) == near((0, -80), 1e-6)
    stage.run_to(2)
    assert (stage.position(ball).y, stage.velocity(ball).y) == near((-125 - 750, -500), 0.01)


def test_nothing_makes_a_ball_outrun_its_limit(stage):
    stage.begin(gravity=GRAVITY)
    stage.box(0, 0, 300, 300, kick=400)
    stage.wall((100, 150), (200, 150), angular_velocity=4)
    stage.ball((250, 250), 15, mass=100, velocity=(900, 0))
    ball = stage.ball((50, 50), 5, velocity=(5000, 0), speed_limit=300)
    assert ball.speed <= ball.speed_limit
    last = stage.position(ball)
    paces = []
    for _ in stage.watch(3, 0.01):
        assert ball.speed <= ball.speed_limit
        paces.append((stage.position(ball) - last).length / 0.01)
        last = stage.position(ball)
    assert sorted(paces)[len(paces) * 9 // 10] <= 300.01


def test_a_ball_rolls_downhill_no_faster_than_its_limit(stage):
    stage.begin(gravity=(500, -1000))
    stage.floor()
    ball = stage.ball((0, 10), 10, 0, friction=1, speed_limit=100)
    stage.run_to(1)
    before = stage.position(ball).x
    stage.run_to(2)
    assert stage.position(ball).x - before == near(100, 0.1)


def test_a_paddle_that_outruns_the_limit_makes_one_hit_and_carries_the_ball(stage):
    stage.begin()
    ball = stage.ball((50, 0), 10, speed_limit=200)
    stage.move(stage.wall((0, -50), (0, 50)), (100, 0), duration=0.1)
    assert len(stage.hits_to(0.09)) == 1
    assert stage.position(ball).x == near(100, 0.5)
    assert stage.hits_to(0.5) == []
    assert stage.velocity(ball) == near((200, 0), 0.01)
    assert stage.position(ball).x == near(190, 3)


# ---- Spin


def test_a_spinning_ball_flies_in_a_circle(stage):
    stage.begin()
    ball = stage.ball((0, 0), 5, velocity=(200, 0), magnus=0.1, angular_velocity=10)
    stage.run_to(math.pi)
    assert stage.position(ball) == near((0, 400), 0.02)
    assert stage.velocity(ball).length == near(200, 0.02)


def test_swerve_with_gravity_wind_and_drag(stage):
    """In complex numbers, u' = g + z u for the airspeed u, with z = -drag + i magnus spin."""
    stage.begin(gravity=GRAVITY, air_velocity=(50, 0))
    ball = stage.ball((0, 0), 5, velocity=(600, 300), magnus=0.02, angular_velocity=-40, linear_drag=0.3)
    stage.run_to(2)
    z = -0.3 - 0.8j
    terminal = 1000j / z
    place = (50 + terminal) * 2 + (550 + 300j - terminal) * (cmath.exp(2 * z) - 1) / z
    assert stage.position(ball) == near((place.real, place.imag), 0.1)


@pytest.mark.parametrize("has_company", [False, True])
def test_spin_decays_and_the_swerve_with_it(stage, has_company):
    stage.begin()
    if has_company:
        stage.wall((-5000, -900), (5000, -900))
        stage.ball((0, -890), 10, acceleration=GRAVITY, velocity=(10, 0))
    ball = stage.ball((0, 0), 5, velocity=(200, 0), magnus=0.1, angular_velocity=10, spin_drag=2)
    stage.run_to(1)
    assert ball.angular_velocity == pytest.approx(10 * math.exp(-2), rel=1e-3)
    assert (ball.angle, 10 * stage.velocity(ball).angle) == near((5 * (1 - math.exp(-2)),) * 2, 0.005)


def test_a_ball_with_spin_drag_comes_to_rest():
    world = carom.World()
    ball = world.add(Ball((0, 0), 5, angular_velocity=10, spin_drag=5))
    world.run_until_rest()
    assert (ball.angular_velocity, ball.angle) == (0, near(2, 0.005))
    assert 2 < world.time < 5


def test_spin_drag_slows_a_rolling_ball(stage):
    """Its torque is shared with the mass, so the speed decays at 2/7 of the rate."""
    stage.begin(gravity=GRAVITY)
    stage.floor()
    ball = stage.ball((0, 10), 10, 0, velocity=(100, 0), angular_velocity=-10, friction=1, spin_drag=1.4)
    stage.run_to(2)
    assert stage.velocity(ball).x == pytest.approx(100 * math.exp(-0.8), rel=0.005)


# ---- Fields

FIELDS = {
    "zone": lambda **options: Zone((-500, -500, 1000, 1000), acceleration=(10, 0), **options),
    "radial": lambda **options: Radial((-1e9, 0), 10, falloff=0, **options),
}


@pytest.mark.parametrize("kind", FIELDS)
def test_layers_say_which_balls_feel_a_field(kind):
    world = carom.World()
    plain, wooden, deaf, named, shy = (world.add(Ball((0, 20 * index), 5)) for index in range(5))
    wooden.layer, deaf.ignores = "wood", "magnet"
    field = world.add(FIELDS[kind](layer="magnet", ignores=["wood", named]))
    shy.ignores = field
    late = world.add(Ball((0, -20), 5, ignores="magnet"))
    world.step(1)
    assert [ball.velocity.x for ball in (plain, wooden, deaf, named, shy, late)] == near(
        [10, 0, 0, 0, 0, 0], 1e-6
    )
    field.ignores, field.layer = "default", "other"
    world.step(1)
    assert [ball.velocity.x for ball in (plain, wooden, deaf, named, shy)] == near([10, 10, 0, 0, 0], 1e-6)


@pytest.mark.parametrize("kind", FIELDS)
def test_a_ball_that_ignores_the_default_layer_still_feels_fields(kind):
    world = carom.World()
    world.add(FIELDS[kind]())
    ball = world.add(Ball((0, 0), 5, ignores="default"))
    world.step(1)
    assert ball.velocity.x == near(10, 1e-6)


def test_a_field_is_felt_only_within_its_reach_and_gives_back_what_it_took(stage):
    stage.begin()
    stage.radial((0, 0), 400, 0, reach=100)
    ball, bystander = stage.ball((-300, 0), 5, velocity=(200, 0)), stage.ball((0, 101), 5)
    stage.run_to(0.99)
    assert stage.velocity(ball) == near((200, 0), 1e-6)
    stage.run_to(1.5)
    assert stage.position(ball) == near((-50, 0), 0.05)
    stage.run_to(3)
    assert stage.velocity(ball) == near((-200, 0), 0.01)
    assert bystander.at_rest


# ---- Blasts and contacts


def test_a_blast_returns_the_balls_that_it_pushed_and_barriers_shelter_them():
    world = carom.World()
    open_, hidden, ghost, _ = world.add_balls([(-50, 0), (50, 0), (50, 20), (0, 200)], 5)
    ghost.ignores = world.add(carom.Wall((20, -50), (20, 50)))
    world.add(carom.Wall((-20, -50), (-20, 50), sensor=True))
    assert world.explode((0, 0), 100, 10, blocked=True) == [open_, ghost]
    assert (open_.velocity, hidden.velocity) == ((-5, 0), (0, 0))
    assert world.explode((0, 0), 100, 10) == [open_, hidden, ghost]


def test_a_blast_on_the_ground_reaches_the_balls_above_it():
    world = carom.World()
    world.add(carom.Block((-100, -20, 200, 20)))
    above, _ = world.add_balls([(50, 5), (10, -30)], 5)
    assert world.explode((0, 1e-3), 100, 10, blocked=True) == [above]


def test_a_contact_tells_its_force(stage):
    stage.begin(gravity=GRAVITY)
    stage.chain([(-10, 100), (-10, 0), (0, 0), (10, 0), (10, 100)])
    lower, upper = stage.ball((0, 10), 10, 0, mass=2), stage.ball((0, 30), 10, 0, mass=3)
    stage.run_to(2)
    forces = [
        contact.force / stage.pose.scale
        for contact in lower.contacts
        if contact.force > 10 * stage.pose.scale
    ]
    assert forces == near([5000, 3000], 5)
    assert upper.at_rest
