"""Ctrl-C, and other threads, in the middle of a step."""

import contextlib
import pickle
import signal
import threading

import histories
import pytest
from support.tampering import packed

import carom

needs_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")


@contextlib.contextmanager
def ctrl_c():
    """What runs inside would take for ever."""
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def restless():
    """It makes no events, and never rests."""
    world = carom.World()
    world.add(carom.Radial((0, 0), -1e4, falloff=1))
    world.add(carom.Ball((100, 0), 1, velocity=(0, 100)))
    return world


@needs_timer
@pytest.mark.parametrize(("name", "threads"), [("gas", 1), ("mixture", 2)])
@pytest.mark.parametrize("method", ["step", "run_until_rest"])
def test_an_interrupted_world_goes_on_bit_for_bit(name, threads, method, monkeypatch):
    monkeypatch.setattr(carom._core.settings, "_CORES", 2)
    world, expected = histories.LARGE[name](threads), histories.LARGE[name]()
    with ctrl_c():
        getattr(world, method)(1e9)
    end = (int(world.time / world.tick) + 3) * world.tick
    times = [event.time for event in world.step(end - world.time)]
    assert times == [event.time for event in expected.step(end)]
    assert world.positions.tobytes() == expected.positions.tobytes()


@needs_timer
@pytest.mark.parametrize(
    "look",
    [
        lambda world: world.predict(world.balls[0], 1e9, interval=1e6),
        lambda world: world.aim(world.balls[0], (1e6, 0), speed=100, max_time=1e4),
    ],
)
def test_an_interrupted_look_ahead_changes_nothing(look):
    world = restless()
    with ctrl_c():
        look(world)
    assert packed(world) == packed(restless())


def test_an_interruption_while_things_are_being_removed_loses_none(monkeypatch):
    world = carom.World()
    world.add_balls([(0, 0), (9, 0), (18, 0)], 1, lifetime=0.1)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(carom.World, "_forget", interrupt)
        world.step(1)
    with pytest.raises(RuntimeError, match=r"step\(0\)"):
        world.add(carom.Ball((0, 0), 5))
    assert len(world.step(0)) == 3
    assert world.balls == ()


@needs_timer
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_heap_can_be_interrupted_before_its_overlaps_have_all_been_found(is_edited):
    def heap():
        world = carom.World()
        world.add_balls([(0, 0)] * 1200, 5)
        return world

    world, expected = heap(), heap()
    with ctrl_c():
        world.step(1)
    assert world.time == 0
    pairs = 1200 * 1199 // 2
    found = len(world.step(0))
    assert found < pairs
    if is_edited:
        world.sleep = expected.sleep = False
    assert found + len(world.step(0.001)) == len(expected.step(0.001)) == pairs
    assert world.positions.tobytes() == expected.positions.tobytes()


@needs_timer
def test_during_a_step_another_thread_can_run_other_worlds_but_not_touch_this_one():
    """The step never ends by itself, so all that the helper does, it does while the step runs."""
    world, other = restless(), restless()
    ball, snapshot = world.balls[0], world.snapshot()
    peg = world.add(carom.Peg((900, 0), 1))
    expected = world.copy()
    intrusions = [
        lambda: world.step(1),
        lambda: world.add(carom.Ball((0, 0), 1)),
        lambda: world.add_balls([(0, 0)], 1),
        lambda: world.add(carom.Peg((0, 0), 1)),
        lambda: world.remove(ball),
        lambda: world.remove(world.fields[0]),
        lambda: setattr(ball, "velocity", (0, 0)),
        lambda: setattr(ball, "ignores", peg),
        lambda: setattr(world, "gravity", (0, 9)),
        lambda: peg.move_to((0, 0), duration=1),
        lambda: ball.position,
        lambda: world.positions,
        lambda: world.within((0, 0), 500),
        lambda: world.copy(),
        lambda: world.snapshot(),
        lambda: world.restore(snapshot),
        lambda: pickle.dumps(world),
    ]
    refused = []

    def intrude():
        try:
            with contextlib.suppress(RuntimeError):
                while world.time == 0:
                    pass
            other.step(1)
            for intrusion in intrusions:
                try:
                    intrusion()
                except RuntimeError as error:
                    refused.append("another thread" in str(error))
        finally:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    helper = threading.Thread(target=intrude)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    helper.start()
    with pytest.raises(KeyboardInterrupt):
        world.step(1e9)
    helper.join()
    signal.signal(signal.SIGINT, previous)
    assert refused == [True] * len(intrusions)
    assert other.time == 1
    end = int(world.time) + 2
    world.step(end - world.time)
    expected.step(end)
    assert (ball.position, len(list(world))) == (expected.balls[0].position, 3)
