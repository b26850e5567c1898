"""`World.aim` with a `duration`: finds the launches that arrive after just that time.

Both parts of the velocity are unknown, so Newton's method moves the ball's place at that time onto the
target. In gravity and linear drag, and off flat walls, that place is linear in the launch, and one step is
enough. A thing is hit before its middle is reached, so the time of reaching its middle is sought as well.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

from carom.ball import Ball
from carom.obstacle import Obstacle
from carom.prediction._shots import OFF_CENTRE, Shooter, is_new, length
from carom.prediction._timed_flights import Ending, Flights
from carom.vec import Vec2
from carom.world import World

# In the ball's radii, and in parts of the duration: errors that are not worth improving.
_EXACT = 1e-7
_ON_TIME = 1e-7
# In parts of the duration: how soon before the end a ball must still be on its way, and have hit nothing new.
_JUST_BEFORE = 1e-6
# The first guesses go in this many directions, and as many again for each of the first four bounces.
_DIRECTIONS = 24
# These are in the speed that would cover the distance in the time. A nudge measures a derivative.
_SPEEDS = (0.25, 0.5, 1, 1.5, 2, 3, 5, 8, 16, 32)
_FASTEST = 1e4
_NUDGE = 1e-6
# How many of the guesses that take one route are improved, and how many in all.
_GUESSES_A_ROUTE = 3
_MOST_GUESSES = 48
_MOST_ITERATIONS = 30
_STEP_FRACTIONS = (1, 0.5, 0.25, 0.1, 0.02)
# The square of the least ratio between the effects of two nudges. A rod allows motion along only one line.
_DAMPING = 1e-10
# In durations: the latest that the ball may reach a thing's middle.
_LATEST = 1000


def aim_in_time(
    world: World, ball: Ball, target: Vec2 | Ball | Obstacle, reach: float, duration: float, bounces: int
) -> list[Vec2]:
    """`reach` is how far from a thing's middle the ball can touch it."""
    answers: list[complex] = []
    # A ghost is easier to steer, but only a solid ball can roll along something.
    for ghost in (True, False):
        for launch in _Search(world, ball, target, reach, duration, bounces, ghost).launches():
            if not bounces:
                return [Vec2(launch.real, launch.imag)]
            if is_new(launch, answers):
                answers.append(launch)
        if answers:
            break
    return [Vec2(launch.real, launch.imag) for launch in sorted(answers, key=length)]


