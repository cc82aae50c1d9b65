"""Each reason and remedy is checked against the events and frames of the two turns."""

from typing import get_args

import pytest
from msgspec.structs import replace

import engine
from engine import OPPONENT
from engine.coach import ERRORS, Fault, Merit, RemedyKind, other_turn, retrace, retries, retry
from engine.coach.faults import compare
from engine.model import OWN_TOWER, distance, mirror, on_map
from engine.model.events import Attack, Disabled, Hurt, Recall, Shielded, TowerHit
from engine.model.lane import ENEMY_TOWER
from tests.coach.reviewed import SEEDS, reviewed


class Facts:
    """One side of a turn."""

    def __init__(self, turn, side, foe=None):
        self.turn, self.side, self.choice = turn, side, turn.report.choice(side)
        self.was, self.now = turn.before.team(side), turn.after.team(side)
        self.foe = foe or Facts(turn, OPPONENT[side], self)
        self.hits = [each for each in self.events(Attack) if each.result == "hit"]
        self.cs = self.now.cs - self.was.cs
        self.controls = [each.control for each in self.events(Disabled) if not each.resisted]
        self.siege = sum(each.damage for each in self.events(TowerHit) if each.source == "champion")
        self.shielded = sum(each.amount for each in self.events(Shielded))
        self.by_foe = turn.report.damage_by(OPPONENT[side]) - self.shielded
        self.taken = self.by_foe + self.hurt("tower") + self.hurt("minions")
        self.is_recalling = any(each.stage in {"channel", "home"} for each in self.events(Recall))
        self.gap = distance(self.now.champion.at, mirror(turn.after.team(OPPONENT[side]).champion.at))
        outcome = turn.after.outcome
        self.win = outcome and outcome.winner == side and outcome.reason
        self.minions = sum(sum(wave.hp) for wave in self.now.waves)

    def events(self, kind):
        return [each for each in self.turn.report.events if isinstance(each, kind) and each.by == self.side]

    def hurt(self, source):
        return sum(each.damage for each in self.events(Hurt) if each.source == source)

    def attacked(self, action, **fields):
        attacks = (each for each in self.events(Attack) if each.action == action)
        return any(all(getattr(each, name) == value for name, value in fields.items()) for each in attacks)

    def minions_at_tower(self):
        frame = engine.frame(self.turn.after)
        tower_x = on_map(self.side, OWN_TOWER)[0]
        minions = frame.side(self.foe.side).minions
        # A wave's casters stand behind its head.
        return sum(abs(each.at[0] - tower_x) <= frame.tower_range + 6 for each in minions)

    def offered_next(self):
        return engine.choices(self.turn.after, self.side)

    def can_die_next(self):
        state = engine.view(self.turn.after, self.foe.side)
        pairs = (
            {self.side: own, self.foe.side: attack}
            for own in engine.choices(state, self.side)
            for attack in engine.choices(state, self.foe.side)
        )
        return any(not engine.resolve(state, **pair).after.team(self.side).champion.hp for pair in pairs)

    def spent(self, action, turns):
        slots = (
            slot
            for slot, ready in self.now.champion.ready_on.items()
            if ready != self.was.champion.ready_on.get(slot)
        )
        return action in self.choice and any(
            self.now.champion.ready_on[slot] == self.turn.after.turn + 1 + turns for slot in slots
        )


def about(shown, amount):
    """Sums of figures that were each rounded."""
    return abs(shown - amount) <= 2


def struck(r, bad, good, **fields):
    return (
        bad.foe.attacked(r.action, result="hit", **fields)
        and about(r.amount, bad.by_foe)
        and bad.by_foe > good.by_foe
    )


