"""What a game gives the shell."""

from abc import ABC, abstractmethod
from typing import ClassVar

import pygame

from carom.games.shell.canvas import Canvas
from carom.games.shell.slider import Slider
from carom.games.shell.sound import Tone


class Game(ABC):
    """A game's screen. It opens no window and reads no clock, so it can also be recorded or previewed.

    Restarting makes a new one. The same `seed` gives the same game, and with `demo` it plays itself.
    """

    title: ClassVar[str]
    controls: tuple[tuple[str, str], ...] = ()
    """Keys and what they do. The shell shows them, with its own."""

    def __init__(self, seed: int, demo: bool) -> None:
        self.seed = seed
        self.demo = demo
        self.sliders: list[Slider] = []
        """The shell draws these, and lets the mouse drag them."""
        self.sounds: list[tuple[Tone, float]] = []
        """Append a tone and its strength, from 0 to 1, to have it played."""

    @abstractmethod
    def handle(self, event: pygame.event.Event) -> None:
        """Take an event that the shell did not use. A mouse event's `pos` is on the stage."""

    @abstractmethod
    def update(self, dt: float) -> None:
        """Advance by `dt` seconds, which differs from frame to frame."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw on the cleared stage, and change nothing."""
