"""`PoolBall`: a ball with the size, mass, friction and colour of one from a pool, snooker or carom set."""

from collections.abc import Mapping
from typing import Any, Self

from carom._core import checks
from carom.ball import Ball
from carom.billiards._equipment import EQUIPMENT
from carom.billiards._table import Table, plan_of
from carom.vec import Numbers

# Friction between two balls is _FAST + _EXTRA * exp(-_FADE * slip), with the slip in m/s (Alciatore's fit).
_FAST = 0.009951
_EXTRA = 0.108
_FADE = 1.088


class PoolBall(Ball):
    """A regulation ball for the `table`, or else for pool.

    Two of them grip each other less the faster they slip: `friction` is the most.
    """

    number: int
    """0 is the cue ball. In pool, 1 to 7 are solids, and 9 to 15 are stripes.

    In snooker it is the ball's score, from 1 for a red to 7 for the black. In three-cushion, 1 is the yellow
    and 2 the red.
    """
    _set = "pool"

    def __init__(self, position: Numbers, number: int = 0, *, table: Table | None = None) -> None:
        self._join_set("pool" if table is None else plan_of(table).kind)
        balls = EQUIPMENT[self._set].balls
        last = len(balls.names) - 1
        self.number = int(checks.Range(f"a whole number from 0 to {last}", 0, last, True)("number", number))
        super().__init__(
            position,
            balls.radius,
            mass=balls.mass,
            elasticity=balls.elasticity,
            friction=_FAST + _EXTRA,
            name=balls.names[self.number],
            color=balls.colors[self.number],
        )
        self._write(self._layout["friction_loss"], (_EXTRA / (_FAST + _EXTRA),))
        self._write(self._layout["friction_fade"], (_FADE,))

    def _join_set(self, kind: object) -> None:
        if not isinstance(kind, str) or kind not in EQUIPMENT:
            raise ValueError(f"there is no set of balls {checks.shown(kind)}")
        if kind != "pool":
            self._set = kind

    def _to_saved(self) -> dict[str, Any]:
        return {"number": int(self.number)} | ({} if self._set == "pool" else {"set": self._set})

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        ball = super()._from_saved(saved)
        ball.number = int(checks.whole("number", saved.get("number", 0)))
        ball._join_set(saved.get("set", "pool"))
        return ball
