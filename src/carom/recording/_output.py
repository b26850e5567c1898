"""Checks the name of a recording's file."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from carom._core.checks import shown


def checked_path(argument: str, path: Any, suffixes: Collection[str]) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{argument} must be a file's name, got {shown(path)}")
    name = os.fsdecode(path)
    file = Path(os.path.expanduser(name))
    if file.suffix.lower() not in suffixes or "\0" in name:
        *most, last = suffixes
        raise ValueError(f"{argument} must name a {', '.join(most)} or {last} file, got {name!r}")
    return file
