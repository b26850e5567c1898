"""`simulate` plays a batch of shots inside the kernel, on several threads."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._core import checks
from carom._core.arrays import read_only
from carom._core.bulk import is_one_each
from carom._core.checks import Floats
from carom._core.settings import threads_to_use
from carom._kernel import Player
from carom.ball import Ball
from carom.prediction._futures import check_ball, start_with
from carom.prediction._outcomes import Outcomes, Shots
from carom.prediction._progress import counter
from carom.world import World, check_world

# In seconds: how long a thread plays before it looks for Ctrl-C, and how long the first plays alone.
_TURN = 0.02
_FIRST_TURN = 0.0005
# As in the kernel, where a ball's handle is its number times this.
_KINDS = 4


def simulate(
    world: World,
    ball: Ball,
    *,
    velocity: ArrayLike | None = None,
    position: ArrayLike | None = None,
    angular_velocity: ArrayLike | None = None,
    roll: ArrayLike | None = None,
    max_time: float = 60,
    threads: int | None = None,
    progress: bool = False,
) -> Outcomes:
    """Play many shots, each in a copy of the world. Nothing is changed.

    Each of the four options is one value, or one for each shot. A shot sets them on `ball`, and then calls
    `run_until_rest(max_time)`. A ball that is in no world is added, and is the last column. `threads` is one
    for each core by default, and never changes a result.

    >>> world = World()
    >>> puck = world.add(Ball((0, 0), radius=1, deceleration=2))
    >>> outcomes = simulate(world, puck, velocity=[(2, 0), (4, 0), (0, 6)])
    >>> outcomes.positions[:, 0].round(6).tolist()
    [[1.0, 0.0], [4.0, 0.0], [0.0, 9.0]]
    """
    check_world(world)
    check_ball(world, ball)
    options = {"velocity": velocity, "position": position, "angular_velocity": angular_velocity, "roll": roll}
    count, settings = _checked_settings({name: value for name, value in options.items() if value is not None})
    max_time = checks.not_negative_or_inf("max_time", max_time)
    threads = threads_to_use(sys.maxsize if threads is None else int(checks.count("threads", threads)))
    progress = checks.flag("progress", progress)

    shots = Shots(start_with(world, ball), settings, max_time)
    ids, handles = world.ids, world._ball_handles()
    if ball.world is None:
        ids, handles = np.append(ids, world._next_id), np.append(handles, np.intc(shots.start.ball))
    columns = np.zeros(handles.max() // _KINDS + 1, np.intc)
    columns[handles // _KINDS] = np.arange(len(handles))
    checks.check_rows("shots", count, len(ids))
    arrays = _blank_outcomes(count, len(ids))
    taken = np.zeros(1, np.int64)

    def new_player() -> Player:
        engine, handle, _ = shots.start
        return Player(engine, handle, settings, max_time, taken, (handles, columns), arrays)

    with counter(count, "shot", progress) as report:
        failed = _play_all(new_player, min(threads, count), report)
    if failed is not None:
        _explain(shots, failed)
    positions, velocities, times, removed, removed_by, hit_counts, first_hit = map(read_only, arrays)
    return Outcomes(
        read_only(ids), positions, velocities, times, removed, removed_by, hit_counts, first_hit, shots
    )


def _checked_settings(options: dict[str, Any]) -> tuple[int, list[tuple[int, Floats]]]:
    """The number of shots, and each option's offset and rows."""
    settings, counts = [], {}
    for name, value in options.items():
        option = getattr(Ball, name)
        if is_one_each(name, value):
            rows = option.encode_each(name, value)
            counts[name] = len(rows)
        else:
            rows = np.array([option.encode(name, value)])
        settings.append((option.offset, rows))
    if len(set(counts.values())) > 1:
        lengths = " and ".join(f"{count} for {name}" for name, count in counts.items())
        raise ValueError(f"each option must be one value, or one for each shot, got {lengths}")
    return max(counts.values(), default=1), settings


def _blank_outcomes(shots: int, balls: int) -> tuple[NDArray[Any], ...]:
    """In the order of `Outcomes`."""
    return (
        np.empty((shots, balls, 2)),
        np.empty((shots, balls, 2)),
        np.empty(shots),
        np.empty((shots, balls), bool),
        np.empty((shots, balls), np.int64),
        np.empty((shots, balls), np.intc),
        np.empty(shots, np.int64),
    )


def _play_all(new_player: Callable[[], Player], threads: int, report: Callable[[int], Any]) -> int | None:
    """Returns the number of a shot that could not be played, if there is one."""
    players = [new_player()]
    stop = threading.Event()
    reporting = threading.Lock()

    def play(player: Player) -> None:
        while not (player.is_done() or stop.is_set()):
            finished = player.play(_TURN)
            with reporting:
                report(finished)
            if player.failed_shot() is not None:
                stop.set()

    # A small batch is over before another thread could start.
    report(players[0].play(_FIRST_TURN))
    if not players[0].is_done():
        players += [new_player() for _ in range(threads - 1)]
    with ThreadPoolExecutor(max(threads - 1, 1)) as pool:
        try:
            helpers = [pool.submit(play, player) for player in players[1:]]
            play(players[0])
            for helper in helpers:
                # On Windows, only a wait with a limit hears Ctrl-C.
                while not wait([helper], _TURN).done:
                    pass
                helper.result()
        finally:
            stop.set()
    return min((shot for player in players if (shot := player.failed_shot()) is not None), default=None)


def _explain(shots: Shots, shot: int) -> None:
    """Played by itself, a shot that is past a limit raises the usual error."""
    try:
        shots.replay(shot)
    except ValueError as error:
        raise ValueError(f"in shot {shot}, {error}") from None
    raise MemoryError(f"shot {shot} has run out of memory")
