"""Saves and reads a world's things, in a form that does not depend on the kernel's layout.

The balls are left to balls.py. Everything else is called scenery, and is one JSON object, a record, for each
thing. A record holds the thing's labels, its declared options, and whatever its `_to_saved` method adds.
"""

import posixpath
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from carom._core.checks import Floats, shown
from carom.ball import Ball
from carom.billiards._rails import recognize_old_parts
from carom.files._reading import errors_in, tiles_in
from carom.files.kinds import class_named, name_of_kind
from carom.files.saved.archive import Archive, as_json, entry
from carom.files.saved.balls import describe_balls, read_balls
from carom.files.saved.labels import LABELS, Labeller, read_labels
from carom.terrain import saved_size
from carom.thing import Thing

Record = dict[str, Any]

_MOST_TILES = 8 * tiles_in(8192, 8192)


class Things(NamedTuple):
    """Things that have been read. They have their ids, but are in no world yet."""

    balls: list[Ball]
    rows: Floats
    scenery: list[tuple[Thing, Record]]

    def all(self) -> list[Thing]:
        return [*self.balls, *(thing for thing, _ in self.scenery)]


def describe_things(
    balls: Sequence[Ball], rows: Floats, scenery: Sequence[Thing], labeller: Labeller, prefix: str = ""
) -> dict[str, bytes]:
    members = describe_balls(balls, rows, labeller, f"{prefix}balls")
    records = []
    for thing in scenery:
        record = {"id": thing._id, "kind": name_of_kind(type(thing)), **labeller.labels(thing)}
        record |= {name: option.read(thing) for name, option in type(thing)._declared_options.items()}
        for key, value in thing._to_saved().items():
            if key.startswith("."):
                members[f"{prefix}scenery/{thing._id}{key}"] = value
            else:
                record[key] = {"thing": value._id} if isinstance(value, Thing) else value
        records.append(record)
    _check_terrain_size(records)
    return members | {f"{prefix}scenery/things.json": as_json(records)}


def read_things(archive: Archive, prefix: str, earlier: Mapping[int, Thing]) -> Things:
    """A record may name a ball, the thing of a record before it, or one of `earlier`."""
    balls, rows = read_balls(archive, f"{prefix}balls")
    records = archive.json(f"{prefix}scenery/things.json")
    with errors_in(f"{prefix}scenery"):
        if not isinstance(records, list):
            raise ValueError("things.json must hold a list")
        _check_terrain_size(records)
    suffixes = defaultdict(list)
    for stem, suffix in map(posixpath.splitext, archive.digests):
        suffixes[stem].append(suffix)
    known = {**earlier, **{ball._id: ball for ball in balls}}
    scenery = []
    for record in records:
        with errors_in_record(record):
            stem = f"{prefix}scenery/{entry(record, 'id', int)}"
            saved = {key: _resolved(value, known) for key, value in record.items() if key not in LABELS}
            saved |= {suffix: archive.read(stem + suffix) for suffix in suffixes[stem]}
            thing = class_named(record["kind"], is_ball=False)._from_saved(saved)
            read_labels(record, thing)
        thing._id = record["id"]
        known[thing._id] = thing
        scenery.append((thing, saved))
    with errors_in(f"{prefix}scenery"):
        recognize_old_parts(thing for thing, _ in scenery)
    return Things(balls, rows, scenery)


def errors_in_record(record: Record) -> AbstractContextManager[None]:
    return errors_in(f"scenery: {record['kind']} {shown(record.get('id'))}")


def _resolved(value: Any, known: Mapping[int, Thing]) -> Any:
    """The thing that `{"thing": id}` stands for. Any other value is left for the constructor to check."""
    return known.get(value.get("thing", -1), value) if isinstance(value, dict) else value


def _check_terrain_size(records: list[Record]) -> None:
    sizes = [saved_size(record) for record in records if entry(record, "kind", str) == "terrain"]
    if sum(tiles_in(*size) for size in sizes) > _MOST_TILES:
        raise ValueError("there is too much terrain: the limit is eight times 8192 x 8192 pixels in all")
