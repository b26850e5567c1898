"""Runs a benchmark in an earlier release of carom, which some targets are set against.

One process cannot import two versions of carom, so the release runs this file in a process of its own.
"""

import importlib
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import carom

COMMIT = "87c799e"
ROOT = Path(__file__).parent.parent


def find() -> Path:
    """The folder of a built checkout. Unless CAROM_RELEASE names one, it is made on first use."""
    if ready := os.environ.get("CAROM_RELEASE"):
        if not Path(ready, "src", "carom").is_dir():
            sys.exit(f"CAROM_RELEASE must be a built checkout of {COMMIT}, but {ready} has no src/carom")
        return Path(ready).resolve()
    folder = ROOT / "build" / f"release-{COMMIT}-{sys.implementation.cache_tag}"
    if not folder.exists():
        _build(folder)
    return folder.resolve()


def call(module: str, function: str, *arguments: object) -> Any:
    """Call a function of one of these benchmarks in the release."""
    folder = find()
    request = pickle.dumps((folder, module, function, arguments))
    env = os.environ | {"PYTHONPATH": str(folder / "src")}
    return pickle.loads(
        subprocess.check_output(
            [sys.executable, "-m", "benchmarks.release"], input=request, env=env, cwd=ROOT
        )
    )


def _build(folder: Path) -> None:
    """It gets its name only when it is whole, so that a build that was interrupted is begun again."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(
            f"the git history lacks {COMMIT}; set CAROM_RELEASE to a built checkout, or use --no-release"
        )
    print(f"building release {COMMIT} in {folder}, which takes a few minutes", flush=True)
    draft = folder.with_name(f"{folder.name}-draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=draft, check=True)
    env = os.environ | {"PYTHONPATH": ""}
    subprocess.run(
        [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"], cwd=draft, env=env, check=True
    )
    draft.rename(folder)


def _serve() -> None:
    folder, module, function, arguments = pickle.load(sys.stdin.buffer)
    if not Path(carom.__file__).is_relative_to(folder):
        sys.exit(f"carom was imported from {carom.__file__}, and not from the release in {folder}")
    pickle.dump(
        getattr(importlib.import_module(f"benchmarks.{module}"), function)(*arguments), sys.stdout.buffer
    )


if __name__ == "__main__":
    _serve()
