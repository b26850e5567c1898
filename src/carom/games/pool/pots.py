"""Lists the pots that look possible from straight lines alone. Only a trial shot can tell for sure."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from carom import Vec2, World
from carom.billiards import PoolBall
from .rules import CUE
from .strokes import RADIUS, TABLE, balls_on

# The cosine of the thinnest cut that is worth a try.
_THINNEST = 0.2


class Pot(NamedTuple):
    ease: float
    """From 0 to 1."""
    ball: PoolBall
    pocket: int
    origin: Vec2
    """Of the cue ball."""
    line: Vec2
    """From the ball to the pocket's mouth."""

    def ghost(self, turned: float = 0) -> Vec2:
        """Where the cue ball must be as they touch, to push along the line turned by that angle."""
        return self.ball.position - Vec2.from_polar(2 * RADIUS, self.line.angle + turned)

    def angle(self, turned: float = 0) -> float:
        return (self.ghost(turned) - self.origin).angle


class _Mouth(NamedTuple):
    middle: Vec2
    inward: Vec2
    widest: float
    """The cosine of the most slanting approach that it takes."""


def _mouth(pocket: int) -> _Mouth:
    middle = (TABLE.cushions[pocket - 1].points[1] + TABLE.cushions[pocket].points[0]) / 2
    inward = (TABLE.pockets[pocket].center - middle).normalized()
    # A corner takes a ball from along the cushion, if it is aimed between the jaws rather than the noses.
    return _Mouth(middle, inward, 0.55) if pocket in (1, 4) else _Mouth(middle + inward * 0.018, inward, 0.6)


_MOUTHS = [_mouth(pocket) for pocket in range(6)]


def open_pots(world: World, targets: frozenset[int], in_hand: bool = False) -> Iterator[Pot]:
    """The pots with nothing in the way, easiest first. In hand, each has its own place for the cue ball."""
    balls = balls_on(world)
    pots = [
        pot
        for number in sorted(targets)
        for pocket, line in _lines_to_pockets(balls[number].position)
        for pot in _cuts(balls[number], pocket, line, None if in_hand else balls[CUE].position)
    ]
    for pot in sorted(pots, key=lambda pot: -pot.ease):
        if _is_open(world, pot, balls[CUE]):
            yield pot


def open_combinations(world: World, first: int, second: int, in_hand: bool = False) -> list[Pot]:
    """The ways to drive one ball so that it pots another, easiest first. Each `line` ends at the second."""
    balls = balls_on(world)
    cue_ball, driven, potted = balls[CUE], balls[first], balls[second]
    pots = [
        pot._replace(ease=pot.ease * last.ease)
        for pocket, line in _lines_to_pockets(potted.position)
        for last in _cuts(potted, pocket, line, driven.position)
        if _is_open(world, last, cue_ball, driven)
        for pot in _cuts(driven, pocket, last.ghost() - last.origin, None if in_hand else cue_ball.position)
        if _is_open(world, pot, cue_ball, potted)
    ]
    return sorted(pots, key=lambda pot: -pot.ease)


def from_a_pocket(position: Vec2) -> float:
    """The distance to the nearest mouth."""
    return min((mouth.middle - position).length for mouth in _MOUTHS)


def _lines_to_pockets(position: Vec2) -> Iterator[tuple[int, Vec2]]:
    for pocket, mouth in enumerate(_MOUTHS):
        line = mouth.middle - position
        # A ball in the jaws is past the mouth, and has only to go on.
        if line.length < 1.5 * RADIUS:
            yield pocket, (TABLE.pockets[pocket].center - position).normalized() * RADIUS
        elif line.normalized().dot(mouth.inward) >= mouth.widest:
            yield pocket, line


def _cuts(ball: PoolBall, pocket: int, line: Vec2, origin: Vec2 | None) -> Iterator[Pot]:
    """Those that send the ball along the line: from `origin`, or with None from good places behind it."""
    way = line.normalized()
    ghost = ball.position - way * (2 * RADIUS)
    for start in [ghost - way.rotated(cut) * 0.25 for cut in (-0.3, 0.3)] if origin is None else [origin]:
        approach = ghost - start
        if (fullness := approach.normalized().dot(way)) > _THINNEST:
            ease = fullness * math.exp(-(0.25 + approach.length) * (0.15 + line.length) / 1.5)
            yield Pot(ease, ball, pocket, start, line)


def _is_open(world: World, pot: Pot, *ignored: PoolBall) -> bool:
    # A little slimmer than a ball, which may run along a cushion.
    return not any(
        world.cast(start, way, way.length, radius=0.9 * RADIUS, ignores=(pot.ball, *ignored))
        for start, way in ((pot.origin, pot.ghost() - pot.origin), (pot.ball.position, pot.line))
    )
