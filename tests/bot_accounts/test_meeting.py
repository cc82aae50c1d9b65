import re

import pytest

from accounts.bots import make_bot
from accounts.models import Block, User
from matches import service
from matches.core.models import Match
from matches.core.refusals import RefusedError
from matches.friends import match_requests, online
from matches.friends.models import Follow
from matches.lobby import tickets
from matches.lobby.listing import Listing
from matches.lobby.notices import notices_of
from matches.party import commands
from matches.party.presence import members_here
from matches.party.state import read_party
from tests.bot_accounts.steps import TERMS, challenge, sanction
from tests.ladder.steps import SPELLS, beat, begin
from tests.party.steps import direct


def party_of(host, *, allows_bots=True):
    return commands.create(host=host, terms=commands.Terms(format="quick", allows_bots=allows_bots))


def refusal_of(action, **arguments):
    with pytest.raises(RefusedError) as refusal:
        action(**arguments)
    return refusal.value.reason


def test_a_visitor_challenges_a_bot_and_is_called_to_a_casual_match(visitor, bot):
    visitor.post("/players/Wisp/challenge/", TERMS | {"rated": "on"})
    (request,) = match_requests.open_for(bot.pk)

    room = match_requests.accept(bot.pk, request.pk)
    guest = request.sender
    assert (guest.is_guest, room.rated, notices_of([guest.pk])[guest.pk].call.code) == (
        True,
        False,
        room.code,
    )
    assert "data-chat" not in visitor.get(room.get_absolute_url()).text

    for player in (bot, bot, guest, bot):
        service.get_ready(match_id=room.pk, player=player)
    assert Match.objects.get().status == "playing"
    assert "data-chat" not in visitor.get(room.get_absolute_url()).text
    assert refusal_of(service.get_ready, match_id=room.pk, player=bot.owner) == "not_yours"


def test_a_guest_withdraws_a_challenge_and_cannot_send_one_to_a_person(visitor, bot):
    visitor.post("/players/Wisp/challenge/", TERMS)
    visitor.post("/friends/answer/", {"dismiss": match_requests.open_for(bot.pk)[0].pk})

    assert visitor.post("/players/maker/challenge/", TERMS).url.startswith("/account/sign-in/")
    assert match_requests.current() == []


def test_a_bot_that_declined_can_be_asked_again(bot):
    match_requests.decline(bot.pk, challenge(bot.owner, bot).pk)

    again = challenge(bot.owner, bot)

    assert match_requests.open_for(bot.pk) == match_requests.open_for(bot.owner_id) == [again]


def test_whom_a_bot_may_not_challenge(bot):
    def code(*pair, **terms):
        with pytest.raises(match_requests.NotPossibleError) as refusal:
            challenge(*pair, **terms)
        return refusal.value.code

    assert code(bot, bot.owner) == "not_a_bot"
    assert code(bot, bot) == "yourself"
    assert code(bot, make_bot("Twin", bot.owner), rated=True) == "not_rated"
    assert code(bot.owner, bot, rated=True) == "not_rated"


def test_the_challenge_of_a_banned_owners_bot_cannot_be_accepted(bot):
    request = challenge(bot, other := make_bot("Other"))
    sanction(bot.owner)

    with pytest.raises(match_requests.NotPossibleError):
        match_requests.accept(other.pk, request.pk)


def test_a_bot_enters_neither_the_queue_nor_a_persons_room(bot):
    room = service.open_room(player=bot.owner, listed=True)

    assert refusal_of(tickets.join, player=bot, game_format="quick", rated=False) == "people_only"
    assert refusal_of(service.take_seat, match_id=room.pk, player=bot, spells=SPELLS) == "people_only"
    assert refusal_of(service.open_room, player=bot) == "people_only"


def test_bots_online_are_listed_and_not_counted_as_people(visitor, owner, bot):
    make_bot("Asleep")
    online.note_bot(bot.pk)
    online.note([owner.user.pk])

    assert re.findall(r"<b>(\[BOT\].*?)</b>", visitor.get("/bots/").text) == ["[BOT] Wisp"]
    assert online.count_for([owner.user.pk]) == {owner.user.pk: 1}
    Block.objects.create(blocker=owner.user, blocked=bot)
    assert "Wisp" not in owner.get("/bots/").text
    sanction(owner.user)
    assert "Wisp" not in visitor.get("/bots/").text


