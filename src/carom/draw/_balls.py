"""Draws the balls."""

from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

from carom._checks import Floats
from carom.ball import Ball
from carom.draw import _colors, _discs, _outlines, _raster
from carom.draw._camera import Camera, project
from carom.draw._colors import Rgba
from carom.world import World

# In pixels. On a smaller ball a spin mark is only noise.
_MARKED_RADIUS = 7
_DARK_MARK: Rgba = (20, 20, 30, 150)
_LIGHT_MARK: Rgba = (255, 255, 255, 190)


def draw_balls(surface: pygame.Surface, world: World, camera: Camera) -> None:
    centers, radii = project(camera, world.positions), world.radii * camera.scale
    (seen,) = _on_screen(surface, centers, radii).nonzero()
    balls = world.balls if len(seen) == len(radii) else [world.balls[index] for index in seen.tolist()]
    centers, radii = centers[seen], radii[seen]
    given = [ball.color for ball in balls]
    places = {color: place for place, color in enumerate(set(given))}
    palette = [_colors.rgba(color, _colors.BALL) for color in places]
    inks = np.fromiter(map(places.__getitem__, given), np.intp, len(given))
    _draw_discs(surface, centers, radii, palette, inks, shaded=True)

    marked = [index for index in (radii >= _MARKED_RADIUS).nonzero()[0].tolist() if _spins(balls[index])]
    if marked:
        angles = np.array([balls[index].angle for index in marked]) * (-1 if camera.flip_y else 1)
        arms = 0.6 * radii[marked, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        marks = [_mark_color(color) for color in palette]
        _draw_discs(surface, centers[marked] + arms, 0.2 * radii[marked], marks, inks[marked], shaded=False)


def _spins(ball: Ball) -> bool:
    return bool(ball.angle or ball.friction or ball.angular_velocity)


def _mark_color(color: Rgba) -> Rgba:
    return _colors.faded(_LIGHT_MARK if _colors.is_dark(color) else _DARK_MARK, color[3] / 255)


def _on_screen(surface: pygame.Surface, centers: Floats, radii: Floats) -> NDArray[np.bool_]:
    width, height = surface.get_size()
    x, y, reach = centers[:, 0], centers[:, 1], radii + 1
    return (x + reach > 0) & (x - reach < width) & (y + reach > 0) & (y - reach < height)


def _draw_discs(
    surface: pygame.Surface,
    centers: Floats,
    radii: Floats,
    palette: list[Rgba],
    inks: NDArray[np.intp],
    *,
    shaded: bool,
) -> None:
    """In order: sprites in batches, between the few discs that are too big for one."""
    window = _outlines.Window(0, 0, *surface.get_size())
    start = 0
    for end in [*(radii > _discs.LARGEST).nonzero()[0].tolist(), len(radii)]:
        batch = slice(start, end)
        _blit_all(surface, _discs.discs(centers[batch], radii[batch], palette, inks[batch], shaded=shaded))
        if end < len(radii):
            outline = _outlines.circle(centers[end], radii[end], window)
            surface.blits(_raster.fill(outline, palette[inks[end]], window), False)
        start = end + 1


def _blit_all(surface: pygame.Surface, sprites: Iterable[tuple[pygame.Surface, tuple[int, int]]]) -> None:
    # Only pygame-ce has `fblits`. SDL's own blending is quicker, but darkens edges on a clear surface.
    if hasattr(surface, "fblits"):
        surface.fblits(sprites, 0 if surface.get_masks()[3] else pygame.BLEND_ALPHA_SDL2)
    else:
        surface.blits(sprites, False)
