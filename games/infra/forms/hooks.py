"""What forms need to know about accounts."""

from django.http import HttpRequest

from games.infra.hooks import Hook

sign_in_paths: Hook[[], list[str]] = Hook()  # Pages that sign someone in, and then go on to `next`.
is_guest: Hook[[HttpRequest], bool] = Hook()
