"""Makes exact copies of a world, in which each thing is copied and refers to the other copies."""

from __future__ import annotations

import functools
from itertools import groupby, islice, repeat
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, TypeVar

from carom._kernel import SlotCopier

if TYPE_CHECKING:
    from carom.thing import Thing
    from carom.world import World

Copied = TypeVar("Copied")
SomeWorld = TypeVar("SomeWorld", bound="World")


def copy_world(world: SomeWorld) -> SomeWorld:
    twin = shallow_copy(world)
    # Keyed by identity, because a user's subclass may compare equal by value, or not be hashable.
    twins: dict[int, Any] = {}
    for things in (world._balls, world._others):
        for kind, run in groupby(things.values(), type):
            originals = list(run)
            twins.update(zip(map(id, originals), map(_copier(kind).copy, originals), strict=True))

    def twin_of(thing: Thing) -> Any:
        return twins.get(id(thing), thing)

    for copied in twins.values():
        copied._world = twin
        copied._replace_references(twin_of)
    twin._engine = world._engine.copy(twins)
    twin._balls = dict(zip(world._balls, islice(twins.values(), len(world._balls)), strict=True))
    twin._others = dict(zip(world._others, islice(twins.values(), len(world._balls), None), strict=True))
    twin._ball_list = twin._scenery = None
    twin._keepers = type(world._keepers)()
    return twin


def shallow_copy(original: Copied) -> Copied:
    """A copy with the same class, slots and attributes. A user's `__init__` is not called."""
    kind: type = type(original)
    return _copier(kind).copy(original)


def shallow_copies(original: Copied, count: int) -> list[Copied]:
    kind: type = type(original)
    return list(map(_copier(kind).copy, repeat(original, count)))


@functools.cache
def _copier(kind: type) -> SlotCopier:
    return SlotCopier(kind, all_slots(kind))


@functools.cache
def all_slots(kind: type) -> tuple[Any, ...]:
    return tuple(
        slot for base in kind.__mro__ for slot in vars(base).values() if type(slot) is MemberDescriptorType
    )
