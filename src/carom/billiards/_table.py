"""`Table`, which holds the measurements of a pool, snooker or carom table and makes worlds from them."""

import copy
from dataclasses import dataclass, field
from typing import Any, Self

from carom._core.checks import shown
from carom.billiards._equipment import EQUIPMENT
from carom.billiards._plans import CAROM, NINE_FOOT, SNOOKER, Plan, pool_plan
from carom.billiards._rails import cushions_round, pockets_round
from carom.cloth import Cloth
from carom.shapes import Peg, Polygon
from carom.vec import Vec2
from carom.world import World


@dataclass(frozen=True)
class Table:
    """A table. Between the cushions' noses, x runs from 0 at the head to `length`, and y to `width`.

    `Table(length)` is a pool table. `snooker` and `carom` make the other kinds.

    `cushions` and `pockets` are templates that are in no world. Each world gets copies, which are equal to
    them: `removal.by in table.pockets` and `hit.other in table.cushions` work for any world of this table.
    Given to `until`, `ignores`, `aim`, `remove` or `Hit.involves`, a template stands for that world's copy.
    """

    length: float
    """The length of the playing surface, in metres."""
    cushions: tuple[Polygon, ...] = field(init=False, repr=False, compare=False)
    """The cushions, with their jaws. Cushion n runs from pocket n to the next, or from corner n."""
    pockets: tuple[Peg, ...] = field(init=False, repr=False, compare=False)
    """The six holes, in order round the table from the origin, along +x first. 1 and 4 are at the sides."""
    _plan: Plan = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._build(pool_plan(self.length))

    def _build(self, plan: Plan) -> Self:
        parts = {"cushions": cushions_round(plan), "pockets": pockets_round(plan)}
        vars(self).update(length=plan.length, _plan=plan, **parts)
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_plan" not in state:  # It is from the first release, whose parts were laid out otherwise.
            self.__post_init__()

    def __repr__(self) -> str:
        name, kind = type(self).__qualname__, self._plan.kind
        return f"{name}(length={self.length!r})" if kind == "pool" else f"{name}.{kind}()"

    @classmethod
    def nine_foot(cls) -> Self:
        """The tournament pool table, whose playing surface is 2.54 by 1.27 m."""
        return cls(NINE_FOOT.length)

    @classmethod
    def seven_foot(cls) -> Self:
        """The pool table of a bar, whose playing surface is 1.9812 by 0.9906 m."""
        return cls(1.9812)

    @classmethod
    def snooker(cls) -> Self:
        """The full-size snooker table, 3.569 by 1.778 m, whose pockets have rounded jaws."""
        return cls(SNOOKER.length)._build(SNOOKER)

    @classmethod
    def carom(cls) -> Self:
        """The three-cushion table, 2.84 by 1.42 m, which has four cushions and no pockets."""
        return cls(CAROM.length)._build(CAROM)

    @property
    def width(self) -> float:
        """The width of the playing surface. It is half the length, or for snooker a little less."""
        return self._plan.width

    @property
    def head_string(self) -> float:
        """The x of the line from behind which, at a smaller x, players break. It is snooker's baulk line."""
        return self._plan.head_string

    @property
    def foot_spot(self) -> Vec2:
        """Where the apex of a pool rack stands, or snooker's pink, or three-cushion's red."""
        return self._plan.foot_spot

    @property
    def cloth(self) -> Cloth:
        """The cloth that its worlds get."""
        return EQUIPMENT[self._plan.kind].cloth

    def world(self) -> World:
        """A new world with the cloth, the cushions and the pockets, and no balls."""
        world = World(cloth=self.cloth)
        for part in (*self.cushions, *self.pockets):
            world.add(copy.copy(part))
        return world


def plan_of(table: object) -> Plan:
    if not isinstance(table, Table):
        raise TypeError(f"table must be a Table, got {shown(table)}")
    return table._plan
