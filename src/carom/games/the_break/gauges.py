"""Draws the live figures beside the table."""

from typing import cast

from carom import Ball, Vec2
from carom.games.shell import Canvas, theme
from carom.games.the_break.rules import Table

LEFT = 908
WIDTH = 328
_RIGHT = LEFT + WIDTH
_PADDING = 20


def draw(canvas: Canvas, table: Table) -> None:
    canvas.text("Break", (LEFT - _PADDING, 46), theme.TITLE)
    if table.demo:
        canvas.text("DEMO", (_RIGHT + _PADDING, 48), theme.SMALL, theme.AMBER, "right")
    balls = "Mixed sizes and masses" if table.mixed else "Equal masses"
    canvas.text(balls, (LEFT - _PADDING, 86), theme.BODY, theme.MUTED)
    canvas.text(f"seed {table.seed}"[:16], (_RIGHT + _PADDING, 86), theme.SMALL, theme.MUTED, "right")
    _draw_energy(canvas, table, 112)
    _draw_momentum(canvas, table, 324)
    _card(canvas, 502, 62, "HITS")
    canvas.text(str(table.hit_count), (_RIGHT, 533), theme.LARGE, align="right")
    _card(canvas, 574, 86, "")


def _card(canvas: Canvas, top: float, height: float, label: str) -> None:
    canvas.box((LEFT - _PADDING, top, WIDTH + 2 * _PADDING, height))
    if label:
        canvas.text(label, (LEFT, top + 31), theme.SMALL, theme.MUTED)


def _draw_energy(canvas: Canvas, table: Table, top: float) -> None:
    _card(canvas, top, 202, "KINETIC ENERGY")
    energy = table.energy
    canvas.text(f"{energy / table.first_energy:.1%}", (_RIGHT, top + 31), theme.SMALL, align="right")
    canvas.text(f"{energy:,.0f}", (LEFT, top + 64), theme.LARGE, theme.AMBER)
    canvas.box((LEFT, top + 88, WIDTH, 6), theme.LINE)
    canvas.box((LEFT, top + 88, WIDTH * energy / table.first_energy, 6), theme.AMBER)
    canvas.text("Each ball's share", (LEFT, top + 182), theme.SMALL, theme.MUTED)
    energies = [ball.kinetic_energy for ball in table.world.balls]
    pitch = (WIDTH + 5) / len(energies)
    for index, ball in enumerate(table.world.balls):
        height = 3 + 54 * energies[index] / (max(energies) or 1)
        canvas.box((LEFT + index * pitch, top + 166 - height, pitch - 5, height), _color_of(ball), 3)


def _color_of(ball: Ball) -> theme.Rgb:
    return cast(theme.Rgb, ball.color)


def _draw_momentum(canvas: Canvas, table: Table, top: float) -> None:
    _card(canvas, top, 168, "MOMENTUM")
    momentum = table.momentum
    canvas.text(f"{momentum.length:,.0f}", (LEFT, top + 64), theme.LARGE, theme.SKY)
    for axis, part, y in (("x", momentum.x, top + 110), ("y", momentum.y, top + 136)):
        canvas.text(axis, (LEFT, y), theme.BODY, theme.MUTED)
        canvas.text(f"{round(part):,}", (LEFT + 104, y), align="right")
    center, radius = Vec2(_RIGHT - 64, top + 84), 64
    canvas.disc(center, radius, theme.BACKGROUND)
    for ring in (radius, radius / 2):
        canvas.disc(center, ring, theme.LINE, width=1.5)
    # The square root keeps the arrow in sight as the balls slow.
    reach = (radius - 4) * min(momentum.length / table.first_momentum.length, 1) ** 0.5
    canvas.arrow(center, center + momentum.normalized() * reach, theme.SKY, 2.5)
    canvas.disc(center, 4, theme.SKY)
