"""Draws a `Picture` in square patches, which are kept until the zoom or the pixels under them change."""

import math
from itertools import product

import numpy as np
import pygame
from numpy.typing import NDArray

from carom._terrain.bitmap import TILE
from carom._view.camera import Camera
from carom._view.primitives import Picture
from carom.draw._antialias import Stamp
from carom.draw._kept import Kept, recent
from carom.draw._mipmaps import Mipmap, average, divide_by_opacity

# In pixels of the screen. It keeps rounding from losing a row or column at the picture's edge.
_ROUNDING = 1e-6
# A patch's side, in pixels of the screen.
_SIDE = 192

_Samples = tuple[range, NDArray[np.intp]]


class _Axis:
    """How the picture's columns, or its rows, lie on a screen that is neither panned nor flipped."""

    def __init__(self, start: float, zoom: float, size: int) -> None:
        self.start = start
        self.zoom = zoom
        self.size = size
        # The mipmap's level whose pixels are from a half to a whole pixel of the screen, or else the first.
        self.level = max(math.ceil(-math.log2(zoom)) - 1, 0)
        self.low = math.ceil(start - _ROUNDING)
        self.high = math.floor(start + size * zoom + _ROUNDING)

    def patches(self, low: float, high: float) -> range:
        """The patches that meet a span of the screen."""
        low, high = max(low, self.low), min(high, self.high)
        if low >= high:
            return range(0)
        return range(math.floor(low) // _SIDE, (math.ceil(high) - 1) // _SIDE + 1)

    def patches_over(self, tile: int) -> range:
        # Zoomed out, a change spreads by up to a pixel of the screen.
        low, high = (self.start + edge * TILE * self.zoom for edge in (tile, tile + 1))
        return self.patches(low - 1, high + 1)

    def on_screen(self, patch: int) -> tuple[int, int]:
        return max(patch * _SIDE, self.low), min((patch + 1) * _SIDE, self.high)

    def samples(self, patch: int) -> _Samples:
        """The span of the level under a patch, and one or two rows of the places in it to average."""
        low, high = self.on_screen(patch)
        within_pixel = [[0.5]] if self.zoom >= 1 else [[0.25], [0.75]]
        places = (np.arange(high - low) + within_pixel + (low - self.start)) / self.zoom
        indices = places.clip(0, self.size - 1).astype(np.intp) >> self.level
        span = range(indices[0, 0], indices[-1, -1] + 1)
        return span, indices - span.start


class _Patches:
    """One picture at one zoom."""

    def __init__(self, picture: Picture, camera: Camera) -> None:
        self.key = _key(picture, camera)
        self.flip_y = camera.flip_y
        self.bitmap = picture.bitmap
        self.across, self.down = (
            _Axis(origin * camera.scale, picture.scale * camera.scale, size)
            for origin, size in zip(picture.origin, picture.bitmap.shape[::-1], strict=True)
        )
        self.patches: dict[tuple[int, int], pygame.Surface | None] = {}

    def stamp(self, mipmap: Mipmap, size: tuple[int, int], x: int, y: int) -> Stamp:
        """The patches on a surface of that size, which has the world's origin at x and y."""
        self._follow_edits(mipmap.picture)
        width, height = size
        top = y - height if self.flip_y else -y
        seen = list(product(self.down.patches(top, top + height), self.across.patches(-x, width - x)))
        if len(self.patches) > 4 * len(seen) + 16:
            self.patches = {place: self.patches[place] for place in seen if place in self.patches}
        missing = [place for place in seen if place not in self.patches]
        down = {row: self.down.samples(row) for row in {row for row, _ in missing}}
        across = {column: self.across.samples(column) for column in {column for _, column in missing}}
        for row, column in missing:
            self.patches[row, column] = self._paint(mipmap, down[row], across[column])
        stamp: Stamp = []
        for row, column in seen:
            if (patch := self.patches[row, column]) is not None:
                low, high = self.down.on_screen(row)
                corner = x + self.across.on_screen(column)[0], y - high if self.flip_y else y + low
                stamp.append((patch, corner, (0, 0, *patch.get_size())))
        return stamp

    def _follow_edits(self, picture: Picture) -> None:
        for row, column in picture.bitmap.tiles_unlike(self.bitmap):
            # Zoomed in, a tile lies under more patches than are kept, so go through the kept ones.
            rows, columns = self.down.patches_over(row), self.across.patches_over(column)
            for place in [place for place in self.patches if place[0] in rows and place[1] in columns]:
                del self.patches[place]
        self.bitmap = picture.bitmap

    def _paint(self, mipmap: Mipmap, vertical: _Samples, horizontal: _Samples) -> pygame.Surface | None:
        (rows, down), (columns, across) = vertical, horizontal
        pixels = mipmap.region(self.down.level, rows, columns)
        if pixels is None:
            return None
        # "clip" only spares numpy a check of each index.
        lines = average(
            pixels.take(places, 0, mode="clip") for places in (down[:, ::-1] if self.flip_y else down)
        )
        pixels = average(lines.take(places, 1, mode="clip") for places in across)
        divide_by_opacity(pixels)
        return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


_views: Kept[list[_Patches]] = Kept(list)
_mipmaps: Kept[list[Mipmap]] = Kept(list)


def picture_stamp(owner: object, picture: Picture, camera: Camera, size: tuple[int, int]) -> Stamp:
    """The patches are kept for as long as their owner lives. The camera's offset must be whole pixels."""
    key = _key(picture, camera)
    patches = recent(_views[owner], lambda kept: kept.key == key, lambda: _Patches(picture, camera))
    mipmap = recent(
        _mipmaps[owner], lambda kept: _look(kept.picture) == _look(picture), lambda: Mipmap(picture)
    )
    mipmap.follow(picture)
    return patches.stamp(mipmap, size, int(camera.offset.x), int(camera.offset.y))


def _key(picture: Picture, camera: Camera) -> tuple[object, ...]:
    """All that the patches depend on, except for which pixels are solid."""
    return picture.origin, picture.scale, picture.image, picture.color, camera.scale, camera.flip_y


def _look(picture: Picture) -> tuple[object, ...]:
    """All that a mipmap depends on, except for which pixels are solid."""
    return picture.image, picture.color
