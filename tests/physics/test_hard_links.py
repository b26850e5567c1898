"""Small scenes in which links and curves are hard. As in test_hard_scenes.py, odd numbers matter."""

import pytest
from support.promises import Watch

from carom import Ball, Bounds, Curve, Rod, Rope, Spring, Wall, World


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
