"""`strike` and `stroke`, which find the velocity and spin that the stroke of a cue gives a ball.

The cue's impulse is along the cue, and the table takes its downward part. So for a speed v over the cloth it
is m v / cos(elevation). Acting `side` and `height` radii off centre, it spins the ball about the two axes
that are square to the cue. One of those leans with the cue, which is what makes side spin curve the path.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carom._core import checks
from carom._core.bulk import is_one_each
from carom._core.checks import Floats, shown
from carom._kernel.maths import cos_sin, hypot
from carom.ball import Ball
from carom.billiards._balls import PoolBall
from carom.vec import Numbers, Vec2

_UPRIGHT = math.pi / 2
_CHECKS = {
    "speed": checks.not_negative,
    "side": checks.finite,
    "height": checks.finite,
    "elevation": checks.Range("an angle in radians from 0 to pi / 2, which is 90 degrees", 0, _UPRIGHT),
    "mass_ratio": checks.positive,
}
_OFF_THE_BALL = "side and height must put the tip on the ball, within 1 radius of its centre"
_NO_PUSH = "an upright cue only spins the ball, so it cannot give it a speed; lower the elevation a little"


class Launch(NamedTuple):
    """What `stroke` returns. Its fields are named as `simulate`'s options are, so pass it on with `**`."""

    velocity: Any
    angular_velocity: Any
    roll: Any

    def keys(self) -> tuple[str, ...]:
        """Its fields' names, which `**` asks for."""
        return self._fields

    def __getitem__(self, key: Any) -> Any:
        return self._asdict()[key] if isinstance(key, str) else tuple.__getitem__(self, key)


def strike(
    ball: Ball,
    speed: float,
    direction: Numbers,
    *,
    side: float = 0,
    height: float = 0,
    elevation: float = 0,
    mass_ratio: float | None = None,
) -> None:
    """Send the ball off at `speed` along the vector `direction`, in place of any motion that it had.

    `side` and `height` say where the tip meets it, in radii from its centre and across the cue. `height=0.4`
    rolls at once, and a negative height draws. A positive `side` gives a positive `angular_velocity`: for a
    shot along +x the tip is toward -y, which is the player's right if y is up, and the left on a screen whose
    y is down.

    `elevation` raises the cue's butt, in radians. The ball then curves toward the side that was struck.
    `mass_ratio` is the ball's mass over that of the cue's end, and is about 30. With it, the ball sets off a
    little away from the side that was struck, which is called squirt.
    """
    if not isinstance(ball, Ball):
        raise TypeError(f"ball must be a Ball, got {shown(ball)}")
    options = _given(speed=speed, side=side, height=height, elevation=elevation, mass_ratio=mass_ratio)
    numbers = {name: _CHECKS[name](name, value) for name, value in options.items()}
    x, y = checks.vector("direction", direction)
    velocity, spin, roll = _launch(ball, x, y, **numbers)
    roll = checks.vector("the roll from this stroke", roll)
    spin = checks.finite("the spin from this stroke", spin)
    ball.velocity = velocity
    ball.roll = roll
    ball.angular_velocity = spin


