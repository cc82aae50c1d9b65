import re
import threading

from django.db import connection

import engine
from engine.bots import Decision
from matches import service
from matches.refusals import RefusedError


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


def begin(room, arriving=engine.SIDES):
    for seat in room.seats.filter(ready=False):
        service.take_seat(match_id=room.pk, player=seat.player, spells=("flash", "ignite"))
    for side in arriving:
        service.arrive(match_id=room.pk, side=side)
    room.refresh_from_db()
    return room


def choose(match, **choices):
    """For example `choose(match, blue="PRESS")`."""
    turn = service.current_play(match.pk).open_turn
    return [
        service.choose(match_id=match.pk, side=side, turn=turn, choice=each) for side, each in choices.items()
    ][-1]


def at_once(*actions):
    """Run each in a thread with its own connection. Returns "done", or the reason of a refusal, for each."""
    barrier, outcomes = threading.Barrier(len(actions)), [None] * len(actions)

    def run(index):
        barrier.wait()
        try:
            actions[index]()
            outcomes[index] = "done"
        except RefusedError as refusal:
            outcomes[index] = refusal.reason
        finally:
            connection.close()

    threads = [threading.Thread(target=run, args=[index]) for index in range(len(actions))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return outcomes


def ticked(response):
    """The name and value of each radio button and checkbox that is on."""
    found = re.findall(r'<input [^>]*name="(\w+)" value="(\w*)"[^>]* checked', response.text)
    assert found
    return found
