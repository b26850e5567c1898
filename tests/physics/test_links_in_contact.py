"""Linked balls that strike things, and rest on them."""

import itertools
import math

import pytest
from support.hanging import PERIOD_AT_60, hanging_at, stretch
from support.measures import GRAVITY, near
from support.promises import Watch

from carom import Arc, Ball, Bounds, Curve, Rod, Rope, Spring, Vec2, World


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


@pytest.mark.parametrize(("radius", "speed"), [(20, 1000), (60, 3000), (60, 7000), (200, 15000)])
@pytest.mark.parametrize("cars", [1, 3])
def test_a_linked_train_that_races_round_a_ring_keeps_its_energy(radius, speed, cars):
    world = World(gravity=(0, 0))
    world.add(Arc((0, 0), radius, 0, 2 * math.pi))
    angles = [6 * car / radius for car in range(cars)]
    train = world.add_balls(
        [Vec2.from_polar(radius - 2, angle) for angle in angles],
        2,
        velocity=[Vec2.from_polar(speed, angle + math.pi / 2) for angle in angles],
        friction=0,
    )
    world.add(Spring(train[0], (0, 5), 10, stiffness=1))
    for car, next_car in itertools.pairwise(train):
        world.add(Rod(car, next_car))
    energy = world.energy
    world.step(1)
    assert world.energy == pytest.approx(energy, rel=0.05)


def test_a_linked_ball_is_not_spun_up_by_the_friction_of_a_curve_that_it_has_left():
    world = World(gravity=(0.0003, -0.0005))
    world.add(Bounds((0, 0, 0.0004, 0.0004)))
    xs = [1.48e-4, 1.21e-4, 9.34e-5, 6.09e-5, 4.02e-5, -2.89e-6, 3.73e-5, 8.75e-5, 1.32e-4]
    ys = [1.87e-4, 2.21e-4, 2.64e-4, 2.2e-4, 2.01e-4, 1.57e-4, 1.13e-4, 1.43e-4, 1.43e-4]
    world.add(Curve(list(zip(xs, ys, strict=True))))
    chain = [
        Ball((5.33e-5, 8.94e-5), 2.9e-6, mass=10),
        Ball((5.13e-5, 9.51e-5), 2e-6, mass=10),
        Ball((4.85e-5, 1e-4), 2.9e-6),
        Ball((4.76e-5, 1.063e-4), 2e-6, velocity=(0.001819, 0.003986), mass=100, elasticity=1, friction=0.3),
        Ball((4.222e-5, 1.171e-4), 2.9e-6, velocity=(0.001525, 0.004654), friction=0.3),
        Ball((3.88e-5, 1.22e-4), 2.9e-6, velocity=(-0.004, 0.00249)),
        Ball((3.56e-5, 1.27e-4), 2e-6, velocity=(0.00191, 0.00245), mass=100),
    ]
    for ball in chain:
        world.add(ball)
    world.add(Rod(chain[1], chain[0], 6e-6))
    world.add(Spring(chain[2], chain[1], 6e-6, stiffness=0))
    world.add(Rod(chain[3], chain[2], 6e-6))
    world.add(Spring(chain[4], chain[3], 1.2e-5, stiffness=0, damping=10000))
    world.add(Rope(chain[5], chain[4], 6e-6))
    world.add(Rope(chain[6], chain[5], 6e-6, breaks_above=0.1))
    Watch(world, passive=True).step(0.17678735181257765)


@pytest.mark.parametrize("turning", [10, 40, 100])
def test_linked_balls_that_ride_in_a_fast_drum_keep_its_speed(turning):
    world = World(gravity=(0, 0))
    world.add(Arc((0, 0), 100, 0, 2 * math.pi, angular_velocity=turning))
    angles = [0, 0.1]
    riders = world.add_balls(
        [Vec2.from_polar(98, angle) for angle in angles],
        2,
        velocity=[Vec2.from_polar(98 * turning, angle + math.pi / 2) for angle in angles],
        angular_velocity=turning,
        friction=0.5,
    )
    world.add(Rod(*riders))
    world.step(2)
    assert [ball.speed for ball in riders] == pytest.approx([98 * turning] * 2, rel=0.01)


def test_a_light_ball_that_a_rope_pulls_against_a_curve_gives_its_web_no_energy():
    world = World(gravity=(0.9, -1.5), sleep=False)
    world.add(Bounds((-2977, -368, 1.2, 1.2)))
    xs = [-2975.99, -2975.96, -2976.19, -2976.35, -2976.49, -2976.49, -2976.38, -2976.19, -2976.04]
    ys = [-366.965, -366.744, -366.754, -366.755, -366.869, -367.06, -367.238, -367.168, -367.122]
    world.add(Curve(list(zip(xs, ys, strict=True))))
    heavy = world.add(Ball((-2976.43182, -367.404279), 0.0087, velocity=(0.346616036, -1.65983482), mass=100))
    middle = world.add(Ball((-2976.42, -367.316), 0.0087, velocity=(1.71759, -1.91612)))
    light = world.add(Ball((-2976.38, -367.231), 0.006))
    world.add(Rod(middle, heavy, 0.09))
    world.add(Rope(light, middle, 0.09))
    Watch(world, passive=True).step(0.05413215444906189)
