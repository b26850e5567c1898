"""`make wheel-test`: installs the wheels in dist/ with pip, and runs tests on them.

Any arguments name the targets. TESTS in the environment replaces each target's choice of tests.
"""

import os
import shlex
import sys
from pathlib import Path

from tools.programs import MICROMAMBA, require
from tools.wheels.pythons import NEEDS, Python, arm_python, native_python, on_processor, windows_python
from tools.wheels.targets import LINUX, LINUX_ARM, WINDOWS, Target, chosen
from tools.wheels.toolchain import PYTHON, require_linux

NEWEST_PYTHON = "python=3.15.1"
TEST_RUNNER = ["pytest", "pytest-xdist", "hypothesis"]
HISTORIES = ["kernel/test_histories.py", "kernel/test_processor.py", "kernel/test_threads.py"]
# These need no pygame.
KERNEL = [
    *["kernel", "physics", "core/test_copies.py", "core/test_queries.py", "terrain/test_contours.py"],
    *["terrain/test_terrain.py", "files/test_damaged_worlds.py", "files/test_saved_worlds.py"],
]
# Two other projects do not start under Wine 8. Dask waits for ever for a clock as coarse as Windows', and
# mypy needs a library that Wine lacks. The manual's page many-shots starts Dask.
NOT_UNDER_WINE = "not dask and not many-shots and not test_the_program_is_well_typed"
# QEMU 7 itself aborts when a forked process starts a thread.
NOT_UNDER_QEMU = "not test_a_process_forked_after_stepping_goes_on"


def try_linux(wheel: Path) -> None:
    oldest = native_python(PYTHON)
    oldest.install(f"{wheel}[games,levels]", "pyinstaller", *TEST_RUNNER)
    _test(oldest, *KERNEL, "project/test_frozen.py")
    # The first has no AVX, and the second has AVX but not AVX2.
    for model in ("Nehalem", "SandyBridge"):
        on_processor(oldest, model).run("-m", "pytest", "-q", "tests/kernel/test_processor.py")
    newest = native_python(NEWEST_PYTHON)
    newest.install(f"{wheel}[levels]", *TEST_RUNNER)
    _test(newest, *KERNEL)


def try_arm(wheel: Path) -> None:
    python = arm_python()
    python.install(str(wheel), *TEST_RUNNER)
    _test(python, *HISTORIES, selection=NOT_UNDER_QEMU)


def try_windows(wheel: Path) -> None:
    python = windows_python()
    python.install(f"Z:{wheel}[games,dev]", "pyinstaller")
    # Wine reports a page fault whenever PyInstaller tries matplotlib's Tk backend. It does no harm.
    _test(python, selection=NOT_UNDER_WINE)


TRIALS = {LINUX: try_linux, LINUX_ARM: try_arm, WINDOWS: try_windows}


def _test(python: Python, *subjects: str, selection: str = "") -> None:
    """With no subjects, all the tests."""
    tests = shlex.split(os.environ.get("TESTS", "")) or [f"tests/{name}" for name in subjects]
    python.run("-m", "pytest", "-q", "--numprocesses=auto", "--dist=worksteal", "-k", selection, *tests)


def _wheel_for(target: Target) -> Path:
    if not target.wheels():
        raise SystemExit(f"dist/ has no wheel for {target.name}; run `make wheels` first")
    return target.wheels()[-1]


def main(names: list[str]) -> None:
    targets = chosen(names, TRIALS)
    require_linux()
    needs = {name: advice for target in targets for name, advice in NEEDS[target].items()}
    # A library is named by its path, and need not be executable.
    require(MICROMAMBA | {name: advice for name, advice in needs.items() if not Path(name).is_file()})
    for target, wheel in [(target, _wheel_for(target)) for target in targets]:
        print(f"Testing {wheel.name}", flush=True)
        TRIALS[target](wheel)


if __name__ == "__main__":
    main(sys.argv[1:])
