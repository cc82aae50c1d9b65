"""Stages for the engine's tests, and random play through them."""

from random import Random

import msgspec

from engine.bots import Decision
from engine.challenges.conditions import KINDS, Condition
from engine.challenges.run import Run
from engine.challenges.stage import Stage
from engine.model.lane import BLUE
from engine.patches import shipped_patch
from engine.rules.growth import learn, learnable

PATCH = shipped_patch()


def condition(text):
    """As in "kill", "within 5" or "land 2 Q1_CAST"."""
    kind, amount, action = [*text.split(), "", ""][:3]
    return Condition(kind, int(amount or 0), action)


def stage(goal="kill", *stars, turns=10, bot="habit:WAIT", script=(), menu=(), handicap=None, **scenario):
    terms = {
        "goal": msgspec.to_builtins(condition(goal)),
        "stars": [msgspec.to_builtins(condition(star)) for star in stars],
        "turn_limit": turns,
        "menu": menu,
        "handicap": handicap,
    }
    opponent = {"bot": bot, "script": script}
    return msgspec.convert(
        {"scenario": {"format": "quick", **scenario}, "opponent": opponent, "terms": terms}, Stage
    )


def random_stage(seed, turns=14):
    """Its goal is out of reach, so that play goes on to the end."""
    random = Random(seed)
    blue, red = (
        {
            "champion": random.choice(sorted(PATCH.balance.champions)),
            "spells": random.sample(["flash", "ignite", "barrier"], 2),
            "level": random.choice([1, 3, 5, 9]),
            "cs": random.choice([0, 27]),
            "hp": random.choice([None, None, 200]),
            "tower_hp": random.choice([None, 150]),
        }
        for _ in range(2)
    )
    blue["at"] = random.choice([None, None, (30, 4), (45, 12)])
    return stage(
        "damage 99999",
        turns=turns,
        bot=random.choice(["random", "habit:RETREAT", "habit:ALL_IN"]),
        handicap=random.choice(
            [
                None,
                {"kind": "sealed", "part": random.choice([blue["spells"][0].upper(), "ALL_IN", "AA_TOWER"])},
            ]
        ),
        menu=random.choice([(), (), ("AA_TOWER", "CS_PUSH", "PRESS"), ("CS_SAFE", "AA_CHAMP", "BUSH_IN")]),
        minions=random.choice(["wave", "wave", "none"]),
        blue=blue,
        red=red,
    )


def random_play(played, seed):
    """The run after each turn of a player who has a favourite choice."""
    random, run = Random(seed), Run.start(played, PATCH)
    favourites = random.choice([(), ("AA_TOWER", "CS_PUSH"), ("CS_SAFE", "WAIT"), ("ALL_IN",), ("FLASH",)])
    while not run.verdict:
        state, learned = run.state, ()
        while slots := learnable(state, BLUE):
            learned += (random.choice(slots),)
            state = learn(state, BLUE, learned[-1])
        offered = played.terms.offered(state)
        choice = next((each for each in favourites if each in offered), random.choice(offered))
        run = run.after(Decision(choice, learned), run.reply())
        yield run


def feats_done(run):
    """Each feat that is met, at the most that it could have asked."""
    asked = [Condition(name) for name, kind in KINDS.items() if kind.is_feat and not kind.takes_action]
    asked += [Condition("land", action=action) for action in sorted(set(run.progress.landed))]
    return [
        Condition(each.kind, count * KINDS[each.kind].takes_amount, each.action)
        for each in asked
        if (count := int(each.count(run.progress, run.state)))
    ]
