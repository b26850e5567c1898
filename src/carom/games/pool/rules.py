"""The rules of eight-ball and nine-ball. They judge an account of a shot, and know nothing of the screen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal, Self

from carom import Event, Hit, Removed
from carom.billiards import PoolBall, Table

CUE = 0
EIGHT = 8
NINE = 9
SOLIDS = frozenset(range(1, 8))
STRIPES = frozenset(range(9, 16))
RACK = SOLIDS | STRIPES | {EIGHT}
_CUSHIONS_ON_A_BREAK = 4


class Foul(Enum):
    SCRATCH = "the cue ball went down"
    NO_HIT = "no ball was hit"
    WRONG_BALL = "a wrong ball was hit first"
    NO_CUSHION = "nothing reached a cushion"
    WEAK_BREAK = "a break must pot a ball or send four to a cushion"


class Ending(Enum):
    EIGHT_POTTED = "potted the 8 in the called pocket"
    EIGHT_EARLY = "potted the 8 too early"
    EIGHT_ON_A_FOUL = "potted the 8 on a foul"
    EIGHT_UNCALLED = "potted the 8 in a pocket that was not called"
    NINE_POTTED = "potted the 9"
    NINE_ON_THE_BREAK = "potted the 9 on the break"
    THREE_FOULS = "fouled three times in a row"
    CLEARED = "cleared the table"


_WINS = (Ending.EIGHT_POTTED, Ending.NINE_POTTED, Ending.NINE_ON_THE_BREAK, Ending.CLEARED)


@dataclass(frozen=True)
class Shot:
    """What a referee sees. Balls go by their numbers."""

    first_hit: int | None = None
    cushioned: frozenset[int] = frozenset()
    """The balls that met a cushion after the first hit."""
    potted: Mapping[int, int] = field(default_factory=dict)
    """Each ball that dropped, in order, and the index of its pocket."""

    @classmethod
    def seen(cls, events: Iterable[Event], table: Table) -> Self:
        first_hit, cushioned, potted = None, set(), {}
        for event in events:
            match event:
                case Hit(ball=PoolBall() as ball, other=PoolBall() as other):
                    if first_hit is None and CUE in (ball.number, other.number):
                        first_hit = max(ball.number, other.number)
                case Hit(ball=PoolBall() as ball) if first_hit is not None:
                    cushioned.add(ball.number)
                case Removed(thing=PoolBall() as ball):
                    potted[ball.number] = table.pockets.index(event.by)
        return cls(first_hit, frozenset(cushioned), potted)


class Rules(ABC):
    """What sets one game apart. `judge` has all that the games share."""

    name: str
    summary: tuple[str, ...]
    rack: Literal["eight_ball", "nine_ball"]
    balls: frozenset[int]
    decider: int
    """The ball that ends the game. If it drops and does not, it is spotted."""
    is_in_order: bool = False
    """Whether both players are on the lowest ball, and any ball that drops after it counts."""
    calls_pocket: bool = False
    racks_after_weak_break: bool = False
    fouls_to_lose: int | None = None

    def opening(self, player: int = 0, is_practice: bool = False) -> "Standing":
        return Standing(player, self.balls, is_practice=is_practice, rules=self)

    @abstractmethod
    def targets(self, standing: "Standing") -> frozenset[int]:
        """The balls that may be hit first."""

    @abstractmethod
    def ending(self, before: "Standing", foul: Foul | None, was_called: bool) -> Ending | None:
        """Of a shot that has potted the decider."""

    @abstractmethod
    def scored(self, before: "Standing", after: "Standing", shot: Shot) -> "Standing | None":
        """The standing if this fair shot keeps the turn, or else None."""


class _EightBall(Rules):
    name = "Eight-ball"
    summary = ("Pot your seven, solids or stripes.", "Then call a pocket, and pot the 8.")
    rack = "eight_ball"
    balls = RACK
    decider = EIGHT
    calls_pocket = True
    racks_after_weak_break = True

    def targets(self, standing: "Standing") -> frozenset[int]:
        if standing.is_break:
            return standing.balls
        return standing.balls & (standing.group(standing.player) or SOLIDS | STRIPES) or frozenset({EIGHT})

    def ending(self, before: "Standing", foul: Foul | None, was_called: bool) -> Ending | None:
        if before.is_break:
            return None
        if not before.must_call:
            return Ending.EIGHT_EARLY
        if foul:
            return Ending.EIGHT_ON_A_FOUL
        return Ending.EIGHT_POTTED if was_called else Ending.EIGHT_UNCALLED

    def scored(self, before: "Standing", after: "Standing", shot: Shot) -> "Standing | None":
        own = [number for number in shot.potted if number in before.targets]
        if own and before.solids_player is None and not before.is_break:
            return replace(after, solids_player=before.player if own[0] in SOLIDS else 1 - before.player)
        return after if own else None


class _NineBall(Rules):
    name = "Nine-ball"
    summary = ("Always hit the lowest ball first.", "Pot the 9 on any fair shot to win.")
    rack = "nine_ball"
    balls = frozenset(range(1, NINE + 1))
    decider = NINE
    is_in_order = True
    fouls_to_lose = 3

    def targets(self, standing: "Standing") -> frozenset[int]:
        return frozenset(sorted(standing.balls)[:1])

    def ending(self, before: "Standing", foul: Foul | None, was_called: bool) -> Ending | None:
        if foul:
            return None
        return Ending.NINE_ON_THE_BREAK if before.is_break else Ending.NINE_POTTED

    def scored(self, before: "Standing", after: "Standing", shot: Shot) -> "Standing | None":
        return after if shot.potted else None


EIGHT_BALL: Rules = _EightBall()
NINE_BALL: Rules = _NineBall()


@dataclass(frozen=True)
class Standing:
    """Where a game stands between shots. The players are 0 and 1."""

    player: int = 0
    """Whose turn it is; once the game is over, who had the last shot."""
    balls: frozenset[int] = RACK
    """The object balls on the table."""
    solids_player: int | None = None
    """None while the table is open."""
    is_break: bool = True
    in_hand: bool = True
    is_practice: bool = False
    foul: Foul | None = None
    """Of the shot before."""
    ending: Ending | None = None
    rules: Rules = EIGHT_BALL
    fouls: tuple[int, int] = (0, 0)
    """Each player's in a row, in a game that counts them."""

    def group(self, player: int) -> frozenset[int] | None:
        if self.solids_player is None:
            return None
        return SOLIDS if player == self.solids_player else STRIPES

    @property
    def targets(self) -> frozenset[int]:
        """The balls that may be hit first."""
        return self.balls if self.is_practice else self.rules.targets(self)

    @property
    def next_ball(self) -> int | None:
        """The one that must be hit first, in a game that takes them in order."""
        return min(self.targets, default=None) if self.rules.is_in_order and not self.is_practice else None

    @property
    def must_call(self) -> bool:
        return self.rules.calls_pocket and self.targets == {self.rules.decider} and not self.is_practice

    @property
    def is_on_last_foul(self) -> bool:
        """Whether a foul now would lose the game."""
        return self.fouls[self.player] + 1 == self.rules.fouls_to_lose

    @property
    def winner(self) -> int | None:
        if self.ending is None:
            return None
        return self.player if self.ending in _WINS else 1 - self.player


