import engine
from engine.bots import Decision
from matches import service


def play(match, blue, red="WAIT"):
    """One turn of a bot match, with the bot's choice dictated. A tuple takes the first that is offered."""
    current = service.current_play(match.pk)
    state = current.state.under(engine.shipped_patch())

    def pick(wanted, side):
        options = (wanted,) if isinstance(wanted, str) else wanted
        return next(
            choice for choice in (*options, "CS_SAFE", "WAIT") if choice in engine.choices(state, side)
        )

    return service.choose(
        match_id=match.pk,
        side="blue",
        turn=current.open_turn,
        choice=blue and pick(blue, "blue"),
        bot_decision=Decision(pick(red, "red")),
    )


def farm_to_the_end(match):
    while not (current := play(match, "CS_SAFE", "MV_DODGE")).ending:
        pass
    return current
