"""The built-in scenes, by name. They need no pygame. Most are scene files, which lie beside this one.

>>> len(SCENES["break"].build(0).balls)
16
"""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import carom
from carom import World
from carom.scenes import the_break

__all__ = ["SCENES", "Scene"]


class Scene(NamedTuple):
    """`build(seed)` makes a new world, the same one for the same seed."""

    summary: str
    build: Callable[[int], World]


def _load(name: str, seed: int = 0) -> World:
    return carom.load(Path(__file__).with_name(f"{name}.toml"), seed=seed)


_FILES = {
    "pit": "A paddle wheel stirs a pit of coloured balls",
    "hexagon": "Balls bounce in a spinning hexagon",
    "rings": "Balls escape from rings with turning gaps",
    "galton": "A Galton board heaps balls into a bell curve",
    "cradle": "Newton's cradle swings on five ropes",
    "ships": "Shielded ships bump round a planet",
}

SCENES = {
    "break": Scene("A white ball scatters a triangle of fifteen red ones", the_break.build),
    **{name: Scene(summary, functools.partial(_load, name)) for name, summary in _FILES.items()},
}
