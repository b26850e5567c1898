"""A `Picture` at full size, half size, quarter size and so on, so that any zoom costs about the same to draw.

A pixel is one 32-bit number, in pygame's own order of channels. Its colour is multiplied by its opacity, so
that pixels can be averaged without the air's darkening the ground.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from carom._terrain.bitmap import TILE, overlaps
from carom._view.primitives import Picture

Pixels: TypeAlias = NDArray[np.uint32]

# Each level is made in square blocks of this side, as they are needed.
_BLOCK = 4 * TILE
# For each level. It is 160 MB, and covers a 4K screen.
_MOST_BLOCKS = 640


class Mipmap:
    """A pixel of level n stands for 2**n by 2**n of the picture's."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._levels: dict[int, dict[tuple[int, int], Pixels | None]] = defaultdict(dict)

    def follow(self, picture: Picture) -> None:
        """Takes the same picture, after any edits."""
        for row, column in picture.bitmap.tiles_unlike(self.picture.bitmap):
            for level, blocks in self._levels.items():
                blocks.pop((row * TILE // _BLOCK >> level, column * TILE // _BLOCK >> level), None)
        self.picture = picture

    def region(self, level: int, rows: range, columns: range) -> Pixels | None:
        """None if it is all air."""
        region = None
        for (row, block_rows, own_rows), (column, block_columns, own_columns) in product(
            overlaps(rows.start, len(rows), _BLOCK), overlaps(columns.start, len(columns), _BLOCK)
        ):
            if (block := self._block(level, row, column)) is not None:
                region = np.zeros((len(rows), len(columns)), np.uint32) if region is None else region
                region[own_rows, own_columns] = block[block_rows, block_columns]
        return region

    def _block(self, level: int, row: int, column: int) -> Pixels | None:
        height, width = (math.ceil(side / (_BLOCK << level)) for side in self.picture.bitmap.shape)
        if row >= height or column >= width:
            return None
        blocks = self._levels[level]
        if (row, column) not in blocks:
            if len(blocks) >= _MOST_BLOCKS:
                del blocks[next(iter(blocks))]
            blocks[row, column] = self._halved(level - 1, row, column) if level else self._cut(row, column)
        return blocks[row, column]

    def _cut(self, row: int, column: int) -> Pixels | None:
        image = self.picture.crop(column * _BLOCK, row * _BLOCK, (column + 1) * _BLOCK, (row + 1) * _BLOCK)
        if image is None:
            return None
        return np.ndarray((_BLOCK, _BLOCK), np.uint32, image.convert("RGBa").tobytes("raw", "BGRa"))

    def _halved(self, level: int, row: int, column: int) -> Pixels | None:
        rows, columns = (range(2 * _BLOCK * index, 2 * _BLOCK * (index + 1)) for index in (row, column))
        pixels = self.region(level, rows, columns)
        if pixels is None:
            return None
        pixels = average([pixels[::2], pixels[1::2]])
        return average([pixels[:, ::2], pixels[:, 1::2]])


def average(samples: Iterable[Pixels]) -> Pixels:
    """Of one array or two, channel by channel. It rounds up, so that a thin line never fades to nothing."""
    first, *others = samples
    if not others:
        return first
    half_difference = first ^ others[0]
    half_difference >>= 1
    half_difference &= 0x7F7F7F7F
    np.subtract(first | others[0], half_difference, out=half_difference)
    return half_difference


def divide_by_opacity(pixels: Pixels) -> None:
    """Gives a contiguous array the plain colours that pygame blits."""
    flat = pixels.reshape(-1)
    # Only the edges are partly opaque. The subtraction wraps round for clear pixels.
    places = np.flatnonzero(flat - np.uint32(0x01000000) < 0xFE000000)
    channels = flat[places].view(np.uint8).reshape(-1, 4)
    channels[:, :3] = channels[:, :3] * (np.float32(255) / channels[:, 3:]) + np.float32(0.5)
    flat[places] = channels.view(np.uint32)[:, 0]
