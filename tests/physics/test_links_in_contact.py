"""Linked balls that strike things, and rest on them."""

import pytest
from support.hanging import PERIOD_AT_60, hanging_at, stretch
from support.measures import GRAVITY, near

from carom import Rod, Rope, Vec2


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
