"""Changes that keep an input's outer form. Random bytes seldom get past JSON, or spell a card's name."""

import json
import re
from contextlib import suppress

ODD_VALUES = [None, True, "", [], {}, -1, 0, 1, 2, 7, 99, 20_000, 2**63, 0.5]
ODD_WORDS = [b"", b"0", b"-1", b"99", b"9" * 5000, "²".encode(), "٣".encode(), b"+", b"x"]


def swap_a_word(data, other, rng):
    """Replace one of its words with one of another input's, or put that beside it. Two bytes lead a move."""
    words = re.split(rb"([\s:-])", data[2:])
    at, new = (
        rng.randrange(len(words)),
        rng.choice(rng.choice([other[2:].split() or [b""]] * 3 + [ODD_WORDS])),
    )
    words[at] = rng.choice([new, words[at] + b" " + new])
    return rng.choice([data, data, other])[:2] + b"".join(words)


def swap_a_value(data, other, rng):
    """Drop, repeat or replace one value anywhere in a JSON document."""
    with suppress(ValueError, IndexError, RecursionError):
        document = json.loads(data)
        parent, key = rng.choice([*_places(document)])
        theirs = [holder[name] for holder, name in _places(json.loads(other)) if name == key]
        match rng.randrange(5):
            case 0:
                del parent[key]
            case 1 if isinstance(parent, list):
                parent.insert(key, parent[key])
            case _:
                parent[key] = rng.choice(rng.choice([theirs or ODD_VALUES, ODD_VALUES]))
        return json.dumps(document, separators=(",", ":")).encode()
    return data


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])
