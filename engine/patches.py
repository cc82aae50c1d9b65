"""Making a playable patch from balance data."""

from functools import cache
from importlib.resources import files

import msgspec

from engine.content import CONTENT
from engine.model.balance import Balance
from engine.model.errors import BalanceError
from engine.model.patch import Patch


@cache
def shipped_patch() -> Patch:
    data = files("engine").joinpath("data/balance.toml").read_bytes()
    return Patch(msgspec.toml.decode(data, type=Balance), CONTENT)


def load_patch(data: bytes | str) -> Patch:
    try:
        return Patch(msgspec.json.decode(data, type=Balance), CONTENT)
    except msgspec.DecodeError as error:
        raise BalanceError(str(error)) from error


def dump_patch(patch: Patch) -> bytes:
    return msgspec.json.encode(patch.balance)
