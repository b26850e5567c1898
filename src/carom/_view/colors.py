"""The colours that drawing and recordings paint with."""

from collections.abc import Hashable
from typing import TypeAlias, cast

from carom._core.colors import parsed_color
from carom.thing import Color

Rgba: TypeAlias = tuple[int, int, int, int]

NIGHT: Rgba = (16, 20, 30, 255)


def rgba(color: Color, default: Rgba = NIGHT) -> Rgba:
    """A `color` as four whole numbers."""
    return default if color is None else parsed_color(cast(Hashable, color))


def faded(color: Rgba, opacity: float) -> Rgba:
    return color[0], color[1], color[2], round(color[3] * opacity)
