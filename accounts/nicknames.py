"""What may be a nickname."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH = 2
MAX_LENGTH = 16

# An allow-list keeps out invisible fillers and look-alike letters, and lets every database fold case alike.
_WORD = r"[A-Za-z0-9가-힣ㄱ-ㅣ_-]+"
_NICKNAME = re.compile(rf"{_WORD}( {_WORD})*")
_GUEST_NAME = re.compile(r"(손님|guest)[ 0-9_-]*", re.IGNORECASE)


def normalize_nickname(text: str) -> str:
    """NFC, because Django's NFKC would turn ㅋㅋ into other characters."""
    return unicodedata.normalize("NFC", text)


def validate_nickname(nickname: str) -> None:
    if not MIN_LENGTH <= len(nickname) <= MAX_LENGTH:
        message = _("A nickname has %(min)d to %(max)d characters.")
        raise ValidationError(message, code="length", params={"min": MIN_LENGTH, "max": MAX_LENGTH})
    if not _NICKNAME.fullmatch(nickname):
        message = _("Use only Hangul, the letters A to Z, digits, _, - and single spaces.")
        raise ValidationError(message, code="characters")
    if _GUEST_NAME.fullmatch(nickname):
        raise ValidationError(_("That nickname is kept for guests."), code="reserved")
