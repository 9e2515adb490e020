from typing import Any

from django import forms

from games.apps.decks.models import MAX_NAME
from games.apps.decks.services import DeckRefused, draft_text
from games.core.engine import KitError
from games.infra.forms.editing import MergeEditsMixin
from games.titles.planetoria.rules.card_text import card_text, keywords
from games.titles.planetoria.rules.components import SPECIES, Card
from games.titles.planetoria.rules.decks import KINDS, read_deck
from games.titles.planetoria.rules.sets import NEWEST


class DeckTextField(forms.CharField):
    """A typed or pasted list, cleaned to its normal form. It need not be a legal deck yet."""

    def __init__(self) -> None:
        super().__init__(
            label="Cards",
            required=False,
            strip=False,  # Otherwise a leading blank line would shift the line numbers in messages.
            help_text="One card a line, such as “3 Picket” or “3x Picket”.",
            widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        )

    def clean(self, value: Any) -> str:
        try:
            return draft_text(read_deck(super().clean(value), NEWEST))
        except (KitError, DeckRefused) as error:
            raise forms.ValidationError(str(error)) from None


class NewDeckForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME, required=False)
    text = DeckTextField()


class NameForm(MergeEditsMixin, forms.Form):
    name = forms.CharField(max_length=MAX_NAME)


class TextForm(MergeEditsMixin, forms.Form):
    text = DeckTextField()


def _optional_choice(label: str, anything: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices={"": anything, **choices}, required=False)


class FilterForm(forms.Form):
    search = forms.CharField(required=False, max_length=60, widget=forms.SearchInput)
    kind = _optional_choice("Type", "All types", {kind: kind.title() for kind in KINDS})
    species = _optional_choice("Species", "All species", {species: species for species in SPECIES.values()})
    level = _optional_choice("Level", "All levels", {str(level): f"Level {level}" for level in (1, 2, 3)})
    owned = forms.BooleanField(label="Only cards in this deck", required=False)

    def matches(self, card: Card, copies: int) -> bool:
        """A filter with a value that is not on offer is left out."""
        self.is_valid()
        wanted = self.cleaned_data
        facts = {"kind": card.kind, "species": card.species, "level": str(card.level)}
        words = " ".join([card.name, *keywords(card), card_text(card)]).casefold()
        return (
            all(wanted.get(name, "") in ("", fact) for name, fact in facts.items())
            and wanted.get("search", "").casefold() in words
            and (copies > 0 or not wanted["owned"])
        )
