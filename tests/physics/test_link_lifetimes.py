"""Links that break, are removed, sleep or are refused."""

import math
import random

import pytest
from support.hanging import stretch
from support.measures import GRAVITY, near

import carom
from carom import Ball, Hit, Removed, Rod, Rope, Spring, Vec2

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
