"""The container of a saved world: a zip archive, whose files are called members.

One member, the manifest, gives the format's version and a SHA-256 digest of each of the others.
"""

import hashlib
import io
import json
import numbers
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from carom._core.checks import shown

VERSION = 1

_MANIFEST = "manifest.json"
_FORMAT = "carom world"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def as_json(value: Any) -> bytes:
    def plain(number: Any) -> float:  # A colour may hold numpy's numbers.
        return int(number) if isinstance(number, numbers.Integral) else float(number)

    return json.dumps(value, allow_nan=False, default=plain).encode()


def entry(record: Any, key: str, kind: type) -> Any:
    """One value of a JSON object. It must have just that type."""
    if not isinstance(record, dict) or key not in record:
        raise ValueError(f"{key} is missing")
    if type(record[key]) is not kind:
        raise ValueError(f"{key} must be of type {kind.__name__}, got {shown(record[key])}")
    return record[key]


def packed(members: Mapping[str, bytes]) -> bytes:
    digests = {name: digest(data) for name, data in members.items()}
    manifest = as_json({"format": _FORMAT, "version": VERSION, "sha256": digests})
    # If it compresses so well that it would be refused as a zip bomb, write it again uncompressed.
    for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in {_MANIFEST: manifest, **members}.items():
                info = zipfile.ZipInfo(name)
                info.external_attr = 0o644 << 16
                archive.writestr(info, data, method, compresslevel=1)
        if not _is_bomb(archive, file.tell()):
            break
    return file.getvalue()


def _is_bomb(archive: zipfile.ZipFile, size: int) -> bool:
    return sum(info.file_size for info in archive.infolist()) > 2**24 + 50 * size


class Archive:
    """Hands out a saved world's members, each checked against its digest."""

    def __init__(self, file: BinaryIO) -> None:
        with _refusing_as("it is cut short, damaged, or not a saved world"):
            self._zip = zipfile.ZipFile(file)
        if _is_bomb(self._zip, file.seek(0, io.SEEK_END)):
            raise ValueError("it is damaged, or would unpack to over 50 times its size")
        manifest = _parsed(_MANIFEST, self._unzipped(_MANIFEST))
        if entry(manifest, "format", str) != _FORMAT:
            raise ValueError("it is not a saved world")
        version = entry(manifest, "version", int)
        if version > VERSION:
            raise ValueError(
                f"it was saved by a newer carom, in version {version} of the format; this one reads up to "
                f"version {VERSION}"
            )
        if version < 1:
            raise ValueError(f"the format has no version {version}")
        self.digests: dict[str, Any] = entry(manifest, "sha256", dict)

    def has(self, name: str) -> bool:
        """Whether the zip or its manifest has the member. Reading one that only one of them has fails."""
        return name in self.digests or name in self._zip.NameToInfo

    def read(self, name: str) -> bytes:
        data = self._unzipped(name)
        if digest(data) != self.digests.get(name):
            raise ValueError(f"{name} is damaged: it does not match its digest")
        return data

    def json(self, name: str) -> Any:
        return _parsed(name, self.read(name))

    def array(self, name: str, dtype: str, count: int | None = None) -> NDArray[Any]:
        """A read-only array, of `count` numbers if that is given."""
        data, size = self.read(name), np.dtype(dtype).itemsize
        if len(data) % size or (count is not None and len(data) != count * size):
            raise ValueError(f"{name} has the wrong length")
        return np.frombuffer(data, dtype)

    def _unzipped(self, name: str) -> bytes:
        if name not in self._zip.NameToInfo:
            raise ValueError(f"it has no {name}, so it is damaged or not a saved world")
        info = self._zip.getinfo(name)
        # zipfile cannot limit how much the other methods of compression unpack.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is damaged, or packed by some method other than deflate")
        with _refusing_as(f"{name} is damaged"), self._zip.open(info) as member:
            return member.read(info.file_size + 1)


def _parsed(name: str, data: bytes) -> Any:
    with _refusing_as(f"{name} is not JSON"):
        return json.loads(data)


@contextmanager
def _refusing_as(problem: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # zipfile and json have many ways to fail.
        raise ValueError(f"{problem} ({error})") from None
