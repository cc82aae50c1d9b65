"""Django's sessions in the database, safe against an odd or an outdated cookie."""

from django.contrib.sessions.backends import db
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
