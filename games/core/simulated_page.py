"""What a browser does with an update, done on text, for tests."""

import re

from games.core.regions import PLACEHOLDER

OPENING = re.compile(r'<(\w+) id="([^"]+)"')
PATCH = re.compile(r'<\w+ id="([^"]+)" hx-swap-oob="morph"')
VOID_TAGS = {"br", "hr", "img", "input"}


def apply_update(page: str, update: str) -> str:
    """The page's HTML once the update's swaps are made. An empty page takes a whole drawing.

    >>> page = '<div id="a"><b id="b">1</b><b id="c">2</b></div>'
    >>> kept = '<template data-regions="c b"></template>'
    >>> apply_update(page, f'<div id="a" hx-swap-oob="morph">{kept}</div><i id="b" hx-swap-oob="morph">3</i>')
    '<div id="a"><b id="c">2</b><i id="b">3</i></div>'
    """
    for patch in PATCH.finditer(update):
        new = update[slice(*_span(update, patch.start()))].replace(' hx-swap-oob="morph"', "", 1)
        start, end = _find(page, patch[1]) if page else (0, 0)
        page = page[:start] + _filled(new, page[start:end]) + page[end:]
    return page


def _filled(new: str, old: str) -> str:
    return PLACEHOLDER.sub(lambda kept: "".join(old[slice(*_find(old, id))] for id in kept[1].split()), new)


def _find(html: str, id: str) -> tuple[int, int]:
    found = html.find(f' id="{id}"')
    assert found >= 0, f"the page has no #{id}"
    return _span(html, html.rindex("<", 0, found))


def _span(html: str, start: int) -> tuple[int, int]:
    """Where the element that opens at `start` begins and ends."""
    opening = OPENING.match(html, start)
    assert opening
    depth = 0
    for tag in re.compile(rf"<(/?){opening[1]}\b[^>]*?(/?)>").finditer(html, start):
        depth += -1 if tag[1] else 0 if tag[2] or opening[1] in VOID_TAGS else 1
        if depth == 0:
            return start, tag.end()
    raise AssertionError(f"#{opening[2]} is never closed")
