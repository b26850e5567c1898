"""Makes the balls for `World.add_balls`. It checks each option for all of them at once, as an array."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carom._core import checks
from carom._core.checks import Floats, is_number, length_of
from carom._core.copies import shallow_copies, shallow_copy
from carom._core.options import Vector, arguments_of
from carom.ball import Ball
from carom.thing import Thing, checked_color, checked_ignores, checked_layer, checked_name

_OPTIONS = [name for name in arguments_of(Ball) if name != "position"]
_LABELS: dict[str, Callable[[str, Any], Any]] = {
    "name": checked_name,
    "color": checked_color,
    "layer": checked_layer,
    "ignores": checked_ignores,
}
# A ball's own row is not read while it is in a world, and is replaced when it leaves.
_NO_ROW = array("d")


class Rows(NamedTuple):
    """The balls' numbers: a row that they share, and for each ball its own `values` at these `offsets`."""

    shared: array[float]
    offsets: NDArray[np.intc]
    values: Floats


def make_balls(positions: Any, options: dict[str, Any]) -> tuple[list[Ball], Rows]:
    """Balls that are not yet in a world, and the numbers that must go with them when they are added."""
    for name in options:
        if name not in _OPTIONS:
            hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(name, _OPTIONS, 1))
            raise TypeError(f"add_balls has no option {name!r}{hint}")
    centers = checks.vectors("positions", positions)
    each = {name: value for name, value in options.items() if is_one_each(name, value)}
    shared = {name: value for name, value in options.items() if name not in each}
    model = Ball((0, 0), shared.pop("radius", 1), **shared)
    columns = {Ball.position.offset: centers}
    balls = shallow_copies(blank_like(model), len(centers))
    for name, values in each.items():
        if len(values) != len(balls):
            raise ValueError(
                f"{name} must be one value or one for each of {len(balls)} balls, got {len(values)}"
            )
        if name in _LABELS:
            for index, (ball, value) in enumerate(zip(balls, values, strict=True)):
                setattr(ball, f"_{name}", _LABELS[name](f"{name}[{index}]", value))
        else:
            option = getattr(Ball, name)
            columns[option.offset] = option.encode_each(name, values)
    offsets = [offset + index for offset, column in columns.items() for index in range(column.shape[1])]
    return balls, Rows(model._row, np.array(offsets, np.intc), np.hstack(list(columns.values())))


def is_one_each(name: str, value: Any) -> bool:
    if length_of(value) is None:
        return False
    if name == "ignores":
        return len(value) > 0 and not any(isinstance(item, str | Thing) for item in value)
    if name == "color" or isinstance(getattr(Ball, name), Vector):
        return len(value) == 0 or not is_number(value[0])
    return True


def blank_like(model: Ball) -> Ball:
    """A ball with the model's class, labels and attributes. Its numbers must go to the kernel separately."""
    ball = shallow_copy(model)
    ball._row, ball._world, ball._handle, ball._tag = _NO_ROW, None, -1, 0
    return ball
