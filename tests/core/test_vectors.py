"""The methods that `Vec2` shares with pygame's `Vector2`, which is the reference here."""

import math
import random

import pygame
import pytest

from carom import Vec2


def test_they_give_what_pygames_give():
    dice = random.Random(1)
    for _ in range(200):
        start, other = ((dice.uniform(-9, 9), dice.uniform(-9, 9)) for _ in range(2))
        least, most = sorted(dice.uniform(0, 12) for _ in range(2))
        for name, *arguments in [
            ("distance_to", other),
            ("lerp", pygame.Vector2(other), dice.random()),
            ("reflect", list(other)),
            ("clamp_magnitude", most),
            ("clamp_magnitude", least, most),
        ]:
            ours, theirs = (getattr(kind(*start), name)(*arguments) for kind in (Vec2, pygame.Vector2))
            assert type(ours) is (float if name == "distance_to" else Vec2)
            assert ours == pytest.approx(theirs if name == "distance_to" else tuple(theirs))


def test_the_edges_are_exact():
    start, end = Vec2(0.1, 1e9), Vec2(0.7, 0.3)
    assert (start.lerp(end, 0), start.lerp(end, 1)) == (start, end)
    assert Vec2(3, 4).reflect((0, -1e-30)) == (3, -4)
    assert Vec2(0, 0).clamp_magnitude(5) == Vec2(3, 4).clamp_magnitude(0) == (0, 0)
    assert end.clamp_magnitude(math.inf) == end


@pytest.mark.parametrize(
    ("start", "name", "arguments", "cause"),
    [
        ((3, 4), "lerp", ((0, 0), 1.5), "fraction must be"),
        ((3, 4), "lerp", ((0, 0), -0.1), "fraction must be"),
        ((3, 4), "reflect", ((0, 0),), "normal must point"),
        ((3, 4), "clamp_magnitude", (-1,), "0 or more"),
        ((3, 4), "clamp_magnitude", (2, 1), "least first"),
        ((0, 0), "clamp_magnitude", (1, 2), "zero vector"),
    ],
)
def test_they_refuse_what_pygames_refuse(start, name, arguments, cause):
    with pytest.raises(ValueError):
        getattr(pygame.Vector2(start), name)(*arguments)
    with pytest.raises(ValueError, match=cause):
        getattr(Vec2(*start), name)(*arguments)
