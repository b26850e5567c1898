"""Small scenes that are hard for an engine: crushes, jams, and balls that start inside things.

Most are worlds in which `make soak` found a fault, cut down to the few things that show it. Their odd numbers
matter, because a crush is chaotic: with rounder ones it goes another way and misses the hard case.
"""

import math

import pytest
from support.measures import exactly, worst_overlap

from carom import Arc, Ball, Block, Bounds, Chain, Cloth, Peg, Vec2, Wall, World

# In radii. Two balls may overlap by half of the smaller one, give or take a twentieth.
DEEPEST = 0.55
DRAG = {"linear_drag": 3, "spin_drag": 3}


def in_a_box(*things, **options):
    world = World(**options)
    for thing in (Bounds((0, 0, 400, 400)), *things):
        world.add(thing)
    return world


def is_in_the_box(world):
    return ((world.positions > 0) & (world.positions < 400)).all()


def deepest_overlap(world, seconds):
    """The worst overlap of two balls at the end of any tick."""
    overlaps = []
    while world.time < seconds:
        world.step(world.tick)
        overlaps.append(worst_overlap(world))
    return max(overlaps)


def test_a_ball_that_breaks_while_two_obstacles_crush_another_is_not_hit_again():
    """The crush has the neighbours rebuilt, and the broken ball must not be found among them."""
    wall = Wall((-1, 280), (401, 287))
    chain = Chain([(210, 340), (170, 355), (100, 380), (110, 300), (170, 300)])
    brittle = Ball((371, 221.3), 20, breaks_after=4)
    world = in_a_box(
        wall,
        chain,
        Wall((270, 230), (90, 226)),
        brittle,
        Ball((325.98, 142), 8, mass=100, elasticity=0.3),
        Ball((301, 80.8), 20),
        Ball((300, 370), 20),
    )
    wall.move_to((0, 0), 9, duration=1e-4)
    chain.move_to((0, 400), 0, duration=1e-4)
    events = world.step(0.05)
    assert sum(hit.involves(brittle) for hit in events.hits) == 4
    assert brittle not in world


def test_a_row_of_balls_that_two_obstacles_crush_does_not_stop_the_clock():
    """The obstacles at the two ends of the row could take turns to stop it, for ever, in one instant."""
    world = in_a_box(
        Wall((255, 213.3), (380, 160), velocity=(100, -30)),
        Wall((420.1, 364.0509), (-0.4, 103.8), velocity=(99.9, -3.57), angular_velocity=-20),
        Ball((372.9, 301.567), 2, velocity=(426, -3308), mass=100, linear_drag=1),
        Ball((340.9, 260), 20),
        Ball((312.5, 248.88), 8, velocity=(860, -1650.098), mass=100),
        Ball((395.998, 346), 8, velocity=(-2, -2760), mass=10, elasticity=0),
        Ball((380.85, 330.61), 8, velocity=(830, -4160), mass=10, friction=0.3),
        Ball((353, 319), 8, velocity=(1780, -2873), friction=0.3, angular_velocity=-100, inertia=0.5),
        Ball((396, 334.4361), 8, elasticity=0),
        Ball((345.558, 292.349), 20),
    )
    world.step(0.05)
    assert world.time == exactly(0.05)
    assert is_in_the_box(world)


def test_light_balls_jammed_between_heavy_ones_in_a_shaft_do_not_sink_into_each_other():
    """Jammed balls may give way only to a moving obstacle, and here there is none."""
    world = in_a_box(
        Wall((30, 0), (30, 400)),
        Ball((12.7, 389), 10, velocity=(130, 63), mass=10_000),
        Ball((13.56, 368), 10, velocity=(27.867, 287), elasticity=1, linear_drag=1),
        Ball((10, 347), 10, mass=0.001, elasticity=1),
        Ball((19, 326), 10, velocity=(18, 120), mass=10_000, elasticity=0.3, friction=1),
    )
    assert deepest_overlap(world, 0.5) < DEEPEST


def test_balls_rammed_into_a_sharp_wedge_do_not_sink_into_each_other():
    world = in_a_box(
        Chain([(200, 350), (199.7, 50), (200.26, 50)], closed=True),
        Ball((200, 170), 0.08, elasticity=1),
        Ball((200, 193), 0.1),
        Ball((200, 195), 0.08, linear_drag=50),
        Ball((200, 141.896), 0.06, velocity=(-0.4, 299.62), mass=100, elasticity=1),
    )
    assert deepest_overlap(world, 0.5) < DEEPEST


@pytest.mark.parametrize("drag", [0, 0.01])
def test_a_ball_that_an_arc_crushes_into_a_corner_stays_in_the_box(drag):
    """Were its whirling not limited, it would burst out, or its drag would stop the clock."""
    arc = Arc((170, 185), 30, 0, 2, friction=0.5)
    world = in_a_box(arc, Ball((30, 30), 20, friction=0.3, inertia=0.5, quadratic_drag=drag))
    arc.move_to((0, 0), 0, duration=1e-4)
    world.step(0.25)
    assert is_in_the_box(world)


