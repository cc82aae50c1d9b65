"""The end screen."""

from django.urls import reverse
from django.utils.safestring import SafeString

from engine import BLUE, OPPONENT, Frame, Side
from matches.card import Card
from matches.play import Play
from matches.screen.fragments import go_to, render
from matches.story import Narrator


def state_of(play: Play) -> object:
    return play.ending, play.blue.wants_rematch, play.red.wants_rematch


def is_asked_for_rematch(play: Play, side: Side) -> bool:
    return play.hand(OPPONENT[side]).wants_rematch and not play.hand(side).wants_rematch


def result_for(side: str, winner: str | None) -> str:
    if not winner:
        return "aborted"
    return "draw" if winner == "draw" else "win" if winner == side else "loss"


def panel(
    card: Card, side: Side | None, narrator: Narrator, names: dict[Side, str], play: Play, frame: Frame
) -> SafeString:
    assert play.ending
    winner = play.ending.winner
    left, right = sides = (side or BLUE, OPPONENT[side or BLUE])
    rating = play.hand(side).rating if side else None
    return render(
        "parts/end.html#end",
        result=result_for(left, winner),
        playing=side is not None,
        words=narrator.ending(winner, play.ending.reason, frame),
        names=[names[each] for each in sides],
        frames=[frame.side(each) for each in sides],
        totals=[play.hand(each).totals for each in sides],
        score=play.turn_seconds and [card.seats[each].series_wins + (winner == each) for each in sides],
        rating=rating,
        rating_change=rating and rating[1] - rating[0],
        against_bot=card.seats[right].bot,
        offers_rematch=card.match.offers_rematch and play.rematch is None,
        provisional=play.hand(left).provisional,
        never_chose=play.turn_seconds and not (play.blue.has_chosen and play.red.has_chosen),
        offered=play.hand(left).wants_rematch,
        asked=side and card.match.offers_rematch and is_asked_for_rematch(play, side),
        next_match=side and play.rematch,
    )


def way_to_rematch(play: Play, side: Side | None) -> SafeString:
    return go_to(reverse("match", args=[play.rematch])) if side and play.rematch else SafeString("")
