"""`Shape`, which is one of Tiled's objects, and `Frame`, which moves, turns, stretches and flips it."""

from __future__ import annotations

import math
from typing import NamedTuple

from carom._core import checks
from carom.files.levels.tiled_properties import Properties, direction, named_properties
from carom.files.levels.tiled_records import Record, as_number, number, pair, parts
from carom.vec import Vec2

_QUARTER_TURNS = [Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)]


class Frame(NamedTuple):
    """An affine map: where it takes the origin, and the unit vectors."""

    origin: Vec2 = Vec2(0, 0)
    x: Vec2 = Vec2(1, 0)
    y: Vec2 = Vec2(0, 1)

    def way(self, way: Vec2) -> Vec2:
        return self.x * way.x + self.y * way.y

    def point(self, point: Vec2) -> Vec2:
        return self.origin + self.way(point)


class Shape(NamedTuple):
    """The points of a rect, an ellipse or a capsule are the corners of its box, in order."""

    form: str
    points: list[Vec2]
    properties: Properties

    def placed(self, frame: Frame) -> Shape:
        """A one-way platform and a belt turn and flip with it."""
        properties = dict(self.properties)
        if way := direction("one_way", properties.get("one_way")):
            properties["one_way"] = frame.x.normalized() * way.x + frame.y.normalized() * way.y
        if "surface_speed" in properties and frame.x.cross(frame.y) < 0:
            speed = checks.finite("surface_speed", as_number(properties["surface_speed"]))
            properties["surface_speed"] = -speed
        return Shape(self.form, [frame.point(point) for point in self.points], properties)


def frame_of(record: Record) -> Frame:
    """An object turns about its own x and y, by degrees. Quarter turns are exact."""
    degrees = number(record, "rotation") % 360
    x = Vec2.from_polar(1, math.radians(degrees)) if degrees % 90 else _QUARTER_TURNS[int(degrees // 90) % 4]
    return Frame(pair(record), x, Vec2(-x.y, x.x))


def box(size: Vec2) -> list[Vec2]:
    return [Vec2(0, 0), Vec2(size.x, 0), size, Vec2(0, size.y)]


def shape_of(record: Record) -> Shape:
    """An object that is neither a tile nor text, before its own frame has placed it."""
    properties = named_properties(record)
    for form in ("polygon", "polyline"):
        if form in record:
            return Shape(form, [pair(point) for point in parts(record, form)] or [Vec2(0, 0)], properties)
    size = pair(record, "width", "height")
    if record.get("point") or size == (0, 0):
        return Shape("point", [Vec2(0, 0)], properties)
    form = "ellipse" if record.get("ellipse") else "capsule" if record.get("capsule") else "rect"
    return Shape(form, box(size), properties)
