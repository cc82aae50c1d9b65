"""Who is hidden, and the one door through which a running match is shown to anybody."""

from msgspec.structs import replace

from engine.model.events import MissedCs, Report, TowerHit
from engine.model.lane import BLUE, RED, Side, bush_at
from engine.model.state import Champion, State, Team, View
from engine.rules.fighter import Fighter


def ends_hidden(me: Fighter, foe: Fighter) -> bool:
    bush = bush_at(me.at)
    return bush is not None and not me.exposed and not me.stats.revealed and bush is not bush_at(foe.at)


def last_seen(team: Team, now: Champion) -> Champion:
    """What the opponent knows of a champion who ends the turn hidden."""
    was = team.champion
    if was.hidden and team.seen:
        return team.seen
    return replace(now, at=was.at) if bush_at(was.at) else now


def view(state: State, side: Side | None) -> View:
    """The match as one side knows it, or with `None` as a spectator does: only what both sides know."""
    blue, red = state.blue, state.red
    if blue.seen and side != BLUE:
        state = replace(state, blue=replace(blue, champion=blue.seen))
    if red.seen and side != RED:
        state = replace(state, red=replace(red, champion=red.seen))
    return View(state)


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
