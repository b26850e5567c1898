"""Drag and fields stay accurate however often a world is read or edited, and orbits do not drift."""

import math

import pytest
from support.measures import near
from support.tampering import packed

RATES = [50, 144, 1000]


def nudge(stage, ball, sign):
    ball.velocity += stage.vector((sign * 1e-12, 0))


def turn_it(stage, ball, sign):
    ball.angle += sign


def change_gravity(stage, ball, sign):
    stage.world.gravity += stage.vector((sign * 1e-12, 0))


def add_and_remove_a_zone(stage, ball, sign):
    stage.world.remove(stage.zone(-900, -900, 1, 1, linear_drag=1))


def add_and_remove_a_ball(stage, ball, sign):
    stage.world.remove(stage.ball((-900, -900), 1))


EDITS = [
    nudge,
    turn_it,
    change_gravity,
    add_and_remove_a_zone,
    add_and_remove_a_ball,
]


def fly(stage, ball, duration, rate, edit):
    """With an edit in every frame that should make no difference."""
    for frame in range(round(duration * rate)):
        stage.run_to((frame + 1) / rate)
        edit(stage, ball, 1 if frame % 2 else -1)


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("rate", RATES)
def test_edits_do_not_change_a_flight_through_air(stage, rate, edit):
    stage.begin(gravity=(0, -9.81))
    ball = stage.ball((0, 0), 0.03, velocity=(21.130913, 45.315389), quadratic_drag=0.011812388)
    fly(stage, ball, 6, rate, edit)
    assert stage.position(ball) == near((62.3484, 7.7543), 0.01)


@pytest.mark.parametrize("edit", [nudge, change_gravity])
@pytest.mark.parametrize("rate", RATES)
def test_edits_do_not_change_an_orbit(stage, rate, edit):
    ball = launch_into_orbit(stage, period=10)
    fly(stage, ball, 10, rate, edit)
    assert stage.position(ball) == near((1.8, 0), 0.002)


@pytest.mark.parametrize("rate", [144, 1000])
def test_the_error_with_nudges_is_of_second_order(stage, rate):
    """With linear drag k, a ball goes (1 - exp(-k t)) / k times its first velocity."""
    errors = []
    for finer in (1, 4):
        stage.begin(tick=1 / 60 / finer)
        ball = stage.ball((0, 0), 5, velocity=(1000, 0), linear_drag=2)
        fly(stage, ball, 1, rate * finer, nudge)
        errors.append(abs(stage.position(ball).x + 500 * math.expm1(-2)))
    assert errors[1] < errors[0] / 12


@pytest.mark.parametrize("velocity", [(-0.31, 5.51), (-0.96, 4.1)])
@pytest.mark.parametrize(("linear", "quadratic"), [(1, 0), (0, 0.01)])
def test_drag_lends_no_more_than_a_trace_of_energy_at_the_top_of_a_flight(stage, velocity, linear, quadratic):
    """A fit's drag is steady. It can lend the ball only its work over the rise, and takes that back."""
    stage.begin(gravity=(0, -980))
    stage.ball((0, 0), 20, velocity=velocity, linear_drag=linear, quadratic_drag=quadratic)
    tick, at_first = stage.world.tick, stage.energy()
    fastest, rise = math.hypot(*velocity) + 980 * tick, velocity[1] ** 2 / (2 * 980)
    for _ in stage.watch(tick, tick / 50):
        assert stage.energy() <= at_first + (linear + quadratic * fastest) * fastest * rise
    assert stage.energy() < at_first


def test_reading_in_mid_tick_writes_nothing_back(stage):
    ball = launch_into_orbit(stage, period=1, linear_drag=0.1)
    unread = stage.world.copy()
    for _ in stage.watch(1):
        before = packed(stage.world)
        assert tuple(stage.world.velocities[0]) == ball.velocity
        assert packed(stage.world) == before
    unread.step(1)
    assert unread.checksum() == stage.world.checksum()


def test_a_velocity_that_is_set_in_mid_tick_reads_back_the_same(stage):
    ball = launch_into_orbit(stage, period=1, quadratic_drag=0.1)
    for time in stage.watch(0.2):
        ball.velocity = velocity = stage.vector((time, 1))
        assert ball.velocity == velocity


def launch_into_orbit(stage, period, **options):
    """With semi-major axis 1 and eccentricity 0.8, from its farthest point."""
    stage.begin()
    stage.radial((0, 0), -((math.tau / period) ** 2), 2)
    return stage.ball((1.8, 0), 0.01, velocity=(0, math.tau / period / 3), **options)


@pytest.mark.parametrize(("period", "orbits"), [(10, 100), (1, 1000), (0.1, 1000), (0.01, 100)])
def test_an_eccentric_orbit_keeps_its_size_and_shape(stage, period, orbits):
    ball = launch_into_orbit(stage, period)
    for _ in stage.watch(period * orbits, interval=round(60 * period * orbits / 7.3) / 60):
        position, velocity = stage.position(ball), stage.velocity(ball) * (period / math.tau)
        assert 1 / (2 / position.length - velocity.length**2) == near(1, 0.001)
        assert position.cross(velocity) == near(0.6, 1e-4)


@pytest.mark.parametrize(("falloff", "core"), [(-1, 0), (0, 0), (1, 0), (1.5, 0), (1, 0.8), (2, 0.8)])
def test_any_field_keeps_a_ball_s_energy(stage, falloff, core):
    def potential(distance):
        if distance < core:
            return potential(core) + (distance - core) / core**falloff
        return math.log(distance) if falloff == 1 else distance ** (1 - falloff) / (1 - falloff)

    def energy():
        position = stage.position(ball)
        return stage.velocity(ball).length ** 2 / 800 + potential(position.length) + 0.01 * position.y

    stage.begin(gravity=(0, -4))
    stage.radial((0, 0), -400, falloff, core=core)
    ball = stage.ball((1.8, 0), 0.01, velocity=(0, 7))
    at_first = energy()
    stage.run_to(100)
    assert energy() == near(at_first, 1e-5)
