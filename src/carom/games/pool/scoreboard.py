"""Draws the strip above the table: who plays, the balls that each has left, and what to do next."""

import functools

from carom import Vec2
from ..shell import Canvas, theme
from .ball_art import draw_ball
from .layout import FRAME
from .rules import EIGHT, SOLIDS, Standing

_TOP, _HEIGHT, _WIDTH = 10, 60, 250
_ROW, _RADIUS = 203, 11


def draw_scoreboard(canvas: Canvas, standing: Standing, names: list[str]) -> None:
    left, _, width, _ = FRAME
    for player, x in enumerate((left, left + width - _WIDTH)):
        paint = functools.partial(_paint, left=x, standing=standing, names=names, player=player)
        canvas.layer(("pool card", player, standing, *names), (x, _TOP, _WIDTH, _HEIGHT), paint)


def draw_status(canvas: Canvas, news: str, prompt: str, is_foul: bool) -> None:
    middle, room = FRAME[0] + FRAME[2] / 2, FRAME[2] - 2 * _WIDTH - 24
    canvas.text(news, (middle, 27), 22, theme.CORAL if is_foul else theme.TEXT, "center", within=room)
    canvas.text(prompt, (middle, 54), theme.SMALL, theme.MUTED, "center", within=room)


def _paint(canvas: Canvas, left: float, standing: Standing, names: list[str], player: int) -> None:
    is_up = not standing.is_practice and player == (standing.winner if standing.ending else standing.player)
    canvas.box((left, _TOP, _WIDTH, _HEIGHT), theme.AMBER if is_up else theme.PANEL)
    canvas.box((left + 2, _TOP + 2, _WIDTH - 4, _HEIGHT - 4), theme.PANEL, 10)
    name = ("Solids", "Stripes")[player] if standing.is_practice else names[player]
    note, numbers = _contents(standing, player)
    canvas.text(name, (left + 13, _TOP + 17), theme.BODY, theme.AMBER if is_up else theme.TEXT)
    ink = theme.CORAL if standing.fouls[player] else theme.MUTED
    canvas.text(note, (left + _WIDTH - 13, _TOP + 17), theme.SMALL, ink, "right")
    slots = max(len(numbers), 8)
    for slot in range(slots):
        at = Vec2(left + 23.5 + slot * _ROW / (slots - 1), _TOP + 42)
        canvas.disc(at, _RADIUS - 2, theme.BACKGROUND)
        if slot < len(numbers) and numbers[slot] in standing.balls:
            if is_up and numbers[slot] == standing.next_ball and not standing.ending:
                canvas.disc(at, _RADIUS + 2.5, theme.TEXT)
            draw_ball(canvas, numbers[slot], at, _RADIUS)


def _contents(standing: Standing, player: int) -> tuple[str, list[int]]:
    """The note on a player's card, and the balls that have a place on it."""
    numbers = sorted(standing.rules.balls)
    if standing.is_practice:
        return "", numbers[8 * player :][:8]
    if standing.rules.is_in_order:
        return ("", "1 foul", "on 2 fouls", "3 fouls")[standing.fouls[player]], numbers
    if group := standing.group(player):
        return "solids" if group == SOLIDS else "stripes", [*sorted(group), EIGHT]
    return "open table", []
