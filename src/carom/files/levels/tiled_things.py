"""Chooses the plainest thing that has a shape. A `Plan` can then make that thing in any number of places."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from carom._core import biarcs, outlines
from carom._core.biarcs import Edge
from carom.ball import Ball
from carom.curves import Curve, Region
from carom.files.levels.tiled_properties import options_for, switch
from carom.files.levels.tiled_shapes import Shape
from carom.shapes import Block, Chain, Peg, Polygon, Wall
from carom.thing import Thing
from carom.vec import Vec2

# A spot that the game can find by name. It is not drawn, and ordinary balls give no events for it.
_MARKER = {"radius": 0.5, "sensor": True, "ignores": "default", "color": (0, 0, 0, 0)}
# In pixels: an ellipse whose sides differ by less is a circle, and a shape that is thinner has no area.
_HAIR = 1e-6
# In radians: the most that an ellipse turns along each pair of arcs.
_MOST_TURN = 0.3


class Plan(NamedTuple):
    """`points` place it. `extent` is the size of a block, or the bulges of a region's edges."""

    kind: type[Thing]
    points: list[Vec2]
    options: dict[str, Any]
    extent: tuple[float, ...] = ()

    def make(self, x: float, y: float) -> Thing:
        """The thing, shifted by so much. Its `pivot` is measured from its middle."""
        points = [(point[0] + x, point[1] + y) for point in self.points]
        maker: Any = self.kind
        if maker is Block:
            arguments: list[Any] = [(*points[0], *self.extent)]
        elif maker is Region:
            ends = zip(points, points[1:] + points[:1], self.extent, strict=True)
            arguments = [[(*start, *end, bulge) for start, end, bulge in ends]]
        else:
            arguments = points if maker in (Ball, Peg, Wall) else [points]
        options = self.options
        if "pivot" in options:
            options = options | {
                "pivot": maker(*arguments, **options | {"pivot": None}).pivot + options["pivot"]
            }
        thing: Thing = maker(*arguments, **options)
        return thing


def plan_for(shape: Shape) -> Plan:
    points = shape.points
    if switch(shape.properties, "ball"):
        return _ball(shape)
    if len(set(points)) == 1:
        options = options_for(Peg, shape.properties)
        return Plan(
            Peg, points[:1], _MARKER | {key: options[key] for key in ("name", "color") if key in options}
        )
    if shape.form == "polyline":
        return _line(shape, points)
    if ends := _ends_if_flat(points):
        return _plan(Wall, ends, shape)
    if shape.form == "polygon":
        return _polygon(shape)
    if shape.form == "rect":
        return _rect(shape)
    return _ellipse(shape) if shape.form == "ellipse" else _capsule(shape)


def _plan(kind: type[Thing], points: list[Vec2], shape: Shape, **fixed: Any) -> Plan:
    return Plan(kind, points, options_for(kind, shape.properties) | fixed)


def _sides(shape: Shape) -> tuple[Vec2, Vec2]:
    first, second, _, last = shape.points
    return second - first, last - first


def _ball(shape: Shape) -> Plan:
    """The largest that fits in the shape's box, unless it is given a radius."""
    options = options_for(Ball, shape.properties)
    if shape.form in ("rect", "ellipse", "capsule"):
        width = min(side.length for side in _sides(shape))
    else:
        width = min(max(numbers) - min(numbers) for numbers in zip(*shape.points, strict=True))
    if not width and "radius" not in options:
        raise ValueError("a ball that is drawn as a point needs the property radius")
    return Plan(Ball, [outlines.middle_of(shape.points)], {"radius": width / 2} | options)


def _ends_if_flat(points: list[Vec2]) -> list[Vec2]:
    start = max(points, key=lambda point: (point - points[0]).length)
    end = max(points, key=lambda point: (point - start).length)
    along = (end - start).normalized()
    return sorted([start, end]) if all(abs(along.cross(point - start)) < _HAIR for point in points) else []


def _line(shape: Shape, points: list[Vec2]) -> Plan:
    if len(points) == 2:
        return _plan(Wall, points, shape)
    closed = points[0] == points[-1] and len(set(points)) > 2
    kind = Curve if switch(shape.properties, "smooth") else Chain
    return _plan(kind, points[:-1] if closed else points, shape, closed=closed)


def _polygon(shape: Shape) -> Plan:
    points = [point for point, after in pairwise([*shape.points, shape.points[0]]) if point != after]
    if switch(shape.properties, "smooth"):
        area = math.fsum((a - points[0]).cross(b - points[0]) for a, b in pairwise(points))
        return _region(biarcs.edges_through(points if area > 0 else points[::-1], True), shape)
    is_upright = all(a.x == b.x or a.y == b.y for a, b in pairwise([*points, points[0]]))
    if is_upright and len(set(points)) == len(points) == 4:
        return _rect(shape._replace(points=points))
    return _plan(Polygon, points, shape)


def _rect(shape: Shape) -> Plan:
    across, down = _sides(shape)
    options = options_for(Block, shape.properties)
    if across.x * across.y == 0 == down.x * down.y and across.dot(down) == 0:
        low, high = min(shape.points), max(shape.points)
        return Plan(Block, [low], options, high - low)
    # A stretched tile can skew it, and a block would be turned about the wrong point by a pivot of its own.
    if abs(across.normalized().dot(down)) > _HAIR or "pivot" in options or "angle" in options:
        return _plan(Polygon, shape.points, shape)
    if options.get("one_way"):
        options["one_way"] = options["one_way"].rotated(-across.angle)
    size = Vec2(across.length, down.length)
    return Plan(Block, [outlines.middle_of(shape.points) - size / 2], options | {"angle": across.angle}, size)


def _capsule(shape: Shape) -> Plan:
    short, long = sorted(_sides(shape), key=lambda side: side.length)
    middle = outlines.middle_of(shape.points)
    if long.length - short.length < _HAIR:
        return _plan(Peg, [middle], shape, radius=short.length / 2)
    reach = long.normalized() * ((long.length - short.length) / 2)
    return _plan(Wall, [middle - reach, middle + reach], shape, thickness=short.length)


def _ellipse(shape: Shape) -> Plan:
    across, down = (side / 2 for side in _sides(shape))
    middle = outlines.middle_of(shape.points)
    if abs(across.length - down.length) < _HAIR and abs(across.normalized().dot(down)) < _HAIR:
        return _plan(Peg, [middle], shape, radius=across.length)
    if across.cross(down) < 0:
        down = -down

    def at(turns: float) -> tuple[Vec2, Vec2]:
        """A point of it, and the way that it runs there."""
        cosine, sine = Vec2.from_polar(1, math.tau * turns)
        return middle + across * cosine + down * sine, (down * cosine - across * sine).normalized()

    def edges(start: float, end: float) -> Iterator[Edge]:
        (a, leaving), (b, arriving) = at(start), at(end)
        if end - start > 1 / 32 or ((arriving - leaving).length > _MOST_TURN and (b - a).length > _HAIR):
            yield from edges(start, (start + end) / 2)
            yield from edges((start + end) / 2, end)
        else:
            yield from biarcs.biarc(a, leaving, b, arriving)

    return _region(list(edges(0, 1)), shape)


def _region(edges: list[Edge], shape: Shape) -> Plan:
    starts = [Vec2(*edge[:2]) for edge in edges]
    return Plan(Region, starts, options_for(Region, shape.properties), tuple(edge[4] for edge in edges))
