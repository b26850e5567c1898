"""Resolves the words in a scene's `ignores` keys into layers and things, once all the things exist."""

import warnings
from collections import defaultdict
from itertools import islice
from pathlib import Path

from carom.files._reading import set_ignores
from carom.files.scene.keys import nearest
from carom.files.scene.tables import Table
from carom.thing import Layered, Thing
from carom.world import World

_MOST_IGNORED = 2_000_000


def apply_ignores(world: World, tables: list[Table], path: Path) -> None:
    """A word means the things of that name, and the layer of that name."""
    if not any(table.ignores for table in tables):
        return
    named: defaultdict[str, list[Thing]] = defaultdict(list)
    layers = {"default"}
    for thing in world:
        if isinstance(thing, Layered):
            layers.add(thing.layer)
            if thing.name is not None:
                named[thing.name].append(thing)
    _warn_of_typos(tables, {*layers, *named}, path)
    pairs = 0
    for table in tables:
        ignores: list[str | Thing] = []
        for word in dict.fromkeys(table.ignores):
            ignores += named.get(word, ())
            if word in layers or word not in named:
                ignores.append(word)
        pairs += len(ignores) * table.count
        if pairs > _MOST_IGNORED:
            raise ValueError(f"{table.place}: ignores makes over {_MOST_IGNORED:,} pairs; ignore a layer")
        for index in range(table.count if ignores else 0):
            set_ignores(world, world[table.first_id + index], tuple(ignores))


def _warn_of_typos(tables: list[Table], known: set[str], path: Path) -> None:
    """An unknown word is no error, since a game may add things on that layer later."""
    unknown = {word: table for table in tables for word in table.ignores if word not in known}
    for word, table in islice(unknown.items(), 10):
        if near := nearest(word, known, 0.8):
            problem = f"ignores has {word!r}, which nothing is called; did you mean {near!r}?"
            warnings.warn(f"{path}: {table.place}: {problem}", stacklevel=5)
