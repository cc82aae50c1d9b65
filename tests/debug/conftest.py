from tests.matches.conftest import bot_match, clock, duel, player, rival

__all__ = ["bot_match", "clock", "duel", "player", "rival"]
