"""Pool's menus, turns and sounds, and what goes where on its screen."""

import functools
import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

import pygame

from carom import Ball, Event, Hit, Removed, Vec2
from ..shell import Button, Canvas, Game, Menu, Tone, loudness
from . import commentary, panel
from .computer import REGULAR, SHARK, STRENGTHS, Strength
from .guide import Guide
from .match import REPLAY_PACE, Match
from .person import Person
from .players import Computer, Player
from .rules import EIGHT_BALL, NINE_BALL, Rules
from .scoreboard import draw_scoreboard, draw_status
from .strokes import Stroke
from .view import View

Seats: TypeAlias = tuple[Strength | None, ...]
"""Who plays: None is a person, and one alone is practice."""

_CLICK = Tone(pitch=2300, seconds=0.045, noise=0.25)
_THUD = Tone(pitch=120, seconds=0.15, noise=0.08)
_TAP = Tone(pitch=620, seconds=0.06, noise=0.35)
_DROP = Tone(pitch=210, seconds=0.3, noise=0.15, slide=0.5)
_FOUL = Tone(pitch=300, seconds=0.4, slide=0.7)
_CHIME = Tone(pitch=660, seconds=0.9, slide=1.5)
# In m/s: a hit this fast is as loud as any.
_LOUDEST = 5
_HURRY = 4
# In seconds: how long a demo shows who won.
_RESULT_SHOWN = 3
_OPENING = Stroke(speed=8)
_OTHER = {EIGHT_BALL: NINE_BALL, NINE_BALL: EIGHT_BALL}


