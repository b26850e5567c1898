"""`World.trace`, `World.ids` and `to_array`, which turn a run into arrays."""

import dataclasses

import numpy as np
import pytest

from carom import Ball, Block, Bounds, Peg, Thing, World


def lively():
    world = World(gravity=(0, 100))
    world.add(Bounds((0, 0, 100, 100)))
    world.add(Block((0, 40, 30, 10), sensor=True))
    world.add(Peg((80, 60), 8, captures=True))
    world.add_balls([(15, 10), (50, 10), (80, 10)], 2, lifetime=[None, 0.5, None])
    return world


def test_a_trace_follows_the_parabolas_and_is_nan_after_a_removal():
    world, times = lively(), np.linspace(0, 1.2, 13) + 0.01
    trace = world.trace(times)
    fallen = 10 + 50 * times**2
    assert (world.time, trace.ids.tolist(), trace.positions.shape) == (0, [3, 4, 5], (13, 3, 2))
    for column, end in enumerate([np.inf, 0.5, np.sqrt(42 / 50)]):
        assert trace.positions[:, column, 1] == pytest.approx(
            np.where(times < end, fallen, np.nan), nan_ok=True
        )
        assert trace.velocities[:, column, 1] == pytest.approx(
            np.where(times < end, 100 * times, np.nan), nan_ok=True
        )


def test_its_times_are_on_the_worlds_clock():
    world = lively()
    world.step(1.1)
    trace = world.trace([world.time, 3, 3])
    assert np.array_equal(trace.positions[0], world.positions)
    world.step(3 - world.time)
    assert np.array_equal(trace.positions[2], world.positions)


@pytest.mark.parametrize(
    ("times", "message"),
    [
        ([0.5], r"times\[0\].*the world's time, 1"),
        ([2, 3, 2.5], r"times\[2\].*times\[1\]"),
        ([2, np.nan], r"times\[1\]"),
    ],
)
def test_times_that_go_back_are_refused(times, message):
    world = lively()
    world.step(1)
    with pytest.raises(ValueError, match=message):
        world.trace(times)


def test_ids_go_with_positions():
    world = lively()
    world.remove(world.balls[1])
    world.add(Ball((9, 9), 1))
    assert [world[each].position for each in world.ids] == [tuple(row) for row in world.positions]
    assert World().ids.shape == (0,)


@pytest.mark.parametrize("view", ["hits", "enters", "leaves", "removals"])
def test_an_array_has_the_fields_of_its_events(view):
    events = getattr(lively().step(4), view)
    table = events.to_array()
    assert len(table) == len(events) > 0
    assert events[:0].to_array().dtype == table.dtype
    assert events[::-1].to_array().tobytes() == table[::-1].tobytes()
    for row, event in zip(table, events, strict=True):
        assert table.dtype.names == tuple(field.name for field in dataclasses.fields(event))
        for name in table.dtype.names:
            value = getattr(event, name)
            assert np.array_equal(
                row[name], value.id if isinstance(value, Thing) else -1 if value is None else value
            )


def test_an_array_of_mixed_events_names_their_kinds():
    events = lively().step(4)
    assert events.to_array()["kind"].tolist() == [type(event).__name__.lower() for event in events]
    assert World().step(1).squeezes.to_array().dtype.names == ("time", "ball")
