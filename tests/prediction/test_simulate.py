"""Each shot of `simulate` is the same shot played by hand, bit for bit."""

import copy
import math
import os
import pickle
import random
import signal
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from support.random_worlds import random_edit, random_world
from support.tampering import packed

import carom
from carom import Ball, Block, Hit, Vec2, Wall, World, simulate
from carom.billiards import Table, rack

FIELDS = ("positions", "velocities", "times", "removed", "removed_by", "hit_counts", "first_hit")


def racked():
    table = Table.nine_foot()
    world = table.world()
    for ball in rack(table, seed=1):
        world.add(ball)
    return world


def strokes(count):
    random = np.random.default_rng(1)
    return random.uniform((-3, -2), (8, 2), (count, 2))


def by_hand(world, ball, max_time, **options):
    """The fields of one row of the outcomes, and the events."""
    twin = world.copy()
    twin.step(0)
    shot = twin[ball.id] if ball in world else copy.copy(ball)
    for name, value in options.items():
        setattr(shot, name, value)
    if shot not in twin:
        twin.add(shot)
    balls = twin.balls
    before = [each.hit_count for each in balls]
    events = twin.run_until_rest(max_time)
    removers = {removal.thing.id: removal.by.id for removal in events.removals if removal.by}
    row = (
        [each.position for each in balls],
        [each.velocity for each in balls],
        twin.time,
        [each not in twin for each in balls],
        [removers.get(each.id, -1) for each in balls],
        [each.hit_count - count for each, count in zip(balls, before, strict=True)],
        next((hit.partner(shot).id for hit in events.hits if hit.involves(shot)), -1),
    )
    return row, events


def check_against_hand(world, ball, max_time, **options):
    outcomes = simulate(world, ball, max_time=max_time, **options)
    for shot in range(len(outcomes)):
        row, events = by_hand(world, ball, max_time, **{name: rows[shot] for name, rows in options.items()})
        for name, expected in zip(FIELDS, row, strict=True):
            assert np.array_equal(getattr(outcomes, name)[shot], expected), (name, shot)
        assert outcomes.events(shot).to_array().tobytes() == events.to_array().tobytes()
    return outcomes


def test_pool_shots_with_every_option():
    world, random = racked(), np.random.default_rng(2)
    outcomes = check_against_hand(
        world,
        world.balls[0],
        60,
        velocity=strokes(40),
        position=random.uniform(0.2, 1.1, (40, 2)),
        angular_velocity=random.uniform(-40, 40, 40),
        roll=random.uniform(-2, 2, (40, 2)),
    )
    assert outcomes.removed.any()
    assert set(outcomes.removed_by[outcomes.removed]) <= {
        thing.id for thing in world.obstacles if thing.captures
    }


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_any_world_in_mid_tick(seed, is_new):
    rng, world = random.Random(seed), random_world(seed, driven=True)
    world.step(rng.uniform(0, 0.3))
    random_edit(world, rng)
    model = world.balls[0] if world.balls else Ball((0, 0), 1)
    spot = model.position - Vec2(0, 3 * model.radius)
    ball = Ball(spot, model.radius, quadratic_drag=0.5 / model.radius) if is_new else model
    before = packed(world)
    speeds = np.random.default_rng(seed).normal(0, 20 * ball.radius, (4, 2))
    outcomes = check_against_hand(world, ball, 0.4, velocity=speeds)
    assert packed(world) == before
    assert outcomes.ids.tolist() == [
        *world.ids,
        *([world.copy().add(copy.copy(ball)).id] if ball not in world else []),
    ]


def test_a_puck_stops_where_friction_says():
    world = World()
    puck = world.add(Ball((0, 0), 1, deceleration=2))
    speeds = np.arange(1.0, 30)
    outcomes = simulate(world, puck, velocity=np.c_[speeds, 0 * speeds])
    assert outcomes.positions[:, 0, 0] == pytest.approx(speeds**2 / 4)
    assert outcomes.times == pytest.approx(speeds / 2, abs=1.01 * world.tick)
    assert (outcomes.first_hit == -1).all()


def test_each_shot_breaks_its_own_brick():
    world = World()
    bricks = [world.add(Block((10 * index, 20, 8, 2), breaks_after=1)) for index in range(200)]
    ball = Ball((0, 0), 1, velocity=(0, 50), breaks_after=1)
    order = [3, 150, 3, 199, 150]
    outcomes = simulate(world, ball, position=[(10 * index + 4, 0) for index in order])
    assert outcomes.first_hit.tolist() == outcomes.removed_by[:, 0].tolist() == order
    assert outcomes.positions[:, 0, 1] == pytest.approx(19)
    assert all(brick in world and brick.hit_count == 0 for brick in bricks)
    hit = outcomes.events(-1)[0]
    assert (type(hit), hit.ball, hit.other) == (Hit, ball, bricks[150])


