"""Sorts a parsed scene into the world's settings and its tables of things, and checks their keys."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from carom._core.checks import length_of, shown
from carom._core.options import arguments_of
from carom.ball import Ball
from carom.billiards import PoolBall
from carom.cloth import Cloth
from carom.curves import Curve
from carom.files._reading import errors_in
from carom.files.kinds import KINDS, MOST_IN_A_SCENE
from carom.files.scene.billiards import POOL_BALL_KEYS
from carom.files.scene.colors import scene_colors
from carom.files.scene.crowds import Grid, Scatter
from carom.files.scene.keys import check_keys, made_from, plain_keys, suggestion
from carom.files.scene.terrain import TERRAIN_KEYS
from carom.files.scene.text import Header
from carom.links import Link
from carom.terrain import Terrain
from carom.thing import Color, Thing, checked_ignores
from carom.world import World

FORMAT = 1
TABLE_NAMES = [name for name, kind in KINDS.items() if kind.in_scenes]
_MOST = MOST_IN_A_SCENE | {"points": 1_000_000}
_NUMBER = re.compile(r"\d+\.?\d*|\.\d+")


@dataclass
class Table:
    """A table of the file, which makes one thing or a crowd. `place` says where it is, for errors."""

    place: str
    kind: type[Thing]
    values: dict[str, Any]
    colors: list[Color]
    ignores: tuple[Any, ...]
    crowd: Grid | Scatter | None
    first_id: int

    @property
    def count(self) -> int:
        return self.crowd.count if self.crowd else 1


def check_top(document: dict[str, Any]) -> None:
    if not document:
        raise ValueError("it is empty: a scene has tables such as [world] and [[ball]]")
    version = document.get("format", FORMAT)
    if type(version) in (int, float) and version > FORMAT:
        raise ValueError(f"its format is {version}, which needs a newer carom; this one reads {FORMAT}")
    if version != FORMAT or version is True:
        raise ValueError(f"format must be the number {FORMAT}, got {shown(version)}")
    known = ["format", "world", "cloth", "table", *TABLE_NAMES]
    for key in document:
        if key in ("grid", "scatter"):
            raise ValueError(f"{key} is a key, not a table: under [[ball]], write {key} = {{ ... }}")
        if key not in known and key in arguments_of(World):
            raise ValueError(f"the key {key!r} belongs under [world]")
        if key not in known:
            raise ValueError(f"there is no table or key {shown(key)}; {suggestion(key, known)}")


def empty_world(document: dict[str, Any], table_cloth: Cloth | None) -> World:
    """What the file says of the cloth changes the table's, if there is one."""
    with errors_in("[world]"):
        settings = plain_keys(document.get("world", {}))
        if "format" in settings:
            raise ValueError("the key 'format' belongs at the top of the file")
        if "cloth" in settings and "cloth" in document:
            raise ValueError("cloth is there twice")
    cloth = settings.pop("cloth", document.get("cloth", table_cloth is not None))
    if cloth is not False:
        with errors_in("[cloth]" if "cloth" in document else "[world.cloth]"):
            settings["cloth"] = made_from(
                Cloth, asdict(table_cloth or Cloth()) | plain_keys({} if cloth is True else cloth)
            )
    with errors_in("[world]"):
        world: World = made_from(World, settings)
    return world


def tables_of(document: dict[str, Any], headers: list[Header], first_id: int) -> list[Table]:
    """In the file's order, but with links last, after the things that they join.

    Too many things are refused here, before any is made.
    """
    tables = []
    counts: Counter[str] = Counter()
    next_id = first_id
    for line, name, number, written in sorted(
        _tables_as_written(document, headers), key=lambda entry: (KINDS[entry[1]].family == "links", entry[0])
    ):
        place = f"[[{name}]] number {number}" + (f", from line {line}" if line else "")
        with errors_in(place):
            table = _table(place, KINDS[name].cls, plain_keys(written), next_id)
            _count(table, KINDS[name].family, counts)
        tables.append(table)
        next_id += table.count
    return tables


def _count(table: Table, family: str, counts: Counter[str]) -> None:
    counts[family] += table.count
    counts["points"] += table.count * _points_in(table.values)
    for what in (family, "points"):
        if counts[what] > _MOST[what]:
            cause = table.crowd.counted_by if table.crowd else "it"
            raise ValueError(f"{cause} makes {counts[what]:,} {what} in all: the limit is {_MOST[what]:,}")


def _points_in(values: dict[str, Any]) -> int:
    if isinstance(path := values.get("d"), str):
        return len(_NUMBER.findall(path)) // 2
    return length_of(values.get("points", values.get("area"))) or 0


def _tables_as_written(
    document: dict[str, Any], headers: list[Header]
) -> Iterator[tuple[int, str, int, Any]]:
    """Each table's line, name, number and contents. Inline ones have line 0: they come before any header."""
    for name, value in document.items():
        if name in TABLE_NAMES:
            tables = value if isinstance(value, list) else [value]
            lines = [header.line for header in headers if header.table == name]
            for index, table in enumerate(tables):
                yield lines[index] if len(lines) == len(tables) else 0, name, index + 1, table


def _table(place: str, kind: type[Thing], values: dict[str, Any], first_id: int) -> Table:
    check_keys(values, _keys(kind, values))
    if kind is Curve:
        _check_curve(values)
    if "scatter" in values and ("grid" in values or "position" in values):
        raise ValueError("scatter chooses the places, so leave out position and grid")
    crowd = None
    for key, maker in (("grid", Grid), ("scatter", Scatter)):
        if key in values:
            with errors_in(key):
                crowd = made_from(maker, values.pop(key))
                if crowd.speed.most and kind is not Ball:
                    raise ValueError("speed is for balls only")
    colors = scene_colors(values.pop("color", None))
    if len(colors) > 1 and crowd is None:
        raise ValueError("color must be one colour, unless there is a grid or a scatter")
    ignores = values.pop("ignores", [])
    ignores = checked_ignores("ignores", ignores if isinstance(ignores, list) else [ignores])
    return Table(place, kind, values, colors, ignores, crowd, first_id)


def _check_curve(values: dict[str, Any]) -> None:
    if ("points" in values) == ("d" in values):
        raise ValueError("give one of the keys 'points' and 'd'")
    if "d" in values and "closed" in values:
        raise ValueError("closed goes with points; to close d, end it with Z")


def _keys(kind: type, values: dict[str, Any]) -> dict[str, bool]:
    if kind is Terrain:
        return TERRAIN_KEYS
    if kind is PoolBall:
        return POOL_BALL_KEYS
    keys = dict(arguments_of(kind))
    keys["at" if issubclass(kind, Link) else "grid"] = False
    if kind is Ball:
        keys |= {"scatter": False, "position": "scatter" not in values}
    elif kind is Curve:
        keys |= {"points": False, "d": False}
    return keys
