from collections import Counter

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from games.core.engine import Kit
from games.titles.planetoria.rules import decks
from games.titles.planetoria.rules.opening import playable_part, read_opening, write_opening
from games.titles.planetoria.rules.sets import NEWEST
from games.titles.planetoria.rules.state import Opening

MAX_NAME = 40


class Deck(models.Model):
    """A player's list of cards. While it breaks a deck limit it is a draft, which cannot be played."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="decks")
    name = models.CharField(max_length=MAX_NAME)
    text = models.TextField(blank=True)  # In the normal form of `write_deck`.
    opening = models.TextField(blank=True)  # In the form of `write_opening`.

    class Meta:
        ordering = [Lower("name")]
        constraints = [models.UniqueConstraint("owner", Lower("name"), name="one_deck_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("decks:builder", args=[self.pk])

    @property
    def copies(self) -> Counter[str]:
        return decks.read_deck(self.text, NEWEST)

    @property
    def placements(self) -> Opening:
        """Its opening, less any card that has since left the deck. That one returns when the card does."""
        return playable_part(read_opening(self.opening), self.copies, NEWEST) if self.opening else ()

    @property
    def kit(self) -> Kit:
        return self.text + write_opening(self.placements)
