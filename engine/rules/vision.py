"""Who is hidden, and the one door through which a running match is shown to anybody."""

from msgspec.structs import replace

from engine.model.events import MissedCs, Report, TowerHit
from engine.model.lane import BLUE, RED, Point, Side, bush_at
from engine.model.state import Champion, State, Team, View
from engine.rules.fighter import Fighter


def is_screened(at: Point, foe_at: Point) -> bool:
    """Whether `at` is in a bush that the opponent is not in."""
    bush = bush_at(at)
    return bush is not None and bush is not bush_at(foe_at)


def ends_hidden(me: Fighter, foe: Fighter) -> bool:
    return not me.exposed and not me.stats.revealed and is_screened(me.at, foe.at)


def last_seen(team: Team, now: Champion) -> Champion:
    """What the opponent knows of a champion who ends the turn hidden."""
    was = team.champion
    if was.hidden and team.seen:
        return team.seen
    return replace(now, at=was.at) if bush_at(was.at) else now


def view(state: State, side: Side | None) -> View:
    """The match as one side knows it, or with `None` as a spectator does: only what both sides know."""
    if state.blue.seen and side != BLUE:
        state = replace(state, blue=_as_seen(state.blue, state.blue.seen))
    if state.red.seen and side != RED:
        state = replace(state, red=_as_seen(state.red, state.red.seen))
    return state  # type: ignore[return-value]  # Calling `View` would cost more than all the rest.


def _as_seen(team: Team, seen: Champion) -> Team:
    # For a visible champion, the mere presence of `seen` would tell of a skill learned or an item bought.
    return replace(team, champion=seen, seen=seen if seen.hidden else None)


def witnessed(report: Report, side: Side | None) -> Report:
    """A turn as that side, or a spectator, saw it: nothing of a champion who was hidden throughout."""
    unseen = [each for each in report.unseen if each != side]
    if not unseen:
        return report
    return Report(
        report.turn,
        None if BLUE in unseen else report.blue,
        None if RED in unseen else report.red,
        tuple(
            event
            for event in report.events
            if event.by not in unseen or isinstance(event, MissedCs | TowerHit)
        ),
        report.unseen,
    )
