"""Keeps the fuzzing harness working."""

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_takes_its_samples_whole_and_cut_short(name):
    target, samples = TARGETS[name]
    inputs = list(samples())
    assert inputs
    for sample in inputs:
        target(sample)
        target(sample[:-2])
