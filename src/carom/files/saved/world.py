"""Saves a whole world, and opens one. docs/saved-worlds.md describes the format.

A world is opened from the solver's own state if this build wrote it. Otherwise it is rebuilt thing by thing.
"""

import dataclasses
import math
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

import carom
from carom._core import checks
from carom._core.options import arguments_of, call_with_saved
from carom.ball import Ball
from carom.cloth import Cloth
from carom.files._atomic import replacing
from carom.files._reading import add_with_id, errors_in, set_ignores
from carom.files._streams import checked_file, name_of, write_all
from carom.files.saved import kernel_state
from carom.files.saved.archive import Archive, as_json, entry, packed
from carom.files.saved.attributes import checked_names
from carom.files.saved.labels import Labeller, resolve_ignores
from carom.files.saved.own import describe_own, with_own
from carom.files.saved.relations import describe_relations, read_relations, resume_relations
from carom.files.saved.things import Things, describe_things, errors_in_record, read_things
from carom.thing import Layered, Thing, layer_code
from carom.world import World

_MOST_IDS = 2**62


def save(world: World, file: Any, path: Any, attributes: Any) -> None:
    """See `World.save`."""
    target, names = checked_file(file, path, "write"), checked_names(attributes)
    if isinstance(target, Path) and target.suffix.lower() == ".toml":
        raise ValueError(f"cannot save as {target}: .toml is for scenes, so end the name with .carom")
    with errors_in(f"cannot save {name_of(target)}"):
        data = packed(_members(world, names))
    if isinstance(target, Path):
        with replacing(target) as draft:
            draft.write_bytes(data)
    else:
        write_all(target, data)


def _members(world: World, attributes: tuple[str, ...]) -> dict[str, bytes]:
    settings = {key: getattr(world, key) for key in arguments_of(World)} | {
        "cloth": world.cloth and dataclasses.asdict(world.cloth),
        "time": world.time,
        "next_id": world._next_id,
        "saved_by": f"carom {carom.__version__}",
    }
    rows = np.empty((len(world.balls), Ball._width))
    world._engine.read_balls(world._ball_handles(), 0, rows)
    labeller = Labeller(world)
    kernel, left = kernel_state.state_of(world)
    scenery = [thing for _, thing in sorted(world._others.items())]
    members = {"world.json": as_json(settings)}
    members |= describe_things(world.balls, rows, scenery, labeller)
    members |= describe_relations(world)
    members |= describe_own(world, left, attributes)
    return members | kernel_state.describe_state(world, kernel, left, members, labeller)


def read_saved(file: BinaryIO, classes: list[type]) -> World:
    archive = Archive(file)
    record = archive.json("world.json")
    with errors_in("world.json"):
        next_id = entry(record, "next_id", int)
        time = checks.not_negative("time", record["time"])
        if (cloth := record.get("cloth")) is not None:
            cloth = call_with_saved(Cloth, entry(record, "cloth", dict))
        world = call_with_saved(World, record | {"cloth": cloth})
    things = read_things(archive, "", {})
    by_id = _by_id(things, next_id)
    resolve_ignores(by_id.values(), by_id)
    relations = read_relations(archive, by_id)
    if kernel_state.has_our_state(archive):
        with errors_in("the solver's state is damaged"):
            left = kernel_state.resume(world, archive, by_id, things)
        _register(world, things.all())
    else:
        left = []
        _rebuild(world, time, things)
        resume_relations(world, relations)
    world._next_id = next_id
    return with_own(world, left, archive, classes)


def _by_id(things: Things, next_id: int) -> dict[int, Thing]:
    """Checks the ids, and returns the things in their order."""
    for ids in ([ball._id for ball in things.balls], [thing._id for thing, _ in things.scenery]):
        if not all(low < high for low, high in pairwise([-1, *ids, next_id, _MOST_IDS])):
            raise ValueError("its ids must rise from 0, and be less than next_id")
    by_id = {thing._id: thing for thing in sorted(things.all(), key=lambda thing: thing._id)}
    if len(by_id) != len(things.balls) + len(things.scenery):
        raise ValueError("two of its things have the same id")
    return by_id


def _register(world: World, things: list[Thing] | list[Ball]) -> None:
    for thing in things:
        world._next_id = thing._id
        world._register(thing)


def _rebuild(world: World, time: float, things: Things) -> None:
    """Fill a new world from the description, without the solver's own state."""
    _set_clock(world, time)
    # Whom each ignores is set last, in order of id, which is the order in which the kernel keeps it.
    ignoring = [
        (thing, thing._ignores) for thing in things.all() if isinstance(thing, Layered) and thing._ignores
    ]
    for layered, _ in ignoring:
        layered._ignores = ()
    # Scenery is quickest to add before the balls, but what is attached to other things must come after them.
    _add_scenery(world, things, attached=False)
    _add_balls(world, things)
    _add_scenery(world, things, attached=True)
    for layered, ignores in sorted(ignoring, key=lambda pair: pair[0]._id):
        set_ignores(world, layered, ignores)


def _add_scenery(world: World, things: Things, *, attached: bool) -> None:
    for thing, saved in things.scenery:
        if attached == any(isinstance(value, Thing) for value in saved.values()):
            with errors_in_record(saved):
                add_with_id(world, thing, thing._id)
                thing._resume_saved(saved)


def _set_clock(world: World, time: float) -> None:
    """An empty world skips through any time at once."""
    if time / world.tick >= 2**62:
        raise ValueError(f"its time is more ticks than the clock can count, got {time}")
    world.step(math.floor(time / world.tick) * world.tick)
    world.step(max(time - world.time, 0))


def _add_balls(world: World, things: Things) -> None:
    ages, lifetime, hit_count = (Ball._layout[name] for name in ("age", "lifetime", "hit_count"))
    if (np.abs(things.rows[:, ages]) > 1.001 * world.time + world.tick).any():
        raise ValueError("a ball's age cannot be more than the world's time")
    # Adding a ball resets its age and hit count, and starts its lifetime. So those three are set afterwards.
    rows_to_add = things.rows.copy()
    rows_to_add[:, lifetime] = math.inf
    for ball, row in zip(things.balls, rows_to_add, strict=True):
        ball._handle = world._engine.add_one_ball(row, ball, ball._id, layer_code(ball._layer))
    _register(world, things.balls)
    world._engine.set_ages(world._ball_handles(), things.rows[:, ages].copy())
    for offset in (lifetime, hit_count):
        world._engine.write_balls(world._ball_handles(), offset, things.rows[:, [offset]].copy())
