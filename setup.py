"""Compiles the kernel. The rest of the packaging is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# No fused multiply-add and no fast-math: results must not depend on the processor.
GCC_FLAGS = [
    "-O3",
    "-g0",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-trapping-math",
    "-finline-limit=400",
    "-fno-strict-aliasing",
]
MSVC_FLAGS = ["/O2", "/fp:precise"]
DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "cdivision": True,
    "cpow": True,
    "boundscheck": False,
    "wraparound": False,
    "auto_pickle": False,
}


class BuildKernel(build_ext):
    def build_extensions(self) -> None:
        self.parallel = os.cpu_count()
        for extension in self.extensions:
            extension.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extensions()


# A module with a .pxd header is compiled.
modules = [
    Extension(f"carom._kernel.{source.stem}", [source.as_posix()])
    for source in sorted(Path("src/carom/_kernel").glob("*.py"))
    if source.with_suffix(".pxd").exists()
]
# Cython's workers import this file again on some platforms.
if __name__ == "__main__":
    extensions = cythonize(
        modules,
        build_dir="build",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
        nthreads=os.cpu_count() if sys.platform == "linux" else 0,
    )
    setup(ext_modules=extensions, cmdclass={"build_ext": BuildKernel})
