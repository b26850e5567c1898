"""`carom run` simulates a scene, and then prints, records, saves or shows the result."""

import argparse
import json
import os
import re
import sys
import time
import warnings
from pathlib import Path

import carom
from carom import Terrain, World
from carom.cli import _arguments, _files
from carom.cli._arguments import Refusal
from carom.files._atomic import check_writable
from carom.files.levels import READERS
from carom.recording._formats import FRAME_RATES
from carom.recording._playback import Playback, progress_bar
from carom.recording._record import record_in_place
from carom.scenes import SCENES

SUMMARY = "Simulate a scene, and print, record, save or show it."
_SECONDS = 10.0
_NEARLY_BLACK = re.compile("#([0-3].){3}")
_SUFFIXES = (".toml", ".carom", *READERS)


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scene", metavar="SCENE", help=f"a file ({', '.join(_SUFFIXES)}), or one of: {', '.join(SCENES)}")
    add("--seconds", type=_arguments.seconds, metavar="S", help=f"for how long (default: {_SECONDS:g})")
    add("--seed", type=_arguments.seed, default=0, metavar="N", help="varies the scene (default: 0)")
    add("-o", "--out", metavar="FILE", help=f"record to {', '.join(FRAME_RATES)}; or save the end as .carom")
    add("--fps", type=float, metavar="N", help="the recording's frames a second")
    add("--size", type=_size, metavar="WxH", help="the recording's pixels, such as 1280x720")
    add("--show", action="store_true", help="watch it in a window: until closed, or for --seconds")
    add("--json", action="store_true", help="print the final state as JSON, and nothing else")


def execute(options: argparse.Namespace) -> None:
    out = None if options.out is None else _files.destination("--out", options.out, [*FRAME_RATES, ".carom"])
    if (options.fps is not None or options.size) and (out is None or _files.is_saved_world(out)):
        raise Refusal("--fps and --size are for a recording; add one, such as --out run.gif")
    is_seen = options.show and _check_screen()
    world = _world_of(options.scene, options.seed)
    seconds = _SECONDS if options.seconds is None else options.seconds
    is_drawing = Path(options.scene).suffix.lower() == ".svg"
    if is_drawing and not (out and _files.is_saved_world(out)):
        _lighten(world)
    if out or options.json or not options.show:
        # The window then shows the same run, from its start.
        _simulate(world.copy() if options.show else world, seconds, out, options)
    if options.show:
        # Nobody can close the window of SDL's dummy driver, so that one always has a time limit.
        _show(world, options.seconds if is_seen else seconds)


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,9}) ?[x,\u00d7] ?(\d{1,9})", text.lower())
    if sides is None:
        raise argparse.ArgumentTypeError(f"must be a width and a height, such as 1280x720, got {text!r}")
    return int(sides[1]), int(sides[2])


def _world_of(scene: str, seed: int) -> World:
    if scene in SCENES:
        return SCENES[scene].build(seed)
    path = os.path.expanduser(scene)
    if not (os.path.isfile(path) or Path(path).suffix or os.sep in path):
        nearby = [path + suffix for suffix in _SUFFIXES if os.path.isfile(path + suffix)]
        _arguments.check_name("scene", scene, [*SCENES, *nearby])
    try:
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
            world = carom.load(path, seed=seed)
    except ValueError as error:
        raise Refusal(str(error)) from None
    except ModuleNotFoundError as error:
        raise Refusal(str(error), 1) from None
    except OSError as error:
        raise Refusal(f"cannot read {error.filename or scene}: {error.strerror or error}") from None
    for warning in caught:
        print(f"carom: warning: {warning.message}", file=sys.stderr)
    return world


def _lighten(world: World) -> None:
    """Drawings are made on white paper, and are shown on a dark ground, where black would not be seen."""
    for obstacle in world.obstacles:
        if _NEARLY_BLACK.match(str(obstacle.color)):
            obstacle.color = None


def _simulate(world: World, seconds: float, out: Path | None, options: argparse.Namespace) -> None:
    first_energy, started = world.energy, time.perf_counter()
    try:
        hits = _advance(world, seconds) if out is None else _write(world, seconds, out, options)
    except ValueError as error:  # Some limits lie between two things, and only a step checks those.
        raise Refusal(f"{options.scene}: {error}") from None
    if options.json:
        print(json.dumps({"time": world.time, "hits": hits, "balls": _ball_states(world)}))
    else:
        print(f"{options.scene}, seed {options.seed}: {seconds:g} s in {time.perf_counter() - started:.3f} s")
        print(f"  balls    {len(world.balls):,}")
        print(f"  hits     {hits:,}")
        print(f"  energy   {first_energy:.4g} at the start, {world.energy:.4g} at the end")
        print(f"  at rest  {'yes' if world.at_rest else 'no'}")
    if out is not None:
        print(_files.describe_written(out, seconds), file=sys.stderr if options.json else sys.stdout)
    sys.stdout.flush()


def _advance(world: World, seconds: float) -> int:
    with progress_bar("Running", seconds, None) as report:
        playback = Playback(world, seconds, report)
        playback.finish()
    return playback.hits


def _write(world: World, seconds: float, out: Path, options: argparse.Namespace) -> int:
    with _files.reporting_errors(out):
        if not _files.is_saved_world(out):
            _check_not_terrain_picture(world, out)
            return record_in_place(world, out, seconds, options.fps, options.size)[1]
        check_writable(out)
        hits = _advance(world, seconds)
        world.save(out)
        return hits


def _check_not_terrain_picture(world: World, out: Path) -> None:
    """`carom run level.toml --out level.png` is an easy mistake, and would destroy a drawing."""
    images = [thing.image for thing in world.obstacles if isinstance(thing, Terrain) and thing.image]
    if not images or not out.is_file():
        return
    try:
        # Which pixels are solid sets only the opacity, which is not compared.
        olds = [Terrain.from_image(out, solid="opaque", flip_y=flip_y).image for flip_y in (False, True)]
    except ValueError:
        return
    colors = {old.convert("RGB").tobytes() for old in olds if old}
    if any(image.convert("RGB").tobytes() in colors for image in images):
        raise Refusal(f"--out would write over {out}, the picture of the terrain; choose another name")


def _ball_states(world: World) -> list[dict[str, object]]:
    keys = "id", "name", "position", "velocity", "radius", "mass"
    return [{key: getattr(ball, key) for key in keys} for ball in world.balls]


def _check_screen() -> bool:
    """Refuses if no window can open. Returns whether anyone would see one."""
    _arguments.require_pygame("--show needs pygame")
    from carom.games.shell import screen_kind

    screen = screen_kind()
    if screen == "none":
        raise Refusal("there is no screen for --show; try --out run.html or --out run.gif", 1)
    return screen == "real"


def _show(world: World, seconds: float | None) -> None:
    from carom.draw import show

    try:
        show(world, seconds)
    except (RuntimeError, ValueError) as error:
        raise Refusal(str(error), 1) from None
