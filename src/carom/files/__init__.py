"""`carom.load`, which opens either kind of file.

scene/ reads scenes that people write in TOML. saved/ writes and reads saved worlds. kinds.py lists the kinds
of thing that both can hold.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from carom._core import checks
from carom.files._reading import errors_in, open_file
from carom.files._streams import ZIP_MARK, checked_file, name_of, rest_of
from carom.files.levels import READERS, read_level
from carom.files.saved.classes import checked_classes
from carom.files.saved.world import read_saved
from carom.files.scene.loading import read_scene
from carom.thing import Thing
from carom.world import World

__all__ = ["load"]


def load(
    file: str | os.PathLike[str] | IO[bytes] | None = None,
    *,
    classes: Iterable[type[Thing] | type[World]] = (),
    seed: int | None = None,
    path: str | os.PathLike[str] | None = None,
) -> World:
    """A new world, from a hand-written scene (`.toml`) or from a world that was saved (`.carom`).

    `file` is a path or a binary file, and `path` is another name for it. A saved thing or world whose class
    is among `classes` comes back as that class, without a call of its `__init__`.

    A scene is the same each time. Another `seed` draws its scatters, jitters and random speeds anew.
    Whatever is wrong with the file raises a `ValueError` that names it. No code in the file is ever run.
    """
    seed = checks.seed(seed) or 0
    own_classes = checked_classes(classes)
    given = checked_file(file, path, "read")
    source = name_of(given)
    with errors_in(str(source)), open_file(given) if isinstance(given, Path) else rest_of(given) as opened:
        is_zip = opened.read(4) == ZIP_MARK
        opened.seek(0)
        if is_zip or source.suffix.lower() == ".carom":
            return read_saved(opened, own_classes)
        if source.suffix.lower() in READERS:
            return read_level(opened, source)
        return read_scene(opened, source, seed)
