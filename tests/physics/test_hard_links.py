"""Small scenes in which links and curves are hard. As in test_hard_scenes.py, odd numbers matter."""

import pytest
from support.measures import near
from support.promises import Watch

from carom import Ball, Bounds, Cloth, Curve, Rod, Rope, Spring, Wall, World


def in_a_box(rect=(-200, -200, 400, 400)):
    world = World()
    world.add(Bounds(rect))
    return world


@pytest.mark.parametrize(
    ("start", "velocity", "anchor", "length"),
    [((20, -40), (-1500, -1000), (100, -180), 50), ((10, 10), (2000, 0), (-80, -140), 300)],
)
def test_a_ball_that_a_spring_flings_off_a_curve_and_back_stays_inside_it(start, velocity, anchor, length):
    world = in_a_box()
    world.add(Curve([(100, 0), (30, 70), (-60, 60), (-90, -50), (20, -100)], closed=True))
    ball = world.add(Ball(start, 2, velocity=velocity, elasticity=0))
    world.add(Spring(ball, anchor, length, stiffness=1e5))
    Watch(world).step(0.2)


def test_a_spinning_curve_keeps_a_held_ball_that_slides_into_a_bend_tighter_than_itself():
    world = in_a_box((0, -800, 1000, 1000))
    points = [(657, -399), (580, -376), (565, -329), (504, -314), (448, -362), (448, -438), (501, -489)]
    curve = world.add(Curve([*points, (562, -450), (622, -458)], closed=True))
    world.add(Rod(world.add(Ball((624, -393), 20)), (536, -355)))
    curve.move_to((430, -210), -2.3, duration=0.02)
    Watch(world).step(0.14)


def test_a_ball_that_slips_out_of_an_impossible_web_does_not_rattle_round_the_box():
    world = in_a_box((-784100, 620600, 400, 400))
    world.add(Wall((-784108, 620717), (-783706, 620699)))
    curve = world.add(Curve([(-783754, 620920), (-783894, 621000), (-783889, 620848)], angle=1))
    curve.move_to((-783800, 620700), 2, duration=0.02)
    rough = {"radius": 8, "friction": 1, "elasticity": 0.3}
    fast = {"velocity": (-70.20802482413349, 352.85022020378574), "speed_limit": 300, "ignores": "ghost"}
    fast |= {"mass": 10, "inertia": 0.5, "linear_drag": 1, "quadratic_drag": 0.01}
    spinning = {"velocity": (-148.8455462347549, -5.934948200668966), "inertia": 1, "magnus": 0.05}
    slow = {"elasticity": 1, "friction": 1, "deceleration": 200, "speed_limit": 300, "magnus": 0.05}
    a = world.add(Ball((-784000, 621000), 20))
    b = world.add(Ball((-783998.6958716168, 620667.8600685615), 8, spin_drag=2))
    c = world.add(Ball((-783824.8337569607, 620877.3722864889), spin_drag=2, **rough, **spinning))
    d = world.add(Ball((-784024.8696085864, 620708.6854580378), **rough, **fast))
    e = world.add(
        Ball((-783775.8139699631, 620702.8719348694), 8, mass=10, friction=1, inertia=0.5, spin_drag=2)
    )
    f = world.add(Ball((-783906.9396591609, 620681.5619989176), 20, **slow))
    world.add(Rod(b, world.obstacles[0].at((-784056.39101968, 620863.5659222475)), 0))
    world.add(Rope(e, b, elasticity=0.5))
    world.add(Rope(f, e, 0, elasticity=1))
    world.add(Spring(d, a, stiffness=1e9, damping=1))
    world.add(Rope(c, a, elasticity=0.5))
    world.add(Rope(f, curve.at((-783787.4302035718, 620717.5486015835))))
    world.add(Rope(b, (-783744.8026013576, 620666.0222074935), elasticity=1))
    world.add(Spring(d, f, stiffness=1e9, damping=1))
    assert len(world.step(0.077).hits) < 10_000


def test_a_rope_that_a_whip_has_stretched_is_mended_while_it_still_whirls():
    world = in_a_box((-1.4, -0.64, 1.2, 1.2))
    light = world.add(Ball((-1.01, 0.289), 0.006))
    heavy = world.add(Ball((-1, 0.27), 0.006, velocity=(14, -2.9), mass=100))
    last = world.add(Ball((-1, 0.25), 0.0087, velocity=(-7, -7.3), mass=10))
    for ends in ((light, (-1.02, 0.304)), (heavy, light), (last, heavy)):
        world.add(Rope(*ends))
    Watch(world, passive=True).step(0.048)


def test_balls_with_speed_limits_fall_after_their_rod_has_been_jerked():
    world = in_a_box((924696, -380705, 400, 400))
    world.gravity = (0, 980)
    wall = world.add(Wall((924695, -380339), (925097, -380426)))
    wall.move_to((924900, -380700), 0, duration=0.02, yielding=True)
    world.add(Ball((925000, -380600), 20))
    ends = Ball((925062, -380356), 8, speed_limit=300), Ball((924800, -380600), 2, speed_limit=300)
    world.add(Rod(*map(world.add, ends)))
    Watch(world).step(0.6)