FAULTS = {
    "tower": lambda r, bad, good: (
        about(r.amount, bad.hurt("tower")) and bad.hurt("tower") > good.hurt("tower")
    ),
    "minions": lambda r, bad, _: about(r.amount, bad.hurt("minions")) and bad.hits,
    "controlled": lambda r, bad, good: r.detail in bad.controls and not good.controls,
    "marked": lambda r, bad, good: bad.foe.attacked(r.action, result="hit", damage=0) and not good.foe.hits,
    "no_cover": lambda r, bad, good: struck(r, bad, good, why="no_cover"),
    "past_cover": lambda r, bad, good: struck(r, bad, good, why="past_cover"),
    "undodged": lambda r, bad, good: struck(r, bad, good, delivery="skillshot"),
    "bad_dodge": lambda r, bad, good: struck(r, bad, good) and bad.choice == "MV_DODGE",
    "caught": lambda r, bad, good: struck(r, bad, good, why="caught"),
    "found": lambda r, bad, good: struck(r, bad, good) and bad.choice == "BUSH_IN",
    "stood": struck,
    "bad_trade": lambda r, bad, good: struck(r, bad, good) and bad.hits and bad.foe.taken < bad.taken,
    "exposed": lambda r, bad, good: struck(r, bad, good) and bad.events(Attack),
    "no_answer": lambda r, bad, _: about(r.amount, bad.by_foe) and bad.foe.hits and not bad.hits,
    "unshielded": lambda r, bad, good: (
        about(r.amount, bad.by_foe) and good.now.champion.hp > bad.now.champion.hp
    ),
    "blocked": lambda r, bad, _: bad.attacked(r.action, result="blocked"),
    "missed": lambda r, bad, _: bad.attacked(r.action, result="missed", why=r.detail) and not bad.hits,
    "wasted_spell": lambda r, bad, good: bad.spent(r.action, r.amount) and r.action not in good.choice,
    "unused_spell": lambda r, bad, good: good.attacked(r.action, result="hit") and r.action not in bad.choice,
    "wasted_skill": lambda r, bad, _: bad.spent(r.action, r.amount) and not bad.hits,
    "early_ultimate": lambda r, bad, _: bad.spent(r.action, r.amount) and r.action[0] == "R" and not bad.win,
    "last_hit": lambda r, bad, good: (bad.cs, good.cs) == (0, r.amount),
    "few_last_hits": lambda r, bad, good: 0 < r.amount == bad.cs < good.cs,
    "next_last_hit": lambda _, bad, __: "CS_SAFE" not in bad.offered_next(),
    "missed_win": lambda r, bad, good: good.win == r.detail and not bad.turn.after.outcome,
    "opening": lambda _, bad, good: good.hits and not bad.hits,
    "cooldown": lambda r, bad, good: (
        good.hits and not bad.hits and r.action not in engine.choices(bad.turn.before, bad.foe.side)
    ),
    "free_turn": lambda _, bad, good: (
        bad.foe.choice.startswith(("STUNNED", "CHARMED")) and good.hits and not bad.hits
    ),
    "no_control": lambda _, bad, good: good.foe.controls and not bad.foe.controls,
    "weak_attack": lambda r, bad, good: (
        bad.hits and about(r.amount, bad.foe.taken) and good.foe.taken > bad.foe.taken
    ),
    "no_bait": lambda _, bad, good: good.foe.hurt("tower") and not bad.foe.hurt("tower"),
    "kill_range": lambda r, bad, _: about(r.amount, bad.now.champion.hp / 1000) and bad.can_die_next(),
    "in_reach": lambda _, bad, good: set(bad.foe.offered_next()) - set(good.foe.offered_next()),
    "let_go": lambda r, bad, good: (
        about(r.amount, bad.foe.now.champion.hp / 1000) and good.foe.can_die_next()
    ),
    "off_the_wave": lambda _, bad, __: "CS_PUSH" not in bad.offered_next(),
    "wave_at_tower": lambda r, bad, _: (
        0 < r.amount <= bad.minions_at_tower() and bad.now.tower_hp / 1000 < bad.turn.after.goals.tower_hp
    ),
    "own_tower": lambda r, bad, _: about(r.amount, (bad.was.tower_hp - bad.now.tower_hp) / 1000),
    "siege": lambda _, bad, good: good.siege > bad.siege == 0,
    "free_farm": lambda r, bad, good: r.amount == bad.foe.cs > good.foe.cs,
    "free_recall": lambda _, bad, __: bad.foe.is_recalling,
    "recall": lambda r, bad, _: not bad.is_recalling and about(r.amount, bad.was.champion.hp / 1000),
    "wave": lambda _, bad, good: good.choice.startswith("CS_PUSH") and not bad.choice.startswith("CS_PUSH"),
    "overpush": lambda _, bad, __: bad.choice.startswith("CS_PUSH"),
    "too_near": lambda r, bad, good: r.amount == round(bad.gap) < good.gap,
    "too_far": lambda r, bad, good: r.amount == round(bad.gap) > good.gap,
    "position": lambda _, bad, good: abs(bad.gap - good.gap) < 4,
}
REMEDIES = {
    "wins": lambda r, _, good: good.win == r.detail,
    "avoids": lambda r, bad, good: (
        bad.foe.hits and not good.foe.hits and r.detail in [each.why for each in good.foe.events(Attack)]
    ),
    "shields": lambda r, _, good: about(r.amount, good.shielded),
    "spares": lambda r, bad, good: about(r.amount, bad.taken - good.taken),
    "survives": lambda r, bad, good: not bad.now.champion.hp and about(r.amount, good.now.champion.hp / 1000),
    "no_tower": lambda _, __, good: not good.hurt("tower"),
    "stays_free": lambda _, __, good: not good.controls,
    "deals": lambda r, bad, good: about(r.amount, good.foe.taken) and good.foe.taken > bad.foe.taken,
    "baits": lambda r, _, good: about(r.amount, good.foe.hurt("tower")),
    "burns": lambda _, __, good: any(buff.stat == "burn" for buff in good.foe.now.champion.buffs),
    "controls": lambda r, _, good: r.detail in good.foe.controls,
    "keeps": lambda _, bad, good: any(
        ready > good.now.champion.ready_on.get(slot, 0) for slot, ready in bad.now.champion.ready_on.items()
    ),
    "last_hits": lambda r, bad, good: r.amount == good.cs > bad.cs,
    "reaches_wave": lambda _, __, good: "CS_SAFE" in good.offered_next(),
    "out_of_kill_range": lambda _, __, good: not good.can_die_next(),
    "out_of_reach": lambda _, __, good: not {"ALL_IN", "AA_CHAMP"} & set(good.foe.offered_next()),
    "threatens_kill": lambda _, __, good: good.foe.can_die_next(),
    "on_the_wave": lambda _, __, good: "CS_PUSH" in good.offered_next(),
    "clears_tower": lambda r, bad, good: 0 < r.amount <= bad.minions_at_tower() > good.minions_at_tower(),
    "guards": lambda r, bad, good: about(r.amount, (good.now.tower_hp - bad.now.tower_hp) / 1000),
    "sieges": lambda r, _, good: about(r.amount, good.siege),
    "denies": lambda r, bad, good: r.amount == bad.foe.cs - good.foe.cs,
    "interrupts": lambda _, __, good: not good.foe.is_recalling,
    "recalls": lambda _, __, good: good.is_recalling,
    "thins_wave": lambda _, bad, good: good.foe.minions < bad.foe.minions,
    "holds_wave": lambda _, bad, good: good.foe.minions > bad.foe.minions,
    "farther": lambda r, _, good: r.amount == round(good.gap),
    "nearer": lambda r, _, good: r.amount == round(good.gap),
    "better_placed": lambda _, bad, good: good.turn.after != bad.turn.after,
}
MERITS = {
    "won": lambda r, me: me.win == r.detail,
    "baited": lambda r, me: about(r.amount, me.foe.hurt("tower")),
    "locked_down": lambda r, me: r.detail in me.foe.controls,
    "foiled": lambda r, me: me.foe.attacked(r.action, why=r.detail) and not me.foe.hits,
    "punished": lambda r, me: me.hits and about(r.amount, me.foe.taken),
    "traded": lambda r, me: me.hits and me.foe.hits and about(r.amount, me.foe.taken - me.taken),
    "sieged": lambda r, me: about(r.amount, me.siege),
    "farmed": lambda r, me: r.amount == me.cs,
}


