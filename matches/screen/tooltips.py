"""The tooltips of a side's skills and spells. Without a patch, they have names but no numbers."""

from functools import lru_cache

from django.utils.safestring import SafeString

from engine import Patch
from engine.model import stats_of
from matches import story
from matches.screen.fragments import fill_template, joined
from matches.screen.pieces import Piece
from matches.story.book import book


@lru_cache(maxsize=1024)
def kit_tips(
    language: str,
    patch: Patch | None,
    seat: str,
    champion: str,
    form: str,
    level: int,
    ranks: tuple[tuple[str, int], ...],
    spells: tuple[str, ...],
    items: tuple[str, ...],
) -> Piece:
    ranks = (("P", 1), *ranks)
    if patch:
        own = stats_of(patch, champion, level, items, (), form)
        texts = {
            slot: story.skill_tip(
                language, patch, champion, slot, rank=rank, level=level, stats=own, form=form
            )
            for slot, rank in ranks
        }
        texts |= {spell: story.spell_tip(language, patch, spell, level) for spell in spells}
    else:
        keys = {slot: story.skill_key(slot, form) for slot, _ in ranks}
        texts = {slot: story.Tip(skill_name(language, champion, key), "") for slot, key in keys.items()}
        texts |= {spell: story.Tip(spell_name(language, spell), "") for spell in spells}
    tips = tuple(Piece(_tip, (language, seat, key, tip)) for key, tip in texts.items())
    return Piece(_tip_store, (language, seat), tips)


def _tip_store(language: str, seat: str, *tips: str) -> SafeString:
    return fill_template(language, "parts/status.html#tips", seat=seat, tips=joined(tips))


def _tip(language: str, seat: str, key: str, tip: story.Tip) -> SafeString:
    return fill_template(
        language, "parts/status.html#kit-tip", seat=seat, key=key, name=tip.name, text=tip.text
    )


def skill_name(language: str, champion: str, key: str) -> str:
    return book(language).say(f"{champion}.skills.{key}.name")


def spell_name(language: str, spell: str) -> str:
    return book(language).say(f"spells.{spell}.name")
