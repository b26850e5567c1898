"""What the runtime is made from: each source's version and checksum, and fetching it."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import urllib.request
from pathlib import Path
from typing import Literal, NamedTuple

from tools.programs import BUILD, run

HERE = Path(__file__).parent
WORK = BUILD / "web"
SOURCE = WORK / "src"
_DOWNLOADS = WORK / "downloads"
# The platform of Pyodide 314's wheels.
_WASM = ("--python-version", "3.14", "--platforms", "pyemscripten_2026_0_wasm32")


class Source(NamedTuple):
    """`where` is a package's name, or a file of Debian's pool with {} for the version."""

    title: str
    version: str
    registry: Literal["npm", "wheel", "sdist", "debian"]
    where: str
    sha256: str
    licences: str = "LICENSE*"
    """Patterns that match its licence notices, with spaces between them."""


# fmt: off
SOURCES = {
    "pyodide": Source(
        "Pyodide", "314.0.8", "npm", "pyodide",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb", ""),
    "numpy": Source(
        "NumPy", "2.6.0rc1", "wheel", "numpy",
        "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8", "*.dist-info/licenses/**/*"),
    "tqdm": Source(
        "tqdm", "4.70.2", "wheel", "tqdm",
        "5420da0446299e28e4ffacbf567e78f76c304202c830ce2d8333284137ec592e", "*.dist-info/licenses/*"),
    "bs4": Source(
        "Beautiful Soup", "4.15.0", "wheel", "beautifulsoup4",
        "d6f88de62e1d4e38ecb1077eb9724cd0eff29d2a08ca16a401e9b9e93f117cf9", "*.dist-info/licenses/LICENSE"),
    # For Curve.from_svg. Levels are read by `carom web` itself, so the extra `levels` is not here.
    "svgelements": Source(
        "svgelements", "1.9.6", "wheel", "svgelements",
        "8a5cf2cc066d98e713d5b875b1d6e5eeb9b92e855e835ebd7caab2713ae1dcad", "*.dist-info/LICENSE"),
    # Beautiful Soup imports these two.
    "soupsieve": Source(
        "Soup Sieve", "4.1.6", "wheel", "soupsieve",
        "85558f511c7d71e6695637939f3ff5997d54100abeca44df0d02903fe9368808", "*.dist-info/licenses/*"),
    "typing_extensions": Source(
        "typing_extensions", "4.16.0", "wheel", "typing_extensions",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8", "*.dist-info/licenses/*"),
    "pillow": Source(
        "Pillow", "12.3.0", "sdist", "pillow",
        "3b8182a766685eaa002637e28b4ec8d6b18819a0c71f579bf0dbaa5830297cce"),
    "pygame": Source(
        "pygame-ce", "2.5.8", "sdist", "pygame-ce",
        "3c8e69088ead310037972c391306ea58e74d7296b35d1890067749235fd554ba",
        "docs/LGPL.txt docs/licenses/LICENSE.sdl_gfx.txt"),
    "sdl": Source(
        "SDL", "2.32.4", "debian", "libs/libsdl2/libsdl2_{}+dfsg.orig.tar.gz",
        "d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277",
        "LICENSE.txt src/video/yuv2rgb/LICENSE"),
    "sdl_image": Source(
        "SDL_image", "2.8.8", "debian", "libs/libsdl2-image/libsdl2-image_{}+dfsg.orig.tar.gz",
        "3d807efed04b0b567f2a2dec4f899e90d1527be30f1450ad26215f2cd9956759"),
    # Debian leaves the MP3 decoder out of later versions.
    "sdl_mixer": Source(
        "SDL_mixer", "2.6.2", "debian", "libs/libsdl2-mixer/libsdl2-mixer_{}+dfsg.orig.tar.xz",
        "648d9545a92a4839b5edecc775d54608516bc8963d609a8d2193df94518ca072",
        "LICENSE.txt src/codecs/dr_libs/LICENSE"),
    "sdl_ttf": Source(
        "SDL_ttf", "2.24.0", "debian", "libs/libsdl2-ttf/libsdl2-ttf_{}+dfsg.orig.tar.gz",
        "13cc12b24e28323e1ea257630ae6cc7617e3b34fee7ac70c7a81200b89967bf8"),
    "freetype": Source(
        "FreeType", "2.13.3", "debian", "f/freetype/freetype_{}+dfsg.orig.tar.xz",
        "686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de", "LICENSE.TXT docs/FTL.TXT"),
    "jpeg": Source(
        "libjpeg-turbo", "2.1.5", "debian", "libj/libjpeg-turbo/libjpeg-turbo_{}.orig.tar.gz",
        "254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c", "LICENSE.md README.ijg"),
    "webp": Source(
        "libwebp", "1.5.0", "debian", "libw/libwebp/libwebp_{}.orig.tar.gz",
        "7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c", "COPYING PATENTS"),
    "zlib": Source(
        "zlib", "1.3.1", "debian", "z/zlib/zlib_1.3.dfsg+really{}.orig.tar.gz",
        "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb"),
}
# fmt: on


def patch_of(name: str) -> Path:
    return HERE / "patches" / f"{name}.patch"


def unpack(name: str) -> None:
    """Put a source, patched, in its folder. That is kept, with what was compiled in it, until it changes."""
    source, folder, patch = SOURCES[name], SOURCE / name, patch_of(name)
    stamp, wanted = folder / "unpacked.txt", source.sha256 + (patch.read_text() if patch.exists() else "")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    archive = _download(source)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if source.registry == "wheel":
        shutil.unpack_archive(archive, folder, "zip")
    else:
        run("tar", "--extract", "--strip-components=1", "--no-same-owner", "--file", archive, cwd=folder)
    if patch.exists():
        run("patch", "--quiet", "--strip=1", "--input", patch, cwd=folder)
    stamp.write_text(wanted)


def _download(source: Source) -> Path:
    kept = _DOWNLOADS / source.sha256
    if not kept.exists():
        print(f"Fetching {source.title} {source.version}", flush=True)
        _DOWNLOADS.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_DOWNLOADS) as folder:
            _fetch(source, Path(folder))
            (file,) = Path(folder).iterdir()
            if hashlib.sha256(file.read_bytes()).hexdigest() != source.sha256:
                raise SystemExit(f"{file.name} does not have the checksum that is pinned in {__file__}")
            file.rename(kept)
    return kept


def _fetch(source: Source, folder: Path) -> None:
    if source.registry == "npm":
        run("npm", "pack", f"{source.where}@{source.version}", "--silent", cwd=folder)
    elif source.registry == "debian":
        address = f"{_debian_mirror()}/pool/main/{source.where.format(source.version)}"
        try:
            with urllib.request.urlopen(address, timeout=120) as reply:
                (folder / Path(address).name).write_bytes(reply.read())
        except OSError as error:
            raise SystemExit(f"cannot fetch {address}: {error}") from None
    else:
        # pip cannot fetch an sdist without configuring it for this machine.
        kind = ("--only-binary", *_WASM) if source.registry == "wheel" else ("--no-binary",)
        requirement = f"{source.where}=={source.version}"
        run("unearth", requirement, *kind, "--download", folder, stdout=subprocess.DEVNULL)


def _debian_mirror() -> str:
    """The one that is asked for, or else the one that this system's apt uses."""
    mirrors = os.environ.get("DEBIAN_MIRROR", "").split()
    if not mirrors and shutil.which("apt-get"):
        command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
        used = subprocess.check_output(command, text=True).split()
        mirrors = [mirror for mirror in used if mirror.endswith("/debian/")]
    if not mirrors:
        raise SystemExit("Some sources come from Debian. Set DEBIAN_MIRROR to the address of a mirror of it.")
    return mirrors[0].rstrip("/")
