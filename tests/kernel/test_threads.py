"""The number of threads does not change a bit of a result."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from histories import LARGE, PINNED, large_history
from support import TESTS

import carom


@pytest.fixture(autouse=True)
def many_cores(monkeypatch):
    monkeypatch.setattr(carom._core.settings, "_CORES", 16)


@pytest.mark.parametrize("threads", [2, 3, 8])
@pytest.mark.parametrize("name", LARGE)
def test_any_number_of_threads_gives_the_pinned_history(name, threads):
    assert large_history(LARGE[name](threads)) == PINNED[name]


def test_worlds_in_python_threads_can_all_ask_for_the_workers():
    with ThreadPoolExecutor(3) as pool:
        digests = list(pool.map(large_history, [build(2) for build in LARGE.values()]))
    assert digests == [PINNED[name] for name in LARGE]


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads as Linux lists them")
@pytest.mark.parametrize(("world", "workers"), [("gas(3)", 2), ("gas(1)", 0), ("carom.World(threads=3)", 0)])
def test_workers_are_started_only_for_a_large_world_that_may_use_them(world, workers):
    code = (
        "import os; from histories import carom, gas; carom._core.settings._CORES = 16\n"
        f"before = len(os.listdir('/proc/self/task')); {world}.step(0.1)\n"
        "print(len(os.listdir('/proc/self/task')) - before)"
    )
    assert int(subprocess.check_output([sys.executable, "-c", code], cwd=TESTS)) == workers


def pile_history():
    return large_history(LARGE["pile"](2))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_process_forked_after_stepping_goes_on():
    LARGE["pile"](2).step(0.3)
    # A `Pool` would end its worker by a signal, which is ignored if an earlier test has left pygame running.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(pile_history).result(timeout=120) == PINNED["pile"]
