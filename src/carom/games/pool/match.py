"""A match is one game on the table. It places the cue ball, plays shots, and undoes and replays them."""

import itertools
import random
from collections.abc import Sequence
from typing import NamedTuple

from carom import Event, Snapshot, Vec2, World
from carom.billiards import PoolBall, rack
from . import poses
from .rules import CUE, Shot, Standing, judge
from .strokes import CLOTH, RADIUS, TABLE, Stroke, balls_on, run_out

REPLAY_PACE = 0.3
# In seconds of the table's time: how long a replay shows the cue before it strikes.
_REPLAY_LEAD = 0.2
# In metres, round a ball that is put down.
_CLEARANCE = 0.0005
_HEAD_SPOT = Vec2(TABLE.head_string - RADIUS, TABLE.width / 2)


class _Moment(NamedTuple):
    snapshot: Snapshot
    standing: Standing
    poses: poses.Poses
    called: int | None


class Turn(NamedTuple):
    """A shot that has been played."""

    before: _Moment
    origin: Vec2
    stroke: Stroke
    shot: Shot
    seconds: float


class Match:
    """A shot is run to its end at once, then rewound and shown, so the frame rate never changes a result."""

    def __init__(self, seed: int, standing: Standing | None = None) -> None:
        self.standing = standing or Standing()
        self.world = TABLE.world()
        self.world.cloth = CLOTH
        self.turns: list[Turn] = []
        self.called: int | None = None
        """The index of the pocket that has been named for the 8."""
        self.is_replay = False
        self.clock = 0.0
        """The table's seconds since the stroke that is being shown."""
        self._seed = seed
        self._after: _Moment | None = None
        self.poses = poses.racked(random.Random(seed))
        self._rack()

    @property
    def cue_ball(self) -> PoolBall:
        return balls_on(self.world)[CUE]

    @property
    def is_rolling(self) -> bool:
        return self._after is not None

    @property
    def is_ready(self) -> bool:
        """Whether it waits for a stroke."""
        return not self.is_rolling and self.standing.ending is None

    def nearest_in_bounds(self, point: Vec2) -> Vec2:
        """Inside the cushions, and behind the head string for a break."""
        margin = RADIUS + _CLEARANCE
        right = TABLE.head_string if self.standing.is_break else TABLE.length - margin
        return Vec2(min(max(point.x, margin), right), min(max(point.y, margin), TABLE.width - margin))

    def can_place(self, point: Vec2) -> bool:
        """It may always stay where it lies, though that be in a pocket's jaws or against another ball."""
        if not (self.is_ready and self.standing.in_hand):
            return False
        is_in_bounds = point == self.nearest_in_bounds(point)
        return point == self.cue_ball.position or (is_in_bounds and _is_free(self.world, point, CUE))

    def place(self, point: Vec2) -> None:
        if not self.can_place(point):
            raise ValueError(f"the cue ball cannot be put at {point}")
        self.cue_ball.position = point

    def shoot(self, stroke: Stroke) -> None:
        if not self.is_ready:
            raise ValueError("a stroke must wait for the balls to stop, in a game that is not over")
        if self.standing.must_call and self.called is None:
            raise ValueError("a pocket must be called for the 8")
        before, origin = self._moment(), self.cue_ball.position
        stroke.play(self.cue_ball)
        shot = run_out(self.world)
        self.turns.append(Turn(before, origin, stroke, shot, self.world.time - before.snapshot.time))
        self.standing, self.called = judge(self.standing, shot, self.called), None
        self._reset_table()
        self._show(0)

    def replay(self) -> None:
        """Show the last shot again, slowly."""
        if self.turns:
            self.finish()
            self.is_replay = True
            self._show(-_REPLAY_LEAD)

    def undo(self) -> Turn:
        turn = self.turns.pop()
        self._after, self.is_replay = None, False
        self._return_to(turn.before)
        return turn

    def update(self, dt: float) -> Sequence[Event]:
        """Show more of the shot, and return what happened meanwhile."""
        if not self.is_rolling:
            return ()
        turn = self.turns[-1]
        self.clock += dt * REPLAY_PACE if self.is_replay else dt
        dt = max(turn.before.snapshot.time + min(self.clock, turn.seconds) - self.world.time, 0)
        events = self.world.step(dt)
        self.poses = poses.rolled(self.poses, self.world, dt)
        if self.clock >= turn.seconds:
            self.finish()
        return events

    def finish(self) -> None:
        """Skip what is left of the shot."""
        if self._after:
            self._return_to(self._after if self.is_replay else self._after._replace(poses=self.poses))
        self._after, self.is_replay = None, False

    def _show(self, clock: float) -> None:
        self._after, self.clock = self._moment(), clock
        self._return_to(self.turns[-1].before)
        self.turns[-1].stroke.play(self.cue_ball)

    def _moment(self) -> _Moment:
        return _Moment(self.world.snapshot(), self.standing, self.poses, self.called)

    def _return_to(self, moment: _Moment) -> None:
        snapshot, self.standing, self.poses, self.called = moment
        self.world.restore(snapshot)

    def _rack(self) -> None:
        for ball in self.world.balls:
            self.world.remove(ball)
        for ball in rack(TABLE, self.standing.rules.rack, seed=self._seed + len(self.turns)):
            self.world.add(ball)

    def _reset_table(self) -> None:
        """After a shot: stop the balls, and rack again or put back those that must return."""
        balls = balls_on(self.world)
        for ball in balls.values():
            ball.velocity = ball.roll = (0, 0)
            ball.angular_velocity = 0
        if self.standing.is_break:
            self._rack()
        elif self.standing.ending is None:
            for number in self.standing.balls.difference(balls):
                self._spot(number, TABLE.foot_spot)
            if CUE not in balls:
                self._spot(CUE, _HEAD_SPOT)

    def _spot(self, number: int, spot: Vec2) -> None:
        """On the spot, or else as near as there is room: toward the foot cushion first, then the head."""
        step = RADIUS / 8
        behind = range(int((TABLE.length - RADIUS - spot.x) / step))
        line = (spot + Vec2(step * steps, 0) for steps in itertools.chain(behind, itertools.count(-1, -1)))
        self.world.add(PoolBall(next(at for at in line if _is_free(self.world, at, number)), number))


def _is_free(world: World, point: Vec2, number: int) -> bool:
    """Whether the ball of that number could lie there without touching another."""
    near = world.within(point, RADIUS + _CLEARANCE)
    return not any(isinstance(thing, PoolBall) and thing.number != number for thing in near)
