"""Small scenes in which a ball once stayed restless, stuck or sliding for good."""

import math

import numpy as np
import pytest
from support.measures import near
from support.promises import Watch

from carom import (
    Arc,
    Ball,
    Block,
    Bounds,
    Chain,
    Cloth,
    Curve,
    Peg,
    Polygon,
    Rod,
    Rope,
    Spring,
    Vec2,
    Wall,
    World,
)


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


def test_a_light_ball_does_not_tap_on_a_wedged_heavy_one_for_ever():
    world = World(gravity=(0.9, -1.5))
    world.add(Bounds((0, 0, 1.2, 1.2)))
    world.add(Ball((1.12, 1.08), 0.006))
    world.add(Ball((0.966, 0.924), 0.006, velocity=(0.159, -0.854), mass=10, elasticity=0.3))
    world.add(Ball((1.05, 0.439), 0.006))
    world.add(Ball((0.618, 0.869), 0.024, mass=10, rolling_resistance=0.05))
    world.add(Ball((0.294, 0.0875), 0.024, mass=100, rolling_resistance=0.05))
    world.add(Ball((0.247, 0.0519), 0.024, rolling_resistance=0.05))
    Watch(world).settle()


def test_a_link_does_not_work_a_sunk_ball_through_a_curve():
    world = World(gravity=(0, 980))
    world.add(Bounds((0, 0, 400, 400)))
    world.add(Curve([(325, 363), (177, 288), (323, 188)]))
    world.add(Curve([(288, 148), (134, 61.2), (256, 4.64)], closed=True))
    hook = [(235, 236), (235, 274), (200, 295), (174, 263), (83.4, 275), (155, 224), (160, 185), (201, 172)]
    world.add(Curve([*hook, (221, 210)]))
    sunk = world.add(Ball((166, 168), 8))
    puller = world.add(Ball((328, 115), 20, mass=10))
    load = world.add(Ball((350, 194), 20))
    knot = world.add(Ball((232, 198), 8))
    anchor = world.add(Ball((392, 110), 8, mass=100))
    world.add(Spring(anchor, puller, 182, stiffness=1e9))
    world.add(Rope(knot, sunk, 60))
    world.add(Rope(load, anchor, 10))
    world.add(Rope(knot, puller, 60))
    Watch(world).step(0.145)


@pytest.mark.parametrize("has_neighbour", [False, True])
def test_the_far_side_of_a_thin_solid_does_not_wedge_a_ball_that_is_sunk_in_it(has_neighbour):
    world = World()
    world.add(Polygon([(-2.4, 10.5), (40, -32), (40, -12), (8, 19.7), (-2.4, 20.07)]))
    world.add(Polygon([(-2, -19.91), (-2, -50), (28, -50)]))
    ball = world.add(Ball((0, 0), 20))
    if has_neighbour:
        world.add(Ball((17.9, -21.4), 8))
    world.run_until_rest(10)
    assert not world.within(ball.position, 0.95 * ball.radius, ignores=ball)


def test_a_drift_does_not_wind_up_the_forces_in_a_pocket_that_is_too_full():
    world = World(gravity=(0, 980), sleep=False)
    world.add(Chain([(221.67, 268.25), (130.06, 184.65), (248.26, 147.1)], closed=True))
    world.add_balls(
        [(210.64, 207.51), (213.94, 215.08), (207.86, 184.21), (183.43, 177.91)],
        20,
        friction=[1, 0.3, 1, 1],
        elasticity=[0, 0.8, 0, 0],
        mass=[10, 10, 1, 10],
        linear_drag=3,
    )
    world.step(2.75)
    weight = 980 * sum(ball.mass for ball in world.balls)
    assert max(each.force for ball in world.balls for each in ball.contacts) < 10 * weight


def test_a_ball_that_is_born_deep_in_a_peg_comes_out_and_rests():
    world = World()
    world.add(Bounds((0, 0, 400, 400)))
    world.add(Peg((254.9, 352.3), 37.61))
    world.add(Ball((253.3, 337), 2))
    Watch(world).settle()


@pytest.mark.parametrize("height", [20, 22.5, 25, 28, 33.5])
def test_a_fast_pair_that_a_wall_stops_at_its_core_reports_the_hit_and_comes_out(height):
    world = World()
    box = world.add(Bounds((0, 0, 400, 400)))
    heavy = world.add(Ball((200, height), 2, velocity=(0, -2000), mass=100, linear_drag=3))
    world.add(Ball((203.9, height + 0.3), 2, velocity=(0, -2000), linear_drag=3))
    assert any((hit.ball, hit.other) == (heavy, box) for hit in world.step(0.1).hits)
    world.run_until_rest(10)
    assert world.positions[:, 1].min() > 1.9


