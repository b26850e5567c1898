"""Races the level scenes against the peers, and compares what calls cost in large and small levels."""

import statistics
from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np

import carom
from benchmarks import runs
from benchmarks.engines import PEERS, Carom
from benchmarks.level_scenes import SCENES
from benchmarks.timing import duration, in_turns, ratio, verdict

ROUNDS = 3
Job = Callable[[], object]


def scenes() -> None:
    print("Frames are in ms of processor time: mean, worst.")
    print(f"{'scene':<14}{'carom':>14}{'the faster peer':>28}{'as fast':>9}{'worst/peer':>12}")
    leads, worsts = [], []
    for scene in SCENES.values():
        kinds = (Carom, *PEERS)
        turns = [[runs.time_frames(scene, kind) for kind in kinds] for _ in range(ROUNDS)]
        ours, *others = np.min(turns, axis=0) * 1e3
        peer, kind = min(zip(others, PEERS, strict=True), key=lambda run: run[0].mean())
        leads.append(peer.mean() / ours.mean())
        worsts.append(ours.max() / peer.max())
        print(
            f"{scene.name:<14}{ours.mean():>7.3f}{ours.max():>7.2f}{kind.name:>14}{peer.mean():>7.3f}{peer.max():>7.2f}"
            f"{leads[-1]:>9.2f}{worsts[-1]:>12.1f}",
            flush=True,
        )
    verdict("at worst, {:.2f} times as fast as the faster peer", min(leads), at_least=1)
    verdict("{:.2f} times as fast, as the geometric mean", statistics.geometric_mean(leads), at_least=1.5)
    verdict("at worst, a frame {:.1f} times the peer's worst", max(worsts), at_most=3)


def far_things() -> None:
    print(f"{'':<22}{'10 far blocks':>14}{'10,000':>10}")
    small, large = _jobs_among_blocks(10), _jobs_among_blocks(10_000)
    growths = [_compare(name, small[name], large[name]) for name in small]
    print(f"{'':<22}{'100 balls':>14}{'100,000':>10}")
    growths.append(_compare("a small explode", _blast_among(100), _blast_among(100_000)))
    verdict("at worst, {:.1f} times as long", max(growths), at_most=3)
    world, _, _ = _level(10_000)
    (taken,) = in_turns([world.copy], rounds=7)
    print(f"copy makes an object for each of 10,000 blocks: {duration(taken)}\n")


def _compare(name: str, small: Job, large: Job) -> float:
    few, many = in_turns([small, large], rounds=9, calls=1 if name == "aim" else 30)
    print(f"{name:<22}{duration(few):>14}{duration(many):>10}{ratio(many, few):>6.1f}")
    return ratio(many, few)


def _level(blocks: int) -> tuple[carom.World, carom.Ball, carom.Block]:
    world = carom.World(gravity=(0, 980), threads=1)
    world.add(carom.Bounds((0, 0, 800, 600)))
    paddle = world.add(carom.Block((300, 550, 100, 10)))
    for index in range(blocks):
        world.add(carom.Block((2000 + index % 100 * 40, index // 100 * 40, 16, 16)))
    ball = world.add(carom.Ball((100, 100), 8, velocity=(400, 0), elasticity=1))
    world.step(0.1)
    return world, ball, paddle


def _jobs_among_blocks(blocks: int) -> dict[str, Job]:
    world, ball, _ = _level(blocks)
    start = world.snapshot()
    moved, _, paddle = _level(blocks)
    places = cycle([(300, 555), (310, 555)])

    def move() -> None:
        paddle.move_to(next(places), duration=1 / 60)
        moved.step(1 / 60)

    return {
        "predict": partial(world.predict, ball, 2),
        "snapshot": world.snapshot,
        "restore": partial(world.restore, start),
        "move_to and a step": move,
        "aim": partial(world.aim, ball, (600, 300), speed=800),
    }


def _blast_among(count: int) -> Job:
    world = carom.World(threads=1)
    side = round(count**0.5)
    world.add_balls([(index % side * 20, index // side * 20) for index in range(count)], 5)
    world.step(1 / 60)
    return partial(world.explode, (90, 90), 40, 1)
