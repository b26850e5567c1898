"""The base class of both kinds of player, and the computer's way of lining up and playing its shot."""

import math
import random

from carom import Vec2
from .computer import Plan, Strength, think
from .match import Match
from .strokes import Stroke

# The search is counted in batches of trials, so the frame rate changes when it ends, but never its result.
_TRIALS_A_SECOND = 100
_MOST_TRIALS_A_FRAME = 10
# In seconds.
_LINING_UP = 1.0
_LINING_UP_A_BREAK = 0.15
_DRAWING_BACK = 0.5
_SWING = 0.14


class Player:
    """One visit to the table, up to one stroke."""

    def __init__(self, match: Match, stroke: Stroke) -> None:
        self.match = match
        self.stroke = stroke
        self.pull = 0.0
        """How far the cue is drawn back, from 0 to 1."""
        self.carried: Vec2 | None = None
        """Where the cue ball is being held over the table."""
        self.has_aimed = True
        """Whether there is a stroke for the guide to show."""

    @property
    def is_calling(self) -> bool:
        """Whether a pocket must be picked before anything else."""
        return False

    def update(self, dt: float) -> None:
        """Let time pass."""

    def let_go(self) -> None:
        """Cancel a pull of the cue, without a stroke."""


class Computer(Player):
    def __init__(self, match: Match, stroke: Stroke, strength: Strength, chance: random.Random) -> None:
        super().__init__(match, stroke)
        self.has_aimed = False
        self._search = think(match, strength, chance)
        self._plan = Plan(match.cue_ball.position, stroke)
        self.is_thinking = True
        self._clock = 0.0
        self._wait = _LINING_UP_A_BREAK if match.standing.is_break else _LINING_UP

    def update(self, dt: float) -> None:
        self._clock += dt
        self._think()
        if not self.is_thinking and self._clock >= self._wait + _DRAWING_BACK:
            self.stroke = self._plan.stroke
            self._plan.play(self.match)
        elif not self.is_thinking and self._clock >= self._wait * 0.7:
            self._draw_back()
        else:
            self._swing(1 - math.exp(-dt / _SWING))

    def _think(self) -> None:
        for _ in range(_MOST_TRIALS_A_FRAME):
            if not self.is_thinking or self._clock < 1 / _TRIALS_A_SECOND:
                return
            self._clock -= 1 / _TRIALS_A_SECOND
            try:
                self._plan = next(self._search)
            except StopIteration as decision:
                self._plan, self.is_thinking = decision.value, False
                self.match.called = self._plan.called

    def _swing(self, share: float) -> None:
        """Move the cue, and a ball in hand, toward the best plan so far."""
        now, wanted = self.stroke, self._plan.stroke
        self.stroke = Stroke(
            now.angle + math.remainder(wanted.angle - now.angle, math.tau) * share,
            now.speed + (wanted.speed - now.speed) * share,
            now.tip + (wanted.tip - now.tip) * share,
            now.elevation + (wanted.elevation - now.elevation) * share,
        )
        if self.match.standing.in_hand:
            held = self.carried or self.match.cue_ball.position
            self.carried = held + (self._plan.origin - held) * share

    def _draw_back(self) -> None:
        if not self.has_aimed and self.match.standing.in_hand:
            self.match.place(self._plan.origin)
        self.stroke, self.carried, self.has_aimed = self._plan.stroke, None, True
        drawn = max(self._clock - self._wait, 0) / _DRAWING_BACK
        self.pull = self.stroke.power * math.sin(drawn * math.pi / 2)
