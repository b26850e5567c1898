"""Reads levels that were drawn in an editor: SVG drawings, and Tiled's maps. They need the extra `levels`."""

import importlib
from pathlib import Path
from typing import BinaryIO

from carom.world import World

# The module that reads each suffix.
READERS = {".svg": "svg", ".tmx": "tiled", ".tmj": "tiled"}


def read_level(file: BinaryIO, path: Path) -> World:
    try:
        reader = importlib.import_module(f"{__name__}.{READERS[path.suffix.lower()]}")
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{path}: opening a level needs {error.name}; run pip install "carom[levels]"', name=error.name
        ) from None
    world: World = reader.read(file, path)
    return world
