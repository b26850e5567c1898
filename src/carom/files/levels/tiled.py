"""Builds the world that a Tiled map describes. One pixel is one unit, and +y is down, as in the editor.

tiled_files.py and tiled_xml.py read the files into records. From those come shapes (tiled_shapes.py,
tiled_tiles.py), and from each shape a plan for a thing (tiled_things.py). All are counted, and then made.
"""

import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np

from carom._core import checks
from carom._core.checks import Floats, shown
from carom.files._reading import errors_in
from carom.files.levels.tiled_cells import cells_by_gid
from carom.files.levels.tiled_files import parse
from carom.files.levels.tiled_limits import DEEPEST, Budget
from carom.files.levels.tiled_merging import Merger
from carom.files.levels.tiled_properties import Properties, named_properties, properties_of, switch, world_for
from carom.files.levels.tiled_records import Record, number, pair, parts, place_of, text
from carom.files.levels.tiled_shapes import Frame, Shape, box, frame_of, shape_of
from carom.files.levels.tiled_things import Plan, plan_for
from carom.files.levels.tiled_tiles import Library, Tile, Tilesets, gid_of
from carom.vec import Vec2
from carom.world import World


def read(file: BinaryIO, path: Path) -> World:
    budget = Budget()
    record = parse(file, path, "map", budget)
    if (orientation := text(record, "orientation", "orthogonal")) != "orthogonal":
        raise ValueError(
            f"its orientation is {shown(orientation)}, and only an orthogonal map can be a level"
        )
    with errors_in("the map's properties"):
        world = world_for(properties_of(record))
    planner = _Planner(record, path.parent, budget)
    planner.add_layers(record, [], Vec2(0, 0), {})
    for place, plan, shifts in planner.plans:
        with errors_in(place):
            for x, y in shifts.tolist():
                world.add(plan.make(x, y))
    if planner.has_tiles and not planner.plans:
        advice = "give its tiles collision shapes, or give their layer the property solid"
        warnings.warn(f"{path}: nothing in the map is solid; {advice}", stacklevel=4)
    return world


class _Planner:
    """Goes through the layers. With each plan it keeps its place in the file, and a shift for each thing."""

    def __init__(self, record: Record, folder: Path, budget: Budget) -> None:
        self.plans: list[tuple[str, Plan, Floats]] = []
        self.has_tiles = False
        self._folder, self._budget = folder, budget
        self._cell = Vec2(
            *(number(record, side, None, checks.positive) for side in ("tilewidth", "tileheight"))
        )
        self._is_infinite = switch(record, "infinite")
        self._library = Library(budget)
        self._tilesets = Tilesets(parts(record, "tilesets"), folder, self._library)

    def add_layers(self, group: Record, groups: list[str], offset: Vec2, inherited: Properties) -> None:
        if len(groups) > DEEPEST:
            raise ValueError(f"its groups are nested more than {DEEPEST} deep")
        for layer in parts(group, "layers"):
            name = text(layer, "name")
            place = f"layer {'/'.join([*groups, name])!r:.200}"
            with errors_in(place):
                shift = offset + pair(layer, "offsetx", "offsety")
                properties = inherited | properties_of(layer)
                if layer["type"] == "tilelayer":
                    named = {"name": name} | properties if name else properties
                    self._add_tiles(layer | {"infinite": self._is_infinite}, place, shift, named)
                elif layer["type"] == "objectgroup":
                    self._add_objects(layer, place, shift, properties)
            if layer["type"] == "group":
                self.add_layers(layer, [*groups, name], shift, properties)

    def _add_tiles(self, layer: Record, place: str, offset: Vec2, inherited: Properties) -> None:
        merger = Merger()
        for gid, cells in cells_by_gid(layer, self._budget):
            tile, corners = self._tilesets.tile(gid), cells * np.array(self._cell)
            self.has_tiles = True
            with errors_in(tile.place):
                shapes = _shapes_of(tile, inherited | tile.properties)
                for plan in self._plans(shapes, [tile.in_cell(gid, self._cell)], inherited, {}):
                    self._budget.spend("shapes in cells", len(cells))
                    plan.make(0, 0)  # Once it is merged, a bad option could not be traced to its tile.
                    if not merger.take(plan, corners):
                        self._keep(f"{place}: {tile.place}", plan, corners + np.array(offset))
        for plan, corners in merger.merged():
            self._keep(place, plan, corners + np.array(offset))

    def _add_objects(self, layer: Record, place: str, offset: Vec2, inherited: Properties) -> None:
        objects = parts(layer, "objects")
        self._budget.spend("objects", len(objects))
        for written in objects:
            with errors_in(label := place_of("object", written)):
                for plan in self._plans_of_object(written, inherited):
                    self._keep(f"{place}: {label}", plan, np.array([offset]))

    def _plans_of_object(self, written: Record, inherited: Properties) -> list[Plan]:
        record, tilesets = self._library.filled_in(written, self._folder)
        if record.get("text"):
            return []
        if not (gid := gid_of(record)):
            return self._plans([shape_of(record)], [frame_of(record)], inherited, {})
        tile, own = (tilesets or self._tilesets).tile(gid), named_properties(record)
        properties = inherited | tile.properties | own
        shapes = _shapes_of(tile, properties)
        if not shapes and "name" in properties:
            shapes = [Shape("point", [tile.size / 2], tile.properties)]
        frames = [tile.as_object(gid, pair(record, "width", "height")), frame_of(record)]
        return self._plans(shapes, frames, inherited, own)

    def _plans(
        self, shapes: list[Shape], frames: list[Frame], below: Properties, above: Properties
    ) -> list[Plan]:
        """A shape's properties lie between a layer's and a tile object's, which only the last frame turns."""
        plans = []
        for shape in shapes:
            self._budget.spend("points", len(shape.points))
            for frame in frames[:-1]:
                shape = shape.placed(frame)
            shape = shape._replace(properties=shape.properties | above).placed(frames[-1])
            shape = shape._replace(properties=below | shape.properties)
            if switch(shape.properties, "solid", True):
                plans.append(plan_for(shape))
        return plans

    def _keep(self, place: str, plan: Plan, shifts: Floats) -> None:
        self._budget.spend("things", len(shifts))
        self._budget.spend("points", len(plan.points) * len(shifts))
        self.plans.append((place, plan, shifts))


def _shapes_of(tile: Tile, properties: Properties) -> list[Shape]:
    """A tile with no collision shapes is only a picture, unless a property asks for a thing."""
    if tile.shapes:
        shapes = tile.shapes[:1] if switch(properties, "ball") else tile.shapes
        return [shape._replace(properties=tile.properties | shape.properties) for shape in shapes]
    is_thing = any(switch(properties, name) for name in ("solid", "ball", "sensor", "captures"))
    return [Shape("rect", box(tile.size), tile.properties)] if is_thing else []
