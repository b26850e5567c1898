"""How a pool, snooker or carom table looks, under its cushions and pockets: the rails, cloth and markings.

Balls meet none of that, so no world holds it. It is worked out from the cushions, which know their table.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator

from carom._view.primitives import ArcStroke, Disc, Fill, Look, Points, Shape, Stroke
from carom.billiards._parts import Cushion
from carom.billiards._plans import D_RADIUS, Plan
from carom.billiards._rails import CUSHION_WIDTH, cushions_round, pockets_round
from carom.thing import Thing
from carom.vec import Vec2
from carom.world import World

_CLOTHS = {"pool": (42, 144, 102, 255), "snooker": (50, 146, 64, 255), "carom": (50, 124, 200, 255)}
# From the outside in, each with its distance from the outer edge in metres.
_WOODS = (((58, 32, 20, 255), 0), ((132, 82, 48, 255), 0.006), ((108, 63, 37, 255), 0.016))
_INNER_WOOD, _LEATHER, _BRASS = (74, 42, 25, 255), (44, 34, 30, 255), (196, 164, 96, 255)
_PEARL, _CHALK, _SHADE = (240, 232, 212, 255), (255, 255, 255, 90), (0, 0, 0, 13)
# The rest are in metres. These two are from the cushions' noses to the table's edge, and to its sights.
_RAIL, _SIGHTS = 0.165, 0.1
_LINE, _SPOT = 0.003, 0.006


class Bed(Thing):
    """A table's backdrop, which stands in the scenery as a thing does. Its id is below any real one."""

    def __init__(self, look: Look, first_cushion: Cushion) -> None:
        super().__init__()
        self.look = look
        self._id = -2 - first_cushion.id


def beds_of(world: World) -> list[Bed]:
    """One for each table that has all its cushions, in their places or all moved and turned together."""
    if world.cloth is None:
        return []
    tables = defaultdict(list)
    for part in world.obstacles:
        if isinstance(part, Cushion) and part._plan:
            (origin,) = part._placed([Vec2(0, 0)])
            tables[part._plan, Vec2(round(origin.x, 6), round(origin.y, 6)), part.angle].append(part)
    return [
        Bed(_look(plan, origin, angle), parts[0])
        for (plan, origin, angle), parts in tables.items()
        if len({part._place for part in parts}) == _cushion_count(plan)
    ]


@functools.lru_cache(maxsize=64)
def _cushion_count(plan: Plan) -> int:
    return len(cushions_round(plan))


@functools.lru_cache(maxsize=64)
def _look(plan: Plan, origin: Vec2, angle: float) -> Look:
    shapes = [*_rails(plan), *_cloth(plan), *_sights(plan), *_markings(plan)]
    return [_placed(shape, origin, angle) for shape in shapes]


def _rails(plan: Plan) -> Iterator[Shape]:
    # Wood under the cloth would be painted in every frame, and never seen.
    hollow = (_box(plan, 0)[::-1],)
    for color, inset in _WOODS:
        yield Fill(_rounded(plan, _RAIL - inset, 0.09 - inset), color, hollow)
    yield Fill(_box(plan, CUSHION_WIDTH + 0.006), _INNER_WOOD, hollow)
    for pocket in pockets_round(plan):
        if plan.kind == "snooker":
            yield Disc(pocket.center, pocket.radius + 0.02, _BRASS)
        yield Disc(pocket.center, pocket.radius + 0.012, _LEATHER)


def _cloth(plan: Plan) -> Iterator[Shape]:
    yield Fill(_box(plan, CUSHION_WIDTH), _CLOTHS[plan.kind])
    # The cushions overhang the cloth, and shade it.
    for cushion in cushions_round(plan):
        first, last, *_ = cushion.points
        inward = (last - first).normalized().rotated(math.pi / 2)
        for reach in (0.004, 0.009, 0.016):
            yield Fill(tuple(point + inward * reach for point in cushion.points), _SHADE)


def _sights(plan: Plan) -> Iterator[Shape]:
    """They divide the length in eight and the width in four. A snooker table has none."""
    if plan.kind == "snooker":
        return
    eighths = range(9) if plan.kind == "carom" else (1, 2, 3, 5, 6, 7)
    quarters = range(5) if plan.kind == "carom" else (1, 2, 3)
    along = [(Vec2(plan.length * n / 8, y), Vec2(0, 1)) for n in eighths for y in _both(plan.width)]
    across = [(Vec2(x, plan.width * n / 4), Vec2(1, 0)) for n in quarters for x in _both(plan.length)]
    for at, way in along + across:
        long, short = way * 0.014, Vec2(way.y, way.x) * 0.008
        yield Fill((at + long, at + short, at - long, at - short), _PEARL)


def _both(side: float) -> tuple[float, float]:
    return -_SIGHTS, side + _SIGHTS


def _markings(plan: Plan) -> Iterator[Shape]:
    line = Stroke((Vec2(plan.head_string, 0), Vec2(plan.head_string, plan.width)), _LINE, _CHALK)
    if plan.kind == "snooker":
        yield from (line, ArcStroke(plan.head_spot, D_RADIUS, math.pi / 2, math.pi, _LINE, _CHALK))
        spots = plan.color_spots()
    elif plan.kind == "carom":
        spots = [plan.head_spot, *plan.break_spots(), plan.middle, plan.foot_spot]
    else:
        yield line
        spots = [plan.foot_spot]
    yield from (Disc(spot, _SPOT, (*_CHALK[:3], 170)) for spot in spots)


def _box(plan: Plan, margin: float) -> tuple[Vec2, ...]:
    """The corners of the playing surface, moved out by the margin."""
    low, right, bottom = -margin, plan.length + margin, plan.width + margin
    return Vec2(low, low), Vec2(right, low), Vec2(right, bottom), Vec2(low, bottom)


def _rounded(plan: Plan, margin: float, radius: float) -> tuple[Vec2, ...]:
    return tuple(
        center + Vec2.from_polar(radius, (2 + corner + step / 24) * math.pi / 2)
        for corner, center in enumerate(_box(plan, margin - radius))
        for step in range(25)
    )


def _placed(shape: Shape, origin: Vec2, angle: float) -> Shape:
    def placed(points: Points) -> Points:
        return tuple(origin + Vec2(*point).rotated(angle) for point in points)

    if isinstance(shape, Fill):
        shape = shape._replace(more=tuple(map(placed, shape.more)))
    if isinstance(shape, Fill | Stroke):
        return shape._replace(points=placed(shape.points))
    if isinstance(shape, ArcStroke):
        shape = shape._replace(start=shape.start + angle)
    return shape._replace(center=origin + shape.center.rotated(angle))
