"""Rods, ropes and springs, against the textbook."""

import math

import pytest
from support.hanging import PERIOD_AT_60, chain, hanging_at, stretch
from support.measures import GRAVITY, near

import carom
from carom import Ball, Rod, Rope, Spring

# ---- Swings


@pytest.mark.parametrize("kind", [Rod, Rope])
def test_a_pendulum_keeps_its_period_and_its_energy(stage, kind):
    stage.begin(gravity=GRAVITY)
    ball = stage.ball(hanging_at(60), 5)
    stage.link(kind, ball, (0, 0))
    assert stage.run_to(9.5 * PERIOD_AT_60) == []
    assert stage.position(ball) == near(hanging_at(-60), 0.01)
    stage.run_to(9.75 * PERIOD_AT_60)
    assert stage.position(ball) == near((0, -100), 0.2)
    assert stage.velocity(ball).length == near(math.sqrt(2 * 1000 * 50), 0.03)


def test_the_tension_at_the_bottom_of_a_swing(stage):
    stage.begin(gravity=GRAVITY)
    rod = stage.link(Rod, stage.ball(hanging_at(60), 5, mass=2), (0, 0))
    stage.run_to(PERIOD_AT_60 / 4)
    assert stage.tension(rod) == near(2000 * (3 - 2 * 0.5), 2)


def test_a_rod_pushes_and_a_rope_does_not(stage):
    stage.begin(gravity=GRAVITY)
    rod = stage.link(Rod, stage.ball((0, 100), 5), (0, 0))
    rope = stage.link(Rope, stage.ball((300, 100), 5), (300, 0))
    stage.run_to(0.3)
    assert (stage.position(rod.a).y, stage.tension(rod)) == near((100, -1000), 1e-3)
    assert (stage.position(rope.a).y, stage.tension(rope)) == near((55, 0), 1e-3)


@pytest.mark.parametrize("rate", [3, 60, 600])
def test_a_whirl_keeps_its_speed_and_its_length(stage, rate):
    stage.begin()
    ball = stage.ball((100, 0), 5, velocity=(0, 100 * rate))
    stage.link(Rod, ball, (0, 0))
    stage.run_to(1)
    assert stage.velocity(ball).length == pytest.approx(100 * rate, rel=2e-3)
    assert stage.position(ball).length == near(100, 0.02)


def test_a_dumbbell_keeps_its_momentum_and_its_turn(stage):
    stage.begin()
    light, heavy = (
        stage.ball((75, 0), 5, velocity=(10, 150)),
        stage.ball((-25, 0), 5, mass=3, velocity=(10, -50)),
    )
    stage.link(Rod, light, heavy)
    stage.run_to(math.pi)
    assert stage.position(light) == near((75 + 10 * math.pi, 0), 0.01)
    assert stage.position(heavy) == near((-25 + 10 * math.pi, 0), 0.01)


def test_a_double_pendulum_keeps_its_energy(stage):
    stage.begin(gravity=GRAVITY)
    chain(stage, Rod, 2, 100, 1)
    stage.run_to(10)
    assert -1e-3 < stage.energy() / 300_000 <= 0


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize("end_mass", [100, 1000])
def test_a_chain_with_a_heavy_end_neither_stretches_nor_gains_energy(stage, kind, end_mass):
    stage.begin(gravity=GRAVITY)
    end = chain(stage, kind, end_mass=end_mass)[-1]
    farthest = 0
    for _ in stage.watch(3, 0.05):
        assert stretch(stage.world) < 0.02
        assert stage.energy() < 1e-4 * end_mass * 1000 * 300
        farthest = min(farthest, stage.position(end).x)
    assert farthest < -250


def test_a_ball_on_a_rod_feels_drag(stage):
    """In a small swing the amplitude falls as exp(-k t / 2)."""
    stage.begin(gravity=GRAVITY)
    ball = stage.ball(hanging_at(2), 5, linear_drag=0.5)
    stage.link(Rod, ball, (0, 0))
    time = 2 * math.tau / math.sqrt(10 - 0.25**2)
    stage.run_to(time)
    assert stage.position(ball).x == pytest.approx(hanging_at(2).x * math.exp(-0.25 * time), rel=2e-3)


# ---- Ropes


def test_a_rope_goes_taut_at_its_exact_instant_and_then_hangs(stage):
    stage.begin(gravity=GRAVITY)
    ball = stage.ball((0, -20), 5)
    rope = stage.link(Rope, ball, (0, 0), 100)
    (hit,) = stage.run_to(2)
    assert (hit.ball, hit.other, hit.time) == (ball, rope, near(0.4, 1e-9))
    assert stage.direction(hit.normal) == near((0, 1), 1e-9)
    assert (hit.speed / stage.pose.scale, hit.impulse / stage.pose.scale) == near((400, 400), 1e-4)
    assert (*stage.position(ball), stage.tension(rope)) == near((0, -100, 1000), 1e-4)
    assert stage.world.at_rest


