"""Cuts the cushions and the pockets round a playing surface."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from carom._core import biarcs
from carom._core.biarcs import Edge
from carom.billiards._equipment import EQUIPMENT
from carom.billiards._parts import Cushion, Part, Pocket, RoundedCushion
from carom.billiards._plans import Plan, pool_plan
from carom.obstacle import ObstacleOptions
from carom.thing import Thing
from carom.vec import Vec2

CUSHION_WIDTH = 0.0508


class _Cut(NamedTuple):
    """How the cushions end on each side of a pocket, and where its hole is."""

    setback: float  # From the corner, or the middle of the side, to where the straight nose ends.
    jaw_angle: float  # Between the nose and the straight part of the jaw.
    jaw_radius: float = 0  # Of the arc between those two.
    mouth: float = 0  # How far into the playing surface the shelf begins.
    shelf: float = 0  # From there to the edge of the hole.
    hole_radius: float = 0  # The far ends of both jaws lie inside the hole, so there is no way round it.


# For each kind of table, the cut at a corner and at a side.
_CUTS = {
    # The mouths are 116 and 128.6 mm wide. Each figure is near the middle of the range that the WPA allows.
    "pool": (
        _Cut(0.116 / math.sqrt(2), math.radians(142), mouth=0.116 / 2, shelf=0.041, hole_radius=0.065),
        _Cut(0.1286 / 2, math.radians(104), shelf=0.005, hole_radius=0.065),
    ),
    # The jaws have pooltool's radii, and are 88 and 104 mm apart where the shelf falls away.
    "snooker": (
        _Cut(0.1036, math.radians(135), jaw_radius=0.1016, mouth=0.011, hole_radius=0.05),
        _Cut(0.1032, math.radians(105), jaw_radius=0.0635, shelf=0.026, hole_radius=0.05),
    ),
    # The cushions meet in a mitre.
    "carom": (_Cut(0, math.radians(135)), None),
}


def cushions_round(plan: Plan) -> tuple[Cushion, ...]:
    """Cushion n runs from pocket n, or corner n, to the next."""
    joints, rubber = _joints(plan), EQUIPMENT[plan.kind].rubber
    cushions = []
    for index, (start, end) in enumerate(zip(joints, [*joints[1:], joints[0]], strict=True)):
        options = ObstacleOptions(
            elasticity=rubber.elasticity,
            friction=rubber.friction,
            color=rubber.color,
            name=f"cushion {index}",
        )
        cushion = _cushion(*start, *end, options)
        cushions.append(cushion._known_by(plan, (*cushion.points[0], *cushion.points[1])))
    return tuple(cushions)


def pockets_round(plan: Plan) -> tuple[Pocket, ...]:
    pockets = []
    for index, (spot, cut) in enumerate(_joints(plan)):
        if cut.hole_radius:
            outward = Vec2(2 * spot.x / plan.length - 1, 2 * spot.y / plan.width - 1).normalized()
            center = spot - outward * cut.mouth + outward * (cut.shelf + cut.hole_radius)
            name = f"pocket {index}"
            pocket = Pocket(center, cut.hole_radius, captures=True, name=name, color=(150, 156, 164))
            pockets.append(pocket._known_by(plan, center))
    return tuple(pockets)


def recognize_old_parts(things: Iterable[Thing]) -> None:
    """Tell parts from the first release which table is theirs. It had only pool tables."""
    old = [thing for thing in things if isinstance(thing, Part) and thing._plan is None]
    # The nose of the foot cushion lies along x = length.
    lengths = {part._place[0] for part in old if len(part._place) == 4 and part._place[0] == part._place[2]}
    if len(lengths := lengths - {0}) == 1:
        plan = pool_plan(*lengths)
        places = {part._place for part in (*cushions_round(plan), *pockets_round(plan))}
        for part in old:
            if part._place in places:
                part._known_by(plan, part._place)


def _joints(plan: Plan) -> list[tuple[Vec2, _Cut]]:
    """Where cushions end, round the edge of the playing surface from the origin and along +x first."""
    (corner, side), length, width = _CUTS[plan.kind], plan.length, plan.width
    joints = [
        (Vec2(0, 0), corner),
        (Vec2(length / 2, 0), side),
        (Vec2(length, 0), corner),
        (Vec2(length, width), corner),
        (Vec2(length / 2, width), side),
        (Vec2(0, width), corner),
    ]
    return [(spot, cut) for spot, cut in joints if cut]


def _cushion(start: Vec2, start_cut: _Cut, end: Vec2, end_cut: _Cut, options: ObstacleOptions) -> Cushion:
    along = (end - start).normalized()
    outward = Vec2(along.y, -along.x)
    first_nose, first_bend, first_back = _jaw(start, start_cut, along, outward)
    last_nose, last_bend, last_back = _jaw(end, end_cut, along * -1, outward)
    if not start_cut.jaw_radius:
        return Cushion([first_nose, last_nose, last_back, first_back], **options)
    edges: list[Edge] = [
        biarcs.arc(first_nose, first_bend, math.pi - start_cut.jaw_angle),
        (*first_bend, *first_back, 0),
        (*first_back, *last_back, 0),
        (*last_back, *last_bend, 0),
        biarcs.arc(last_bend, last_nose, math.pi - end_cut.jaw_angle),
        (*last_nose, *first_nose, 0),
    ]
    return RoundedCushion(edges, **options)


def _jaw(spot: Vec2, cut: _Cut, along: Vec2, outward: Vec2) -> tuple[Vec2, Vec2, Vec2]:
    """Where the nose, the arc and the jaw end, on the cushion that leaves `spot` in the direction `along`."""
    nose = spot + along * cut.setback
    cos, sin = Vec2.from_polar(1, cut.jaw_angle)
    depth = cut.jaw_radius * (1 + cos)
    bend = nose + outward * depth - along * (cut.jaw_radius * sin)
    return nose, bend, bend + (outward + along * (cos / sin)) * (CUSHION_WIDTH - depth)
