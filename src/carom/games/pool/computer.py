"""The computer's choice of shot: it picks likely pots by eye, and has `simulate` play each in many ways."""

import itertools
import math
import random
from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from carom import Vec2, simulate
from .match import Match
from .pots import Pot, open_pots
from .rules import CUE, EIGHT, judge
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


NOVICE = Strength("Novice", 0.022, 1, 2, (2.2,), (0.1,), 1, 2, 0)
REGULAR = Strength("Regular", 0.005, 2, 3, (1.4, 2.6), (0.3, 0, -0.3), 3, 6, 0.5)
SHARK = Strength("Shark", 0.0005, 30, 5, (1.2, 2, 3.2), (0.4, 0.15, -0.15, -0.45), 16, 30, 1)
STRENGTHS = (NOVICE, REGULAR, SHARK)

# What each result is worth. The lie of the balls afterwards adds or takes up to 1.
_WIN, _POT, _FOUL, _LOSS = 6, 2, -2.5, -20
# In its wobbles: the errors with which each plan is played, to see how much it forgives.
_ERRORS = (0, -0.7, 0.7, -1.6, 1.6)
_ESCAPES_A_BATCH = 30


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
        pots = (
            pot
            for pot in open_pots(self._world, standing.targets, standing.in_hand)
            if not standing.in_hand or self._match.can_place(pot.origin)
        )
        for pot, speed in itertools.product(itertools.islice(pots, strength.pots), strength.speeds):
            strokes = [Stroke(pot.angle(), speed, Vec2(0, height)) for height in strength.heights]
            yield [self._allowing_for_throw(pot, stroke) for stroke in strokes]
        escapes = self._escapes()
        for _ in range(strength.escapes):
            if max(self._worths.values(), default=0) < 0.5 * _POT:
                plans = list(itertools.islice(escapes, _ESCAPES_A_BATCH))
                worths = self._rough_worths(plans)
                yield [plans[index] for index in np.argsort(-worths, kind="stable")[:3]]

    def _rehearse(self, plans: list[Plan]) -> None:
        shaky = [_off_line(plan, error * self._strength.wobble) for plan in plans for error in _ERRORS]
        for plan, worths in zip(plans, self._rough_worths(shaky).reshape(len(plans), -1), strict=True):
            self._worths[plan] = worths.mean()
            self._risks[plan] = worths[0] - worths.mean()

    def _rough_worths(self, plans: list[Plan]) -> NDArray[np.float64]:
        """From what is potted and what is hit first. The rules about cushions are left to the referee."""
        velocities = np.array([plan.stroke.direction * plan.stroke.speed for plan in plans])
        heights = np.array([[plan.stroke.tip.y] for plan in plans])
        cue_ball = self._balls[CUE]
        shots = simulate(
            self._world,
            cue_ball,
            position=[plan.origin for plan in plans],
            velocity=velocities,
            roll=velocities * heights / cue_ball.inertia,
            angular_velocity=0,
            threads=1,
        )
        numbers = np.array(list(self._balls))
        is_target = np.array([number in self._standing.targets for number in self._balls])
        wrong_first = (shots.first_hit[:, None] == shots.ids[~is_target]).any(axis=1)
        foul = (
            wrong_first
            | shots.removed[:, numbers == CUE].any(axis=1)
            | ~shots.hit_counts[:, is_target].any(axis=1)
        )
        eight = shots.removed[:, numbers == EIGHT].any(axis=1) & (not self._standing.is_break)
        worths = np.where(foul, _FOUL, _POT * shots.removed[:, is_target].any(axis=1))
        return np.where(eight, np.where(foul | (not self._standing.must_call), _LOSS, _WIN), worths)

    def _allowing_for_throw(self, pot: Pot, stroke: Stroke) -> Plan:
        """Friction throws a cut ball off its line. See by how much, and aim off by the same."""
        self._strike(Plan(pot.origin, stroke))
        self._world.step(3, until=pot.ball)
        sent = pot.ball.velocity
        self._world.restore(self._start)
        throw = math.atan2(pot.line.cross(sent), pot.line.dot(sent))
        stroke = stroke._replace(angle=pot.angle(-throw)) if abs(throw) < 0.15 else stroke
        return Plan(pot.origin, stroke, pot.pocket if self._standing.must_call else None)

    def _escapes(self) -> Iterator[Plan]:
        """Strokes at the nearest targets, thick and thin, in turn with strokes anywhere, off the cushions."""
        chance = self._chance
        lines = [self._balls[number].position - self._origin for number in sorted(self._standing.targets)]
        for line in itertools.cycle(sorted(lines, key=lambda line: line.length)):
            direct = line.angle + chance.uniform(-1.6, 1.6) * RADIUS / line.length
            yield Plan(self._origin, Stroke(direct, chance.uniform(1, 3.5), Vec2(0, 0.2)))
            yield Plan(self._origin, Stroke(chance.uniform(0, math.tau), chance.uniform(2, 4), Vec2(0, 0.2)))

    def _strike(self, plan: Plan) -> None:
        self._balls[CUE].position = plan.origin
        plan.stroke.play(self._balls[CUE])

    def _try(self, plan: Plan) -> tuple[float, int | None]:
        """What the plan is worth, and the pocket to call for it."""
        self._strike(plan)
        shot = run_out(self._world)
        called = plan.called
        if called is None and self._standing.must_call:
            called = shot.potted.get(EIGHT, 0)
        after = judge(self._standing, shot, called)
        if after.ending:
            return _WIN if after.winner == self._standing.player else _LOSS, called
        if after.foul:
            return _FOUL, called
        lie = 0.0
        if self._strength.foresight:
            next_pot = next(open_pots(self._world, after.targets), None)
            lie = self._strength.foresight * next_pot.ease if next_pot else 0
        return _POT + lie if after.player == self._standing.player else -lie, called
