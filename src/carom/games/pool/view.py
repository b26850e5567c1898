"""Draws what is on the table: the balls, the guide, the called pocket and the cue."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from carom import Event, Hit, Removed, Vec2
from carom.billiards import PoolBall
from ..shell import Canvas, theme
from ..shell.theme import Rgb
from .ball_art import UPRIGHT, color_of, draw_ball
from .cue_art import LONGEST_PULL, draw_cue
from .guide import Guide
from .layout import BALL, RAIL, SCALE, on_stage
from .match import Match
from .players import Player
from .rules import CUE, EIGHT
from .strokes import TABLE, balls_on
from .table_art import draw_table

_WHITE = (255, 255, 255)
# In seconds.
_FLASH = 0.3
_FALL = 0.45
_FOLLOW_THROUGH = 0.5
# In stage units, between the tip and the ball at rest.
_GAP = 5
# In pixels: the radius of the smallest ball whose number can be read.
_LEGIBLE = 8


class _Fall(NamedTuple):
    number: int
    start: Vec2
    end: Vec2
    time: float


class View:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._time = 0.0
        self._flashes: dict[int, tuple[float, float]] = {}
        """By a ball's number: when it was hit, and how brightly it flashed."""
        self._falls: list[_Fall] = []

    def update(self, dt: float, events: Iterable[Event]) -> None:
        self._time += dt
        self._falls = [fall for fall in self._falls if self._time - fall.time < _FALL]
        for event in events:
            if isinstance(event, Hit):
                for ball in (event.ball, event.other):
                    if isinstance(ball, PoolBall):
                        strength = min(0.25 + event.speed / 2, 1) * (
                            1 if isinstance(event.other, PoolBall) else 0.5
                        )
                        self._flashes[ball.number] = self._time, max(strength, self._glow(ball.number))
            elif isinstance(event, Removed) and isinstance(event.thing, PoolBall):
                hole = TABLE.pockets[TABLE.pockets.index(event.by)].center
                start = event.thing.position
                self._falls.append(
                    _Fall(event.thing.number, start, start + (hole - start) * 0.85, self._time)
                )

    def draw(self, canvas: Canvas, player: Player, guide: Guide | None) -> None:
        match = self._match
        draw_table(canvas)
        carried = player.carried if match.is_ready else None
        is_calling = match.is_ready and player.is_calling
        self._draw_calls(canvas, is_calling)
        if guide:
            _draw_guide(canvas, guide, guide.struck in match.standing.targets)
        self._draw_falls(canvas)
        self._draw_balls(canvas, carried)
        if match.is_ready and (number := match.standing.next_ball):
            canvas.disc(on_stage(balls_on(match.world)[number].position), BALL + 5, theme.AMBER, 0.9, width=2)
        if guide and guide.struck is not None and _is_small(canvas):
            _draw_tag(canvas, guide.struck)
        if carried is not None:
            self._draw_carried(canvas, carried)
        elif match.is_rolling:
            self._draw_stroke(canvas)
        elif match.is_ready and not is_calling:
            ball = on_stage(match.cue_ball.position)
            if match.standing.in_hand:
                canvas.disc(ball, BALL + 6, _WHITE, 0.35, width=1.5)
            draw_cue(canvas, ball, player.stroke, _GAP + player.pull * LONGEST_PULL)

    def _glow(self, number: int) -> float:
        time, strength = self._flashes.get(number, (0, 0))
        return strength * max(1 - (self._time - time) / _FLASH, 0)

    def _draw_balls(self, canvas: Canvas, carried: Vec2 | None) -> None:
        places = {number: on_stage(ball.position) for number, ball in balls_on(self._match.world).items()}
        if carried is not None:
            del places[CUE]
        for number, (x, y) in places.items():
            canvas.disc((x + 2, y + 3), BALL, (0, 14, 16), 0.55, blur=7)
            if glow := self._glow(number):
                canvas.disc((x, y), BALL + 4, _WHITE, 0.5 * glow, blur=10)
        is_upright = _is_small(canvas) and not self._match.is_rolling
        for number, at in places.items():
            draw_ball(canvas, number, at, BALL, UPRIGHT if is_upright else self._match.poses[number])
            if glow := self._glow(number):
                canvas.disc(at, BALL, _WHITE, 0.55 * glow)

    def _draw_falls(self, canvas: Canvas) -> None:
        for number, start, end, time in self._falls:
            age = (self._time - time) / _FALL
            at = on_stage(end + (start - end) * (1 - age) ** 3)
            draw_ball(
                canvas, number, at, round(BALL * (1 - 0.35 * age)), self._match.poses[number], 1 - age**2
            )

    def _draw_carried(self, canvas: Canvas, carried: Vec2) -> None:
        at = on_stage(carried)
        if self._match.standing.is_break:
            canvas.line(
                [on_stage(Vec2(TABLE.head_string, y)) for y in (0, TABLE.width)], _WHITE, 2, opacity=0.5
            )
        canvas.disc(at + Vec2(5, 8), BALL, (0, 14, 16), 0.4, blur=10)
        draw_ball(canvas, CUE, at, BALL * 1.12, self._match.poses[CUE])
        canvas.disc(at, BALL + 8, _WHITE if self._match.can_place(carried) else theme.CORAL, 0.9, width=2)

    def _draw_calls(self, canvas: Canvas, is_calling: bool) -> None:
        for index, pocket in enumerate(TABLE.pockets):
            # A side pocket's centre is too far out for a ring to stay on the table.
            x, y = pocket.center
            at, radius = on_stage(Vec2(x, min(max(y, -0.048), TABLE.width + 0.048))), pocket.radius * SCALE
            if is_calling:
                canvas.disc(at, radius + 3, theme.AMBER, 0.8 + 0.2 * math.sin(5 * self._time), width=4)
            elif index == self._match.called:
                canvas.disc(at, radius + 3, theme.AMBER, width=3)
                canvas.text(str(EIGHT), at, 22, theme.AMBER, "center")

    def _draw_stroke(self, canvas: Canvas) -> None:
        """The cue follows through, and fades. Before a replay's stroke, it draws back."""
        clock, turn = self._match.clock, self._match.turns[-1]
        if clock < _FOLLOW_THROUGH:
            power = turn.stroke.power
            if clock < 0:
                gap = (_GAP + power * LONGEST_PULL) * min(-clock / 0.04, 1)
            else:
                gap = -(6 + 40 * power) * (1 - math.exp(-clock / 0.05))
            opacity = min(2 * (1 - clock / _FOLLOW_THROUGH), 1)
            draw_cue(canvas, on_stage(turn.origin), turn.stroke, gap, opacity)


