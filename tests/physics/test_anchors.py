"""Anchors that move, winches and pins."""

import itertools
import math
import random

import pytest
from support.hanging import stretch
from support.measures import GRAVITY, near

import carom
from carom import Ball, Rod, Rope, Vec2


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


# The scene is chaotic, and the last case once shot the chain along the wall.
@pytest.mark.parametrize(
    ("kind", "count", "shift"), [(Rod, 2, 0), (Rod, 5, 0), (Rope, 2, 0), (Rope, 5, 0), (Rope, 5, 0.022)]
)
def test_a_chain_that_is_dragged_into_walls_is_not_shot_out(kind, count, shift):
    world = carom.World(gravity=(0, 1000))
    world.add(carom.Bounds((0, 0, 400, 400)))
    hand = hand_and_chain(world, kind, count, (200, 90))
    for frame in range(300):
        # It leaves the box by 60, at speeds up to 810.
        x, y = Vec2.from_polar(260, frame / 20).y, Vec2.from_polar(110, frame / 30).x
        hand.move_to((200 + shift + x, 200 - y), duration=1 / 60)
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
