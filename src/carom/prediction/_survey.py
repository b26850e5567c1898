"""Searches launches that differ in one number, the setting, for those whose miss is zero."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise

from carom.prediction._shots import Shot, length

# How often a gap between two settings may be halved if its shots come near, or if it only has an edge,
# and how many shots all the halving may take.
_HALVINGS = 12
_EDGE_HALVINGS = 5
_MOST_HALVING_SHOTS = 1500
# How much a flight is assumed to magnify a change of launch, when deciding where to look closer.
_MAGNIFICATION = 2
# Three values of `Shot.slack` that are this nearly in line have no minimum between them.
_STRAIGHT = 0.1
# A change of side that is steeper than this is a jump, as at the edge of an obstacle, and holds no root.
_JUMP = 3000
_MOST_ITERATIONS = 50
_GOLDEN = (3 - math.sqrt(5)) / 2


class Survey(dict[float, Shot]):
    """The shots by their setting, each flown when it is first asked for. A miss under `exact` is none."""

    def __init__(self, shoot: Callable[[float], Shot], exact: float) -> None:
        self.exact = exact
        self._shoot = shoot

    def __missing__(self, setting: float) -> Shot:
        shot = self[setting] = self._shoot(setting)
        return shot

    def fly(self, settings: Iterable[float]) -> None:
        self.update({setting: self[setting] for setting in settings})

    def scan(self, settings: Iterable[float]) -> None:
        """Fly these, and more between them wherever a shot that arrives could hide."""
        gaps = [gap for gap in pairwise(settings) if self._has_edge(*gap) or self._is_near(*gap)]
        budget = _MOST_HALVING_SHOTS
        for depth in range(1, _HALVINGS + 1):
            gaps = sorted(gaps, key=lambda gap: min(self[gap[0]].slack, self[gap[1]].slack))[:budget]
            budget -= len(gaps)
            gaps = [half for gap in gaps for half in self._halves_worth_a_look(*gap, depth)]
        self._search_dips()

    def roots(self, miss: float = 0) -> list[float]:
        """The settings at which the signed miss crosses this value."""
        settings = sorted(self)
        sided = [index for index, at in enumerate(settings) if abs(self[at].miss - miss) > self.exact]
        roots: list[float | None] = []
        for before, after in pairwise(sided):
            low, high = settings[before], settings[after]
            if -math.inf < (self[low].miss - miss) * (self[high].miss - miss) < 0:
                is_flown = after > before + 1
                roots.append(settings[(before + after) // 2] if is_flown else self._solve(low, high, miss))
        return [root for root in roots if root is not None]

    def windows(self) -> list[list[float]]:
        """The runs of neighbouring settings that all arrive."""
        runs = groupby(sorted(self), key=lambda setting: self[setting].arrives)
        return [list(run) for arrives, run in runs if arrives]

    def _halves_worth_a_look(self, low: float, high: float, depth: int) -> list[tuple[float, float]]:
        middle = (low + high) / 2
        slacks = self[low].slack, self[middle].slack, self[high].slack
        is_straight = abs(slacks[0] - 2 * slacks[1] + slacks[2]) < _STRAIGHT * min(slacks)
        return [
            (start, end)
            for start, end in ((low, middle), (middle, high))
            if not (self[start].arrives and self[end].arrives)
            and (
                (depth < _EDGE_HALVINGS and self._has_edge(start, end))
                or (not is_straight and self._is_near(start, end))
            )
        ]

    def _has_edge(self, low: float, high: float) -> bool:
        """Whether they hit different things, or bounce so differently that one misses by twice as much."""
        a, b = self[low], self[high]
        return a.route != b.route or (
            a.route != 0 and not 0.5 * abs(a.miss) <= abs(b.miss) <= 2 * abs(a.miss)
        )

    def _is_near(self, low: float, high: float) -> bool:
        a, b = self[low], self[high]
        return a.slack + b.slack < _MAGNIFICATION * length(a.velocity - b.velocity)

    def _search_dips(self) -> None:
        """Two roots that nearly coincide, like the arcs at full range, show only as a dip in the miss."""
        settings = sorted(self)
        for low, middle, high in zip(settings, settings[1:], settings[2:], strict=False):
            side = math.copysign(1, self[middle].miss)
            if side * self[middle].miss + self.exact < min(side * self[low].miss, side * self[high].miss):
                self._descend(low, middle, high, side)

    def _descend(self, low: float, best: float, high: float, side: float) -> None:
        """Golden-section search, until the miss changes side, levels out, or is plainly too great."""
        for _ in range(_MOST_ITERATIONS):
            least = side * self[best].miss
            rise = max(side * self[low].miss, side * self[high].miss) - least
            if least < -self.exact or rise < self.exact or not self._is_near(low, high):
                return
            probe = best + _GOLDEN * (high - best if high - best > best - low else low - best)
            if side * self[probe].miss < least:
                best, probe = probe, best
            low, high = (probe, high) if probe < best else (low, probe)

    def _solve(self, low: float, high: float, miss: float) -> float | None:
        """False position, with a bisection every third turn so that both ends move."""
        for turn in range(_MOST_ITERATIONS):
            a, b = self[low], self[high]
            if abs(a.miss - b.miss) > _JUMP * length(a.velocity - b.velocity) * max(a.time, b.time):
                break
            probe = low + (high - low) * (0.5 if turn % 3 == 2 else (a.miss - miss) / (a.miss - b.miss))
            error = self[probe].miss - miss
            if abs(error) <= self.exact:
                return probe
            if math.isinf(error):
                break
            low, high = (probe, high) if (error < 0) == (a.miss < miss) else (low, probe)
        return None
