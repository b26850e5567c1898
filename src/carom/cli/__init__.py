"""The `carom` command. Each subcommand is a module with `describe(parser)` and `execute(options)`."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import NoReturn

from carom import __version__
from carom.cli import _list, _play, _run, _web
from carom.cli._arguments import Refusal, check_name

__all__ = ["main"]

_COMMANDS = {"play": _play, "run": _run, "web": _web, "list": _list}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(message)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    # pygame prints a greeting on stdout, which would spoil --json.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Either is None under pythonw, and in a program that is frozen with no console.
    with redirect_stdout(sys.stdout or io.StringIO()), redirect_stderr(sys.stderr or io.StringIO()):
        return _status_of(sys.argv[1:] if argv is None else list(argv))


def _status_of(words: list[str]) -> int:
    try:
        _dispatch(words)
        sys.stdout.flush()
    except Refusal as refusal:
        print("carom:", *str(refusal).splitlines(), file=sys.stderr)
        return refusal.status
    except SystemExit as done:  # argparse leaves this way after --help and --version.
        return int(done.code or 0)
    except KeyboardInterrupt:
        print("carom: interrupted", file=sys.stderr)
        return 130
    except MemoryError:
        print("carom: there is not enough memory", file=sys.stderr)
        return 1
    except OSError as error:
        # On Windows a broken pipe is EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            raise
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _dispatch(words: list[str]) -> None:
    if words and not words[0].startswith("-"):
        check_name("command", words[0], _COMMANDS)
    parser = _Parser(prog="carom", description="Ball and projectile physics for Python games.")
    parser.add_argument("--version", action="version", version=f"carom {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, command in _COMMANDS.items():
        command.describe(commands.add_parser(name, help=command.SUMMARY, description=command.SUMMARY))
    options = parser.parse_args(words)
    if options.command is None:
        parser.print_help()
    else:
        _COMMANDS[options.command].execute(options)
