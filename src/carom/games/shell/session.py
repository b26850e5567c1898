"""One game being played, with the keys and the footer that all games have."""

import random

import pygame

from carom.games.shell import theme
from carom.games.shell.canvas import Canvas
from carom.games.shell.game import Game
from carom.games.shell.sound import Tone

# While paused, a game still hears of these, or a key let go would stay held.
_RELEASES = (pygame.KEYUP, pygame.MOUSEBUTTONUP)


class Session:
    """With no seed, each restart is a new game."""

    def __init__(self, kind: type[Game], seed: int | None = None, demo: bool = False) -> None:
        self._kind, self._seed, self._demo = kind, seed, demo
        self.muted = False
        self.ended = False
        self.restart()

    def restart(self) -> None:
        self.game = self._kind(random.randrange(10_000) if self._seed is None else self._seed, self._demo)
        self.paused = False

    def handle(self, event: pygame.event.Event) -> None:
        match event.key if event.type == pygame.KEYDOWN else None:
            case pygame.K_ESCAPE:
                self.ended = True
            case pygame.K_p:
                self.paused = not self.paused
            case pygame.K_r:
                self.restart()
            case pygame.K_m:
                self.muted = not self.muted
            case _:
                is_taken = any(slider.handle(event) for slider in self.game.sliders)
                if not is_taken and (not self.paused or event.type in _RELEASES):
                    self.game.handle(event)

    def update(self, dt: float) -> list[tuple[Tone, float]]:
        """Advance the game, and return the sounds to play."""
        if not self.paused:
            self.game.update(dt)
        sounds, self.game.sounds = self.game.sounds, []
        return [] if self.muted else sounds

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.BACKGROUND)
        self.game.draw(canvas)
        for slider in self.game.sliders:
            slider.draw(canvas)
        if self.paused:
            # Small and out of the way: people pause to look.
            x = theme.STAGE[0] / 2
            canvas.dim(0.2)
            canvas.box((x - 130, 58, 260, 48), theme.AMBER, 24)
            canvas.text("Paused: P resumes", (x, 82), 22, theme.BACKGROUND, "center")
        self._draw_controls(canvas)

    def _draw_controls(self, canvas: Canvas) -> None:
        shared = (
            ("P", "resume" if self.paused else "pause"),
            ("R", "restart"),
            ("M", "unmute" if self.muted else "mute"),
            ("Esc", "back"),
        )
        x, y = 24.0, (theme.FOOTER + theme.STAGE[1]) / 2 - 4
        for key, action in self.game.controls:
            x = _draw_control(canvas, key, action, x, y)
        # Fixed places, so that nothing shifts when a label changes.
        for (key, action), x in zip(shared, (816, 932, 1042, 1162), strict=True):
            _draw_control(canvas, key, action, x, y)


def _draw_control(canvas: Canvas, key: str, action: str, x: float, y: float) -> float:
    """Draw a key cap and what it does, and return where the next one goes."""
    width = max(canvas.text_width(key, theme.SMALL) + 16, 28)
    canvas.box((x, y - 14, width, 28), theme.LINE, 7)
    canvas.text(key, (x + width / 2, y), theme.SMALL, align="center")
    canvas.text(action, (x + width + 8, y), theme.SMALL, theme.MUTED)
    return x + width + canvas.text_width(action, theme.SMALL) + 32
