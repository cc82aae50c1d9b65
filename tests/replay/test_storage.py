import engine
from matches import service
from matches.core.turns import Surrender
from tests.matches.steps import play

TURNS = 200


def test_a_long_match_is_stored_in_under_200_kb(player):
    match = service.start_bot_match(
        player=player, bot="easy", game_format="standard", spells=("flash", "heal")
    )
    for turn in range(TURNS):
        # A last hit on every other turn keeps both short of the CS that wins.
        choice = ("CS_SAFE", "WAIT") if turn % 2 else ("MV_DODGE", "WAIT")
        play(match, choice, choice)
    service.carry_out(match.pk, Surrender(engine.BLUE))
    match.refresh_from_db()

    stored = len(match.play) + sum(map(len, match.turns.values_list("record", flat=True)))

    print(f"{stored} bytes for {match.turns_played} turns")
    assert match.turns_played == TURNS
    assert stored < 200_000
