"""Finds random places for the balls of a scene's `scatter`, where they overlap nothing.

Each round tries many places at once, and keeps those that are free.
"""

import math

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import Floats
from carom.obstacle import Obstacle
from carom.world import World

Indices = NDArray[np.intp]

_ROUNDS = 100
_LEAST_TRIES = 8192  # In a round.
_DENSEST = 0.91  # The share of a plane that equal discs can cover.


def scattered(
    radii: Floats, area: tuple[float, ...], taken: Floats, scenery: World, rng: np.random.Generator
) -> Floats:
    """A centre in the area for each radius, clear of the scenery and of `taken`: rows of (x, y, radius)."""
    corner, size = np.array(area[:2]), np.array(area[2:])
    if 2 * radii.max() > size.min():
        raise ValueError(f"area is too narrow for a ball of radius {radii.max():g}")
    cover = math.pi * math.fsum(radii * radii) / size.prod()
    centers = np.empty((len(radii), 2))
    waiting = np.argsort(-radii, kind="stable")  # Large ones would find no room if they came last.
    tries = max(len(radii), _LEAST_TRIES)
    for rounds_left in reversed(range(_ROUNDS if cover <= _DENSEST else 0)):
        owners = np.resize(waiting[: math.ceil(len(radii) / 4)], tries)
        margins = radii[owners, None]
        discs = np.hstack([corner + margins + (size - 2 * margins) * rng.random((tries, 2)), margins])
        chosen = _choose(discs, owners, taken, scenery)
        centers[owners[chosen]] = discs[chosen, :2]
        taken = np.vstack([taken, discs[chosen]])
        waiting = waiting[~np.isin(waiting, owners[chosen])]
        if len(waiting) == 0:
            return centers
        # Each round finds less room than the last.
        if len(chosen) * rounds_left < len(waiting):
            break
    raise ValueError(
        f"count is too high: there is no room for {len(radii):,} balls that would cover {cover:.0%} of the "
        "area. A scatter fills about 45% of the space that is free; a grid packs closer"
    )


def _choose(discs: Floats, owners: Indices, taken: Floats, scenery: World) -> Indices:
    """At most one disc for each owner, such that none overlaps anything."""
    free = np.arange(len(discs))
    # Test against samples of `taken` first. A large disc may overlap thousands, too many pairs to list.
    for stride in (4096, 64, 1):
        if len(taken) >= stride:
            free = np.delete(free, _overlaps(discs[free], taken[::stride])[0])
    firsts: dict[int, int] = {}
    for index, owner in zip(free.tolist(), owners[free].tolist(), strict=True):
        if owner not in firsts and _is_clear(scenery, *discs[index].tolist()):
            firsts[owner] = index
    chosen = np.array(list(firsts.values()), np.intp)
    ones, others = _overlaps(discs[chosen], discs[chosen])
    return np.delete(chosen, ones[ones > others])


def _is_clear(scenery: World, x: float, y: float, radius: float) -> bool:
    """Whether the disc is clear of every obstacle that would stop or capture a ball."""
    return not any(
        isinstance(thing, Obstacle) and (thing.captures or not thing.sensor)
        for thing in scenery.within((x, y), radius, sensors=True)
    )


def _overlaps(discs: Floats, others: Floats) -> tuple[Indices, Indices]:
    """The pairs that overlap. `discs` are sorted into strips, which each of `others` searches."""
    if len(discs) == 0:
        return np.empty(0, np.intp), np.empty(0, np.intp)
    largest = discs[:, 2].max()
    x, y, reach = others[:, 0], others[:, 1], others[:, 2] + largest
    strips, strip_of = np.unique(discs[:, 1] // (4 * largest), return_inverse=True)
    by_x = np.argsort(discs[:, 0], kind="stable")
    # A key orders the discs by strip, and then by their rank in x. In a browser, indices have only 32 bits.
    keys = np.sort(strip_of[by_x].astype(np.int64) * len(discs) + np.arange(len(discs)))
    left, right = np.searchsorted(discs[by_x, 0], [x - reach, x + reach])
    seekers, strip = _ranges(
        np.searchsorted(strips, (y - reach) // (4 * largest)),
        np.searchsorted(strips, (y + reach) // (4 * largest), "right"),
    )
    ends = strip.astype(np.int64) * len(discs) + [left[seekers], right[seekers]]
    searches, found = _ranges(*np.searchsorted(keys, ends))
    ones, seekers = by_x[keys[found] % len(discs)], seekers[searches]
    apart = discs[ones, :2] - others[seekers, :2]
    is_close = np.square(apart).sum(axis=1) < np.square(discs[ones, 2] + others[seekers, 2])
    return ones[is_close], seekers[is_close]


def _ranges(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """Every number in every range, each beside the index of its range."""
    lengths = ends - starts
    which = np.repeat(np.arange(len(starts)), lengths)
    return which, np.arange(len(which)) + (ends - np.cumsum(lengths))[which]
