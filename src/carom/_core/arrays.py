"""The base class of `World` that reads and writes all its balls at once, as numpy arrays."""

from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom._core.options import Option
from carom._kernel import Engine
from carom.ball import Ball
from carom.vec import Points

Array = TypeVar("Array", bound=NDArray[Any])


def read_only(values: Array) -> Array:
    values.flags.writeable = False
    return values


class BallArrays:
    _engine: Engine
    _balls: dict[int, Ball]
    # These two are made when they are wanted, and dropped when a ball comes or goes.
    _ball_list: tuple[Ball, ...] | None
    _handles: NDArray[np.intc] | None

    @property
    def balls(self) -> tuple[Ball, ...]:
        """The balls, in the order added. It is safe to remove balls while looping over them."""
        if self._ball_list is None:
            self._ball_list = tuple(self._balls.values())
        return self._ball_list

    @property
    def ids(self) -> NDArray[np.int64]:
        """The balls' ids: a read-only array, in the order of `balls` and `positions`."""
        return read_only(np.fromiter(self._balls, np.int64, len(self._balls)))

    @property
    def positions(self) -> Floats:
        """The balls' centres: a read-only n x 2 copy, in the order of `balls`. Assign to it to set them."""
        return self._read_balls(Ball.position, 2)

    @positions.setter
    def positions(self, positions: Points | Floats) -> None:
        self._write_balls("positions", Ball.position, positions)

    @property
    def velocities(self) -> Floats:
        """The balls' velocities, as an array like `positions`."""
        return self._read_balls(Ball.velocity, 2)

    @velocities.setter
    def velocities(self, velocities: Points | Floats) -> None:
        self._write_balls("velocities", Ball.velocity, velocities)

    @property
    def radii(self) -> Floats:
        """The balls' radii, as an array like `positions` but with one number for each ball."""
        return self._read_balls(Ball.radius, 1)[:, 0]

    @radii.setter
    def radii(self, radii: Iterable[float] | Floats) -> None:
        self._write_balls("radii", Ball.radius, radii)

    @property
    def angles(self) -> Floats:
        """The balls' angles, as an array like `radii`."""
        return self._read_balls(Ball.angle, 1)[:, 0]

    @angles.setter
    def angles(self, angles: Iterable[float] | Floats) -> None:
        self._write_balls("angles", Ball.angle, angles)

    def _ball_handles(self) -> NDArray[np.intc]:
        if self._handles is None:
            self._handles = np.array([ball._handle for ball in self.balls], dtype=np.intc)
        return self._handles

    def _read_balls(self, option: Option[Any, Any], width: int) -> Floats:
        values = np.empty((len(self._balls), width))
        self._engine.read_balls(self._ball_handles(), option.offset, values)
        return read_only(values)

    def _write_balls(self, name: str, option: Option[Any, Any], values: Any) -> None:
        rows = option.encode_each(name, values)
        if len(rows) != (count := len(self._balls)):
            raise ValueError(f"{name} must have one item for each of {count} balls, got {len(rows)}")
        self._engine.write_balls(self._ball_handles(), option.offset, rows)
