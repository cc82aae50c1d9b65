"""Making a playable patch from balance data."""

from functools import cache
from importlib.resources import files

import msgspec

from engine.content import CONTENT
from engine.model.balance import Balance
from engine.model.errors import BalanceError, RuleError
from engine.model.patch import Patch
from engine.rules.setup import start


@cache
def shipped_patch() -> Patch:
    data = files("engine").joinpath("data/balance.toml").read_bytes()
    return Patch(msgspec.toml.decode(data, type=Balance), CONTENT)


def load_patch(data: bytes | str) -> Patch:
    try:
        patch = Patch(msgspec.json.decode(data, type=Balance), CONTENT)
        start(patch, None, None, None, "wave")
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BalanceError(str(error)) from error
    except RuleError as error:
        raise BalanceError(f"no match can start with the default spells and items: {error}") from error
    return patch


def dump_patch(patch: Patch) -> bytes:
    return msgspec.json.encode(patch.balance)
