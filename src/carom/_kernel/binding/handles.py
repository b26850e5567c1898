"""The handle table: maps each kernel handle to the Python object that it stands for.

It is the base class of `Engine`. It also keeps alive the bytes that obstacles' shapes point into, holds
events until Python takes them, and refuses calls that arrive while a step is running.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, p_char, sizeof, void
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize

from carom._kernel.binding.recovery import recover
from carom._kernel.edits.balls import reserve_balls
from carom._kernel.geometry.shapes import fits_part, point_at_shape
from carom._kernel.model.basics import (
    BALL,
    KINDS,
    LINK,
    NONE,
    OBSTACLE,
    Index,
    Int64,
    handle_for,
    kind_of,
    number_of,
)
from carom._kernel.model.events import EXPIRED, Record, Recorded
from carom._kernel.model.memory import free_state, give_back, is_shared, new_state, reserve
from carom._kernel.model.scenery import claim_movers
from carom._kernel.model.state import State, is_in_world
from carom._kernel.model.tolerances import LOOK_AHEAD
from carom._kernel.serialize.audit.world import fault_in_pairs, fault_in_things
from carom._kernel.serialize.copies import grow_trees
from carom._kernel.support.hardware import prefetch_item, prefetch_slot


@cython.cclass
class HandleTable:
    """Owns a state, and the Python objects that its handles, parts and events stand for."""

    _state: State
    _busy: bint  # A step is running.
    _kept: Int64  # How many of the next four lists are not None.
    _balls: list  # By their handles' numbers.
    _links: list
    _radials: list
    _obstacles: list  # Likewise. Copies share it, and the next, for as long as they share their parts.
    _shapes: list  # By part: the objects that own the memory that it points at.
    _records: list  # Events not yet handed over, as bytes.
    _named: list  # Two things for each of those events.
    _removed: list  # Things that the kernel has removed by itself.

    def __cinit__(self) -> None:
        self._balls = []
        self._links = []
        self._radials = []
        self._obstacles = []
        self._shapes = []
        self._records = []
        self._named = []
        self._removed = []
        self._state = new_state()
        if not self._state:
            raise MemoryError("no memory for a world")

    def __dealloc__(self) -> None:
        if self._state:
            free_state(self._state)

    # ---- Who may come in

    @cython.cfunc
    def _open(self) -> State:
        if self._busy:
            raise RuntimeError("this world is in the middle of a step, in another thread or a signal handler")
        if self._state.failed:
            # The last edit was made, but ran short of memory on the way.
            recover(self._state)
        return self._state

    @cython.cfunc
    def _change(self) -> State:
        """For a step, or an edit that gives out no handle."""
        state = self._open()
        claim_movers(state)
        self._check_memory()
        return state

    @cython.cfunc
    def _edit(self) -> State:
        self._whole()
        return self._change()

    @cython.cfunc
    def _whole(self) -> State:
        """Until Python has forgotten the things that have gone, their handles must not be given out again."""
        state = self._open()
        if self._unforgotten():
            raise RuntimeError(
                "this world has not finished removing things, in another thread or after an interruption; "
                "step(0) finishes that"
            )
        return state

    @cython.cfunc
    def _unforgotten(self) -> Int64:
        state = self._state
        vacant = state.vacant_balls.count + state.vacant_obstacles.count
        return self._kept - (
            state.balls.count + state.obstacle_count - vacant + state.link_count + state.radial_count
        )

    @cython.cfunc
    def _check_memory(self) -> void:
        """After making room, or a query: neither changes the world."""
        if self._state.failed:
            self._state.failed = False
            raise MemoryError("the world has run out of memory")

    # ---- Things. All the room for new ones, and for their `rules` of what to ignore, is made first.

    @cython.cfunc
    def _reserve_rules(self, rules: Int64) -> void:
        reserve(self._state, address(self._state.rules), self._state.rules.count + rules)
        self._check_memory()

    @cython.cfunc
    def _claim_lists(self) -> void:
        """Before the parts are claimed."""
        if is_shared(address(self._state.parts)) or self._state.parts.count == 0:
            self._obstacles, self._shapes = self._obstacles.copy(), self._shapes.copy()

    @cython.cfunc
    def _reserve_balls(self, count: Int64, rules: Int64) -> void:
        state = self._edit()
        reserve_balls(state, count)
        self._reserve_rules(rules)
        pad_list(self._balls, state.balls.count + max(count - state.vacant_balls.count, 0))

    @cython.cfunc
    def _coming_handle(self, index: Index) -> Index:
        """Of the ball that will be added after so many others."""
        vacant = self._state.vacant_balls
        if index < vacant.count:
            return vacant.at[vacant.count - 1 - index]
        return handle_for(BALL, self._state.balls.count + index - vacant.count)

    @cython.cfunc
    @cython.final
    @cython.inline
    def _list_for(self, handle: Index) -> list:
        kind = kind_of(handle)
        if kind == BALL:
            return self._balls
        return self._obstacles if kind == OBSTACLE else self._links if kind == LINK else self._radials

    @cython.cfunc
    @cython.final
    @cython.inline
    def _thing(self, handle: Index) -> object:
        return self._list_for(handle)[number_of(handle)]

    @cython.cfunc
    def _keep(self, handle: Index, thing: object) -> void:
        self._kept += (thing is not None) - (self._thing(handle) is not None)
        self._list_for(handle)[number_of(handle)] = thing

    @cython.cfunc
    def _by_handle(self) -> list:
        lists = self._balls, self._obstacles, self._links, self._radials
        things = [None] * (KINDS * max(map(len, lists)))
        for kind, some in enumerate(lists):
            things[kind : KINDS * len(some) : KINDS] = some
        return things

    @cython.cfunc
    def _set_shape(self, part: Index, shape: tuple) -> void:
        self._shapes[part] = shape
        point_at_shape(self._state, part, shape)

    # ---- Events

    @cython.cfunc
    def _drain_journal(self) -> void:
        if self._state.journal.count == 0:
            return
        try:
            self._name_events()
        except MemoryError:
            self._drop_events()
            raise

    @cython.cfunc
    def _drop_events(self) -> void:
        """There is no memory to hand them over, and keeping them would make every later step fail too."""
        give_back(address(self._state.journal))
        self._records.clear()
        self._named.clear()

    @cython.cfunc
    def _name_events(self) -> void:
        """Name their things now, since a handle is given out again once its thing has gone."""
        journal = address(self._state.journal)
        for index in range(journal.count):
            record = journal.at + index
            record.padding = 0
            if index + 2 * LOOK_AHEAD < journal.count:
                self._prefetch_things(record + LOOK_AHEAD, record + 2 * LOOK_AHEAD)
            self._named.append(self._thing(record.thing))
            self._named.append(None if record.other == NONE else self._thing(record.other))
            if record.kind >= EXPIRED:
                self._removed.append(self._thing(record.thing))
        self._records.append(
            PyBytes_FromStringAndSize(cast(p_char, journal.at), journal.count * sizeof(Record))
        )
        journal.count = 0

    @cython.cfunc
    @cython.final
    def _prefetch_things(self, soon: Recorded, later_on: Recorded) -> void:
        """Counting a reference to each means a trip to memory, and finding it in the list another."""
        later_other = later_on.thing if later_on.other == NONE else later_on.other
        other = soon.thing if soon.other == NONE else soon.other
        prefetch_slot(self._list_for(later_on.thing), number_of(later_on.thing))
        prefetch_slot(self._list_for(later_other), number_of(later_other))
        prefetch_item(self._list_for(soon.thing), number_of(soon.thing))
        prefetch_item(self._list_for(other), number_of(other))

    def take_events(self) -> tuple:
        """The records since the last call, and two things for each."""
        try:
            events = b"".join(self._records), self._named
        except MemoryError:
            self._drop_events()
            raise
        self._records = []
        self._named = []
        return events

    def take_removed(self) -> list:
        """The things that steps have removed. They can still be read, until they are forgotten."""
        if self._busy:
            return []
        removed = self._removed
        if len(removed) != self._unforgotten():
            # A link goes with either of its ends, and has no event of its own.
            told = {id(thing) for thing in removed}
            for number in range(self._state.links.count):
                link = self._links[number]
                if self._state.links.at[number].ball == NONE and link is not None and id(link) not in told:
                    removed.append(link)
        if len(removed) != self._unforgotten():
            # Their events were lost for lack of memory, or forgetting them was interrupted.
            removed = [
                thing
                for handle, thing in enumerate(self._by_handle())
                if thing is not None and not is_in_world(self._state, handle)
            ]
        if self._removed:
            self._removed = []
        return removed

    # ---- A state from outside

    @cython.cfunc
    def _audit(self) -> void:
        """And give its parts their shapes. Raises ValueError if it fails."""
        self._refuse(fault_in_things(self._state))
        self._refuse(NULL if self._adopt_things() else cast(p_char, b"things"))
        self._refuse(NULL if self._adopt_shapes() else cast(p_char, b"shapes"))
        self._refuse(fault_in_pairs(self._state))
        grow_trees(self._state)
        self._check_memory()

    @cython.cfunc
    def _refuse(self, fault: p_char) -> void:
        if fault:
            self._check_memory()
            raise ValueError(f"this world's state fails the audit of its {fault.decode('ascii')}")

    @cython.cfunc
    def _adopt_things(self) -> bint:
        for handle, thing in enumerate(self._by_handle()):
            if (thing is not None) != is_in_world(self._state, handle):
                return False
            self._kept += thing is not None
        return self._unforgotten() == 0

    @cython.cfunc
    def _adopt_shapes(self) -> bint:
        for part in range(self._state.parts.count):
            if part >= len(self._shapes) or not fits_part(self._state, part, self._shapes[part]):
                return False
            if self._shapes[part] is not None:
                point_at_shape(self._state, part, self._shapes[part])
        return True


@cython.cfunc
def pad_list(items: list, count: Int64) -> void:
    while len(items) < count:
        items.append(None)
