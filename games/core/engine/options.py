"""A game's table options. Forms, the API and self-play all read the same declarations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.core.wording import gettext

Options = Mapping[str, str]


class OptionError(ValueError):
    """An option, a value or a number of seats that the game does not have."""


@dataclass(frozen=True)
class Option:
    """Mark `label`, `help`, `voyage` and the values' labels with `gettext_noop`. The site translates them."""

    name: str
    label: str
    values: Mapping[str, str]  # Each value with its label. The first is the default.
    help: str = ""
    solo_only: bool = False  # Matters only at a table of one.
    live_only: tuple[str, ...] = ()  # Values that would stall a slow game.
    rotates: bool = False  # The daily challenge and leagues may take its values in turn.
    voyage: str = ""  # If its values can be played in order as one series, the words that say so.
    difficulty: bool = False  # Its values make a built-in rival ever harder to beat.
    editions: bool = False  # Each value replaces the next, so leagues move to the default unless told not to.
    formerly: str = ""  # If the default has changed, the old one: stored options that name none mean it.

    @property
    def default(self) -> str:
        return next(iter(self.values))


def settle(declared: Sequence[Option], chosen: Mapping[str, object]) -> dict[str, str]:
    """Every option with its value: the chosen one, else the default.

    >>> helmets = Option("helmets", "Helmets", {"yes": "In the deck", "no": "Left out"})
    >>> settle([helmets], {}), settle([helmets], {"helmets": False})
    ({'helmets': 'yes'}, {'helmets': 'no'})
    """
    known = {option.name: option for option in declared}
    settled = {option.name: option.default for option in declared}
    for name, given in chosen.items():
        if name not in known:
            message = (
                gettext("There is no option %(name)r. This game has: %(options)s.")
                if known
                else gettext("There is no option %(name)r. This game has: none.")
            )
            raise OptionError(message % {"name": name, "options": ", ".join(known)})
        value = ("yes" if given else "no") if isinstance(given, bool) else str(given)
        if value not in known[name].values:
            raise OptionError(
                gettext("Option %(name)r cannot be %(value)r. Choose: %(values)s.")
                % {"name": name, "value": value, "values": ", ".join(known[name].values)}
            )
        settled[name] = value
    return settled
