"""A map's tilesets and templates, and the shapes that a tile has in a cell or as an object."""

from __future__ import annotations

from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from carom._core import checks
from carom._core.checks import shown
from carom.files._reading import errors_in
from carom.files.levels.tiled_cells import GID
from carom.files.levels.tiled_files import parse_named, path_of
from carom.files.levels.tiled_limits import Budget
from carom.files.levels.tiled_properties import Properties, named_properties, properties_of
from carom.files.levels.tiled_records import Record, number, pair, part, parts, place_of, text
from carom.files.levels.tiled_shapes import Frame, Shape, frame_of, shape_of
from carom.vec import Vec2

# A gid's top bits. The fourth is for hexagonal maps, and means nothing here.
_HORIZONTAL, _VERTICAL, _DIAGONAL, _NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1
# Where a tile object's x and y are in its picture.
_ALIGNMENTS = {
    f"{row}{column}" or "center": Vec2(x, y)
    for row, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for column, x in (("left", 0), ("", 0.5), ("right", 1))
} | {"unspecified": Vec2(0, 1)}
# In pixels. Collision shapes are drawn by eye, and one that just misses its tile's edge leaves a bump.
_SNAP = 0.5


class Tile(NamedTuple):
    tileset: Tileset
    place: str
    size: Vec2
    properties: Properties
    shapes: list[Shape]

    def in_cell(self, gid: int, cell: Vec2) -> Frame:
        """From its picture to the cell at the origin. It stands on the cell's bottom left corner."""
        size = cell if self.tileset.fits_grid else self.size
        height = size.x if gid & _DIAGONAL else size.y
        return self._drawn(gid, Vec2(0, cell.y - height), size)

    def as_object(self, gid: int, size: Vec2) -> Frame:
        """From its picture to the object's own frame."""
        size = Vec2(size.x or self.size.x, size.y or self.size.y)
        anchor = self.tileset.alignment
        return self._drawn(gid, Vec2(-anchor.x * size.x, -anchor.y * size.y), size)

    def _drawn(self, gid: int, corner: Vec2, size: Vec2) -> Frame:
        """It is flipped across its diagonal first, and then left to right and top to bottom."""
        scale = Vec2(size.x / self.size.x, size.y / self.size.y)
        if self.tileset.keeps_aspect:
            scale = Vec2(min(scale), min(scale))
        x, y = Vec2(scale.x, 0), Vec2(0, scale.y)
        if gid & _DIAGONAL:
            x, y, size = Vec2(0, scale.x), Vec2(scale.y, 0), Vec2(size.y, size.x)
        signs = Frame(x=Vec2(-1 if gid & _HORIZONTAL else 1, 0), y=Vec2(0, -1 if gid & _VERTICAL else 1))
        frame = Frame(x=signs.way(x), y=signs.way(y))
        offset = Vec2(self.tileset.offset.x * scale.x, self.tileset.offset.y * scale.y)
        return frame._replace(origin=corner + offset + size / 2 - frame.way(self.size / 2))


class Tileset:
    """Its pictures are never opened. A tile is read when it is first used."""

    def __init__(self, record: Record, folder: Path, library: Library) -> None:
        self._folder, self._library = folder, library
        self._name = shown(record.get("name", ""))
        self._size = pair(record, "tilewidth", "tileheight")
        self._properties = properties_of(record)
        self._records = {int(number(tile, "id", None, checks.tally)): tile for tile in parts(record, "tiles")}
        self._tiles: dict[int, Tile] = {}
        self.offset = pair(part(record, "tileoffset"))
        self.fits_grid = record.get("tilerendersize") == "grid"
        self.keeps_aspect = record.get("fillmode") == "preserve-aspect-fit"
        alignment = text(record, "objectalignment", "unspecified")
        if alignment not in _ALIGNMENTS:
            raise ValueError(
                f"objectalignment must be one of {', '.join(_ALIGNMENTS)}, got {shown(alignment)}"
            )
        self.alignment = _ALIGNMENTS[alignment]

    def tile(self, tile_id: int) -> Tile:
        if tile_id not in self._tiles:
            place = f"tile {tile_id} of {self._name}"
            with errors_in(place):
                self._tiles[tile_id] = self._read(self._records.get(tile_id, {}), place)
        return self._tiles[tile_id]

    def _read(self, record: Record, place: str) -> Tile:
        # In a collection of images each tile has its own, and may use only a part of it.
        width, height = (
            checks.positive(f"its {side}", number(record, side) or number(record, f"image{side}") or usual)
            for side, usual in zip(("width", "height"), self._size, strict=True)
        )
        size, shapes = Vec2(width, height), []
        for written in parts(part(record, "objectgroup"), "objects"):
            with errors_in(place_of("shape", written)):
                filled, _ = self._library.filled_in(written, self._folder)
                if "gid" not in filled and not filled.get("text"):
                    shape = shape_of(filled).placed(frame_of(filled))
                    self._library.budget.spend("points", len(shape.points))
                    shapes += [_snapped(shape, size)] if shape.form != "point" else []
        return Tile(self, place, size, self._properties | named_properties(record), shapes)


