"""Checks the points of chains and polygons, and makes the kernel's shapes from them.

Most have a handful of points, for which numpy would take ten times as long as plain lists.
"""

import math
from itertools import pairwise
from typing import Any

from carom._core import checks
from carom._core.checks import Rect, shown
from carom._kernel import chain_shape
from carom.vec import Vec2

# The least width of a polygon, as a fraction of its length. Any less is rounding, and encloses nothing.
_FLAT = 1e-14


def chain_points(name: str, points: Any, least: int) -> list[Vec2]:
    checked = checks.points(name, points)
    if (count := len(set(checked))) < least:
        raise ValueError(
            f"{name} must hold at least {least} different points, got {count}: {_shown(checked)}"
        )
    return checked


def polygon_points(name: str, points: Any) -> list[Vec2]:
    checked = chain_points(name, points, 3)
    offsets = _offsets(checked)
    far_x, far_y = max(offsets, key=lambda offset: abs(offset[0]) + abs(offset[1]))
    if max([abs(x * far_y - y * far_x) for x, y in offsets]) <= _FLAT * (far_x * far_x + far_y * far_y):
        raise ValueError(f"{name} must enclose an area, but they lie on one line: {_shown(checked)}")
    return checked


def rect_points(rect: Rect) -> list[tuple[float, float]]:
    x, y, width, height = rect
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def solid_rect_points(rect: Rect) -> list[Vec2]:
    """In the order that the kernel expects. Far from the origin, rounding can leave it no area."""
    left, top, width, height = rect
    right, bottom = left + width, top + height
    new = tuple.__new__
    corners = [
        new(Vec2, (left, top)),
        new(Vec2, (right, top)),
        new(Vec2, (right, bottom)),
        new(Vec2, (left, bottom)),
    ]
    has_area = 2 * _FLAT * (bottom - top) < right - left and 2 * _FLAT * (right - left) < bottom - top
    return corners if has_area and right <= checks.LARGEST >= bottom else polygon_points("points", corners)


def polygon_shape(points: list[Vec2]) -> bytes:
    """The points are put in the order that the kernel expects, with the outside on the right of each edge."""
    area = math.fsum([x * next_y - y * next_x for (x, y), (next_x, next_y) in pairwise(_offsets(points))])
    return chain_shape(points if area > 0 else points[::-1], True)


def middle_of(points: list[Vec2]) -> Vec2:
    """The centre of their bounding box."""
    xs, ys = zip(*points, strict=True)
    return Vec2((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)


def _offsets(points: list[Vec2]) -> list[tuple[float, float]]:
    first_x, first_y = points[0]
    return [(x - first_x, y - first_y) for x, y in points]


def _shown(points: list[Vec2]) -> str:
    return shown([list(point) for point in points])
