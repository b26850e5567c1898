"""The obstacles whose outlines are made of arcs as well as segments: `Curve`, and the solids of levels."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, Self, Unpack

import numpy as np

from carom._core import biarcs, checks, outlines
from carom._core.affine import Affine
from carom._core.biarcs import Edge
from carom._core.checks import shown
from carom._core.pieces import Subpath
from carom._core.svg_paths import read_path
from carom._kernel import outline_shape
from carom.obstacle import Obstacle, ObstacleOptions
from carom.shapes import _Stroke
from carom.vec import Points, Vec2

# In radians: how much the line that stands for an arc, in a picture or a box, turns at each point.
_DRAWN_TURN = 0.04


class _Outlined(Obstacle):
    """A shape that was built from edges, as in _core/biarcs.py."""

    __slots__ = ()
    _edges: tuple[Edge, ...]
    _strands: list[list[Vec2]] | None

    def _build(self, edges: Sequence[Edge], options: ObstacleOptions) -> None:
        self._edges, self._strands = tuple(edges), None
        middle = outlines.middle_of([point for strand in strands_along(edges) for point in strand])
        super().__init__(outline_shape(np.array(self._edges, float)), middle, **options)

    def _built_strands(self) -> list[list[Vec2]]:
        """Kept from its first drawing on, because one that moves is drawn afresh in every frame."""
        if self._strands is None:
            self._strands = strands_along(self._edges)
        return self._strands

    def _saved_geometry(self) -> dict[str, Any]:
        return {"edges": self._edges}


class Curve(_Stroke, _Outlined):
    """A smooth line through the points, with no corner for a ball to feel. `closed` makes it a loop.

    Points on a circle give just that circle, and points in line a straight line.
    """

    __slots__ = ("_closed", "_edges", "_points", "_strands")

    def __init__(
        self,
        points: Points,
        *,
        closed: bool = False,
        thickness: float = 0,
        **options: Unpack[ObstacleOptions],
    ) -> None:
        self._closed = checks.flag("closed", closed)
        self._points = outlines.chain_points("points", points, 3 if closed else 2)
        distinct = [point for point, _ in groupby(self._points)]
        if closed and distinct[0] == distinct[-1]:
            distinct.pop()
        self._build(biarcs.edges_through(distinct, self._closed), options)
        self.thickness = thickness

    @classmethod
    def from_svg(cls, d: str, *, thickness: float = 0, **options: Unpack[ObstacleOptions]) -> Self:
        """The line that an SVG path's `d` draws. Its corners stay corners, and it may have several parts.

        Lines and circular arcs are exact. Other curves are followed to a ten-thousandth of their length.

        >>> Curve.from_svg("M 0 0 H 100 Q 200 0 200 100").points
        (Vec2(x=0.0, y=0.0), Vec2(x=100.0, y=0.0), Vec2(x=200.0, y=100.0))
        """
        if not isinstance(d, str):
            raise TypeError(f'd must be the text of an SVG path, such as "M 0 0 L 10 0", got {shown(d)}')
        subpaths = read_path(d)
        edges = [edge for subpath in subpaths for edge in subpath.edges(Affine())]
        if not edges:
            raise ValueError(f"d must draw a line of some length, got {shown(d)}")
        return cls._from_subpaths(subpaths, Affine(), edges, thickness, options)

    @classmethod
    def _from_subpaths(
        cls,
        subpaths: list[Subpath],
        place: Affine,
        edges: list[Edge],
        thickness: float,
        options: ObstacleOptions,
    ) -> Self:
        """`edges` are those of the subpaths in that place."""
        curve = cls.__new__(cls)
        curve._closed = all(subpath.closed for subpath in subpaths)
        curve._points = [place.point(node) for subpath in subpaths for node in subpath.nodes()]
        curve._build(edges, options)
        curve.thickness = thickness
        return curve

    @property
    def points(self) -> tuple[Vec2, ...]:
        """Those that it passes through, in order."""
        return self._placed(self._points)

    @property
    def closed(self) -> bool:
        """Whether the last point is joined to the first."""
        return self._closed

    def _repr_arguments(self) -> str:
        return f"{len(self._points)} points"

    def _saved_geometry(self) -> dict[str, Any]:
        return super()._saved_geometry() | {"points": self._points, "closed": self._closed}

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        # It keeps the arcs that it had, which need not be those that its points would give.
        curve = super()._from_saved({**saved, "points": [(0, 0), (1, 0), (0, 1)]})
        curve._points = checks.points("points", saved["points"])
        curve._edges = checked_edges(saved["edges"])
        curve._shape = outline_shape(np.array(curve._edges))
        return curve


class Region(_Outlined):
    """A solid that may have curved sides, holes and several parts. Only a level makes one.

    Its edges make closed loops that do not cross. Each outer loop turns from +x toward +y, and each hole the
    other way.
    """

    __slots__ = ("_edges", "_strands")

    def __init__(self, edges: Sequence[Edge], **options: Unpack[ObstacleOptions]) -> None:
        self._build(checked_edges(edges), options)
        self._write(self._layout["solid"], (1,))

    def _repr_arguments(self) -> str:
        return f"{len(self._edges)} edges"


def strands_along(edges: Sequence[Edge]) -> list[list[Vec2]]:
    """Lines of many points that follow the edges closely. A new one begins wherever an edge leaves off."""
    strands: list[list[Vec2]] = []
    for edge in edges:
        if not strands or strands[-1][-1] != edge[:2]:
            strands.append([Vec2(*edge[:2])])
        strands[-1] += [*biarcs.points_along(edge, _DRAWN_TURN)[1:], Vec2(*edge[2:4])]
    return strands


def checked_edges(edges: Any) -> tuple[Edge, ...]:
    rows: Any = [
        tuple(checks.row_of("an edge", edge, 5, "five finite numbers"))
        for edge in checks.listed("edges", edges, "a list")
    ]
    if not rows:
        raise ValueError("edges must not be empty")
    return tuple(rows)
