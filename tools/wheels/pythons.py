"""Clean Pythons on which to try a wheel: this machine's kind, Arm's under QEMU, and Windows' under Wine."""

import os
import shlex
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from tools.programs import ROOT, conda_environment, run
from tools.wheels.targets import LINUX, LINUX_ARM, WINDOWS, Target
from tools.wheels.toolchain import PYTHON, WORK

ARM_SYSTEM = Path("/usr/aarch64-linux-gnu")
# The programs and the libraries that each target's tests need, and how to get them.
NEEDS = {
    LINUX: {"qemu-x86_64": "apt install qemu-user"},
    LINUX_ARM: {
        "qemu-aarch64": "apt install qemu-user",
        f"{ARM_SYSTEM}/lib/ld-linux-aarch64.so.1": "apt install libc6-arm64-cross",
        f"{ARM_SYSTEM}/lib/libstdc++.so.6": "apt install libstdc++6-arm64-cross",
    },
    WINDOWS: {"wine": "apt install wine wine64", "bash": "apt install bash"},
}


@dataclass(frozen=True)
class Python:
    command: list[str | Path]
    settings: dict[str, str] = field(default_factory=dict)

    def run(self, *arguments: str | Path) -> None:
        # The caller's settings could put the clone's own carom in the place of the wheel's.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        run(*self.command, *arguments, cwd=ROOT, env=inherited | self.settings)

    def install(self, *packages: str) -> None:
        """Only wheels will do, as for someone who has no compiler."""
        quietly = ["--quiet", "--no-warn-script-location", "--root-user-action=ignore"]
        self.run("-m", "pip", "install", *quietly, "--only-binary=:all:", *packages)


def native_python(version: str) -> Python:
    return Python([_new_installation(LINUX, version) / "bin/python"])


def on_processor(python: Python, model: str) -> Python:
    """The same Python, on one of the x86-64 processors that QEMU knows."""
    # The caller's environment may hold numpy's BLAS to instructions that this processor lacks.
    settings = python.settings | {"OPENBLAS_CORETYPE": model}
    return Python(["qemu-x86_64", "-cpu", f"{model},check=off", *python.command], settings)


def arm_python() -> Python:
    folder = _new_installation(LINUX_ARM, PYTHON)
    # Python takes this script for itself, so the processes that it starts are emulated too.
    script = folder / "bin/emulated"
    real = shlex.quote(str(folder / "bin/python"))
    script.write_text(f'#!/bin/sh\nexec qemu-aarch64 -L {ARM_SYSTEM} -0 "$0" {real} "$@"\n')
    script.chmod(0o755)
    return Python([script])


def windows_python() -> Python:
    folder = _new_installation(WINDOWS, PYTHON)
    # micromamba puts pip where Linux would look for it, in a folder that Wine could take for Lib.
    shutil.rmtree(folder / "lib", ignore_errors=True)
    settings = {
        "WINEPREFIX": str(WORK / "wine"),
        "WINEDEBUG": "-all",
        # pygame.quit() unloads Wine's gamepad library while its thread runs, which now and then crashes.
        "SDL_XINPUT_ENABLED": "0",
        # Microsoft's C library is put first. The others would offer downloads, or wait after a crash.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=",
        "WINEPATH": f"Z:{folder};Z:{folder}/Library/bin".replace("/", "\\"),
    }
    run("wine", "winecfg", "-v", "win10", env=os.environ | settings)
    # numpy aborts with Wine's own C library, and a frozen program looks for one only here.
    shutil.copy(folder / "ucrtbase.dll", WORK / "wine/drive_c/windows/system32")
    # Under Wine, Python does not start if its output goes to a file. A pipe will do.
    piped = ["bash", "-o", "pipefail", "-c", 'wine "$@" 2>&1 | cat', "wine"]
    python = Python([*piped, folder / "python.exe"], settings)
    python.run("-m", "ensurepip")
    return python


def _new_installation(target: Target, version: str) -> Path:
    folder = WORK / "trials" / f"{target.name}-{version.partition('=')[2]}"
    shutil.rmtree(folder, ignore_errors=True)
    return conda_environment(folder, version, "pip", platform=target.conda)