def test_a_fallen_chain_of_light_and_heavy_balls_does_not_rattle_along_the_floor():
    world = World(gravity=(0, 980))
    world.add(Bounds((0, 0, 400, 400)))
    xs = [200, 200.9, 202.8, 202.3, 200.1, 201, 198.9, 200.9, 201.1, 202.6, 203.7, 205.4]
    ys = [390, 384.1, 378.4, 372.4, 366.8, 360.9, 355.2, 349.6, 343.6, 337.7, 331.9, 326.1]
    balls = world.add_balls(
        list(zip(xs, ys, strict=True)),
        [2, 2.9, 2.9, 2, 2.9, 2, 2.9, 2.9, 2.9, 2, 2, 2],
        mass=[1, 1, 1, 1, 100, 1, 10, 100, 100, 1, 10, 1],
        friction=[0, 0.3, 0, 0.3, 1, 0.3, 0.3, 1, 0.3, 0, 0, 0],
        elasticity=[0.3, 0.8, 0, 0.3, 0.3, 0.8, 0, 0, 0.8, 0.3, 0.8, 0],
        linear_drag=3,
        spin_drag=3,
    )
    for index, link in enumerate([Rope, Rod, Rod, Rope, Rope, Rod, Rod, Rope, Rod, Rod, Rope]):
        world.add(link(balls[index + 1], balls[index]))
    world.run_until_rest(25)
    assert world.at_rest


def test_a_heap_of_linked_balls_does_not_walk_on_a_light_one_that_a_heavy_one_pins_down():
    world = World(gravity=(0, 980))
    world.add(Bounds((0, 0, 400, 400)))
    xs = [171.47, 177.2, 168.65, 180.65, 170.02, 182.02, 194.04, 189.22, 183.5]
    ys = [387.46, 398, 391.47, 391.53, 397.1, 397.13, 398, 397.1, 386.48]
    balls = world.add_balls(
        list(zip(xs, ys, strict=True)),
        [2, 2, 2.9, 2.9, 2.9, 2.9, 2, 2.9, 2.9],
        mass=[1, 1, 1, 100, 100, 1, 1, 1, 10],
        friction=[0.3, 0, 1, 1, 0, 0.3, 1, 1, 0],
        elasticity=0,
        linear_drag=3,
    )
    for index, link in enumerate([Rod, Rope, Rod, Rod, Rope, Rope, Rope, Rod]):
        world.add(link(balls[index + 1], balls[index], 12))
    world.run_until_rest(30)
    assert world.at_rest


def test_a_heap_of_linked_balls_is_not_kept_hopping_by_springs_that_follow_its_tugs():
    world = World(gravity=(0, 980), sleep=False)
    world.add(Bounds((424.73690371784477, -263.8153949643164, 400.00000000000006, 400)))
    chain = [
        Ball((482.4, 84.61), 2, velocity=(59.2, -75.85), mass=10, friction=1),
        Ball((487.1, 88.37), 2.9, velocity=(-68.35, -64.63), linear_drag=50, deceleration=200),
        Ball((492, 92), 2.9, velocity=(-21, -72.9), elasticity=0, deceleration=200),
        Ball((496, 96.3), 2.9, velocity=(-46, -10.3), mass=10),
        Ball((501.734, 98.1617), 2, velocity=(-32.0751, 14.4637), mass=10, elasticity=0, friction=0.3),
        Ball((506, 102), 2.9, elasticity=0.3, friction=1, inertia=1),
        Ball((511.1, 105.6), 2.9, velocity=(-11.1, 31.22), elasticity=0.3, linear_drag=50),
    ]
    for ball in [*chain, Ball((564, -9.32), 8)]:
        world.add(ball)
    world.add(Rope(chain[1], chain[0], 6))
    world.add(Rod(chain[2], chain[1], 5.999999999999983))
    world.add(Spring(chain[3], chain[2], 6, stiffness=1e9))
    world.add(Rod(chain[4], chain[3], 6))
    world.add(Rope(chain[5], chain[4], 6))
    world.add(Rope(chain[6], chain[5], 6.000000000000007, elasticity=0.5))
    world.step(0.3598327023004684)
    Watch(world).settle()


def test_a_light_wheel_under_a_heavy_ball_on_rods_does_not_spin_on_the_spot():
    world = World(gravity=(0, 980))
    world.add(Bounds((0, 0, 400, 400)))
    balls = world.add_balls(
        [(2460 / 7, 2130 / 7), (360, 2220 / 7), (2560 / 7, 2290 / 7), (2631 / 7, 2246 / 7)],
        [2.9, 2.9, 2.9, 2],
        velocity=[(187 / 7, 725 / 7), (-157 / 7, 1230 / 7), (369 / 7, 131), (0, 0)],
        mass=[1, 1, 100, 100],
        friction=[1, 1, 1, 0.3],
        inertia=[0.5, 0.4, 0.4, 0.5],
        deceleration=[0, 0, 0, 200],
    )
    world.add(Spring(balls[1], balls[0], 12, stiffness=10_000, damping=1))
    world.add(Rod(balls[2], balls[1], 12))
    world.add(Rod(balls[3], balls[2], 12))
    world.step(0.19895)
    Watch(world).settle()