@pytest.mark.parametrize("turn", [0, math.pi / 2, 1, 4])
def test_a_thin_ray_along_a_thin_wall_meets_its_end(turn):
    way = Vec2.from_polar(1, turn)
    world = World()
    wall = world.add(Wall(way * 90, way * 40))
    hit = world.cast((0, 0), way)
    assert hit.thing is wall
    assert (hit.distance, *hit.normal) == exactly((40, *-way))
    assert world.cast((0, 0), way, 39) is world.cast(way * 50, way) is world.cast((0, 0), -way) is None


def test_balls_that_spin_against_each_other_like_gears_are_at_rest():
    world = World()
    for side in (1, -1):
        options = {"acceleration": (-50 * side, 0), "angular_velocity": 20 * side}
        world.add(Ball((8 * side, 0), 8, friction=0.5, elasticity=0, **options))
    world.run_until_rest(5)
    assert world.at_rest
    assert [ball.angular_velocity for ball in world.balls] == exactly([20, -20])


def test_balls_born_on_one_spot_in_a_corner_do_not_rattle_inside_each_other():
    world = World(gravity=(0, 980))
    world.add(Bounds((0, 0, 400, 400)))
    world.add_balls([(8, 392)] * 100, 8)
    # One hit for each pair as its contact begins, and a few with the walls.
    assert len(world.step(1 / 60).hits) < 100 * 99 / 2 + 4 * 100


@pytest.mark.parametrize(("speed", "level", "spin"), [(3000, 12, -50), (3000, 23, 20), (20000, 31, -20)])
def test_a_ball_pinched_between_a_ring_and_a_turning_wall_keeps_a_finite_speed(speed, level, spin):
    """The ring's force must not feed on the speed that the wall's force gives, or both overflow."""
    world = World(cloth=Cloth(gravity=980))
    world.add(Arc((0, 0), 66, friction=0.5 if speed == 3000 else 0))
    world.add(
        Wall((-200, level), (200, level), angular_velocity=spin, pivot=(math.copysign(150, -spin), level))
    )
    start = (math.sqrt(58**2 - (level + 8) ** 2) - 0.5, level + 7.5)
    ball = world.add(Ball(start, 8, velocity=(-speed, 0), elasticity=0))
    for _ in range(8):
        world.step(1 / 240)
        assert math.isfinite(ball.speed)
        assert ball.position.length < 66


@pytest.mark.parametrize("half_angle", [0.18, 0.3, 0.6])
def test_a_ball_that_overlaps_a_notch_is_pushed_out_gently(half_angle):
    world = World()
    world.add(Chain([Vec2.from_polar(200, -half_angle), (0, 0), Vec2.from_polar(200, half_angle)]))
    ball = world.add(Ball((7 / math.sin(half_angle), 2), 10))
    world.step(3)
    assert ball.speed < 0.1
    assert ball.position.x * math.sin(half_angle) == pytest.approx(10, abs=0.5)


@pytest.mark.parametrize(
    ("balls", "elasticity", "goal", "duration"),
    [
        ([((-30, -15), 8), ((-35, -10), 2)], 0.5, (180, -100), 0.02),
        ([((-35, -45), 8), ((-50, -20), 20)], 0, (80, -100), 0.005),
    ],
)
def test_balls_that_are_driven_into_an_obstacle_which_is_waiting_stop_there(
    balls, elasticity, goal, duration
):
    world = World()
    world.add(Bounds((-200, -200, 400, 400)))
    world.add(Ball((190, 0), 10))
    waiter = world.add(Chain([(0, -100), (0, 100), (180, 100), (180, -100)], closed=True))
    waiter.move_to(waiter.position + Vec2(50, 0), duration=0.1, yielding=True)
    driven = [world.add(Ball(*ball, elasticity=elasticity)) for ball in balls]
    world.add(Peg((-120, 0), 40)).move_to(goal, duration=duration)
    world.step(0.12)
    assert not any(0 < ball.position.x < 180 and abs(ball.position.y) < 100 for ball in driven)


@pytest.mark.parametrize("drag", [30, 50, 80])
def test_a_slow_ball_far_from_the_origin_does_not_creep_through_a_wall(drag):
    """Drag is fitted so often that it sinks by less than the rounding in each fit."""
    corner = Vec2(-9311846691942.814, -16561688053630.09)
    world = World(gravity=(0, 980))
    wall = world.add(Wall(corner + Vec2(-1, 243.477), corner + Vec2(401, 395.62)))
    ball = world.add(Ball(corner + Vec2(81.716, 272.254), 2, linear_drag=drag))
    world.step(2)
    up = (wall.b - wall.a).normalized().rotated(-math.pi / 2)
    assert (ball.position - wall.a).dot(up) == pytest.approx(2, abs=0.2)


