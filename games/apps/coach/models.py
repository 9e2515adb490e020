from django.db import models

from games.apps.tables.models import Seat


class Review(models.Model):
    """The coach's look back at one seat's game. It is filled in turn by turn."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    turns = models.PositiveIntegerField(null=True, help_text="How many turns there are to judge, once known.")
    chances = models.JSONField(
        default=list, help_text="Each seat's winning chances at the start of every turn."
    )
    judgements = models.JSONField(default=list, help_text="One for each turn so far: see `judging.py`.")

    def __str__(self) -> str:
        return f"Review of {self.seat}"

    @property
    def is_done(self) -> bool:
        return len(self.judgements) == self.turns
