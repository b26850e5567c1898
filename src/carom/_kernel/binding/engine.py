"""The `Engine` class, through which Python steps and copies one world. Its things are in things.py."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, double, void
from cython.cimports.cpython.bytes import PyBytes_AsString, PyBytes_FromStringAndSize
from cython.cimports.cpython.exc import PyErr_CheckSignals

from carom import _kernel
from carom._kernel.binding.limits import check_limits
from carom._kernel.binding.recovery import recover
from carom._kernel.binding.things import ThingTable
from carom._kernel.clock import later, present, world_time
from carom._kernel.contacts.sleep import is_world_at_rest
from carom._kernel.edits.balls import (
    refit_all,
    total_energy,
)
from carom._kernel.events.journal import keep_room_for_events
from carom._kernel.forces.refits import note_fits
from carom._kernel.model.basics import (
    BALL,
    KINDS,
    LINK,
    OBSTACLE,
    RADIAL,
    Int64,
    Moment,
)
from carom._kernel.model.memory import give_back
from carom._kernel.model.scenery import claim_thing
from carom._kernel.model.state import (
    UNFINISHED,
    Outcome,
    thing_named,
)
from carom._kernel.model.tolerances import NEVER, SANE, SHARED_BALLS
from carom._kernel.serialize.checksums import state_digest
from carom._kernel.serialize.copies import copy_state, make_room_for, pack_state, packed_size, unpack_state
from carom._kernel.step import end_run, interrupt, run
from carom._kernel.support.vectors import vec
from carom._kernel.threads.pool import start_workers


@cython.final
@cython.cclass
class Engine(ThingTable):
    def __cinit__(self, tick: double, substeps: cython.int) -> None:
        self._state.tick_length = self._state.leap_end = tick
        self._state.substeps = substeps
        self._state.substep = self._state.stride.span = tick / substeps
        self._state.lookahead = tick
        self._state.most_leeway = SANE
        self._state.stale_neighbours = True

    # ---- The world

    def time(self) -> float:
        return world_time(self._open())

    def at_rest(self) -> bool:
        return is_world_at_rest(self._open())

    def energy(self) -> float:
        return total_energy(self._open())

    def events_taken(self) -> int:
        return self._open().events_taken

    def checksum(self, next_id: Int64) -> int:
        return state_digest(self._open(), next_id)

    def configure(self, gravity: object, air_velocity: object, sleep: bint, cloth: tuple) -> None:
        """`cloth` is the accelerations of sliding, rolling and spin decay."""
        state = self._change()
        interrupt(state)
        note_fits(state)
        state.gravity = vec(gravity[0], gravity[1])
        state.air_velocity = vec(air_velocity[0], air_velocity[1])
        state.sleep = sleep
        state.cloth.sliding, state.cloth.rolling, state.cloth.spin_decay = cloth
        refit_all(state)

    def step(self, dt: double, until: tuple, until_rest: bint, threads: cython.int) -> float:
        """Returns the unused time. Then call `take_events` and `take_removed`, even after an exception."""
        state = self._change()
        target = later(state, present(state), dt)
        if dt == 0:
            return 0.0
        if target.tick == NEVER and not until_rest:
            raise ValueError(f"dt is more ticks than the world's clock can count, got {dt}")
        # One that may stop early can be given any time at all.
        check_limits(state, min(dt, state.tick_length) if until or until_rest else dt, self)
        keep_room_for_events(state, 0)
        for handle in until:
            claim_thing(state, handle)
        self._check_memory()
        state.threads = threads
        if threads > 1 and state.balls.count >= SHARED_BALLS:
            start_workers(threads - 1)
        self._watch(until, True)
        self._busy = True
        try:
            self._run(target, until_rest)
        finally:
            self._busy = False
            self._watch(until, False)
            unused = end_run(state, target)
            self._drain_journal()
        if state.failed:
            give_back(address(state.journal))
            recover(state)
            raise MemoryError(f"the world has run out of memory, and stopped at {world_time(state):g} s")
        return unused

    @cython.cfunc
    def _run(self, target: Moment, until_rest: bint) -> void:
        outcome: Outcome = UNFINISHED
        state = self._state
        while outcome == UNFINISHED:
            with cython.nogil:
                outcome = run(state, target, until_rest)
            if outcome == UNFINISHED:
                PyErr_CheckSignals()

    @cython.cfunc
    def _watch(self, handles: object, watched: bint) -> void:
        self._state.halted = False
        for handle in handles:
            thing_named(self._state, handle).watched = watched

    # ---- Copies

    def copy(self, twins: dict | None) -> object:
        """`twins` maps the `id()` of each thing to the copy's. None keeps the same things."""
        copied: Engine = Engine(1.0, 1)
        copied.prepare_to_become(self)
        copied.become(self)
        if twins is not None:
            copied._balls = [twins.get(id(thing)) for thing in self._balls]
            copied._obstacles = [twins.get(id(thing)) for thing in self._obstacles]
            copied._links = [twins.get(id(thing)) for thing in self._links]
            copied._radials = [twins.get(id(thing)) for thing in self._radials]
            copied._named = [twins.get(id(thing), thing) for thing in self._named]
        return copied

    def prepare_to_become(self, source: Engine) -> None:
        """After this, `become` needs no more of the kernel's memory."""
        make_room_for(self._whole(), source._whole())
        self._check_memory()

    def become(self, source: Engine) -> None:
        lists = (
            source._balls.copy(),
            source._obstacles,
            source._shapes,
            source._records.copy(),
            source._named.copy(),
        )
        links, radials = source._links.copy(), source._radials.copy()
        # Another thread may have begun a step since, or ended one.
        make_room_for(self._open(), source._whole())
        self._check_memory()
        copy_state(self._state, source._state)
        self._kept = source._kept
        self._balls, self._obstacles, self._shapes, self._records, self._named = lists
        self._links, self._radials = links, radials

    def __reduce__(self) -> tuple:
        state = self._whole()
        packed = PyBytes_FromStringAndSize(NULL, packed_size(state))
        pack_state(state, PyBytes_AsString(packed))
        return _kernel.blank_engine, (), (packed, self._by_handle(), self._shapes, self._records, self._named)

    def __setstate__(self, saved: tuple) -> None:
        """Raises ValueError, and changes nothing, unless the state passes its audit."""
        packed: bytes = saved[0]
        loaded: Engine = Engine(1.0, 1)
        if not unpack_state(loaded._state, packed, len(packed)):
            loaded._check_memory()
            raise ValueError("this world is damaged, or was pickled by another version of carom")
        things, shapes, loaded._records, loaded._named = saved[1:]
        loaded._balls, loaded._obstacles = things[BALL::KINDS], things[OBSTACLE::KINDS]
        loaded._links, loaded._radials = things[LINK::KINDS], things[RADIAL::KINDS]
        loaded._shapes = list(shapes)
        loaded._audit()
        self._state, loaded._state = loaded._state, self._open()
        self._kept, self._balls, self._obstacles = loaded._kept, loaded._balls, loaded._obstacles
        self._links, self._radials = loaded._links, loaded._radials
        self._shapes, self._records, self._named = loaded._shapes, loaded._records, loaded._named
