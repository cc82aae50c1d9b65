"""What the coach says, from the phrase books' `coach` section. All of it is plain text."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from engine import Patch, Side
from engine.coach import ERRORS, Reason, Remedy, Retry, SideReview, TurnReview, costliest_fault, key_moments
from engine.model import BASIC_ATTACK
from matches import story
from matches.story.book import book
from matches.story.phrase import Value

VERDICTS = {
    "forced": _("No choice"),
    "late": _("Timed out"),
    "decided": _("Already decided"),
    "lucky": _("Lucky gamble"),
    "sound": _("Sound play"),
    "good_read": _("Good read"),
    "outread": _("Outread"),
    "gamble": _("Gamble"),
    "mistake": _("Mistake"),
}
# A player who gives up or runs out of time with this chance is told that the match was still open.
_STILL_OPEN = 30
# A fall of this many points is admitted, though it is too small for a verdict.
_SLIP = 3
_MANY_SKIPPED = 3
# The reasons whose action is the player's own, and not the opponent's.
_OWN_ACTIONS = ("blocked", "missed", "wasted_spell", "unused_spell", "wasted_skill", "early_ultimate")


class Said(NamedTuple):
    happened: str
    instead: str = ""
    lesson: str = ""


class Coach:
    """Speaks to the player of `champion`, who faced `foe`."""

    def __init__(self, language: str, patch: Patch | None, champion: str, foe: str) -> None:
        self.language, self.patch, self.champion, self.foe = language, patch, champion, foe
        self.book = book(language)
        name = story.champion_name(language, foe)
        self.foe_name = self.book.say("coach.mirror", champion=name) if foe == champion else name

    def verdict(self, turn: TurnReview, side: Side) -> Said:
        review = turn.side(side)
        names, reason = self._names(review, review.choice, review.reply), review.reason
        if reason is None:
            before, after = turn.chances(side)
            key = "slip" if review.verdict == "sound" and before - after >= _SLIP else review.verdict
            return Said(self._say(f"verdicts.{key}", turn.turn, **names))
        section = "faults" if review.verdict in ERRORS else "merits"
        happened = self._happened(section, reason, names, review.repeat)
        lesson = self._lesson(section, reason, review.repeat)
        if not (review.better and review.remedy):
            return Said(happened, lesson=lesson)
        if review.timed_out:
            happened = f"{self._say('timed_out', **names)} {happened}"
        elif review.verdict == "outread" and reason.is_needless_evasion:
            happened = f"{self._say('no_attack_came')} {happened}"
        elif review.hoped_for:
            is_calm = self._attacks(review.reply) and not self._attacks(review.hoped_for)
            hoped = self._quoted(self.reply_name(review, review.hoped_for))
            happened += " " + self._say("hoped_for_calm" if is_calm else "hoped_for", hoped=hoped)
        frame = "instead_of_guess" if review.verdict == "outread" else "instead"
        return Said(happened, self._instead(frame, review, review.better, review.remedy, names), lesson)

    def task(self, review: SideReview) -> str:
        """The question that a turn of `retries` puts."""
        key = "tasks.guess" if review.verdict == "outread" else "tasks.choice"
        return self._say(key, **self._names(review, review.choice, review.reply))

    def retry(self, review: SideReview, retry: Retry) -> Said:
        """A failed try does not give the better choice away. A sound one has its own lesson, since another
        sound choice may teach the opposite."""
        names, reason = self._names(review, retry.choice, retry.reply), retry.reason
        if not retry.sound:
            opening = self._say("retries.against", **names)
            return Said(f"{opening} {self._happened('faults', reason, names, 0)}" if reason else opening)
        lesson = self._lesson("faults" if retry.remedy else "merits", reason, 0) if reason else ""
        if retry.remedy:
            return Said(
                self._instead("retries.sound", review, retry.choice, retry.remedy, names), lesson=lesson
            )
        return Said(self._say("retries.also_sound", **names), lesson=lesson)

    def choice_name(self, review: SideReview, choice: str) -> str:
        """As the menu had it on that turn."""
        return self._name(self.champion, choice, review.places[0])

    def reply_name(self, review: SideReview, reply: str) -> str:
        return self._name(self.foe, reply, review.places[1])

    def summary(self, turns: list[TurnReview], side: Side, result: str, reason: str) -> str:
        """`result` is win, loss or draw, and `reason` is how the match ended."""
        last, moments = turns[-1], key_moments(turns, side)
        chance = last.chances(side)[1]
        key = "draw" if result == "draw" else f"{result}.{reason}"
        said = [self._say(f"summaries.{key}", turn=last.turn, chance=chance)]
        recurring, skipped = costliest_fault(turns, side), sum(each.side(side).skipped_cs for each in turns)
        if result == "win":
            reads = (each.turn for each in moments if each.side(side).verdict == "good_read")
            said += [self._say("summaries.best_read", turn=turn) for turn in reads]
        elif result == "loss" and chance >= _STILL_OPEN:
            said.append(self._say("summaries.still_open"))
        elif reason in {"cs", "turn_limit"} and skipped >= _MANY_SKIPPED:
            said.append(self._say("summaries.skipped_cs", count=skipped))
        elif len(recurring) > 1 and (fault := recurring[0].side(side).reason):
            name = self.fault_name(fault.kind)
            said.append(self._say("summaries.recurring", count=len(recurring), fault=name))
        elif recurring and (fault := moments[0].side(side).reason):
            name = self.fault_name(fault.kind)
            said.append(self._say("summaries.turning_point", turn=moments[0].turn, fault=name))
        return " ".join(said)

    def fault_name(self, kind: str) -> str:
        return self._say(f"faults.{kind}.name")

    def _lesson(self, section: str, reason: Reason, wording: int) -> str:
        # A player who has been told twice not to evade for nothing hears what the turn was for.
        if reason.is_needless_evasion and wording < 2:
            return self._say(f"lessons.{reason.detail}", wording)
        kind = reason.kind if reason.is_needless_evasion else reason.lesson
        return self._say(f"{section}.{kind}.lesson", wording)

    def _happened(self, section: str, reason: Reason, names: dict[str, str], wording: int) -> str:
        """A reason's detail may have a sentence of its own."""
        key = f"{section}.{reason.kind}.{reason.detail}"
        key = key if f"coach.{key}" in self.book else f"{section}.{reason.kind}.told"
        action = self._action(self.champion if reason.kind in _OWN_ACTIONS else self.foe, reason.action)
        control = self._control(reason.detail)
        said = [self._say(key, wording, amount=reason.amount, action=action, control=control, **names)]
        if reason.tower:
            said.append(self._say("tower_too", amount=reason.tower))
        if reason.ending:
            said.append(self._say(f"endings.{reason.ending}"))
        elif reason.kind in {"blocked", "missed"} and reason.amount:
            said.append(self._say("faults.missed.cooldown", amount=reason.amount))
        return " ".join(said)

    def _instead(
        self, frame: str, review: SideReview, better: str, remedy: Remedy, names: dict[str, str]
    ) -> str:
        key = f"remedies.{remedy.kind}"
        key = key if f"coach.{key}" in self.book else f"{key}.{remedy.detail}"
        kept = self._action(self.champion, remedy.detail) if remedy.kind == "keeps" else ""
        clause = self._say(key, amount=remedy.amount, control=self._control(remedy.detail), action=kept)
        return self._say(frame, better=self._quoted(self.choice_name(review, better)), remedy=clause, **names)

    def _names(self, review: SideReview, choice: str, reply: str) -> dict[str, str]:
        return {
            "choice": self._quoted(self.choice_name(review, choice)),
            "reply": self._quoted(self.reply_name(review, reply)),
        }

    def _name(self, champion: str, choice: str, place: str) -> str:
        in_bush, away = place == "bush", place == "away"
        return story.choice_words(
            self.language, champion, choice, in_bush=in_bush, away=away, patch=self.patch
        ).name

    def _quoted(self, name: str) -> str:
        return self._say("quoted", name=name)

    def _attacks(self, reply: str) -> bool:
        return story.choice_words(self.language, self.foe, reply, patch=self.patch).group == "attack"

    def _action(self, champion: str, action: str) -> str:
        if action == BASIC_ATTACK:
            return self._say("basic_attack")
        return action and story.action_name(self.language, champion, action, self.patch)

    def _control(self, detail: str) -> str:
        return self._say(f"controls.{detail}") if f"coach.controls.{detail}" in self.book else ""

    def _say(self, key: str, wording: int = 0, /, **values: Value) -> str:
        wordings = self.book.entries[f"coach.{key}"]
        return wordings[wording % len(wordings)].fill({"b": self.foe_name, **values})
