"""Reads a scene's `[table]`, which sets up a pool, snooker or carom table, and makes its `[[pool_ball]]`s."""

from collections import Counter
from typing import Any, NamedTuple

from carom import billiards
from carom._core import checks
from carom._core.checks import shown
from carom._core.options import arguments_of
from carom.billiards import PoolBall
from carom.billiards._equipment import EQUIPMENT
from carom.billiards._table import plan_of
from carom.files._reading import errors_in
from carom.files.scene.keys import check_keys, plain_keys, plain_word, suggestion
from carom.obstacle import Obstacle

_KINDS = {
    "nine_foot": billiards.Table.nine_foot,
    "seven_foot": billiards.Table.seven_foot,
    "snooker": billiards.Table.snooker,
    "carom": billiards.Table.carom,
}
_TABLE_KEYS = dict.fromkeys(("kind", "length", "rack", "seed", "packing", "strike"), False)
_STRIKE_KEYS = {key: needed for key, needed in arguments_of(billiards.strike).items() if key != "ball"}
_MOTION = ("velocity", "angular_velocity", "roll")
_BALL_OPTIONS = (*_MOTION, "name", "layer")
POOL_BALL_KEYS = {"position": True} | dict.fromkeys(
    ("number", *_BALL_OPTIONS, "color", "ignores", "strike"), False
)


class Setup(NamedTuple):
    """What `[table]` asks for. `strike` is for the cue ball, wherever that comes from."""

    table: billiards.Table | None = None
    racked: tuple[PoolBall, ...] = ()
    strike: Any = None

    @property
    def parts(self) -> tuple[Obstacle, ...]:
        return (*self.table.cushions, *self.table.pockets) if self.table else ()


def read_setup(document: dict[str, Any], seed: int) -> Setup:
    if "table" not in document:
        return Setup()
    with errors_in("[table]"):
        values = plain_keys(document["table"])
        check_keys(values, _TABLE_KEYS)
        table = _table(values)
        return Setup(table, _racked(table, values, seed), values.get("strike"))


def pool_ball(values: dict[str, Any], setup: Setup) -> PoolBall:
    ball = PoolBall(values["position"], values.get("number", 0), table=setup.table)
    for key in _BALL_OPTIONS:
        if key in values:
            setattr(ball, key, values[key])
    if "strike" in values:
        _strike(ball, values["strike"])
    return ball


def rest_of_rack(setup: Setup, placed: list[PoolBall]) -> list[PoolBall]:
    """A ball that the file places takes the place of the rack's, unless the rack has many like it."""
    counts, numbers = Counter(ball.number for ball in setup.racked), {ball.number for ball in placed}
    return [ball for ball in setup.racked if ball.number not in numbers or counts[ball.number] > 1]


def strike_cue_ball(setup: Setup, balls: list[PoolBall]) -> None:
    if setup.strike is None:
        return
    with errors_in("[table]"):
        cue_balls = [ball for ball in balls if ball.number == 0]
        if len(cue_balls) != 1:
            advice = "give it a rack, or just one [[pool_ball]] whose number is 0"
            raise ValueError(f"strike needs one cue ball, but there are {len(cue_balls)}; {advice}")
        _strike(cue_balls[0], setup.strike)


def _table(values: dict[str, Any]) -> billiards.Table:
    if ("kind" in values) == ("length" in values):
        raise ValueError(f"give either a kind, which is one of {', '.join(_KINDS)}, or a pool table's length")
    if "length" in values:
        return billiards.Table(values["length"])
    kind = _word(values["kind"])
    if not isinstance(kind, str):
        raise ValueError(f'kind must be a name in quotes, such as "snooker", got {shown(kind)}')
    if kind not in _KINDS:
        raise ValueError(f"there is no kind of table {shown(values['kind'])}; {suggestion(kind, _KINDS)}")
    return _KINDS[kind]()


def _racked(table: billiards.Table, values: dict[str, Any], seed: int) -> tuple[PoolBall, ...]:
    game = _word(values.get("rack", False))
    if game is False:
        for key in ("seed", "packing"):
            if key in values and "rack" not in values:
                raise ValueError(f"{key} is for the rack, so write rack = true as well")
        return ()
    # With no seed given to `load`, this is the rack that the file's own seed gives in Python.
    mixed = (checks.seed(values.get("seed")) or 0) + (seed % 2**64 << 64)
    packing = _word(values.get("packing", "snug"))
    with errors_in("rack"):
        usual: Any = EQUIPMENT[plan_of(table).kind].games[0]
        return billiards.rack(table, usual if game is True else game, mixed, packing=packing)


def _strike(ball: PoolBall, written: Any) -> None:
    with errors_in("strike"):
        if ball.kinetic_energy:
            raise ValueError(
                f"the ball already moves; leave out its other strike, or its {', '.join(_MOTION)}"
            )
        values = plain_keys(written)
        check_keys(values, _STRIKE_KEYS)
        billiards.strike(ball, **values)


def _word(value: Any) -> Any:
    return plain_word(value) if isinstance(value, str) else value
