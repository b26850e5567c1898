"""The sandbox's tools, and the `Hand` that holds the mouse's place and state for them.

A tool is a generator that lasts for one stroke: it is resumed each tick, and once more on letting go.
"""

import itertools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from carom import Ball, Bounds, Curve, Obstacle, Peg, Radial, Rope, Vec2, Wall, World
from .ropes import ropes_near, thing_at

# Every scene is laid out in this area, and the hand stays in it.
SIZE = Vec2(960, 600)
MOST_BALLS = 8_000
MOST_OBSTACLES = 700
MOST_FIELDS = 8
MOST_ROPES = 200

_HUES = [(255, 97, 120), (255, 154, 82), (255, 217, 94), (107, 224, 160), (92, 194, 255), (169, 139, 255)]
# Few colours, so that every ball's picture is cached.
RAINBOW = [
    tuple(round(one + (other - one) * step / 3) for one, other in zip(hue, next_hue, strict=True))
    for hue, next_hue in itertools.pairwise([*_HUES, _HUES[0]])
    for step in range(3)
]
ATTRACTOR = (176, 140, 255)
REPELLER = (255, 128, 112)
_INK = (200, 210, 228)

_WALL_LENGTH = 18
# A curve's points are this far apart, which irons out the shaking of a hand.
_CURVE_STEP = 48
_MOST_CURVE_POINTS = 80
_SHORTEST_ROPE = 16
_KNOT_REACH = 12
_PULL = 220_000
_BLAST_SPEED = 1700
# In 1/s: a held ball closes on the hand at this rate.
_GRIP = 28
_FASTEST_THROW = 3000
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Blast(NamedTuple):
    center: Vec2
    radius: float


@dataclass
class Hand:
    """`size`, from 1 to 4, scales whatever the tool makes."""

    chance: random.Random
    point: Vec2 = Vec2(480, 150)  # noqa: RUF009 (it is immutable)
    size: float = 1
    pressed: bool = False
    holding: Ball | None = None
    tether: Ball | Vec2 | None = None
    """Where the rope or the curve that is being drawn leaves off."""
    news: list[str | Blast | Obstacle | Radial | Rope] = field(default_factory=list)
    """Hints, blasts and things placed, for the screen to take."""


Stroke: TypeAlias = Iterator[None]


class Tool(NamedTuple):
    """`reach` is the radius that it acts on, at the hand's smallest size and at its largest."""

    name: str
    hint: str
    reach: tuple[float, float]
    use: Callable[[World, Hand, float], Stroke]

    def reach_at(self, size: float) -> float:
        small, large = self.reach
        return small + (large - small) * (size - 1) / 3


def _pour(world: World, hand: Hand, reach: float) -> Stroke:
    radius = round(8 * hand.size) / 2
    # Seeds of a sunflower: evenly spread, and never overlapping.
    pitch = 1.5 * radius
    count = max(1, round((reach / pitch) ** 2 / 3))
    while hand.pressed:
        room = MOST_BALLS - len(world.balls)
        if room <= 0:
            hand.news.append(f"That is {MOST_BALLS:,} balls. Erase some to pour more")
            return
        turn = hand.chance.uniform(0, math.tau)
        arms = [
            Vec2.from_polar(pitch * math.sqrt(3 * index + 0.3), turn + index * _GOLDEN_ANGLE)
            for index in range(count)
        ]
        if arms := [arm for arm in arms if _has_room(world, hand.point + arm, radius)][:room]:
            world.add_balls(
                [hand.point + arm for arm in arms],
                [radius * hand.chance.choice((0.875, 1)) for _ in arms],
                # With no gravity to clear the spout, they spread out from it.
                velocity=[arm * (1.5 if world.gravity.y else 6) + world.gravity * 0.6 for arm in arms],
                mass=hand.size**2,
                elasticity=0.35 if world.gravity.y else 0.9,
                color=RAINBOW[int(world.time * 4) % len(RAINBOW)],
            )
        yield


def _has_room(world: World, center: Vec2, radius: float) -> bool:
    is_inside = 0 < center.x < SIZE.x and 0 < center.y < SIZE.y
    return is_inside and not world.within(center, radius)


