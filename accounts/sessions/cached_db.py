from django.contrib.sessions.backends import cached_db

from accounts.sessions import well_formed


class SessionStore(cached_db.SessionStore):  # The class's name salts stored sessions, so it must stay.
    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(well_formed(session_key))
