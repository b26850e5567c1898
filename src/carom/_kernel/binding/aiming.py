"""Flies the launches that `World.aim` tries, one after another, each from the same start.

A ghost passes through everything on its last leg, and aims at a thing's middle. Its miss then changes
smoothly with the launch, which leads the search to gaps that are too narrow to find by chance. One that its
last bounce has left rolling stays solid.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, double, void
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY

from carom._kernel.binding.engine import Engine
from carom._kernel.binding.limits import check_limits
from carom._kernel.binding.plain_values import plain_vector
from carom._kernel.broadphase.layers import add_rule
from carom._kernel.clock import later, present
from carom._kernel.edits.balls import set_velocity
from carom._kernel.edits.relayering import review_layers
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.obstacles import ALL_LAYERS
from carom._kernel.model.shots import FlightData
from carom._kernel.model.state import ball_named, is_in_world, thing_named
from carom._kernel.model.tolerances import NEVER, SHORTEST_STRIDE
from carom._kernel.shots.misses import (
    begin_flight,
    from_target,
    has_fallen_out,
    has_gone_past,
    is_flight_over,
    next_stride,
    note_nearest,
    note_pass,
    read_journal,
    remove_bystanders,
)
from carom._kernel.shots.volleys import restart
from carom._kernel.step import end_run, interrupt
from carom._kernel.support.powers import squared
from carom._kernel.support.vectors import Vec, along, is_zero, length, scale, sub, vec


@cython.final
@cython.cclass
class Launcher:
    _start: Engine
    _engine: Engine
    _flight: FlightData
    _max_time: double

    def __cinit__(
        self,
        start: Engine,
        ball: Index,
        target: object,
        down: tuple,
        bounces: double,
        max_time: double,
        is_ghost: bint,
    ) -> None:
        """The target is a handle or a point."""
        self._start, self._engine, self._max_time = start, start.copy(None), max_time
        flight = address(self._flight)
        flight.ball, flight.down, flight.is_ghost = ball, plain_vector(down), is_ghost
        flight.bounces = cast(Int64, min(bounces, NEVER))
        flight.target = target if isinstance(target, int) else NONE
        flight.point = plain_vector(target)

    def shoot(self, x: double, y: double) -> tuple:
        """Returns its route, miss, time and slack, and whether it met a thing after the right hits."""
        flight = address(self._flight)
        time = self._launch(vec(x, y))
        if time < INFINITY:
            if flight.is_ghost and not (
                flight.hits and ball_named(self._engine._state, flight.ball).contacts
            ):
                self._make_ghost()
            self._fly_last_leg(time)
        has_met: bint = flight.met_at_hit == flight.bounces and flight.miss < INFINITY and not flight.is_ghost
        return flight.route, flight.miss, flight.last_time if has_met else flight.time, flight.slack, has_met

    def distance_at(self, x: double, y: double, end: double) -> float:
        """From the target at that time, or when the flight is over if that is sooner."""
        time = self._launch(vec(x, y))
        left = max(end - time, 0.0)
        while left > 0 and not is_flight_over(self._engine._state, address(self._flight)):
            left = self._step(left)
        return (
            length(from_target(self._engine._state, address(self._flight)).position)
            if time < INFINITY
            else INFINITY
        )

    @cython.cfunc
    def _launch(self, velocity: Vec) -> double:
        """Fly to the start of the last leg. Returns the time that took, or INFINITY."""
        state, flight = self._engine._state, address(self._flight)
        PyErr_CheckSignals()
        restart(state, self._start._state)
        self._engine._check_memory()
        begin_flight(flight)
        set_velocity(state, ball_named(state, flight.ball), velocity)
        thing_named(state, flight.ball).watched = True
        left = self._max_time
        while flight.hits < flight.bounces:
            if left == 0 or is_flight_over(state, flight) or has_fallen_out(state, flight):
                return INFINITY
            stride = min(left, max(self._max_time - left, 30 * SHORTEST_STRIDE) / 2)
            unused = self._step(stride)
            left = unused if stride == left else left - stride + unused
        return self._max_time - left

    @cython.cfunc
    def _make_ghost(self) -> void:
        state = self._engine._state
        self._engine._reserve_rules(1)
        interrupt(state)
        if is_in_world(state, self._flight.ball):
            add_rule(state, thing_named(state, self._flight.ball), ALL_LAYERS)
            review_layers(state, thing_named(state, self._flight.ball))
        remove_bystanders(state, address(self._flight))

    @cython.cfunc
    def _fly_last_leg(self, time: double) -> void:
        state, flight = self._engine._state, address(self._flight)
        path = from_target(state, flight)
        if time > 0:
            note_pass(flight, path.position, path.velocity, time)
        heading = vec(0, 0)
        end = time
        stride = SHORTEST_STRIDE
        while time < self._max_time and not is_flight_over(state, flight):
            stride = min(stride, self._max_time - time)
            is_last: bint = stride == self._max_time - time
            left = self._step(stride)
            duration = stride - left
            after = from_target(state, flight)
            chord = sub(after.position, path.position)
            if duration > 0 and not is_zero(chord):
                # From the chord, because a hit may have changed the velocity at its end.
                after.acceleration = path.acceleration = scale(
                    along(chord, path.velocity, -duration), 2 / squared(duration)
                )
                note_nearest(flight, path, time, duration)
                heading, end = chord, time + duration
            path = after
            if has_gone_past(state, flight, path, self._max_time - time - duration):
                break
            time = self._max_time if is_last and left == 0 else time + duration
            stride = next_stride(path, stride)
        if not is_zero(heading):
            note_pass(flight, path.position, heading, end)
        elif flight.met_at_hit != NONE:
            note_pass(flight, path.position, path.velocity, time)

    @cython.cfunc
    def _step(self, duration: double) -> double:
        """Up to the ball's next event. Returns the unused time."""
        state = self._engine._state
        target = later(state, present(state), duration)
        check_limits(state, min(duration, state.tick_length), self._engine)
        state.halted = False
        self._engine._run(target, False)
        self._engine._check_memory()
        read_journal(state, address(self._flight))
        return min(end_run(state, target), duration)