def stroke(
    speed: ArrayLike,
    direction: ArrayLike,
    *,
    side: ArrayLike = 0,
    height: ArrayLike = 0,
    elevation: ArrayLike = 0,
    mass_ratio: ArrayLike | None = None,
    ball: Ball | None = None,
) -> Launch:
    """The `velocity`, `angular_velocity` and `roll` that `strike` would give, to pass to `simulate`.

    Each option is one value, or one for each stroke. Spin depends on a ball's size, so give the `ball`
    unless it is a usual `PoolBall`.

    >>> from carom import simulate
    >>> from carom.billiards import Table
    >>> cue_ball = PoolBall((0.5, 0.6))
    >>> strokes = stroke([0.2, 0.4], (1, 0), height=0.4)
    >>> simulate(Table.nine_foot().world(), cue_ball, **strokes).positions[:, 0].round(2).tolist()
    [[0.7, 0.6], [1.32, 0.6]]
    """
    if ball is not None and not isinstance(ball, Ball):
        raise TypeError(f"ball must be a Ball, got {shown(ball)}")
    options = _given(speed=speed, side=side, height=height, elevation=elevation, mass_ratio=mass_ratio)
    numbers: dict[str, Any] = {name: _one_or_many(name, value) for name, value in options.items()}
    is_many = is_one_each("velocity", direction)
    x, y = checks.vectors("direction", direction).T if is_many else checks.vector("direction", direction)
    counts = {name: np.size(value) for name, value in (numbers | {"direction": x}).items() if np.ndim(value)}
    if len(set(counts.values())) > 1:
        lengths = " and ".join(f"{count} for {name}" for name, count in counts.items())
        raise ValueError(f"each option must be one value, or one for each stroke, got {lengths}")
    with np.errstate(over="ignore", invalid="ignore"):
        velocity, spin, roll = _launch(PoolBall((0, 0)) if ball is None else ball, x, y, **numbers)
    rows = np.column_stack(np.broadcast_arrays(*velocity, spin, *roll))
    if not checks.finite.allows(rows).all():
        raise ValueError("the spin from a stroke is too large; lower its speed or its elevation")
    if not counts:
        return Launch(Vec2(*rows[0, :2].tolist()), rows.item(2), Vec2(*rows[0, 3:].tolist()))
    return Launch(rows[:, :2], rows[:, 2], rows[:, 3:])


def _given(mass_ratio: Any, **others: Any) -> dict[str, Any]:
    return others if mass_ratio is None else others | {"mass_ratio": mass_ratio}


def _one_or_many(name: str, value: Any) -> float | Floats:
    check = _CHECKS[name]
    return check(name, value) if checks.length_of(value) is None else checks.column(name, value, check)


def _launch(
    ball: Ball, x: Any, y: Any, speed: Any, side: Any, height: Any, elevation: Any, mass_ratio: Any = None
) -> tuple[Any, Any, Any]:
    """The velocity, spin and roll. Numbers and arrays take the same steps, and so give the same bits."""
    length, reach = _each(hypot, x, y), _each(hypot, side, height)
    _refuse(length == 0, "direction must point somewhere", x=x, y=y)
    _refuse(reach > 1, _OFF_THE_BALL, side=side, height=height)
    _refuse((elevation == _UPRIGHT) & (reach * speed > 0), _NO_PUSH, elevation=elevation, speed=speed)
    x, y = x / length, y / length
    if mass_ratio is not None:
        # Alciatore's TP A.31, in which 1 / inertia is 2.5.
        depth = 1 - side * side
        squirt = side * np.sqrt(depth) / ball.inertia / (1 + mass_ratio + depth / ball.inertia)
        cos = 1 / np.sqrt(1 + squirt * squirt)
        x, y = cos * (x - squirt * y), cos * (y + squirt * x)
    x, y = x * speed, y * speed
    cos, sin = (
        _each(lambda angle: cos_sin(angle)[0], elevation),
        _each(lambda angle: cos_sin(angle)[1], elevation),
    )
    # An impulse m v, b radii off centre, gives the surface a speed of v b / inertia.
    forward, across = height / ball.inertia / cos, side * sin / ball.inertia / cos
    roll = (x * forward + y * across, y * forward - x * across)
    return (x, y), speed * side / (ball.inertia * ball.radius), roll


def _each(function: Callable[..., float], *values: Any) -> Any:
    """numpy's own functions round differently on different platforms."""
    if all(type(value) is float for value in values):
        return function(*values)
    return np.frompyfunc(function, len(values), 1)(*values).astype(float)


def _refuse(is_wrong: Any, problem: str, **values: Any) -> None:
    """Name the first stroke that is wrong."""
    if np.any(is_wrong):
        index = np.argmax(is_wrong)
        got = (
            f"{name}={shown(value.item(index) if np.ndim(value) else value)}"
            for name, value in values.items()
        )
        place = f" in stroke {index}" if np.ndim(is_wrong) else ""
        raise ValueError(f"{problem}, got {' and '.join(got)}{place}")
