"""Rods, ropes and springs, against the textbook."""

import itertools
import math
import random

import pytest
from support.measures import GRAVITY, near

import carom
from carom import Ball, Hit, Removed, Rod, Rope, Spring, Vec2

# 4 sqrt(L / g) K(sin 30°), for a length of 100.
PERIOD_AT_60 = 4 * math.sqrt(0.1) * 1.68575


def hanging_at(degrees, length=100):
    return Vec2.from_polar(length, math.radians(degrees - 90))


def chain(stage, kind, count=15, spacing=20, end_mass=100, radius=4, **options):
    """Level, from the origin."""
    balls = []
    for index in range(1, count + 1):
        ball = stage.ball(
            (spacing * index, 0), radius, 0.5, mass=end_mass if index == count else 1, **options
        )
        stage.link(kind, ball, balls[-1] if balls else (0, 0))
        balls.append(ball)
    return balls


def stretch(world):
    return max((link.ends[0] - link.ends[1]).length / link.length - 1 for link in world.links)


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


# ---- With impacts and contacts


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize("lifted", [1, 2])
def test_a_hanging_cradle_sends_off_as_many_as_came_in(stage, kind, lifted):
    stage.begin(gravity=GRAVITY)
    balls = []
    for index in range(5):
        top = Vec2(20 * index, 0)
        balls.append(stage.ball(top + hanging_at(-60 * (index < lifted)), 10))
        stage.link(kind, balls[-1], tuple(top))
    stage.run_to(2.5 * PERIOD_AT_60)
    for index, ball in enumerate(balls):
        assert stage.position(ball) - (20 * index, 0) == near(hanging_at(60 * (index >= 5 - lifted)), 0.2)


def test_a_pendulum_that_strikes_a_wall_aslant_keeps_its_energy(stage):
    stage.begin(gravity=GRAVITY)
    stage.wall((-60, -200), (-60, 200))
    ball = stage.ball(hanging_at(80), 5)
    stage.link(Rod, ball, (0, 0))
    start = stage.energy()
    assert len(stage.hits_to(5)) == 4
    assert stage.energy() == near(start, 30)


def test_a_blow_along_a_rod_meets_the_mass_of_both_ends(stage):
    stage.begin()
    near_end, far_end = stage.ball((0, 0), 5), stage.ball((50, 0), 5, mass=2)
    stage.link(Rod, near_end, far_end)
    striker = stage.ball((-30, 0), 5, velocity=(400, 0))
    assert len(stage.hits_to(0.2)) == 1
    assert [stage.velocity(ball).x for ball in (striker, near_end, far_end)] == near([-200, 200, 200], 1e-3)


def test_a_ball_that_hangs_from_a_rope_can_be_knocked_up(stage):
    stage.begin(gravity=GRAVITY)
    ball = stage.ball((0, -100), 5)
    stage.link(Rope, ball, (0, 0))
    stage.ball((0, -145), 5, velocity=(0, 400))
    stage.run_to(0.2)
    assert stage.velocity(ball) == near((0, 200), 0.01)


def test_a_ladder_slides_down_a_wall(stage):
    """With its mass at its top, it leaves the wall at two thirds of its first height."""
    stage.begin(gravity=GRAVITY)
    stage.chain([(-5, 200), (-5, -5), (500, -5)])
    top, foot = stage.ball((0, 96), 5, 0), stage.ball((28, 0), 5, 0)
    stage.link(Rod, top, foot)
    start = stage.energy()
    heights = [stage.position(top).y for _ in stage.watch(0.6, 0.002) if stage.position(top).x < 1e-3]
    assert heights[-1] == near(64, 3)
    assert stage.energy() == near(start, 300)


def test_a_heavy_ball_cannot_pull_a_light_one_through_a_slot(stage):
    stage.begin(gravity=GRAVITY)
    stage.floor()
    light, heavy = stage.ball((0, 5), 5, 0), stage.ball((0, -60), 5, mass=1000)
    rope = stage.link(Rope, light, heavy, 100)
    stage.run_to(2)
    assert (stage.position(light).y, stage.position(heavy).y) == near((5, -95), 0.05)
    assert stage.tension(rope) == pytest.approx(1e6, rel=1e-3)
    assert light.contacts[0].force / stage.pose.scale == pytest.approx(1.001e6, rel=1e-3)
    assert stage.world.at_rest


