"""Pendulums and chains, for the tests of links."""

import math

from carom import Vec2

# 4 sqrt(L / g) K(sin 30°), for a length of 100.
PERIOD_AT_60 = 4 * math.sqrt(0.1) * 1.68575


def hanging_at(degrees, length=100):
    return Vec2.from_polar(length, math.radians(degrees - 90))


def chain(stage, kind, count=15, spacing=20, end_mass=100, radius=4, **options):
    """Level, from the origin."""
    balls = []
    for index in range(1, count + 1):
        ball = stage.ball(
            (spacing * index, 0), radius, 0.5, mass=end_mass if index == count else 1, **options
        )
        stage.link(kind, ball, balls[-1] if balls else (0, 0))
        balls.append(ball)
    return balls


def stretch(world):
    return max((link.ends[0] - link.ends[1]).length / link.length - 1 for link in world.links)
