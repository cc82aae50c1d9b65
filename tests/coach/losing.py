from accounts.models import User
from matches import service
from tests.matches.steps import play


def lose_under_the_tower():
    """Blue walks into the tower's fire until it dies, while red farms."""
    player = User.objects.create_guest()
    match = service.start_bot_match(player=player, bot="easy", game_format="quick", spells=("flash", "heal"))
    while not play(match, ("AA_TOWER", "ALL_IN", "PRESS"), ("RETREAT", "CS_SAFE")).ending:
        pass
    match.refresh_from_db()
    return match
