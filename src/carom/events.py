"""The events that a step returns, such as `Hit`, and `Events`, the sequence that holds them.

The kernel hands over its events as packed bytes. Each becomes a Python object only when a user looks at it.
That is done in `_kernel/binding/reading.py`, which must be told of any change to these classes' fields.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from carom._kernel import EventMaker, indices_of_kinds
from carom.thing import Thing
from carom.vec import Vec2

if TYPE_CHECKING:
    from carom.ball import Ball
    from carom.links import Link, Rope
    from carom.obstacle import Obstacle


@dataclass(frozen=True, slots=True)
class Hit:
    """An impact, a lasting contact's start, or a rope going taut. Of two balls, `ball` has the lower id."""

    time: float
    ball: Ball
    other: Ball | Obstacle | Rope
    position: Vec2
    """Where the centre of `ball` was."""
    point: Vec2
    """Where the two touched."""
    normal: Vec2
    """The unit vector from `other` toward `ball`."""
    speed: float
    """The speed at which they approached, along the normal."""
    impulse: float
    """The momentum that the hit gave `ball`, along the normal."""

    def involves(self, thing: Thing) -> bool:
        """Whether the thing is one of the two."""
        return thing is self.ball or (isinstance(thing, Thing) and thing._refers_to(self.other))

    def partner(self, thing: Thing) -> Ball | Obstacle | Rope:
        """Of the two, the one that is not `thing`."""
        if not self.involves(thing):
            raise ValueError(f"thing must be one of the two in the hit, got {thing!r}")
        return self.other if thing is self.ball else self.ball


@dataclass(frozen=True, slots=True)
class Enter:
    """A ball has begun to touch a sensor."""

    time: float
    ball: Ball
    sensor: Obstacle | Ball


@dataclass(frozen=True, slots=True)
class Leave:
    """A ball has stopped touching a sensor, or one of the two has been removed."""

    time: float
    ball: Ball
    sensor: Obstacle | Ball


@dataclass(frozen=True, slots=True)
class Removed:
    """The world has removed a thing. `by` is what broke or captured it."""

    time: float
    thing: Ball | Obstacle | Link
    reason: Literal["expired", "broken", "captured"]
    by: Ball | Obstacle | Rope | None


@dataclass(frozen=True, slots=True)
class Squeezed:
    """A moving obstacle has begun to crush a ball."""

    time: float
    ball: Ball


Event: TypeAlias = Hit | Enter | Leave | Removed | Squeezed
"""Any event, for annotations and `isinstance`."""
Kind = TypeVar("Kind", bound=Event)

# These must match `Record` and `EventKind` in the kernel.
_RECORD = np.dtype(
    [
        ("kind", "i4"),
        ("handles", "i4", 3),
        ("thing", "i8"),
        ("other", "i8"),
        ("time", "f8"),
        ("position", "f8", 2),
        ("point", "f8", 2),
        ("normal", "f8", 2),
        ("speed", "f8"),
        ("impulse", "f8"),
    ]
)
_HIT, _ENTER, _LEAVE, _SQUEEZED, _EXPIRED, _BROKEN, _CAPTURED = range(7)
# The columns of `to_array` that are not in a record under their own names.
_COLUMNS = {"ball": "thing", "sensor": "other", "by": "other"}
_NAMES = {
    "kind": np.array(["hit", "enter", "leave", "squeezed", "removed", "removed", "removed"]),
    "reason": np.array(["", "", "", "", "expired", "broken", "captured"]),
}

# It fills in their fields itself, and does not call their constructors.
_MAKER = EventMaker(Hit, Enter, Leave, Squeezed, Removed, Vec2)


class EventView(Sequence[Kind], Generic[Kind]):
    """Some of a step's events, in time order. Each is made into an object only when it is looked at."""

    __slots__ = ("_indices", "_kind", "_records", "_things")

    def __init__(self, records: bytes, things: list[Any], indices: Sequence[int], kind: Any = None) -> None:
        self._kind = kind
        self._records = records
        self._things = things
        self._indices = indices

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Kind: ...
    @overload
    def __getitem__(self, index: slice) -> EventView[Kind]: ...
    def __getitem__(self, index: int | slice) -> Kind | EventView[Kind]:
        if isinstance(index, slice):
            return EventView(self._records, self._things, self._indices[index], self._kind)
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no event {index}: there are {len(self)}")
        event: Kind = _MAKER.make(self._records, self._things, self._indices[index])
        return event

    def __iter__(self) -> Iterator[Kind]:
        return _MAKER.make_each(self._records, self._things, self._indices)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EventView | list | tuple):
            return NotImplemented
        return len(self) == len(other) and list(self) == list(other)

    def __add__(self, other: Sequence[Kind]) -> list[Kind]:
        return [*self, *other]

    def __radd__(self, other: Sequence[Kind]) -> list[Kind]:
        return [*other, *self]

    def to_array(self) -> NDArray[np.void]:
        """A structured array, with a row for each event and the fields of its class.

        Things are given by their ids, or -1 for none, and vectors are pairs of floats. Events of mixed kinds
        have `time`, `kind`, `thing` and `other`.
        """
        records = np.frombuffer(self._records, _RECORD)[np.asarray(self._indices, np.intp)]
        names = (
            [field.name for field in dataclasses.fields(self._kind)]
            if self._kind
            else ["time", "kind", "thing", "other"]
        )
        columns = {
            name: _NAMES[name][records["kind"]] if name in _NAMES else records[_COLUMNS.get(name, name)]
            for name in names
        }
        table = np.empty(
            len(records), [(name, column.dtype, column.shape[1:]) for name, column in columns.items()]
        )
        for name, column in columns.items():
            table[name] = column
        return table

    def __repr__(self) -> str:
        more = [f"... {len(self) - 5} more"] if len(self) > 5 else []
        return "[" + ", ".join([*map(repr, self[:5]), *more]) + "]"


class Events(EventView[Event]):
    """Everything that happened in a step, in time order."""

    __slots__ = ("_remaining",)

    def __init__(self, records: bytes, things: list[Any], remaining: float) -> None:
        # Calling `super().__init__` would add a tenth to the time of a small world's step.
        self._records, self._things, self._indices = records, things, range(len(things) // 2)
        self._kind, self._remaining = None, remaining

    @property
    def remaining(self) -> float:
        """The time that was not used, if the step stopped early."""
        return self._remaining

    @property
    def hits(self) -> EventView[Hit]:
        """Just the `Hit` events."""
        return self._only(Hit, _HIT, _HIT)

    @property
    def enters(self) -> EventView[Enter]:
        """Just the `Enter` events."""
        return self._only(Enter, _ENTER, _ENTER)

    @property
    def leaves(self) -> EventView[Leave]:
        """Just the `Leave` events."""
        return self._only(Leave, _LEAVE, _LEAVE)

    @property
    def removals(self) -> EventView[Removed]:
        """Just the `Removed` events."""
        return self._only(Removed, _EXPIRED, _CAPTURED)

    @property
    def squeezes(self) -> EventView[Squeezed]:
        """Just the `Squeezed` events."""
        return self._only(Squeezed, _SQUEEZED, _SQUEEZED)

    def _only(self, kind: type, first: int, last: int) -> EventView[Any]:
        return EventView(self._records, self._things, indices_of_kinds(self._records, first, last), kind)
