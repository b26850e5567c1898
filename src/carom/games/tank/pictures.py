"""Reads a player's picture as a level of the field's size, and saves a level as a picture."""

import io
import itertools
import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageFilter
from PIL.JpegImagePlugin import JpegImageFile

from carom import Terrain
from .units import HEIGHT, WIDTH

# In pixels. Terrain judges whether a longer one is too large.
_LONGEST_PHOTO = 8192


def read(path: Path) -> Image.Image:
    """The picture standing in the middle of the field, clear where there is air. Raises ValueError."""
    try:
        # Opening a pipe would wait for ever.
        if not path.is_file():
            raise ValueError(f"{path} {'is not a picture file' if path.exists() else 'does not exist'}")
        with path.open("rb") as file:
            picture = _read_ground(_reduced_photo(file, path) or path)
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}") from None
    field = Image.new("RGBA", (WIDTH, HEIGHT))
    field.paste(picture, ((WIDTH - picture.width) // 2, HEIGHT - picture.height))
    return field


def write(picture: Image.Image, folder: Path) -> Path:
    """Under the first name that is not taken. On OSError, no file is left."""
    encoded = io.BytesIO()
    picture.save(encoded, "PNG", compress_level=3)
    for number in itertools.count(1):
        path = folder.absolute() / f"tank-level-{number}.png"
        # On Windows, `touch` would raise PermissionError for a folder, and would follow a broken link.
        if path.is_dir() or path.is_symlink():
            continue
        try:
            path.touch(exist_ok=False)
            break
        except FileExistsError:
            continue
    try:
        path.write_bytes(encoded.getvalue())
    except OSError:
        path.unlink()
        raise
    return path


def _reduced_photo(file: BinaryIO, path: Path) -> Image.Image | None:
    """A JPEG can be decoded at a fraction of its size. Whole, a camera's would take a phone's memory."""
    try:
        photo = JpegImageFile(file, str(path))
    except (SyntaxError, OSError):  # Terrain will read it, or say what is wrong with it.
        return None
    if max(photo.size) > _LONGEST_PHOTO:
        return None
    width, height = _fitted(photo)
    photo.draft(None, (2 * width, 2 * height))
    return photo


def _read_ground(source: Path | Image.Image) -> Image.Image:
    try:
        # A level that is inside out is put right below.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            terrain = Terrain.from_image(source)
    except ValueError:
        # If the file is at fault this fails too. If not, the picture has no plain background.
        return _split_by_brightness(_colors_of(Terrain.from_image(source, solid="opaque")))
    solid = terrain.mask
    if solid[0].mean() > 0.9 and solid[-1].mean() < 0.1 and solid.mean() > 0.2:
        # Upside down: the commonest colour was the ground's. A picture with clear parts ignores this.
        sky = np.median(np.asarray(_colors_of(terrain))[0, :, :3], axis=0)
        terrain = Terrain.from_image(source, background=tuple(sky.astype(int).tolist()))
    picture = _colors_of(terrain)
    if picture.size == (WIDTH, HEIGHT):
        return picture
    size = _fitted(picture)
    zoom = max(size) / max(picture.size)
    mask = Image.fromarray(terrain.mask).convert("L")
    cover = np.asarray(mask.resize(size, Image.Resampling.BILINEAR), float)
    # Enlarging blurs the edges, so sharpen them. Shrinking thins lines away, so thicken them.
    cover = (cover - 127.5) * zoom + 127.5 if zoom >= 1 else cover / max(zoom, 0.1)
    picture = picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    picture.putalpha(Image.fromarray(cover.clip(0, 255).astype(np.uint8)))
    return picture


def _split_by_brightness(picture: Image.Image) -> Image.Image:
    """For a photograph: of its light and dark parts, the one that fills more of the top is the sky."""
    picture = picture.convert("RGB").resize(_fitted(picture), Image.Resampling.BICUBIC, reducing_gap=2)
    brightness = np.asarray(picture.convert("L").filter(ImageFilter.GaussianBlur(4)))
    solid = brightness < brightness.mean()
    if solid[: len(solid) // 8 + 1].mean() > 0.5:
        solid = ~solid
    cover = Image.fromarray(solid).convert("L").filter(ImageFilter.GaussianBlur(0.7))
    picture.putalpha(cover)
    return picture


def _colors_of(terrain: Terrain) -> Image.Image:
    assert terrain.image is not None
    return terrain.image


def _fitted(picture: Image.Image) -> tuple[int, int]:
    zoom = min(WIDTH / picture.width, HEIGHT / picture.height)
    return max(round(picture.width * zoom), 1), max(round(picture.height * zoom), 1)
