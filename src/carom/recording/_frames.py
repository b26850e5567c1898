"""`carom.record_frames`, which records the frames that a game's own loop draws."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from carom._core import checks
from carom._core.checks import shown
from carom.files._atomic import replacing
from carom.recording._formats import PAINTED, check_tools, checked_timing, write_film
from carom.recording._output import checked_path
from carom.recording._playback import film_times, progress_bar, sample_times

if TYPE_CHECKING:
    from pygame import Surface


def record_frames(
    frame: Callable[[float], Surface],
    path: str | os.PathLike[str],
    seconds: float,
    *,
    fps: float | None = None,
    progress: bool | None = None,
) -> None:
    """Record a game of your own, with no screen and no waiting.

    `frame(dt)` moves it on by `dt` seconds, which is 0 the first time, and returns a pygame surface, always
    of one size. A `.gif` or an `.mp4` holds every frame, and a `.png` the last. The rest is as for `record`.
    """
    if not callable(frame):
        raise TypeError(f"frame must be a function of dt that returns a surface, got {shown(frame)}")
    file = checked_path("path", path, PAINTED)
    suffix = file.suffix.lower()
    seconds, fps = checked_timing(suffix, seconds, fps)
    progress = None if progress is None else checks.flag("progress", progress)
    check_tools(suffix)
    from carom.recording._pictures import pixels_of, save_png  # It needs pygame.

    with replacing(file) as draft, progress_bar("Recording", seconds, progress) as report:
        if suffix == ".png":
            save_png(draft, deque(_surfaces(frame, sample_times(seconds, fps), report), 1)[0])
        else:
            surfaces = _surfaces(frame, film_times(seconds, fps), report)
            first = next(surfaces)
            write_film(draft, map(pixels_of, chain([first], surfaces)), first.get_size(), fps)


def _surfaces(
    frame: Callable[[float], Surface], times: Iterable[float], report: Callable[[float], object]
) -> Iterator[Surface]:
    from pygame import Surface

    before, size = 0.0, None
    for time in times:
        surface = frame(time - before)
        if not isinstance(surface, Surface):
            raise TypeError(f"frame must return a pygame.Surface, got {shown(surface)}")
        size = size or surface.get_size()
        if surface.get_size() != size or 0 in size:
            raise ValueError(
                f"frame must return surfaces of one size, not empty, got {surface.get_size()} at {time:g} s"
            )
        before = time
        report(time)
        yield surface
