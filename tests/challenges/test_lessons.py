"""The tutorial is enough to beat the easy bot."""

from itertools import cycle, islice, product
from random import Random

import engine
from engine.bots import Bot, Decision, bot_named, loadout_of
from engine.bots.duel import play_out

PATCH = engine.shipped_patch()


class Newcomer(Bot):
    """Finishes a combo, takes last hits, spends spare turns on the attack whose preview looks best, and
    otherwise waits behind the minions. It never dodges, retreats, combines or uses a spell."""

    def think(self, view, side, offered, random, memory):
        known, marks = view.team(side).champion.kit(view.patch).choices, engine.marks(view, side)
        skills = [each for each in offered if "+" not in each and is_skill_attack(known[each])]
        attacks = skills + [each for each in offered if each in {"AA_CHAMP", "ALL_IN"}]
        kills = [each for each in attacks if "kill" in marks[each]]
        recasts = [each for each in skills if known[each].move.action.recast]
        if urgent := kills or recasts or [each for each in offered if each == "CS_SAFE"]:
            return Decision(urgent[0])
        gains = {offered[0]: 0} | {each: gain(view, side, each) for each in attacks}
        return Decision(max(gains, key=gains.get))


def is_skill_attack(choice):
    return choice.aimed and choice.move and choice.move.source == "skill"


def gain(view, side, choice):
    preview = engine.preview(view, side, choice)
    highlighted = preview.rows[preview.likeliest].result
    return highlighted.dealt - highlighted.taken


def wins(matches):
    """Of that many brawls, through every pair of champions in turn."""
    won = 0
    for seed, pair in enumerate(islice(cycle(product(PATCH.champions, repeat=2)), matches)):
        random = Random(seed)
        state = engine.new_match("brawl", *(loadout_of(PATCH.balance, "easy", each, random) for each in pair))
        *_, last = play_out(state, Newcomer(), bot_named("easy"), random)
        won += last.after.outcome.winner == engine.BLUE
    return won


def test_the_tutorials_lessons_beat_the_easy_bot_in_most_brawls():
    assert wins(72) > 36
