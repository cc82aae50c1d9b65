"""What a person may do in a chat. Each action reads afresh whether they may."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User
from matches.chat.access import Chat, Place, announce_chat, read_people, remove_from_party
from matches.chat.models import MAX_LENGTH, Message
from matches.chat.text import clean
from matches.core.refusals import RefusedError

# At most so many messages in so many seconds, in all of a person's chats and tabs together.
RATES = ((8, 10), (30, 60), (600, 3600))
# Each shows a stranger's name to the players.
WAITING_REQUESTS = 10


class ChatRefusedError(Exception):
    def __init__(self, reason: str, words: str) -> None:
        super().__init__(reason)
        self.reason, self.words = reason, words


@dataclass(frozen=True)
class Speaker:
    chat: Chat
    user_id: int
    has_link: bool

    def place(self) -> Place:
        return read_people(self.chat).place_of(self.user_id, has_link=self.has_link)


def draft(speaker: Speaker, client_id: str, typed: str) -> Message | None:
    """Check a message without writing. None if it is stored already."""
    if Message.objects.filter(author=speaker.user_id, client_id=client_id).exists():
        return None
    if not (conversation := speaker.chat.conversation(speaker.place())):
        raise _not_allowed()
    _check_author(speaker.user_id)
    if not (text := clean(typed)):
        raise ChatRefusedError("empty", _("That message has nothing to show."))
    if len(text) > MAX_LENGTH:
        raise ChatRefusedError("too_long", too_long())
    return Message(conversation=conversation, author_id=speaker.user_id, client_id=client_id, text=text)


def draft_request(speaker: Speaker) -> Message:
    """A request to join the inner chat, which a person makes once."""
    if speaker.chat.is_party or speaker.place() not in {Place.SPECTATORS, Place.STRANGER}:
        raise _not_allowed()
    _check_author(speaker.user_id)
    code = speaker.chat.origin_code
    if Message.objects.filter(conversation=code, kind=Message.Kind.REQUEST).count() >= WAITING_REQUESTS:
        raise ChatRefusedError("many_requests", _("Too many people are already waiting to join."))
    name = speaker.chat.public_name(Place.STRANGER)
    return Message(conversation=code, author_id=speaker.user_id, client_id=name, kind=Message.Kind.REQUEST)


def store(message: Message) -> None:
    """In a transaction. The author's row is locked, so that their tabs take turns."""
    if not User.objects.select_for_update(no_key=True).filter(pk=message.author_id).exists():
        raise _not_allowed()
    if not Message.objects.filter(author=message.author_id, client_id=message.client_id).exists():
        _check_rate(message.author_id)
        message.pk = None  # The writer may run a job again.
        message.save(force_insert=True)
        announce_chat(message.conversation)


def admit(speaker: Speaker, line_id: int) -> None:
    if speaker.place() != Place.INSIDE:
        raise _not_allowed()
    code = speaker.chat.origin_code
    Message.objects.filter(pk=line_id, conversation=code, kind=Message.Kind.REQUEST).update(
        kind=Message.Kind.ADMITTED
    )
    announce_chat(code)


def block(speaker: Speaker, line_id: int) -> None:
    Block.objects.get_or_create(blocker_id=speaker.user_id, blocked_id=_author_of(speaker, line_id))


def remove(speaker: Speaker, line_id: int) -> None:
    """A party's host shuts out the line's author."""
    if not speaker.chat.is_party:
        raise _not_allowed()
    try:
        remove_from_party(speaker.chat.origin_code, speaker.user_id, _author_of(speaker, line_id))
    except RefusedError as refusal:
        raise ChatRefusedError(refusal.reason, refusal.message) from None


def _author_of(speaker: Speaker, line_id: int) -> int:
    """Of somebody else's line in the speaker's own chat."""
    lines = Message.objects.filter(pk=line_id, conversation=speaker.chat.conversation(speaker.place()) or "")
    if not (line := lines.exclude(author=speaker.user_id).first()):
        raise _not_allowed()
    return line.author_id


def too_long() -> str:
    return _("A message may have %(count)d characters.") % {"count": MAX_LENGTH}


def _check_author(user_id: int) -> None:
    if not (author := User.objects.filter(pk=user_id, is_active=True).first()):
        raise _not_allowed()
    if author.is_muted:
        raise ChatRefusedError("muted", _("A moderator has muted you, so you cannot chat for now."))
    _check_rate(user_id)


def _check_rate(user_id: int) -> None:
    now = timezone.now()
    most, longest = RATES[-1]
    recent = Message.objects.filter(author=user_id, created_at__gt=now - timedelta(seconds=longest))
    times = list(recent.order_by("-created_at").values_list("created_at", flat=True)[:most])
    waits = [
        seconds - (now - times[count - 1]).total_seconds() for count, seconds in RATES if len(times) >= count
    ]
    if (wait := max(waits, default=0)) > 0:
        words = _("You are writing too fast. Send it again in %(seconds)d s.") % {"seconds": ceil(wait)}
        raise ChatRefusedError("too_fast", words)


def _not_allowed() -> ChatRefusedError:
    return ChatRefusedError("not_allowed", _("You cannot do that in this chat."))
