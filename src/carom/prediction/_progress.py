"""Counts finished work on a progress bar, or on nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def counter(total: int, unit: str, progress: bool) -> Iterator[Callable[[int], Any]]:
    if not progress:
        yield lambda _: None
        return
    from carom._core.progress import Bar  # Slow to import.

    with Bar(total=total, unit=unit) as bar:
        yield bar.update