def _is_small(canvas: Canvas) -> bool:
    """Whether balls are too small to tell apart as they lie. If so, they turn their numbers up at rest."""
    return BALL * canvas.scale < _LEGIBLE


def _draw_tag(canvas: Canvas, number: int) -> None:
    """On the rail, where it hides nothing: the ball that is aimed at, large."""
    x, y = on_stage(Vec2(TABLE.length / 4, -0.7 * RAIL))
    canvas.box((x - 100, y - 19, 200, 38), theme.PANEL, 19)
    draw_ball(canvas, number, Vec2(x - 81, y), 17)
    canvas.text(f"Aiming at the {number}", (x + 17, y + 1), theme.SMALL, align="center")


def _draw_guide(canvas: Canvas, guide: Guide, is_legal: bool) -> None:
    def draw_path(points: list[Vec2], color: Rgb, width: float, opacity: float) -> None:
        canvas.line([on_stage(point) for point in points], color, width, opacity=opacity)

    draw_path(guide.approach, theme.CORAL if guide.scratches and guide.struck is None else _WHITE, 1.6, 0.75)
    if guide.struck is not None:
        color = theme.mix(color_of(guide.struck), _WHITE, 0.45)
        draw_path(
            guide.onward, theme.CORAL if guide.scratches else _WHITE, 1.4, 0.8 if guide.scratches else 0.35
        )
        draw_path(guide.struck_path, color, 2, 0.9)
        canvas.disc(on_stage(guide.struck_path[-1]), 3, color)
        canvas.disc(on_stage(guide.onward[-1]), 3, theme.CORAL if guide.scratches else _WHITE, 0.6)
    ghost, color = on_stage(guide.approach[-1]), _WHITE if is_legal else theme.CORAL
    canvas.disc(ghost, BALL, color, 0.2)
    canvas.disc(ghost, BALL, color, 0.9, width=1.5)
    if guide.struck is not None and not is_legal:
        slash = Vec2(0.65, -0.65) * BALL
        canvas.line([ghost - slash, ghost + slash], theme.CORAL, 1.5)
