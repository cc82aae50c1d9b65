"""A finished match's turn or result as a card: told by name with nothing hidden, as anybody may replay it."""

from functools import lru_cache
from typing import NamedTuple

from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext, ngettext

from engine import OPPONENT, SIDES, Report, Side
from engine.model import shown as rounded
from engine.model.events import Attack, Hurt
from matches import story
from matches.replay.replay import Replay
from matches.replay.views import finished_setup
from matches.screen.names import seat_title
from matches.share.card import Card, Player, Sprite


class Moment(NamedTuple):
    """`turn` is where its replay opens."""

    card: Card
    title: str
    text: str
    turn: int


def moment_at(code: str, language: str, left: Side, turn: int | None) -> Moment:
    """With no `turn`, the result. Names are read anew each time, so a deleted player's is gone at once."""
    with translation.override(language):
        seats = finished_setup(code).seats
        return _moment(code, language, left, turn, tuple(seat_title(seats[side]) for side in SIDES))


@lru_cache(maxsize=256)
def _moment(code: str, language: str, left: Side, turn: int | None, titles: tuple[str, ...]) -> Moment:
    replay = Replay(finished_setup(code), None, language, left)
    shown = replay.last if turn is None else turn
    if not replay.first <= shown <= replay.last:
        raise Http404
    narrator, ending, sides = replay.board.narrator, replay.ending, (left, OPPONENT[left])
    frame, report, told = replay.record(shown).frame, replay.record(shown).report, replay.told(shown)
    before = replay.record(max(shown - 1, replay.first)).frame
    champions = [story.champion_name(language, frame.side(side).champion) for side in sides]
    label = gettext("Turn %(number)s") % {"number": shown}
    headline = " vs ".join(champions)
    wordings: tuple[str, ...] = (told.text,)
    if is_over := turn is None or bool(frame.winner):
        headline = narrator.ending(ending.winner, ending.reason, frame).headline
    if turn is None:
        if not frame.winner:
            told, before = narrator.closing(ending.winner, ending.reason, frame), frame
        played = replay.last - replay.first
        label = ngettext("%(turns)s turn played", "%(turns)s turns played", played) % {"turns": played}
        recap = replay.recap()
        wordings = tuple(" ".join(recap[:count]) for count in range(len(recap), 0, -1)) or (told.text,)

    def player(side: Side, champion_name: str) -> Player:
        now, has_won = frame.side(side), is_over and ending.winner == side
        return Player(
            name=titles[SIDES.index(side)],
            champion=now.champion,
            details=f"{champion_name} · CS {now.cs}",
            hp=now.shown_hp,
            hp_before=before.side(side).shown_hp,
            damage=_damage(report, side) if told.chose else 0,
            max_hp=now.shown_max_hp,
            choice=told.chose.get(side, ""),
            award=gettext("Victory") if has_won else "",
            reason=story.reason_name(language, ending.reason) if has_won else "",
        )

    first, second = map(player, sides, champions)
    card = Card(first, second, label, headline, wordings, *_sprites(told.scene, left))
    title = f"{first.name} vs {second.name} · {headline if turn is None else label}"
    return Moment(card, title, wordings[0], replay.first if turn is None else turn)


def _damage(report: Report, side: Side) -> int:
    hurts = [event for event in report.events if isinstance(event, Hurt) and event.by == side]
    hits = [event for event in report.events if isinstance(event, Attack) and event.by != side]
    return rounded(sum(event.damage for event in hurts) + sum(event.damage for event in hits))


def _sprites(scene: story.Scene, left: Side) -> tuple[Sprite, tuple[Sprite, ...]]:
    figures = [
        Sprite(f"champions/{each.champion}", each.pose, each.side == left, each.flipped, each.x)
        for each in scene.figures
    ]
    overlays = [Sprite("scenes", each.symbol, each.side == left, each.flipped) for each in scene.overlays]
    backdrop = Sprite("scenes", scene.backdrop, scene.backdrop_owner == left, scene.backdrop_flipped)
    return backdrop, (*figures, *overlays)
