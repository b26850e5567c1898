"""Draws the stripes and numbers of pool balls, over their bodies."""

import functools

import numpy as np
import pygame

from carom._view.camera import Camera
from carom._view.faces import face_of
from carom._view.outlines import Window
from carom._view.pixels import on_screen
from carom.draw._antialias import Stamp, fill
from carom.draw._discs import LARGEST, SHADED, grey_model


def draw_face(
    surface: pygame.Surface, number: int, x: float, y: float, radius: float, opacity: float
) -> None:
    """It is sized and placed in the same steps as the body's sprite, so that the two fit."""
    window = Window(0, 0, *surface.get_size())
    if not (-radius < x < window.right + radius and -radius < y < window.bottom + radius):
        return
    if radius > LARGEST:
        surface.blits(_stamp(number, x, y, radius, opacity, window), False)
        return
    across, down, size = round(2 * x), round(2 * y), round(4 * radius)
    sprite, reach = _sprite(number, size << 2 | across % 2 << 1 | down % 2, opacity), size // 4 + 1
    surface.blit(sprite, (across // 2 - reach, down // 2 - reach))


@functools.lru_cache(maxsize=128)
def _sprite(number: int, key: int, opacity: float) -> pygame.Surface:
    """The key holds the radius and the phase, as a disc's does."""
    model, gleam = grey_model(key | SHADED)
    side = model.get_width()
    x, y = side // 2 + (key & 2) / 4, side // 2 + (key & 1) / 2
    sprite = pygame.Surface((side, side), pygame.SRCALPHA)
    sprite.blits(_stamp(number, x, y, (key >> 2) / 4, opacity, Window(0, 0, side, side)), False)
    colors, greys, gleams = map(pygame.surfarray.array3d, (sprite, model, gleam))
    pygame.surfarray.pixels3d(sprite)[:] = np.minimum(colors * (greys / 255) + gleams, 255)
    return sprite


def _stamp(number: int, x: float, y: float, radius: float, opacity: float, window: Window) -> Stamp:
    camera = Camera(offset=(x, y))
    shapes = (on_screen(shape, camera, window, 0) for shape in face_of(number, radius, opacity))
    return [blit for shape in shapes for blit in fill(shape, window)]
