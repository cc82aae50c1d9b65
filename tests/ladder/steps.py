from accounts.models import User
from matches import service
from matches.core.models import Match
from matches.core.presence import Arrive
from matches.core.turns import Choose, Surrender
from tests.accounts.steps import PASSWORD

SPELLS = ("flash", "ignite")


def member(nickname, **fields):
    return User.objects.create_user(nickname, PASSWORD, **fields)


def begin(blue, red, *, rated=True):
    match = service.seat_pair(blue=blue, red=red, game_format="quick", rated=rated)
    for player in (blue, red):
        service.take_seat(match_id=match.pk, player=player, spells=SPELLS)
    for side in ("blue", "red"):
        service.carry_out(match.pk, Arrive(side))
    return Match.objects.get(pk=match.pk)


def beat(winner, loser, *, rated=True):
    match = begin(winner, loser, rated=rated)
    for side in ("blue", "red"):
        service.carry_out(match.pk, Choose(side, 1, "WAIT"))
    service.carry_out(match.pk, Surrender("red"))
    return Match.objects.get(pk=match.pk)


def lose_to_bot(player):
    match = service.start_bot_match(player=player, bot="easy", game_format="quick", spells=SPELLS)
    service.carry_out(match.pk, Surrender("blue"))
    return Match.objects.get(pk=match.pk)
