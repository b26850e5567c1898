"""Writes a file whole or not at all, by writing a draft and then renaming it."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Terminated(BaseException):
    """Raised in place of a signal, so that `with` blocks clean up. It carries the signal's number."""


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yields an empty draft beside `path`, with the same suffix. It takes that place if the block succeeds.

    After any exception, Ctrl-C or SIGTERM, the draft is gone and what was at `path` is untouched.
    """
    with _draft_for(Path(path)) as (draft, target):
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)


def check_writable(path: Path) -> None:
    """Raises what `replacing` would raise at its start. Call it before long work."""
    with _draft_for(path):
        pass


@contextmanager
def _draft_for(given: Path) -> Iterator[tuple[Path, Path]]:
    """Yields a new draft, and the file that it is for. An error about the draft names that file instead."""
    # Follow symbolic links, so that the file is replaced and the link is kept.
    target = Path(os.path.realpath(given))
    _check_target(given, target)
    draft = target.with_name(f".carom-{os.urandom(6).hex()}{given.suffix}")
    with _unwinding_on_signals():
        try:
            draft.touch(exist_ok=False)
            yield draft, target
        except OSError as error:
            if str(error.filename) != str(draft):
                raise
            # Windows says only "Access is denied" of a file that is open.
            is_held = isinstance(error, PermissionError) and error.filename2
            hint = "; close it if another program has it open" if is_held else ""
            raise OSError(error.errno, f"cannot write {given}: {error.strerror}{hint}") from None
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """If the process is told to end, the block cleans up first."""
    is_main = threading.current_thread() is threading.main_thread()
    # A handler of the program's own is left in charge.
    taken = [number for number in _ENDINGS if is_main and signal.getsignal(number) == signal.SIG_DFL]

    def handle_with(handler: Any) -> None:
        for number in taken:
            signal.signal(number, handler)

    def unwind(number: int, _: object) -> None:
        handle_with(signal.SIG_IGN)
        raise _Terminated(number)

    try:
        handle_with(unwind)
        yield
    except _Terminated as ending:
        if not taken:  # A recording's own `frame` is saving a world, and the recording must clean up too.
            raise
        handle_with(signal.SIG_DFL)
        signal.raise_signal(ending.args[0])
        # The first process of a container outlives a signal that it does not handle.
        raise SystemExit(128 + ending.args[0]) from None
    finally:
        handle_with(signal.SIG_DFL)


def _check_target(given: Path, target: Path) -> None:
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {given}: it is a folder")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {given}: there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        raise OSError(f"cannot write {given}: it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(f"cannot write {given}: it is read-only")
