"""The member of a saved world that holds what is the user's own: subclasses and attributes.

It is applied last, to a world that is already whole and made of carom's own classes. So a user's code has no
part in loading, and a reader that does not know the member still gets the world.
"""

from collections.abc import Sequence
from typing import Any

from carom._core.checks import shown
from carom.files._reading import errors_in
from carom.files.saved.archive import Archive, as_json, entry
from carom.files.saved.attributes import check_is_free, describe_attributes, read_attributes
from carom.files.saved.classes import blank_of, lineage_of, match_names, recast
from carom.thing import Thing
from carom.world import World

_MEMBER = "own.json"
_WORLD = "world"


def describe_own(world: World, left: Sequence[Thing], names: tuple[str, ...]) -> dict[str, bytes]:
    """`left` is the things that have left the world, but that waiting events name."""
    owners = _owners(world, left)
    records: dict[str, dict[str, Any]] = {}
    for key, owner in owners.items():
        kind: type = type(owner)
        lineage, attributes = lineage_of(kind), describe_attributes(owner, names)
        if lineage or attributes:
            records[key] = {"classes": lineage, "attributes": attributes}
    # A private name of one of carom's classes may still be the user's on another.
    kept = {name for record in records.values() for name in record["attributes"]}
    for name in (name for name in names if name not in kept):
        for kind in dict.fromkeys(map(type, owners.values())):
            check_is_free(kind, name)
    return {_MEMBER: as_json(records)} if records else {}


def with_own(world: World, left: Sequence[Thing], archive: Archive, classes: list[type]) -> World:
    if not archive.has(_MEMBER):
        return world
    records, owners = archive.json(_MEMBER), _owners(world, left)
    with errors_in(_MEMBER):
        if not isinstance(records, dict):
            raise ValueError("it must hold an object")
        lineages = {key: _lineage_in(record) for key, record in records.items() if key in owners}
        matches = match_names({name for lineage in lineages.values() for name in lineage}, classes)
        blanks = {}
        for key, lineage in lineages.items():
            if kind := next((matches[name] for name in lineage if name in matches), None):
                blanks[id(owners[key])] = blank_of(kind, owners[key])
        if blanks:
            world = recast(world, [*world, *left], blanks)
        for key in lineages:
            read_attributes(blanks.get(id(owners[key]), owners[key]), entry(records[key], "attributes", dict))
    return world


def _owners(world: World, left: Sequence[Thing]) -> dict[str, Any]:
    things = {thing._id: thing for thing in left if thing._world is None} | world._balls | world._others
    return {_WORLD: world} | {str(thing_id): things[thing_id] for thing_id in sorted(things)}


def _lineage_in(record: Any) -> list[str]:
    lineage: list[str] = entry(record, "classes", list)
    if not all(type(name) is str for name in lineage):
        raise ValueError(f"classes must hold names, got {shown(lineage)}")
    return lineage
