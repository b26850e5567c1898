"""The steps that reading a scene and reading a saved world have in common."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from carom._terrain.bitmap import TILE
from carom.thing import Layered, Thing, send_ignores
from carom.world import World


def open_file(path: Path) -> BinaryIO:
    """Refuses all but an ordinary file, because a pipe or a device could block or never end."""
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise ValueError(f"it is {'a folder' if stat.S_ISDIR(mode) else 'a device or a pipe'}, not a file")
    return path.open("rb")


def tiles_in(width: int, height: int) -> int:
    """Limits on terrain count tiles and not pixels, because a long thin terrain has a tile for every few."""
    return -(-width // TILE) * -(-height // TILE)


@contextmanager
def errors_in(place: str) -> Iterator[None]:
    """Turns a missing key, a wrong type or a bad value into a `ValueError` that begins with the place."""
    try:
        yield
    except KeyError as error:
        raise ValueError(f"{place}: {error.args[0]} is missing") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{place}: {error}") from None


def add_with_id(world: World, thing: Thing, thing_id: int) -> None:
    """Add the balls in order of id, and the obstacles and fields too. It is quickest to add balls last."""
    world._next_id = thing_id
    world.add(thing)


def set_ignores(world: World, thing: Layered, ignores: tuple[str | Thing, ...]) -> None:
    """Only for use before the first step. It is quicker than the property, which reviews all contacts."""
    thing._ignores = ignores
    send_ignores(thing, world)
