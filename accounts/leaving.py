"""Deleting an account."""

from django.db import transaction

from accounts.models import User
from accounts.signals import about_to_leave, leaving


@transaction.atomic
def delete_account(user: User) -> None:
    """Let the other apps take the player out of their games, then delete what is left."""
    if stored := user.lock():
        about_to_leave.send(User, user=stored)
        leaving.send(User, user=stored)
        User.objects.select_for_update().get(pk=user.pk)  # From here no new row can refer to it.
        stored.delete()
