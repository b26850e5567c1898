"""The table of kinds: every class of thing that a scene file or a saved world can hold.

A new kind of thing needs a row here. Its keys come from its constructor and its declared options, and its
`_to_saved` and `_from_saved` methods deal with anything else. The names are part of both file formats.
"""

from typing import Any, NamedTuple

from carom._core.checks import shown
from carom.ball import Ball
from carom.billiards import PoolBall
from carom.billiards._parts import Cushion, Pocket, RoundedCushion
from carom.curves import Curve, Region
from carom.fields import Radial, Zone
from carom.links import Rod, Rope, Spring
from carom.shapes import Arc, Block, Bounds, Chain, Peg, Polygon, Wall
from carom.terrain import Terrain
from carom.thing import Thing


class Kind(NamedTuple):
    cls: type[Thing]
    family: str  # The property of `World` that lists it.
    in_scenes: bool = True


KINDS = {
    "ball": Kind(Ball, "balls"),
    "wall": Kind(Wall, "obstacles"),
    "chain": Kind(Chain, "obstacles"),
    "bounds": Kind(Bounds, "obstacles"),
    "block": Kind(Block, "obstacles"),
    "polygon": Kind(Polygon, "obstacles"),
    "peg": Kind(Peg, "obstacles"),
    "arc": Kind(Arc, "obstacles"),
    "curve": Kind(Curve, "obstacles"),
    "terrain": Kind(Terrain, "obstacles"),
    "radial": Kind(Radial, "fields"),
    "zone": Kind(Zone, "fields"),
    "rod": Kind(Rod, "links"),
    "rope": Kind(Rope, "links"),
    "spring": Kind(Spring, "links"),
    "region": Kind(Region, "obstacles", in_scenes=False),
    "pool_ball": Kind(PoolBall, "balls"),
    "cushion": Kind(Cushion, "obstacles", in_scenes=False),
    "rounded_cushion": Kind(RoundedCushion, "obstacles", in_scenes=False),
    "pocket": Kind(Pocket, "obstacles", in_scenes=False),
}
MOST_IN_A_SCENE = {"balls": 1_000_000, "obstacles": 100_000, "fields": 1_000, "links": 100_000}


def name_of_kind(cls: type) -> str:
    """A user's subclass counts as the nearest of carom's own classes."""
    for base in cls.__mro__:
        for name, kind in KINDS.items():
            if base is kind.cls:
                return name
    raise TypeError(f"a {cls.__name__} cannot be saved: it is none of carom's own shapes")


def class_named(name: str, *, is_ball: bool) -> Any:
    if name not in KINDS or (KINDS[name].family == "balls") != is_ball:
        raise ValueError(f"there is no kind {shown(name)}")
    return KINDS[name].cls
