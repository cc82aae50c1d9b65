"""A finished match as a JSON document. docs/replays.md describes the format."""

import msgspec

from engine import SIDES
from matches.state import records
from matches.state.card import Card, seat_name

FORMAT = "ib-lol-talk-replay"
VERSION = 1


def export(card: Card) -> bytes:
    match = card.match
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "version": VERSION,
            "code": match.code,
            "game_format": match.format,
            "patch": match.patch_id,
            "rated": match.rated,
            "finished_at": match.finished_at,
            "players": {
                side: {
                    "name": seat_name(seat),
                    "bot": seat.bot or None,
                    "champion": seat.champion,
                    "spells": seat.spells,
                }
                for side, seat in card.seats.items()
            },
            "result": {"winner": match.winner or None, "reason": match.reason},
            "turns": [
                {
                    "turn": record.report.turn,
                    "choices": {side: record.report.choice(side) for side in SIDES},
                    "timed_out": record.late,
                    "unseen": record.report.unseen,
                    "events": record.report.events,
                    "frame": record.frame,
                }
                for record in records.read(match.pk)
            ],
        }
    )
