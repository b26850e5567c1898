"""Packs the runtime's parts, and makes the wheel `carom_web` of them.

Python is packed as bytecode, without docstrings. Compiling it is most of what a page would wait for.
"""

import gzip
import io
import json
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import carom
from carom.web._runtime import fingerprint
from tools.programs import DIST, ROOT, run
from tools.web.compiling import KERNEL, LIBRARIES
from tools.web.notices import notices
from tools.web.sources import SOURCE, WORK

_STAGE = WORK / "stage"
_PYODIDE = SOURCE / "pyodide"
_SITE_PACKAGES = "lib/python3.14/site-packages"
# What no game can use: tests, stubs, headers and tools for developers.
_LEFT_OUT = shutil.ignore_patterns(
    *(
        "__pycache__",
        "tests",
        "*_tests.*",
        "*.pyi",
        "*.pxd",
        "*.a",
        "*.build",
        "include",
        "_examples",
        "f2py",
    ),
    *("*.icns", "*.ico", "*_mac.bmp", "__pyinstaller", "_pyinstaller", "__briefcase", "page"),
)
_METADATA = """\
Metadata-Version: 2.1
Name: carom-web
Version: {version}
Summary: The runtime that `carom web` puts in a site: Pyodide, pygame-ce, Pillow, numpy and carom
License: Several; see carom_web/licences.txt
"""
_WHEEL = "Wheel-Version: 1.0\nGenerator: carom\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def make_wheel() -> Path:
    shutil.rmtree(_STAGE, ignore_errors=True)
    package = _STAGE / "wheel" / "carom_web"
    package.mkdir(parents=True)
    for name, contents in _parts().items():
        (package / f"{name}.gz").write_bytes(gzip.compress(contents, mtime=0))
    (package / "__init__.py").write_text('"""The files that `carom web` puts in a site."""\n')
    (package / "licences.txt").write_text(notices(), encoding="utf-8")
    (package / "fingerprint.txt").write_text(fingerprint())
    information = package.with_name(f"carom_web-{carom.__version__}.dist-info")
    information.mkdir()
    (information / "METADATA").write_text(_METADATA.format(version=carom.__version__))
    (information / "WHEEL").write_text(_WHEEL)
    DIST.mkdir(exist_ok=True)
    for old in DIST.glob("carom_web-*.whl"):
        old.unlink()
    run("wheel", "pack", package.parent, "--dest-dir", DIST, stdout=subprocess.DEVNULL)
    return next(DIST.glob("carom_web-*.whl"))


def _parts() -> dict[str, bytes]:
    # With no packages listed, Pyodide can fetch none from elsewhere.
    lock = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        "loader": (_PYODIDE / "pyodide.mjs").read_bytes(),
        "glue": (_PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "lock": json.dumps(lock).encode(),
        "interpreter": (_PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "stdlib": _standard_library(),
        "packages": _packages(),
    }


def _standard_library() -> bytes:
    """A zip that is not compressed, because gzip does better on the whole than zip does on each file."""
    folder = _STAGE / "stdlib"
    shutil.unpack_archive(_PYODIDE / "python_stdlib.zip", folder)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for path in _compiled(folder):
            files.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return archive.getvalue()


def _packages() -> bytes:
    """A tar. Python opens it, so it can have better compression than a browser reads."""
    folder = _STAGE / "packages"
    run("python", "setup.py", "--quiet", "build_py", "--build-lib", _STAGE / "python", cwd=ROOT)
    sources = {
        "bs4": [SOURCE / "bs4/bs4"],
        "carom": [_STAGE / "python/carom", KERNEL / "carom"],
        "numpy": [SOURCE / "numpy/numpy"],
        "PIL": [SOURCE / "pillow/src/PIL", LIBRARIES / "PIL"],
        "pygame": [SOURCE / "pygame/src_py", LIBRARIES / "pygame"],
        "soupsieve": [SOURCE / "soupsieve/soupsieve"],
        "svgelements": [SOURCE / "svgelements/svgelements"],
        "tqdm": [SOURCE / "tqdm/tqdm"],
    }
    for name, parts in sources.items():
        for part in parts:
            shutil.copytree(part, folder / name, ignore=_LEFT_OUT, dirs_exist_ok=True)
    shutil.copy(SOURCE / "typing_extensions/typing_extensions.py", folder)
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as files:
        for path in _compiled(folder):
            entry = tarfile.TarInfo(f"{_SITE_PACKAGES}/{path.relative_to(folder).as_posix()}")
            entry.size = path.stat().st_size
            files.addfile(entry, io.BytesIO(path.read_bytes()))
    return subprocess.check_output(["zstd", "-19", "--long=25", "--quiet"], input=archive.getvalue())


def _compiled(folder: Path) -> list[Path]:
    """The folder's files, with each .py turned into a .pyc."""
    options = ("-q", "-b", "-j0", "-o2", "--invalidation-mode=unchecked-hash", "-s", folder, "-p", "/")
    run("python", "-X", "no_debug_ranges", "-m", "compileall", *options, folder)
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".py")
