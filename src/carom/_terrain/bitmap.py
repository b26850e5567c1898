"""A terrain's pixels, as an immutable bitmap that is cut into square tiles.

An edit makes a new bitmap that shares every tile it did not change, so copies and snapshots are cheap.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carom._kernel.contours import MARGIN, trace
from carom._terrain.brush import Point, stroke

Mask = NDArray[np.bool_]
Rect = tuple[int, int, int, int]
Tiles = tuple[tuple[bytes, ...], ...]

TILE = 64
AIR = bytes(TILE * TILE)
SOLID = b"\x01" * (TILE * TILE)

_AROUND = tuple(product((-1, 0, 1), repeat=2))
_NO_SEGMENTS = np.empty((0, 4))
_NO_SEGMENTS.flags.writeable = False


@dataclass(frozen=True, slots=True, eq=False)
class Bitmap:
    """Pixel [row, column] covers x from column to column + 1 and y from row to row + 1. Outside is air."""

    shape: tuple[int, int]
    _tiles: Tiles = field(repr=False)

    @classmethod
    def from_mask(cls, mask: Mask) -> Bitmap:
        """A copy of a two-dimensional array that is true where solid."""
        height, width = mask.shape
        columns = math.ceil(width / TILE)
        # Compared rather than copied, because Pillow makes boolean arrays whose true bytes are 255.
        pixels = mask.view(np.uint8) if mask.dtype == bool else mask
        rows = []
        for top in range(0, height, TILE):
            band = np.zeros((TILE, columns * TILE), bool)
            np.not_equal(pixels[top : top + TILE], 0, out=band[: height - top, :width])
            rows.append(
                tuple(_shared(tile.tobytes()) for tile in band.reshape(TILE, -1, TILE).swapaxes(0, 1))
            )
        return cls((height, width), tuple(rows))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.shape, self._tiles)

    @property
    def tile_shape(self) -> tuple[int, int]:
        """How many rows and columns of tiles there are."""
        height, width = self.shape
        return math.ceil(height / TILE), math.ceil(width / TILE)

    def mask(self) -> Mask:
        """All the pixels, as a new read-only array."""
        height, width = self.shape
        mask = self.region(0, 0, width, height)
        mask.flags.writeable = False
        return mask

    def is_solid(self, column: int, row: int) -> bool:
        return self.pixels(row // TILE, column // TILE)[row % TILE * TILE + column % TILE] != 0

    def pixels(self, tile_row: int, tile_column: int) -> bytes:
        """One tile, row by row, 1 where solid. A tile that is all alike is `AIR` or `SOLID` itself."""
        if 0 <= tile_row < len(self._tiles) and 0 <= tile_column < len(self._tiles[tile_row]):
            return self._tiles[tile_row][tile_column]
        return AIR

    def segments(self, tile_row: int, tile_column: int) -> NDArray[np.float64]:
        """Traces the outline of one tile's solid pixels, as rows of (ax, ay, bx, by) in the mask's pixels.

        The air is toward (by - ay, ax - bx). Every segment lies within 2 pixels of the tile.
        """
        if self.pixels(tile_row, tile_column) is AIR:
            return _NO_SEGMENTS
        around = [self.pixels(tile_row + down, tile_column + across) for down, across in _AROUND]
        if around.count(SOLID) == len(around):
            return _NO_SEGMENTS
        return trace(_window(around), tile_column * TILE, tile_row * TILE)

    def painted(
        self, x: float, y: float, radius: float, solid: bool, to: Point | None = None
    ) -> tuple[Bitmap, Rect | None, list[tuple[int, int]]]:
        """Sets the pixels whose centres are in a disc, or in a stroke to `to`. The numbers must be finite.

        Returns the new bitmap, the smallest rect round the pixels that changed, and the (row, column) of each
        tile whose pixels or segments may have. If none changed, that is this bitmap, None and no tiles.
        """
        rows, columns, covered = stroke((x, y), to or (x, y), radius, self.shape)
        changes = covered & (self.region(columns.start, rows.start, len(columns), len(rows)) != solid)
        if not changes.any():
            return self, None, []
        left, top, width, height = _bounding_rect(changes)
        changes = changes[top : top + height, left : left + width]
        left += columns.start
        top += rows.start
        bitmap, near = self._flipped(changes, left, top)
        return bitmap, (left, top, width, height), sorted(near)

    def tiles_unlike(self, other: Bitmap) -> list[tuple[int, int]]:
        """The (row, column) of each tile that differs from that of a bitmap of the same shape."""
        return [
            (row, column)
            for row, (ours, theirs) in enumerate(zip(self._tiles, other._tiles, strict=True))
            if ours is not theirs
            for column in range(len(ours))
            if ours[column] != theirs[column]
        ]

    def region(self, left: int, top: int, width: int, height: int) -> Mask:
        """A rect of pixels, as a new array."""
        region = np.zeros((height, width), bool)
        for (row, tile_rows, rows), (column, tile_columns, columns) in product(
            overlaps(top, height), overlaps(left, width)
        ):
            tile = self.pixels(row, column)
            if tile is not AIR:
                region[rows, columns] = _as_array(tile)[tile_rows, tile_columns]
        return region

    def _flipped(self, changes: Mask, left: int, top: int) -> tuple[Bitmap, set[tuple[int, int]]]:
        """A new bitmap with those pixels inverted, and the tiles whose outlines that may change."""
        height, width = changes.shape
        tiles = list(self._tiles)
        near: set[tuple[int, int]] = set()
        for row, tile_rows, rows in overlaps(top, height):
            band = list(tiles[row])
            for column, tile_columns, columns in overlaps(left, width):
                if changes[rows, columns].any():
                    tile = _as_array(band[column]).copy()
                    tile[tile_rows, tile_columns] ^= changes[rows, columns]
                    band[column] = _shared(tile.tobytes())
                    near.update(self._tiles_near(row, tile_rows, column, tile_columns))
            tiles[row] = tuple(band)
        return Bitmap(self.shape, tuple(tiles)), near

    def _tiles_near(self, row: int, rows: slice, column: int, columns: slice) -> Iterator[tuple[int, int]]:
        """The tiles that have this part of one tile in their margin, which tracing an outline reads."""
        down, across = self.tile_shape
        return product(_tiles_reached(row, rows, down), _tiles_reached(column, columns, across))


def _shared(tile: bytes) -> bytes:
    if tile == AIR:
        return AIR
    return SOLID if tile == SOLID else tile


def _unpickled(shape: tuple[int, int], tiles: Tiles) -> Bitmap:
    return Bitmap(shape, tuple(tuple(map(_shared, row)) for row in tiles))


def _as_array(tile: bytes) -> Mask:
    return np.ndarray((TILE, TILE), bool, tile)


def _window(around: list[bytes]) -> NDArray[np.uint8]:
    """The middle of three by three tiles, with its margin."""
    tiles = np.ndarray((3, 3, TILE, TILE), np.uint8, b"".join(around))
    kept = slice(TILE - MARGIN, 2 * TILE + MARGIN)
    return tiles.swapaxes(1, 2).reshape(3 * TILE, 3 * TILE)[kept, kept].copy()


def overlaps(start: int, length: int, side: int = TILE) -> list[tuple[int, slice, slice]]:
    """Along one axis, each tile that a span meets, and their overlap as a slice of either."""
    found = []
    for edge in range(start - start % side, start + length, side):
        low, high = max(edge, start), min(edge + side, start + length)
        found.append((edge // side, slice(low - edge, high - edge), slice(low - start, high - start)))
    return found


def _tiles_reached(tile: int, part: slice, count: int) -> range:
    """Along one axis, the tiles whose margin meets a part of one."""
    return range(max(tile - (part.start < MARGIN), 0), min(tile + 1 + (part.stop > TILE - MARGIN), count))


def _bounding_rect(mask: Mask) -> Rect:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return int(columns[0]), int(rows[0]), int(columns[-1] - columns[0]) + 1, int(rows[-1] - rows[0]) + 1
