"""Draws the sandbox's world, the blasts and sparks in it, and the outline of the tool in use."""

import functools
import math

import pygame

from carom import Ball, Hit, Radial, Rope, Vec2
from carom.draw import draw_world
from ..shell import Canvas, Particles, theme
from ..shell.sketch import Sketch, stamp
from . import tools
from .decoration import BY_SCENE, CORNER, Decoration, color_of
from .rules import Playground
from .tools import SIZE, Blast, Tool

RECT = (CORNER.x, CORNER.y, SIZE.x, SIZE.y)

_EDGES: list[theme.Rect] = [(CORNER.x - 2, y, SIZE.x + 4, 3) for y in (CORNER.y - 2, CORNER.y + SIZE.y - 1)]
_EDGES += [(x, CORNER.y, 3, SIZE.y) for x in (CORNER.x - 2, CORNER.x + SIZE.x - 1)]
_BLAST_SECONDS = 0.35
# In px/s and px: a hit throws sparks if it is this fast, and its ball this big.
_SPARKING_SPEED = 220
_SPARKING_RADIUS = 10.5
_CIRCLE = [Vec2.from_polar(1, step * math.tau / 48) for step in range(49)]
_POINTER = ((0, 0), (0, 22), (5.5, 17), (9.5, 26), (13, 24.5), (9, 15.5), (16, 15.5))


class Arena:
    """The picture of one scene."""

    def __init__(self, play: Playground) -> None:
        self.world = play.world
        self._play = play
        self._decoration = BY_SCENE.get(play.scene, Decoration)(play.world)
        self._sparks = Particles(most=120)
        self._blasts: list[tuple[Blast, float]] = []

    def update(self, dt: float, hits: list[Hit]) -> None:
        play = self._play
        self._sparks.update(dt)
        self._blasts = [(blast, age + dt) for blast, age in self._blasts if age + dt < _BLAST_SECONDS]
        if play.cursor is not None:
            self._decoration.forget()
        elif not play.frozen:
            self._decoration.update(dt, hits)
        for hit in hits:
            is_hard = hit.speed > _SPARKING_SPEED and hit.ball.radius > _SPARKING_RADIUS
            if is_hard and not isinstance(hit.other, Rope):
                self._sparks.burst(CORNER + hit.point, color_of(hit.ball), 4, radius=2, seconds=0.35)

    def show(self, blast: Blast) -> None:
        self._blasts.append((blast, 0))
        for color in (theme.AMBER, theme.TEXT):
            self._sparks.burst(
                CORNER + blast.center, color, 20, speed=blast.radius * 4, radius=4, seconds=0.5
            )

    def draw(self, canvas: Canvas, *, hand: bool, pointer: bool) -> None:
        """`hand` shows the tool's reach, and `pointer` an arrow in place of the mouse's own."""
        canvas.box(RECT, self._decoration.backdrop, 0)
        stage = canvas.surface.get_clip()
        canvas.surface.set_clip(canvas.area(RECT))
        world = self._play.view()
        self._decoration.draw_under(canvas)
        draw_world(canvas.surface, world, canvas.camera(CORNER))
        for field in world.fields:
            if isinstance(field, Radial):
                _draw_handle(canvas, field)
        self._decoration.draw_over(canvas)
        self._draw_blasts(canvas)
        self._sparks.draw(canvas)
        if self._play.cursor is not None:
            self._draw_badge(canvas, f"{self._play.latest - self._play.time:.1f} s ago")
        elif self._play.frozen:
            self._draw_badge(canvas, "Time is frozen")
        if hand:
            self._draw_hand(canvas, pointer)
        canvas.surface.set_clip(stage)
        for edge in _EDGES:
            canvas.box(edge, theme.LINE, 0)

    def _draw_blasts(self, canvas: Canvas) -> None:
        for (center, radius), age in self._blasts:
            share = age / _BLAST_SECONDS
            canvas.disc(CORNER + center, 44, (255, 236, 190), (1 - share) ** 2, blur=60)
            wave = [CORNER + center + spoke * radius * share**0.5 for spoke in _CIRCLE]
            canvas.line(wave, theme.AMBER, 2, 1 - share)

    def _draw_badge(self, canvas: Canvas, words: str) -> None:
        x, y = CORNER + Vec2(SIZE.x - 96, 32)
        canvas.box((x - 80, y - 17, 160, 34), theme.SKY, 17)
        canvas.text(words, (x, y + 1), theme.SMALL, theme.BACKGROUND, "center")

    def _draw_hand(self, canvas: Canvas, pointer: bool) -> None:
        hand, tool = self._play.hand, self._play.tool
        at = CORNER + hand.point
        if ball := hand.holding:
            canvas.line([at, CORNER + ball.position], theme.TEXT, 1.5, 0.7)
            canvas.disc(CORNER + ball.position, ball.radius + 4, theme.TEXT, width=2)
        else:
            tool = self._play.in_use or tool
            self._draw_tether(canvas, tool)
            color = theme.CORAL if tool is tools.ERASE else theme.TEXT
            canvas.disc(at, tool.reach_at(hand.size), color, 0.7 if hand.pressed else 0.35, width=1.5)
        if pointer:
            stamp(canvas, _pointer(canvas.scale), at)

    def _draw_tether(self, canvas: Canvas, tool: Tool) -> None:
        """The part of a rope or a curve that is not in the world yet."""
        hand = self._play.hand
        if hand.tether is None:
            return
        start = CORNER + (hand.tether.position if isinstance(hand.tether, Ball) else hand.tether)
        if tool is tools.ROPE:
            canvas.line([start, CORNER + hand.point], theme.AMBER, 2, 0.8)
            canvas.disc(start, 4, theme.AMBER)
        else:
            canvas.line([start, CORNER + hand.point], theme.TEXT, 2 * tool.reach_at(hand.size), 0.35)


@functools.lru_cache(maxsize=4)
def _pointer(scale: float) -> pygame.Surface:
    sketch = Sketch(28, scale, theme.BACKGROUND)
    sketch.stroke([*_POINTER, _POINTER[0]], 1.5, theme.BACKGROUND)
    sketch.shape(_POINTER, theme.TEXT)
    return sketch.finish()


def _draw_handle(canvas: Canvas, field: Radial) -> None:
    """Over the balls, which would bury an attractor."""
    at, color = CORNER + field.center, tools.ATTRACTOR if field.strength < 0 else tools.REPELLER
    canvas.disc(at, 14, theme.BACKGROUND, 0.9)
    canvas.disc(at, 14, color, width=3)
    canvas.disc(at, 5, color)