def _snapped(shape: Shape, size: Vec2) -> Shape:
    def snap(value: float, side: float) -> float:
        return 0 if abs(value) < _SNAP else side if abs(value - side) < _SNAP else value

    if shape.form in ("ellipse", "capsule"):
        return shape
    points = [Vec2(snap(x, size.x), snap(y, size.y)) for x, y in shape.points]
    # As a polygon, a rect may have each corner moved by itself.
    form = "polygon" if shape.form == "rect" and points != shape.points else shape.form
    return Shape(form, points, shape.properties) if len(set(points)) > 1 else shape


class Tilesets:
    """Those that a map or a template numbers, each from its `firstgid`."""

    def __init__(self, entries: list[Record], folder: Path, library: Library) -> None:
        self._sets = {}
        for entry in entries:
            with errors_in(f"tileset {text(entry, 'source') or text(entry, 'name')!r:.200}"):
                self._sets[int(number(entry, "firstgid", None, checks.count))] = library.tileset(
                    entry, folder
                )
        self._firsts = sorted(self._sets)

    def tile(self, gid: int) -> Tile:
        index = bisect_right(self._firsts, gid & _NUMBER) - 1
        if index < 0:
            raise ValueError(f"no tileset holds the tile {gid & _NUMBER}")
        return self._sets[self._firsts[index]].tile((gid & _NUMBER) - self._firsts[index])


class Library:
    """The files that a map names. Each is read once."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[Path, tuple[Record, Tilesets]] = {}

    def tileset(self, entry: Record, folder: Path) -> Tileset:
        if "source" not in entry:
            return Tileset(entry, folder, self)
        path = path_of(text(entry, "source"), folder)
        if path not in self._tilesets:
            record = parse_named(path, "tileset", self.budget)
            if "source" in record:
                raise ValueError("a tileset's file must hold the tileset, and not name another file")
            self._tilesets[path] = Tileset(record, path.parent, self)
        return self._tilesets[path]

    def filled_in(self, record: Record, folder: Path) -> tuple[Record, Tilesets | None]:
        """An object with what it leaves to its template, and the template's tileset if that has its tile."""
        if not (source := text(record, "template")):
            return record, None
        with errors_in(f"template {source!r:.200}"):
            path = path_of(source, folder)
            if path not in self._templates:
                self._templates[path] = self._read_template(path)
        base, tilesets = self._templates[path]
        properties = parts(base, "properties") + parts(record, "properties")
        self.budget.spend("properties from templates", len(base.get("properties", ())))
        return base | record | {"properties": properties}, None if "gid" in record else tilesets

    def _read_template(self, path: Path) -> tuple[Record, Tilesets]:
        template = parse_named(path, "template", self.budget)
        if "object" not in template:
            raise KeyError("object")
        base = part(template, "object")
        if base.get("template"):
            raise ValueError("a template cannot itself use a template, since they could form a loop")
        entries = [part(template, "tileset")] if "tileset" in template else []
        return base, Tilesets(entries, path.parent, self)


def gid_of(record: Record) -> int:
    return int(number(record, "gid", 0, GID))