def check_fault(reason, bad, good):
    assert FAULTS[reason.kind](reason, bad, good), (reason, bad.turn.report, good.turn.report)
    assert bool(reason.ending) == bool(bad.foe.win)
    assert (reason.ending == "kill") == bool(bad.foe.win and not bad.now.champion.hp)
    assert about(reason.amount if reason.kind == "tower" else reason.tower, bad.hurt("tower"))
    assert reason.detail not in {"hid", "evaded"} or not bad.foe.events(Attack)


def test_every_kind_has_a_check():
    assert [set(each) for each in (FAULTS, REMEDIES, MERITS)] == [
        set(get_args(each)) for each in (Fault, RemedyKind, Merit)
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_each_reason_is_true_of_its_turn(seed):
    for played, step, turn, side in reviewed(seed).sides():
        review, me = turn.side(side), Facts(played, side)
        if review.verdict in ERRORS:
            good = Facts(other_turn(step, played.before.patch, side, review.better), side)
            check_fault(review.reason, me, good)
            assert REMEDIES[review.remedy.kind](review.remedy, me, good), (
                review,
                played.report,
                good.turn.report,
            )
        elif review.verdict == "good_read":
            assert MERITS[review.reason.kind](review.reason, me), review


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_said_of_another_try_is_true_of_the_turn_shown(seed):
    for played, step, turn, side in reviewed(seed).sides():
        if turn not in retries(reviewed(seed).reviews, side):
            continue
        review, patch = turn.side(side), played.before.patch
        for option in review.options:
            tried = retry(step, patch, side, review, option.choice)
            me = Facts(tried.turn, side)
            if not tried.sound:
                better = engine.resolve(played.before, **{side: review.better, OPPONENT[side]: tried.reply})
                check_fault(tried.reason, me, Facts(better, side))
            elif tried.remedy:
                assert REMEDIES[tried.remedy.kind](tried.remedy, Facts(retrace(step, patch), side), me), tried


@pytest.mark.parametrize(("health", "kind"), [(1, "last_hit"), (0.4, "wave_at_tower")])
def test_a_wave_left_at_a_worn_tower_is_told_before_its_cs(health, kind):
    state = engine.new_match("brawl", engine.Loadout(champion="ahri", at=(8, 12)))
    wave = replace(state.red.waves[0], head=ENEMY_TOWER[0] - 12, hp=(40_000,) * 6)
    blue = replace(state.blue, waves=(), tower_hp=round(state.blue.tower_hp * health))
    state = replace(state, blue=blue, red=replace(state.red, waves=(wave,)))
    bad, good = (engine.resolve(state, choice, "RETREAT") for choice in ("RETREAT", "CS_PUSH+Q_CAST"))

    reason, remedy = compare(bad, good, "blue")

    assert reason.kind == kind
    check_fault(reason, Facts(bad, "blue"), Facts(good, "blue"))
    assert REMEDIES[remedy.kind](remedy, Facts(bad, "blue"), Facts(good, "blue"))
