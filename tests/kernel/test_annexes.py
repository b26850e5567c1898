"""Records that only some balls need are made on first need. That must be no different from having had them.

Unpickling audits the kernel, which fails if a ball has written to the blank record that all share.
"""

import pickle

import numpy as np
import pytest

import carom

FAR = (5000, 5000)


def floor(world):
    world.add(carom.Wall((-100, 20), (100, 20)))
    world.add(carom.Ball((0, 9), 10, elasticity=0, acceleration=(0, 500)))


def stack(world):
    floor(world)
    world.add(carom.Ball((0, -12), 10, elasticity=0, acceleration=(0, 500)))


def rod(world):
    world.add(carom.Rod(world.add(carom.Ball((30, 0), 5, velocity=(0, 50))), (0, 0)))


def spin_drag(world):
    world.add(carom.Ball((0, 0), 5, angular_velocity=10, spin_drag=1))


def bat(world):
    world.add(carom.Ball((30, 0), 5, elasticity=1))
    world.add(carom.Wall((0, -20), (0, 20), velocity=(100, 0)))


def burial(world):
    world.add(carom.Block((-50, -50, 100, 100)))
    world.add(carom.Ball((10, 0), 5, velocity=(20, 0), elasticity=1))


NEEDS = [floor, stack, rod, spin_drag, bat, burial]


@pytest.mark.parametrize("need", NEEDS)
def test_one_balls_need_leaves_the_others_alone_whenever_they_are_added(need):
    world = carom.World()
    before = world.add(carom.Ball(FAR, 5, velocity=(10, 0), angular_velocity=2))
    need(world)
    for _ in range(30):
        world.step(1 / 60)
        pickle.loads(pickle.dumps(world))
    after = world.add(carom.Ball(np.negative(FAR), 5, velocity=(0, 10)))
    world.step(0.5)
    pickle.loads(pickle.dumps(world))
    assert before.position == pytest.approx((FAR[0] + 10, FAR[1]), abs=1e-9)
    assert before.angle == pytest.approx(2)
    assert after.position == pytest.approx((-FAR[0], 5 - FAR[1]), abs=1e-9)


@pytest.mark.parametrize("need", NEEDS)
def test_a_snapshot_from_before_the_need_goes_the_same_way_again(need):
    world = carom.World()
    world.add(carom.Ball(FAR, 5))
    start = world.snapshot()
    checksums = []
    for _ in range(2):
        world.restore(start)
        need(world)
        world.step(1)
        checksums.append(world.checksum())
    assert checksums[0] == checksums[1]


def test_links_stay_with_their_balls_when_a_gas_is_reordered_in_memory():
    random = np.random.default_rng(0)
    world = carom.World()
    world.add(carom.Bounds((-20, -20, 1240, 1240)))
    lattice = random.permutation([(20.0 * x, 20.0 * y) for x in range(60) for y in range(60)])
    balls = world.add_balls(lattice, 3, velocity=random.normal(0, 200, lattice.shape), elasticity=1)
    rods = [world.add(carom.Rod(ball, ball.position + carom.Vec2(5, 0))) for ball in balls[::400]]
    world.step(3)
    pickle.loads(pickle.dumps(world))
    for each in rods:
        assert each.a.position.distance_to(each.b) == pytest.approx(5, rel=0.01)
