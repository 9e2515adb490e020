"""Templates keep to the layers that import-linter holds for Python."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
[APP_LAYERS] = [contract["layers"] for contract in CONTRACTS if contract.get("containers") == ["games.apps"]]
DEPTH = {app: depth for depth, layer in enumerate(APP_LAYERS) for app in layer.split(" | ")}
DEPTH |= dict.fromkeys(("accounts", "account"), len(APP_LAYERS))
NAVIGATION = {"settings_base.html"}  # Like the site's header, it may link to any page.

ROUTE_OR_TEMPLATE = re.compile(r"""(?:url[ (]|include |extends |from |import )['"](\w+)[:/]""")
LOAD = re.compile(r"{% load ([\w ]+) %}")
APP_OF_LIBRARY = {path.stem: path.parents[1].name for path in ROOT.glob("games/apps/*/templatetags/*.py")}


def apps_named(text):
    libraries = " ".join(LOAD.findall(text)).split()
    return {*ROUTE_OR_TEMPLATE.findall(text), *map(APP_OF_LIBRARY.get, libraries)} & DEPTH.keys()


@pytest.mark.parametrize("app", [app for app in DEPTH if (ROOT / "templates" / app).is_dir()])
def test_no_template_names_a_higher_app(app):
    upward = [
        (path.name, other)
        for path in (ROOT / "templates" / app).rglob("*.*")
        for other in apps_named(path.read_text())
        if DEPTH[other] < DEPTH[app] and path.name not in NAVIGATION
    ]
    assert upward == [], "a lower app reaches a higher one through a hook"