def test_a_cart_of_two_wheels_rolls_down_a_slope(stage):
    stage.begin(gravity=(500, -1000))
    stage.floor()
    wheels = [stage.ball((x, 10), 10, 0, friction=1) for x in (0, 50)]
    stage.link(Rod, *wheels)
    stage.run_to(1)
    assert stage.position(wheels[0]) == near((250 / 1.4, 10), 0.1)


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize("mass", [1, 20])
def test_a_bridge_bears_a_load_and_comes_to_rest(stage, kind, mass):
    stage.begin(gravity=GRAVITY)
    planks = [stage.ball((10.5 * x, 0), 5, 0, linear_drag=3, friction=0.5) for x in range(1, 20)]
    links = [
        stage.link(kind, a, b, 11)
        for a, b in zip([planks[0], *planks], [(0, 0), *planks[1:], (210, 0)], strict=True)
    ]
    load = stage.ball((105, 60), 20, 0, mass=mass, linear_drag=3, friction=0.5)
    stage.run_to(10)
    assert stretch(stage.world) < 0.01
    lift = sum(stage.tension(link) * -stage.position(link.a).y / 11 for link in (links[0], links[-1]))
    assert lift == pytest.approx(1000 * (19 + mass), rel=0.02)
    assert -30 < stage.position(load).y < 0
    assert stage.world.at_rest


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize(("count", "mass"), [(1, 100), (40, 2)])
def test_a_heavy_load_that_falls_on_a_bridge_does_not_part_its_planks(stage, kind, count, mass):
    stage.begin(gravity=GRAVITY)
    stage.box(-1, -500, 212, 1000)
    planks = [stage.ball((10.5 * x, 0), 5, 0.3, friction=0.5) for x in range(1, 20)]
    for a, b in zip([planks[0], *planks], [(0, 0), *planks[1:], (210, 0)], strict=True):
        stage.link(kind, a, b, 11)
    loads = [
        stage.ball((100 + 21 * ((i + 4) % 9 - 4), 80 + 21 * (i // 9)), 10, 0.3, mass=mass)
        for i in range(count)
    ]
    start = stage.energy()
    for _ in stage.watch(1.5, 0.05):
        assert stretch(stage.world) < 0.03
        assert stage.energy() < start * (1 + 1e-9)
    assert min(stage.position(load).y for load in loads) > -50


def test_a_wrecking_ball_keeps_its_length_in_a_pile(stage):
    stage.begin(gravity=GRAVITY)
    stage.box(-150, -225, 400, 400)
    for index in range(120):
        stage.ball((-140 + 12.2 * (index % 20) + index // 20 % 2 * 3, -218 + 12.2 * (index // 20)), 6, 0.2)
    stage.link(Rod, stage.ball((190, 0), 20, 0.2, mass=50), (0, 0))
    start = stage.energy()
    for _ in stage.watch(3, 0.05):
        assert abs(stretch(stage.world)) < 0.005
        assert stage.energy() <= start


# ---- Anchors, winches and pins


def test_an_anchor_moves_with_its_obstacle(stage):
    stage.begin()
    wheel = stage.peg((0, 0), 10, angular_velocity=2)
    ball = stage.ball((150, 0), 5, velocity=(0, 300))
    rod = stage.link(Rod, ball, wheel.at(stage.point((50, 0))))
    stage.run_to(math.pi / 4)
    assert stage.plain_point(rod.b.position) == near((0, 50), 1e-6)
    assert (*stage.position(ball), stage.tension(rod)) == near((0, 150, 600), 0.1)


def test_a_crane_wakes_and_lifts_what_hangs_from_it(stage):
    stage.begin(gravity=GRAVITY)
    crane = stage.peg((0, 0), 10)
    ball = stage.ball((0, -100), 5)
    stage.link(Rod, ball, crane.at(crane.position))
    stage.run_to(1)
    assert ball.at_rest
    stage.move(crane, (0, 50), duration=1)
    stage.run_to(3)
    assert stage.position(ball) == near((0, -50), 0.01)


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize("frames", [1, 50])
def test_a_winch_lifts_a_ball_and_does_not_fling_it(stage, kind, frames):
    stage.begin(gravity=GRAVITY)
    link = stage.link(kind, stage.ball((0, -100), 5), (0, 0))
    stage.run_to(1)
    for frame in range(1, 61):
        link.length = (100 - 50 * min(frame / frames, 1)) * stage.pose.scale
        stage.run_to(1 + frame / 60)
        assert stage.velocity(link.a).length < 1
    assert stage.position(link.a) == near((0, -50), 0.01)


def test_a_whirl_that_is_wound_in_keeps_its_angular_momentum(stage):
    stage.begin()
    rope = stage.link(Rope, stage.ball((100, 0), 5, velocity=(0, 100)), (0, 0))
    for frame in range(1, 51):
        stage.run_to(frame / 60)
        rope.length = (100 - frame) * stage.pose.scale
    stage.run_to(1)
    assert (stage.position(rope.a).length, stage.velocity(rope.a).length) == near((50, 200), 0.5)


def test_a_winch_cannot_pull_a_ball_through_a_wall(stage):
    stage.begin()
    stage.wall((50, -500), (50, 500))
    rope = stage.link(Rope, stage.ball((100, 0), 5), (0, 0), 10)
    stage.run_to(2)
    assert stage.position(rope.a) == near((55, 0), 0.1)
    assert stage.velocity(rope.a).length < 1


@pytest.mark.parametrize("kind", [Rod, Rope])
def test_a_winch_that_is_blocked_breaks_its_link(stage, kind):
    stage.begin(gravity=GRAVITY)
    stage.wall((-50, -50), (50, -50))
    link = stage.link(kind, stage.ball((0, -100), 3), (0, 0), breaks_above=5000)
    for frame in range(1, 91):
        link.length = (100 - frame * 50 / 60) * stage.pose.scale
        stage.run_to(frame / 60)
        # The ball comes to the wall in the 57th frame.
        assert frame > 56 or link in stage.world.links
    assert not stage.world.links


def test_lowering_a_ball_on_a_rope_makes_no_hits():
    world = carom.World(gravity=(0, 1000))
    ball = world.add(Ball((0, 100), 3))
    rope = world.add(Rope(ball, (0, 0)))
    world.step(0.1)
    for _ in range(120):
        rope.length += 50 / 60
        assert world.step(1 / 60).hits == []
    assert ball.position == near((0, 200), 2)


def hand_and_chain(world, kind, count, start):
    hand = world.add(carom.Peg(start, 1, sensor=True))
    end = hand.at(start)
    for index in range(count):
        ball = world.add(Ball((start[0], start[1] + 10 + 20 * index), 6, friction=0.6, elasticity=0.2))
        world.add(kind(ball, end))
        end = ball
    return hand


@pytest.mark.parametrize("kind", [Rod, Rope])
@pytest.mark.parametrize("count", [2, 5])
def test_a_chain_that_is_dragged_into_walls_is_not_shot_out(kind, count):
    world = carom.World(gravity=(0, 1000))
    world.add(carom.Bounds((0, 0, 400, 400)))
    hand = hand_and_chain(world, kind, count, (200, 90))
    for frame in range(300):
        # It leaves the box by 60, at speeds up to 810.
        hand.move_to((200 + 260 * math.sin(frame / 20), 200 - 110 * math.cos(frame / 30)), duration=1 / 60)
        world.step(1 / 60)
        # A whip gathers its energy in its tip, so it is the whole chain's that is bounded.
        assert sum(ball.speed**2 for ball in world.balls) / count < (3 * 810) ** 2


@pytest.mark.parametrize("kind", [Rod, Rope])
def test_a_chain_keeps_its_length_when_its_anchor_is_put_somewhere_in_each_frame(kind):
    world = carom.World(gravity=(0, 1000))
    hand = hand_and_chain(world, kind, 10, (0, 0))
    for frame in range(120):
        hand.position = (4 * frame, 0)
        world.step(1 / 60)
    assert stretch(world) < 0.01


def test_a_chain_hangs_from_a_ball_that_is_put_back_in_each_frame():
    world = carom.World(gravity=(0, 1000))
    balls = [world.add(Ball((0, 15 * index), 3)) for index in range(11)]
    for upper, lower in itertools.pairwise(balls):
        world.add(Rope(upper, lower))
    for _ in range(300):
        balls[0].position = balls[0].velocity = (0, 0)
        world.step(1 / 60)
    assert balls[-1].position == near((0, 150), 5)


def test_a_chain_that_is_pulled_past_its_length_strains_and_rests():
    world = carom.World(gravity=(0, 1000))
    peg = world.add(carom.Peg((110, 0), 1))
    balls = [world.add(Ball((10 * index, 0), 2, linear_drag=1)) for index in range(1, 11)]
    for before, ball in itertools.pairwise([(0, 0), *balls]):
        world.add(Rope(ball, before))
    last = world.add(Rope(balls[-1], peg.at((110, 0))))
    peg.move_to((121, 0), duration=1)
    for _ in range(300):
        world.step(1 / 60)
        # That of a fall through half its length.
        assert max(ball.speed for ball in balls) < 330
    assert world.at_rest
    assert last.tension > 100 * 10 * 1000


@pytest.mark.parametrize("kind", [Rod, Rope])
def test_an_obstacle_that_yields_waits_for_a_link(kind):
    world = carom.World()
    ball = world.add(Ball((100, 0), 10))
    world.add(kind(ball, (0, 0)))
    mallet = world.add(carom.Peg((50, 0), 20))
    mallet.move_to((200, 0), duration=0.5, yielding=True)
    assert not world.step(2).squeezes
    assert ball.position == near((100, 0), 0.1)
    assert mallet.position == near((70, 0), 0.5)


@pytest.mark.parametrize("seed", range(6))
def test_a_rag_doll_comes_to_rest(seed):
    rng = random.Random(seed)
    world = carom.World(gravity=(0, 1000))
    world.add(carom.Bounds((-200, -100, 400, 400)))
    body = [(0, 0), (0, 20), (0, 50), (-18, 25), (-35, 32), (18, 24), (36, 20)]
    legs = [(-10, 72), (-12, 95), (11, 72), (15, 95)]
    rough = {"friction": 0.6, "elasticity": 0.2, "rolling_resistance": 0.1}
    balls = [world.add(Ball(place, 6, velocity=(rng.uniform(-99, 99), 0), **rough)) for place in body + legs]
    for index, parent in enumerate([0, 1, 1, 3, 1, 5, 2, 7, 2, 9], 1):
        world.add(Rod(balls[index], balls[parent]))
    world.step(15)
    assert world.at_rest


def test_a_rod_of_no_length_pins_a_ball_and_lets_it_spin(stage):
    stage.begin(gravity=GRAVITY)
    wheel = stage.ball((0, 0), 20, angular_velocity=3)
    pin = stage.link(Rod, wheel, (0, 0))
    striker = stage.ball((-50, 0), 5, velocity=(500, 0), gravity_scale=0)
    stage.run_to(1)
    assert (*stage.position(wheel), wheel.angle, stage.tension(pin)) == near((0, 0, 3, 1000), 0.2)
    assert stage.velocity(striker) == near((-500, 0), 0.01)


def test_rods_that_cannot_both_hold_leave_the_ball_between_them(stage):
    stage.begin(gravity=GRAVITY)
    ball = stage.ball((0, 0), 5)
    for x in (-100, 100):
        stage.link(Rod, ball, (x, 0), 80)
    stage.run_to(3)
    assert stage.position(ball) == near((0, 0), 1)
    assert stage.velocity(ball).length < 20


# ---- Breaking, removing and sleeping


@pytest.mark.parametrize("kind", [Rod, Rope])
def test_a_link_breaks_above_its_limit_and_not_below(stage, kind):
    stage.begin(gravity=GRAVITY)
    weak, strong = (stage.link(kind, stage.ball((x, -100), 5), (x, 0), breaks_above=x) for x in (990, 1010))
    assert stage.run_to(0.5) == [Removed(0, weak, "broken", None)]
    assert stage.world.links == (strong,)
    assert stage.position(weak.a) == near((990, -225), 1e-6)


def test_a_jerk_that_breaks_a_rope_takes_only_what_the_rope_could_bear(stage):
    stage.begin(gravity=GRAVITY)
    rope = stage.link(Rope, stage.ball((0, -20), 5), (0, 0), 100, breaks_above=6000)
    assert [type(event) for event in stage.run_to(0.5)] == [Hit, Removed]
    assert stage.velocity(rope.a) == near((0, -500 + 6000 / 60), 1e-4)


def test_only_the_most_strained_link_of_a_chain_breaks(stage):
    stage.begin(gravity=GRAVITY)
    balls = [stage.ball((0, -20 * index), 5) for index in range(1, 6)]
    links = [stage.link(Rod, a, b, breaks_above=2500) for a, b in zip(balls, [(0, 0), *balls], strict=False)]
    assert [event.thing for event in stage.run_to(1)] == [links[0]]


def test_a_ball_flies_off_along_the_tangent_when_its_anchor_expires(stage):
    stage.begin()
    hub = stage.ball((0, 0), 5, mass=1e6, lifetime=math.pi / 2)
    ball = stage.ball((100, 0), 5, velocity=(0, 100))
    rod = stage.link(Rod, ball, hub)
    assert [event.thing for event in stage.run_to(math.pi / 2 + 1)] == [hub]
    assert rod not in stage.world
    assert stage.position(ball) == near((-100, 100), 0.01)


def test_removing_either_end_removes_the_link_and_the_rest_falls():
    for end in ("a", "ball", "obstacle"):
        world = carom.World(gravity=GRAVITY)
        hook = world.add(carom.Peg((0, 0), 5))
        upper, lower = world.add_balls([(0, -50), (0, -100)], 5)
        top, bottom = world.add(Rope(upper, hook.at((0, 0)))), world.add(Rope(lower, upper))
        world.run_until_rest()
        world.remove({"a": lower, "ball": upper, "obstacle": hook}[end])
        assert world.links == {"a": (top,), "ball": (), "obstacle": (bottom,)}[end]
        world.step(0.5)
        assert lower.position.y == near(-100 if end == "a" else -225, 1e-3)


def test_linked_balls_sleep_and_wake_together():
    world = carom.World(gravity=GRAVITY)
    world.add(carom.Wall((-500, 0), (500, 0)))
    one, other, stranger = world.add_balls([(0, 5), (100, 5), (200, 5)], 5, deceleration=300)
    world.add(Rope(one, other, 300))
    world.run_until_rest()
    one.velocity = (-200, 0)
    world.step(0.6)
    assert [ball.at_rest for ball in (one, other, stranger)] == [False, False, True]
    world.run_until_rest()
    assert world.time < 2.5


def test_balls_on_one_rod_do_not_collide_until_it_goes():
    world = carom.World()
    one, other = world.add_balls([(0, 0), (6, 0)], 5)
    rod = world.add(Rod(one, other))
    assert not world.step(1)
    world.remove(rod)
    world.step(2)
    assert (other.position - one.position).length == near(10, 0.1)


def test_a_net_hangs_without_stretching():
    world = carom.World(gravity=GRAVITY)
    balls = world.add_balls([(10 * (i % 12), -10 * (i // 12)) for i in range(144)], 2, velocity=(80, 0))
    for index, ball in enumerate(balls):
        world.add(Rope(ball, balls[index - 12] if index >= 12 else ball.position + Vec2(0, 10)))
        if index % 12:
            world.add(Rope(ball, balls[index - 1]))
    start = world.energy
    for _ in range(20):
        world.step(0.05)
        assert stretch(world) < 0.01
        assert world.energy <= start


# ---- Refusals


def test_a_link_that_cannot_be_is_refused_by_name_and_changes_nothing():
    world, elsewhere = carom.World(), carom.World()
    ball, stranger = world.add(Ball((0, 0), 5)), elsewhere.add(Ball((9, 9), 5))
    peg = elsewhere.add(carom.Peg((0, 0), 5))
    before = world.checksum()
    for make, problem in [
        (lambda: Rod(ball, ball), "a and b must be different balls"),
        (lambda: Rope(ball, stranger), "b, Ball.* is in another world"),
        (lambda: Rope(ball, peg.at((0, 0))), "b, Peg.* is in another world"),
        (lambda: Rope(stranger, (0, 0)), "end a, Ball.* is in another world"),
        (lambda: Rod(ball, Ball((1, 1), 1)), "end b, Ball.* add it first"),
        (lambda: Rod(ball, (0, 0), -1), "length must be"),
        (lambda: Rod(ball, (0, math.nan)), "b must be"),
        (lambda: Rod(ball, peg), r"obstacle\.at\(point\)"),
        (lambda: Rod((0, 0), ball), "a must be a Ball"),
        (lambda: Rope(ball, (0, 0), elasticity=2), "elasticity must be"),
        (lambda: Spring(ball, (0, 0), stiffness=-1), "stiffness must be"),
        (lambda: Spring(ball, (0, 0), stiffness=1, breaks_above=0), "breaks_above must be"),
        (lambda: carom.Link(ball, (0, 0)), "base class"),
    ]:
        with pytest.raises((TypeError, ValueError), match=problem):
            world.add(make())
    assert world.checksum() == before


def test_a_web_with_too_many_loops_is_refused_before_the_step():
    world = carom.World()
    balls = world.add_balls([(10 * (i % 60), 10 * (i // 60)) for i in range(4001)], 1)
    dice = random.Random(1)
    for _ in range(12_000):
        world.add(Spring(*dice.sample(balls, 2), stiffness=1))
    with pytest.raises(ValueError, match="too many loops"):
        world.step(1 / 60)
    assert world.time == 0


def test_a_world_may_keep_links_of_its_own():
    world = carom.World()
    world.links = ["mine"]
    world.add(Rod(world.add(Ball((0, 0), 1)), (5, 0)))
    assert world.copy().links == ["mine"]