class Pool(Game):
    title = "Pool"
    touch_controls = (
        ("Tap", "aim"),
        ("Slide sideways", "fine aim"),
        ("Pull back and let go", "shoot"),
        ("Drag the small cue", "raise it"),
    )

    def __init__(self, seed: int, demo: bool, rules: Rules = EIGHT_BALL) -> None:
        super().__init__(seed, demo)
        self.shows_guide = True
        self._games = 0
        self._since_end = 0.0
        self._start((SHARK, REGULAR) if demo else (None, None), rules)
        actions: dict[str, Callable[[], None]] = {"Guide (G)": self._switch_guide, "Replay (V)": self._replay}
        self._keys: dict[int, Callable[[], None]] = {pygame.K_g: self._switch_guide, pygame.K_v: self._replay}
        if demo:
            actions["Other game (N)"] = self._keys[pygame.K_n] = self._play_again
        else:
            actions["Undo (U)"] = self._keys[pygame.K_u] = self._undo
            actions["New game (N)"] = self._keys[pygame.K_n] = self._offer_modes
            self.controls = (
                ("Drag back", "shoot"),
                ("Shift", "fine aim"),
                ("Arrows", "aim, power"),
                ("WASD", "tip"),
                ("E Q", "raise, lower cue"),
                ("Space", "shoot"),
            )
            self._offer_modes()
        for row, (label, action) in enumerate(actions.items()):
            self.buttons.append(
                Button(label, (panel.LEFT, panel.BUTTONS_TOP + 46 * row, panel.WIDTH, 38), action)
            )
        self.buttons[0].selected = True

    @property
    def has_stakes(self) -> bool:
        return bool(self.match.turns) and not (self.demo or self.match.standing.ending)

    def lasting_options(self) -> dict[str, object]:
        return {} if self.demo else {"rules": self.match.standing.rules}

    def handle(self, event: pygame.event.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key in self._keys:
            self._keys[key]()
        elif self.match.is_replay and (key == pygame.K_SPACE or event.type == pygame.MOUSEBUTTONDOWN):
            self.match.finish()
        elif self.match.is_ready and isinstance(self.player, Person):
            self.player.handle(event)
        self._follow()

    def update(self, dt: float) -> None:
        match = self.match
        if self.menu:
            return
        if match.is_rolling and pygame.K_f in self.held:
            dt *= _HURRY
        events: Sequence[Event] = ()
        if match.is_ready:
            self.player.update(dt)
        elif match.is_rolling:
            was_waiting = match.clock <= 0
            events = match.update(dt)
            self.sounds += filter(None, map(_sound, events))
            if was_waiting and match.clock > 0:
                self.sounds.append((_TAP, loudness(match.turns[-1].stroke.speed / _LOUDEST)))
        else:
            self._show_result(dt)
        self._view.update(dt * REPLAY_PACE if match.is_replay else dt, events)
        self._follow()
        self._update_guide()

    def draw(self, canvas: Canvas) -> None:
        match = self.match
        draw_scoreboard(canvas, match.standing, self._names)
        is_foul = match.is_ready and bool(match.standing.foul) and not match.standing.is_practice
        advise = commentary.touch_prompt if self.is_touched else commentary.prompt
        prompt = "" if self.demo and not match.is_ready else advise(match, self.player, self._names)
        draw_status(canvas, commentary.news(match, self._names), prompt, is_foul)
        self._view.draw(canvas, self.player, self.guide)
        panel.draw_panel(canvas, match.turns[-1].stroke if match.is_rolling else self.player.stroke)

    def _start(self, seats: Seats, rules: Rules) -> None:
        """Players take turns to break."""
        self._seats, self._names = seats, _names(seats)
        self._match_seed = self.seed + 1000 * self._games
        standing = rules.opening(self._games % len(seats), is_practice=len(seats) == 1)
        self.match = Match(self._match_seed, standing)
        self._view = View(self.match)
        self.guide: Guide | None = None
        self._guided: tuple[Vec2, Stroke] | None = None
        self._next_player(_OPENING)

    def _next_player(self, stroke: Stroke) -> None:
        """Bring whoever is next to the table."""
        match = self.match
        self._shots, self._since_end, self._guided = len(match.turns), 0.0, None
        if strength := self._seats[match.standing.player]:
            chance = random.Random(f"{self._match_seed} {self._shots}")
            self.player: Player = Computer(match, stroke, strength, chance)
        else:
            self.player = Person(match, stroke, self)
        self.say(commentary.warning(match.standing, self._names) if match.standing.is_on_last_foul else "")

    def _follow(self) -> None:
        """Move on once a new shot has come to rest."""
        match = self.match
        if match.is_rolling or len(match.turns) == self._shots:
            return
        self._shots = len(match.turns)
        if match.standing.ending:
            self.sounds.append((_CHIME, 0.6))
            return
        self._next_player(_OPENING if match.standing.is_break else Stroke(self.player.stroke.angle))
        if match.standing.foul:
            self.sounds.append((_FOUL, 0.4))
        if isinstance(self.player, Person):
            self.player.face_mouse()

    def _show_result(self, dt: float) -> None:
        """Leave the last position in view for a moment."""
        before, self._since_end = self._since_end, self._since_end + dt
        if self.demo and self._since_end >= _RESULT_SHOWN:
            self._play_again()
        elif not self.demo and before < 1 <= self._since_end:
            title, why = commentary.verdict(self.match, self._names)
            choices = [
                ("Play again", self._play_again),
                ("Replay the last shot", self._replay),
                ("Undo the last shot", self._undo),
                ("Another kind of game", self._offer_modes),
            ]
            self.menu = Menu(title, [why], choices)

    def _update_guide(self) -> None:
        match, player = self.match, self.player
        if (
            not (self.shows_guide and match.is_ready and player.has_aimed and player.carried is None)
            or player.is_calling
        ):
            self.guide = self._guided = None
        elif (aim := (match.cue_ball.position, player.stroke)) != self._guided:
            self.guide, self._guided = Guide.of(match.world, player.stroke, match.standing.is_break), aim

    def _offer_modes(self, rules: Rules | None = None) -> None:
        rules = rules or self.match.standing.rules
        self.player.let_go()
        modes: list[tuple[str, Seats]] = [
            (f"Play the computer: {each.name}", (None, each)) for each in STRENGTHS
        ]
        modes += [("Two players", (None, None)), ("Practice", (None,))]
        choices: list[tuple[str, Callable[[], None]]] = [
            (label, functools.partial(self._choose, seats, rules)) for label, seats in modes
        ]
        if self.match.turns and not self.match.standing.ending:
            choices.append(("Back to this game", lambda: None))
        other = _OTHER[rules]
        choices.append((f"Switch to {other.name.lower()}", functools.partial(self._offer_modes, other)))
        self.menu = Menu(rules.name, rules.summary, choices)

    def _choose(self, seats: Seats, rules: Rules) -> None:
        # A new rack, and the first player's break.
        self._games += 2 - self._games % 2 if self.match.turns else self._games % 2
        self._start(seats, rules)

    def _play_again(self) -> None:
        """A demo plays the two games by turns."""
        rules = self.match.standing.rules
        self._games += 1
        self._start(self._seats, _OTHER[rules] if self.demo else rules)

    def _switch_guide(self) -> None:
        self.shows_guide = self.buttons[0].selected = not self.shows_guide

    def _replay(self) -> None:
        if not self.match.turns:
            self.say("There is no shot to replay yet")
            return
        self.player.let_go()
        self.match.finish()
        self._follow()
        self._since_end = 0
        self.match.replay()

    def _undo(self) -> None:
        """Back to the last stroke that a person played, past any of the computer's."""
        match = self.match
        if all(self._seats[turn.before.standing.player] for turn in match.turns):
            self.say("There is no shot of yours to undo")
            return
        turn = match.undo()
        while self._seats[match.standing.player]:
            turn = match.undo()
        self._next_player(turn.stroke)


def _names(seats: Seats) -> list[str]:
    if seats == (None, None):
        return ["Player 1", "Player 2"]
    return [seat.name if seat else commentary.YOU for seat in seats]


def _sound(event: Event) -> tuple[Tone, float] | None:
    if isinstance(event, Hit):
        return _CLICK if isinstance(event.other, Ball) else _THUD, loudness(event.speed / _LOUDEST)
    if isinstance(event, Removed) and isinstance(event.thing, Ball):
        return _DROP, loudness((1 + event.thing.speed) / _LOUDEST)
    return None
