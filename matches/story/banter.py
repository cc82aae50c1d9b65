"""The words of a bot's remarks. `core/remarks.py` decides when it makes one."""

from zlib import crc32

from engine import Side
from engine.model import Winner
from matches.core.remarks import Remarks
from matches.story.book import book


def remark(language: str, remarks: Remarks, seed: str) -> str | None:
    """A topic's wordings are used in turn, and `seed` picks the first."""
    if not (topic := remarks.topic):
        return None
    lines = book(language).entries[f"bots.{remarks.character}.lines.{topic}"]
    number = crc32(f"{seed}{topic}".encode()) + remarks.said.get(topic, 0)
    return lines[number % len(lines)].fill({"count": remarks.run})


def last_word(language: str, character: str, side: Side, winner: Winner | None, seed: str) -> str | None:
    topic = winner and ("draw" if winner == "draw" else "won" if winner == side else "lost")
    return remark(language, Remarks(character, side, topic), seed)
