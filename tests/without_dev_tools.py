"""A plugin for `make test`, which must pass on a machine that has only requirements.txt installed.

It hides what requirements-dev.txt adds, so that a test which needs any of it fails on every machine.
"""

import os
import re
import sys
from importlib.metadata import PackageNotFoundError, files
from pathlib import Path


def modules_of(package):
    try:
        paths = files(package)
    except PackageNotFoundError:
        return set()
    return {path.parts[0] for path in paths if path.parts[1:] == ("__init__.py",)}


PINS = (Path(__file__).parent.parent / "requirements-dev.txt").read_text()
for package in re.findall(r"^([\w-]+)==", PINS, re.MULTILINE):
    sys.modules.update(dict.fromkeys(modules_of(package)))  # Importing a module that is None fails.
os.environ["HYPOTHESIS_NO_PLUGINS"] = "1"  # Or it would import the plugins of those packages.
