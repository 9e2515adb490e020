"""Deleting an account."""

from django.db import transaction

from accounts import hooks
from accounts.models import User


@transaction.atomic
def delete_account(user: User) -> None:
    """Let the other apps take the player out of their games, then delete what is left."""
    if stored := user.lock():
        hooks.locking_for_deletion.send(stored)
        hooks.deleting.send(stored)
        User.objects.select_for_update().get(pk=user.pk)  # From here no new row can refer to it.
        all_names = [stored.username, *stored.former_names.values_list("name", flat=True)]
        stored.delete()
        for name in all_names:
            hooks.deleted.send(name)
