"""Reads levels that were drawn in an editor: SVG drawings, and Tiled's maps. They need the extra `levels`."""

import copy
import importlib
import sys
import zlib
from pathlib import Path
from typing import BinaryIO

from carom._core.options import arguments_of
from carom.files.saved.world import read_saved
from carom.world import World

# The module that reads each suffix.
READERS = {".svg": "svg", ".tmx": "tiled", ".tmj": "tiled"}


def read_level(file: BinaryIO, path: Path) -> World:
    if sys.platform == "emscripten":
        return _read_prepared(Path(prepared_name(str(path), file.read())))
    try:
        reader = importlib.import_module(f"{__name__}.{READERS[path.suffix.lower()]}")
        world: World = reader.read(file, path)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{path}: opening a level needs {error.name}; run pip install "carom[levels]"', name=error.name
        ) from None
    return world


def prepared_name(name: str, contents: bytes) -> str:
    """Where `carom web` puts the saved world that stands for a level. A level that is changed has none."""
    return f"{name}.{zlib.crc32(contents):08x}.carom"


def _read_prepared(path: Path) -> World:
    if not path.is_file():
        raise ValueError(
            "a browser opens only the levels that `carom web` could read when it packed the game"
        )
    with path.open("rb") as file:
        saved = read_saved(file, [])
    # Another build's saved world is filled in another order, which changes its rounding. This one is filled
    # as the level's reader filled it, so that it plays the same bits as on a desktop.
    world = World(**{key: getattr(saved, key) for key in arguments_of(World)})
    for thing in saved:
        world.add(copy.copy(thing))
    return world
