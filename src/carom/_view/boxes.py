"""The boxes round things, for fitting a view. A box is an array of its lowest and highest corners."""

import math

import numpy as np
from numpy.typing import ArrayLike

from carom._core.checks import Floats
from carom._view.colors import NIGHT
from carom._view.links import lines_of, links_of
from carom._view.looks import primitives_of, scenery
from carom._view.primitives import ArcStroke, Disc, Fill, Picture, Primitive, Stroke, Symbol
from carom.obstacle import Obstacle
from carom.thing import Body, Thing
from carom.vec import Vec2
from carom.world import World

# A scale at which any rope is followed as closely as it ever is.
_FINEST = 1e50


def world_box(world: World) -> Floats:
    others = np.reshape([*map(box_of, scenery(world)), *link_boxes(world)], (-1, 2, 2))
    boxes = np.concatenate([ball_boxes(world), others])
    return around(boxes) if len(boxes) else np.zeros((2, 2))


def ball_boxes(world: World) -> Floats:
    positions, radii = world.positions, world.radii[:, None]
    return np.stack([positions - radii, positions + radii], axis=1)


def link_boxes(world: World) -> list[Floats]:
    """One box round all the links, or none."""
    links = links_of(world)
    return [around(lines_of(world, links, _FINEST).points)] if links else []


def box_of(thing: Thing) -> Floats:
    """The box round a thing's look. An obstacle that spins gets room for a whole turn."""
    # Any colour will do. Its own may be one that only the user's game understands.
    look = primitives_of(thing, NIGHT)
    pivot = thing.position if isinstance(thing, Obstacle) and _spins(thing) else None
    return around(np.concatenate([_corners(primitive, pivot) for primitive in look]))


def built_box(obstacle: Obstacle) -> Floats:
    """The box round an obstacle as it would be had it neither moved nor turned."""
    still = Body.__copy__(obstacle)
    still.position, still.angle, still.angular_velocity = obstacle.pivot, 0, 0
    return box_of(still)


def around(points: ArrayLike) -> Floats:
    flat = np.asarray(points, float).reshape(-1, 2)
    return np.array([flat.min(axis=0), flat.max(axis=0)])


def grown(box: Floats, margin: float) -> Floats:
    return np.array([box[0] - margin, box[1] + margin])


def _spins(obstacle: Obstacle) -> bool:
    """Turning by `move_to` does not count, since it soon stops."""
    world = obstacle.world
    return obstacle.angular_velocity != 0 and (world is None or not world._engine.move_of(obstacle._handle))


def _corners(primitive: Primitive, pivot: Vec2 | None) -> Floats:
    """Points that span a primitive's box, as it stands or as it turns about a pivot."""
    points: ArrayLike
    match primitive:
        case Symbol(at=at):
            points, padding = [at] if isinstance(at, Vec2) else [], 0.0
        case Disc(center, radius):
            points, padding = [center], radius
        case Fill(points, _, more):
            points, padding = np.concatenate([points, *more]), 0
        case Stroke(points, width):
            padding = width / 2
        case Picture(origin, scale, bitmap):
            points, padding = [origin, origin + Vec2(*bitmap.shape[::-1]) * scale], 0
        case ArcStroke(center, radius, _, _, width) if pivot:
            points, padding = [center], radius + width / 2
        case ArcStroke(center, radius, start, span, width):
            # It reaches farthest at its ends, and wherever it crosses an axis through its centre.
            quarter = math.pi / 2
            crossings = range(math.ceil(start / quarter), math.floor((start + span) / quarter) + 1)
            angles = [start, start + span, *(count * quarter for count in crossings)]
            points, padding = [center + Vec2.from_polar(radius, angle) for angle in angles], width / 2
    flat = np.asarray(points, float).reshape(-1, 2)
    if pivot and len(flat):
        flat, padding = np.array([pivot]), padding + np.hypot(*(flat - pivot).T).max()
    return np.concatenate([flat - padding, flat + padding])
