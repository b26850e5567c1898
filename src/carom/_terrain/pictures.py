"""Reads a picture of a level, from a file, from Pillow or from pygame, as upright RGBA pixels."""

import io
import os
import struct
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, PngImagePlugin, UnidentifiedImageError

from carom._terrain.ground import checked_rule, cut_out_ground

MOST_PIXELS = 8192 * 8192

_LIMIT = f"the limit is {MOST_PIXELS:,} pixels (8192 x 8192)"
# What sets a picture upright, for each EXIF orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def read_picture(
    source: Any, background: Any = None, solid: Any = None
) -> tuple[NDArray[np.bool_], Image.Image | None]:
    """The mask of a path, a Pillow image or a pygame Surface or Mask, and its colours if it has any.

    The colours are a new, upright RGBA image in which the air is transparent.
    """
    rule = checked_rule(solid, background)
    if _is_pygame(source, "Mask"):
        return _mask_pixels(source), None
    name = _name_of(source)
    image = _as_rgba(_read(source, name))
    image.info = {}  # Its orientation and transparent colour must not be applied again.
    return cut_out_ground(image, rule, name), image


def read_png(data: bytes, size: tuple[int, int]) -> Image.Image:
    """The RGBA image of a saved terrain. Its size is checked before it is unpacked."""
    with _errors_naming("its image"):
        image = PngImagePlugin.PngImageFile(io.BytesIO(data))
        if image.size == size:
            return image.convert("RGBA")
    raise ValueError("its image and its mask differ in size")


def _is_pygame(source: Any, class_name: str) -> bool:
    # Whoever holds one of pygame's objects has already imported it.
    return isinstance(source, getattr(sys.modules.get("pygame"), class_name, ()))


def _name_of(source: Any) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    return os.fsdecode(getattr(source, "filename", "")) or "the picture"


def _read(source: Any, name: str) -> Image.Image:
    """A decoded, upright image that is ours to change."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _read_file(file, name)
    if isinstance(source, Image.Image):
        return _upright(_decoded(source, name)).copy()
    if _is_pygame(source, "Surface"):
        return _read_surface(source)
    raise TypeError(
        f"source must be a path, a Pillow image or a pygame Surface or Mask, got {type(source).__name__}"
    )


def _read_file(file: IO[bytes], name: str) -> Image.Image:
    if not file.read(1):
        raise ValueError(f"{name} is empty, not a picture")
    with _errors_naming(name), warnings.catch_warnings():
        # Our own size limit is lower, and is checked next.
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        # Pillow warns of damaged metadata, and then either does without it or raises.
        warnings.simplefilter("ignore", UserWarning)
        image = Image.open(file)
    return _upright(_decoded(image, name))


@contextmanager
def _errors_naming(name: str) -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError:
        raise ValueError(f"{name} is not a picture in a known format, or is cut short") from None
    except Image.DecompressionBombError as error:
        raise ValueError(f"{name} is too large: {_LIMIT}. Pillow says: {error}") from None
    except MemoryError:
        raise
    except Exception as error:  # Each of Pillow's decoders has its own ways to fail.
        raise ValueError(f"{name} is cut short or damaged: {error}") from error


def _check_size(size: tuple[int, int], name: str) -> None:
    width, height = size
    if width * height > MOST_PIXELS:
        raise ValueError(f"{name} is too large, at {width} x {height} pixels: {_LIMIT}")
    if width * height == 0:
        raise ValueError(f"{name} has no pixels: it is {width} x {height}")


def _decoded(image: Image.Image, name: str) -> Image.Image:
    _check_size(image.size, name)
    with _errors_naming(name):
        if isinstance(image, PngImagePlugin.PngImageFile) and _has_deep_key(image):
            return _without_deep_key(image)
        image.load()
    return image


def _has_deep_key(image: PngImagePlugin.PngImageFile) -> bool:
    """Whether it has 16-bit RGB with a transparent colour. Once it is decoded, Pillow no longer knows."""
    return "transparency" in image.info and [tile[3] for tile in image.tile] == ["RGB;16B"]


def _without_deep_key(image: Any) -> Image.Image:
    """Pillow keeps only the high byte of each channel. Told the wrong byte order, it keeps the low one."""
    image.fp.seek(0)
    data = image.fp.read()
    high, low = (PngImagePlugin.PngImageFile(io.BytesIO(data)) for _ in range(2))
    low.tile = [(*image.tile[0][:3], "RGB;16L")]  # type: ignore[list-item]
    levels = np.asarray(high).astype(np.uint16) << 8 | np.asarray(low)
    key = high.info.pop("transparency")
    high.putalpha(Image.fromarray((levels != key).any(axis=2)))
    return high


def _upright(image: Image.Image) -> Image.Image:
    # Not ImageOps.exif_transpose, which also rewrites the metadata, and fails where that is damaged.
    try:
        with warnings.catch_warnings(action="ignore"):
            turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, ValueError, struct.error):
        turn = None
    return image if turn is None else image.transpose(turn)


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        return _deep_grey_as_rgba(image)
    if image.mode in ("L", "RGB") and "transparency" in image.info:
        image.info["transparency"] = _eight_bit_key(image)
    if image.mode == "La":
        image = image.convert("LA")
    return image if image.mode == "RGBA" else image.convert("RGBA")


def _eight_bit_key(image: Image.Image) -> Any:
    """The transparent colour. Pillow rescales a PNG's pixels to 8 bits, but leaves this as it was saved."""
    key = image.info["transparency"]
    if isinstance(key, tuple):
        return tuple(channel >> 8 for channel in key) if max(key) > 255 else key
    levels = np.flatnonzero(image.histogram())
    for step in (85, 17):  # between the levels of 2-bit and of 4-bit grey
        if key * step in levels and not (levels % step).any():
            return key * step
    return key


def _deep_grey_as_rgba(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, where it should scale."""
    levels = np.nan_to_num(np.asarray(image))
    # Nothing says what white is in these modes, so take the first usual value that is high enough.
    brightest = float(levels.max())
    white = next((usual for usual in (1, 255, 1023, 4095, 65535) if brightest <= usual), brightest)
    grey = (levels.clip(0).astype(np.float32) * (255 / white)).round().astype(np.uint8)
    rgba = Image.fromarray(grey).convert("RGBA")
    if "transparency" in image.info:
        rgba.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return rgba


def _read_surface(surface: Any) -> Image.Image:
    pygame = sys.modules["pygame"]
    size = surface.get_size()
    _check_size(size, "the surface")
    plain = surface.copy()
    plain.set_colorkey(None)
    has_alpha = surface.get_masks()[3] != 0
    mode = "RGBA" if has_alpha else "RGB"
    image = Image.frombytes(mode, size, pygame.image.tobytes(plain, mode)).convert("RGBA")
    if surface.get_colorkey() is not None:
        is_shown = _mask_pixels(pygame.mask.from_surface(surface))
        image.putalpha(Image.fromarray(np.asarray(image.getchannel("A")) * is_shown))
    return image


def _mask_pixels(mask: Any) -> NDArray[np.bool_]:
    pygame = sys.modules["pygame"]
    _check_size(mask.get_size(), "the mask")
    surface = mask.to_surface(pygame.Surface(mask.get_size(), 0, 8), setcolor=1, unsetcolor=0)
    return np.ascontiguousarray(np.asarray(surface.get_view("2")).T != 0)
