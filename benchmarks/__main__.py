"""Runs the benchmarks named on the command line, or all of them."""

import sys

from benchmarks import crowds

BENCHMARKS = {"gas": crowds.gas, "pile": crowds.pile, "scaling": crowds.scaling}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
for name in names:
    BENCHMARKS[name]()
