"""The `carom` command."""

import argparse
import difflib
import json
import math
import os
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from carom import World, __version__
from carom.games import GAMES
from carom.scenes import SCENES

_RUN_SECONDS = 10.0
_RECORD_SECONDS = 6.0
_MOST_SECONDS = 86_400
_MOST_RECORDED_SECONDS = 300


class _Refusal(Exception):
    """One line for the user, and a status: 2 for a bad argument, 1 for what this machine cannot do."""

    def __init__(self, message: str, status: int = 2) -> None:
        super().__init__(message)
        self.status = status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _Refusal(message)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        _dispatch(argv)
        sys.stdout.flush()
    except _Refusal as refusal:
        print(f"carom: {refusal}", file=sys.stderr)
        return refusal.status
    except SystemExit as done:  # argparse leaves this way after --help and --version.
        return int(done.code or 0)
    except KeyboardInterrupt:
        print("carom: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _dispatch(argv: Sequence[str] | None) -> None:
    words = sys.argv[1:] if argv is None else list(argv)
    if words and not words[0].startswith("-"):
        _check_name("command", words[0], ("play", "run", "list"))
    parser = _parser()
    options = parser.parse_args(words)
    match options.command:
        case "play":
            _play(options)
        case "run":
            _run(options)
        case "list":
            _list()
        case _:
            parser.print_help()


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="carom", description="Ball and projectile physics for Python games.")
    parser.add_argument("--version", action="version", version=f"carom {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    play = commands.add_parser("play", help="play a game", description="Play a game, or record it.")
    play.add_argument("game", nargs="?", default="break", metavar="GAME", help=f"one of: {', '.join(GAMES)}")
    play.add_argument("--demo", action="store_true", help="it plays itself; with no screen, it is recorded")
    play.add_argument("--seed", type=_seed, metavar="N", help="the same seed repeats a game")
    play.add_argument("--record", metavar="FILE.gif", help="record the demo instead of opening a window")
    play.add_argument(
        "--seconds",
        type=_seconds,
        metavar="S",
        help=f"stop after this long (a recording: {_RECORD_SECONDS:g})",
    )

    run = commands.add_parser("run", help="simulate a scene", description="Simulate a scene, with no window.")
    run.add_argument("scene", metavar="SCENE", help=f"one of: {', '.join(SCENES)}")
    run.add_argument(
        "--seconds",
        type=_seconds,
        default=_RUN_SECONDS,
        metavar="S",
        help="for how long (default: %(default)g)",
    )
    run.add_argument("--seed", type=_seed, default=0, metavar="N", help="varies the scene (default: 0)")
    run.add_argument("--json", action="store_true", help="print the final state as JSON")

    commands.add_parser("list", help="list the games and scenes")
    return parser


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= _MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"must be a number from 0 to {_MOST_SECONDS}, got {text!r}")
    return seconds


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) > 20:
        raise argparse.ArgumentTypeError(
            f"must be a whole number, 0 or more, of up to 20 digits, got {text!r}"
        )
    return int(text)


def _check_name(kind: str, name: str, known: Iterable[str]) -> None:
    names = list(known)
    if name not in names:
        nearest = difflib.get_close_matches(name.lower(), names, 1)
        hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from: {', '.join(names)}"
        raise _Refusal(f"there is no {kind} {name!r}; {hint}")


def _list() -> None:
    for heading, entries in (("Games (carom play GAME)", GAMES), ("Scenes (carom run SCENE)", SCENES)):
        print(heading)
        for name, entry in entries.items():
            print(f"  {name:<10}{entry.summary}")


def _run(options: argparse.Namespace) -> None:
    _check_name("scene", options.scene, SCENES)
    world = SCENES[options.scene].build(options.seed)
    first_energy, started = world.energy, time.perf_counter()
    # A second at a time, so that a long run does not hoard its events.
    hits = sum(
        len(world.step(min(1, options.seconds - done)).hits) for done in range(math.ceil(options.seconds))
    )
    if options.json:
        print(json.dumps({"time": world.time, "hits": hits, "balls": _ball_states(world)}))
        return
    print(f"{options.scene}, seed {options.seed}: {world.time:g} s in {time.perf_counter() - started:.3f} s")
    print(f"  balls    {len(world.balls):,}")
    print(f"  hits     {hits:,}")
    print(f"  energy   {first_energy:.4g} at the start, {world.energy:.4g} at the end")
    print(f"  at rest  {'yes' if world.at_rest else 'no'}")


def _ball_states(world: World) -> list[dict[str, object]]:
    return [
        {"position": ball.position, "velocity": ball.velocity, "radius": ball.radius, "mass": ball.mass}
        for ball in world.balls
    ]


def _play(options: argparse.Namespace) -> None:
    _check_name("game", options.game, GAMES)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame
    except ImportError:
        raise _Refusal("the games need pygame; install it with: pip install pygame-ce", 1) from None
    from carom.games import shell

    if options.record is not None:
        _record(options, options.record)
        return
    screen = shell.screen_kind()
    # Nobody could close an unseen window, so it must have an end.
    if screen == "real" or (screen == "pretend" and options.seconds is not None):
        session = shell.Session(GAMES[options.game].load(), options.seed, options.demo)
        try:
            window = shell.Window()
        except pygame.error as error:
            raise _Refusal(f"cannot open a window ({error}); try --record FILE.gif", 1) from None
        with window:
            window.run(session, math.inf if options.seconds is None else options.seconds)
    elif options.demo:
        print("There is no screen, so the demo goes to a GIF.", flush=True)
        _record(options, f"carom-{options.game}.gif")
    else:
        raise _Refusal(f"there is no screen to play on; try: carom play {options.game} --record FILE.gif", 1)


def _record(options: argparse.Namespace, name: str) -> None:
    from carom.games import shell

    seconds = _RECORD_SECONDS if options.seconds is None else options.seconds
    if not 0 < seconds <= _MOST_RECORDED_SECONDS:
        raise _Refusal(
            f"--seconds must be above 0 and at most {_MOST_RECORDED_SECONDS} to record, got {seconds:g}"
        )
    if not name.lower().endswith(".gif"):
        raise _Refusal(f"--record must name a .gif file, got {name!r}")
    path = Path(os.path.realpath(os.path.expanduser(name)))
    try:
        if path.exists() and not path.is_file():
            raise _Refusal(f"cannot write {path}: it is not a file")
        # Nobody is at the controls, so it is always the demo.
        shell.record(shell.Session(GAMES[options.game].load(), options.seed, demo=True), path, seconds)
    except OSError as error:
        raise _Refusal(f"cannot write {path}: {error.strerror}", 1) from None
    print(f"Recorded {seconds:g} s ({path.stat().st_size / 1e6:.1f} MB) to {path}")
