"""Small scenes in which a ball once stayed restless, stuck or sliding for good."""

import pytest
from support.measures import near
from support.promises import Watch

from carom import Arc, Ball, Block, Bounds, Chain, Cloth, Polygon, Rope, Vec2, Wall, World


@pytest.mark.parametrize("gravity", [500, 700, 1000])
@pytest.mark.parametrize("count", [5, 7, 11])
def test_a_heavy_ball_on_light_ones_does_not_bob_for_ever(gravity, count):
    world = World(gravity=(0, gravity))
    world.add(Bounds((0, 0, 4.01, 400)))
    for row in range(count + 1):
        world.add(Ball((2.005, 398 - 4 * row), 2, mass=100 if row == count else 1, elasticity=0.3))
    world.run_until_rest(30)
    assert world.at_rest


@pytest.mark.parametrize("slope", [0.05, 0.09, 0.13, 0.2])
@pytest.mark.parametrize("radius", [2, 8])
def test_a_ball_in_a_shallow_valley_does_not_rock_for_ever(slope, radius):
    world = World(gravity=(0, 980))
    world.add(Chain([(-100, -100 * slope), (0, 0), (100, -100 * slope)], friction=0.5))
    world.add(Ball((20, -20), radius, elasticity=0.3, linear_drag=3))
    world.run_until_rest(30)
    assert world.at_rest


def test_a_ball_that_is_born_sunk_in_a_gentle_slope_is_lifted_out_and_held_by_it():
    world = World(gravity=(0, 980))
    world.add(Wall((-100, -2), (100, 2), friction=0.5))
    ball = world.add(Ball((0, -7), 8, rolling_resistance=0.05))
    world.step(2 + 1 / 500)
    assert ball.velocity == near((0, 0), 1e-3)
    assert ball.position.y == near(-8, 0.01)


def test_a_ball_is_eased_out_of_a_pinch_that_has_stopped():
    world = World()
    world.add(Bounds((0, 0, 400, 400)))
    wall = world.add(Wall((100, 40), (300, 100)))
    ball = world.add(Ball((130, 10), 10, deceleration=1e5))
    wall.move_to(wall.position - Vec2(0, 36), duration=0.01)
    world.step(1)
    ball.deceleration = 0
    world.step(5)
    assert world.within(ball.position, 9.9) == [ball]


def test_spin_dies_on_cloth_in_the_corner_of_an_obstacle_that_has_moved():
    world = World(cloth=Cloth(gravity=980))
    world.add(Bounds((-250, -430, 400, 400)))
    world.add(Ball((110, -370), 8))
    points = [(160, -370), (100, -290), (26, -330), (12, -410), (97, -430)]
    world.add(Polygon(points, velocity=(39, -92)))
    watch = Watch(world)
    watch.step(0.05)
    watch.settle()


def test_a_buried_ball_with_no_way_out_rests_until_it_has_one():
    world = World(gravity=(0, 980))
    world.add(Polygon([(-100, -100), (100, -100), (100, 100), (-100, 100)]))
    cage = world.add(Bounds((-20, -20, 40, 40)))
    ball = world.add(Ball((0, 5), 8))
    world.run_until_rest(30)
    assert world.at_rest
    world.remove(cage)
    world.step(3)
    assert not ball.at_rest
    assert ball.position.y > 200


def test_a_ball_that_is_too_large_for_a_cup_rests_on_its_rim():
    world = World(gravity=(0, 980))
    world.add(Arc((335.7, 78.7), 16.6, 0, 2))
    world.add(Ball((332.9, 74.3), 20, linear_drag=3))
    world.run_until_rest(30)
    assert world.at_rest


@pytest.mark.parametrize("start", [156, 160, 165])
@pytest.mark.parametrize("resistance", [0, 0.05])
def test_friction_does_not_turn_a_drift_out_of_a_wedge_into_speed(start, resistance):
    world = World(gravity=(50, 0))
    world.add(Wall((0, 204), (400, 161)))
    world.add(Wall((0, 137), (400, 228)))
    ball = world.add(Ball((start, 179.8), 8, friction=1, rolling_resistance=resistance))
    for _ in range(60):
        world.step(1 / 60)
        # No more than gravity gives it in a tick.
        assert ball.speed < 50 / 60
    assert not world.within(ball.position, 0.95 * ball.radius, ignores=ball)


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_crushed_stack_that_may_not_sleep_stays_at_rest(is_linked):
    world = World(gravity=(0, 980), sleep=False)
    world.add(Bounds((0, 0, 4.5, 400)))
    feather = world.add(Ball((2, 398), 2, elasticity=0.3))
    anvil = world.add(Ball((2.5, 394), 2, mass=1e4, elasticity=0.3))
    if is_linked:
        world.add(Rope(feather, anvil, 4))
    world.run_until_rest(30)
    for _ in range(60):
        world.step(world.tick)
        assert world.at_rest


def test_a_buried_ball_falls_when_another_breaks_the_block():
    world = World(gravity=(0, 980))
    block = world.add(Block((0, 0, 100, 40), breaks_after=2))
    buried = world.add(Ball((20, 20), 5))
    world.add(Ball((80, -3), 5))
    world.step(1e-4)
    assert block not in world
    assert not buried.at_rest
    world.step(1)
    assert buried.velocity == near((0, 980), 980 * world.tick)


@pytest.mark.parametrize("depth", [0.02, 0.3])
def test_a_ball_does_not_creep_for_minutes_out_of_a_slight_overlap_with_a_narrow_wedge(depth):
    world = World()
    world.add(Wall((-1000, 20), (1000, 20)))
    world.add(Wall((-1000, -41), (1000, 1)))
    world.add(Ball((depth / 0.021, 0), 20))
    world.run_until_rest(10)
    assert world.at_rest