def test_the_name_is_marked_wherever_it_shows(signed_in, bot):
    client = signed_in("staff", is_staff=True, is_superuser=True)
    match, party = beat(bot, client.user), party_of(client.user)
    commands.join(party_id=party.pk, player=bot)
    Follow.objects.create(follower=client.user, followed=bot)
    url = match.get_absolute_url()
    pages = [url, f"{url}replay/", f"{url}replay.json", party.get_absolute_url(), "/history/", "/friends/"]
    pages += ["/matches/", "/players/Wisp/", "/players/Wisp/challenge/", "/players/staff/"]
    pages += ["/admin/accounts/user/?q=[BOT] Wisp", f"/admin/matches/match/{match.pk}/change/"]
    pages += ["/matches/?player=[BOT] Wisp", f"/admin/accounts/user/{bot.owner_id}/change/"]
    pages += [f"/admin/accounts/user/{bot.pk}/change/"]

    for page in pages:
        text = client.get(page).text
        assert "[BOT] Wisp" in text, page
        without_addresses = re.sub(r'(href|action|content|value)="[^"]*"', "", text)
        assert not re.findall(r".{0,40}(?<!\[BOT\] )Wisp", without_addresses), page
    challenge(client.user, bot)
    assert notices_of([client.user.pk])[client.user.pk].sent.name == "[BOT] Wisp"


def test_a_match_with_a_bot_account_counts_as_one_against_bots(owner, bot):
    match = beat(owner.user, bot)

    profile = owner.get("/players/maker/").context
    assert (profile["people"].total, profile["bots"].wins) == (0, 1)
    assert owner.get("/players/Wisp/").context["people"].losses == 1
    for page in ("/history/", "/matches/"):
        listed = [match.code in owner.get(page, {"against": each}).text for each in ("bot", "person")]
        assert listed == [True, False]
    assert refusal_of(service.offer_rematch, match_id=match.pk, side="blue") == "opponent_busy"


def test_the_lobby_lists_peoples_matches_before_those_of_bots(bot):
    people, bots = begin(bot.owner, User.objects.create_guest()), begin(bot, make_bot("Other"))

    assert Listing().matches == [people, bots]


def test_bots_are_paired_in_a_party_that_allows_them(bot, frozen_time):
    host = User.objects.create_user("host")
    party = party_of(host, allows_bots=False)
    assert refusal_of(commands.join, party_id=party.pk, player=bot) == "party_no_bots"

    commands.configure(party_id=party.pk, by=host, terms=commands.Terms(format="quick", allows_bots=True))
    member = commands.join(party_id=party.pk, player=bot)
    online.note_bot(bot.pk)
    assert members_here(read_party(party.code), ()) == {member.pk}
    commands.begin(party_id=party.pk, by=host)
    frozen_time.shift(10)
    direct()

    room = service.live_match(bot.pk)
    for player in (bot, host):
        service.get_ready(match_id=room.pk, player=player)
    assert [each.status for each in read_party(party.code).pairings] == ["playing"]


@pytest.mark.parametrize("change", ["no longer allowed", "owner banned"])
def test_a_bot_leaves_a_party(bot, change):
    party = party_of(host := User.objects.create_user("host"))
    commands.join(party_id=party.pk, player=bot)

    if change == "owner banned":
        sanction(bot.owner)
    else:
        commands.configure(party_id=party.pk, by=host, terms=commands.Terms())

    assert not party.members.filter(player=bot).exists()


def test_a_hosts_block_of_its_owner_keeps_a_bot_out(bot):
    party = party_of(host := User.objects.create_user("host"))
    Block.objects.create(blocker=host, blocked=bot.owner)

    assert refusal_of(commands.join, party_id=party.pk, player=bot) == "party_shut_out"


def test_a_bot_never_becomes_the_host(bot):
    party = party_of(host := User.objects.create_user("host"))
    member = commands.join(party_id=party.pk, player=bot)

    refusal = refusal_of(commands.hand_over, party_id=party.pk, by=host, member_id=member.pk)
    host.delete()

    party.refresh_from_db()
    assert (refusal, party.host, party.status) == ("party_bot_as_host", None, "cancelled")
