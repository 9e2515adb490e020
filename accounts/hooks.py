"""Where other apps take part in an account's life, and in every page."""

from django.http import HttpRequest

from accounts.models import User
from games.infra.hooks import Hook

# Sent in this order, in the transaction that deletes an account or an idle guest.
locking_for_deletion: Hook[[User], None] = Hook()  # Take the locks that must come before any table's.
deleting: Hook[[User], None] = Hook()

# Sent in this order, with the guest and the account, in the transaction that merges them.
locking_for_merge: Hook[[User, User], None] = Hook()  # Take the locks that must come before any table's.
merging: Hook[[User, User], list[str]] = Hook()  # Move rows. Return the paths of pages that the guest keeps.
merged: Hook[[User, User, list[str]], None] = Hook()  # Move the rows that depend on those paths.

# HTML for every page.
page_head: Hook[[], str] = Hook()
header_tools: Hook[[HttpRequest], str] = Hook()

home_url: Hook[[], str] = Hook()
