"""Keeps the fuzzing harness working."""

from random import Random

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_takes_its_samples_whole_cut_short_and_changed(name):
    target, samples, mutate = TARGETS[name]
    inputs, rng = list(samples()), Random(1)
    assert inputs
    for sample in inputs:
        target(sample)
        target(sample[:-2])
        target(mutate(sample, rng.choice(inputs), rng))
