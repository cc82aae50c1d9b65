"""Where allauth's behaviour differs here."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.guests import adopt_guest, current_guest
from accounts.models import NICKNAME_TAKEN, User

logger = logging.getLogger(__name__)

WRONG_PASSWORD = _("That is not your current password.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": WRONG_PASSWORD,
        "too_many_login_attempts": _("Too many failed attempts. Try again in a few minutes."),
        "username_password_mismatch": _("The nickname or the password is wrong."),
        "username_taken": NICKNAME_TAKEN,
    }

    def login(self, request: HttpRequest, user: User) -> None:  # type: ignore[override]
        if guest := current_guest(request):
            adopt_guest(guest=guest, user=user)
        super().login(request, user)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            # An error page would tell a stranger that the address has an account.
            logger.exception("Could not send mail through EMAIL_URL")
