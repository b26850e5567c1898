"""A sample of what `make fuzz` tries."""

import pytest
from support.fuzzing import FORMATS, fuzz


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_damaged_file_opens_or_is_refused_by_name(suffix, tmp_path):
    assert {fuzz(suffix, seed, tmp_path) for seed in range(60)} == {True, False}
