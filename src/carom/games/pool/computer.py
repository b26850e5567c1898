"""The computer's choice of shot: it picks likely pots by eye, and has `simulate` play each in many ways."""

import itertools
import math
import random
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from carom import Outcomes, Vec2, billiards, simulate
from .match import Match
from .pots import Pot, from_a_pocket, open_combinations, open_pots
from .rules import CUE, Shot, Standing, judge
from .strokes import FASTEST, RADIUS, TABLE, Stroke, balls_on, run_out


class Strength(NamedTuple):
    name: str
    wobble: float
    """The standard deviation of its aim, in radians."""
    breaks: int
    """How many it tries."""
    pots: int
    """How many it considers."""
    speeds: tuple[float, ...]
    heights: tuple[float, ...]
    escapes: int
    """How many batches of other strokes it tries when no pot works."""
    finalists: int
    """How many of its best plans it has the referee judge."""
    foresight: float
    """How much it cares where the cue ball stops, from 0 to 1."""
    combinations: int
    """How many ways to an early 9 it considers."""
    curves: bool
    """Whether it raises the cue to get round a ball."""


NOVICE = Strength("Novice", 0.022, 1, 2, (2.2,), (0.1,), 2, 2, 0, 1, False)
REGULAR = Strength("Regular", 0.005, 2, 3, (1.4, 2.6), (0.3, 0, -0.3), 6, 6, 0.5, 2, False)
SHARK = Strength("Shark", 0.0005, 30, 5, (1.2, 2, 3.2), (0.4, 0.15, -0.15, -0.45), 30, 30, 1, 3, True)
STRENGTHS = (NOVICE, REGULAR, SHARK)

# What each result is worth. The lie of the balls afterwards adds or takes up to 1. A win is not
# worth much more than a pot, or it would give up a good run for a long shot at the 9.
_WIN, _POT, _FOUL, _LOSS = 3.5, 2, -2.5, -20
# In its wobbles: the errors with which each plan is played, to see how much it forgives.
_ERRORS = (0, -0.7, 0.7, -1.6, 1.6)
_ESCAPES_A_BATCH = 15
# How many more batches it tries, at most, while all that it has found are fouls.
_LAST_RESORTS = 8
# In metres. A ball this near to a pocket may go in from a glancing blow.
_HANGING = 0.2


class Plan(NamedTuple):
    origin: Vec2
    stroke: Stroke
    called: int | None = None

    def play(self, match: Match) -> None:
        if match.standing.in_hand:
            match.place(self.origin)
        match.called = self.called
        match.shoot(self.stroke)


Search: TypeAlias = Generator[Plan, None, Plan]


def think(match: Match, strength: Strength, chance: random.Random) -> Search:
    """Yields its best plan so far after each batch of trials, and returns the one that its hand will play."""
    strength = strength._replace(wobble=strength.wobble / 4) if match.standing.is_break else strength
    plan = yield from _Searcher(match, strength, chance).run()
    return _off_line(plan, chance.gauss(0, strength.wobble))


def _off_line(plan: Plan, error: float) -> Plan:
    return plan._replace(stroke=plan.stroke._replace(angle=plan.stroke.angle + error))


