"""Skill points."""

from django.utils.safestring import SafeString

import engine
from engine import Side, View
from matches import story
from matches.screen.fragments import fill_template, joined

NOTHING_TO_LEARN = SafeString('<div id="learn" hidden></div>')


def learn(language: str, view: View, side: Side) -> SafeString:
    if not (slots := engine.learnable(view, side)):
        return NOTHING_TO_LEARN
    me, patch = view.team(side).champion, view.patch
    stats, form = me.stats(patch), me.form
    recommended, skills = engine.recommended_skill(view, side), []
    for slot in slots:
        rank = me.ranks.get(slot, 0) + 1
        tip = story.skill_tip(language, patch, me.id, slot, rank=rank, level=me.level, stats=stats, form=form)
        skills.append(
            fill_template(
                language,
                "parts/spending.html#skill",
                (("champion", me.id), ("slot", slot), ("key", story.skill_key(slot, form))),
                rank=rank,
                name=tip.name.partition(" / ")[0],
                text=tip.text,
                recommended=slot == recommended,
            )
        )
    points = me.skill_points > 1 and me.skill_points
    return fill_template(
        language, "parts/spending.html#learn", skills=joined(skills), points=points, at_base=me.away
    )
