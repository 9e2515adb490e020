"""`python -m tests.fuzz moves|records|decks [LIBFUZZER FLAGS]`, with atheris installed.

For instance: `python -m tests.fuzz records -max_total_time=120`. An input that finds a fault is saved
as `crash-…`; make it a case in `test_targets.py`.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import atheris
import django

with atheris.instrument_imports(include=["games"]):
    import_module("games.titles.registry")  # The engine, the games and their boards.
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

target, make_samples, keep_form = import_module("tests.fuzz.targets").TARGETS[sys.argv[1]]
samples = list(make_samples())


def mutate(data, max_size, seed):
    rng = Random(seed)
    if rng.random() < 0.3:
        return atheris.Mutate(data, max_size)
    return keep_form(data, rng.choice(samples), rng)[:max_size]


with TemporaryDirectory() as corpus:
    for number, sample in enumerate(samples):
        Path(corpus, str(number)).write_bytes(sample)
    atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], target, custom_mutator=mutate)
    atheris.Fuzz()
