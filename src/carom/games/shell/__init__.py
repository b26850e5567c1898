"""What all the games share: one look, the window and its loop, pausing, sliders, sound and recording."""

from carom.games.shell.canvas import Canvas
from carom.games.shell.game import Game
from carom.games.shell.recording import record
from carom.games.shell.session import Session
from carom.games.shell.slider import Slider
from carom.games.shell.sound import Tone
from carom.games.shell.window import Window, screen_kind

__all__ = ["Canvas", "Game", "Session", "Slider", "Tone", "Window", "record", "screen_kind"]
