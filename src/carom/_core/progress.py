"""The progress bar of long runs. tqdm is slow to import, so import this module only where it is used."""

import sys
import threading
from typing import Any

from tqdm import tqdm


class Bar(tqdm):  # type: ignore[type-arg]
    """A tqdm bar with a plain thread lock. tqdm's own lock starts a process on macOS, and on Linux from
    Python 3.14. That process outlives a stopped run, and in a frozen game it launches the game again.
    """

    # This stops tqdm from starting a thread, which a browser cannot do.
    monitor_interval = 0

    def __init__(self, *, disable: bool | None = False, **options: Any) -> None:
        # There is no stderr under pythonw, or in a game that is frozen with no console.
        super().__init__(disable=sys.stderr is None or disable, **options)


Bar.set_lock(threading.RLock())
