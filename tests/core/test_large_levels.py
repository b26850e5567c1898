"""In a large level, queries go through indexes that edits update, and copies share what they can."""

import copy
import math
import pickle
import random

import numpy as np
import pytest

from carom import Ball, Block, Bounds, Peg, Radial, Terrain, Wall, World


def add_something(world, rng):
    place = rng.uniform(0, 1000), rng.uniform(0, 1000)
    velocity = rng.uniform(-300, 300), rng.uniform(-300, 300)
    if rng.random() < 0.4:
        return world.add(Ball(place, rng.choice([1, 3, 3, 20]), velocity=velocity, elasticity=1))
    moves = {"velocity": velocity} if rng.random() < 0.05 else {}
    return world.add(Peg(place, rng.choice([2, 5, 5, 30]), breaks_after=rng.choice([None, 2]), **moves))


def level(rng):
    """Of round things alone, whose distances are easy to work out."""
    world = World()
    for _ in range(700):
        add_something(world, rng)
    return world


def edit(world, rng):
    for _ in range(rng.choice([0, 1, 3, 80])):
        thing = rng.choice(list(world))
        match rng.randrange(4):
            case 0:
                world.remove(thing)
            case 1:
                thing.position = rng.uniform(0, 1000), rng.uniform(0, 1000)
            case _:
                add_something(world, rng)


def circles(world):
    things = list(world)
    return (
        things,
        np.array([thing.position for thing in things]),
        np.array([thing.radius for thing in things]),
    )


@pytest.mark.parametrize("seed", range(6))
def test_queries_agree_with_looking_at_everything(seed):
    rng = random.Random(seed)
    world = level(rng)
    for _ in range(12):
        things, centers, radii = circles(world)
        for _ in range(25):
            origin = np.array([rng.uniform(-100, 1100), rng.uniform(-100, 1100)])
            gaps = np.linalg.norm(centers - origin, axis=1) - radii
            radius = rng.choice([0, 4, 60])
            assert {thing.id for thing in world.within(origin, radius)} == {
                things[at].id for at in np.flatnonzero(gaps <= radius)
            }
            angle = rng.choice([0, math.pi / 2, rng.uniform(0, math.tau)])
            direction = np.array([math.cos(angle), math.sin(angle)]).round(15)
            ahead = (centers - origin) @ direction
            room = (radii + radius) ** 2 - ((centers - origin) ** 2).sum(axis=1) + ahead**2
            # A disc that starts only just inside something is touching it.
            is_outside = gaps > radius - 1e-4 * (radii + radius)
            entries = np.maximum(ahead - np.sqrt(abs(room)), 0)
            distances = np.where((room > 0) & (ahead > 0) & is_outside, entries, np.inf)
            hit = world.cast(tuple(origin), tuple(direction), radius=radius)
            assert (hit.distance if hit else np.inf) == pytest.approx(distances.min())
        world.step(rng.choice([0.001, 0.1]))
        edit(world, rng)


@pytest.mark.parametrize("seed", range(6))
def test_queries_copies_and_snapshots_leave_no_trace_in_the_history(seed):
    def play(is_nosy):
        rng = random.Random(seed)
        world, kept = level(rng), []
        for _ in range(25):
            if is_nosy:
                world.within((500, 500), 50)
            edit(world, rng)
            if is_nosy:
                world.cast((0, 0), (1, 1))
                kept += [world.snapshot(), world.predict(world.balls[0], 0.1)]
                world.copy().step(0.1)
            edit(world, rng)
            world.step(rng.choice([0.004, 0.07]))
        return world.checksum(), world.positions.tobytes()

    assert play(True) == play(False)


def test_a_copy_and_its_original_change_their_own_scenery_alone():
    rng = random.Random(1)
    world = level(rng)
    world.step(0.1)
    twin, apart = world.copy(), pickle.loads(pickle.dumps(world))
    for _ in range(10):
        edit(twin, rng)
        twin.step(0.1)
    assert world.checksum() == apart.checksum()
    del twin
    world.step(1)
    apart.step(1)
    assert world.checksum() == apart.checksum()


def described(world):
    labels = [
        (id(thing), thing.id, thing.name, thing.color, getattr(thing, "layer", None)) for thing in world
    ]
    return (
        world.checksum(),
        labels,
        [thing.id for thing in world.obstacles],
        [field.strength for field in world.fields],
    )


@pytest.mark.parametrize("seed", range(8))
def test_snapshots_bring_back_the_scenery_in_any_order(seed):
    rng = random.Random(seed)
    world = level(rng)
    ground = world.add(Terrain(np.ones((40, 40)), origin=(-90, -90)))
    gate = world.add(Wall((-9, 0), (-9, 9)))
    field = world.add(Radial((0, 0), 0))
    moments, gone = [], []
    for _ in range(40):
        moments.append((world.snapshot(), described(world), ground.mask.sum(), gate.one_way))
        thing = rng.choice([each for each in world.obstacles if each not in (ground, gate)])
        setattr(thing, rng.choice(["name", "color", "layer"]), rng.choice(["red", "blue"]))
        world.remove(removed := rng.choice([each for each in world.obstacles if each not in (ground, gate)]))
        gone.append(removed)
        if (returning := rng.choice(gone)) not in world:
            world.add(returning)
        add_something(world, rng)
        ground.carve((rng.uniform(-90, -50), -70), 3)
        gate.one_way, field.strength = rng.choice([None, (1, 0)]), rng.random()
        world.step(0.02)
        if rng.random() < 0.5:
            snapshot, *expected = rng.choice(moments)
            world.restore(snapshot)
            assert [described(world), ground.mask.sum(), gate.one_way] == expected


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda both: pickle.loads(pickle.dumps(both))])
def test_a_snapshot_that_is_copied_with_its_world_still_hears_of_changes(duplicate):
    world = World()
    world.add(Block((0, 0, 1, 1), name="old"))
    twin, snapshot = duplicate((world, world.snapshot()))
    twin.obstacles[0].name = "new"
    twin.remove(twin.obstacles[0])
    twin.restore(snapshot)
    assert [block.name for block in twin.obstacles] == ["old"]


def test_a_block_that_is_added_or_placed_in_a_balls_way_is_met():
    world = World()
    world.add(Bounds((-999, -999, 1998, 1998)))
    world.add_balls([(20 * index, 500) for index in range(40)], 2)
    ball = world.add(Ball((0, 0), 1, velocity=(60, 0), elasticity=1))
    world.step(0.505)
    block = world.add(Block((32, -5, 1, 10)))
    assert [hit.time for hit in world.step(0.1).hits] == pytest.approx([31 / 60])
    block.position = (ball.position.x - 2, 0)
    assert [hit.other for hit in world.step(0.1).hits] == [block]
