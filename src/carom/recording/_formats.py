"""The formats of recordings, with their frame rates and the tools that they need."""

import importlib
from collections.abc import Iterable
from pathlib import Path

from carom._core import checks
from carom.recording._mp4 import find_encoder, write_mp4

FRAME_RATES = {".png": 120, ".gif": 25, ".mp4": 60, ".html": 60, ".csv": 60}
PAINTED = (".png", ".gif", ".mp4")

_MOST_FRAMES = 10_000_000
_seconds = checks.Range("a number from 0 to 1e9", 0, 1e9)
_fps = checks.Range("a number from 0.01 to 1000", 0.01, 1000)
# Viewers slow down frames that are shorter than two hundredths of a second.
_gif_fps = checks.Range("a number from 0.01 to 50 for a GIF", 0.01, 50)


def checked_timing(suffix: str, seconds: float, fps: float | None) -> tuple[float, float]:
    """Checks the length and the frame rate, and returns them. The rate defaults to the format's."""
    check = _gif_fps if suffix == ".gif" else _fps
    seconds, fps = _seconds("seconds", seconds), FRAME_RATES[suffix] if fps is None else check("fps", fps)
    if seconds * fps >= _MOST_FRAMES:
        raise ValueError(
            f"seconds times fps must be under the limit of {_MOST_FRAMES:,} frames, "
            f"got {seconds:g} s at {fps:g} frames a second"
        )
    return seconds, fps


def check_tools(suffix: str) -> None:
    """Raises if this machine lacks something that the format needs."""
    if suffix == ".mp4":
        find_encoder()
    if suffix in PAINTED:
        try:
            importlib.import_module("pygame")
        except ImportError:
            advice = "install it with: pip install pygame-ce (.html and .csv need none)"
            raise ImportError(f"a {suffix} recording needs pygame; {advice}", name="pygame") from None


def write_film(draft: Path, frames: Iterable[bytes], size: tuple[int, int], fps: float) -> None:
    """Writes a GIF or an MP4, by the draft's extension. A frame is rows of pixels of four bytes, RGBX."""
    from carom.recording._gif import write_gif  # Pillow is slow to import.

    (write_gif if draft.suffix.lower() == ".gif" else write_mp4)(draft, frames, size, fps)
