from tests.replay.conftest import bot_match, clock, duel, finished, player, rival

__all__ = ["bot_match", "clock", "duel", "finished", "player", "rival"]
