"""Saves and reads the solver's own state, with which a loaded world goes on bit for bit.

Only the build of carom that wrote the state can use it. Other builds use the description, which is all the
rest of the file. The kernel audits the state's bytes, and this module checks that they match the description.
"""

import functools
import importlib.machinery
from array import array
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

import carom
from carom import _kernel
from carom.ball import Ball
from carom.events import _RECORD
from carom.files.saved.archive import Archive, as_json, digest
from carom.files.saved.labels import Labeller, resolve_ignores
from carom.files.saved.things import Things, describe_things, read_things
from carom.links import Link
from carom.thing import Body, Thing
from carom.world import World

_FOLDER = "solver/"
_NONE = -1


@functools.cache
def fingerprint() -> str:
    """Identifies this build, by its version and its compiled kernel."""
    suffixes = tuple(importlib.machinery.EXTENSION_SUFFIXES)
    files = sorted(path for path in Path(_kernel.__file__).parent.iterdir() if path.name.endswith(suffixes))
    return digest(as_json([carom.__version__, *(digest(path.read_bytes()) for path in files)]))


def _key(digests: Mapping[str, Any]) -> bytes:
    """Ties the state to one build and one description, so that editing the description discards it."""
    described = sorted((name, str(value)) for name, value in digests.items() if not name.startswith(_FOLDER))
    return digest(as_json([fingerprint(), described])).encode()


def has_our_state(archive: Archive) -> bool:
    return f"{_FOLDER}key" in archive.digests and archive.read(f"{_FOLDER}key") == _key(archive.digests)


def state_of(world: World) -> tuple[tuple[Any, ...], list[Thing]]:
    """The kernel's state, and the things that have left but are named by events that wait for a step."""
    reduced: Any = world._engine.__reduce__()
    *_, named = reduced[2]
    left = {id(thing): thing for thing in named if thing is not None and thing._world is not world}
    for link in [thing for thing in left.values() if isinstance(thing, Link)]:
        left |= {id(end): end for end in link._things() if end._world is not world}
    return reduced[2], sorted(left.values(), key=lambda thing: isinstance(thing, Link))


def describe_state(
    world: World,
    kernel: tuple[Any, ...],
    left: list[Thing],
    description: Mapping[str, bytes],
    labeller: Labeller,
) -> dict[str, bytes]:
    """`kernel` and `left` are from `state_of`."""
    state, by_handle, shapes, records, named = kernel
    bodies = [thing for thing in world if isinstance(thing, Body)]
    # Balls go first, as they are read.
    left_balls = [thing for thing in left if isinstance(thing, Ball)]
    left_scenery = [thing for thing in left if not isinstance(thing, Ball)]
    rows = np.array([Body.__copy__(ball)._row for ball in left_balls]).reshape(-1, Ball._width)
    places = {id(thing): index for index, thing in enumerate([*bodies, *left_balls, *left_scenery])}
    # Equal shapes can stand in for each other.
    numbers = defaultdict(list)
    for number, shape in enumerate(_shapes(bodies)):
        numbers[shape].append(number)
    arrays = {
        "handles": [places.get(id(thing), _NONE) for thing in by_handle],
        "parts": [_NONE if shape is None else numbers[shape].pop() for shape in shapes],
        "named": [places.get(id(thing), _NONE) for thing in named],
        "tags": [body._tag for body in bodies],
    }
    return {
        f"{_FOLDER}key": _key({name: digest(data) for name, data in description.items()}),
        f"{_FOLDER}state": state,
        f"{_FOLDER}events": b"".join(records),
        **{f"{_FOLDER}{name}": np.array(values, "<i8").tobytes() for name, values in arrays.items()},
        **(describe_things(left_balls, rows, left_scenery, labeller, _FOLDER) if left else {}),
    }


def resume(world: World, archive: Archive, by_id: Mapping[int, Thing], things: Things) -> list[Thing]:
    """Give a new world its kernel, and the things their places in it. Returns the things that have left."""
    bodies = [thing for thing in by_id.values() if isinstance(thing, Body)]
    by_handle = _in_kernel_order(archive, "handles", bodies)
    by_part = _in_kernel_order(archive, "parts", _shapes(bodies))
    for handle, body in enumerate(by_handle):
        if body is not None:
            body._handle = handle
    for body, tag in zip(bodies, archive.array(f"{_FOLDER}tags", "<i8", len(bodies)).tolist(), strict=True):
        body._tag = tag
    left = _things_that_left(archive, by_id)
    known = [*bodies, *left]
    indices = archive.array(f"{_FOLDER}named", "<i8").tolist()
    events = archive.read(f"{_FOLDER}events")
    if 2 * len(events) != len(indices) * _RECORD.itemsize or len(indices) % 2:
        raise ValueError("its events do not match the things that they name")
    if not all(_NONE <= index < len(known) for index in indices):
        raise ValueError("an event names a thing that is not there")
    named = [None if index == _NONE else known[index] for index in indices]
    kernel = _kernel.blank_engine()
    kernel.__setstate__((archive.read(f"{_FOLDER}state"), by_handle, by_part, [events], named))
    _check_agreement(kernel, bodies, things)
    world._engine = kernel
    return left


def _check_agreement(kernel: _kernel.Engine, bodies: list[Body], things: Things) -> None:
    """The description's values have been checked, so the kernel's are in range if they are the same."""
    for body in bodies:
        # This also catches a ball in an obstacle's place, since each kind's identity has its own form.
        if kernel.identify(body._handle) != body._kernel_identity():
            raise ValueError(f"it has another thing in the place of number {body._id}")
        if not isinstance(body, Ball) and any(
            kernel.read(body._handle, offset) != number for offset, number in enumerate(body._row)
        ):
            raise ValueError(f"its thing number {body._id} is not the one that the file describes")
    rows = np.empty_like(things.rows)
    kernel.read_balls(np.array([ball._handle for ball in things.balls], np.intc), 0, rows)
    if not np.array_equal(rows, things.rows):
        raise ValueError("its balls are not those that the file describes")


def _shapes(bodies: list[Body]) -> list[tuple[Any, ...]]:
    return [shape for body in bodies for shape in body._kernel_shapes()]


def _in_kernel_order(archive: Archive, name: str, items: list[Any]) -> list[Any]:
    """The items in the kernel's order, each just once, with None in the gaps."""
    indices = archive.array(f"{_FOLDER}{name}", "<i8")
    if not np.array_equal(np.sort(indices[indices != _NONE]), np.arange(len(items))):
        raise ValueError(f"its {name} do not match the world's things")
    return [None if index == _NONE else items[index] for index in indices.tolist()]


def _things_that_left(archive: Archive, by_id: Mapping[int, Thing]) -> list[Thing]:
    if not archive.has(f"{_FOLDER}balls/id.i64"):
        return []
    things = read_things(archive, _FOLDER, by_id)
    for ball, row in zip(things.balls, things.rows.tolist(), strict=True):
        ball._row = array("d", row)
    resolve_ignores(things.all(), by_id)
    return things.all()
