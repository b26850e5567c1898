"""Paints the scenery's primitives with pygame, and keeps the results from one frame to the next."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import pygame

from carom._view.camera import Camera
from carom._view.looks import look_of, scenery_states
from carom._view.outlines import Window
from carom._view.pixels import on_screen, symbol_part, symbol_places
from carom._view.plates import obstacle_plate
from carom._view.primitives import ArcStroke, Disc, Look, Picture, Shape, Symbol
from carom.draw._antialias import Stamp, fill, moved
from carom.draw._discs import flat_disc
from carom.draw._kept import Kept, recent
from carom.draw._pictures import picture_stamp
from carom.draw._poses import sprite_stamp
from carom.draw._rings import Ring, suits_a_ring
from carom.draw._sprites import Wardrobe, shape_of
from carom.obstacle import Obstacle
from carom.thing import Thing
from carom.world import World

# These are in pixels. The camera may pan this far before the scenery is painted again.
_PAN = 200
# A disc of up to this radius is a sprite, which costs nothing to move.
_SPRITE_RADIUS = 96


@dataclass(slots=True)
class _Painting:
    """One thing as it was last drawn. `pan` is how far its stamp has been moved since it was painted."""

    state: object
    look: Look
    stamp: Stamp
    pan: tuple[int, int] = (0, 0)
    ring: Ring | None = None


class _Dressed(NamedTuple):
    """The state of an obstacle that wears a sprite."""

    state: object
    sprite: pygame.Surface


class _View:
    """A world's scenery, as painted through one camera. It also serves that camera after a short pan."""

    def __init__(self, camera: Camera, size: tuple[int, int]) -> None:
        self.camera, self.size = camera, size
        # The rest of the margin is for symbols, which reach past the point that they are drawn at.
        self.window = Window(0, 0, *size).grown(_PAN + 32)
        self.paintings: dict[int, _Painting] = {}

    def serves(self, camera: Camera, size: tuple[int, int]) -> bool:
        is_alike = (camera.scale, camera.flip_y, size) == (self.camera.scale, self.camera.flip_y, self.size)
        return is_alike and max(map(abs, camera.offset - self.camera.offset)) <= _PAN

    def stamp(self, states: Iterable[tuple[Thing, object]], camera: Camera, with_beds: bool) -> Stamp:
        right, down = pan = tuple(map(int, camera.offset - self.camera.offset))
        before, paintings, stamp = self.paintings, {}, []
        if not with_beds:
            # A program may draw with and without them in every frame.
            paintings = {key: painting for key, painting in before.items() if key < 0}
        for thing, state in states:
            painting = before.get(thing._id)
            # A picture is costly, so only the part in sight is painted, and any pan may need more of it.
            lacks_part = painting and painting.pan != pan and Picture in map(type, painting.look)
            if painting is None or painting.state != state or lacks_part:
                painting = self._paint(thing, state, painting, pan)
            if painting.pan != pan:
                painting.stamp = moved(painting.stamp, right - painting.pan[0], down - painting.pan[1])
                painting.pan = right, down
            paintings[thing._id] = painting
            stamp += painting.stamp
        self.paintings = paintings
        return stamp

    def _paint(self, thing: Thing, state: object, old: _Painting | None, pan: tuple[int, ...]) -> _Painting:
        if isinstance(state, _Dressed) and isinstance(thing, Obstacle):
            worn = [(state.sprite, obstacle_plate(thing, shape_of(state.sprite)))]
            return _Painting(state, [], sprite_stamp(worn, self.camera, self.window))
        look = look_of(thing)
        match look, old:
            case [ArcStroke() as arc], _Painting(look=[ArcStroke() as was], ring=ring):
                if was._replace(start=arc.start) == arc and suits_a_ring(arc, self.camera):
                    ring = ring or Ring(arc, self.camera, self.window)
                    ring.turn(arc)
                    return _Painting(state, look, ring.stamp, ring=ring)
        stamp: Stamp = []
        for primitive in look:
            if isinstance(primitive, Picture):
                panned = Camera(self.camera.scale, self.camera.offset + pan, self.camera.flip_y)
                stamp += moved(picture_stamp(thing, primitive, panned, self.size), -pan[0], -pan[1])
            elif isinstance(primitive, Symbol):
                stamp += _symbol_stamp(primitive, self.camera, self.window)
            else:
                stamp += _shape_stamp(primitive, self.camera, self.window)
        return _Painting(state, look, stamp)


_views: Kept[list[_View]] = Kept(list)


def draw_scenery(
    surface: pygame.Surface,
    world: World,
    camera: Camera,
    wardrobe: Wardrobe | None = None,
    with_beds: bool = True,
) -> None:
    """The camera's offset must be whole pixels, and the camera must not be changed afterwards."""
    size = surface.get_size()
    view = recent(_views[world], lambda kept: kept.serves(camera, size), lambda: _View(camera, size))
    states = scenery_states(world, with_beds)
    if wardrobe is not None:
        states = (
            (thing, _Dressed(state, sprite) if (sprite := wardrobe.sprite_of(thing)) else state)
            for thing, state in states
        )
    surface.blits(view.stamp(states, camera, with_beds), False)


def _shape_stamp(shape: Shape, camera: Camera, window: Window) -> Stamp:
    match on_screen(shape, camera, window):
        case Disc((x, y), radius, color) if radius <= _SPRITE_RADIUS:
            left, top, right, bottom = window.grown(_SPRITE_RADIUS)
            return [flat_disc(x, y, radius, color)] if left < x < right and top < y < bottom else []
        case other:
            return fill(other, window)


def _symbol_stamp(symbol: Symbol, camera: Camera, window: Window) -> Stamp:
    stamp = []
    for (angle, places), shape in product(symbol_places(symbol, camera, window).items(), symbol.shapes):
        part, one = _painted_part(shape, camera.flip_y, angle)  # type: ignore[arg-type]
        if isinstance(part, Disc):
            # Sprites are placed to half a pixel, which keeps a row of dots even.
            (right, down), radius, color = part
            stamp += [flat_disc(x + right, y + down, radius, color) for x, y in places.tolist()]
        else:
            stamp += [blit for x, y in places.tolist() for blit in moved(one, round(x), round(y))]
    return stamp


@functools.lru_cache(maxsize=1024)
def _painted_part(shape: Shape, flip_y: bool, angle: float) -> tuple[Shape, Stamp]:
    part = symbol_part(shape, flip_y, angle)
    return part, [] if isinstance(part, Disc) else fill(part, Window(-40, -40, 40, 40))