def test_an_anvil_gains_no_energy_from_a_feather_with_drag_that_it_shoots_into_a_corner():
    world = World()
    world.add(Bounds((0, 0, 30.131, 400)))
    world.add(Ball((12.131, 388.604), 10, velocity=(183, -19.9), linear_drag=50))
    world.add(Ball((13.131, 367.604), 10, velocity=(59.2, 157), mass=10_000, elasticity=0))
    before = world.energy
    world.step(0.3)
    assert world.energy < before


def test_balls_that_a_blow_has_parted_do_not_pass_their_cores_when_their_loads_bring_them_back():
    world = in_a_box(gravity=(-300, -500))
    xs = [5.9, 5.9, 5.6, 6.4, 17.2, 16.8, 16.6, 16.9, 27.6, 27.9, 28.2, 28]
    ys = [5.9, 17, 27.6, 38.8, 6.1, 16.7, 28.4, 39.2, 6.2, 16.7, 27.8, 39]
    world.add_balls(
        list(zip(xs, ys, strict=True)),
        5,
        velocity=(-50, -899),
        mass=[10, 1, 10, 100, 10, 1, 100, 1, 10, 1, 10, 1],
        elasticity=[1, 0.3, 1, 0.3, 1, 0.8, 0.8, 0.8, 0, 0.8, 0, 0.8],
        friction=[0, 1, 0, 0, 0, 0.3, 0.3, 0, 0.3, 0.3, 0.3, 0],
    )
    for _ in range(120):
        world.step(1 / 400)
        assert worst_overlap(world) < DEEPEST


def test_balls_that_lie_on_a_crushed_one_are_not_kept_spinning_by_its_shake():
    world = in_a_box(gravity=(0, 980))
    ram = world.add(Block((290, 345.1, 70, 30), friction=0.5))
    world.add(Ball((378.2, 354.5), 20, elasticity=0, friction=1, **DRAG))
    ram.move_to(ram.position + Vec2(20.2, 0), duration=0.02)
    world.step(0.1)
    world.add(Ball((390.3, 326.3), 8, mass=10, elasticity=0, friction=1, **DRAG))
    world.add(Ball((396, 314.9), 2, elasticity=0, friction=0.3, rolling_resistance=0.05, **DRAG))
    world.run_until_rest(30)
    assert world.at_rest


def test_a_jam_round_a_ball_that_an_arc_has_crushed_does_not_rattle_for_ever():
    world = in_a_box(gravity=(300, -500), sleep=False)
    ram = world.add(Arc((320.2, 224.4), 78.1, 0, 5))
    world.add(Ball((390.5, 278.6), 8, elasticity=0, friction=0.3, inertia=0.5, **DRAG))
    ram.move_to(ram.position + Vec2(15, 7.5), duration=0.002)
    world.step(0)
    world.add(Ball((390.8, 292.5), 8, **DRAG))
    world.add(Ball((382.1, 304.4), 8, mass=100, elasticity=0.3, **DRAG))
    world.add(Ball((371.3, 299.7), 2, friction=1, inertia=0.5, **DRAG))
    world.run_until_rest(30)
    assert world.at_rest


def crammed(wall, balls):
    """Balls that are put on top of each other, in a funnel that is too narrow for them."""
    world = in_a_box(Wall(*wall))
    for position, radius, mass, friction, elasticity in balls:
        world.add(Ball(position, radius, mass=mass, friction=friction, elasticity=elasticity, **DRAG))
    return world


def is_clear(world):
    return not any(world.within(ball.position, 0.95 * ball.radius, ignores=ball) for ball in world.balls)


@pytest.mark.parametrize(
    ("wall", "balls"),
    [
        (
            [(0, 22), (148, 75)],
            [
                ((2, 8), 8, 100, 0.3, 0.8),
                ((53, 14), 2, 10, 0, 0),
                ((24, 16), 20, 100, 1, 0),
                ((26, 20), 20, 100, 0, 0.8),
            ],
        ),
        (
            [(0, 23), (110, 60)],
            [
                ((48, 8), 2, 100, 0.3, 0.8),
                ((3, 8), 8, 10, 0, 0.8),
                ((20, 25), 20, 1, 1, 0),
                ((24, 17), 20, 100, 1, 0.8),
            ],
        ),
    ],
)
def test_a_ball_that_a_jam_has_just_let_go_does_not_fall_asleep_in_a_wall(wall, balls):
    world = crammed(wall, balls)
    world.run_until_rest(30)
    assert is_clear(world)


def test_a_ball_that_only_brushes_a_wall_makes_way_along_it():
    balls = [((59, 3), 8, 10, 0.3, 0), ((22, 8), 8, 1, 0, 0.8), ((49, 20), 20, 10, 1, 0)]
    world = crammed([(0, 29), (75, 49)], balls)
    world.run_until_rest(30)
    assert is_clear(world)
