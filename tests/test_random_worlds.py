"""The promises hold in worlds that nobody designed."""

import random

import numpy as np
import pytest
from random_worlds import SIDE, random_edit, random_world

import carom


@pytest.mark.parametrize("seed", range(80))
def test_nothing_leaves_the_box_and_visits_pair_up(seed):
    world, rng = random_world(seed, driven=True), random.Random(seed)
    visits = set()
    for _ in range(40):
        for event in world.step(rng.uniform(0, 0.06)):
            if isinstance(event, carom.Enter | carom.Leave):
                assert ((event.ball, event.sensor) in visits) == isinstance(event, carom.Leave)
                visits ^= {(event.ball, event.sensor)}
        assert all(ball in world and sensor in world for ball, sensor in visits)
        assert ((world.positions > 0) & (world.positions < SIDE)).all()
        assert np.isfinite(world.velocities).all()
        if rng.random() < 0.3:
            random_edit(world, rng)


@pytest.mark.parametrize("seed", range(80))
def test_energy_never_rises_above_its_start(seed):
    world = random_world(seed, driven=False)
    # Measured from the box's lowest corner, so that removing a ball cannot add any.
    lowest = max(world.gravity.dot((x, y)) for x in (0, SIDE) for y in (0, SIDE))

    def energy():
        return world.energy + lowest * sum(ball.mass for ball in world.balls)

    start = energy()
    for _ in range(120):
        world.step(1 / 60)
        assert energy() <= start * (1 + 1e-9)
