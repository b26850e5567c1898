"""The controls beside the table, which set where the tip meets the ball, the cue's slope and the power."""

import math
from collections.abc import Callable
from typing import TypeAlias

from carom import Vec2
from ..shell import Canvas, contains, theme
from .cue_art import draw_cue_from_the_side
from .strokes import STEEPEST, TIP_REACH, Stroke

Dial: TypeAlias = Callable[[Stroke, Vec2], Stroke]
"""Changes a stroke to suit a mouse that is at a point of the stage."""

LEFT, WIDTH = 1106, 154
BUTTONS_TOP = 486
_MIDDLE = LEFT + WIDTH / 2
_TIP_CARD, _CUE_CARD, _POWER_CARD = (LEFT, 10, WIDTH, 170), (LEFT, 188, WIDTH, 126), (LEFT, 322, WIDTH, 156)
BALL, _BALL_RADIUS = Vec2(_MIDDLE, 96), 54
# The ball that is seen from the side, about which the cue swings.
PIVOT, _PIVOT_RADIUS, _ARC = Vec2(LEFT + 112, 294), 10, 72
_METER_TOP, _METER_HEIGHT, _METER_WIDTH = 358, 114, 84
_BARS = 15
_CHALK = (52, 128, 214)
_IVORY = (232, 229, 219)
_CLOTH = (26, 128, 110)


def dial_at(mouse: Vec2) -> Dial | None:
    if (mouse - BALL).length <= _BALL_RADIUS:
        return _set_tip
    if contains(_CUE_CARD, mouse):
        return _set_elevation
    if abs(mouse.x - _MIDDLE) < WIDTH / 2 and -8 < mouse.y - _METER_TOP < _METER_HEIGHT + 8:
        return _set_power
    return None


def _set_tip(stroke: Stroke, mouse: Vec2) -> Stroke:
    right, down = (mouse - BALL) / _BALL_RADIUS
    # It snaps to the middle lines, since a trace of unmeant side spoils a pot.
    return stroke.with_tip(Vec2(*(part if abs(part) > 0.05 else 0 for part in (right, -down))))


def _set_elevation(stroke: Stroke, mouse: Vec2) -> Stroke:
    back, up = PIVOT - mouse
    degrees = round(math.degrees(math.atan2(up, max(back, 1))))
    # It snaps to level, which a finger could not otherwise find.
    return stroke.with_elevation(math.radians(degrees) if degrees > 3 else 0)


def _set_power(stroke: Stroke, mouse: Vec2) -> Stroke:
    return stroke.with_power(1 - (mouse.y - _METER_TOP) / _METER_HEIGHT)


def draw_panel(canvas: Canvas, stroke: Stroke) -> None:
    canvas.layer("pool panel", (LEFT, 10, WIDTH, 468), _paint_cards)
    tip = BALL + Vec2(stroke.tip.x, -stroke.tip.y) * _BALL_RADIUS
    canvas.disc(tip, 9, theme.mix(_CHALK, theme.BACKGROUND, 0.4))
    canvas.disc(tip, 7.5, _CHALK)
    canvas.text(_spin_name(stroke.tip), (_MIDDLE, 165), theme.SMALL, align="center")
    degrees, height = round(math.degrees(stroke.elevation)), round(stroke.tip.y, 1)
    canvas.layer((degrees, height), _CUE_CARD, lambda layer: _paint_side_view(layer, degrees, height))
    level = round(stroke.power * _BARS * 4) / 4
    meter = (_MIDDLE - _METER_WIDTH / 2, _METER_TOP, _METER_WIDTH, _METER_HEIGHT)
    canvas.layer(level, meter, lambda layer: _paint_meter(layer, level))
    _draw_reading(canvas, _POWER_CARD, f"{stroke.ball_speed:.1f} m/s")


def _draw_reading(canvas: Canvas, card: theme.Rect, words: str, color: theme.Rgb = theme.TEXT) -> None:
    canvas.text(words, (LEFT + WIDTH - 9, card[1] + 18), theme.SMALL, color, "right", within=64)


def _paint_side_view(canvas: Canvas, degrees: int, height: float) -> None:
    back = _toward_butt(degrees)
    if degrees:
        canvas.polygon([PIVOT, *_arc(degrees)], theme.AMBER, 0.2)
    # The tip is on the ball's surface, `height` radii above the line through its centre.
    tip = PIVOT + (back * math.sqrt(1 - height**2) + Vec2(-back.y, back.x) * height) * _PIVOT_RADIUS
    draw_cue_from_the_side(canvas, tip + back * 2, tip + back * (_ARC - _PIVOT_RADIUS))
    canvas.disc(PIVOT, _PIVOT_RADIUS, _IVORY)
    _draw_reading(canvas, _CUE_CARD, *((f"{degrees}°", theme.AMBER) if degrees else ("Level", theme.TEXT)))


def _toward_butt(degrees: float) -> Vec2:
    return -Vec2.from_polar(1, math.radians(degrees))


def _arc(degrees: int) -> list[Vec2]:
    return [PIVOT + _toward_butt(step) * _ARC for step in range(degrees + 1)]


def _paint_meter(canvas: Canvas, level: float) -> None:
    pitch = _METER_HEIGHT / _BARS
    for bar in range(_BARS):
        share = bar / (_BARS - 1)
        lit = min(max(level - bar, 0), 1)
        color = theme.mix(theme.LINE, theme.mix(theme.AMBER, theme.CORAL, share), lit)
        width, top = _METER_WIDTH * (0.4 + 0.6 * share), _METER_TOP + _METER_HEIGHT - (bar + 1) * pitch
        canvas.box((_MIDDLE - width / 2, top, width, pitch - 2.5), color, 0)


def _paint_cards(canvas: Canvas) -> None:
    for label, card in (("TIP", _TIP_CARD), ("CUE", _CUE_CARD), ("POWER", _POWER_CARD)):
        canvas.box(card)
        canvas.text(label, (LEFT + 9, card[1] + 18), theme.SMALL, theme.MUTED)
    canvas.disc(BALL, _BALL_RADIUS, (176, 176, 174))
    canvas.disc(BALL - (3, 4), _BALL_RADIUS - 12, _IVORY, blur=16)
    canvas.disc(BALL - (14, 18), 20, (255, 254, 248), blur=30)
    reach = TIP_REACH * _BALL_RADIUS
    canvas.disc(BALL, reach + 1, theme.LINE, 0.35, width=1.2)
    for arm in (Vec2(reach, 0), Vec2(0, reach)):
        canvas.line([BALL - arm, BALL + arm], theme.LINE, 1, opacity=0.25)
    canvas.box((LEFT + 12, PIVOT.y + _PIVOT_RADIUS, WIDTH - 24, 4), _CLOTH, 2)
    for mark in _arc(round(math.degrees(STEEPEST)))[::10]:
        canvas.disc(mark, 1.5, theme.MUTED)


def _spin_name(tip: Vec2) -> str:
    names = (("draw", "follow")[tip.y > 0], tip.y), (("left", "right")[tip.x > 0], tip.x)
    return ", ".join(name for name, part in names if abs(part) > 0.02).capitalize() or "Centre"
