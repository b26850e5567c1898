"""Draws the cue: one picture, painted lying flat and then shortened and turned."""

import functools
import itertools
import math

import numpy as np
import pygame

from carom import Vec2
from ..shell import Canvas, theme
from .layout import BALL
from .strokes import Stroke

# In stage units.
LONGEST_PULL = 110
_LENGTH = 420
_TIP_RADIUS, _BUTT_RADIUS = 2.4, 5.6
_MARGIN = 20
_RAISED_SHADOW = 40
_ROSEWOOD = (132, 46, 36)
# Each part, by how far from the tip it begins.
_PARTS = {
    0: (88, 156, 222),
    3: (250, 246, 236),
    13: (236, 202, 146),
    226: (216, 220, 228),
    233: _ROSEWOOD,
    296: theme.AMBER,
    299: (52, 56, 72),
    378: theme.AMBER,
    381: _ROSEWOOD,
    414: (30, 30, 36),
}
_AWAY_FROM_LAMP = Vec2(0.6, 0.8)


def draw_cue(canvas: Canvas, ball: Vec2, stroke: Stroke, gap: float, opacity: float = 1) -> None:
    """Behind a ball at that point of the stage, with `gap` between the two."""
    ahead = stroke.direction
    # Seen from above, a raised cue is shorter, and a tip that is high on the ball is further forward.
    cos, sin = stroke.slope
    back = (BALL + gap + _LENGTH / 2) * cos - stroke.tip.y * BALL * sin
    middle = ball - ahead * back + Vec2(-ahead.y, ahead.x) * (stroke.tip.x * BALL)
    picture = _turned(stroke.angle, round(math.degrees(stroke.elevation)), canvas.scale)
    picture.set_alpha(round(255 * opacity))
    x, y = canvas.pixel(middle)
    canvas.surface.blit(picture, (round(x - picture.get_width() / 2), round(y - picture.get_height() / 2)))


def draw_cue_from_the_side(canvas: Canvas, tip: Vec2, butt: Vec2) -> None:
    """A small one, for the panel, with a knob to drag."""
    for start, end in itertools.pairwise([*_PARTS, _LENGTH]):
        ends = [tip + (butt - tip) * (back / _LENGTH) for back in (start, end)]
        canvas.line(ends, _PARTS[start], 3 + 3 * start / _LENGTH)
    canvas.disc(butt, 5, theme.AMBER)


@functools.lru_cache(maxsize=2)
def _turned(angle: float, degrees: int, scale: float) -> pygame.Surface:
    lean = round(6 * Vec2.from_polar(1, angle).cross(_AWAY_FROM_LAMP)) / 6
    return pygame.transform.rotozoom(_flat(lean, degrees, scale), -math.degrees(angle), 1)


@functools.lru_cache(maxsize=32)
def _flat(lean: float, degrees: int, scale: float) -> pygame.Surface:
    """Pointing along +x, and raised by `degrees`. `lean`, from -1 to 1, is how far the light is to a side."""
    cos, sin = Vec2.from_polar(1, math.radians(degrees))
    halves = _LENGTH * cos / 2 + 3, _MARGIN + _RAISED_SHADOW * sin
    width, height = (2 * math.ceil(half * scale) for half in halves)
    back = (_LENGTH / 2 - (np.arange(width, dtype=np.float32) + 0.5 - width / 2) / scale / cos)[:, None]
    across = (np.arange(height, dtype=np.float32) + 0.5 - height / 2) / scale
    # A raised butt is nearer to the eye, so it looks thicker.
    radius = _TIP_RADIUS + (_BUTT_RADIUS * (1 + 0.6 * sin) - _TIP_RADIUS) * back.clip(0) / _LENGTH
    from_end = np.minimum(back, _LENGTH - back) * cos
    cover = np.clip(np.minimum(radius - abs(across), from_end) * scale + 0.5, 0, 1)
    # The butt is higher above the cloth, so its shadow falls further off.
    shadow_at = lean * (3 + (9 + _RAISED_SHADOW * sin) * back / _LENGTH)
    shadow_depth = np.minimum(radius - abs(across - shadow_at), from_end)
    opacity = cover + (1 - cover) * 0.32 * np.clip(shadow_depth / 3 + 0.6, 0, 1)
    off_light = across / radius + 0.35 * lean
    colors = np.array([*_PARTS.values()], np.float32)[np.digitize(back, [*_PARTS][1:])]
    lit = colors * np.maximum(1 - 0.32 * off_light**2, 0.4)[..., None]
    lit += 46 * np.maximum(1 - 6 * off_light**2, 0)[..., None]
    picture = pygame.Surface((width, height), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = np.minimum(lit, 255) * (cover / (opacity + 1e-6))[..., None]
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * opacity
    return picture
