"""Paints the built-in level. Each shape is an array of how deep each pixel is in it, for smooth edges."""

import functools
import itertools
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from carom import Vec2
from .units import HEIGHT, WIDTH

Grid: TypeAlias = NDArray[np.floating]
Rgb: TypeAlias = tuple[int, int, int]

BOWL = Vec2(650, 322)
BOWL_RADIUS = 176
_CRATES = ((970, 430, 36), (1006, 430, 36), (1042, 430, 36), (1006, 394, 36), (1150, 232, 48))

# The skyline's corners. A curved stretch eases from the corner before; the others are straight.
_SKYLINE = (
    (0, 452, False),
    (170, 452, False),
    (290, 402, True),
    (392, 446, True),
    (470, 400, False),
    (830, 400, False),
    (950, 466, False),
    (1085, 466, False),
    (1160, 446, True),
    (WIDTH, 446, False),
)
_GRASS = ((146, 222, 142), (70, 168, 118), (40, 104, 92))
_SOIL = ((132, 92, 82), (116, 80, 77), (100, 69, 72), (85, 59, 67), (72, 51, 62))
_STEEL = ((186, 208, 232), (104, 128, 164), (62, 78, 110))
_WOOD = ((104, 66, 48), (214, 156, 92), (172, 116, 70))


def depth_in_bar(x: Grid, y: Grid, start: Vec2, end: Vec2, radius: float) -> Grid:
    """How far each point is inside a bar with round ends. It is negative outside."""
    way, x, y = end - start, x - start.x, y - start.y
    share = np.clip((x * way.x + y * way.y) / (way.dot(way) or 1), 0, 1)
    distance: Grid = np.hypot(x - share * way.x, y - share * way.y)
    return radius - distance


class _Patch:
    """A rect of the picture, with the coordinates of its pixels' centres."""

    def __init__(self, picture: Image.Image, left: int, top: int, right: int, bottom: int) -> None:
        self._picture = picture
        self._corner = left, top
        self.x: Grid = np.arange(left, right, dtype=np.float32)[None, :] + 0.5
        self.y: Grid = np.arange(top, bottom, dtype=np.float32)[:, None] + 0.5

    def fill(self, depth: Grid, color: Rgb) -> None:
        cover = Image.fromarray((np.clip(depth + 0.5, 0, 1) * 255).astype(np.uint8))
        layer = Image.new("RGBA", cover.size, color)
        layer.putalpha(cover)
        self._picture.alpha_composite(layer, self._corner)

    def disc(self, center: tuple[float, float], radius: float) -> Grid:
        distance: Grid = np.hypot(self.x - center[0], self.y - center[1])
        return radius - distance

    def below(self, heights: Grid) -> Grid:
        depth: Grid = (self.y - heights) / np.hypot(1, np.gradient(heights, axis=1))
        return depth


@functools.cache
def landscape() -> Image.Image:
    """Clear where there is air. It is shared, so copy it before changing it."""
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    _paint_hills(_Patch(picture, 0, 390, WIDTH, HEIGHT))
    _paint_island(_Patch(picture, 170, 90, 410, 210))
    _paint_girder(_Patch(picture, 790, 80, 1080, 210), Vec2(810, 190), Vec2(1060, 100))
    _paint_boulder(_Patch(picture, 560, 70, 640, 150), Vec2(600, 110), 32)
    for left, top, side in _CRATES:
        _paint_crate(_Patch(picture, left, top, left + side, top + side), side)
    return picture


def _paint_hills(patch: _Patch) -> None:
    heights = np.zeros_like(patch.x)
    for (x0, y0, _), (x1, y1, is_curved) in itertools.pairwise(_SKYLINE):
        share = np.clip((patch.x - x0) / (x1 - x0), 0, 1)
        eased = (1 - np.cos(np.pi * share)) / 2 if is_curved else share
        heights = np.where(patch.x >= x0, y0 + (y1 - y0) * eased, heights)
    below, outside_bowl = patch.below(heights), -patch.disc(BOWL, BOWL_RADIUS)
    ground = np.minimum(below, outside_bowl)
    _paint_earth(patch, ground, heights, 17)
    for color, thickness in zip(_STEEL[::-1], (15, 12, 3), strict=True):
        patch.fill(np.minimum(ground, thickness - outside_bowl), color)
    turn = np.arctan2(patch.x - BOWL.x, patch.y - BOWL.y) * BOWL_RADIUS
    rivets = 1.8 - np.hypot((turn + 15) % 30 - 15, outside_bowl - 7.5)
    patch.fill(np.minimum(rivets, below), _STEEL[2])


def _paint_island(patch: _Patch) -> None:
    across = (patch.x - 290) / 110
    heights = 110 + 22 * across**2 + 7 * across
    underside = 130 + 62 * (1 - np.abs(across) ** 1.5) + 7 * across + 3 * np.sin(patch.x / 7)
    _paint_earth(patch, np.minimum(patch.below(heights), -patch.below(underside)), heights, 14)


def _paint_earth(patch: _Patch, shape: Grid, heights: Grid, band: float) -> None:
    """Wavy beds of soil, each `band` thick, under a fringe of grass."""
    for index, color in enumerate(_SOIL):
        waves = 4 * np.sin(patch.x / 43 + 2 * index) + 2 * np.sin(patch.x / 17 + index)
        bed = patch.y - heights - band * (index + 1) + waves
        patch.fill(np.minimum(shape, bed) if index else shape, color)
    fringe = 3.5 * np.abs(np.sin(patch.x / 5.5)) + 1.5 * np.sin(patch.x / 23)
    for color, thickness in zip(_GRASS[::-1], (13 + fringe, 9 + fringe, 3), strict=True):
        patch.fill(np.minimum(shape, thickness + heights - patch.y), color)


def _paint_girder(patch: _Patch, start: Vec2, end: Vec2) -> None:
    depth = depth_in_bar(patch.x, patch.y, start, end, 9)
    patch.fill(depth, _STEEL[0])
    patch.fill(depth - 2, _STEEL[1])
    for index in range(10):
        patch.fill(patch.disc(start + (end - start) * index / 9, 2.6), _STEEL[2])


def _paint_boulder(patch: _Patch, center: Vec2, radius: float) -> None:
    for inset, shade in ((0, 0), (2.5, 1), (12, 2), (15, 1), (26, 0)):
        patch.fill(patch.disc(center, radius - inset), _STEEL[shade])


def _paint_crate(patch: _Patch, side: int) -> None:
    x, y = patch.x - patch.x.mean(), patch.y - patch.y.mean()
    depth = side / 2 - np.maximum(np.abs(x), np.abs(y))
    brace = 3 - np.abs(x + y) / 2**0.5
    dark, light, middle = _WOOD
    for shape, color in ((depth, dark), (depth - 1, light), (depth - 6, dark), (depth - 7, middle)):
        patch.fill(shape, color)
    patch.fill(np.minimum(depth - 6, brace + 1), dark)
    patch.fill(np.minimum(depth - 5, brace), light)
