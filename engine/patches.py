"""Making a playable patch from balance data."""

from functools import cache

import msgspec

from engine.checks import loaded
from engine.content import shipped_document
from engine.model.errors import BalanceError
from engine.model.patch import Patch


@cache
def shipped_patch() -> Patch:
    return loaded(shipped_document())


def load_patch(data: bytes | str) -> Patch:
    try:
        document = msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BalanceError(str(error)) from error
    return loaded(document)


def dump_patch(patch: Patch) -> bytes:
    return msgspec.json.encode(patch.balance)
