"""The taps that bots' choices would take on the match screen, for several ways of grouping the menu."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import engine
from benchmarks.harness.database import set_up_django
from engine.bots import bot_named, loadout_of
from engine.bots.duel import play_out
from engine.model import Choice

# The screen's package imports Django's models.
with TemporaryDirectory() as folder:
    set_up_django(Path(folder))
    from matches.screen.layout import GROUP_SIZE, Cell, group_of, lay_out

Decision = tuple[list[Cell], str]
_FARM = {"CS_SAFE", "WAIT", "BUSH_OUT", "CS_PUSH"}
_POSITION = {"PRESS", "HARASS_POS", "BUSH_IN", "RECALL", "AA_TOWER"}


def by_purpose(host: Choice) -> str:
    if host.attacks:
        return "attack"
    return "lane" if host.motion in _FARM else "position" if host.motion in _POSITION else "evade"


def farm_with_position(host: Choice) -> str:
    return "lane" if (group := by_purpose(host)) == "position" else group


GROUPINGS: dict[str, Callable[[Choice], str]] = {
    "farm | attack | evade | position": by_purpose,
    "farm and position | attack | evade": farm_with_position,
    "lane | attack | tricks (the screen's)": group_of,
}


# The groups that stay open for the next turn, once used. After any other, it opens the first.
OPENINGS = {
    "each turn opens the first": (),
    "the attacks stay open (the screen's)": ("attack",),
    "the last group stays open": ("attack", "evade", "position", "tricks"),
}


def seats(game_format: str, bot: str) -> Iterator[list[Decision]]:
    """Each side's decisions, in one match for each pair of champions."""
    patch = engine.shipped_patch()
    for seed, pair in enumerate(combinations(patch.champions, 2)):
        state = engine.new_match(game_format, *(loadout_of(patch.balance, bot, each) for each in pair))
        decisions: dict[engine.Side, list[Decision]] = {side: [] for side in engine.SIDES}
        for turn in play_out(state, bot_named(bot), bot_named(bot), Random(seed)):
            for side, made in decisions.items():
                me, offered = state.team(side).champion, engine.choices(state, side)
                if len(offered) > GROUP_SIZE and (choice := turn.report.choice(side)) in offered:
                    groups = lay_out([me.kit(patch).choices[each] for each in offered], me.spells)
                    made.append(([cell for cells in groups.values() for cell in cells], choice))
            state = turn.after
        yield from decisions.values()


def report(played: list[list[Decision]], group: Callable[[Choice], str], stay_open: tuple[str, ...]) -> str:
    taps: Counter[int] = Counter()
    fullest = 0
    for decisions in played:
        shown = "lane"
        for cells, choice in decisions:
            host = next(
                cell.choice
                for cell in cells
                if choice in {cell.choice.id, *(each.id for each, _ in cell.combinations)}
            )
            if shown not in {group(cell.choice) for cell in cells}:
                shown = "lane"
            taps[2 + (group(host) != shown) + (host.id != choice)] += 1
            shown = group(host) if group(host) in stay_open else "lane"
            fullest = max(fullest, *Counter(group(cell.choice) for cell in cells).values())
    total = taps.total()
    shares = " / ".join(f"{taps[count] / total:.0%}" for count in (2, 3, 4))
    mean = sum(count * times for count, times in taps.items()) / total
    return f"{mean:.2f} taps; two / three / four: {shares}; fullest group {fullest}; {total} choices"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--format", default="brawl")
    parser.add_argument("--bot", default="hard")
    given = parser.parse_args()
    played = list(seats(given.format, given.bot))
    for name, group in GROUPINGS.items():
        print(name)
        for opening, stay_open in OPENINGS.items():
            print(f"  {opening}:", report(played, group, stay_open))


if __name__ == "__main__":
    main()
