"""The built-in scenes, by name. They need no pygame.

>>> len(SCENES["break"].build(0).balls)
16
"""

from collections.abc import Callable
from typing import NamedTuple

from carom import World
from carom.scenes import the_break

__all__ = ["SCENES", "Scene"]


class Scene(NamedTuple):
    """`build(seed)` makes a new world, the same one for the same seed."""

    summary: str
    build: Callable[[int], World]


SCENES = {
    "break": Scene("A white ball scatters a triangle of fifteen red ones", the_break.build),
}
