"""Skill points and the shop."""

from math import floor

from django.utils.safestring import SafeString

import engine
from engine import Side, View
from engine.model.units import points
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


def base(language: str, view: View, side: Side) -> SafeString:
    """The shop, and after it the way back."""
    me = view.team(side).champion
    if not engine.is_shopping(view, side):
        return render("parts/spending.html#returning", turns=me.away)
    buyable = engine.buyable(view, side)
    return render(
        "parts/spending.html#shop",
        gold=floor(points(me.gold)),
        recommended=engine.recommended_item(view, side),
        items=[
            (
                name,
                item.price,
                story.ware(language, view.patch, name, me.level, me.stats(view.patch)),
                name in buyable,
                me.items.count(name),
            )
            for name, item in view.patch.balance.items.items()
        ],
    )
