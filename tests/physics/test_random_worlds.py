"""The promises of docs/promises.md hold in random worlds. `make soak` runs the same trials at length.

Keep no seed here, since it means another world as soon as the generator changes. Cut a failing world down to
the few things that show the fault, and write it out in test_hard_scenes.py.
"""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.promises import check_memory
from support.trials import KINDS, run_trial

# A smaller seed is no simpler a world, so there is nothing to shrink.
QUICK = settings(derandomize=True, database=None, deadline=None, phases=[Phase.generate])


@pytest.mark.parametrize("kind", KINDS)
def test_the_promises_hold(kind):
    @settings(QUICK, max_examples=1 + KINDS[kind][1] // 4)
    @given(seed=st.integers(0, 2**32))
    def check(seed):
        run_trial(kind, seed)

    check()


def test_memory_stays_flat_while_balls_come_and_go():
    check_memory(20_000)
