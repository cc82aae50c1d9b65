import pytest

from tests.matches.conftest import bot_match, clock, duel, player, rival
from tests.replay.steps import hide_and_seek

__all__ = ["bot_match", "clock", "duel", "player", "rival"]


@pytest.fixture
def finished(bot_match):
    return hide_and_seek(bot_match)