def test_a_loaded_ball_does_not_tap_its_lone_neighbour_for_ever():
    world = World(gravity=(0, 980), sleep=False)
    world.add(Bounds((0, 0, 400, 400)))
    world.add(Wall((28.6, 88.2), (430.6, 14.4)))
    world.add(Ball((19.86, 70.69), 20, elasticity=0.8, friction=1))
    world.add(Ball((38.8, 84.3), 2, mass=10, elasticity=0.8, friction=0.3, rolling_resistance=0.05))
    world.add(Ball((8, 46.07), 8, mass=100, elasticity=0.8, friction=0.3))
    Watch(world).settle()


@pytest.mark.parametrize("slope", [0.002, 0.004])
def test_a_ball_that_is_crushed_in_a_crack_does_not_push_a_small_one_along_for_minutes(slope):
    world = World()
    world.add(Wall((0, 0), (1000, 0)))
    world.add(Wall((0, 36), (1000, 36 + 1000 * slope)))
    world.add(Ball((100, 18), 20, mass=10))
    world.add(Ball((121.9, 18), 2, linear_drag=3))
    world.run_until_rest(20)
    assert world.at_rest


def test_a_ball_drifts_out_of_a_narrow_wedge_that_has_crushed_it():
    world = World()
    world.add(Bounds((0, 0, 1.2, 1.2)))
    world.add(Wall((-0.00466, 0.147), (1.21, 0.0493), angular_velocity=-20))
    world.add(Ball((1.09, 0.0342), 0.024, elasticity=1, friction=0.3))
    world.step(0.16184635781531886)
    Watch(world).settle()


def test_a_dead_ball_that_leaves_its_huddle_just_as_it_hits_a_wall_does_not_stay_sunk():
    for floor in np.arange(150, 450, 0.2):
        world = World()
        world.add(Wall((-100, floor), (100, floor)))
        ball, _ = world.add_balls([(0, 0), (3.9, 0)], 2, velocity=(0, 1200), elasticity=0, linear_drag=1)
        world.step(1)
        assert floor - ball.position.y > 0.85 * ball.radius


@pytest.mark.parametrize("neighbours", [0, 1, 4])
@pytest.mark.parametrize("friction", [0, 0.3, 1])
@pytest.mark.parametrize("ring", [11, 15, 18.5, 20.1])
def test_a_ball_that_is_too_large_for_its_ring_does_not_whirl_itself_up(ring, friction, neighbours):
    world = World()
    world.add(Arc((0, 0), ring, 0, math.tau))
    world.add(Ball((0.5, 0.2), 20, velocity=(-600, 2900), angular_velocity=300, friction=friction))
    for turn in range(neighbours):
        world.add(Ball(Vec2.from_polar(27, 1.3 * turn), 8, friction=friction))
    energy = world.energy
    for _ in range(15):
        world.step(1 / 30)
        assert world.energy < 1.01 * energy


@pytest.mark.parametrize(("left", "right", "start"), [(0.05, 0.027, 1), (0.0446, 0.039, 1), (0.06, 0.028, 3)])
def test_a_ball_that_rocks_in_step_with_the_judging_of_rest_comes_to_rest(left, right, start):
    world = World(gravity=(0, 980))
    world.add(Chain([(-100, -100 * left), (0, 0), (100, -100 * right)], friction=0.5))
    world.add(Ball((start, -8.2), 8, inertia=0.5, linear_drag=3, spin_drag=3))
    world.run_until_rest(30)
    assert world.at_rest


def test_an_anvil_comes_out_of_a_feather_that_has_no_room():
    world = World()
    world.add(Wall((0, -100), (0, 100)))
    feather = world.add(Ball((20, 0), 20, linear_drag=3))
    anvil = world.add(Ball((41.4, 0), 2, mass=1e7, linear_drag=3))
    world.run_until_rest(20)
    assert anvil.position.distance_to(feather.position) > 21.9


def test_a_feather_that_drifts_out_of_a_wall_does_not_lift_an_anvil():
    world = World(gravity=(0, 980))
    world.add(Wall((30, -100), (30, 1000)))
    world.add(Ball((22, 18), 10, mass=1e-3))
    anvil = world.add(Ball((14, 2), 10, mass=1e4))
    world.step(0.1)
    assert anvil.position.y == pytest.approx(2 + 0.5 * 980 * 0.1**2, abs=0.01)


