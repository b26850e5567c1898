"""Where a user's own picture goes on a thing: one or more plates, which are rectangles that may be turned."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from carom._core.checks import Floats
from carom._view.boxes import built_box
from carom._view.links import lines_of
from carom.links import Link, Rope
from carom.obstacle import Obstacle
from carom.shapes import Wall
from carom.vec import Vec2
from carom.world import World

# A longer rope stretches its picture.
_MOST_REPEATS = 200


class Plate(NamedTuple):
    """Its middle and its sides, in the world's units. At an angle of 0 its width lies along x."""

    x: float
    y: float
    width: float
    height: float
    angle: float


def ball_plate(x: float, y: float, radius: float, angle: float, shape: float) -> Plate:
    """`shape` is the picture's width over its height. It keeps that, and its shorter side spans the ball."""
    return Plate(x, y, 2 * radius * max(shape, 1), 2 * radius / min(shape, 1), angle)


def obstacle_plate(obstacle: Obstacle, shape: float) -> Plate:
    if isinstance(obstacle, Wall):
        a, b, thickness = obstacle.a, obstacle.b, obstacle.thickness
        width = (b - a).length + thickness
        return Plate(*(a + b) / 2, width, thickness or width / shape, (b - a).angle)
    box = built_box(obstacle)
    (middle,) = obstacle._placed([Vec2(*box.mean(axis=0).tolist())])
    width, height = (box[1] - box[0]).tolist()
    return Plate(*middle, width or height * shape, height or width / shape, obstacle.angle)


def link_plates(
    world: World, links: Sequence[Link], shapes: Sequence[float], scale: float
) -> Iterator[list[Plate]]:
    """A picture is as high as the radius of the link's ball. A rope repeats it, and the rest stretch it."""
    lines = lines_of(world, links, scale)
    lasts = lines.counts.cumsum().tolist()
    for link, shape, first, last in zip(links, shapes, [0, *lasts], lasts, strict=False):
        line, height, repeats = lines.points[first:last], link._a.radius, 1
        if isinstance(link, Rope):
            repeats = math.ceil(min((link.length or 0) / (height * shape), _MOST_REPEATS)) or 1
        joints = _divided(line, repeats) if repeats > 1 else [line[0].tolist(), line[-1].tolist()]
        yield [
            Plate(
                (x0 + x1) / 2,
                (y0 + y1) / 2,
                math.hypot(x1 - x0, y1 - y0),
                height,
                math.atan2(y1 - y0, x1 - x0),
            )
            for (x0, y0), (x1, y1) in pairwise(joints)
        ]


def _divided(line: Floats, parts: int) -> list[tuple[float, float]]:
    """The ends of that many parts of equal length."""
    distances = np.append(0, np.hypot(*(line[1:] - line[:-1]).T).cumsum())
    wanted = np.arange(parts + 1) * (distances[-1] / parts)
    return list(zip(*(np.interp(wanted, distances, values).tolist() for values in line.T), strict=True))
