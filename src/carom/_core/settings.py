"""The base class of `World` that makes its kernel, and holds its settings, such as gravity and the tick."""

import os
import sys
from typing import Any, NamedTuple

from carom._core import checks
from carom._core.checks import shown
from carom._kernel import Engine
from carom.cloth import Cloth
from carom.vec import Numbers, Vec2

_DEFAULT_SUBSTEPS = 4
_DEFAULT_THREADS = 4
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_tick = checks.Range("a number of seconds from 1e-9 to 1e9", 1e-9, 1e9)
_substeps = checks.Range("a whole number from 1 to 1000", 1, 1000, whole=True)


def threads_to_use(wanted: int) -> int:
    """Of Python's own, of which a browser has only one."""
    return 1 if sys.platform == "emscripten" else min(wanted, _CORES)


class _Settings(NamedTuple):
    """The defaults are those of a new kernel, and not those of `World`."""

    gravity: Vec2 = Vec2(0.0, 0.0)
    air_velocity: Vec2 = Vec2(0.0, 0.0)
    sleep: bool = False
    cloth: Cloth | None = None


class WorldSettings:
    def __init__(self, tick: float, substeps: int | None) -> None:
        self._tick = _tick("tick", tick)
        self._substeps = _DEFAULT_SUBSTEPS if substeps is None else int(_substeps("substeps", substeps))
        self._engine = Engine(self._tick, self._substeps)
        self._settings = _Settings()

    @property
    def gravity(self) -> Vec2:
        """The acceleration of every ball. No axis is up."""
        return self._settings.gravity

    @gravity.setter
    def gravity(self, gravity: Numbers) -> None:
        self._configure(gravity=checks.vector("gravity", gravity))

    @property
    def air_velocity(self) -> Vec2:
        """The wind, which balls feel through their drag."""
        return self._settings.air_velocity

    @air_velocity.setter
    def air_velocity(self, air_velocity: Numbers) -> None:
        self._configure(air_velocity=checks.vector("air_velocity", air_velocity))

    @property
    def sleep(self) -> bool:
        """Whether balls that have come to rest are left out of the work until something disturbs them."""
        return self._settings.sleep

    @sleep.setter
    def sleep(self, sleep: bool) -> None:
        self._configure(sleep=checks.flag("sleep", sleep))

    @property
    def cloth(self) -> Cloth | None:
        """The cloth that every ball lies on, if this is a table."""
        return self._settings.cloth

    @cloth.setter
    def cloth(self, cloth: Cloth | None) -> None:
        if cloth is not None and not isinstance(cloth, Cloth):
            raise TypeError(f"cloth must be a Cloth or None, got {shown(cloth)}")
        self._configure(cloth=cloth)

    def _configure(self, **changes: Any) -> None:
        settings = self._settings._replace(**changes)
        if settings != self._settings:
            friction = (0.0, 0.0, 0.0)
            if cloth := settings.cloth:
                friction = (cloth.sliding * cloth.gravity, cloth.rolling * cloth.gravity, cloth.spin_decay)
            self._engine.configure(settings.gravity, settings.air_velocity, settings.sleep, friction)
            self._settings = settings

    @property
    def threads(self) -> int | None:
        """The most threads that a step may use; None is up to four. A small world uses one."""
        return self._threads

    @threads.setter
    def threads(self, threads: int | None) -> None:
        self._threads = None if threads is None else int(checks.count("threads", threads))

    @property
    def _most_threads(self) -> int:
        """This is worked out each time, since a pickle may go to a machine with fewer cores."""
        wanted = self._threads or _DEFAULT_THREADS
        return wanted if wanted < _CORES else _CORES

    @property
    def tick(self) -> float:
        """The seconds in one tick of the world's own clock."""
        return self._tick

    @property
    def substeps(self) -> int:
        """The parts that a tick is split into while there is lasting contact."""
        return self._substeps
