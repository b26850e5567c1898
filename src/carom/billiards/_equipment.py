"""What each kind of table is played with: its balls, its cloth, the rubber of its cushions, and its games."""

from typing import NamedTuple

from carom.cloth import Cloth

Rgb = tuple[int, int, int]


class BallSet(NamedTuple):
    radius: float
    mass: float
    elasticity: float
    names: tuple[str, ...]  # By number, as the colours are.
    colors: tuple[Rgb, ...]


class Rubber(NamedTuple):
    elasticity: float
    friction: float
    color: Rgb


class Equipment(NamedTuple):
    balls: BallSet
    cloth: Cloth
    rubber: Rubber
    games: tuple[str, ...]  # The first is the usual one.


_WHITE, _YELLOW, _RED, _BLACK = (246, 244, 236), (250, 200, 40), (220, 48, 44), (24, 24, 28)
_BLUE, _GREEN = (36, 84, 200), (24, 140, 76)
# The 1 to the 7. The stripes, from 9 up, have the same colours again.
_SOLIDS = (_YELLOW, _BLUE, _RED, (112, 56, 160), (246, 128, 32), _GREEN, (136, 40, 44))

EQUIPMENT = {
    # pooltool's constants. The balls are 2 1/4 inches across, and weigh 6 ounces.
    "pool": Equipment(
        BallSet(
            radius=0.028575,
            mass=0.170097,
            elasticity=0.95,
            names=("cue", *map(str, range(1, 16))),
            colors=(_WHITE, *_SOLIDS, _BLACK, *_SOLIDS),
        ),
        Cloth(),
        Rubber(elasticity=0.85, friction=0.2, color=(30, 112, 78)),
        games=("eight_ball", "nine_ball"),
    ),
    # From Mathavan, Jackson and Parkin, 2009 and 2010. A ball's number is what it scores.
    "snooker": Equipment(
        BallSet(
            radius=0.02625,
            mass=0.1406,
            elasticity=0.95,
            names=("cue", "red", "yellow", "green", "brown", "blue", "pink", "black"),
            colors=(
                _WHITE,
                (208, 28, 36),
                _YELLOW,
                (8, 78, 52),
                (140, 80, 36),
                _BLUE,
                (252, 150, 170),
                _BLACK,
            ),
        ),
        Cloth(sliding=0.212, rolling=0.0128, spin_decay=22),
        Rubber(elasticity=0.98, friction=0.14, color=(34, 112, 48)),
        games=("snooker",),
    ),
    # Fitted to tracked three-cushion shots.
    "carom": Equipment(
        BallSet(
            radius=0.03075,
            mass=0.21,
            elasticity=0.922,
            names=("white", "yellow", "red"),
            colors=(_WHITE, _YELLOW, _RED),
        ),
        Cloth(sliding=0.1985, rolling=0.0047, spin_decay=7.93),
        Rubber(elasticity=0.929, friction=0.185, color=(32, 90, 160)),
        games=("three_cushion",),
    ),
}