def _wall(world: World, hand: Hand, reach: float) -> Stroke:
    start = first = hand.point
    while hand.pressed:
        if (hand.point - start).length >= _WALL_LENGTH:
            if not _place(world, hand, Wall(start, hand.point, thickness=2 * reach, color=_INK)):
                return
            start = hand.point
        yield
    if (hand.point - start).length >= 1:
        _place(world, hand, Wall(start, hand.point, thickness=2 * reach, color=_INK))
    elif start == first:
        hand.news.append("Drag to draw a wall")


def _peg(world: World, hand: Hand, reach: float) -> Stroke:
    last = None
    while hand.pressed:
        # Dragging leaves gaps that the smallest balls fit through.
        if last is None or (hand.point - last).length >= 2 * reach + 20:
            last = hand.point
            if not _place(world, hand, Peg(last, reach, color=_INK)):
                return
        yield


def _curve(world: World, hand: Hand, reach: float) -> Stroke:
    """It is solid as it grows, so each new point replaces it with a longer one."""
    points, drawn = [hand.point], None

    def redraw(closed: bool = False) -> bool:
        nonlocal drawn
        curve = Curve(points, closed=closed, thickness=2 * reach, color=_INK)
        if drawn is None:
            drawn = curve
            return _place(world, hand, curve)
        world.remove(drawn)
        drawn = world.add(curve)
        return True

    while hand.pressed:
        if (hand.point - points[-1]).length >= _CURVE_STEP:
            if len(points) == _MOST_CURVE_POINTS:
                hand.news.append("That is as long as a curve can be. Start another")
                hand.tether = None
                return
            points.append(hand.point)
            if not redraw():
                return
        hand.tether = points[-1]
        yield
    is_loop = len(points) > 3 and (hand.point - points[0]).length < _CURVE_STEP / 2
    end = points[0] if is_loop else hand.point
    # A short last step would put a hook in it.
    if len(points) > 1 and (end - points[-1]).length < _CURVE_STEP / 2:
        points.pop()
    if (end - points[-1]).length < 1:
        hand.news.append("Drag to draw a curve")
        return
    points.append(end)
    redraw(is_loop)


def _rope(world: World, hand: Hand, reach: float) -> Stroke:
    """It joins what is under each end of the drag. If neither is a ball, a new one hangs from it."""
    start, first = hand.point, thing_at(world, hand.point, _KNOT_REACH)
    held = first.at(start) if isinstance(first, Obstacle) else first or start
    while hand.pressed:
        hand.tether = held if isinstance(held, Ball | Vec2) else held.position
        yield
    last = thing_at(world, hand.point, _KNOT_REACH, but=first)
    if len(world.links) >= MOST_ROPES:
        hand.news.append(f"That is {MOST_ROPES} ropes. Erase some first")
    elif (hand.point - start).length < _SHORTEST_ROPE:
        hand.news.append("Drag from one end of the rope to the other")
    elif first is not None and first not in world:
        hand.news.append("The rope's first end has gone")
    elif isinstance(last, Ball):
        hand.news.append(world.add(Rope(last, held)))
    elif isinstance(held, Ball):
        hand.news.append(world.add(Rope(held, last.at(hand.point) if last else hand.point)))
    elif len(world.balls) >= MOST_BALLS:
        hand.news.append(f"That is {MOST_BALLS:,} balls. Erase some, or tie the rope to one")
    else:
        color = hand.chance.choice(RAINBOW)
        bob = world.add(Ball(hand.point, reach, mass=(reach / 2) ** 2, elasticity=0.8, color=color))
        hand.news.append(world.add(Rope(bob, held)))


def _place(world: World, hand: Hand, obstacle: Obstacle) -> bool:
    if len(world.obstacles) >= MOST_OBSTACLES:
        hand.news.append("There is no room for more walls, curves or pegs. Erase some first")
        return False
    hand.news.append(world.add(obstacle))
    return True


