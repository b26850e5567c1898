"""Compiles the kernel. The rest of the packaging is in pyproject.toml."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

# pip runs this file with its folder off the path.
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
from tools import joining

SRC = Path("src")
KERNEL = SRC / "carom" / "_kernel"
JOINED = Path("build/kernel")
PACKAGE = "carom._kernel"
# Each extension is joined from these modules and all that they import.
# The engine is built for any processor, and again for those with AVX2.
ENGINE = [f"binding/{path.name}" for path in sorted(KERNEL.glob("binding/[!_]*.py"))]
EXTENSIONS = {
    "plain": ENGINE,
    "avx2": ENGINE,
    "contours": ["terrain/contours.py"],
    "maths": ["support/maths.py"],
    "processor": ["support/processor.py"],
}

# No fused multiply-add and no fast-math: results must not depend on the processor.
GCC_FLAGS = [
    "-O3",
    "-g0",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-trapping-math",
    "-fno-wrapv",
    "-fno-strict-aliasing",
    # Vectors are passed only between the kernel's own functions, so how is no matter.
    "-Wno-psabi",
]
# Clang does not know these.
GCC_INLINING = ["-finline-limit=1000", "--param=inline-unit-growth=300"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
DIRECTIVES = {
    "infer_types": True,
    "cdivision": True,
    "cpow": True,
    "boundscheck": False,
    "wraparound": False,
    "auto_pickle": False,
}
# `make annotate` sets this.
ANNOTATE = ["--annotate"] if os.environ.get("CAROM_ANNOTATE") else []
# `make sanitize` sets this, and builds in a copy of the tree.
if SANITIZERS := os.environ.get("CAROM_SANITIZE"):
    del EXTENSIONS["avx2"]
    GCC_FLAGS += ["-O1", "-g1", f"-fsanitize={SANITIZERS}", "-fno-sanitize-recover=all"]
    GCC_INLINING = []
    DIRECTIVES["boundscheck"] = True
# `make wheels` sets this, so that one wheel serves every Python from 3.11 on. Calls then cost a little more.
if STABLE_ABI := bool(os.environ.get("CAROM_STABLE_ABI")):
    # In this ABI, Cython's own kind of function is much slower to call than Python's built-in kind.
    DIRECTIVES["binding"] = False


class BuildPython(build_py):
    def find_package_modules(self, package: str, folder: str) -> list[tuple[str, str, str]]:
        """The kernel runs only when compiled, so its sources are not installed."""
        modules = super().find_package_modules(package, folder)
        return [
            each for each in modules if not package.startswith(PACKAGE) or each[:2] == (PACKAGE, "__init__")
        ]

    def run(self) -> None:
        # All that lies here goes into the wheel, even if its source has since been deleted.
        shutil.rmtree(Path(self.build_lib, "carom"), ignore_errors=True)
        super().run()


class BuildKernel(build_ext):
    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        if self.compiler.compiler_type == "msvc":
            # Left to the first compilation, several threads would do this at once.
            if not self.compiler.initialized:
                self.compiler.initialize(self.plat_name)
            flags, avx2_flags = MSVC_FLAGS, ["/arch:AVX2"] if self.plat_name == "win-amd64" else []
        else:
            flags, avx2_flags = unix_flags(self.compiler.compiler_so)
        self.extensions = [each for each in self.extensions if avx2_flags or short_name(each) != "avx2"]
        with ThreadPoolExecutor(self.parallel) as pool:
            made = list(pool.map(lambda each: c_file(short_name(each), self.force), self.extensions))
        for extension, source in zip(self.extensions, made, strict=True):
            extension.sources = [source]
            extension.extra_compile_args = flags + (avx2_flags if short_name(extension) == "avx2" else [])
        super().build_extensions()

    def copy_extensions_to_source(self) -> None:
        """An extension that is no longer built would still be imported, and be part of the fingerprint."""
        names = {short_name(extension) for extension in self.extensions}
        for path in [*KERNEL.glob("*.so"), *KERNEL.glob("*.pyd")]:
            if path.name.partition(".")[0] not in names:
                path.unlink()
        super().copy_extensions_to_source()


def kernel_extension(name: str) -> Extension:
    """Its sources are made when it is built, so that an sdist needs no compiler."""
    macros = [("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else []
    return Extension(f"{PACKAGE}.{name}", [], define_macros=macros)


def short_name(extension: Extension) -> str:
    return extension.name.removeprefix(f"{PACKAGE}.")


def unix_flags(command: list[str]) -> tuple[list[str], list[str]]:
    """The flags for every module, and those that AVX2 adds: none, unless the compiler's target is x86-64."""
    if targets := re.findall(r"-arch (\w+)", os.environ.get("ARCHFLAGS") or " ".join(command)):
        # Apple's clang, which can build for two processors at once.
        return GCC_FLAGS, ["-Xarch_x86_64", "-mavx2"] if "x86_64" in targets else []
    if shutil.which(command[0]) is None:
        raise SystemExit(f"carom needs a C compiler, and {command[0]} was not found. Install it, or set CC.")
    macros = subprocess.check_output([*command, "-dM", "-E", "-x", "c", os.devnull], text=True).split()
    flags = GCC_FLAGS if "__clang__" in macros else GCC_FLAGS + GCC_INLINING
    return flags, ["-mavx2"] if "__x86_64__" in macros else []


def c_file(name: str, force: bool) -> str:
    """Cython's translation of one extension. It is kept until a source changes."""
    made = JOINED / f"{name}.c"
    sources = [Path(__file__), Path(joining.__file__), *KERNEL.rglob("*.py"), *KERNEL.rglob("*.pxd")]
    if force or not made.exists() or made.stat().st_mtime < max(path.stat().st_mtime for path in sources):
        lines = joining.join([KERNEL / root for root in EXTENSIONS[name]], SRC)
        directives = ",".join(f"{key}={value}" for key, value in DIRECTIVES.items())
        joining.translate(
            lines, f"{PACKAGE}.{name}", JOINED, ["-3", f"-I{SRC}", f"-X{directives}", *ANNOTATE]
        )
    return made.as_posix()


if __name__ == "__main__":
    setup(
        ext_modules=[kernel_extension(name) for name in EXTENSIONS],
        cmdclass={"build_ext": BuildKernel, "build_py": BuildPython},
        options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {},
    )
