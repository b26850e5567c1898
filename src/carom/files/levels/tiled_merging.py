"""Joins the blocks and the straight walls of like tiles into larger ones.

Balls feel no seam either way. But a floor is then one thing to the game, and a large map has few obstacles.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from carom._core.checks import Floats
from carom.files.levels.tiled_things import Plan
from carom.shapes import Block, Wall
from carom.vec import Vec2

# With any of these, a tile acts by itself.
_SEPARATE = ("breaks_after", "sensor", "captures", "angle", "angular_velocity", "pivot")


class Merger:
    """It keeps boxes, as rows of (left, top, right, bottom). That of a wall has no area."""

    def __init__(self) -> None:
        self._groups: dict[Any, list[Floats]] = {}

    def take(self, plan: Plan, corners: Floats) -> bool:
        """Keep the plan's thing for the cells that have these corners, if it is one that can be joined."""
        if plan.kind not in (Block, Wall) or any(plan.options.get(name) for name in _SEPARATE):
            return False
        low, high = (plan.points[0], plan.points[0] + plan.extent) if plan.extent else sorted(plan.points)
        if plan.kind is Wall and low.x != high.x and low.y != high.y:
            return False
        key = (plan.kind, tuple(sorted(plan.options.items())))
        self._groups.setdefault(key, []).append(
            np.hstack([corners + np.array(low), corners + np.array(high)])
        )
        return True

    def merged(self) -> Iterator[tuple[Plan, Floats]]:
        """Each size of thing, with the places where it is."""
        for (kind, items), batches in self._groups.items():
            options, boxes = dict(items), np.vstack(batches)
            for axis in (0, 1):
                # A ball can land on each of a stack of one-way tiles.
                if not (options.get("one_way") or (0, 0))[axis]:
                    boxes = _joined(boxes, axis)
            sizes = boxes[:, 2:] - boxes[:, :2]
            order = np.lexsort(sizes.T)
            starts = np.flatnonzero(np.diff(sizes[order], axis=0).any(axis=1)) + 1
            for alike in np.split(order, starts):
                origin, size = Vec2(0, 0), Vec2(*sizes[alike[0]].tolist())
                plan = (
                    Plan(Block, [origin], options, size)
                    if kind is Block
                    else Plan(Wall, [origin, size], options)
                )
                yield plan, boxes[alike, :2]


def _joined(boxes: Floats, axis: int) -> Floats:
    """Join those that are in line along this axis, where each begins just as the last ends."""
    start, end, sides = axis, axis + 2, [1 - axis, 3 - axis]
    boxes = boxes[np.lexsort(boxes[:, [start, *sides]].T)]
    before, after = boxes[:-1], boxes[1:]
    goes_on = (after[:, start] == before[:, end]) & (after[:, sides] == before[:, sides]).all(axis=1)
    joined: Floats = boxes[np.append(True, ~goes_on)]
    joined[:, end] = boxes[np.append(~goes_on, True), end]
    return joined
