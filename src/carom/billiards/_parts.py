"""The cushions and pockets of a table: obstacles that know their table, and that equal their own copies."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, Unpack

import numpy as np

from carom._core import checks, outlines
from carom._core.biarcs import Edge
from carom._kernel import outline_shape
from carom.billiards._plans import NINE_FOOT, Plan, saved_plan
from carom.curves import checked_edges, strands_along
from carom.obstacle import Obstacle, ObstacleOptions
from carom.shapes import Peg, Polygon
from carom.thing import Thing, layer_code


class Part(Obstacle):
    """A part of a table. The table's own is a template, and the copies of it in worlds all equal it."""

    _place: tuple[float, ...]
    # A file from the first release does not say. Such a part equals any table's part at the same place.
    _plan: Plan | None = None

    def _known_by(self, plan: Plan | None, place: Iterable[float]) -> Self:
        """Set what parts compare equal by."""
        self._plan, self._place = plan, tuple(place)
        # Whatever ignores one copy ignores them all. A part with no plan is most likely a nine-foot table's.
        table = "a table" if plan in (None, NINE_FOOT) else plan
        self._tag = layer_code(f"the part of {table} at {self._place}")
        return self

    def _to_saved(self) -> dict[str, Any]:
        return super()._to_saved() | {"place": self._place, "table": self._plan and self._plan[:2]}

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        table = saved.get("table")
        if table is not None and checks.length_of(table) != 2:
            raise ValueError(f"table must be a kind and a length, got {checks.shown(table)}")
        place = [checks.finite("place", x) for x in saved["place"]]
        return super()._from_saved(saved)._known_by(None if table is None else saved_plan(*table), place)

    def _refers_to(self, other: Thing) -> bool:
        return other is self or (self._id < 0 and self == other)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Part):
            return NotImplemented
        return self._place == other._place and (self._plan == other._plan or not (self._plan and other._plan))

    def __hash__(self) -> int:
        return hash(self._place)


class Cushion(Part, Polygon):
    """Its points are the two ends of its nose, and then the far ends of its jaws."""


class RoundedCushion(Cushion):
    """Balls meet true arcs, which its many points follow. The first two are the ends of the straight nose."""

    def __init__(self, edges: Sequence[Edge], **options: Unpack[ObstacleOptions]) -> None:
        """The edges are those of a `Region`, and the last is the nose."""
        self._edges = checked_edges(edges)
        points = strands_along(self._edges)[0][:0:-1]
        self._build(points, outline_shape(np.array(self._edges)), outlines.middle_of(points), options)

    def _saved_geometry(self) -> dict[str, Any]:
        return {"edges": self._edges}


class Pocket(Part, Peg):
    """The hole. A ball drops once its centre is over the edge."""
