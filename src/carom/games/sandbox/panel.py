"""Draws what surrounds the world: the ball count, the timings, the headings and the timeline."""

import pygame

from ..shell import Canvas, Slider, theme
from ..shell.game import Timings
from ..shell.theme import Rect
from .rules import Playground

LEFT = 20
WIDTH = 260
SCENES_TOP = 90
TOOLS_TOP = 236
SIZE_AT = (LEFT + 8, 492)
FREEZE = (300, 625, 104, 34)
CLEAR = (1156, 625, 104, 34)

_FRAME = 1 / 60
_FIGURES_TOP = 512


def grid(top: float, index: int) -> Rect:
    """A button's place, in two columns."""
    row, column = divmod(index, 2)
    return LEFT + column * 133, top + row * 39, 127, 33


def draw(canvas: Canvas, play: Playground, timings: Timings) -> None:
    canvas.layer(None, (LEFT, 0, WIDTH, theme.FOOTER), _paint_headings)
    canvas.text(play.tool.hint, (LEFT + WIDTH / 2, 441), theme.SMALL, theme.AMBER, "center", within=WIDTH)
    left, right = LEFT + 16, LEFT + WIDTH - 16
    canvas.text(f"{len(play.world.balls):,}", (right, _FIGURES_TOP + 30), theme.LARGE, align="right")
    # The bar is one frame at 60 a second. Physics fills it from the left, and drawing follows on.
    y, x = _FIGURES_TOP + 66, float(left)
    canvas.box((left, _FIGURES_TOP + 120, right - left, 10), theme.LINE, 3)
    for label, seconds, color in (
        ("PHYSICS", timings.update, theme.MINT),
        ("DRAWING", timings.draw, theme.SKY),
    ):
        canvas.text(label, (left, y), theme.SMALL, theme.MUTED)
        canvas.text(f"{1000 * seconds:.1f} ms", (right, y), theme.SMALL, color, "right")
        width = min((right - left) * seconds / _FRAME, right - x)
        canvas.box((x, _FIGURES_TOP + 120, width, 10), color, 3)
        x, y = x + width, y + 29


def _paint_headings(canvas: Canvas) -> None:
    canvas.surface.fill(theme.BACKGROUND)  # An opaque layer is quicker to draw.
    canvas.text("Sandbox", (LEFT, 35), theme.TITLE)
    canvas.text("SCENE", (LEFT, SCENES_TOP - 14), theme.SMALL, theme.MUTED)
    canvas.text("TOOL", (LEFT, TOOLS_TOP - 14), theme.SMALL, theme.MUTED)
    canvas.box((LEFT, _FIGURES_TOP, WIDTH, 147))
    canvas.text("BALLS", (LEFT + 16, _FIGURES_TOP + 30), theme.SMALL, theme.MUTED)


class Timeline(Slider):
    """Its right end is the latest moment. The lit part is the past that can still be reached."""

    def __init__(self, play: Playground) -> None:
        super().__init__("Drag to rewind", (560, 642), 570, low=0, high=1, value=1)
        self._play = play

    def handle(self, event: pygame.event.Event) -> bool:
        play = self._play
        if not super().handle(event):
            return False
        if self.held:
            play.scrub(play.latest - (1 - self.value) * play.history.seconds)
        else:
            play.stop_scrubbing()
        return True

    def draw(self, canvas: Canvas) -> None:
        play, (left, y) = self._play, self.at
        start, now, end = (
            left + self.width * max(1 - (play.latest - time) / play.history.seconds, 0)
            for time in (play.history.start, play.time, play.latest)
        )
        canvas.text(self.label, (left - 16, y + 1), theme.SMALL, theme.MUTED, "right", within=128)
        canvas.box((left, y - 3, self.width, 6), theme.LINE)
        canvas.box((start, y - 3, end - start, 6), theme.MUTED)
        canvas.box((start, y - 3, now - start, 6), theme.SKY)
        canvas.disc((now, y), 11 if self.held else 9, theme.TEXT)
