"""Django's sessions in the database, read and renewed without building a query each time."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import rows


class SessionStore(db.SessionStore):
    def is_empty(self) -> bool:
        """Django deletes the cookie of an empty session, which is right only if this request emptied it.

        A request that another tab sent during a sign-in has the old key, and would delete the new cookie.
        """
        return self.modified and super().is_empty()

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        # PostgreSQL refuses to compare a NUL, which a cookie can hold.
        session = rows.first(Session, "session_key = %s", key) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None

    def save(self, must_create: bool = False) -> None:
        data = {} if must_create else dict(self.items())  # Loading drops a key that has expired.
        if must_create or self.session_key is None:
            super().save(must_create)
        elif not rows.update(
            Session, self.session_key, session_data=self.encode(data), expire_date=self.get_expiry_date()
        ):
            raise UpdateError
