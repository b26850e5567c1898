"""Turns each of SVG's shapes into subpaths, which start and run as specified. Dashes show that."""

import math
from collections.abc import Mapping
from itertools import pairwise

from carom._core.pieces import Elliptic, Line, Piece, Subpath
from carom._core.svg_paths import MOST_PIECES, read_path
from carom.files.levels.svg.values import Units, items_of, number
from carom.vec import Vec2

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")


def subpaths_of(tag: str, attributes: Mapping[str, str], units: Units) -> list[Subpath]:
    if tag == "path":
        return [] if (d := attributes.get("d", "")) == "none" else read_path(d)
    if tag == "rect":
        x, y, width, height = units.lengths(attributes, "x y width height")
        rx, ry = _radii(attributes, units)
        return rect(x, y, width, height, min(rx, width / 2), min(ry, height / 2))
    if tag in ("circle", "ellipse"):
        rx, ry = units.lengths(attributes, "r") * 2 if tag == "circle" else _radii(attributes, units)
        center, outs = Vec2(*units.lengths(attributes, "cx cy")), _quarters(rx, ry)
        arcs: list[Piece] = [_quarter(center, out, ahead) for out, ahead in pairwise([*outs, outs[0]])]
        return [Subpath(arcs[0].start, arcs, True)] if min(rx, ry) > 0 else []
    if tag == "line":
        return _through(units.lengths(attributes, "x1 y1 x2 y2"), False)
    # A number that is left over is dropped, as it is in a browser.
    items = items_of(attributes.get("points", ""))
    if len(items) > 2 * MOST_PIECES:
        raise ValueError(f"points has over {MOST_PIECES:,} pairs, which is the limit")
    return _through([number("each of points", item) for item in items], tag == "polygon")


def rect(x: float, y: float, width: float, height: float, rx: float = 0, ry: float = 0) -> list[Subpath]:
    if min(width, height) <= 0:
        return []
    right, bottom = x + width, y + height
    if min(rx, ry) <= 0:
        return _through([x, y, right, y, right, bottom, x, bottom], True)
    # Where the corners leave no straight side, rounding must not make a tiny one.
    left, top = x + rx, y + ry
    right, bottom = left + (width - 2 * rx), top + (height - 2 * ry)
    centers, outs = [(right, top), (right, bottom), (left, bottom), (left, top)], _quarters(rx, ry)
    corners = [_quarter(Vec2(*center), outs[index - 1], outs[index]) for index, center in enumerate(centers)]
    pieces: list[Piece] = []
    for before, corner in pairwise([corners[-1], *corners]):
        pieces += [Line(before.end, corner.start), corner]
    return [Subpath(pieces[0].start, pieces, True)]


def _radii(attributes: Mapping[str, str], units: Units) -> tuple[float, float]:
    """One that is missing is the same as the other."""
    rx, ry = units.lengths(attributes, "rx ry", "-1")
    return rx if rx >= 0 else ry, ry if ry >= 0 else rx


def _quarters(rx: float, ry: float) -> list[Vec2]:
    return [Vec2(rx, 0), Vec2(0, ry), Vec2(-rx, 0), Vec2(0, -ry)]


def _quarter(center: Vec2, out: Vec2, ahead: Vec2) -> Elliptic:
    return Elliptic(center + out, center + ahead, out, ahead, math.pi / 2)


def _through(numbers: list[float], closed: bool) -> list[Subpath]:
    points = [Vec2(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
    if len(points) < 2:
        return []
    return [Subpath(points[0], [Line(a, b) for a, b in pairwise(points + points[:closed])], closed)]
