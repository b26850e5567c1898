"""Finds the browser's runtime: the package `carom_web`, which holds Pyodide (Python) and the libraries."""

import hashlib
import importlib.util
from pathlib import Path

# Each is one gzipped file of the package.
PARTS = ("loader", "glue", "lock", "interpreter", "stdlib", "packages")
# What a game can import there, beside the standard library.
PACKAGES = {"carom", "numpy", "PIL", "pygame", "svgelements", "tqdm", "js", "pyodide"}

_HOW_TO_GET_IT = (
    "install its wheel, carom_web-*.whl, with pip. To build that wheel, run `make web` in a clone of carom"
)


def find() -> Path:
    """The runtime's folder. Raises RuntimeError, and says what to do, if there is none to suit this carom."""
    spec = importlib.util.find_spec("carom_web")
    if spec is None or spec.origin is None:
        raise RuntimeError(f"the browser's runtime is not installed; {_HOW_TO_GET_IT}")
    folder = Path(spec.origin).parent
    if (folder / "fingerprint.txt").read_text() != fingerprint():
        raise RuntimeError(f"the browser's runtime was built from another version of carom; {_HOW_TO_GET_IT}")
    return folder


def fingerprint() -> str:
    """A hash of carom's Python files. The runtime has its own copy of them, which must match these."""
    package = Path(__file__).parent.parent
    names = sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py"))
    # The kernel's sources are not installed. Read as text, a file is the same with Windows line endings.
    texts = (
        (package / name).read_text(encoding="utf-8") for name in names if not name.startswith("_kernel/")
    )
    return hashlib.sha256("".join(texts).encode()).hexdigest()
