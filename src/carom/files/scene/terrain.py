"""Makes a scene's terrain, from a picture beside the file or from a mask that is typed into it."""

import textwrap
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from carom._core.checks import flag, shown
from carom._core.colors import plain_spelling
from carom._core.options import arguments_of
from carom.files._reading import errors_in, open_file, tiles_in
from carom.files.scene.colors import scene_color
from carom.files.scene.keys import folded, nearest
from carom.terrain import Terrain

TERRAIN_KEYS = dict.fromkeys(["image", *arguments_of(Terrain), *arguments_of(Terrain.from_image)], False)
del TERRAIN_KEYS["source"]

_MOST_TILES = 2 * tiles_in(8192, 8192)
# Pillow knows more formats, but it reads some of those by starting another program.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM", "TGA")
_SOLID = "#Xx1"
_AIR = ". 0"


class TerrainMaker:
    """Makes the terrains of one scene, and keeps their total size within the limit."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tiles = 0

    def make(self, values: dict[str, Any]) -> Terrain:
        options = dict(values)
        if ("image" in options) == ("mask" in options):
            raise ValueError("give one of the keys 'image' and 'mask'")
        if "mask" in options:
            for key in ("solid", "background"):
                if key in options:
                    raise ValueError(f"{key} goes with an image, not with a mask")
            mask = self._mask(options.pop("mask"))
            if flag("flip_y", options.pop("flip_y", False)) and isinstance(mask, list | np.ndarray):
                mask = mask[::-1]
            return Terrain(mask, **options)
        if "background" in options:
            options["background"] = scene_color("background", options["background"])
        if isinstance(solid := options.get("solid"), str):
            options["solid"] = plain_spelling(solid)
        elif solid is not None:
            options["solid"] = scene_color("solid", solid)
        written = options.pop("image")
        with errors_in(f"image {shown(written)}"):
            path = self._picture(written)
        return Terrain.from_image(path, **options)

    def _count(self, width: int, height: int) -> None:
        self._tiles += tiles_in(width, height)
        if self._tiles > _MOST_TILES:
            raise ValueError(
                f"{width} x {height} pixels is too large: the limit for all of a scene's terrain is "
                "twice 8192 x 8192"
            )

    def _mask(self, mask: Any) -> Any:
        if isinstance(mask, str):
            mask = textwrap.dedent(mask).rstrip().split("\n")
        if not (isinstance(mask, list) and mask and all(isinstance(row, str | list) for row in mask)):
            return mask
        width = max(map(len, mask))
        with errors_in("mask"):
            self._count(width, len(mask))
        if not all(isinstance(row, str) for row in mask):
            return mask
        pixels = np.zeros((len(mask), width), bool)
        for index, row in enumerate(mask):
            if strange := set(row).difference(_SOLID, _AIR):
                raise ValueError(
                    f"mask has {min(strange)!r} in row {index + 1}: write # for solid, . for air"
                )
            pixels[index, : len(row)] = [pixel in _SOLID for pixel in row]
        return pixels

    def _picture(self, written: Any) -> Path:
        from PIL import Image  # Pillow is slow to import.

        if not isinstance(written, str):
            raise ValueError("it must be a path in quotes")
        try:
            path = _found(self._folder, written)
            file = open_file(path)
        except OSError as error:
            raise ValueError(f"it cannot be read: {error.strerror}") from None
        try:
            with file, warnings.catch_warnings(action="ignore"):
                size = Image.open(file, formats=_FORMATS).size
        except Image.DecompressionBombError:
            raise ValueError("it is too large: the limit is 8192 x 8192 pixels") from None
        except Exception:  # Each of Pillow's decoders has its own ways to fail.
            raise ValueError(f"it is damaged, or in none of the formats {', '.join(_FORMATS)}") from None
        self._count(*size)
        return path


def _found(folder: Path, written: str) -> Path:
    """The file, even if the scene comes from a system with other slashes, or other rules of case."""
    if (folder / written).exists():
        return folder / written
    path = folder
    for part in Path(written.replace("\\", "/")).parts:
        if not (path / part).exists():
            names = {folded(entry.name): entry.name for entry in sorted(path.iterdir())}
            if folded(part) not in names:
                near = nearest(folded(part), names)
                hint = f"; did you mean {names[near]!r}?" if near else ""
                raise ValueError(f"there is no {path / part}{hint}")
            part = names[folded(part)]
        path /= part
    return path