def judge(before: Standing, shot: Shot, called: int | None = None) -> Standing:
    """The standing after a shot. `called` is the index of the pocket that was named for the 8."""
    rules = before.rules
    after = replace(before, balls=before.balls.difference(shot.potted), is_break=False)
    if before.is_practice:
        foul = Foul.SCRATCH if CUE in shot.potted else None
        return replace(after, foul=foul, ending=None if after.balls else Ending.CLEARED)

    foul = _foul(before, shot)
    if foul is Foul.WEAK_BREAK and rules.racks_after_weak_break:
        return replace(rules.opening(1 - before.player), foul=foul)
    after = replace(after, foul=foul, in_hand=foul is not None, fouls=_counted(before, foul))
    if rules.decider in shot.potted:
        if ending := rules.ending(before, foul, shot.potted[rules.decider] == called):
            return replace(after, ending=ending)
        after = replace(after, balls=after.balls | {rules.decider})
    if foul and before.is_on_last_foul:
        return replace(after, ending=Ending.THREE_FOULS)
    kept = None if foul else rules.scored(before, after, shot)
    return kept or replace(after, player=1 - before.player)


def _foul(before: Standing, shot: Shot) -> Foul | None:
    is_weak = not shot.potted.keys() - {CUE} and len(shot.cushioned - {CUE}) < _CUSHIONS_ON_A_BREAK
    if before.is_break and is_weak:
        return Foul.WEAK_BREAK
    if CUE in shot.potted:
        return Foul.SCRATCH
    if shot.first_hit is None:
        return Foul.NO_HIT
    if shot.first_hit not in before.targets:
        return Foul.WRONG_BALL
    if not shot.cushioned and not shot.potted:
        return Foul.NO_CUSHION
    return None


def _counted(before: Standing, foul: Foul | None) -> tuple[int, int]:
    run = before.fouls[before.player] + 1 if foul and before.rules.fouls_to_lose else 0
    return (before.fouls[0], run) if before.player else (run, before.fouls[1])
