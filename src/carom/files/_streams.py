"""The `file` argument of `save` and `load`, which is a path or a binary file that the user has opened."""

import io
import os
from pathlib import Path
from typing import Any, BinaryIO

from carom._core.checks import shown

ZIP_MARK = b"PK\3\4"

_CHUNK = 2**20
# Only a saved world can be larger. The readers of scenes and levels have lower limits of their own.
_MOST_TEXT = 256 * 2**20


def checked_file(file: Any, path: Any, method: str) -> Path | BinaryIO:
    """`path` is the argument's other name. An open file must have this method."""
    if file is not None and path is not None:
        raise TypeError("give file or path, which mean the same, but not both")
    given = path if file is None else file
    if isinstance(given, str | os.PathLike):
        return Path(os.fsdecode(given))
    if isinstance(given, io.TextIOBase) or isinstance(getattr(given, "file", None), io.TextIOBase):
        raise TypeError(f"file must be binary, but it is open as text; open it with mode '{method[0]}b'")
    if not hasattr(given, method):
        raise TypeError(f"file or path must be a string, a Path or a binary file, got {shown(given)}")
    stream: BinaryIO = given
    return stream


def name_of(file: Path | BinaryIO) -> Path:
    """What errors call it. Its suffix says what kind of file it is, and its folder has what it refers to."""
    name = file if isinstance(file, Path) else getattr(file, "name", None)
    return Path(name if isinstance(name, str | Path) and name else f"<{type(file).__name__}>")


def rest_of(stream: BinaryIO) -> BinaryIO:
    """A copy in memory of what is left to read, since the readers need to seek."""
    copy, start = io.BytesIO(), b""
    while chunk := stream.read(_CHUNK):
        copy.write(chunk)
        start = (start + chunk[:4])[:4]
        if copy.tell() > _MOST_TEXT and start != ZIP_MARK:
            raise ValueError(f"it is not a saved world, and is over {_MOST_TEXT // 2**20} MB")
    if not start:
        raise ValueError("it is empty, or at its end; after saving to it, call its seek(0)")
    copy.seek(0)
    return copy


def write_all(stream: BinaryIO, data: bytes) -> None:
    if isinstance(stream, io.RawIOBase):
        # An unbuffered file may take only part of what it is given.
        buffered = io.BufferedWriter(stream)
        try:
            buffered.write(data)
        finally:
            buffered.detach()
    else:
        stream.write(data)
