"""What a name may hold, and when two names count as one.

`folded` and `keys` are stored, so a change to either needs a migration that works them out again.
"""

import re
from unicodedata import category, normalize

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH, MAX_LENGTH = 2, 20
MAX_TYPED_LENGTH = 150  # The length of the column, which a name made by the host may fill.
MAX_MARKS = 5  # On one letter. Burmese needs this many, and a taller stack would cover other lines.
PUNCTUATION = " .'’"  # Allowed only inside a name.

_TYPED_FOR_APOSTROPHE = str.maketrans("‘´`", "’’’")
_ONE_SPELLING = str.maketrans("’ʼı", "''i")  # The capital of the Turkish ı is I.
# Unicode counts these as letters or marks, yet they draw nothing: fillers and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_HIDDEN_DOT = re.compile("(?<=[ij])\u0307")  # It is drawn over the letter's own dot.


def tidied(typed: str) -> str:
    """A name as it is stored.

    >>> tidied("  Ju\u0308rgen \xa0 O´Neil "), tidied("Ａｄａ")
    ('Jürgen O’Neil', 'Ada')
    """
    return " ".join(normalize("NFKC", typed.translate(_TYPED_FOR_APOSTROPHE)).split())


def validate(name: str) -> None:
    """Raise ValidationError unless a tidied name is well formed."""
    if any(map(_is_invisible, name)):
        raise ValidationError(
            _("That name holds an invisible or text-direction character. Type it rather than pasting it.")
        )
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("A name has %(least)d to %(most)d characters.") % {"least": MIN_LENGTH, "most": MAX_LENGTH}
        )
    shape = "".join(map(_shape_of, name))
    if "?" in shape:
        raise ValidationError(
            _("A name cannot hold “%(character)s”. Use letters, digits, spaces, apostrophes, dots, - and _.")
            % {"character": name[shape.index("?")]}
        )
    if shape[0] not in "a0":
        raise ValidationError(_("A name starts with a letter or a digit."))
    if name[-1] in PUNCTUATION or re.search(r"\.\.|['’]{2}", name):
        raise ValidationError(_("Dots and apostrophes go inside a name, one at a time."))
    if re.search(rf"[^a^]\^|\^{{{MAX_MARKS + 1}}}", shape) or _repeats_a_mark(name):
        raise ValidationError(_("That name has an accent with no letter, or too many on one letter."))


def folded(typed: str) -> str:
    """What all ways of typing one name have in common. Accounts are looked up by it.

    >>> folded(" JU\u0308RGEN  O’Neil"), folded("IŞIK") == folded("ışık"), folded("İpek")
    ("jürgen o'neil", True, 'ipek')
    """
    visible = "".join(one for one in typed[: 2 * MAX_TYPED_LENGTH] if one.isspace() or not _is_invisible(one))
    lower = normalize("NFD", tidied(visible)).casefold().translate(_ONE_SPELLING)
    return normalize("NFKC", _HIDDEN_DOT.sub("", lower))


def keys(name: str) -> set[str]:
    """How the name looks as written, and in lower, upper and title case. Names that share a key are one.

    One key for all cases would not do: I looks like l, so Neil would be Nell.

    >>> bool(keys("BiII") & keys("bill")), bool(keys("Neil") & keys("Nell"))
    (True, False)
    """
    lower = folded(name)
    return {_skeleton(form) for form in (tidied(name), lower, lower.upper(), lower.title())}


def _skeleton(text: str) -> str:
    """The skeleton of Unicode Technical Standard 39: each character is replaced by its prototype."""
    return _HIDDEN_DOT.sub("", normalize("NFD", "".join(map(_prototype, normalize("NFD", text)))))


def _prototype(character: str) -> str:
    """The library lists all of a prototype's look-alikes, but for each of those only the prototype."""
    alike = _look_alikes(character)
    if len(alike) != 1:
        return character
    (other,) = alike
    if len(other) > 1:
        return "".join(map(_prototype, normalize("NFD", other)))
    return other if len(_look_alikes(other)) > 1 else min(character, other)


def _look_alikes(character: str) -> list[str]:
    # The library keeps the marks that Unicode's file puts round right-to-left characters, so its own
    # `is_confusable` finds none of those.
    mark = "\N{LEFT-TO-RIGHT MARK}"
    found = confusables_data.get(character) or confusables_data.get(f"{mark}{character}{mark}", [])
    return [glyph["c"].strip(mark) for glyph in found]


def _is_invisible(character: str) -> bool:
    return category(character) in ("Cc", "Cf", "Cs") or bool(_BLANK.match(character))


def _shape_of(character: str) -> str:
    """`a` for a letter, `^` for a mark, `0` for a digit, `-` for punctuation, and `?` for what is refused."""
    if character in f"{PUNCTUATION}-_":
        return "-"
    kind = category(character)
    return "a" if kind.startswith("L") else {"Mn": "^", "Mc": "^", "Nd": "0"}.get(kind, "?")


def _repeats_a_mark(name: str) -> bool:
    """Many fonts draw the second over the first, so that it would make an unseen difference."""
    return any(category(twice) == "Mn" for twice in re.findall(r"(.)(?=\1)", normalize("NFD", name)))
