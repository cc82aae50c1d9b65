from django.core.exceptions import ValidationError
from django.db.models.functions import Lower

from accounts.models import User
from accounts.nicknames import normalize_nickname, validate_nickname


def member_named(nickname: str) -> User | None:
    """Return the active member with that nickname, ignoring case and Unicode form."""
    nickname = normalize_nickname(nickname)
    try:
        validate_nickname(nickname)
    except ValidationError:
        return None
    # Unlike `iexact`, this uses the index that keeps nicknames unique.
    members = User.objects.alias(folded=Lower("username")).filter(is_guest=False, is_active=True)
    return members.filter(folded=nickname.lower()).first()
