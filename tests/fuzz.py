"""Give damaged files to `carom.load`, for a bounded time. `make fuzz` runs this."""

import argparse
import itertools
import signal
import sys
import tempfile
import time
import traceback

from support.fuzzing import FORMATS, fuzz


class Hang(BaseException):
    """No reader may take this for a fault in its file."""


def _give_up(*_):
    raise Hang


def fuzz_for(seconds, suffix, first, patience):
    """Returns the number of failures."""
    outcomes, end = [], time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as folder:
        for seed in itertools.count(first):
            signal.setitimer(signal.ITIMER_PROF, patience)
            try:
                outcomes.append(fuzz(suffix, seed, folder))
            except (Exception, Hang):
                outcomes.append(None)
                print(
                    f"--formats {suffix} --first {seed} --seconds 0\n{traceback.format_exc(-3)}", flush=True
                )
            signal.setitimer(signal.ITIMER_PROF, 0)
            if time.monotonic() > end:
                break
    opened, refused, failed = map(outcomes.count, (True, False, None))
    print(f"{suffix}: {opened} opened, {refused} were refused, {failed} failed", flush=True)
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    parser.add_argument("--seconds", type=float, default=60, help="for each format")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--patience", type=float, default=20, help="processor seconds that count as a hang")
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, _give_up)
    failures = [fuzz_for(options.seconds, each, options.first, options.patience) for each in options.formats]
    sys.exit(1 if any(failures) else 0)


if __name__ == "__main__":
    main()