class _Search:
    def __init__(
        self,
        world: World,
        ball: Ball,
        target: Vec2 | Ball | Obstacle,
        reach: float,
        duration: float,
        bounces: int,
        ghost: bool,
    ) -> None:
        self._flights = Flights(world, ball, target, bounces)
        self._shooter = Shooter(world, ball, target, bounces, 2 * duration, ghost=False)
        self._is_point, self._reach = isinstance(target, Vec2), reach
        self._duration, self._bounces, self._ghost = duration, bounces, ghost
        # In forces that are the same everywhere, a ghost has no second way to get there.
        self._is_unique = ghost and not bounces and not any(world._sorted_scenery()[1:])
        self._exact = _EXACT * ball.radius
        self._limit = Ball.speed_limit.read(ball)
        toward = (target if isinstance(target, Vec2) else target.position) - ball.position
        fall = (world.gravity * ball.gravity_scale + ball.acceleration) * (duration / 2)
        self._straight, self._lob = complex(*toward / duration), complex(*(toward / duration - fall))
        self._speed = max(max(toward.length, 10 * ball.radius) / duration, fall.length)

    def launches(self) -> Iterator[complex]:
        """Those that really arrive on time."""
        tried: list[complex] = []
        for guess in self._guesses():
            launch = self._steered(guess, self._duration, 0j)
            if launch is None or not is_new(launch, tried):
                continue
            tried.append(launch)
            if not self._is_point:
                yield from self._hits_on_time(launch)
            elif self._arrives(launch):
                yield launch
            if self._is_unique:
                return

    def _fly(self, launch: complex, time: float) -> Ending | None:
        return self._flights.fly(launch, time, ghost=self._ghost)

    def _guesses(self) -> Iterator[complex]:
        yield from (self._allowed(self._lob), self._allowed(self._straight))
        count = _DIRECTIONS * (1 + min(self._bounces, 4))
        routes = defaultdict(list)
        for index in range(count):
            for factor in _SPEEDS:
                guess = self._allowed(
                    complex(*Vec2.from_polar(factor * self._speed, math.tau * index / count))
                )
                if ending := self._fly(guess, self._duration):
                    routes[ending.route].append((length(ending.offset), guess.real, guess.imag))
        ranked = [pair for tries in routes.values() for pair in enumerate(sorted(tries)[:_GUESSES_A_ROUTE])]
        yield from (complex(x, y) for _, (_, x, y) in sorted(ranked)[:_MOST_GUESSES])

    def _allowed(self, launch: complex) -> complex:
        most = min(_FASTEST * self._speed, math.inf if self._limit is None else self._limit)
        return complex(*Vec2(launch.real, launch.imag).clamp_magnitude(most))

    def _steered(self, launch: complex, time: float, place: complex) -> complex | None:
        """The launch near this one that is at `place`, measured from the target, at that time."""

        def error_of(velocity: complex) -> complex | None:
            ending = self._fly(velocity, time)
            return None if ending is None else ending.offset - place

        if (error := error_of(launch)) is None:
            return None
        for _ in range(_MOST_ITERATIONS):
            if length(error) <= self._exact:
                break
            step = _newton_step(error_of, launch, error, _NUDGE * max(self._speed, length(launch)))
            for fraction in _STEP_FRACTIONS:
                better = self._allowed(launch + step * fraction)
                if (new := error_of(better)) is not None and length(new) < (1 - fraction / 10) * length(
                    error
                ):
                    launch, error = better, new
                    break
            else:
                break
        return launch if length(error) <= self._shooter.tolerance else None

    def _arrives(self, launch: complex) -> bool:
        """At the point. It may land on something just there, but not have stopped there earlier."""
        before = self._flights.fly(launch, self._duration * (1 - _JUST_BEFORE), ghost=False)
        if before is None or before.heading == 0:
            return False
        return (
            length(before.offset + before.heading * (self._duration * _JUST_BEFORE))
            <= self._shooter.tolerance
        )

    def _hits_on_time(self, launch: complex) -> Iterator[complex]:
        """One at most, from a launch that is at the thing's middle on time, and so hits it early."""
        ending = self._fly(launch, self._duration)
        heading = (
            Vec2(0, 0) if ending is None else Vec2(ending.heading.real, ending.heading.imag).normalized()
        )
        for part in (0, *OFF_CENTRE):
            found = self._delayed(launch, complex(-heading.y, heading.x) * (part * self._reach))
            if found is not None:
                yield found
                return

    def _delayed(self, guess: complex, place: complex) -> complex | None:
        """Finds by secants when to reach `place`, so as to hit the thing on time."""
        time, last_time, last_hit = self._duration, 0.0, 0.0
        early, late = 0.0, _LATEST * self._duration
        for _ in range(_MOST_ITERATIONS):
            launch = self._steered(guess, time, place)
            shot = None if launch is None else self._shooter.shoot(launch)
            if shot is None or not shot.arrives:
                if not last_time:
                    return None
                time = (time + last_time) / 2
                continue
            if abs(shot.time - self._duration) <= _ON_TIME * self._duration:
                return launch
            early, late = (time, late) if shot.time < self._duration else (early, time)
            slope = (shot.time - last_hit) / (time - last_time) if time != last_time else 0
            guess, last_time, last_hit = shot.velocity, time, shot.time
            time += (self._duration - shot.time) / slope if slope > 0 else math.inf
            if not early < time < late:
                time = min((early + late) / 2, 2 * last_time)
        return None


def _newton_step(
    error_of: Callable[[complex], complex | None], launch: complex, error: complex, nudge: float
) -> complex:
    """Solves (J'J + damping) step = -J' error, where J's columns are the effects of nudges along x and y."""
    columns = []
    for direction in (1 + 0j, 1j):
        # A nudge one way may lose a bounce, or gain one.
        effects = ((error_of(launch + direction * size), size) for size in (nudge, -nudge))
        column = next(((new - error) * (1 / size) for new, size in effects if new is not None), 0j)
        columns.append(Vec2(column.real, column.imag))
    a, b = columns
    damping = _DAMPING * (a.dot(a) + b.dot(b))
    aa, ab, bb = a.dot(a) + damping, a.dot(b), b.dot(b) + damping
    along_a, along_b = (column.dot((error.real, error.imag)) for column in columns)
    if not (determinant := aa * bb - ab * ab) > 0:
        return 0j
    return complex((ab * along_b - bb * along_a) / determinant, (ab * along_a - aa * along_b) / determinant)
