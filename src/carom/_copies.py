"""Exact copies of a world, and snapshots of one."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from carom.thing import Thing
    from carom.world import World

Copied = TypeVar("Copied")


class Snapshot:
    """A world as it was at one moment, for `World.restore`."""

    __slots__ = (
        "_balls",
        "_engine",
        "_next_id",
        "_others",
        "_readers",
        "_settings",
        "_things",
        "_values",
        "_world",
    )

    def __init__(self, world: World) -> None:
        self._world = world
        self._engine = world._engine.copy(None)
        self._settings = world._settings
        self._next_id = world._next_id
        self._balls = world._balls.copy()
        self._others = world._others.copy()
        self._things = (*self._balls.values(), *self._others.values())
        self._readers = tuple(_own_slots(thing)[1] for thing in self._things)
        self._values = tuple(map(operator.call, self._readers, self._things))

    @property
    def time(self) -> float:
        """The world's time when it was taken."""
        return self._engine.time()


def restore(world: World, snapshot: Snapshot) -> None:
    changed = _changed_since(snapshot)
    for thing, _ in changed:
        if thing._world is not world and thing._world is not None:
            raise ValueError(
                f"{thing!r} is in the snapshot, but is now in another world; remove it from that one"
            )
    world._engine.prepare_to_become(snapshot._engine)
    if changed or len(world._balls) + len(world._others) != len(snapshot._things):
        _drop_later_things(world, snapshot)
    world._engine.become(snapshot._engine)
    world._settings = snapshot._settings
    world._next_id = snapshot._next_id
    for thing, values in changed:
        _rewind(thing, values, world)


def _changed_since(snapshot: Snapshot) -> list[tuple[Thing, tuple[Any, ...]]]:
    """The things whose slots differ from the snapshot's, with their values then."""
    present = tuple(map(operator.call, snapshot._readers, snapshot._things))
    # By identity, since `ignores` may hold things of a subclass that compares equal by value.
    if all(map(operator.is_, chain.from_iterable(present), chain.from_iterable(snapshot._values))):
        return []
    return [
        (thing, then)
        for thing, now, then in zip(snapshot._things, present, snapshot._values, strict=True)
        if not all(map(operator.is_, now, then))
    ]


def _drop_later_things(world: World, snapshot: Snapshot) -> None:
    # Ids only grow, but an id can have been given out again since another snapshot was restored.
    for thing in (*world._balls.values(), *world._others.values()):
        if snapshot._balls.get(thing._id) is not thing and snapshot._others.get(thing._id) is not thing:
            world._forget(thing)
    world._balls = snapshot._balls.copy()
    world._others = snapshot._others.copy()
    world._ball_list = world._handles = None


def _rewind(thing: Any, values: tuple[Any, ...], world: World) -> None:
    tag = getattr(thing, "_tag", 0)
    for name, value in zip(_own_slots(thing)[0], values, strict=True):
        object.__setattr__(thing, name, value)
    # A tag is for life: other snapshots and worlds may already ignore the thing by it.
    if tag and not thing._tag:
        thing._tag = tag
        world._engine.set_tag(thing._handle, tag)


def copy_world(world: World) -> Any:
    twin = shallow_copy(world)
    # By identity: a user's subclass may compare equal by value, or not be hashable.
    twins: dict[int, Thing] = {}
    for things in (world._balls, world._others):
        for thing in things.values():
            twins[id(thing)] = copied = shallow_copy(thing)
            copied._world = twin
    for copied in twins.values():
        if ignores := getattr(copied, "_ignores", ()):
            copied._ignores = tuple(twins.get(id(item), item) for item in ignores)  # type: ignore[attr-defined]
    twin._engine = world._engine.copy(twins)
    twin._balls = {key: twins[id(ball)] for key, ball in world._balls.items()}  # type: ignore[misc]
    twin._others = {key: twins[id(thing)] for key, thing in world._others.items()}
    twin._ball_list = None
    return twin


def shallow_copy(original: Copied) -> Copied:
    """With its class, its slots and its attributes, and without calling a user's `__init__`."""
    kind: type = type(original)
    copied: Copied = object.__new__(kind)
    for slot in _all_slots(kind):
        try:
            slot.__set__(copied, slot.__get__(original))
        except AttributeError:
            continue  # One of the user's that was never set.
    copied.__dict__.update(original.__dict__)
    return copied


@functools.cache
def _all_slots(kind: type) -> tuple[Any, ...]:
    member = type(Snapshot._world)  # type: ignore[misc]
    return tuple(slot for base in kind.__mro__ for slot in vars(base).values() if type(slot) is member)


def _own_slots(thing: Thing) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    kind: type = type(thing)
    return _own_slots_of_class(kind)


@functools.cache
def _own_slots_of_class(kind: type) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    """The names of carom's own slots, and a function that reads them. In a world, none changes in place."""
    names = tuple(slot.__name__ for slot in _all_slots(kind) if _is_ours(slot.__objclass__))
    return names, operator.attrgetter(*names)


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("carom.") and not kind.__module__.startswith("carom.games")
