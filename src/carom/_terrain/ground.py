"""Decides which pixels of a picture are solid: as `solid` or `background` says, or else by a guess."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageColor

from carom._core.checks import shown
from carom._core.colors import parsed_color
from carom._terrain.background import ALIKE, Bytes, Color, Mask, commonest_color, unlike
from carom.thing import checked_color

HALF_OPAQUE = 128
WORDS = ("opaque", "dark", "light")

_MID_GREY = 128
_ADVICE = (
    "pass background, the colour of the air, such as background='white'; "
    "or solid, which is 'opaque', 'dark', 'light' or the colour of the ground"
)


class Rule(NamedTuple):
    """The checked arguments. At most one is given. `backgrounds` holds each colour that a name can mean."""

    solid: str | Color | None
    backgrounds: list[Color]


def checked_rule(solid: Any, background: Any) -> Rule:
    if solid is not None and background is not None:
        raise ValueError(f"give solid or background, not both; got {shown(solid)} and {shown(background)}")
    if background is not None:
        colors = [_as_color("background", background, "a colour")]
        # CSS has its own "green", "gray", "maroon" and "purple", and programs rely on finding those too.
        if isinstance(background, str) and background.lower() in ImageColor.colormap:
            colors.append(_as_color("background", ImageColor.getrgb(background), "a colour"))
        return Rule(None, list(dict.fromkeys(colors)))
    if solid is None or (isinstance(solid, str) and solid in WORDS):
        return Rule(solid, [])
    return Rule(_as_color("solid", solid, "'opaque', 'dark', 'light' or a colour"), [])


def cut_out_ground(image: Image.Image, rule: Rule, name: str) -> Mask:
    """Returns the solid pixels of an RGBA image, and makes any others that are opaque transparent."""
    opaque = np.asarray(image.getchannel("A")) >= HALF_OPAQUE
    if rule.solid == "opaque" or (rule.solid is None and not opaque.all()):
        return opaque
    mask = opaque & _by_color(np.asarray(image), rule, name)
    image.putalpha(Image.fromarray(mask))
    return mask


def _as_color(argument: str, color: Any, wanted: str) -> Color:
    checked: Any = checked_color(argument, color)
    try:
        return parsed_color(checked)[:3]
    except ValueError:
        raise ValueError(
            f"{argument} must be {wanted}, such as 'white' or '#rrggbb', got {shown(color)}"
        ) from None


def _by_color(pixels: Bytes, rule: Rule, name: str) -> Mask:
    gain = _gain(pixels)
    if gain > 1:
        pixels = pixels[..., :3] * np.uint8(gain)

    def brightened(color: Color) -> Color:
        red, green, blue = (min(channel * gain, 255) for channel in color)
        return red, green, blue

    if isinstance(rule.solid, str):
        is_dark = np.asarray(Image.fromarray(pixels).convert("L")) < _MID_GREY
        return is_dark if rule.solid == "dark" else ~is_dark
    if rule.solid is not None:
        return ~unlike(pixels, brightened(rule.solid))
    if rule.backgrounds:
        return min((unlike(pixels, brightened(color)) for color in rule.backgrounds), key=np.count_nonzero)
    return unlike(pixels, (0, 0, 0)) if gain > 1 else _guessed(pixels, name)


def _gain(pixels: Bytes) -> int:
    """What makes a mask of 0s and 1s, or of a few such labels, black and white. It is 1 for a picture."""
    if pixels[0, :, :3].max() > ALIKE:  # Most pictures need no longer look than this.
        return 1
    brightest = int(pixels[..., :3].max())
    return 255 // brightest if 0 < brightest <= ALIKE and not pixels[..., :3].any(axis=2).all() else 1


def _guessed(pixels: Bytes, name: str) -> Mask:
    air = commonest_color(pixels)
    if air is None:
        raise ValueError(f"{name} has no transparency, and no colour is plainly the commonest: {_ADVICE}")
    mask = unlike(pixels, air)
    if not mask.any() or _may_be_inside_out(mask, air):
        result = "may be inside out" if mask.any() else "is empty"
        warnings.warn(
            f"{name} has no transparency, so its commonest colour, #{bytes(air).hex()}, was taken as air, "
            f"and the terrain {result}: {_ADVICE}",
            stacklevel=6,  # The caller of `Terrain.from_image`.
        )
    return mask


def _may_be_inside_out(mask: Mask, air: Color) -> bool:
    top, bottom = mask[0].mean() >= 0.5, mask[-1].mean() >= 0.5
    if bottom and (not top or (mask[[0, -1]].all() and mask[:, [0, -1]].all())):
        return False  # It is a landscape, or a closed room.
    if top and not bottom:
        return True
    # An island in the sky has the same shape as a cave in the ground, so only the colour can tell.
    is_sky = air[2] >= 200 and air[2] >= max(air) - ALIKE
    # White is paper in a drawing, but ground in a mask.
    may_be_mask = min(air) >= 200 and not bottom and mask.mean() > 0.1
    return not is_sky or bool(may_be_mask)
