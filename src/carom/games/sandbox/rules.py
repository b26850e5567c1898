"""The sandbox without its screen: it opens scenes, applies the chosen tool, and runs or rewinds time."""

import itertools
import math
import random
from collections.abc import Iterator

import numpy as np

from carom import Events, Vec2, World
from carom.scenes import SCENES
from . import history, tools
from .history import History
from .tools import SIZE, Hand, Stroke, Tool

TITLES = {
    "pit": "Ball pit",
    "hexagon": "Hexagon",
    "rings": "Rings",
    "galton": "Galton",
    "cradle": "Cradle",
    "ships": "Ships",
}
TICK = 1 / 60

# The balls and events that one frame may step through. A machine that needs more gets slow motion.
_WORK_A_FRAME = 12_000
# A ball past these has left for good. One thrown upward has room to come back.
_LOST_BEFORE = (-200, -10_000)
_LOST_AFTER = SIZE + Vec2(200, 100)
_TICKS_BETWEEN_REMOVALS = 15
# In seconds: a tick with less than this left counts as over.
_ROUNDING = 1e-9


class Playground:
    """With `balls`, it starts in a pit of that many, which never sleep. `memory` is a share of the usual."""

    def __init__(self, seed: int, balls: int | None = None, memory: float = 1) -> None:
        if balls is not None and (type(balls) is not int or not 0 <= balls <= tools.MOST_BALLS):
            raise ValueError(f"balls must be a whole number from 0 to {tools.MOST_BALLS}, got {balls!r}")
        self.hand = Hand(random.Random(seed))
        self.tool = tools.POUR
        self.in_use: Tool | None = None
        self.script: Iterator[None] = iter(())
        """Resumed each tick, to play in place of a person."""
        self._seed = seed
        self.memory = memory
        self._stroke: Stroke = iter(())
        self._until_tick = TICK
        self._events_a_tick = 0.0
        self.open("pit", balls)
        self.world.sleep = balls is None
        self.history.mark()

    def open(self, scene: str, balls: int | None = None) -> None:
        """Start a scene afresh. `balls` replaces its own with a bed of that many."""
        self.release()
        self.scene = scene
        self.world = SCENES[scene].build(self._seed)
        if balls is not None:
            _fill(self.world, balls, np.random.default_rng(self.hand.chance.getrandbits(32)))
        self._seed += 1
        self.history = History(self.world, history.SECONDS * self.memory, int(history.MEMORY * self.memory))
        self.frozen = False
        self.cursor: float | None = None
        """The time that is being scrubbed to."""
        self._shown: float | None = None
        self._is_rewound = False
        self._until_tick = TICK

    # ---- The hand

    def move(self, point: tuple[float, float]) -> None:
        """The hand stays a little inside the area."""
        self.hand.point = Vec2(min(max(point[0], 2), SIZE.x - 2), min(max(point[1], 2), SIZE.y - 2))

    def press(self, tool: Tool | None = None) -> None:
        """Begin a stroke, with the chosen tool unless another is given."""
        self.release()
        self._settle()
        # So that a rewind can stop just before whatever this does.
        self.history.mark()
        self._is_rewound = False
        self.in_use = tool = tool or self.tool
        self.hand.pressed = True
        self._stroke = tool.use(self.world, self.hand, tool.reach_at(self.hand.size))
        next(self._stroke, None)
        # A ball caught in frozen time could not be carried.
        if self.hand.holding:
            self.frozen = False

    def release(self) -> None:
        self.hand.pressed = False
        next(self._stroke, None)
        self._stroke = iter(())
        self.in_use = self.hand.tether = None

    def clear(self) -> None:
        """Take out every ball. A rewind brings them back."""
        self.press(tools.CLEAR)
        self.release()

    # ---- Time

    @property
    def time(self) -> float:
        return self.world.time if self.cursor is None else self.cursor

    @property
    def latest(self) -> float:
        """The furthest that scrubbing can go forward."""
        return max(self.history.end, self.world.time)

    def scrub(self, time: float) -> None:
        """Hold time at a moment of the past, until `stop_scrubbing`."""
        if not self._is_rewound:
            self.release()
            self.history.mark()
            self._is_rewound = True
        self.cursor = min(max(time, self.history.start), self.history.end)

    def stop_scrubbing(self) -> None:
        """Let time run on from the cursor, unless it is frozen."""
        if not self.frozen:
            self._settle()

    def _settle(self) -> None:
        """Go to the nearest snapshot. What followed it is kept until time runs or a tool is used."""
        if self.cursor is not None:
            self.history.go_to(self.cursor)
            self.cursor = self._shown = None

    def view(self) -> World:
        """The world, posed at the cursor. Posing costs a restore, so it waits until someone looks."""
        if self.cursor is not None and self.cursor != self._shown:
            self.history.show(self.cursor)
            self._shown = self.cursor
        return self.world

    def update(self, dt: float) -> list[Events]:
        """Advance, and return what happened. Tools act on ticks, so how time is sliced changes nothing."""
        work = len(self.world.balls) + self._events_a_tick + 1
        left = dt = min(dt, TICK * max(_WORK_A_FRAME / work, 1.1))
        happened = []
        while left > _ROUNDING:
            is_running = not self.frozen and self.cursor is None
            if is_running:
                self._until_tick = TICK - (self.world.time + _ROUNDING) % TICK + _ROUNDING
            piece = min(left, self._until_tick)
            if is_running:
                happened.append(self._step(piece))
            left -= piece
            self._until_tick -= piece
            if self._until_tick <= _ROUNDING:
                self._until_tick = TICK
                self._tick(is_running)
        self._events_a_tick = sum(map(len, happened)) * TICK / max(dt, TICK)
        return happened

    def _step(self, seconds: float) -> Events:
        if self._is_rewound:
            self.history.forget_future()
            self._is_rewound = False
        return self.world.step(seconds)

    def _tick(self, is_running: bool) -> None:
        if is_running:
            if round(self.world.time / TICK) % _TICKS_BETWEEN_REMOVALS == 0:
                self._remove_lost_balls()
            self.history.keep_up()
        next(self.script, None)
        next(self._stroke, None)

    def _remove_lost_balls(self) -> None:
        positions, balls = self.world.positions, self.world.balls
        is_lost = (positions < _LOST_BEFORE) | (positions > _LOST_AFTER)
        for index in np.flatnonzero(is_lost) // 2:
            self.world.remove(balls[index])


def _fill(world: World, count: int, chance: np.random.Generator) -> None:
    """Rows from the floor up, in bands of colour, as large as fill about half of the pit."""
    for ball in world.balls:
        world.remove(ball)
    radius = min(math.floor(4 * math.sqrt(0.45 * SIZE.x * SIZE.y / max(count, 1) / math.pi)) / 4, 10)
    pitch = 2.02 * radius
    lattice = (
        (pitch * (column + 0.5 + row % 2 / 2), SIZE.y - pitch * (0.5 + row * math.sqrt(3) / 2))
        for row in range(int(SIZE.y / pitch))
        for column in range(int(SIZE.x / pitch - 0.5))
    )
    spots = list(itertools.islice((spot for spot in lattice if not world.within(spot, radius)), count))
    colors = [tools.RAINBOW[int(x / SIZE.x * (len(tools.RAINBOW) - 2))] for x, _ in spots]
    radii = radius * chance.choice((0.875, 1), count)
    world.add_balls(
        np.reshape(spots, (-1, 2)), radii, mass=(radius / 4) ** 2, elasticity=0.35, color=colors or None
    )
