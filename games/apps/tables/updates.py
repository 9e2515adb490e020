"""Bringing a page up to date with a tree of regions.

A page knows its drawing by a key, `data-drawing` on the root. This process remembers the digests behind each
key for a while. A page whose key it does not know is sent everything.
"""

from hashlib import blake2b

from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.utils.safestring import SafeString
from jinja2 import Environment

from games.core.regions import DIGEST_SIZE, Drawing, Region
from games.infra.caching import SizedCache

KEY_HEADER = "Shown-Drawing"

_digests: SizedCache[bytes] = SizedCache(capacity=6_000_000)  # In bytes: some 5,000 drawings.


def templates() -> Environment:
    return engines["jinja2"].env  # type: ignore[attr-defined, no-any-return]


def html_of(root: Region, *, ids: bool = True) -> SafeString:
    """For what is drawn once and never updated."""
    return SafeString(Drawing(root, templates()).whole(ids=ids))


def whole(request: HttpRequest, root: Region) -> SafeString:
    """The regions as a full page holds them."""
    drawing, key = _remembered(root, request.user.pk)
    return SafeString(drawing.whole(f' data-drawing="{key}"'))


def respond(request: HttpRequest, root: Region, status: int = 200) -> HttpResponse:
    """The answer to htmx on a page that shows an earlier drawing of these regions."""
    _, html = update(root, request.user.pk, request.headers.get(KEY_HEADER, ""))
    return HttpResponse(html, status=status)


def update(root: Region, user_id: int | None, shown: str, attributes: str = "") -> tuple[str, str]:
    """The new key, and the swaps for this user's page whose key is `shown`.

    If they leave anything out, the root names in `data-base` the only drawing that they fit.
    """
    joined = _digests.get((user_id, shown)) or b""
    drawing, key = _remembered(root, user_id)
    digests = {joined[start : start + DIGEST_SIZE] for start in range(0, len(joined), DIGEST_SIZE)}
    base = f' data-base="{shown}"' if digests else ""
    return key, drawing.patches(digests, f' data-drawing="{key}"{base}{attributes}')


def _remembered(root: Region, user_id: int | None) -> tuple[Drawing, str]:
    drawing = Drawing(root, templates())
    joined = b"".join(drawing.digests)
    key = blake2b(joined, digest_size=DIGEST_SIZE).hexdigest()
    # Kept by user, or a player could try the keys of guessed boards to learn which one a rival sees.
    _digests.put((user_id, key), joined, len(joined) + 300)
    return drawing, key
