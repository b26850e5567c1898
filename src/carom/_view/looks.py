"""How each kind of thing looks. This is the only file that drawing and recording need for a new kind.

To give a kind its look, register one function with `primitives_of`. Every output, and the box that a view is
fitted to, follows from it. Balls and links are drawn in bulk, so their looks are in `balls` and `links`.
"""

import functools
import math
from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter

from carom._view.balls import BALL_COLOR, SENSOR_OPACITY
from carom._view.colors import Rgba, faded, rgba
from carom._view.links import LINK_COLORS
from carom._view.primitives import (
    Along,
    ArcStroke,
    Disc,
    Faces,
    Fill,
    Look,
    Picture,
    Shape,
    Stroke,
    Symbol,
    Within,
)
from carom._view.tables import Bed, beds_of
from carom.ball import Ball
from carom.billiards._parts import Pocket
from carom.curves import Curve, Region
from carom.fields import Radial, Zone
from carom.links import Link
from carom.obstacle import Obstacle
from carom.shapes import Arc, Chain, Peg, Polygon, Wall
from carom.terrain import Terrain
from carom.thing import Thing
from carom.vec import Vec2
from carom.world import World

# These show on both a dark and a light background.
_COLORS: dict[type, Rgba] = {
    Ball: BALL_COLOR,
    Terrain: (158, 122, 86, 255),
    Zone: (72, 160, 240, 255),
    Radial: (170, 130, 245, 255),
    **LINK_COLORS,
    Thing: (132, 148, 176, 255),
}
_SENSOR_COLOR, _CAPTURING_COLOR = (46, 196, 150, 255), (240, 98, 110, 255)
_BELT_COLOR = (240, 170, 50, 255)


def look_of(thing: Thing) -> Look:
    return primitives_of(thing, color_of(thing))


@functools.singledispatch
def primitives_of(thing: Thing, color: Rgba) -> Look:
    """The thing's look in that colour, where it is at present."""
    raise TypeError(f"a {type(thing).__name__} cannot be drawn")


@primitives_of.register
def _wall(wall: Wall, color: Rgba) -> Look:
    return _obstacle(wall, Stroke((wall.a, wall.b), wall.thickness, color))


@primitives_of.register
def _chain(chain: Chain, color: Rgba) -> Look:
    points = chain.points
    return _obstacle(chain, Stroke(points + points[:1] if chain.closed else points, chain.thickness, color))


@primitives_of.register
def _polygon(polygon: Polygon, color: Rgba) -> Look:
    return _obstacle(polygon, Fill(polygon.points, color))


@primitives_of.register
def _curve(curve: Curve, color: Rgba) -> Look:
    return _obstacle(curve, *(Stroke(strand, curve.thickness, color) for strand in _strands(curve)))


@primitives_of.register
def _region(region: Region, color: Rgba) -> Look:
    first, *more = _strands(region)
    return _obstacle(region, Fill(first, color, tuple(more)))


def _strands(shape: Curve | Region) -> list[tuple[Vec2, ...]]:
    return [shape._placed(strand) for strand in shape._built_strands()]


@primitives_of.register
def _peg(peg: Peg, color: Rgba) -> Look:
    return _obstacle(peg, Disc(peg.center, peg.radius, color))


@primitives_of.register
def _pocket(pocket: Pocket, color: Rgba) -> Look:
    if not pocket.captures:
        return _peg(pocket, color)
    wall, depth = ((*_tint(pocket, color, brightness, 0)[:3], color[3]) for brightness in (0.14, 0.04))
    return [Disc(pocket.center, pocket.radius, wall), Disc(pocket.center, 0.86 * pocket.radius, depth)]


@primitives_of.register
def _bed(bed: Bed, color: Rgba) -> Look:
    return bed.look


@primitives_of.register
def _arc(arc: Arc, color: Rgba) -> Look:
    return _obstacle(arc, ArcStroke(arc.center, arc.radius, arc.start, arc._span, arc.thickness, color))


@primitives_of.register
def _terrain(terrain: Terrain, color: Rgba) -> Look:
    # It has no dotted edge to mark it as a sensor, so its tint is stronger than other obstacles'.
    image = None if terrain.sensor or terrain.captures else terrain.image
    return [Picture(terrain.origin, terrain.scale, terrain._bitmap, image, _tint(terrain, color, 0.4, 0.3))]


@primitives_of.register
def _zone(zone: Zone, color: Rgba) -> Look:
    look: Look = [Fill(zone.points, faded(color, 0.18))]
    if zone.acceleration != (0, 0):
        arrowhead = _arrowhead(Vec2(0, 0), zone.acceleration, faded(color, 0.6))
        look.append(Symbol((arrowhead,), Within(zone.points, 36)))
    return look


