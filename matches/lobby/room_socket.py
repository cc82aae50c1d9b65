from channels.db import database_sync_to_async
from django.utils import translation

from matches import service
from matches.core.models import Match
from matches.core.setup import MatchSetup
from matches.core.topics import match_topic
from matches.lobby.rooms import is_open_to, seats_fragment
from matches.play.sockets import NOT_FOUND, MatchWatcher, open_sockets
from matches.screen.fragments import go_to


class RoomConsumer(MatchWatcher):
    """Shows who is in a room, and sends the page on when the match begins or the room closes."""

    hosting = False
    _shown: object = None

    async def opened(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        self.match_id = await Match.objects.filter(code=code).values_list("pk", flat=True).afirst() or 0
        self.listen(match_topic(self.match_id))
        await self._refresh()

    async def changed(self) -> None:
        if self.match_id:  # A notification about the player can come before the room is found.
            await self._refresh()

    async def _refresh(self) -> None:
        revision, facts, html = await database_sync_to_async(self._look)()
        if not revision:
            await self.hang_up(NOT_FOUND)
        elif revision > self.revision:
            self.revision = revision
            if facts != self._shown:  # A new pick is secret, so it sends the other side nothing.
                self._shown = facts
                await self.say(html)

    def _look(self) -> tuple[int, object, str]:
        """Return the room's revision, what this viewer can see of it, and that as a fragment."""
        match = Match.objects.defer("play").filter(pk=self.match_id).first()
        if match is None:
            return 0, None, ""
        setup = MatchSetup.of(match) if match.is_room else None
        if not (setup and is_open_to(setup, self.user_id)):
            sound = "start" if match.status == Match.Status.PLAYING else ""
            return match.revision, match.status, go_to(match.get_absolute_url(), sound=sound)
        side = setup.side_of(self.user_id)
        self.hosting = side is not None and match.status == Match.Status.WAITING
        seats = [
            (seat.player_id, seat.ready, each == side and seat.champion) for each, seat in setup.seats.items()
        ]
        # An outage moves a ready room's deadline, which is shown.
        deadline = match.deadline if match.status == Match.Status.READY else None
        facts = match.format, match.turn_seconds, match.best_of, deadline, seats
        with translation.override(self.language):
            return match.revision, facts, seats_fragment(setup, side)


async def note_present_hosts() -> None:
    if hosted := {each.match_id for each in open_sockets if isinstance(each, RoomConsumer) and each.hosting}:
        await database_sync_to_async(service.keep_rooms_open)(match_ids=hosted)
