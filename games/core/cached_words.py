"""Finding, for the contract test, words that a game translates once and then shows to every reader."""

import ast
from collections.abc import Iterator
from pathlib import Path

from jinja2 import nodes

from games.core import templates

TRANSLATORS = {"_", "gettext", "ngettext", "pgettext", "listed", "either", "decimal"}
CACHES = {"cache", "lru_cache"}
RENDERED_WHOLE = {"board", "cover", "peek", "rules"}  # Any other template is run once, for its macros.


def cached_words(folder: Path) -> list[str]:
    """Each such place in the game's source, as "file:line"."""
    found = [
        (path, line) for path in folder.rglob("*.py") for line in _in_python(ast.parse(path.read_bytes()))
    ]
    for path in folder.rglob("*.jinja"):
        if path.stem not in RENDERED_WHOLE:
            found += [(path, line) for line in _in_template(path.read_text(encoding="utf-8"))]
    return [f"{path.relative_to(folder).as_posix()}:{line}" for path, line in sorted(set(found))]


def _in_python(node: ast.AST) -> Iterator[int]:
    """The lines that translate at import, or in a cached function."""
    if isinstance(node, ast.Call) and _name(node) in TRANSLATORS:
        yield node.lineno
    if isinstance(node, ast.Lambda) or (
        isinstance(node, ast.FunctionDef) and CACHES.isdisjoint(map(_name, node.decorator_list))
    ):
        yield from _in_python(node.args)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _in_python(child)


def _name(node: ast.expr) -> str:
    """Of a function, however it is imported, and whether or not it is called."""
    return ast.unparse(node.func if isinstance(node, ast.Call) else node).rpartition(".")[2]


def _in_template(source: str) -> Iterator[int]:
    """The lines that translate in a `set` outside any macro."""
    for statement in templates.environment(static=str, url=str).parse(source).body:
        if isinstance(statement, nodes.Assign | nodes.AssignBlock):
            for call in statement.find_all(nodes.Call):
                if isinstance(call.node, nodes.Name) and call.node.name in TRANSLATORS:
                    yield call.lineno
