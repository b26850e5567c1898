"""`Terrain`: an obstacle that is a bitmap, made from an array or a picture, which can be carved and filled.

The bitmap is cut into square tiles, so that an edit sends the kernel only the tiles that it touches.
"""

from __future__ import annotations

import io
import math
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from carom._core import checks
from carom._core.checks import Rect, shown
from carom._kernel import segments_shape
from carom._terrain.bitmap import TILE, Bitmap, Mask
from carom.obstacle import Obstacle, TerrainOptions
from carom.thing import Color
from carom.vec import Numbers, Vec2

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_TILES = 32768 * 32768 // (TILE * TILE)
_POSE = ("velocity", "angular_velocity", "angle", "position")


class Terrain(Obstacle):
    """A bitmap that balls bounce off by its smoothed outline, and that can be carved and filled.

    `mask[row, column]` is true where solid. That pixel covers x from `column` to `column + 1` and y from
    `row` to `row + 1`, times `scale`, plus `origin`. Terrain does not move.
    """

    __slots__ = ("_bitmap", "_image", "_origin", "_scale", "_tiles")

    def __init__(
        self,
        mask: ArrayLike,
        *,
        origin: Numbers = (0, 0),
        scale: float = 1,
        **options: Unpack[TerrainOptions],
    ) -> None:
        self._origin = checks.vector("origin", origin)
        self._scale = checks.positive("scale", scale)
        self._bitmap = Bitmap.from_mask(_checked_mask(mask))
        self._image: _SharedImage | None = None
        self._tiles: tuple[tuple[Any, ...], ...] = ()
        super().__init__(b"", self._origin + Vec2(*self.size) * self._scale / 2, **options)
        self._write(self._layout["solid"], (1,))
        self._write(self._layout["pixel"], (self._scale,))
        rows, columns = self._bitmap.tile_shape
        self._write(self._layout["columns"], (columns,))
        self._tiles = tuple(
            self._tile(self._bitmap, *place) for place in product(range(rows), range(columns))
        )

    @classmethod
    def from_image(
        cls,
        source: Any,
        *,
        solid: Color = None,
        background: Color = None,
        flip_y: bool = False,
        origin: Numbers = (0, 0),
        scale: float = 1,
        **options: Unpack[TerrainOptions],
    ) -> Self:
        """From a path, a Pillow image, or a pygame Surface or Mask, of up to 8192 x 8192 pixels.

        `solid` says which pixels are ground: "opaque", "dark", "light", or those of one colour. Without it,
        solid means at least half opaque, if any pixel is not. Otherwise it means clearly unlike `background`,
        which defaults to the commonest colour, with a warning if that is doubtful.

        `flip_y` puts the picture's bottom row at `origin`, so that it is upright in a world where +y is up.
        """
        # Pillow is slow to import.
        from PIL import ImageOps

        from carom._terrain.pictures import read_picture

        flip_y = checks.flag("flip_y", flip_y)
        mask, image = read_picture(source, background, solid)
        if flip_y:
            mask, image = mask[::-1], image and ImageOps.flip(image)
        terrain = cls(mask, origin=origin, scale=scale, **options)
        terrain._image = None if image is None else _SharedImage(image)
        return terrain

    @property
    def mask(self) -> Mask:
        """A read-only copy of the pixels as they are now."""
        return self._bitmap.mask()

    @property
    def image(self) -> Image | None:
        """The colours as they were read, in RGBA, if it came from a picture. Edits do not change it."""
        return None if self._image is None else self._image.image

    @property
    def origin(self) -> Vec2:
        """The corner of the first pixel."""
        return self._origin

    @property
    def scale(self) -> float:
        """The side of a pixel."""
        return self._scale

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in pixels."""
        height, width = self._bitmap.shape
        return width, height

    def is_solid(self, point: Numbers) -> bool:
        """Whether the pixel at that point of the world is solid."""
        x, y = (checks.vector("point", point) - self._origin) / self._scale
        return self._bitmap.is_solid(math.floor(x), math.floor(y))

    def carve(self, center: Numbers, radius: float, *, to: Numbers | None = None) -> Rect:
        """Clear the pixels whose centres are in a disc, or in a round-ended stroke from there `to` a point.

        Returns the rect that changed, which may be empty.
        """
        return self._paint(center, radius, to, solid=False)

    def fill(self, center: Numbers, radius: float, *, to: Numbers | None = None) -> Rect:
        """Like `carve`, but makes them solid. Balls that it buries are pushed out gently."""
        return self._paint(center, radius, to, solid=True)

    def move_to(
        self,
        position: Numbers | None = None,
        angle: float | None = None,
        *,
        duration: float,
        yielding: bool = False,
    ) -> None:
        """Terrain does not move."""
        raise TypeError("terrain does not move: give it an origin when you make it")

    def _paint(self, center: Numbers, radius: float, to: Numbers | None, *, solid: bool) -> Rect:
        center = checks.vector("center", center)
        radius = checks.not_negative("radius", radius)
        x, y = (center - self._origin) / self._scale
        end = None if to is None else (checks.vector("to", to) - self._origin) / self._scale
        bitmap, changed, places = self._bitmap.painted(x, y, radius / self._scale, solid, end)
        if changed is None:
            return _int_if_whole(center.x), _int_if_whole(center.y), 0, 0
        tiles = list(self._tiles)
        replaced = {}
        for row, column in places:
            index = row * bitmap.tile_shape[1] + column
            tile = self._tile(bitmap, row, column)
            if tile != tiles[index]:
                tiles[index] = replaced[index] = tile
        if self._world is not None:
            self._world._engine.replace_tiles(self._handle, replaced)
        self._note_change()
        self._bitmap = bitmap
        self._tiles = tuple(tiles)
        corner, size = self._origin + Vec2(*changed[:2]) * self._scale, Vec2(*changed[2:]) * self._scale
        left, top, width, height = map(_int_if_whole, (*corner, *size))
        return left, top, width, height

    def _tile(self, bitmap: Bitmap, row: int, column: int) -> tuple[Any, ...]:
        """One tile as the kernel takes it: its outline, its pixels, its side in pixels, and its corner."""
        segments = bitmap.segments(row, column) * self._scale + (*self._origin, *self._origin)
        outline = segments_shape(segments) if len(segments) else b""
        side = TILE * self._scale
        x, y = self._origin.x + column * side, self._origin.y + row * side
        return outline, bitmap.pixels(row, column), TILE, x, y

    def _write(self, offset: int, numbers: tuple[float, ...]) -> None:
        # Only the constructor may set the position, which it does before it makes the tiles.
        is_placing = offset == self._layout["position"] and not self._tiles
        is_change = any(number != self._read(index) for index, number in enumerate(numbers, offset))
        for name in _POSE:
            if offset == self._layout[name] and is_change and not is_placing:
                # A pivot is written together with the position.
                given = "pivot" if len(numbers) == 4 else name
                raise ValueError(f"terrain does not move, so its {given} cannot be set")
        if offset == self._layout["one_way"] and is_change:
            raise ValueError("terrain is solid from every side, so its one_way cannot be set")
        super()._write(offset, numbers)

    def _kernel_shapes(self) -> list[tuple[Any, ...]]:
        return list(self._tiles)

    def _repr_arguments(self) -> str:
        return "{} x {} pixels".format(*self.size)

    def _saved_geometry(self) -> dict[str, Any]:
        height, width = self._bitmap.shape
        saved: dict[str, Any] = {"origin": self._origin, "scale": self._scale, "size": (width, height)}
        saved |= {".bits": np.packbits(self._bitmap.mask()).tobytes(), "has_image": self._image is not None}
        if self._image is not None:
            self._image.image.save(picture := io.BytesIO(), "PNG", compress_level=1)
            saved[".png"] = picture.getvalue()
        return saved

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        width, height = saved_size(saved)
        bits = np.frombuffer(saved[".bits"], np.uint8)
        if len(bits) != math.ceil(width * height / 8):
            raise ValueError("its .bits file has the wrong length")
        mask = np.unpackbits(bits, count=width * height).reshape(height, width)
        terrain = super()._from_saved({**saved, "mask": mask})
        if checks.flag("has_image", saved["has_image"]):
            from carom._terrain.pictures import read_png  # Pillow is slow to import.

            terrain._image = _SharedImage(read_png(saved[".png"], (width, height)))
        return terrain


def saved_size(saved: Mapping[str, Any]) -> tuple[int, int]:
    """The width and height of a saved terrain."""
    width, height = (int(checks.count("size", side)) for side in checks.vector("size", saved["size"]))
    return width, height


class _SharedImage:
    """Keeps a large picture from being copied along with its world."""

    def __init__(self, image: Image) -> None:
        self.image = image

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def _checked_mask(mask: Any) -> Mask:
    wanted = "mask must be a two-dimensional array of booleans or numbers"
    # numpy would read a pygame Mask as its packed words.
    if isinstance(mask, str) or hasattr(mask, "__fspath__") or hasattr(mask, "get_size"):
        raise TypeError(f"{wanted}, got {shown(mask)}; Terrain.from_image reads a picture")
    if isinstance(mask, list | tuple) and mask:  # One row may be repeated more often than memory could hold.
        _check_size(len(mask), checks.length_of(mask[0]) or 0)
    try:
        pixels = np.asarray(mask)
    except ValueError:
        raise ValueError(f"{wanted}, got rows of different lengths") from None
    if pixels.dtype.kind not in "biuf":
        raise TypeError(f"{wanted}, got {shown(mask)}")
    if pixels.ndim != 2 or pixels.size == 0:
        raise ValueError(f"{wanted}, with at least one pixel, got the shape {pixels.shape}")
    _check_size(*pixels.shape)
    if pixels.dtype.kind == "f" and not np.isfinite(pixels).all():
        raise ValueError(f"{wanted}, got one with NaN or infinity in it")
    return pixels


def _check_size(height: int, width: int) -> None:
    if math.ceil(height / TILE) * math.ceil(width / TILE) > _MOST_TILES:
        raise ValueError(
            f"mask is too large, at {width} x {height} pixels: the limit is {_MOST_TILES:,} tiles of "
            f"{TILE} x {TILE}, which is 32768 x 32768 pixels"
        )


def _int_if_whole(number: float) -> float:
    """A whole number as an int, so that a rect in pixels can slice an array."""
    return int(number) if number % 1 == 0 else number
