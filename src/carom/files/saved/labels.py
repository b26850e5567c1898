"""Saves and reads a thing's labels: its name, colour, layer and `ignores`.

In a file, `ignores` is a list in which a string is a layer's name and a number is a thing's id.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from carom._core.checks import shown
from carom.thing import Layered, Thing, checked_color, checked_layer, checked_name

LABELS = ("name", "color", "layer", "ignores")


class Labeller:
    """Gives a thing's labels as JSON. It is made from all the things that they could ignore."""

    def __init__(self, things: Iterable[Thing]) -> None:
        # Whatever ignores a thing ignores its copies too. They share its tag, so look ids up by tag.
        self._tagged: defaultdict[int, list[int]] = defaultdict(list)
        for thing in things:
            if isinstance(thing, Layered) and thing._tag:
                self._tagged[thing._tag].append(thing._id)

    def labels(self, thing: Thing) -> dict[str, Any]:
        labels: dict[str, Any] = {"name": thing._name, "color": thing._color}
        if isinstance(thing, Layered):
            ignores: list[str | int] = []
            for item in thing._ignores:
                ignores += self._tagged.get(item._tag, ()) if isinstance(item, Layered) else [str(item)]
            labels |= {"layer": thing._layer, "ignores": tuple(dict.fromkeys(ignores))}
        return labels


def read_labels(record: Mapping[str, Any], thing: Thing) -> None:
    """The thing's `_ignores` is left holding ids, which `resolve_ignores` turns into things."""
    thing._name = checked_name("name", record.get("name"))
    thing._color = checked_color("color", record.get("color"))
    if isinstance(thing, Layered):
        ignores = record.get("ignores", [])
        if not (isinstance(ignores, list) and all(type(item) in (str, int) for item in ignores)):
            raise ValueError(f"ignores must hold layer names and ids, got {shown(ignores)}")
        thing._layer, thing._ignores = checked_layer("layer", record.get("layer", "default")), tuple(ignores)


def resolve_ignores(things: Iterable[Thing], by_id: Mapping[int, Thing]) -> None:
    def thing_with(thing_id: int) -> Thing:
        if not isinstance(by_id.get(thing_id), Layered):
            raise ValueError(f"ignores has {shown(thing_id)}, which is the id of no ball, obstacle or field")
        return by_id[thing_id]

    for thing in things:
        if isinstance(thing, Layered):
            thing._replace_references(thing_with)
