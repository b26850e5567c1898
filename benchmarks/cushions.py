"""Compares rebounds from a cushion with pooltool's, over a grid of speeds, angles and spins."""

import itertools
import json
import math
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.pool import pooltool_python
from benchmarks.timing import verdict
from carom import Bounds, Cloth, Vec2, World
from carom.billiards import PoolBall, stroke

# A nine-foot table with no pockets.
TABLE = (2.54, 1.27)
SPEEDS = (0.5, 1, 2, 4, 7)
DEGREES = (10, 20, 30, 45, 60, 75, 90)
HEIGHTS = (-0.4, 0, 0.4)
SIDES = (-0.4, -0.2, 0, 0.2, 0.4)


class Shot(NamedTuple):
    position: Vec2
    velocity: Vec2
    roll: Vec2
    spin: float


class Result(NamedTuple):
    """The last three are as it leaves the first cushion."""

    rest: Vec2
    velocity: Vec2
    roll: Vec2
    spin: float

    @property
    def settled(self) -> Vec2:
        """The velocity at which it will roll."""
        return (self.velocity * 5 + self.roll * 2) / 7


def cushions() -> None:
    grid = [
        _shot((0.8, 0.03), speed, -math.radians(degrees), height, side)
        for speed, degrees, height, side in itertools.product(SPEEDS, DEGREES, HEIGHTS, SIDES)
    ]
    lag = _shot((0.635, 0.635), 1.3, 0, 0.4, 0)
    *theirs, their_lag = _in_pooltool([*grid, lag])
    differences = np.array(
        [_differences(shot, _in_carom(shot), other) for shot, other in zip(grid, theirs, strict=True)]
    )
    print(f"{f'{len(grid)} rebounds, beside pooltool':<52}{'median':>8}{'95%':>8}{'worst':>8}")
    for name, column in zip(_NAMES, differences.T, strict=True):
        print(f"  {name:<50}" + "".join(f"{figure:>8.2f}" for figure in np.percentile(column, (50, 95, 100))))
    verdict(
        "a lag shot ends {:.2f} cm from pooltool's",
        100 * (_in_carom(lag).rest - their_lag.rest).length,
        at_most=5,
    )


_NAMES = (
    "velocity on leaving, in % of the shot's speed",
    "side spin's surface speed, likewise",
    "velocity once it rolls, likewise",
    "heading once it rolls, in degrees",
    "place of rest, in cm",
)


def _differences(shot: Shot, ours: Result, theirs: Result) -> list[float]:
    percent = 100 / shot.velocity.length
    return [
        percent * (ours.velocity - theirs.velocity).length,
        percent * abs(ours.spin - theirs.spin) * PoolBall((0, 0)).radius,
        percent * (ours.settled - theirs.settled).length,
        abs(math.degrees(math.remainder(ours.settled.angle - theirs.settled.angle, math.tau))),
        100 * (ours.rest - theirs.rest).length,
    ]


def _shot(position: tuple[float, float], speed: float, angle: float, height: float, side: float) -> Shot:
    velocity, spin, roll = stroke(speed, Vec2.from_polar(1, angle), height=height, side=side)
    return Shot(Vec2(*position), velocity, roll, spin)


def _in_carom(shot: Shot) -> Result:
    world = World(cloth=Cloth())
    box = world.add(Bounds((0, 0, *TABLE), elasticity=0.85, friction=0.2))
    ball = world.add(PoolBall(shot.position))
    ball.velocity, ball.roll, ball.angular_velocity = shot[1:]
    world.step(60, until=box)
    leaving = ball.velocity, ball.roll, ball.angular_velocity
    world.run_until_rest(120)
    return Result(ball.position, *leaving)


def _in_pooltool(shots: list[Shot]) -> list[Result]:
    command = [pooltool_python(), Path(__file__).with_name("pooltool_cushions.py")]
    question = json.dumps([[TABLE, *shot] for shot in shots])
    answer = subprocess.run(command, input=question, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [Result(*(Vec2(*pair) for pair in pairs), spin) for *pairs, spin in json.loads(answer)]
