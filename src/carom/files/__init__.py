"""`carom.load`, which opens either kind of file.

scene/ reads scenes that people write in TOML. saved/ writes and reads saved worlds. kinds.py lists the kinds
of thing that both can hold.
"""

import os

from carom._core import checks
from carom.files._reading import checked_path, errors_in, open_file
from carom.files.levels import READERS, read_level
from carom.files.saved.world import read_saved
from carom.files.scene.loading import read_scene
from carom.world import World

__all__ = ["load"]


def load(path: str | os.PathLike[str], *, seed: int | None = None) -> World:
    """A new world, from a hand-written scene (`.toml`) or from a world that was saved (`.carom`).

    A scene is the same each time. Another `seed` draws its scatters, jitters and random speeds anew.
    Whatever is wrong with the file raises a `ValueError` that names it. Loading never runs code.
    """
    seed = checks.seed(seed) or 0
    source = checked_path(path)
    with errors_in(str(source)), open_file(source) as file:
        is_zip = file.read(4) == b"PK\3\4"
        file.seek(0)
        if is_zip or source.suffix.lower() == ".carom":
            return read_saved(file)
        if source.suffix.lower() in READERS:
            return read_level(file, source)
        return read_scene(file, source, seed)
