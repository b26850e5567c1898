"""The default colours, which all show on both a dark and a light background."""

import functools
from collections.abc import Hashable
from typing import TypeAlias, cast

import pygame

from carom.thing import Color

Rgba: TypeAlias = tuple[int, int, int, int]

BALL: Rgba = (255, 159, 67, 255)
SOLID: Rgba = (132, 148, 176, 255)
GROUND: Rgba = (158, 122, 86, 255)
SENSOR: Rgba = (46, 196, 150, 255)
CAPTOR: Rgba = (240, 98, 110, 255)
ZONE: Rgba = (72, 160, 240, 255)
RADIAL: Rgba = (170, 130, 245, 255)


def rgba(color: Color, default: Rgba) -> Rgba:
    """A thing's `color`, as four whole numbers."""
    return default if color is None else _parsed(cast(Hashable, color))


@functools.lru_cache(maxsize=1 << 15)
def _parsed(color: str | tuple[float, ...]) -> Rgba:
    if not isinstance(color, str):
        red, green, blue, alpha, *_ = map(round, (*color, 255))
        return red, green, blue, alpha
    # Not every pygame reads "#f80".
    is_short = color.startswith("#") and len(color) in (4, 5)
    try:
        known = pygame.Color("#" + "".join(2 * digit for digit in color[1:]) if is_short else color)
    except ValueError:
        raise ValueError(f"color must be a name that pygame knows or a hex string, got {color!r}") from None
    return known.r, known.g, known.b, known.a


def faded(color: Rgba, opacity: float) -> Rgba:
    return color[0], color[1], color[2], round(color[3] * opacity)


def darkened(color: Rgba, brightness: float) -> Rgba:
    return round(color[0] * brightness), round(color[1] * brightness), round(color[2] * brightness), color[3]


def is_dark(color: Rgba) -> bool:
    return 0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2] < 90
