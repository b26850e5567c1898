"""Builds the world that a scene file describes."""

import copy
import math
import warnings
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from carom._core import checks
from carom._core.checks import Floats
from carom.ball import Ball
from carom.billiards import PoolBall
from carom.curves import Curve
from carom.files._reading import add_with_id, errors_in
from carom.files.scene.billiards import Setup, pool_ball, read_setup, rest_of_rack, strike_cue_ball
from carom.files.scene.crowds import Grid, Scatter, Span
from carom.files.scene.ignores import apply_ignores
from carom.files.scene.keys import plain_keys
from carom.files.scene.links import add_links
from carom.files.scene.scatter import scattered
from carom.files.scene.tables import TABLE_NAMES, Table, check_top, empty_world, tables_of
from carom.files.scene.terrain import TerrainMaker
from carom.files.scene.text import read_toml
from carom.links import Link
from carom.terrain import Terrain
from carom.world import World

# The keys that say where an obstacle or a field is, which a grid shifts.
_PLACES = ("a", "b", "center", "points", "rect", "area", "pivot")


def read_scene(file: BinaryIO, path: Path, seed: int) -> World:
    written, headers = read_toml(file, TABLE_NAMES)
    document = plain_keys(written)
    check_top(document)
    setup = read_setup(document, seed)
    world = empty_world(document, setup.table.cloth if setup.table else None)
    for part in setup.parts:
        world.add(copy.copy(part))
    first_id = len(setup.parts) + len(setup.racked)
    tables = tables_of(document, headers, first_id)
    terrains = TerrainMaker(path.parent)
    # Ids follow the file's order, but scenery goes in first, so that every scatter can keep clear of it.
    for table in tables:
        with errors_in(table.place):
            if table.kind is Terrain:
                add_with_id(world, terrains.make(table.values | {"color": table.colors[0]}), table.first_id)
            elif not issubclass(table.kind, Ball | Link):
                _add_scenery(world, table, seed)
    _add_balls(world, [table for table in tables if issubclass(table.kind, Ball)], setup, seed)
    add_links(world, [table for table in tables if issubclass(table.kind, Link)])
    world._next_id = first_id + sum(table.count for table in tables)
    apply_ignores(world, tables, path)
    _warn_of_degrees(tables, path)
    return world


def _rng_for(table: Table, seed: int) -> np.random.Generator:
    own = table.crowd.seed if table.crowd else None
    # Without a seed of its own, each table still differs from the others.
    stream = (0, table.first_id) if own is None else (1, own % 2**64)
    return np.random.default_rng(np.array([*stream, seed % 2**64], np.uint64))


def _add_scenery(world: World, table: Table, seed: int) -> None:
    # It is made before any shift, so that an error quotes the values as written.
    first = (Curve.from_svg if "d" in table.values else table.kind)(**table.values)
    offsets = table.crowd.offsets(_rng_for(table, seed)) if isinstance(table.crowd, Grid) else [None]
    for index, offset in enumerate(offsets):
        thing = first if offset is None else _repeated(first, table, offset)
        thing.color = table.colors[index % len(table.colors)]
        add_with_id(world, thing, table.first_id + index)


def _repeated(first: Any, table: Table, offset: Floats) -> Any:
    """The table's thing again, at one place of its grid."""
    values = table.values
    if "d" in values:
        curve = copy.copy(first)
        curve.position += offset.tolist()
        return curve
    return table.kind(**values | {key: _shifted(values[key], offset) for key in _PLACES if key in values})


def _shifted(place: Any, offset: Floats) -> Any:
    """Shift a point, a rect or a list of points."""
    numbers = np.array(place, float)
    numbers[..., :2] += offset
    return numbers.tolist()


class _Balls:
    """The balls of one table, until they have places and are added."""

    def __init__(self, table: Table, setup: Setup, seed: int) -> None:
        self.table = table
        self.options = dict(table.values)
        self.discs = np.zeros((table.count, 3))
        crowd = table.crowd
        if crowd is None:
            self.ball = pool_ball(self.options, setup) if table.kind is PoolBall else Ball(**self.options)
            self.ball._color = table.colors[0] or self.ball.color
            self.discs[0] = (*self.ball.position, self.ball.radius)
            return
        self.rng = _rng_for(table, seed)
        radius = Span("radius", self.options.pop("radius"), checks.positive)
        self.ball = Ball(self.options.pop("position", (0, 0)), radius.least, **self.options)
        self.discs[:, 2] = radius.draw(crowd.count, self.rng)
        self.options["velocity"] = crowd.velocities(self.rng) + self.ball.velocity
        if isinstance(crowd, Grid):
            self.discs[:, :2] = crowd.offsets(self.rng) + self.ball.position

    def add_to(self, world: World) -> None:
        if self.table.crowd is None:
            add_with_id(world, self.ball, self.table.first_id)
            return
        world._next_id = self.table.first_id
        colors = self.table.colors
        for index, ball in enumerate(world.add_balls(self.discs[:, :2], self.discs[:, 2], **self.options)):
            ball._color = colors[index % len(colors)]


def _add_balls(world: World, tables: list[Table], setup: Setup, seed: int) -> None:
    groups = []
    for table in tables:
        with errors_in(table.place):
            groups.append(_Balls(table, setup, seed))
    singles = [group.ball for group in groups if isinstance(group.ball, PoolBall)]
    racked = rest_of_rack(setup, singles)
    strike_cue_ball(setup, [*racked, *singles])
    for ball_id, ball in enumerate(racked, len(setup.parts)):
        add_with_id(world, ball, ball_id)
    placed = [group.discs for group in groups if not isinstance(group.table.crowd, Scatter)]
    taken = np.vstack([np.column_stack([world.positions, world.radii]), *placed])
    for group in groups:
        if isinstance(crowd := group.table.crowd, Scatter):
            with errors_in(f"{group.table.place}: scatter"):
                group.discs[:, :2] = scattered(group.discs[:, 2], crowd.area, taken, world, group.rng)
            taken = np.vstack([taken, group.discs])
    for group in groups:
        with errors_in(group.table.place):
            group.add_to(world)


def _warn_of_degrees(tables: list[Table], path: Path) -> None:
    """Warn of an angle that looks like degrees. It is no error, since any angle is allowed."""
    for table in tables:
        for key in ("angle", "start", "end"):
            if 10 <= abs(angle := table.values.get(key, 0)) <= 720 and angle % 5 == 0:
                problem = f"{key} is in radians; for {angle:g} degrees, write {math.radians(angle):.6g}"
                warnings.warn(f"{path}: {table.place}: {problem}", stacklevel=4)
