"""The compiled kernel, which does all of the physics. Start reading at step.py, and see docs/architecture.md.

This file is the only one here that runs as Python. It imports the engine's build for this processor: on
x86-64 there is one for AVX2 and a plain one, and both give the same results.

The other files are Cython in pure-Python mode, which tools/joining.py joins and compiles. A function is plain
C, with no GIL, unless it has a decorator or returns one of Python's types. Structs, constants and inline
functions are in .pxd headers, which are imported as if they were modules.
"""

import importlib.util
import os
from typing import TYPE_CHECKING

__all__ = [
    "Asker",
    "Engine",
    "EventMaker",
    "Launcher",
    "Player",
    "RowFiller",
    "SlotCopier",
    "arc_shape",
    "blank_engine",
    "chain_shape",
    "indices_of_kinds",
    "layouts",
    "outline_shape",
    "segments_shape",
    "watching_setattr",
]


def _is_built(name: str) -> bool:
    return importlib.util.find_spec(f"carom._kernel.{name}") is not None


def _may_use_avx2() -> bool:
    from carom._kernel.processor import has_avx2

    return has_avx2() and os.environ.get("CAROM_AVX2") != "0" and _is_built("avx2")


if not _is_built("plain"):
    raise ImportError(
        f"carom's kernel in {os.path.dirname(__file__)} has not been compiled for this Python; "
        "run `pip install .` or `make build` in carom's folder"
    )
if not TYPE_CHECKING and _may_use_avx2():
    from carom._kernel.avx2 import (
        Asker,
        Engine,
        EventMaker,
        Launcher,
        Player,
        RowFiller,
        SlotCopier,
        arc_shape,
        chain_shape,
        indices_of_kinds,
        layouts,
        outline_shape,
        segments_shape,
        watching_setattr,
    )
else:
    from carom._kernel.plain import (
        Asker,
        Engine,
        EventMaker,
        Launcher,
        Player,
        RowFiller,
        SlotCopier,
        arc_shape,
        chain_shape,
        indices_of_kinds,
        layouts,
        outline_shape,
        segments_shape,
        watching_setattr,
    )


def blank_engine() -> Engine:
    """Pickles name this, so that one made with either build opens with the other."""
    return Engine(1.0, 1)
