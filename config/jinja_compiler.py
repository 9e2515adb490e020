"""Compiling a board's templates to leaner Python. They mean the same as under Jinja's own compiler."""

import operator
import re
from functools import lru_cache
from typing import Any

import markupsafe
from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension

_escape_text = lru_cache(maxsize=4096)(markupsafe.escape)


def escape(value: object) -> str:
    """MarkupSafe's own copies even what is already markup, which is most of what a board writes."""
    if type(value) is markupsafe.Markup:
        return value
    if type(value) is int:
        return str(value)
    return _escape_text(value) if type(value) is str else markupsafe.escape(value)


class Unindent(Extension):
    """Templates are indented for their readers. Sent along, that is a tenth of every board."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class LeanGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Call without asking whether the function wants the context. None of ours does."""
        self.write("environment.call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        """An `if` with no `else` gives an empty string, not an `Undefined` made on the spot."""
        node.expr2 = node.expr2 or nodes.Const("")
        super().visit_CondExpr(node, frame)


class LeanEnvironment(Environment):
    code_generator_class = LeanGenerator
    call = operator.call

    def make_globals(self, d: Any) -> dict[str, Any]:
        """A plain copy. Every `import` in a template goes through these, and a ChainMap is slow at that."""
        return {**self.globals, **(d or {})}
