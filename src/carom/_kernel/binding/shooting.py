"""Hands a batch of shots, and the arrays for their outcomes, to shots/volleys.py."""

from __future__ import annotations

import cython
from cython import address, cast, double, p_int, p_longlong, p_uchar

from carom._kernel.binding.engine import Engine
from carom._kernel.binding.plain_values import doubles_in
from carom._kernel.model.basics import NONE, Index
from carom._kernel.model.shots import SETTINGS, VolleyData
from carom._kernel.shots.volleys import play_shots
from carom._kernel.support.atomics import atomic_load
from carom._kernel.support.vectors import VecAt


@cython.final
@cython.cclass
class Player:
    """One thread's. All the arrays are contiguous, and laid out as `VolleyData` says."""

    _volley: VolleyData
    _kept: tuple  # Whatever owns the memory that the volley points at.

    def __cinit__(
        self,
        start: Engine,
        ball: Index,
        settings: list,
        max_time: double,
        taken: object,
        columns: tuple,
        outcomes: tuple,
    ) -> None:
        """Each setting is an offset, and a row of numbers for each shot or for all."""
        own: Engine = Engine(1.0, 1)
        self._kept = start, own, settings, taken, columns, outcomes
        volley = address(self._volley)
        volley.start, volley.state = start._whole(), own._state
        volley.ball, volley.max_time, volley.shot = ball, max_time, NONE
        volley.setting_count = min(len(settings), SETTINGS)
        for index in range(volley.setting_count):
            setting = volley.settings + index
            setting.offset, rows = settings[index]
            setting.width = rows.shape[1]
            setting.step = setting.width if len(rows) > 1 else 0
            setting.values = doubles_in(rows)
        volley.taken = cast(p_longlong, doubles_in(taken))
        volley.handles, volley.columns = (
            cast(p_int, doubles_in(columns[0])),
            cast(p_int, doubles_in(columns[1])),
        )
        positions, velocities, times, removed, removed_by, hit_counts, first_hit = outcomes
        volley.count, volley.width = removed.shape
        volley.positions, volley.velocities = (
            cast(VecAt, doubles_in(positions)),
            cast(VecAt, doubles_in(velocities)),
        )
        volley.times = doubles_in(times)
        volley.removed = cast(p_uchar, doubles_in(removed))
        volley.removed_by = cast(p_longlong, doubles_in(removed_by))
        volley.hit_counts = cast(p_int, doubles_in(hit_counts))
        volley.first_hit = cast(p_longlong, doubles_in(first_hit))

    def play(self, seconds: double) -> int:
        """For about that long. Returns how many shots it has finished."""
        with cython.nogil:
            finished = play_shots(address(self._volley), seconds)
        return finished

    def is_done(self) -> bool:
        return self._volley.shot == NONE and atomic_load(self._volley.taken) >= self._volley.count

    def failed_shot(self) -> int | None:
        return self._volley.shot if self._volley.state.failed else None
