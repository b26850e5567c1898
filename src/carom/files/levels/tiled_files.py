"""Opens a map's file, and the tilesets and templates that it names.

The Python libraries for Tiled open those files and unpack their tiles themselves, with no limit on either. So
only the XML and the JSON are left to libraries.
"""

import json
import os
import re
from pathlib import Path
from typing import BinaryIO

from carom._core.checks import shown
from carom.files._reading import open_file
from carom.files.levels.tiled_limits import Budget
from carom.files.levels.tiled_records import Record
from carom.files.levels.tiled_xml import parse_xml

_JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
# A URL, or a share on another computer. One letter and a colon is a drive.
_REMOTE = re.compile(r"[a-z][a-z0-9+.-]+:/|//", re.IGNORECASE)


def parse(file: BinaryIO, path: Path, kind: str, budget: Budget) -> Record:
    """`kind` is "map", "tileset" or "template"."""
    size = file.seek(0, os.SEEK_END)
    budget.spend("bytes", size)
    file.seek(0)
    contents = file.read(size)
    is_json = path.suffix.lower() in _JSON_SUFFIXES
    # Counting brackets is near enough, and far quicker than parsing.
    budget.spend(
        "elements", contents.count(b"{") if is_json else contents.count(b"<") - contents.count(b"</")
    )
    record = _parse_json(contents) if is_json else parse_xml(contents)
    if record.get("type", kind) != kind:
        raise ValueError(f"it must be a Tiled {kind}, but it is a {shown(record['type'])}")
    return record


def path_of(source: str, folder: Path) -> Path:
    """Where a file is that another in this folder names."""
    source = source.replace("\\", "/")
    if _REMOTE.match(source):
        raise ValueError("it must be a file on this computer: loading fetches nothing")
    return Path(os.path.normpath(folder / source))


def parse_named(path: Path, kind: str, budget: Budget) -> Record:
    try:
        with open_file(path) as file:
            return parse(file, path, kind, budget)
    except OSError as error:
        raise ValueError(f"cannot open {path}: {error.strerror}") from None


def _parse_json(contents: bytes) -> Record:
    try:
        record = json.loads(contents)
    except RecursionError:
        raise ValueError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise ValueError(f"it is not valid JSON: {error}") from None
    if not isinstance(record, dict):
        raise ValueError(f"it must hold a JSON object, got {shown(record)}")
    return record
