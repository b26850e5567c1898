"""`carom web` writes a static site that plays a game, and warns of what would not work in a browser."""

import argparse
import os
import sys
from pathlib import Path

from carom.cli._arguments import Refusal, check_name
from carom.games import GAMES
from carom.web import _levels, _loops, _output, _project, _runtime
from carom.web._project import Project
from carom.web._site import site_files

SUMMARY = "Write a static site that plays the games, or a game of your own, in a browser."
_MOST_NAMED = 12


def describe(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "game",
        nargs="?",
        metavar="GAME",
        help=f"a FILE.py, a FOLDER with a main.py, or one of: {', '.join(GAMES)} (default: the launcher)",
    )
    add("--out", "-o", default="site", metavar="FOLDER", help="where to write it (default: site)")
    add("--serve", action="store_true", help="then serve it to this computer, until Ctrl-C")


def execute(options: argparse.Namespace) -> None:
    if not options.out:
        raise Refusal("--out needs the name of a folder")
    folder = Path(os.path.expanduser(options.out))
    try:
        game = options.game if options.game in (None, *GAMES) else _read_project(options.game)
        _output.check_folder(folder)
        runtime = _runtime.find()
        files = site_files(runtime, game, _levels.prepare(game, _warn) if isinstance(game, Project) else {})
        _output.write_folder(folder, files)
    except ValueError as error:
        raise Refusal(str(error)) from None
    except RuntimeError as error:
        raise Refusal(str(error), 1) from None
    except OSError as error:
        reason = error.strerror or str(error)
        raise Refusal(f"cannot use {error.filename}: {reason}" if error.filename else reason, 1) from None
    if isinstance(game, Project):
        print(f"Packed {_listed(game.files)}")
        if game.left_out:
            print(f"Left out {_listed(game.left_out)}. To pack everything, give the folder.")
    elif game and os.path.exists(game):
        _warn(f"this is carom's own {game}; for yours, write ./{game}")
    print(f"Wrote the site ({sum(map(len, files.values())) / 1e6:.1f} MB) to {os.path.realpath(folder)}")
    if options.serve:
        _serve(folder)
    else:
        print("Put that folder on any web host, or add --serve to try it here.")


def _read_project(name: str) -> Project:
    path = Path(os.path.expanduser(name))
    if not (name and path.exists()):
        if not path.suffix:
            check_name("game, file or folder", name, GAMES)
        raise ValueError(f"there is no game, file or folder {name!r}")
    if not (path.is_dir() or (path.is_file() and path.suffix.lower() in (".py", ".pyw"))):
        raise ValueError(f"{name} is neither a .py file nor a folder")
    project = _project.gather(path)
    for place in _loops.freezing_loops(project.modules):
        # In a game that does await, this may be a loop for the desktop alone. The page watches for the rest.
        if not _loops.ever_awaits(project.modules):
            raise ValueError(f"{place}: this loop would freeze the page. {_loops.ADVICE}")
        _warn(f"{place}: this loop never awaits, so it would freeze the page. {_loops.ADVICE}")
    imported = set().union(*map(_project.imports_of, project.modules.values()))
    own = {part.removesuffix(".py") for name in project.files for part in name.split("/")}
    for module in sorted(imported - own - _runtime.PACKAGES - sys.stdlib_module_names):
        _warn(f"the browser has no {module}; if it is pure Python, copy it into the game's folder")
    return project


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)


def _warn(message: str) -> None:
    print(f"carom: warning: {message}", file=sys.stderr)


def _serve(folder: Path) -> None:
    from carom.web._server import open_server  # Slow to import.

    with open_server(folder) as server:
        print(f"Play it at http://127.0.0.1:{server.server_port}/ and press Ctrl-C here to stop.", flush=True)
        server.serve_forever()
