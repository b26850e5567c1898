"""Checks that a world's mirror image has the mirror image of its first impact."""

import copy

import numpy as np

import carom
from carom import Vec2

_SHARED = ("elasticity", "friction", "kick", "sensor", "captures", "breaks_after", "layer", "ignores")


def flipped(point):
    return Vec2(point[0], -point[1])


def mirrored(world):
    """In the x axis. It must not have been stepped, and may have no links, fields or terrain."""
    image = carom.World(gravity=flipped(world.gravity), cloth=world.cloth, sleep=world.sleep)
    for thing in _in_order(world):
        image.add(_ball(thing) if isinstance(thing, carom.Ball) else _obstacle(thing))
    return image


def _in_order(world):
    return sorted(world, key=lambda thing: thing.id)


def _ball(ball):
    image = copy.copy(ball)
    for name in ("position", "velocity", "acceleration", "roll"):
        setattr(image, name, flipped(getattr(ball, name)))
    image.angular_velocity = -ball.angular_velocity
    return image


def _obstacle(obstacle):
    options = {name: getattr(obstacle, name) for name in _SHARED} | {"surface_speed": -obstacle.surface_speed}
    options |= {"velocity": flipped(obstacle.velocity), "angular_velocity": -obstacle.angular_velocity}
    options |= {"pivot": flipped(obstacle.pivot), "one_way": obstacle.one_way and flipped(obstacle.one_way)}
    options |= {"thickness": obstacle.thickness} if getattr(obstacle, "thickness", 0) else {}
    match obstacle:
        case carom.Peg():
            return carom.Peg(flipped(obstacle.center), obstacle.radius, **options)
        case carom.Arc():
            return carom.Arc(
                flipped(obstacle.center), obstacle.radius, -obstacle.end, -obstacle.start, **options
            )
        case carom.Wall():
            return carom.Wall(flipped(obstacle.a), flipped(obstacle.b), **options)
        case carom.Polygon():
            return carom.Polygon(list(map(flipped, obstacle.points)), **options)
    kind = carom.Curve if isinstance(obstacle, carom.Curve) else carom.Chain
    return kind(list(map(flipped, obstacle.points)), closed=obstacle.closed, **options)


def check_mirror(world, image, seconds=0.5):
    (time, hits), (image_time, image_hits) = (_first_impact(each, seconds) for each in (world, image))
    assert hits == image_hits, f"the first impact is of {hits}, and its image of {image_hits}"
    assert abs(time - image_time) < 1e-6, f"the first impact is at {time}, and its image at {image_time}"
    errors = np.hypot(*(world.velocities - image.velocities * (1, -1)).T)
    speed = np.hypot(*world.velocities.T).max(initial=0) + world.radii.max(initial=0)
    assert (errors <= 1e-5 * speed).all(), f"its image leaves differently, by {errors.max() / speed:.2g}"


def _first_impact(world, seconds):
    """It steps the world to just after that. Returns its time, and which things met then."""
    first = next(iter(world.copy().step(seconds).hits), None)
    time = first.time if first else seconds
    # Rounding may put hits of one instant in either order.
    places = {thing.id: place for place, thing in enumerate(_in_order(world))}
    hits = world.step(time + 1e-6).hits
    return time, {frozenset((places[hit.ball.id], places[hit.other.id])) for hit in hits}
