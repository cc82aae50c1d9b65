"""A preview's rows in words: which replies each stands for, and why it ends as it does."""

from collections.abc import Sequence

from msgspec import Struct

from engine import Patch, Preview, Reply
from matches.story.book import book
from matches.story.menu import choice_words, split_choice

# The letters that fit a line of the replies' column on the narrowest phone.
_LETTERS = {"ko": 9, "en": 16}
_LINES = 5


class RowWords(Struct, frozen=True):
    """`replies` names those that fit, `more` counts the rest, and `everyone` names them all."""

    replies: str
    more: str
    everyone: str
    reason: str


class PreviewWords(Struct, frozen=True):
    rows: list[RowWords]
    note: str
    cost: str
    headings: dict[str, str]


def preview_words(language: str, patch: Patch, me: str, foe: str, preview: Preview) -> PreviewWords:
    """`me` and `foe` are champions."""
    words, rows = book(language), []
    room = _LETTERS[language] * (_LINES // len(preview.rows))
    for row in preview.rows:
        names = [_name(language, patch, foe, reply) for reply in _distinct(row.replies)]
        count = max(n for n in range(1, len(names) + 1) if n == 1 or len(", ".join(names[:n])) <= room)
        everyone = ", ".join(names)
        reason = words.say(f"preview.reasons.{row.result.reason}", amount=row.result.amount)
        if len(preview.rows) == 1 and len(names) > 1:
            rows.append(RowWords(words.say("preview.anything"), "", everyone, reason))
        else:
            more = words.say("preview.more", count=len(names) - count) if count < len(names) else ""
            rows.append(RowWords(", ".join(names[:count]), more, everyone, reason))
    note = ""
    if preview.doubt:
        note = words.say(f"preview.doubts.{preview.doubt}")
    elif preview.left_out:
        note = words.say("preview.left_out")
    resource = words.say(f"resources.{patch.balance.champions[me].resource}") if preview.cost else ""
    cost = resource and words.say("preview.cost", cost=preview.cost, resource=resource)
    return PreviewWords(rows, note, cost, words.section("preview.headings"))


def _distinct(replies: Sequence[Reply]) -> list[Reply]:
    """Without those that add a self-cast or a skill point to another of the row, and end the same."""
    plain = {reply.choice for reply in replies if not reply.learn}
    return [
        reply
        for reply in replies
        if not (reply.learn and reply.choice in plain)
        and not ("+" in reply.choice and split_choice(reply.choice)[0] in plain)
    ]


def _name(language: str, patch: Patch, foe: str, reply: Reply) -> str:
    name = choice_words(language, foe, reply.choice, patch=patch).name.replace(" + ", "+")
    return f"{name}↑" if reply.learn else name
