"""`carom.record`, which checks the request, chooses the view and hands the run to the format's writer."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from carom._core import checks
from carom._core.checks import shown
from carom._view.camera import Camera, checked_camera, snapped
from carom._view.looks import color_of
from carom.files._atomic import replacing
from carom.recording._background import background_of
from carom.recording._formats import FRAME_RATES, check_tools, checked_timing, write_film
from carom.recording._framing import ROOM, View, action_box, fitted_view
from carom.recording._notebook import Recording
from carom.recording._output import checked_path
from carom.recording._page import write_page
from carom.recording._playback import Playback, progress_bar
from carom.recording._table import write_table
from carom.vec import Numbers
from carom.world import World, check_world

_LEAST_SIDE, _MOST_SIDE = 16, 4096


def record(
    world: World,
    path: str | os.PathLike[str],
    seconds: float,
    *,
    fps: float | None = None,
    size: Numbers | None = None,
    camera: Camera | None = None,
    progress: bool | None = None,
) -> Recording:
    """Record the world's next `seconds` to a file. It runs a copy, so the world itself does not change.

    The extension picks the format: `.png` (the paths), `.gif`, `.mp4`, `.html` or `.csv`. The first three
    need pygame, and `.mp4` needs ffmpeg. The file appears, or replaces an older one, only when it is whole.

    `fps` is 25 for a GIF, 120 for paths, and otherwise 60. `size` is in pixels, and by default takes the
    action's shape within 960 x 720. With no `camera` the view fits the action, with +y up if gravity points
    toward -y. `progress` turns the bar on or off; None shows it for a long run on a terminal.

    What it returns plays the recording, as the last expression in a Jupyter cell.
    """
    check_world(world)
    return record_in_place(world.copy(), path, seconds, fps, size, camera, progress)[0]


def record_in_place(
    world: World,
    path: str | os.PathLike[str],
    seconds: float,
    fps: float | None = None,
    size: Numbers | None = None,
    camera: Camera | None = None,
    progress: bool | None = None,
) -> tuple[Recording, int]:
    """Like `record`, but it steps the world itself, and also returns the number of hits."""
    file = checked_path("path", path, FRAME_RATES)
    suffix = file.suffix.lower()
    seconds, fps = checked_timing(suffix, seconds, fps)
    pixels = None if size is None else _checked_size(size)
    camera = checked_camera(camera)
    progress = None if progress is None else checks.flag("progress", progress)
    check_tools(suffix)
    with replacing(file) as draft:
        view = None if suffix == ".csv" else _view_of(world, seconds, pixels, camera, progress)
        with progress_bar("Recording", seconds, progress) as report:
            playback = Playback(world, seconds, report)
            if view is None:
                write_table(draft, playback, fps)
            else:
                _write_view(draft, playback, fps, view, file.stem)
            playback.finish()
    return Recording(file, view.size if view else None), playback.hits


def _view_of(
    world: World, seconds: float, size: tuple[int, int] | None, camera: Camera | None, progress: bool | None
) -> View:
    for thing in world:
        color_of(thing)  # A misspelt colour fails now, not after a long run.
    if camera is None:
        return fitted_view(world, action_box(world, seconds, progress), size)
    return View(snapped(camera), size or ROOM, background_of(world))


def _write_view(draft: Path, playback: Playback, fps: float, view: View, title: str) -> None:
    suffix = draft.suffix.lower()
    if suffix == ".html":
        write_page(draft, playback, fps, view, title)
        return
    from carom.recording import _pictures  # It needs pygame.

    if suffix == ".png":
        _pictures.write_paths(draft, playback, fps, view)
    else:
        write_film(draft, _pictures.film_frames(playback, fps, view), view.size, fps)


def _checked_size(size: Any) -> tuple[int, int]:
    wanted = f"a width and a height in whole pixels, from {_LEAST_SIDE} to {_MOST_SIDE}"
    width, height = checks.row_of("size", size, 2, wanted)
    if not all(_LEAST_SIDE <= side <= _MOST_SIDE and side % 1 == 0 for side in (width, height)):
        raise ValueError(f"size must be {wanted}, got {shown(size)}")
    return int(width), int(height)
