"""Deleting an account."""

from django.db import transaction

from accounts.models import User
from accounts.signals import leaving


@transaction.atomic
def delete_account(user: User) -> None:
    """Let the other apps take the player out of their games, then delete what is left."""
    if stored := User.objects.select_for_update().filter(pk=user.pk).first():
        leaving.send(User, user=stored)
        stored.delete()
