"""The faces of numbered pool balls: a stripe, and a number in a white ring. They stay upright on the screen.

The digits are strokes and not type, so that every output draws them alike and none needs a font.
"""

import functools
import math
from typing import TypeAlias

from carom._view.colors import Rgba, faded
from carom._view.primitives import Disc, Fill, Stroke
from carom.ball import Ball
from carom.billiards import PoolBall
from carom.vec import Vec2

# Shapes in pixels from the ball's centre. They go over its colour and under its shading.
Face: TypeAlias = tuple[Disc | Fill | Stroke, ...]

# In pixels. A ball with a smaller radius has no face, or no digits.
FACED_RADIUS, _NUMBERED_RADIUS = 2.5, 7
_IVORY: Rgba = (246, 244, 236, 255)
_INK: Rgba = (20, 20, 26, 255)
# In the ball's radii: half the width of a stripe.
_STRIPE = 0.66


def is_object_ball(ball: Ball) -> bool:
    """These get no dot to show their spin, as a cue ball and any other ball do."""
    return isinstance(ball, PoolBall) and ball.number != 0


def number_on(ball: Ball) -> int:
    """The number that is printed on it, or 0 for none."""
    if isinstance(ball, PoolBall) and ball._set == "pool" and ball.number in range(16):
        return int(ball.number)
    return 0


@functools.lru_cache(maxsize=256)
def face_of(number: int, radius: float, opacity: float) -> Face:
    """The radius is in pixels."""
    if not number or radius < FACED_RADIUS:
        return ()
    ivory, reach = faded(_IVORY, opacity), math.degrees(math.acos(_STRIPE))
    caps = [_arc(0, 0, radius, radius, pole - reach, pole + reach) for pole in (90, 270)]
    face: Face = tuple(Fill(tuple(cap), ivory) for cap in caps if number > 8)
    if radius < _NUMBERED_RADIUS:
        return face
    # A small ball's number is larger than life, so that it can be read.
    ring = radius * max(0.46, min(0.54, 5.5 / radius))
    digits, size = str(number), ring * (0.66 if number < 10 else 0.57)
    lefts = [0.0] if number < 10 else [-0.85, 0.5]
    strokes = [
        Stroke(
            tuple(Vec2(left + x, y) * size for x, y in _DIGITS[int(digit)]),
            max(0.3 * size, 1),
            faded(_INK, opacity),
        )
        for digit, left in zip(digits, lefts, strict=True)
    ]
    return *face, Disc(Vec2(0, 0), ring, ivory), *strokes


def _arc(x: float, y: float, across: float, down: float, start: float, end: float) -> list[Vec2]:
    """Points on an ellipse, between two angles in degrees."""
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [Vec2(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


_SIX = [*_arc(0.35, 0.4, 0.9, 1.4, 270, 180), *_arc(0, 0.42, 0.55, 0.58, 180, 540)]
# Each is one line, from y = -1 at its top to 1 at its foot.
_DIGITS: list[list[tuple[float, float]]] = [
    [*_arc(0, 0, 0.52, 1, 0, 360)],
    [(-0.3, -0.65), (0.12, -1), (0.12, 1)],
    [*_arc(0, -0.48, 0.52, 0.52, 190, 395), (-0.55, 1), (0.55, 1)],
    [*_arc(0, -0.53, 0.48, 0.47, 205, 450), *_arc(0, 0.47, 0.55, 0.53, -90, 160)],
    [(0.3, 1), (0.3, -1), (-0.6, 0.45), (0.6, 0.45)],
    [(0.45, -1), (-0.38, -1), *_arc(-0.04, 0.36, 0.6, 0.64, 228, 505)],
    [*_SIX],
    [(-0.55, -1), (0.55, -1), (-0.18, 1)],
    [*_arc(0, -0.54, 0.46, 0.46, 90, 450), *_arc(0, 0.46, 0.55, 0.54, 270, 630)],
    [point * -1 for point in _SIX],
]
