"""Puts queries to an engine, and makes their answers into the objects that users get.

A game asks hundreds in a frame, and checking the arguments in Python would take longer than the search. So
plain numbers that are in range are taken here. For anything else the answer is NotImplemented, and
_core/queries.py checks the arguments and asks again.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, double
from cython.cimports.libc.math import fabs

from carom._kernel.binding.engine import Engine
from carom._kernel.binding.plain_values import plain_number, plain_vector
from carom._kernel.binding.reading import LazyVector, RawVectors, Template
from carom._kernel.binding.slots import blank_instance
from carom._kernel.edits.balls import set_velocity
from carom._kernel.model.basics import Index
from carom._kernel.model.memory import reserve
from carom._kernel.model.state import State, ball_named
from carom._kernel.queries.rays import cast_ray
from carom._kernel.queries.surroundings import list_blasted, list_contacts, list_within
from carom._kernel.support.trigonometry import exact_length
from carom._kernel.support.vectors import Vec, vec


@cython.final
@cython.cclass
class Asker:
    """`skipped` holds codes, as in queries/answers.py. It wraps `cast_hit`'s slots, so make only one."""

    _cast_hit: Template
    _vector: type
    _new_tuple: object
    _largest: double

    def __cinit__(self, cast_hit: type, vector: type, largest: double) -> None:
        self._cast_hit = Template(cast_hit, "thing point normal distance")
        for place, name in enumerate(("point", "normal")):
            setattr(cast_hit, name, LazyVector(cast_hit, name, place, vector))
        self._vector, self._new_tuple, self._largest = vector, tuple.__new__, largest

    def ray(
        self,
        engine: Engine,
        origin: object,
        direction: object,
        distance: object,
        radius: object,
        skipped: tuple,
        sensors: object,
    ) -> object:
        start, heading = plain_vector(origin), plain_vector(direction)
        size, farthest = exact_length(heading), plain_number(distance)
        is_plain: bint = self._are_plain(start, radius, sensors) and self._is_finite(heading)
        if not (is_plain and size > 0 and farthest >= 0):
            return NotImplemented
        state = self._begin(engine, skipped)
        cast_ray(
            state,
            start,
            vec(heading.x / size, heading.y / size),
            farthest,
            plain_number(radius),
            sensors is True,
        )
        if self._end(engine) == 0:
            return None
        answer = state.answers.at[0]
        raw = cast(RawVectors, blank_instance(RawVectors))
        raw.at[0], raw.at[1] = answer.point, answer.normal
        return self._cast_hit.filled((engine._thing(answer.thing), raw, raw, answer.speed))

    def within(
        self, engine: Engine, center: object, radius: object, skipped: tuple, sensors: object
    ) -> object:
        if not self._are_plain(plain_vector(center), radius, sensors):
            return NotImplemented
        state = self._begin(engine, skipped)
        list_within(state, plain_vector(center), plain_number(radius), sensors is True)
        count = self._end(engine)
        return [engine._thing(state.answers.at[index].thing) for index in range(count)]

    def contacts(self, engine: Engine, handle: Index) -> list:
        """Each is (thing, point, normal, force)."""
        state = self._begin(engine, ())
        list_contacts(state, ball_named(state, handle))
        count = self._end(engine)
        found = []
        for index in range(count):
            answer = state.answers.at[index]
            found.append(
                (
                    engine._thing(answer.thing),
                    self._as_vector(answer.point),
                    self._as_vector(answer.normal),
                    answer.speed,
                )
            )
        return found

    def explode(self, engine: Engine, center: tuple, radius: double, impulse: double, blocked: bint) -> list:
        engine._edit()
        state = self._begin(engine, ())
        list_blasted(state, plain_vector(center), radius, impulse, blocked)
        count = self._end(engine)
        for index in range(count):
            answer = state.answers.at + index
            if not self._is_finite(answer.normal):
                raise ValueError(
                    f"the velocities from this impulse must be finite numbers within {self._largest:g}, but"
                    f" {engine._thing(answer.thing)!r} would get ({answer.normal.x:g}, {answer.normal.y:g})"
                )
        for index in range(count):
            answer = state.answers.at + index
            set_velocity(state, ball_named(state, answer.thing), answer.normal)
        return [engine._thing(state.answers.at[index].thing) for index in range(count)]

    @cython.cfunc
    def _is_finite(self, vector: Vec) -> bint:
        return fabs(vector.x) <= self._largest and fabs(vector.y) <= self._largest

    @cython.cfunc
    def _are_plain(self, point: Vec, radius: object, sensors: object) -> bint:
        is_flag: bint = sensors is True or sensors is False
        return is_flag and self._is_finite(point) and 0 <= plain_number(radius) <= self._largest

    @cython.cfunc
    def _begin(self, engine: Engine, skipped: tuple) -> State:
        state = engine._open()
        reserve(state, address(state.skipped), len(skipped))
        engine._check_memory()
        state.skipped.count = len(skipped)
        for index in range(len(skipped)):
            state.skipped.at[index] = skipped[index]
        return state

    @cython.cfunc
    def _end(self, engine: Engine) -> Index:
        """Returns how many answers there are."""
        count = engine._state.answers.count
        engine._state.answers.count = 0
        engine._check_memory()
        return count

    @cython.cfunc
    def _as_vector(self, vector: Vec) -> object:
        return self._new_tuple(self._vector, (vector.x, vector.y))