def _attract(world: World, hand: Hand, reach: float) -> Stroke:
    return _carry(world, hand, Radial(hand.point, -_PULL * hand.size**0.5, core=reach, color=ATTRACTOR))


def _repel(world: World, hand: Hand, reach: float) -> Stroke:
    strength = 60 * _PULL * hand.size
    return _carry(world, hand, Radial(hand.point, strength, falloff=2, core=reach, color=REPELLER))


def _carry(world: World, hand: Hand, new: Radial) -> Stroke:
    """Place the field, or pick up one that is already there. It follows the hand until it is let go."""
    if near := _fields_near(world, hand.point, 30):
        carried = near[0]
    elif len(world.fields) < MOST_FIELDS:
        carried = world.add(new)
        hand.news.append(carried)
    else:
        hand.news.append(f"That is {MOST_FIELDS} fields. Move one, or erase it")
        return
    while hand.pressed:
        yield
        carried.center = hand.point


def _fields_near(world: World, point: Vec2, reach: float) -> list[Radial]:
    return [
        each for each in world.fields if isinstance(each, Radial) and (each.center - point).length <= reach
    ]


def _blast(world: World, hand: Hand, reach: float) -> Stroke:
    # The impulse is scaled to the lightest ball in reach, so that it suits light and heavy scenes alike.
    masses = [thing.mass for thing in world.within(hand.point, reach) if isinstance(thing, Ball)]
    world.explode(hand.point, reach, _BLAST_SPEED * min(masses, default=1))
    hand.news.append(Blast(hand.point, reach))
    yield


def _grab(world: World, hand: Hand, reach: float) -> Stroke:
    ball = next((thing for thing in world.within(hand.point, reach) if isinstance(thing, Ball)), None)
    if ball is None:
        hand.news.append("Press on a ball to pick it up")
        return
    hand.holding = ball
    grip = ball.position - hand.point if (ball.position - hand.point).length < ball.radius else Vec2(0, 0)
    # It is steered, not placed, so it shoves other balls, stops at walls, and keeps its speed when let go.
    while hand.pressed and ball in world:
        velocity = (hand.point + grip - ball.position) * _GRIP
        ball.velocity = velocity.normalized() * min(velocity.length, _FASTEST_THROW)
        yield
    hand.holding = None


def _erase(world: World, hand: Hand, reach: float) -> Stroke:
    start = hand.point
    while True:
        # A quick sweep misses nothing on its way.
        steps = math.ceil((hand.point - start).length / (reach / 2)) or 1
        for step in range(1, steps + 1):
            point = start + (hand.point - start) * (step / steps)
            for thing in (
                *world.within(point, reach),
                *ropes_near(world, point, reach),
                *_fields_near(world, point, reach + 14),
            ):
                if not isinstance(thing, Bounds):
                    world.remove(thing)
        if not hand.pressed:
            return
        start = hand.point
        yield


def _clear(world: World, hand: Hand, reach: float) -> Stroke:
    for ball in world.balls:
        world.remove(ball)
    yield


POUR = Tool("Pour", "Hold to pour balls", (42, 60), _pour)
WALL = Tool("Wall", "Drag to draw a wall", (3, 10), _wall)
PEG = Tool("Peg", "Click, or drag for a row", (9, 48), _peg)
ATTRACT = Tool("Attract", "Click to place, drag to move", (50, 80), _attract)
REPEL = Tool("Repel", "Click to place, drag to move", (40, 70), _repel)
BLAST = Tool("Blast", "Click for an explosion", (160, 300), _blast)
GRAB = Tool("Grab", "Drag a ball and throw it", (18, 18), _grab)
ERASE = Tool("Erase", "Rub things out, and cut ropes", (22, 80), _erase)
ROPE = Tool("Rope", "Drag to hang a ball, or tie one", (16, 40), _rope)
CURVE = Tool("Curve", "Drag to draw a smooth ramp", (3, 10), _curve)
TOOLS = (POUR, WALL, PEG, ATTRACT, REPEL, BLAST, GRAB, ERASE, ROPE, CURVE)
CLEAR = Tool("Clear", "Take out every ball", (0, 0), _clear)
