"""Checks a scene's colours as it loads, and suggests what a misspelt one may have meant."""

from __future__ import annotations

import re
from typing import Any

from carom._core.checks import shown
from carom._core.color_names import PYGAME_NAMES
from carom._core.colors import parsed_color, plain_spelling
from carom.files.scene.keys import nearest
from carom.thing import Color, checked_color

_BARE_HEX = re.compile("[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8}")


def scene_color(key: str, color: Any) -> Color:
    """The value for a thing's `color`. A name is spelt so that a game can pass it to pygame."""
    if not isinstance(color, str):
        return _channels(key, color)
    plain = plain_spelling(color)
    try:
        parsed_color(plain)
    except ValueError:
        wanted = 'a colour\'s name, "#rrggbb" or [r, g, b]'
        raise ValueError(f"{key} must be {wanted}, got {shown(color)}{_hint(plain)}") from None
    return "#663399" if plain == "rebeccapurple" else plain  # The one CSS name that pygame lacks.


def scene_colors(colors: Any) -> list[Color]:
    """The values from a key that holds one colour or a list of them."""
    if isinstance(colors, list) and colors and isinstance(colors[0], str | list):
        return [scene_color(f"color[{index}]", color) for index, color in enumerate(colors)]
    return [scene_color("color", colors)]


def _channels(key: str, written: Any) -> Color:
    color = checked_color(key, written)
    # Fractions of 1 would be drawn black.
    if color and max(written) <= 1 and any(isinstance(channel, float) and channel for channel in written):
        raise ValueError(f"{key} must have numbers from 0 to 255, not from 0 to 1, got {shown(written)}")
    return color


def _hint(plain: str) -> str:
    from PIL.ImageColor import colormap  # Pillow is slow to import.

    near = f"#{plain}" if _BARE_HEX.fullmatch(plain) else nearest(plain, [*colormap, *PYGAME_NAMES])
    return f"; did you mean {near!r}?" if near else ""
