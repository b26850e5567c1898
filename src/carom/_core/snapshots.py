"""`Snapshot`, and the work behind `World.restore`.

A snapshot holds a copy of the kernel, and the values of the balls' slots. Restoring it puts those values
back into the same objects, so a user's references to things stay good. A level can be far larger than what
changes in it, so the slots of an obstacle or a field are kept only when it is about to change.
"""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, compress, count
from operator import attrgetter, is_not
from typing import TYPE_CHECKING, Any

from carom._core.copies import all_slots
from carom.thing import Thing, note_recoloring

if TYPE_CHECKING:
    from carom.ball import Ball
    from carom.world import World

# All of a ball's slots but its row, which is not read while it is in a world.
_BALL_SLOTS = ("_world", "_id", "_handle", "_tag", "_name", "_color", "_layer", "_ignores")


_Kept = tuple[Thing, tuple[Any, ...]]


class Snapshot:
    """A world as it was at one moment. `World.snapshot` makes one, for `World.restore`."""

    __slots__ = (
        "__weakref__",
        "_balls",
        "_columns",
        "_engine",
        "_keepers",
        "_next_id",
        "_settings",
        "_then",
        "_world",
    )

    def __init__(self, world: World) -> None:
        self._world = world
        self._engine = world._engine.copy(None)
        self._settings = world._settings
        self._next_id = world._next_id
        self._balls = world.balls
        self._columns = _ball_columns(self._balls)
        # By id, for the scenery that has changed since: what it was, or None if there was none.
        self._then: dict[int, _Kept | None] = {}
        self._keepers = world._keepers
        self._keepers.add(self)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in state[1].items():
            setattr(self, name, value)
        self._keepers.add(self)

    @property
    def time(self) -> float:
        """The world's time when it was taken."""
        return self._engine.time()


class Keepers:
    """A world's snapshots that are still in use, which must hear of changes to its scenery."""

    def __init__(self) -> None:
        self._snapshots: set[weakref.ref[Snapshot]] = set()

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """Any snapshots that are pickled with the world add themselves again."""
        return Keepers, ()

    def add(self, snapshot: Snapshot) -> None:
        self._snapshots.add(weakref.ref(snapshot, self._snapshots.discard))

    def keep(self, thing_id: int, thing: Thing | None) -> None:
        """This id's obstacle or field, or its lack of one, is about to change."""
        if not self._snapshots:
            return
        kind: type = type(thing)
        kept = None if thing is None else (thing, _reader(kind)(thing))
        for reference in list(self._snapshots):
            if (snapshot := reference()) is not None and thing_id < snapshot._next_id:
                snapshot._then.setdefault(thing_id, kept)


def restore(world: World, snapshot: Snapshot) -> None:
    balls = list(_changed_balls(snapshot))
    others = [_named_slots(*kept) for kept in snapshot._then.values() if kept]
    for thing, _ in (*balls, *others):
        if thing._world is not world and thing._world is not None:
            raise ValueError(
                f"{thing!r} is in the snapshot, but is now in another world; remove it from that one"
            )
    world._engine.prepare_to_become(snapshot._engine)
    if balls or len(world._balls) != len(snapshot._balls):
        _restore_ball_list(world, snapshot)
    if snapshot._then or world._next_id > snapshot._next_id:
        _restore_scenery_list(world, snapshot)
    if balls or others or world._next_id != snapshot._next_id:
        note_recoloring()  # Colours may go back, and ids be given out again.
    world._engine.become(snapshot._engine)
    world._settings = snapshot._settings
    world._next_id = snapshot._next_id
    snapshot._then = {}
    for thing, slots in (*balls, *others):
        _restore_slots(thing, slots, world)


def _ball_columns(balls: Sequence[Ball]) -> list[list[Any]]:
    """In the order of `_BALL_SLOTS`. Spelt out, it is several times as quick as any loop over names."""
    return [
        [ball._world for ball in balls],
        [ball._id for ball in balls],
        [ball._handle for ball in balls],
        [ball._tag for ball in balls],
        [ball._name for ball in balls],
        [ball._color for ball in balls],
        [ball._layer for ball in balls],
        [ball._ignores for ball in balls],
    ]


def _changed_balls(snapshot: Snapshot) -> Iterator[tuple[Thing, dict[str, Any]]]:
    """The balls whose slots differ from the snapshot's, with their values then."""
    columns = snapshot._columns
    for index in set(chain.from_iterable(map(_differences, _ball_columns(snapshot._balls), columns))):
        values = [column[index] for column in columns]
        yield snapshot._balls[index], dict(zip(_BALL_SLOTS, values, strict=True))


def _named_slots(thing: Thing, values: tuple[Any, ...]) -> tuple[Thing, dict[str, Any]]:
    kind: type = type(thing)
    return thing, dict(zip(_own_slots(kind), values, strict=True))


def _differences(now: Iterable[Any], then: Iterable[Any]) -> Iterator[int]:
    # By identity, since `ignores` may hold things of a subclass that compares equal by value.
    return compress(count(), map(is_not, now, then))


def _restore_ball_list(world: World, snapshot: Snapshot) -> None:
    balls = dict(zip(snapshot._columns[_BALL_SLOTS.index("_id")], snapshot._balls, strict=True))
    # Ids only grow, but an id can have been given out again since another snapshot was restored.
    for ball in world.balls:
        if balls.get(ball._id) is not ball:
            world._forget(ball)
    world._balls = balls
    world._ball_list = world._handles = None


def _restore_scenery_list(world: World, snapshot: Snapshot) -> None:
    others = world._others
    later: Collection[int] = range(snapshot._next_id, world._next_id)
    if len(later) > len(others):
        later = [thing_id for thing_id in others if thing_id in later]
    for thing_id in others.keys() & later:
        world._forget(others[thing_id])
    for thing_id, kept in snapshot._then.items():
        present = others.get(thing_id)
        world._keepers.keep(thing_id, present)
        if present is not None and (kept is None or kept[0] is not present):
            world._forget(present)
        if kept and thing_id not in others:
            others[thing_id] = kept[0]
            world._scenery = None


def _restore_slots(thing: Any, slots: dict[str, Any], world: World) -> None:
    tag = getattr(thing, "_tag", 0)
    for name, value in slots.items():
        object.__setattr__(thing, name, value)
    # A thing keeps its tag once it has one, because other snapshots and worlds may ignore it by that.
    if tag and not thing._tag:
        thing._note_change()
        thing._tag = tag
        world._engine.set_tag(thing._handle, tag)


@functools.cache
def _reader(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*_own_slots(kind))


@functools.cache
def _own_slots(kind: type) -> tuple[str, ...]:
    """The names of carom's own slots. In a world, none of their values changes in place."""
    return tuple(slot.__name__ for slot in all_slots(kind) if _is_library_class(slot.__objclass__))


def _is_library_class(kind: type) -> bool:
    return kind.__module__.startswith("carom.") and not kind.__module__.startswith("carom.games")