class _Searcher:
    def __init__(self, match: Match, strength: Strength, chance: random.Random) -> None:
        self._match, self._strength, self._chance = match, strength, chance
        self._standing = match.standing
        self._world = match.world.copy()
        self._start = self._world.snapshot()
        self._balls = balls_on(self._world)
        self._origin = self._balls[CUE].position
        self._numbers = list(self._balls)
        self._worths: dict[Plan, float] = {}
        self._risks: dict[Plan, float] = {}

    def run(self) -> Search:
        for plans in self._breaks() if self._standing.is_break else self._batches():
            self._rehearse(plans)
            yield self._ranked()[0]
        if self._standing.is_break:
            return self._ranked()[0]
        judged: dict[Plan, float] = {}
        for plan in self._ranked()[: self._strength.finalists]:
            worth, called = self._try(plan)
            self._world.restore(self._start)
            # The referee sees only the true stroke, so what the errors cost is taken off.
            judged[plan._replace(called=called)] = worth - self._risks[plan]
            yield max(judged, key=judged.__getitem__)
        return max(judged, key=judged.__getitem__)

    def _ranked(self) -> list[Plan]:
        return sorted(self._worths, key=self._worths.__getitem__, reverse=True)

    def _breaks(self) -> Iterator[list[Plan]]:
        for _ in range(self._strength.breaks):
            origin = Vec2(TABLE.head_string - RADIUS, TABLE.width * self._chance.uniform(0.3, 0.7))
            apex = TABLE.foot_spot + Vec2(0, RADIUS * self._chance.uniform(-0.3, 0.3))
            yield [Plan(origin, Stroke((apex - origin).angle, FASTEST, Vec2(0, -0.1)))]

    def _batches(self) -> Iterator[list[Plan]]:
        strength, standing = self._strength, self._standing
        pots = self._playable(open_pots(self._world, standing.targets, standing.in_hand), strength.pots)
        for pot, speed in itertools.product(pots, strength.speeds):
            strokes = [Stroke(pot.angle(), speed, Vec2(0, height)) for height in strength.heights]
            yield [self._allowing_for_throw(pot, stroke) for stroke in strokes]
        yield from map(self._best_of, self._early_wins())
        escapes = self._escapes()
        for batch in range(strength.escapes + _LAST_RESORTS):
            enough = 0.5 * _POT if batch < strength.escapes else 0.25 * _FOUL
            if max(self._worths.values(), default=_LOSS) < enough:
                yield self._best_of(list(itertools.islice(escapes, _ESCAPES_A_BATCH)))

    def _playable(self, pots: Iterable[Pot], count: int) -> list[Pot]:
        allowed = (pot for pot in pots if not self._standing.in_hand or self._match.can_place(pot.origin))
        return list(itertools.islice(allowed, count))

    def _best_of(self, plans: list[Plan]) -> list[Plan]:
        return [plans[index] for index in np.argsort(-self._rough_worths(plans), kind="stable")[:2]]

    def _rehearse(self, plans: list[Plan]) -> None:
        shaky = [_off_line(plan, error * self._strength.wobble) for plan in plans for error in _ERRORS]
        for plan, worths in zip(plans, self._rough_worths(shaky).reshape(len(plans), -1), strict=True):
            self._worths[plan] = worths.mean()
            self._risks[plan] = worths[0] - worths.mean()

    def _rough_worths(self, plans: list[Plan]) -> NDArray[np.float64]:
        strokes = [plan.stroke for plan in plans]
        launch = billiards.stroke(
            [stroke.ball_speed for stroke in strokes],
            [stroke.direction for stroke in strokes],
            side=[-stroke.tip.x for stroke in strokes],
            height=[stroke.tip.y for stroke in strokes],
            elevation=[stroke.elevation for stroke in strokes],
        )
        origins = [plan.origin for plan in plans]
        outcomes = simulate(self._world, self._balls[CUE], position=origins, threads=1, **launch)
        shots = (self._rough_shot(outcomes, index) for index in range(len(plans)))
        return np.array([self._worth(judge(self._standing, shot, self._call(shot))) for shot in shots])

    def _rough_shot(self, outcomes: Outcomes, index: int) -> Shot:
        """A guess that spares it the events, which are slow: any ball that moves reaches a cushion."""
        moved = frozenset(itertools.compress(self._numbers, outcomes.hit_counts[index].tolist())) - {CUE}
        first = next(itertools.compress(self._numbers, outcomes.ids == outcomes.first_hit[index]), None)
        if first is None:
            # It met a cushion first. Only the events can tell a right ball from a wrong one after that.
            if moved & self._standing.targets and moved - self._standing.targets:
                return Shot.seen(outcomes.events(index), TABLE)
            first = min(moved, default=None)
        potted = itertools.compress(self._numbers, outcomes.removed[index].tolist())
        return Shot(first, moved, dict.fromkeys(potted, 0))

    def _call(self, shot: Shot) -> int | None:
        """The pocket that it would have been best to name."""
        return shot.potted.get(self._standing.rules.decider, 0) if self._standing.must_call else None

    def _worth(self, after: Standing) -> float:
        # With its many tries it could often find a break that pots the 9, and leave nobody a game.
        if after.ending and not self._standing.is_break:
            return _WIN if after.winner == self._standing.player else _LOSS
        if after.foul:
            return _FOUL
        return _POT if after.player == self._standing.player else 0

    def _allowing_for_throw(self, pot: Pot, stroke: Stroke) -> Plan:
        """Friction throws a cut ball off its line. See by how much, and aim off by the same."""
        self._strike(Plan(pot.origin, stroke))
        self._world.step(3, until=pot.ball)
        sent = pot.ball.velocity
        self._world.restore(self._start)
        throw = math.atan2(pot.line.cross(sent), pot.line.dot(sent))
        stroke = stroke._replace(angle=pot.angle(-throw)) if abs(throw) < 0.15 else stroke
        return Plan(pot.origin, stroke, pot.pocket if self._standing.must_call else None)

    def _early_wins(self) -> Iterator[list[Plan]]:
        """Fans of strokes at the lowest ball that may pot the 9: with that ball, or with the cue ball."""
        standing, count = self._standing, self._strength.combinations
        first, decider = standing.next_ball, standing.rules.decider
        if first is None or first == decider:
            return
        for pot in self._playable(open_combinations(self._world, first, decider, standing.in_hand), count):
            # Both hits throw their ball a little, so the aim is found by trial, from the middle outward.
            turns = sorted((0.006 * step for step in range(-12, 13)), key=abs)
            yield [Plan(pot.origin, Stroke(pot.angle(turn), 2.8, Vec2(0, -0.1))) for turn in turns]
        if from_a_pocket(self._balls[decider].position) < _HANGING:
            for _ in range(2 * count):
                yield [self._direct(self._balls[first].position) for _ in range(_ESCAPES_A_BATCH)]

    def _escapes(self) -> Iterator[Plan]:
        """Strokes of every kind at each target in turn, from the nearest."""
        kinds = [self._direct, self._kick, self._direct, self._kick, self._anywhere]
        kinds += [self._curve] * self._strength.curves
        targets = [self._balls[number].position for number in sorted(self._standing.targets)]
        for target in itertools.cycle(sorted(targets, key=lambda target: (target - self._origin).length)):
            yield from (kind(target) for kind in kinds)

    def _direct(self, target: Vec2) -> Plan:
        """Thick or thin. With ball in hand, it is from somewhere close by."""
        chance = self._chance
        near = target + Vec2.from_polar(chance.uniform(0.1, 0.3), chance.uniform(0, math.tau))
        origin = near if self._match.can_place(near) else self._origin
        line = target - origin
        angle = line.angle + chance.uniform(-1.8, 1.8) * RADIUS / line.length
        return Plan(origin, Stroke(angle, chance.uniform(0.8, 3.5), Vec2(0, chance.choice((0.3, 0, -0.3)))))

    def _kick(self, target: Vec2) -> Plan:
        """At the target's image in one cushion or two. A real rebound is not quite a mirror's."""
        chance = self._chance
        x, y = target
        xs = (x, 2 * RADIUS - x, 2 * (TABLE.length - RADIUS) - x)
        ys = (y, 2 * RADIUS - y, 2 * (TABLE.width - RADIUS) - y)
        # A single cushion is twice as likely as two.
        across, down = chance.choice([(0, 1), (0, 2), (1, 0), (2, 0)] * 2 + [(1, 1), (1, 2), (2, 1), (2, 2)])
        angle = (Vec2(xs[across], ys[down]) - self._origin).angle + chance.gauss(0, 0.05)
        return Plan(self._origin, Stroke(angle, chance.uniform(1.8, 4), Vec2(0, 0.2)))

    def _curve(self, target: Vec2) -> Plan:
        """Aimed to one side of the target, with the spin that bends it back."""
        chance = self._chance
        side = chance.choice((-1, 1))
        angle = (target - self._origin).angle - side * chance.uniform(0.08, 0.35)
        stroke = Stroke(angle, chance.uniform(2, 3.5), Vec2(0.45 * side, 0), chance.uniform(0.4, 0.9))
        return Plan(self._origin, stroke)

    def _anywhere(self, _: Vec2) -> Plan:
        chance = self._chance
        return Plan(self._origin, Stroke(chance.uniform(0, math.tau), chance.uniform(2, 4), Vec2(0, 0.2)))

    def _strike(self, plan: Plan) -> None:
        self._balls[CUE].position = plan.origin
        plan.stroke.play(self._balls[CUE])

    def _try(self, plan: Plan) -> tuple[float, int | None]:
        """What the plan is worth, and the pocket to call for it."""
        self._strike(plan)
        shot = run_out(self._world)
        called = self._call(shot) if plan.called is None else plan.called
        after = judge(self._standing, shot, called)
        worth = self._worth(after)
        if self._strength.foresight and not (after.ending or after.foul):
            next_pot = next(open_pots(self._world, after.targets), None)
            lie = self._strength.foresight * next_pot.ease if next_pot else 0
            worth += lie if after.player == self._standing.player else -lie
        return worth, called
