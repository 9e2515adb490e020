"""A drawing as a tree of regions, so that an update draws and sends only what has changed.

A region's template sees nothing but the region's inputs. Equal inputs therefore give equal HTML, and a digest
of the inputs tells whether a page needs the region again.
"""

import re
from collections.abc import Callable, Container
from functools import cache
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from jinja2 import Environment
from markupsafe import Markup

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


class Node(NamedTuple):
    region: Region
    digest: bytes
    children: list["Node"]


# The players at a table see much the same, and a region often returns to an earlier state.
_remembered: dict[tuple[Environment, bytes], list[str]] = {}


class Drawing:
    """A tree of regions in one language. Nothing is rendered until it is asked for."""

    def __init__(self, root: Region, templates: Environment, language: str = "") -> None:
        self.templates = templates
        self.digests: list[bytes] = []
        self._found: list[Region] = []
        self._encode = msgspec.msgpack.Encoder(enc_hook=self._as_plain).encode
        self.root = self._digest(root, language)
        del self._encode  # It refers to this object, which would then wait for the garbage collector.

    def _as_plain(self, value: Any) -> str:
        if isinstance(value, Region):
            self._found.append(value)
            return value.id
        if isinstance(value, str):  # Such as Markup.
            return str.__str__(value)
        raise TypeError(f"A region's inputs must be plain data, not {type(value).__name__}.")

    def _digest(self, region: Region, path: str) -> Node:
        # The path counts, since a region that goes to another parent leaves the page with the old one.
        path = f"{path} {region.id}"
        children: list[Region] = []
        self._found = children
        encoded = self._encode((path, region._template, region._inputs))
        digest = blake2b(encoded, digest_size=DIGEST_SIZE).digest()
        self.digests.append(digest)
        return Node(region, digest, [self._digest(child, path) for child in children])

    def whole(self, attributes: str = "", *, ids: bool = True) -> Markup:
        """All of it, with `attributes` added to the root. A second copy in one page must go without ids."""
        return Markup(self._draw(self.root, (), [], attributes, ids))

    def patches(self, shown: Container[bytes], attributes: str = "") -> str:
        """Out-of-band swaps for a page that shows the regions with these digests. The root's comes first.

        In a swap, a placeholder stands for children that the page keeps.
        """
        swap = ' hx-swap-oob="morph"'
        kept: list[Node] = []
        patches = [self._draw(self.root, shown, kept, swap + attributes)]
        while kept:
            for node in kept.pop().children:
                if node.digest in shown:
                    kept.append(node)
                else:
                    patches.append(_wrapped(self._draw(node, shown, kept, swap)))
        return "".join(patches).replace('"></template><template data-regions="', " ")

    def _draw(
        self, node: Node, shown: Container[bytes], kept: list[Node], attributes: str = "", ids: bool = True
    ) -> str:
        region = node.region
        parts = [*self._parts(node)]
        parts[0] += f' id="{region.id}"{attributes}' if ids else attributes
        children = {child.region.id: child for child in node.children}
        for index in range(2, len(parts), 2):
            child = children[parts[index]]
            if child.digest in shown:
                kept.append(child)
                parts[index] = child.region.__html__()
            else:
                parts[index] = self._draw(child, shown, kept, ids=ids)
        return "".join(parts)

    def _parts(self, node: Node) -> list[str]:
        """The start of the region's tag, then its own HTML and its children's ids by turns."""
        if parts := _remembered.get((self.templates, node.digest)):
            return parts
        template = node.region._template
        html = str.strip(renderer(self.templates, template)(**node.region._inputs))
        if not (tag := TAG_NAME.match(html)):
            raise ValueError(f"{template} must draw one element.")
        parts = [tag[0], *PLACEHOLDER.split(html[tag.end() :])]
        if sorted(parts[2::2]) != (ids := sorted(child.region.id for child in node.children)):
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
