from collections import Counter
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.apps.decks.models import MAX_NAME
from games.apps.decks.services import DeckRefused, draft_text
from games.core.engine import KitError
from games.infra.forms.editing import MergeEditsMixin
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.card_text import card_text, keywords, kind_name, name_of
from games.titles.planetoria.rules.components import SPECIES, Card, Cards
from games.titles.planetoria.rules.decks import KINDS, read_deck, write_deck
from games.titles.planetoria.rules.opening import can_lie, read_opening, write_opening
from games.titles.planetoria.rules.sets import NEWEST, SETS
from games.titles.planetoria.rules.spellings import folded, spellings, typed_forms
from games.titles.planetoria.rules.state import BATTLE, LANDING, Opening, Placement


class DeckTextField(forms.CharField):
    """A typed or pasted list, cleaned to its normal form. It need not be a legal deck yet."""

    def __init__(self) -> None:
        super().__init__(
            label=gettext_lazy("Cards"),
            required=False,
            strip=False,  # Otherwise a leading blank line would shift the line numbers in messages.
            help_text=gettext_lazy("One card a line, such as “3 Picket” or “3x Picket”."),
            widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        )

    def to_python(self, value: Any) -> str:
        """A list that can be read takes its normal form, so that its language and order are no edit."""
        text = super().to_python(value) or ""
        try:
            return write_deck(read_deck(text, NEWEST), NEWEST)
        except KitError:
            return text

    def clean(self, value: Any) -> str:
        try:
            return draft_text(read_deck(super().clean(value), NEWEST))
        except (KitError, DeckRefused) as error:
            raise forms.ValidationError(str(error)) from None


class NewDeckForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME, required=False)
    text = DeckTextField()

    def opening(self) -> str:
        """A copy of one's own deck, or a kit from a record, brings its opening along."""
        return write_opening(read_opening(self.data.get("text", "")))


class NameForm(MergeEditsMixin, forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME)


class TextForm(MergeEditsMixin, forms.Form):
    text = DeckTextField()


class OpeningForm(MergeEditsMixin, forms.Form):
    """A list for each field, of the deck's cards each way up that they may lie there."""

    def __init__(self, copies: Counter[str], data: QueryDict | None, opening: Opening) -> None:
        initial = dict.fromkeys(BATTLE + LANDING, "")
        initial |= {field: f"{'place' if face_up else 'hide'} {slug}" for field, slug, face_up in opening}
        super().__init__(data, initial=initial)
        self.copies = copies
        for field in initial:
            self.fields[field] = forms.ChoiceField(
                label=field,
                choices=[("", "–"), *self._choices(field)],
                required=False,
                error_messages={"invalid_choice": _("That card is no longer in this deck.")},
            )

    def _choices(self, field: str) -> Iterator[tuple[str, str]]:
        for slug in self.copies:
            if can_lie(NEWEST[slug], field, face_up=True):
                yield f"place {slug}", name_of([slug])
            if can_lie(NEWEST[slug], field, face_up=False):
                yield f"hide {slug}", _("%(card)s, face down") % {"card": name_of([slug])}

    def zones(self) -> list[tuple[str, list[forms.BoundField]]]:
        zones = [
            (_("Guards mothership"), BATTLE[:3]),
            (_("Guards nothing"), BATTLE[3:4]),
            (_("Guards planet"), BATTLE[4:]),
            (_("Landing zone"), LANDING),
        ]
        return [(title, [self[field] for field in fields]) for title, fields in zones]

    def opening(self) -> Opening:
        chosen = {field: move.split() for field, move in self.cleaned_data.items() if move}
        return tuple(Placement(field, slug, verb == "place") for field, (verb, slug) in chosen.items())

    def clean(self) -> None:
        used = Counter(placement.card for placement in self.opening())
        for slug in used - self.copies:
            words = _("%(card)s is on %(fields)d fields, and the deck has only %(copies)d.")
            places = {"card": name_of([slug]), "fields": used[slug], "copies": self.copies[slug]}
            self.add_error(None, words % places)


def _card_sets() -> dict[str, str]:
    sets = next(option for option in GAME.options if option.name == "cards")
    return {number: _(label) for number, label in sets.values.items()}


def _kinds() -> dict[str, str]:
    return {"": _("All types"), **{kind: kind_name(kind) for kind in KINDS}}


def _species() -> dict[str, str]:
    return {"": _("All species"), **{species: _(species) for species in SPECIES.values()}}


def _levels() -> dict[str, str]:
    levels = {str(level): pgettext("card", "Level %(level)d") % {"level": level} for level in (1, 2, 3)}
    return {"": pgettext("card", "All levels"), **levels}


class FilterForm(forms.Form):
    search = forms.CharField(
        label=pgettext_lazy("field", "Search"), required=False, max_length=60, widget=forms.SearchInput
    )
    kind = forms.ChoiceField(label=gettext_lazy("Type"), choices=_kinds, required=False)
    species = forms.ChoiceField(label=gettext_lazy("Species"), choices=_species, required=False)
    level = forms.ChoiceField(label=pgettext_lazy("card", "Level"), choices=_levels, required=False)
    cards = forms.ChoiceField(label=gettext_lazy("Card set"), choices=_card_sets, required=False)
    owned = forms.BooleanField(label=gettext_lazy("Only cards in this deck"), required=False)

    def card_set(self) -> Cards:
        self.is_valid()
        return SETS.get(self.cleaned_data.get("cards", ""), NEWEST)

    def matches(self, card: Card, copies: int) -> bool:
        """A filter with a value that is not on offer is left out."""
        self.is_valid()
        wanted = self.cleaned_data
        facts = {"kind": card.kind, "species": card.species, "level": str(card.level)}
        words = " ".join([*spellings(card.name), *typed_forms(" ".join([*keywords(card), card_text(card)]))])
        return (
            all(wanted.get(name, "") in ("", fact) for name, fact in facts.items())
            and folded(wanted.get("search", "")) in words
            and (copies > 0 or not wanted["owned"])
        )
