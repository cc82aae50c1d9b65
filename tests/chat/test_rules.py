"""Who sees and may say what, without sockets."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.guests import adopt_guest
from accounts.models import Block, User
from matches import service
from matches.chat import posting
from matches.chat.access import find_chat
from matches.chat.drawing import Drawing
from matches.chat.models import KEPT_DAYS, Message
from matches.chat.posting import ChatRefusedError, Speaker
from matches.chat.retention import delete_batch
from matches.chat.snapshot import LINES_SHOWN, read_snapshot
from matches.core.models import new_code
from matches.core.refusals import RefusedError
from matches.party import commands

pytestmark = pytest.mark.django_db


class Reader:
    def __init__(self, user=None, language="ko", *, has_link=False):
        self.user_id, self.language, self.has_link, self.view = user and user.pk, language, has_link, None


def guests(count):
    return [User.objects.create_guest() for _ in range(count)]


def say(chat, user, text, *, has_link=False):
    try:
        posting.store(posting.draft(Speaker(chat, user.pk, has_link), new_code(), text))
    except ChatRefusedError as refusal:
        return refusal.reason
    return "done"


def frame_for(chat, reader):
    return json.loads(Drawing(chat, read_snapshot(chat)).advance(reader) or "{}")


def seen_by(chat, user):
    return [line["text"] for line in frame_for(chat, Reader(user)).get("lines", ())]


@pytest.fixture
def host():
    return User.objects.create_guest()


@pytest.fixture
def chat(host):
    return find_chat(service.open_room(player=host).code)


def test_matches_from_the_queue_and_against_bots_have_no_chat(client):
    one, other, third = guests(3)
    paired = service.seat_pair(blue=one, red=other, game_format="quick", rated=False)
    alone = service.start_bot_match(player=third, bot="easy", game_format="quick", spells=("flash", "heal"))

    for match in (paired, alone):
        assert find_chat(match.code) is None
        assert "data-chat" not in client.get(match.get_absolute_url()).text


def test_a_message_has_a_length_and_something_to_show(chat, host):
    assert [say(chat, host, text) for text in ("가" * 200, "가" * 201, "\u3164 ")] == [
        "done",
        "too_long",
        "empty",
    ]


def test_abuse_is_masked_for_all_and_kept_as_evidence(chat, host):
    say(chat, host, "시발 뭐야")

    assert seen_by(chat, host) == seen_by(chat, None) == ["** 뭐야"]
    assert Message.objects.get().text == "시발 뭐야"


def test_the_rate_is_a_persons_in_all_chats_and_recovers(chat, host, frozen_time):
    friend, other_host = guests(2)
    elsewhere = find_chat(service.open_room(player=other_host).code)

    assert {say(each, friend, "ㅋ") for each in (chat, elsewhere) * 4} == {"done"}
    assert (say(chat, friend, "ㅋ"), say(chat, host, "ㅋ")) == ("too_fast", "done")
    frozen_time.shift(11)
    assert say(chat, friend, "ㅋ") == "done"


def test_a_mute_stops_a_person_and_hides_their_lines_while_it_lasts(chat, host, frozen_time):
    say(chat, host, "before")
    frame_for(chat, watching := Reader())
    host.muted_until = timezone.now() + timedelta(hours=1)
    host.save()

    assert say(chat, host, "during") == "muted"
    assert frame_for(chat, watching) == {"gone": [Message.objects.get().pk]}
    assert (seen_by(chat, None), seen_by(chat, host)) == ([], ["before"])
    frozen_time.shift(3601)
    assert (say(chat, host, "after"), seen_by(chat, None)) == ("done", ["before", "after"])


def test_a_party_keeps_its_chat_and_its_code_from_strangers_and_from_those_it_removed(host):
    friend, pest, stranger = guests(3)
    party = commands.create(host=host)
    commands.join(party_id=party.pk, player=friend)
    seat = commands.join(party_id=party.pk, player=pest)
    chat = find_chat(party.code)
    say(chat, pest, "hello")
    say(chat, stranger, "outside")
    frame_for(chat, open_page := Reader(pest, has_link=True))
    commands.remove(party_id=party.pk, by=host, member_id=seat.pk)
    say(chat, friend, "at last")

    assert (seen_by(chat, host), seen_by(chat, stranger)) == (["hello", "at last"], ["outside"])
    assert party.code not in json.dumps(frame_for(chat, Reader(stranger)))
    closed = frame_for(chat, open_page)
    assert (closed["chat"]["place"], closed["chat"]["proof"], closed.get("lines")) == ("removed", None, None)
    assert say(chat, pest, "again", has_link=True) == "not_allowed"
    with pytest.raises(ChatRefusedError):
        posting.draft_request(Speaker(chat, stranger.pk, has_link=False))


def test_only_the_host_removes_somebody_who_only_chats(host):
    friend, pest = guests(2)
    party = commands.create(host=host)
    commands.join(party_id=party.pk, player=friend)
    chat = find_chat(party.code)
    for author in (friend, pest):
        say(chat, author, "hello", has_link=True)

    def remove(by, author):
        try:
            posting.remove(Speaker(chat, by.pk, has_link=True), Message.objects.get(author=author).pk)
        except ChatRefusedError as refusal:
            return refusal.reason
        return "done"

    assert [frame_for(chat, Reader(each))["chat"]["may_remove"] for each in (host, friend)] == [True, False]
    assert (remove(friend, pest), remove(host, friend)) == ("party_not_host", "party_is_member")
    assert (remove(host, pest), remove(host, pest)) == ("done", "done")
    assert say(chat, pest, "again", has_link=True) == "not_allowed"
    with pytest.raises(RefusedError, match="party_removed"):
        commands.join(party_id=party.pk, player=pest)


def test_only_so_many_strangers_may_ask_at_once(host):
    chat = find_chat(service.open_room(player=host, listed=True).code)
    *first, late = (Speaker(chat, each.pk, has_link=False) for each in guests(posting.WAITING_REQUESTS + 1))
    for speaker in first:
        posting.store(posting.draft_request(speaker))

    with pytest.raises(ChatRefusedError, match="many_requests"):
        posting.draft_request(late)


def test_a_crowd_costs_one_drawing_for_each_language_and_no_query(chat, host):
    readers = [Reader(each, ("ko", "en")[each.pk % 2]) for each in guests(20)]
    before = Drawing(chat, read_snapshot(chat))
    for reader in readers:
        before.advance(reader)
    say(chat, host, "hello")
    after = Drawing(chat, read_snapshot(chat))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(connection, "create_cursor", None)
        frames = [after.advance(reader) for reader in readers]

    assert len({id(frame) for frame in frames}) == 2
    assert {json.loads(frame)["lines"][0]["name"].split()[0] for frame in frames} == {"손님", "Guest"}


def test_a_line_that_commits_late_is_still_shown_and_history_has_a_limit(chat, host):
    lines = [Message(pk=pk, conversation=chat.origin_code, author=host, text=str(pk)) for pk in range(1, 251)]
    late = lines.pop(240)
    Message.objects.bulk_create(lines)

    assert len(frame_for(chat, reader := Reader())["lines"]) == LINES_SHOWN
    late.save()
    assert [line["text"] for line in frame_for(chat, reader)["lines"]] == ["241"]


def test_messages_and_blocks_follow_a_guest_into_an_account_and_go_with_it(chat, host):
    (guest,) = guests(1)
    member = User.objects.create_user("라인킹")
    say(chat, guest, "hello")
    Block.objects.create(blocker=host, blocked=guest)
    adopt_guest(guest=guest, user=member)

    assert [line["name"] for line in frame_for(chat, Reader())["lines"]] == ["라인킹"]
    assert seen_by(chat, host) == []
    member.delete()
    assert not Message.objects.exists()


def test_old_messages_are_deleted(chat, host, frozen_time):
    say(chat, host, "old")
    frozen_time.shift(timedelta(days=1))
    say(chat, host, "new")
    frozen_time.shift(timedelta(days=KEPT_DAYS - 0.5))

    assert (delete_batch(), Message.objects.get().text) == (1, "new")
