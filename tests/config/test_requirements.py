"""What the project says that it needs is what it needs."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from config import cli
from games.infra.hosting import platforms
from tests.site import ROOT

PACKAGES = ("accounts", "config", "games")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
DECLARED = {
    canonicalize_name(requirement.name): requirement.specifier
    for requirement in map(Requirement, PROJECT["dependencies"] + EXTRAS["postgres"] + EXTRAS["redis"])
}


def imported_modules():
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        if path.name == "catalogues.py":  # A translator's tool, which no site imports.
            continue
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_package_that_we_import_is_declared():
    providers = packages_distributions()
    foreign = set(imported_modules()) - {*PACKAGES, *sys.stdlib_module_names}
    assert {
        name for name in foreign if DECLARED.keys().isdisjoint(map(canonicalize_name, providers[name]))
    } == set()


def test_every_dependency_has_a_lower_bound_and_a_pin_within_its_bounds():
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    for name, bounds in DECLARED.items():
        assert {bound.operator for bound in bounds} & {">=", "=="}, name
        assert pins[name] in bounds, name


@pytest.mark.parametrize(
    ("name", "version"),
    [
        pytest.param("autobahn", "26.6.2", id="an oversized message is cut short, not refused"),
        pytest.param("daphne", "4.2.1", id="a socket's message has no size limit"),
        pytest.param("django-allauth", "65.14.1", id="a visitor's X-Forwarded-For is trusted"),
        pytest.param("django-allauth", "65.21.0", id="the sign-up limit is halved"),
        pytest.param("django-ninja", "1.6.0", id="every page fails"),
        pytest.param("openskill", "6.1.3", id="both players gain from a draw"),
    ],
)
def test_a_version_with_a_known_fault_is_ruled_out(name, version):
    assert version not in DECLARED[name]


@pytest.mark.parametrize("page", ["README.md", "docs/hosting.md"])
def test_the_documented_install_uses_the_pins(page):
    commands = re.findall(r"pip install [^`\n]+", (ROOT / page).read_text())
    assert commands
    assert [command for command in commands if "-c requirements.txt" not in command] == []


def test_the_readme_and_pip_name_the_same_pythons():
    oldest, newest = platforms.OLDEST_PYTHON[1], platforms.NEWEST_PYTHON[1]
    allowed = SpecifierSet(PROJECT["requires-python"])
    assert [minor for minor in range(30) if f"3.{minor}.1" in allowed] == list(range(oldest, newest + 1))
    assert f"Python 3.{oldest} to 3.{newest}" in " ".join((ROOT / "README.md").read_text().split())


@pytest.mark.parametrize(
    ("system", "machine", "python", "why"),
    [
        ("Windows", "AMD64", (3, 12, 0), "runs on Linux"),
        ("Darwin", "x86_64", (3, 12, 0), "Apple silicon"),
        ("Darwin", "arm64", (3, 10, 9), "this is 3.10"),
        ("Linux", "aarch64", (3, 15, 0), "this is 3.15"),
    ],
)
def test_another_platform_is_refused_in_one_line(monkeypatch, system, machine, python, why):
    with monkeypatch.context() as patch:
        patch.setattr("platform.system", lambda: system)
        patch.setattr("platform.machine", lambda: machine)
        patch.setattr("sys.version_info", python)
        patch.setattr("sys.argv", ["slow-orbit", "--version"])
        with pytest.raises(SystemExit, match=rf"^[^\n]*{why}[^\n]*$"):
            cli.main()