def test_a_ball_that_leans_on_a_lighter_loaded_one_is_not_held_off_by_taps():
    world = World(gravity=(300.0, -500.0), sleep=False)
    world.add(Bounds((71.52, 494.9, 400, 400)))
    world.add(
        Ball(
            (460.681419, 617.658332),
            2,
            velocity=(-131.751011, -210.515239),
            mass=10,
            friction=0.3,
            angular_velocity=89.6042201,
        )
    )
    world.add(Ball((326, 658), 8, velocity=(456, -65.9), mass=100, elasticity=0, friction=1))
    world.add(Ball((449.638, 591.523), 8, velocity=(111.243, -185.405), deceleration=200))
    world.add(Ball((350, 544.3), 8, velocity=(169.3, -282.2)))
    world.add(Ball((401, 723), 2))
    world.add(
        Ball(
            (425.641376, 592.587153),
            8.64704237,
            velocity=(111.243173, -185.405288),
            friction=1,
            deceleration=200,
        )
    )
    world.add(Ball((458.808614, 630.95551), 8, velocity=(169.319169, -282.198615), elasticity=0))
    world.add(Ball((397, 667), 2))
    world.add(Ball((254, 724), 20, quadratic_drag=0.01))
    world.add(Ball((305, 623), 20))
    Watch(world).settle()


@pytest.mark.parametrize("speed", [30, 600])
def test_a_pile_that_rests_without_sleeping_is_no_longer_at_rest_once_it_is_struck(speed):
    world = World(gravity=(0, 980), sleep=False)
    world.add(Bounds((0, 0, 160, 400)))
    places = [(8 + 16 * column, 392 - 16 * row) for row in range(4) for column in range(10)]
    pile = world.add_balls(places, 8, elasticity=0.5, friction=0.5)
    world.run_until_rest(20)
    assert world.at_rest
    world.add(Ball((83, 300), 8, mass=20, velocity=(0, speed), elasticity=0.5))
    for _ in range(120):
        world.step(1 / 120)
        assert all(ball.speed < ball.radius for ball in pile if ball.at_rest)


@pytest.mark.parametrize(
    ("small", "large", "stop", "duration"),
    [((369, 385), (342, 349), (344, 354), 0.005), ((371, 392), (332, 352), (341, 358), 0.003)],
)
def test_a_ball_that_was_pressed_on_a_crushed_jam_does_not_stay_sunk_in_it(small, large, stop, duration):
    world = World(gravity=(0, 0))
    world.add(Bounds((0, 0, 400, 400)))
    ram = world.add(Peg((290, 296), 37))
    world.add(Ball(small, 8, friction=1, elasticity=0.3))
    crushed = world.add(Ball(large, 20, mass=10, friction=0, elasticity=0.8))
    ram.move_to(stop, duration=duration)
    world.step(0.1)
    ball = world.add(Ball((391, 340), 8, acceleration=(0, 1000), elasticity=0.3, friction=1, linear_drag=50))
    world.step(0.5)
    ball.acceleration = (0, 0)
    world.step(5)
    assert ball.position.distance_to(crushed.position) > 28 - 0.1 * ball.radius


@pytest.mark.parametrize("slope", [0.125, 0.25, 0.4])
@pytest.mark.parametrize("shift", [-110, -70, 0, 90])
def test_a_crushed_ball_that_slides_off_the_face_that_crushed_it_comes_to_rest(slope, shift):
    world = World(gravity=(-4800 * slope, 4800))
    world.add(Bounds((-500, -590, 1000, 600)))
    world.add(Ball((0, 0), 10, linear_drag=3, elasticity=0, friction=0))
    crusher = world.add(Polygon([(-50, -12), (50, -12), (300, -200), (0, -500), (-300, -200)]))
    for move in (0, 160), (shift, 0):
        crusher.move_to(crusher.position + move, duration=0.1)
        world.step(0.1)
    world.run_until_rest(30)
    assert world.at_rest


@pytest.mark.parametrize(("height", "grip", "top_grip"), [(156, 0.3, 0), (171, 0, 1), (157, 0, 0.3)])
def test_a_pinched_ball_does_not_bob_for_ever_beside_a_row_that_is_still(height, grip, top_grip):
    world = World(gravity=(2500, -2500))
    world.add(Bounds((0, 0, 2000, 2000)))
    dull = {"linear_drag": 3, "spin_drag": 3, "elasticity": 0}
    world.add(Ball((1900, 100), 100, mass=200, friction=0, **dull))
    world.add(Ball((1990, height), 10, friction=grip, **dull))
    world.add(Ball((1990, height + 20), 10, mass=100, friction=top_grip, **dull))
    world.add_balls([(1758 - 100 * place, 50) for place in range(16)], 50, friction=0, **dull)
    world.run_until_rest(120)
    assert world.at_rest
