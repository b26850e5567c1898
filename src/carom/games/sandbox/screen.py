"""The sandbox's input and sound, and what goes where on its screen."""

import functools
import math

import pygame

from carom import Ball, Events, Hit
from ..shell import Button, Canvas, Game, Menu, Slider, Tone, contains, loudness
from ..shell.menu import NUMBER_KEYS
from . import arena, panel, tools, tour
from .arena import Arena
from .decoration import CORNER
from .rules import TITLES, Playground
from .tools import TOOLS, Blast, Tool

_BOOM = Tone(pitch=95, seconds=0.9, noise=0.6, slide=0.3)
_PLACE = Tone(pitch=520, seconds=0.05, noise=0.1)
# In px/s: a hit this fast is as loud as any, and a slower one than this is silent.
_LOUDEST = 900
_QUIETEST = 25
# A pile makes thousands of events a frame. Only this many are looked at, for sound and sparks.
_SAMPLE = 8
_VOICES = 2
# In seconds of the past for each second that an arrow is held.
_SCRUB_RATE = 2
_DEMO_MEMORY = 0.2
_TOOL_KEYS = {key: TOOLS[place] for key, place in (NUMBER_KEYS | {pygame.K_0: 9, pygame.K_KP0: 9}).items()}


class Sandbox(Game):
    """`balls` starts it at once in a pit of that many, which are kept awake."""

    title = "Sandbox"
    hint_bottom = 600
    controls = (
        ("0-9", "tool"),
        ("Right-click", "erase"),
        ("Wheel", "size"),
        ("Left/Right", "scrub time"),
        ("Space", "freeze"),
        ("Tab", "next scene"),
        ("C", "clear balls"),
    )

    def __init__(self, seed: int, demo: bool, balls: int | None = None) -> None:
        super().__init__(seed, demo and balls is None)
        if self.demo:
            self.play = play = Playground(seed, tour.PIT_BALLS, _DEMO_MEMORY)
            play.script = tour.tour(play)
        else:
            self.play = play = Playground(seed, balls)
        self._arena = Arena(play)
        self._timeline = panel.Timeline(play)
        self._size = Slider("SIZE", panel.SIZE_AT, panel.WIDTH - 16, 1, 4, 1, "{:.1f}")
        self.sliders += [self._size, self._timeline]
        self._button: int | None = None
        self._shown_timings, self._timings_age = self.timings, 0.0
        self._lay_out()
        if not demo and balls is None:
            lines = ["Pour balls, draw walls, blow it all up, and rewind.", "Pick a scene to play in."]
            self.menu = Menu(
                self.title, lines, [(button.label, button.action) for button in self._scenes.values()]
            )

    def _lay_out(self) -> None:
        self._scenes = {
            scene: Button(title, panel.grid(panel.SCENES_TOP, index), functools.partial(self._open, scene))
            for index, (scene, title) in enumerate(TITLES.items())
        }
        self._tools = {
            tool: Button(
                f"{(index + 1) % 10}  {tool.name}",
                panel.grid(panel.TOOLS_TOP, index),
                functools.partial(self._take, tool),
            )
            for index, tool in enumerate(TOOLS)
        }
        self._freeze = Button("Freeze", panel.FREEZE, self._toggle_frozen)
        clear = Button("Clear", panel.CLEAR, self._clear)
        self.buttons += [*self._scenes.values(), *self._tools.values(), self._freeze, clear]

    # ---- Actions. Each takes over from the demo.

    def _take_over(self) -> None:
        if self.demo:
            self.demo = self.play.frozen = False
            self.play.script = iter(())
            self.play.memory = 1
            self.play.release()

    def _open(self, scene: str) -> None:
        self._take_over()
        self.play.open(scene)
        if scene == "cradle":
            self._take(tools.GRAB)

    def _take(self, tool: Tool) -> None:
        self._take_over()
        self.play.tool = tool

    def _toggle_frozen(self) -> None:
        self._take_over()
        self.play.frozen = not self.play.frozen

    def _clear(self) -> None:
        self._take_over()
        self.play.clear()

    # ---- The frame

    def handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                if contains(arena.RECT, event.pos):
                    self._take_over()
                    self._button = event.button
                    self._follow_mouse()
                    self.play.press(tools.ERASE if event.button == pygame.BUTTON_RIGHT else None)
            case pygame.MOUSEBUTTONUP if event.button == self._button:
                self._follow_mouse()
                self._let_go()
            case pygame.WINDOWFOCUSLOST if self._button:
                self._let_go()
            case pygame.MOUSEWHEEL:
                self._take_over()
                self._size.value = min(max(self._size.value + event.y / 4, self._size.low), self._size.high)
            case pygame.KEYDOWN:
                self._press_key(event.key, event.mod)

    def _let_go(self) -> None:
        self._button = None
        self.play.release()

    def _press_key(self, key: int, modifiers: int) -> None:
        if key in _TOOL_KEYS:
            self._take(_TOOL_KEYS[key])
        elif key == pygame.K_SPACE:
            self._toggle_frozen()
        elif key == pygame.K_c:
            self._clear()
        elif key == pygame.K_TAB and not modifiers & pygame.KMOD_ALT:
            scenes, step = list(TITLES), -1 if modifiers & pygame.KMOD_SHIFT else 1
            self._open(scenes[(scenes.index(self.play.scene) + step) % len(scenes)])

    def _follow_mouse(self) -> None:
        self.play.move(self.mouse - CORNER)
        # In steps, so that balls come in few sizes.
        self.play.hand.size = round(4 * self._size.value) / 4

    def update(self, dt: float) -> None:
        play = self.play
        scrub_way = (pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held) if not self.menu else 0
        if scrub_way or self._timeline.held or self._size.held:
            self._take_over()
        if self.demo:
            self._size.value = play.hand.size
        else:
            self._follow_mouse()
            if scrub_way:
                play.scrub(play.time + scrub_way * _SCRUB_RATE * dt)
            elif not self._timeline.held:
                play.stop_scrubbing()
        hits = [hit for events in play.update(dt) for hit in _sample(events)]
        # A ball that is held against a wall hits it anew each tick.
        hits = [hit for hit in hits if hit.ball is not play.hand.holding or isinstance(hit.other, Ball)]
        self._follow_scene()
        self._arena.update(dt, hits)
        loudest = sorted(hits, key=_strength)[-_VOICES:]
        self.sounds += [(_tone(hit), _strength(hit)) for hit in loudest if hit.speed > _QUIETEST]
        self._take_news()
        # Figures that changed every frame could not be read.
        self._timings_age += dt
        if self._timings_age > 0.25:
            self._shown_timings, self._timings_age = self.timings, 0

    def _follow_scene(self) -> None:
        if self._arena.world is not self.play.world:
            self._arena = Arena(self.play)

    def _take_news(self) -> None:
        for news in self.play.hand.news:
            match news:
                case str():
                    self.say(news)
                case Blast():
                    self._arena.show(news)
                    self.sounds.append((_BOOM, 0.6 + news.radius / 700))
                case _:
                    self.sounds.append((_PLACE, 0.25))
        self.play.hand.news.clear()

    def draw(self, canvas: Canvas) -> None:
        play = self.play
        # Buttons work while the game is paused, when there is no update to follow them.
        self._follow_scene()
        for scene, button in self._scenes.items():
            button.selected = scene == play.scene
        for tool, button in self._tools.items():
            button.selected = tool is play.tool
        self._freeze.selected = play.frozen
        has_hand = self.demo or play.hand.pressed or contains(arena.RECT, self.mouse)
        self._arena.draw(canvas, hand=has_hand and not self.menu, pointer=self.demo)
        panel.draw(canvas, play, self._shown_timings)


def _sample(events: Events) -> list[Hit]:
    return [event for event in events[:: math.ceil(len(events) / _SAMPLE) or 1] if isinstance(event, Hit)]


def _tone(hit: Hit) -> Tone:
    """Bigger balls ring lower, and walls duller. The pitches are few, so that their sounds are cached."""
    pitch = 4400 * 2 ** (-round(2 * math.log2(hit.ball.radius)) / 6)
    if isinstance(hit.other, Ball):
        return Tone(pitch, seconds=0.045, noise=0.3)
    return Tone(pitch / 4, seconds=0.08, noise=0.15)


def _strength(hit: Hit) -> float:
    return loudness(hit.speed / _LOUDEST) * loudness(hit.ball.radius / 16)
