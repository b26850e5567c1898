"""Reads the built kernel's instructions, to see whether its hot loops work on four doubles at a time."""

import importlib.util
import re
import shutil
import subprocess

from benchmarks.timing import verdict

# The function into which GCC inlines each loop.
LOOPS = {
    "_solve_block": "the crowd's solver",
    "_sift_block": "the guard on its cores",
    "_search": "the neighbour search",
    "_sift_pairs": "the batch forecast of pairs",
    "_forecast": "one ball's forecast",
}


def report() -> None:
    kernel = importlib.util.find_spec("carom._kernel.avx2")
    if not (kernel and shutil.which("objdump")):
        print("skipped the hot loops' instructions, which need x86-64 and objdump\n")
        return
    listing = subprocess.check_output(["objdump", "--disassemble", kernel.origin], text=True)
    functions = re.findall(r"avx2_(\w+)>:\n(.*?)\n\n", listing, re.DOTALL)
    vectorised = {name for name, code in functions if re.search(r"vmulpd.*%ymm", code)}
    for name, job in LOOPS.items():
        print(f"  {job:<30}{'four doubles at a time' if name in vectorised else 'NOT VECTORISED'}")
    verdict("{} loops are vectorised", len(vectorised & set(LOOPS)), at_least=len(LOOPS))
