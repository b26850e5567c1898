"""`Plan`, which says which table a table is, and where its lines and spots are."""

from typing import NamedTuple

from carom._core import checks
from carom.vec import Vec2

_length = checks.Range("a number of metres from 1.5 to 10", 1.5, 10)

# The WPBSA's measurements: from the baulk cushion, round the brown's spot, and from the top cushion.
_BAULK, D_RADIUS, _BLACK_SPOT = 0.737, 0.292, 0.324
# The UMB's: from the head spot to the ball that breaks.
_BREAK_OFFSET = 0.1825


class Plan(NamedTuple):
    kind: str  # A key of `EQUIPMENT`.
    length: float
    width: float

    @property
    def head_string(self) -> float:
        return _BAULK if self.kind == "snooker" else self.length / 4

    @property
    def head_spot(self) -> Vec2:
        return Vec2(self.head_string, self.width / 2)

    @property
    def middle(self) -> Vec2:
        return Vec2(self.length / 2, self.width / 2)

    @property
    def foot_spot(self) -> Vec2:
        return Vec2(0.75 * self.length, self.width / 2)

    def color_spots(self) -> list[Vec2]:
        """Snooker's, from the yellow to the black. With y down the screen, the player's right is +y."""
        brown, right = self.head_spot, Vec2(0, D_RADIUS)
        black = Vec2(self.length - _BLACK_SPOT, self.width / 2)
        return [brown + right, brown - right, brown, self.middle, self.foot_spot, black]

    def break_spots(self) -> list[Vec2]:
        """Three-cushion's two places for the ball that breaks."""
        return [self.head_spot + Vec2(0, side * _BREAK_OFFSET) for side in (1, -1)]


def pool_plan(length: float) -> Plan:
    length = _length("length", length)
    return Plan("pool", length, length / 2)


NINE_FOOT = pool_plan(2.54)
SNOOKER = Plan("snooker", 3.569, 1.778)
CAROM = Plan("carom", 2.84, 1.42)


def saved_plan(kind: object, length: float) -> Plan:
    for plan in (pool_plan(length), SNOOKER, CAROM):
        if (kind, length) == plan[:2]:
            return plan
    raise ValueError(f"there is no table {checks.shown(kind)} of length {length}")