@primitives_of.register
def _radial(radial: Radial, color: Rgba) -> Look:
    # It is a symbol over a disc the size of its core. Unless it has a reach, it has no edge.
    symbol = _radial_symbol((radial.strength > 0) - (radial.strength < 0), color)
    reach = Radial.reach.read(radial)
    core = radial.core if reach is None else min(radial.core, reach)
    look: Look = [Disc(radial.center, core, faded(color, 0.15)), Symbol(symbol, radial.center)]
    if reach is None:
        return look
    felt = Disc(radial.center, reach, faded(color, 0.07))
    return [felt, Symbol((Disc(Vec2(0, 0), 1.25, faded(color, 0.7)),), Along(felt, 9)), *look]


@functools.lru_cache
def _radial_symbol(sign: int, color: Rgba) -> tuple[Shape, ...]:
    spokes = [Vec2.from_polar(23, index * math.tau / 6) for index in range(6 if sign else 0)]
    discs = [Disc(Vec2(0, 0), radius, faded(color, part)) for radius, part in ((32, 0.1), (14, 0.2), (4, 1))]
    return *discs, *(_arrowhead(spoke, spoke * sign, color) for spoke in spokes)


def _arrowhead(at: Vec2, way: Vec2, color: Rgba) -> Stroke:
    ahead = way.normalized() * 2
    back, aside = at - ahead, Vec2(-ahead.y, ahead.x) * 2
    return Stroke((back - aside, at + ahead, back + aside), 1.6, color)


def _obstacle(obstacle: Obstacle, *parts: Shape) -> Look:
    """An obstacle is its plain body, unless balls pass into it. Then it is a tint with a dotted edge."""
    look: Look = [*parts]
    color = parts[0].color
    if obstacle.sensor or obstacle.captures:
        look = [part._replace(color=_tint(obstacle, color, 0.16, 0.2)) for part in parts]
        look += [Symbol((Disc(Vec2(0, 0), 1.5, color),), Along(part, 7)) for part in parts]
    # A subclass may use these two names for something else.
    way, belt_speed = Obstacle.one_way.read(obstacle), Obstacle.surface_speed.read(obstacle)
    if way is not None:
        # Arrowheads stand on the faces that block, which are those that balls come out of.
        way = way.rotated(obstacle.angle)
        arrowhead = _arrowhead(Vec2(7, 0), Vec2(1, 0), color)
        look += [Symbol((arrowhead,), Faces(part, 28, way)) for part in parts]
    if belt_speed:
        barb = _belt_barb(belt_speed > 0, faded(_BELT_COLOR, color[3] / 255))
        look += [Symbol((barb,), Faces(part, 14, way)) for part in parts]
    return look


def _belt_barb(is_forward: bool, color: Rgba) -> Fill:
    """A tooth that lies on the surface, and tapers the way that it slides."""
    ahead = 5 if is_forward else -5
    return Fill((Vec2(-1, -ahead), Vec2(4, -ahead), Vec2(-1, ahead)), color)


def _tint(obstacle: Obstacle, color: Rgba, brightness: float, opacity: float) -> Rgba:
    """An obstacle that captures is a dark hole, and a sensor is see-through."""
    if obstacle.captures:
        red, green, blue = (round(channel * brightness) for channel in color[:3])
        return faded((red, green, blue, color[3]), 0.9)
    return faded(color, opacity) if obstacle.sensor else color


def color_of(thing: Thing) -> Rgba:
    default = default_color(type(thing))
    if isinstance(thing, Obstacle) and (thing.sensor or thing.captures):
        default = _CAPTURING_COLOR if thing.captures else _SENSOR_COLOR
    color = rgba(thing.color, default)
    return faded(color, SENSOR_OPACITY) if isinstance(thing, Ball) and Ball.sensor.read(thing) else color


def default_color(kind: type) -> Rgba:
    return next(color for base, color in _COLORS.items() if issubclass(kind, base))


def scenery(world: World) -> list[Thing]:
    """Everything but the balls and the links, from the back to the front."""
    return [*beds_of(world), *_behind_obstacles(world), *world.obstacles]


def scenery_states(world: World, with_beds: bool = True) -> Iterator[tuple[Thing, object]]:
    """Each thing of the `scenery`, with a value that changes whenever its look does."""
    yield from ((bed, bed.look) for bed in (beds_of(world) if with_beds else ()))
    yield from ((thing, look_of(thing)) for thing in _behind_obstacles(world))
    # There may be thousands of obstacles, so what their looks depend on is read straight from the kernel.
    obstacles, engine, layout = world.obstacles, world._engine, Obstacle._layout
    handles = [obstacle._handle for obstacle in obstacles]
    numbers, vectors = (
        ("angle", "sensor", "captures", "padding", "surface_speed"),
        ("position", "pivot", "one_way"),
    )
    columns = [
        *(map(engine.read, handles, repeat(layout[name])) for name in numbers),
        *(map(engine.read_pair, handles, repeat(layout[name])) for name in vectors),
        map(attrgetter("__class__", "color", "_shape"), obstacles),
        map(getattr, obstacles, repeat("_bitmap"), repeat(None)),
    ]
    yield from zip(obstacles, zip(*columns, strict=True), strict=True)


def _behind_obstacles(world: World) -> list[Thing]:
    others = Obstacle | Link
    return [thing for thing in world._others.values() if not isinstance(thing, others)]
