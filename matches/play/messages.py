"""What a browser may send over a socket."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine import Side
from matches.core.commands import Command
from matches.core.presence import Arrive
from matches.core.refusals import RefusedError
from matches.core.spending import Buy, BuyRecommended, Learn, Sell, Undo
from matches.core.turns import KeepFarming, Surrender

MAX_LENGTH = 2000
_Id = Annotated[str, Meta(min_length=1, max_length=64)]
# "Q:2" asks for the second rank of Q, so that a repeated click cannot spend twice.
_Counted = Annotated[str, Meta(pattern=r"^\w{1,64}:[0-9]{1,6}\Z")]
# The number of the deal to make, for the same reason.
_Deal = Annotated[int, Meta(ge=1)]


class Message(Struct, frozen=True):
    """The turn that the sender was looking at, and exactly one of the other fields."""

    turn: int = 0
    choice: _Id | None = None
    preview: _Id | None = None
    learn: _Counted | None = None
    buy: _Counted | None = None
    sell: _Counted | None = None
    undo: _Deal | None = None
    buy_recommended: _Deal | None = None
    emote: _Id | None = None
    call: _Id | None = None
    do: Literal["farm", "stop", "surrender", "rematch", "here", "ping", "calls"] | None = None

    def command(self, side: Side) -> Command:
        """For all but a choice, a preview, an emote, calls and a rematch, which need more than this."""
        turn = self.turn
        name, _, number = (self.learn or self.buy or self.sell or "").partition(":")
        if self.learn:
            return Learn(side, turn, name, int(number))
        if name:
            return (Buy if self.buy else Sell)(side, turn, int(number), name)
        if deal := self.undo or self.buy_recommended:
            return (Undo if self.undo else BuyRecommended)(side, turn, deal)
        if self.do in {"farm", "stop"}:
            return KeepFarming(side, turn, self.do == "farm")
        return Surrender(side) if self.do == "surrender" else Arrive(side)


# Form fields arrive as text, which only the lax mode reads as numbers.
_decoder = msgspec.json.Decoder(Message, strict=False)


def parse(text: str | None) -> Message:
    if text is not None and len(text) > MAX_LENGTH:
        raise RefusedError("oversized")
    try:
        message = _decoder.decode(text or "")
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusedError("malformed") from error
    _turn, *fields = msgspec.structs.astuple(message)
    if fields.count(None) != len(fields) - 1:
        raise RefusedError("malformed")
    return message