def test_an_elastic_rope_throws_the_ball_back(stage):
    stage.begin(gravity=GRAVITY)
    stage.link(Rope, stage.ball((0, -20), 5), (0, 0), 100, elasticity=0.5)
    hits = stage.hits_to(3)
    assert [hit.time for hit in hits[:3]] == near([0.4, 0.8, 1], 1e-6)
    assert stage.world.at_rest


def test_a_rope_between_two_balls_shares_their_momentum(stage):
    stage.begin()
    one, other = stage.ball((20, 0), 5, velocity=(400, 0)), stage.ball((0, 0), 5, mass=3)
    stage.link(Rope, one, other, 100)
    assert [hit.time for hit in stage.hits_to(1)] == near([0.2], 1e-9)
    assert [*stage.velocity(one), *stage.velocity(other)] == near([100, 0, 100, 0], 1e-4)


def test_a_rope_goes_slack_where_its_tension_runs_out(stage):
    """From the bottom with v² = 3.5 g L, that is 30° above level. The ball then falls to the very bottom."""
    stage.begin(gravity=GRAVITY)
    stage.link(Rope, stage.ball((0, -100), 5, velocity=(math.sqrt(350_000), 0)), (0, 0))
    assert stage.plain_point(stage.hits_to(1.3)[0].position) == near((0, -100), 0.05)


def test_two_ropes_that_go_taut_together_stop_a_ball_dead(stage):
    stage.begin(gravity=GRAVITY)
    ball = stage.ball((0, 0), 5)
    ropes = [stage.link(Rope, ball, (x, 0), 100) for x in (-60, 60)]
    assert [hit.time for hit in stage.hits_to(1)] == near([0.4, 0.4], 1e-8)
    assert stage.position(ball) == near((0, -80), 1e-3)
    assert [stage.tension(rope) for rope in ropes] == near([625, 625], 0.01)


def test_a_step_stops_at_a_rope_that_it_watches():
    world = carom.World(gravity=GRAVITY)
    rope = world.add(Rope(world.add(Ball((0, -20), 5)), (0, 0), 100))
    assert world.step(1, until=rope).remaining == near(0.6, 1e-9)


def test_steering_a_hanging_ball_makes_no_hits_but_throwing_it_down_does():
    world = carom.World(gravity=GRAVITY)
    ball = world.add(Ball((0, -100), 5))
    world.add(Rope(ball, (0, 0), elasticity=1))
    for _ in range(120):
        ball.velocity *= 0.9
        ball.acceleration = (100, 0)
        assert not world.step(1 / 60)
    ball.velocity = ball.position * 3
    assert [hit.speed for hit in world.step(0.1).hits] == near([300], 0.5)


# ---- Springs


def test_a_spring_keeps_its_period_and_its_amplitude(stage):
    stage.begin()
    ball = stage.ball((120, 0), 5, mass=2)
    spring = stage.link(Spring, ball, (0, 0), 100, stiffness=50)
    assert not stage.world.at_rest
    stage.run_to(9.5 * math.tau / 5)
    assert stage.position(ball) == near((80, 0), 0.01)
    assert stage.tension(spring) == near(-1000, 1)
    stage.run_to(9.75 * math.tau / 5)
    assert stage.position(ball) == near((100, 0), 0.1)


def test_a_critically_damped_spring(stage):
    stage.begin()
    ball = stage.ball((120, 0), 5, mass=2)
    stage.link(Spring, ball, (0, 0), 100, stiffness=50, damping=20)
    for time in stage.watch(1, 0.2):
        assert stage.position(ball).x == near(100 + 20 * (1 + 5 * time) * math.exp(-5 * time), 0.01)


def test_a_strong_damper_creeps(stage):
    stage.begin()
    ball = stage.ball((120, 0), 5)
    stage.link(Spring, ball, (0, 0), 100, stiffness=1e5, damping=1e5)
    stage.run_to(1)
    assert (stage.position(ball).x - 100, stage.velocity(ball).x) == near((20 / math.e, -20 / math.e), 0.05)


@pytest.mark.parametrize("stiffness", [1e3, 1e5, 3e5, 1e7, 1e12, 1e40])
@pytest.mark.parametrize("length", [100, 0])
def test_a_spring_is_stable_at_any_stiffness(stage, stiffness, length):
    stage.begin()
    ball = stage.ball((length + 20, 0), 5, velocity=(0, 50))
    stage.link(Spring, ball, (0, 0), length, stiffness=stiffness)
    for _ in stage.watch(1, 1 / 30):
        stretched = stage.position(ball).length - length
        assert stage.kinetic_energy() + 0.5 * stiffness * stretched**2 < 1.01 * (1250 + 200 * stiffness)


def test_a_weight_comes_to_rest_on_a_damped_spring(stage):
    stage.begin(gravity=GRAVITY)
    spring = stage.link(Spring, stage.ball((0, -100), 5), (0, 0), stiffness=50, damping=10)
    stage.run_to(4)
    assert stage.world.at_rest
    assert (stage.position(spring.a).y, stage.tension(spring)) == near((-120, 1000), 0.1)
