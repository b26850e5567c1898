"""Records a session as a GIF, with no screen and no waiting."""

import os
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from carom.games.shell.canvas import Canvas
from carom.games.shell.session import Session

_SIZE = (960, 540)
# A GIF counts in hundredths of a second, and viewers slow down frames shorter than two of them.
_FRAME_MS = 40
_CLEAR = 255
_EXACT_COLORS = 64


def record(session: Session, path: Path, seconds: float) -> None:
    """The file appears only when it is whole. A path that cannot be written raises OSError at once."""
    canvas = Canvas(pygame.Surface(_SIZE))
    draft = path.with_name(f".carom-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            header, _ = GifImagePlugin.getheader(Image.new("P", _SIZE), info={"loop": 0})
            file.writelines(header)
            before = None
            for _ in range(max(1, round(seconds * 1000 / _FRAME_MS))):
                session.draw(canvas)
                frame = np.frombuffer(pygame.image.tobytes(canvas.surface, "RGBX"), np.uint32)
                _write_frame(file, frame, before)
                before = frame
                session.update(_FRAME_MS / 1000)
            file.write(b";")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_frame(file: BinaryIO, frame: NDArray[np.uint32], before: NDArray[np.uint32] | None) -> None:
    """Only the pixels that changed are stored, with a palette of their own. The rest are see-through."""
    changed = np.ones(len(frame), bool) if before is None else frame != before
    changed[0] = True  # A still frame must take its time too.
    indices = np.full(len(frame), _CLEAR, np.uint8)
    palette, indices[changed] = _quantize(frame[changed], frame)
    picture = Image.frombytes("P", _SIZE, indices.tobytes())
    picture.putpalette(palette.tobytes())
    options = {"duration": _FRAME_MS, "transparency": _CLEAR, "disposal": 1, "include_color_table": True}
    file.writelines(GifImagePlugin.getdata(picture, (0, 0), **options))


def _quantize(
    pixels: NDArray[np.uint32], frame: NDArray[np.uint32]
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """A palette, and each pixel's place in it."""
    colors, color_of = np.unique(pixels, return_inverse=True)
    channels = colors.view(np.uint8).reshape(-1, 4)[:, :3]
    blended = Image.fromarray(channels[None]).quantize(_CLEAR - _EXACT_COLORS)
    blends = np.reshape(blended.getpalette() or [], (-1, 3))[: _CLEAR - _EXACT_COLORS]
    # The frame's commonest colours stay exact, or whatever moves over them leaves a ghost.
    sampled, counts = np.unique(frame[::13], return_counts=True)
    common = np.flatnonzero(np.isin(colors, sampled[np.argsort(-counts)[:_EXACT_COLORS]]))
    palette = np.zeros((256, 3), np.uint8)
    palette[: len(common)] = channels[common]
    palette[_EXACT_COLORS : _EXACT_COLORS + len(blends)] = blends
    places = np.array(blended)[0] + np.uint8(_EXACT_COLORS)
    places[common] = range(len(common))
    return palette, places[color_of]