def test_threads_change_nothing(monkeypatch):
    monkeypatch.setattr("carom._core.settings._CORES", 8)
    world = racked()
    one, *others = (
        simulate(world, world.balls[0], velocity=strokes(600), threads=count) for count in (1, 2, 7)
    )
    for name in FIELDS:
        assert all(getattr(other, name).tobytes() == getattr(one, name).tobytes() for other in others)


def test_one_value_serves_every_shot_and_there_may_be_none():
    world = racked()
    cue = world.balls[0]
    assert len(simulate(world, cue)) == len(simulate(world, cue, velocity=(1, 0), angular_velocity=3)) == 1
    assert simulate(world, cue, velocity=np.empty((0, 2))).positions.shape == (0, 16, 2)
    both = simulate(world, cue, velocity=(1, 0), angular_velocity=[0, 30])
    assert np.array_equal(
        both.positions[1], simulate(world, cue, velocity=(1, 0), angular_velocity=30).positions[0]
    )


def test_outcomes_outlast_changes_to_the_world_and_can_be_pickled():
    world = racked()
    outcomes = simulate(world, world.balls[0], velocity=(6, 0.01))
    expected = outcomes.events(0).to_array().tobytes()
    for thing in world:
        world.remove(thing)
    assert outcomes.events(0).to_array().tobytes() == expected
    assert pickle.loads(pickle.dumps(outcomes)).events(0).to_array().tobytes() == expected
    with pytest.raises(IndexError, match="no shot 1"):
        outcomes.events(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"velocity": np.array([[0, 0], [1, 1], [2, math.nan]])}, r"velocity\[2\] must be a pair"),
        ({"position": [(0, 0), (math.inf, 0)]}, r"position\[1\]"),
        ({"roll": np.zeros((5, 3))}, r"roll\[0\] must be a pair"),
        ({"velocity": (1, 2, 3)}, "velocity must be a pair"),
        ({"angular_velocity": np.array([0, math.nan])}, r"angular_velocity\[1\]"),
        ({"angular_velocity": np.zeros((2, 2))}, r"angular_velocity\[0\]"),
        (
            {"velocity": np.zeros((3, 2)), "angular_velocity": [1, 2]},
            "3 for velocity and 2 for angular_velocity",
        ),
        ({"threads": 0}, "threads"),
        ({"max_time": -1}, "max_time"),
    ],
)
def test_bad_options_are_refused_by_name_and_row(options, message):
    world = racked()
    with pytest.raises((ValueError, TypeError), match=message):
        simulate(world, world.balls[0], **options)


def test_a_shot_past_a_limit_is_named():
    world = World()
    world.add(Wall((5, -5), (5, 5)))
    with pytest.raises(ValueError, match=r"in shot 2, the speed"):
        simulate(world, Ball((0, 0), 1), velocity=[(1, 0), (2, 0), (1e30, 0)], max_time=1)


def test_memory_goes_by_the_arrays_that_are_returned():
    world, speeds = World(), np.ones((100_000, 2))
    puck = world.add(Ball((0, 0), 1, deceleration=9))
    tracemalloc.start()
    outcomes = simulate(world, puck, velocity=speeds)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * sum(getattr(outcomes, name).nbytes for name in FIELDS)


def test_progress_is_shown_only_when_asked(capsys):
    world = racked()
    simulate(world, world.balls[0], velocity=strokes(30))
    assert capsys.readouterr().err == ""
    simulate(world, world.balls[0], velocity=strokes(30), progress=True)
    assert "30/30" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_shots_that_would_never_end(threads):
    world = World()
    world.add(carom.Bounds((0, 0, 9, 9)))
    running = set(threading.enumerate())
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        simulate(
            world, Ball((4, 4), 1, elasticity=1), velocity=[(9, 1)] * 4, max_time=math.inf, threads=threads
        )
    timer.join()
    assert set(threading.enumerate()) <= running


def test_it_can_be_spread_over_dask():
    distributed = pytest.importorskip("distributed")
    world, velocities = racked(), strokes(40)

    def potted(world, velocities):
        return simulate(world, world.balls[0], velocity=velocities, threads=1).removed

    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        parts = client.gather([client.submit(potted, world, part) for part in np.array_split(velocities, 4)])
    assert np.array_equal(np.concatenate(parts), potted(world, velocities))
