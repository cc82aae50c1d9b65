"""Django's sessions in the database, safe against an odd or an outdated cookie."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def is_empty(self) -> bool:
        """Django deletes the cookie of an empty session, which is right only if this request emptied it.

        A request that another tab sent during a sign-in has the old key, and would delete the new cookie.
        """
        return self.modified and super().is_empty()

    def _validate_session_key(self, key: str) -> bool:
        # PostgreSQL refuses to compare a NUL, which a cookie can hold.
        return bool(super()._validate_session_key(key)) and key.isalnum()  # type: ignore[misc]
