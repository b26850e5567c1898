"""Reads the colours that users write, for drawing, recordings, scene files and terrain alike."""

import functools
import re
import unicodedata
from collections.abc import Sequence

from carom._core.color_names import PYGAME_NAMES


def plain_spelling(color: str) -> str:
    """In lower case, with nothing between its words, and with "#" in place of pygame's "0x"."""
    # A minus sign, as in "rgb(-1, 0, 0)", is not a hyphen.
    plain = re.sub(r"[\s_]|-(?!.*\))", "", unicodedata.normalize("NFKC", color).lower())
    return re.sub("^0x", "#", plain)


@functools.lru_cache(maxsize=1 << 15)
def parsed_color(color: str | tuple[float, ...]) -> tuple[int, int, int, int]:
    """Red, green, blue and opacity. Where pygame and CSS disagree on a name, pygame's meaning holds."""
    channels = _from_text(color) if isinstance(color, str) else color
    red, green, blue, alpha, *_ = (min(max(round(channel), 0), 255) for channel in (*channels, 255))
    return red, green, blue, alpha


def _from_text(color: str) -> Sequence[int]:
    from PIL import ImageColor  # Pillow is slow to import.

    plain = plain_spelling(color)
    try:
        return PYGAME_NAMES.get(plain) or ImageColor.getrgb(plain)
    except ValueError:
        raise ValueError(f"color must be a hex string or a known name, got {color!r}") from None
