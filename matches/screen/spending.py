"""Skill points."""

from django.utils.safestring import SafeString

import engine
from engine import Side, View
from matches import story
from matches.screen.fragments import render

NOTHING_TO_LEARN = SafeString('<div id="learn" hidden></div>')


def learn(language: str, view: View, side: Side) -> SafeString:
    if not (slots := engine.learnable(view, side)):
        return NOTHING_TO_LEARN
    me, patch = view.team(side).champion, view.patch
    skills = []
    for slot in slots:
        rank = me.ranks.get(slot, 0) + 1
        tip = story.skill_tip(language, patch, me.id, slot, rank=rank, level=me.level, stats=me.stats(patch))
        skills.append((slot, rank, tip.name.partition(" / ")[0], tip))
    return render(
        "parts/spending.html#learn",
        champion=me.id,
        skills=skills,
        points=me.skill_points,
        at_base=me.away,
        recommended=engine.recommended_skill(view, side),
    )
