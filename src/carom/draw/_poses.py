"""Scales and turns a user's sprite to cover a plate, and keeps the results, so most frames only blit."""

import math
from collections import OrderedDict
from collections.abc import Iterable
from typing import Any

import pygame
from PIL import Image

from carom._view.camera import Camera, turn
from carom._view.outlines import Window
from carom._view.plates import Plate
from carom.draw._antialias import Blit, Stamp

# In pixels. Of a plate with a longer side only the part in sight is painted.
_LARGEST = 1024
_CACHED_PIXELS = 16_000_000
# A sprite that is enlarged this much keeps its square pixels, as terrain does.
_BLOCKY = 2


class _Cache:
    """Pictures that were made from sprites. When it is full, the one that was used longest ago goes."""

    def __init__(self) -> None:
        self._pictures: OrderedDict[tuple[object, ...], tuple[Any, int]] = OrderedDict()
        self._pixels = 0

    def get(self, key: tuple[object, ...]) -> Any:
        if (kept := self._pictures.get(key)) is None:
            return None
        self._pictures.move_to_end(key)
        return kept[0]

    def put(self, key: tuple[object, ...], picture: object, pixels: int) -> None:
        # A picture's own bookkeeping weighs about as much as 100 pixels.
        self._pictures[key] = picture, pixels + 100
        self._pixels += pixels + 100
        while self._pixels > _CACHED_PIXELS:
            self._pixels -= self._pictures.popitem(last=False)[1][1]


_cache = _Cache()


def sprite_stamp(worn: Iterable[tuple[pygame.Surface, Plate]], camera: Camera, window: Window) -> Stamp:
    """With `flip_y` a sprite turns the other way, but is not mirrored."""
    scale, (right, down), way = camera.scale, camera.offset, turn(camera)
    stamp = []
    for sprite, (x, y, width, height, angle) in worn:
        x, y = x * scale + right, y * scale * way + down
        # Rounded up, so that no gap shows between tiles.
        width, height = math.ceil(width * scale - 1e-6) or 1, math.ceil(height * scale - 1e-6) or 1
        reach = math.hypot(width, height) / 2
        if window.left - reach < x < window.right + reach and window.top - reach < y < window.bottom + reach:
            # A step moves its corners by about a pixel, and quarter turns are exact.
            steps = 4 * math.ceil(1.5 * reach)
            angle = round(way * angle / math.tau * steps) % steps / steps * math.tau
            stamp += _posed(sprite, Plate(x, y, width, height, angle), window)
    return stamp


def _posed(sprite: pygame.Surface, plate: Plate, window: Window) -> list[Blit]:
    """The plate is in pixels."""
    x, y, width, height, angle = plate
    cosine, sine = abs(math.cos(angle)), abs(math.sin(angle))
    across = math.ceil(width * cosine + height * sine - 1e-6)
    down = math.ceil(width * sine + height * cosine - 1e-6)
    left, top = math.floor(x - across / 2 + 0.5), math.floor(y - down / 2 + 0.5)
    middle = across / 2, down / 2
    if max(width, height) > _LARGEST:
        right, bottom = min(left + across, window.right), min(top + down, window.bottom)
        left, top = max(left, window.left), max(top, window.top)
        across, down, middle = right - left, bottom - top, (x - left, y - top)
        if min(across, down) <= 0:
            return []
    key = sprite, width, height, angle, middle, across, down
    if (picture := _cache.get(key)) is None:
        picture = _painted(sprite, Plate(*middle, width, height, angle), (across, down))
        _cache.put(key, picture, across * down)
    return [(picture, (left, top), (0, 0, across, down))]


def _painted(sprite: pygame.Surface, plate: Plate, size: tuple[int, int]) -> pygame.Surface:
    x, y, width, height, angle = plate
    # What is too large to make is enlarged as it is turned.
    across, down = int(width), int(height)
    if max(across, down) > _LARGEST:
        across, down = min(across, sprite.get_width()), min(down, sprite.get_height())
    is_blocky = width >= _BLOCKY * across or height >= _BLOCKY * down
    # This takes a point of the result to one of the scaled sprite, whose middle is the plate's.
    cosine, sine = math.cos(angle), math.sin(angle)
    a, b, d, e = cosine * across / width, sine * across / width, -sine * down / height, cosine * down / height
    matrix = a, b, across / 2 + 1 - a * x - b * y, d, e, down / 2 + 1 - d * x - e * y
    method = Image.Resampling.NEAREST if is_blocky else Image.Resampling.BILINEAR
    image = _scaled(sprite, across, down).transform(size, Image.Transform.AFFINE, matrix, method)
    picture = pygame.Surface(size, pygame.SRCALPHA)
    # Copied, because pygame blits its own order of channels much faster.
    picture.blit(pygame.image.frombuffer(image.convert("RGBA").tobytes(), size, "RGBA"), (0, 0))
    return picture


def _scaled(sprite: pygame.Surface, width: int, height: int) -> Image.Image:
    """It has a clear border of one pixel, which gives it smooth edges when it is turned."""
    image: Image.Image | None = _cache.get((sprite, width, height))
    if image is None:
        source = _image_of(sprite)
        is_blocky = width >= _BLOCKY * source.width and height >= _BLOCKY * source.height
        method = Image.Resampling.NEAREST if is_blocky else Image.Resampling.BILINEAR
        image = source.resize((width, height), method).crop((-1, -1, width + 1, height + 1))
        _cache.put((sprite, width, height), image, width * height)
    return image


def _image_of(sprite: pygame.Surface) -> Image.Image:
    """Its colours are multiplied by their opacity, so that clear pixels do not stain their neighbours."""
    image: Image.Image | None = _cache.get((sprite,))
    if image is None:
        # A blit applies its palette, its colour key and its own opacity.
        clear = pygame.Surface(sprite.get_size(), pygame.SRCALPHA)
        clear.blit(sprite, (0, 0))
        image = Image.frombytes("RGBA", clear.get_size(), pygame.image.tobytes(clear, "RGBA")).convert("RGBa")
        _cache.put((sprite,), image, image.width * image.height)
    return image
