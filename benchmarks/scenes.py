"""The scenes, as plain data that any engine can be built from."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RADIUS = 5.0
DT = 1 / 60


@dataclass(frozen=True)
class Scene:
    """Balls of radius 5 and mass 1 in a box with a corner at the origin, with y up."""

    name: str
    size: tuple[float, float]
    positions: NDArray[np.float64]
    velocities: NDArray[np.float64]
    gravity: float
    elasticity: float
    friction: float
    warm_up: int


def gas(count: int) -> Scene:
    """A square lattice 20 apart and jittered by 4, at speed 200 in random directions."""
    random = np.random.default_rng(1)
    columns = math.ceil(math.sqrt(count))
    angles = random.uniform(0, math.tau, count)
    return Scene(
        name=f"gas, {count:,}",
        size=(20 * columns, 20 * math.ceil(count / columns)),
        positions=_lattice(count, columns, 20) + random.uniform(-4, 4, (count, 2)),
        velocities=200 * np.column_stack([np.cos(angles), np.sin(angles)]),
        gravity=0,
        elasticity=1,
        friction=0,
        warm_up=20,
    )


def pile(count: int) -> Scene:
    """Forty rows on a lattice 11.5 apart and jittered by 0.7, which fall together."""
    columns = count // 40
    return Scene(
        name=f"pile, {count:,}",
        size=(11.5 * columns, 11.5 * 50),
        positions=_lattice(count, columns, 11.5) + np.random.default_rng(1).uniform(-0.7, 0.7, (count, 2)),
        velocities=np.zeros((count, 2)),
        gravity=980,
        elasticity=0.2,
        friction=0.3,
        warm_up=300,
    )


def _lattice(count: int, columns: int, spacing: float) -> NDArray[np.float64]:
    rows, places = np.divmod(np.arange(count), columns)
    return (np.column_stack([places, rows]) + 0.5) * spacing
