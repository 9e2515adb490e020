"""A drawing as a tree of regions, so that an update draws and sends only what has changed.

A region's template sees nothing but the region's inputs. Equal inputs therefore give equal HTML, and a digest
of the inputs tells whether a page needs the region again.
"""

import re
from collections.abc import Callable, Container
from functools import cache
from hashlib import blake2b
from typing import Any

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from games.core import wording

DIGEST_SIZE = 16
MAX_REMEMBERED = 4_000  # Drawn regions. One takes about 1 kB.
PLACEHOLDER = re.compile(r'<template data-regions="([^"]*)"></template>')
TAG_NAME = re.compile(r"<(\w+)")
WRAPPERS = {"g": "svg", "tr": "template"}  # Outside these, a browser misreads the element.


class Region:
    """One element of a page, drawn by `template` ("file.jinja:macro", or a whole file) from plain data.

    The element gets `id`. Regions among the inputs are its children, and the template prints each once.
    """

    __slots__ = ("_inputs", "_template", "id")

    def __init__(self, id: str, template: str, /, **inputs: Any) -> None:
        self.id, self._template, self._inputs = id, template, inputs

    def __html__(self) -> str:
        return f'<template data-regions="{self.id}"></template>'


# The players at a table see much the same, and a region often returns to an earlier state.
_remembered: dict[tuple[Environment, bytes], list[str]] = {}


class Node(msgspec.Struct):
    """A region at its place in a drawing."""

    region: Region
    path: str  # It counts, since a region that goes to another parent leaves the page with the old one.
    children: list["Node"] = []
    digest: bytes = b""


def _nodes(root: Region, language: str) -> list[Node]:
    """All of the tree with its digests, each parent before its children."""
    nodes = [Node(root, f"{language} {root.id}")]

    def as_plain(value: Any) -> str:
        if isinstance(value, Region):  # A child of the node that is being encoded.
            child = Node(value, f"{node.path} {value.id}")
            node.children.append(child)
            nodes.append(child)
            return value.id
        if isinstance(value, str):  # Such as Markup.
            return str.__str__(value)
        raise TypeError(f"A region's inputs must be plain data, not {type(value).__name__}.")

    encode = msgspec.msgpack.Encoder(enc_hook=as_plain).encode
    for node in nodes:
        encoded = encode((node.path, node.region._template, node.region._inputs))
        node.digest = blake2b(encoded, digest_size=DIGEST_SIZE).digest()
    return nodes


class Drawing:
    """A tree of regions in the active language. Nothing is rendered until it is asked for."""

    def __init__(self, root: Region, templates: Environment) -> None:
        self.templates = templates
        self._nodes = _nodes(root, wording.active_language())
        self.digests = [node.digest for node in self._nodes]

    def whole(self, attributes: str = "", *, ids: bool = True) -> Markup:
        """All of it, with `attributes` added to the root. A second copy in one page must go without ids."""
        return Markup(self._draw(self._nodes[0], (), attributes, ids))

    def patches(self, shown: Container[bytes], attributes: str = "") -> str:
        """Out-of-band swaps for a page that shows the regions with these digests. The root's comes first.

        In a swap, a placeholder stands for children that the page keeps.
        """
        swap = ' hx-swap-oob="morph"'
        root, *others = self._nodes
        below_kept = [
            _wrapped(self._draw(child, shown, swap))
            for node in others
            if node.children and node.digest in shown
            for child in node.children
            if child.digest not in shown
        ]
        patches = "".join([self._draw(root, shown, swap + attributes), *below_kept])
        return patches.replace('"></template><template data-regions="', " ")

    def _draw(self, node: Node, shown: Container[bytes], attributes: str = "", ids: bool = True) -> str:
        parts = [*(_remembered.get((self.templates, node.digest)) or self._render(node))]
        parts[0] += f' id="{node.region.id}"{attributes}' if ids else attributes
        children = {child.region.id: child for child in node.children}
        for index in range(2, len(parts), 2):
            child = children[parts[index]]
            is_kept = child.digest in shown
            parts[index] = child.region.__html__() if is_kept else self._draw(child, shown, ids=ids)
        return "".join(parts)

    def _render(self, node: Node) -> list[str]:
        """The start of the region's tag, then its own HTML and its children's ids by turns."""
        template = node.region._template
        html = str.strip(renderer(self.templates, template)(**node.region._inputs))
        if not (tag := TAG_NAME.match(html)):
            raise ValueError(f"{template} must draw one element.")
        parts = [tag[0], *PLACEHOLDER.split(html[tag.end() :])]
        if sorted(parts[2::2]) != (ids := sorted([child.region.id for child in node.children])):
            raise ValueError(f"{template} must print each of its regions once: {ids}.")
        if len(_remembered) >= MAX_REMEMBERED:
            _remembered.clear()
        _remembered[self.templates, node.digest] = parts
        return parts


@cache
def renderer(templates: Environment, name: str) -> Callable[..., str]:
    file, _, macro = name.partition(":")
    template = templates.get_template(file)
    return getattr(template.module, macro) if macro else template.render


def _wrapped(patch: str) -> str:
    tag = TAG_NAME.match(patch)
    wrapper = tag and WRAPPERS.get(tag[1])
    return f"<{wrapper}>{patch}</{wrapper}>" if wrapper else patch
