"""Decodes a tile layer's cells. Each holds a gid: a tile's number, with its flips in the top bits."""

import base64
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carom._core import checks
from carom._core.checks import Floats, shown
from carom.files.levels.tiled_limits import Budget
from carom.files.levels.tiled_records import Record, as_number, number, pair, parts, text

GID = checks.Range("a whole number from 0 to 4294967295", 0, 2**32 - 1, whole=True)


def cells_by_gid(layer: Record, budget: Budget) -> Iterator[tuple[int, Floats]]:
    """Each gid that the layer uses, with a row of (column, row) for each cell that holds it."""
    all_gids, all_cells = [np.empty(0, np.uint32)], [np.empty((0, 2))]
    for chunk in _chunks(layer):
        width, height = (int(number(chunk, side, None, checks.tally)) for side in ("width", "height"))
        budget.spend("cells", width * height)
        gids = _decoded(chunk["data"], layer, width * height)
        if len(gids) != width * height:
            count = len(gids) if len(gids) < width * height else "more"
            raise ValueError(f"its data must hold {width} x {height} tiles, but holds {count}")
        (used,) = np.nonzero(gids)
        if len(used):
            all_gids.append(gids[used])
            all_cells.append(np.column_stack([used % width, used // width]) + np.array(pair(chunk)))
    gids, cells = np.concatenate(all_gids), np.concatenate(all_cells)
    order = np.argsort(gids, kind="stable")
    distinct, starts = np.unique(gids[order], return_index=True)
    budget.spend("different tiles", len(distinct))
    return zip(distinct.tolist(), np.split(cells[order], starts)[1:], strict=True)


def _chunks(layer: Record) -> list[Record]:
    """An infinite map has chunks, and none in an empty layer. Any other layer is like one chunk."""
    return parts(layer, "chunks") if layer.get("infinite") or "chunks" in layer else [layer]


def _decoded(data: Any, layer: Record, count: int) -> NDArray[np.uint32]:
    encoding = text(layer, "encoding", "csv")
    if encoding not in ("csv", "base64"):
        raise ValueError(f"encoding must be csv or base64, got {shown(encoding)}")
    if encoding == "base64" and isinstance(data, str):
        try:
            packed = base64.b64decode("".join(data.split()), validate=True)
        except ValueError:
            raise ValueError("its data is not valid base64") from None
        # One cell more than is due shows that there are too many, with no need to unpack them all.
        unpacked = _unpacked(packed, text(layer, "compression"), 4 * (count + 1))
        return np.frombuffer(unpacked, "<u4", len(unpacked) // 4)
    if isinstance(data, str):
        data = data.strip().removesuffix(",").split(",", count + 1)[: count + 1] if data.strip() else []
    if not isinstance(data, list):
        raise ValueError(f"data must be a list of tiles, got {shown(data)}")
    return _checked_gids(data)


def _checked_gids(values: list[Any]) -> NDArray[np.uint32]:
    try:
        numbers = np.fromiter(map(float, values), float, len(values))
    except (TypeError, ValueError, OverflowError):
        numbers = None
    if numbers is None or not GID.allows(numbers).all():
        numbers = np.array([GID("a tile", as_number(value)) for value in values])  # This names the bad one.
    return numbers.astype(np.uint32)


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    try:
        if compression == "zlib":
            return zlib.decompressobj().decompress(packed, most)
        if compression == "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(packed)).read(most)
    except (zlib.error, OSError, EOFError) as error:
        raise ValueError(f"its {compression} data is damaged: {error}") from None
    if compression == "zstd":
        return _from_zstd(packed, most)
    if compression:
        raise ValueError(f"compression must be zlib, gzip or zstd, got {shown(compression)}")
    return packed


def _from_zstd(packed: bytes, most: int) -> bytes:
    import zstandard  # Few maps need it.

    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(f"its zstd data is damaged: {error}") from None