def test_a_spring_does_not_take_a_ball_far_past_its_speed_limit():
    world = World()
    ball = world.add(Ball((1000, 0), 5, speed_limit=300))
    world.add(Spring(ball, (0, 0), 0, stiffness=50))
    world.step(1)
    assert ball.position.x == pytest.approx(700, abs=10)


def test_balls_that_rods_pull_into_each_other_are_not_shot_off():
    world = in_a_box((0, 0, 400, 400))
    small, heavy = world.add(Ball((310, 130), 8)), world.add(Ball((63.8, 207), 8, mass=100))
    mover = world.add(Ball((92, 290), 8, velocity=(-560, -410), mass=100, quadratic_drag=0.01))
    large = world.add(Ball((370, 71), 20))
    for ends, length in (((large, heavy), 0), ((heavy, small), 10), ((mover, small), None)):
        world.add(Rod(*ends, length))
    start = world.energy
    for _ in range(60):
        world.step(1 / 240)
        assert world.energy <= start


@pytest.mark.parametrize("kind", [Rod, Rope])
def test_a_ball_whose_only_link_is_broken_by_a_blow_falls(kind):
    world = World(gravity=(0, 980))
    hanging = world.add(Ball((0, 100), 5))
    link = world.add(kind(hanging, (0, 0), breaks_above=5000))
    world.add(Ball((-8, 40), 5, velocity=(0, 2000)))
    world.step(0.1)
    assert link not in world
    before = hanging.velocity
    world.step(1)
    assert hanging.velocity - before == near((0, 980), 1e-6)


def test_a_cushion_does_not_spin_a_light_ball_with_the_blow_that_stops_a_heavy_one():
    world = in_a_box()
    world.cloth = Cloth(gravity=980)
    light = world.add(Ball((0, 150), 3, velocity=(100, 1000), friction=1))
    heavy = world.add(Ball((0, 144), 2, velocity=(100, 1000), mass=100))
    world.add(Rod(heavy, light))
    Watch(world, passive=True).step(0.06)


@pytest.mark.parametrize("mass", [10, 100])
def test_a_weight_on_a_bouncy_rope_below_a_spring_comes_to_rest(mass):
    world = World(gravity=(0, 980))
    light = world.add(Ball((0, 6), 2.9, linear_drag=3))
    heavy = world.add(Ball((0, 11), 2, mass=mass, linear_drag=3))
    world.add(Spring(light, (0, 0), 6, stiffness=1e4))
    world.add(Rope(heavy, light, 6, elasticity=1))
    world.run_until_rest(30)
    assert world.at_rest


@pytest.mark.parametrize(
    ("places", "velocities", "masses", "kinds"),
    [
        ([(6, 3), (12, 2), (18, 1)], [(3500, 500), (4000, -4000), (-1000, 3000)], (1, 1, 100), (Rope, Rod)),
        ([(6, -1), (11, -3), (17, -7)], [(-500, 2000), (-3500, 3500), (0, 2500)], (1, 1, 100), (Rod, Rope)),
    ],
)
def test_links_keep_their_lengths_through_more_blows_than_a_tick_has_solves(
    places, velocities, masses, kinds
):
    world = in_a_box((-30, -30, 60, 60))
    balls = world.add_balls(places, 2, velocity=velocities, mass=masses, elasticity=(0.3, 0.3, 1))
    for kind, ball, last in zip(kinds, balls[1:], balls, strict=False):
        world.add(kind(ball, last))
    watch = Watch(world, passive=True)
    for _ in range(10):
        watch.step(0.005)


def test_the_jerk_of_a_bouncy_rope_does_not_make_a_rod_bounce():
    world = World()
    near_ball = world.add(Ball((5, 4), 2, velocity=(-3500, -3000)))
    rod = world.add(Rod(near_ball, (0, 0)))
    world.add(Rope(world.add(Ball((10, 7), 2, velocity=(-3500, 4000))), near_ball, elasticity=1))
    world.step(0.0005)
    assert near_ball.position.length == pytest.approx(rod.length, rel=1e-3)


def test_a_ball_that_whirls_faster_than_its_link_is_solved_gains_no_energy():
    world = World()
    light = world.add(Ball((6, 0), 2, velocity=(0, 50_000)))
    world.add(Spring(light, world.add(Ball((0, 0), 2.9, mass=100)), stiffness=1e9, damping=1e4))
    start = world.energy
    world.step(0.1)
    assert world.energy < 1.001 * start


def test_a_ball_with_ground_friction_stops_trembling_in_a_hanging_chain():
    world = in_a_box((415, 280, 400, 400))
    world.gravity = (0, 980)
    top = world.add(Ball((752, 529), 2.9))
    middle = world.add(Ball((746, 529), 2.9, velocity=(-31.2, 46.5), deceleration=200))
    weight = world.add(Ball((750, 534), 2, velocity=(-0.123, 19.9), mass=100, linear_drag=50))
    world.add(Rope(top, (754, 523), 6))
    world.add(Rope(middle, top, 6))
    world.add(Rod(weight, middle, 6))
    world.step(0.23124923512170703)
    Watch(world).settle()
