import asyncio

from channels.db import database_sync_to_async
from django.utils import translation

from matches.live.sockets import SiteConsumer, open_sockets
from matches.lobby.listing import Listing, banner
from matches.lobby.whereabouts import Place, places_of


class LobbyConsumer(SiteConsumer):
    """Asks the database nothing itself, so that a crowd arriving at once costs no more than one viewer."""

    _shown: dict[str, str] | None = None

    async def opened(self) -> None:
        """The next pulse sends everything."""

    async def show(self, parts: dict[str, str]) -> None:
        if parts == self._shown:
            return
        shown, self._shown = self._shown or {}, parts
        changed = "".join(html for name, html in parts.items() if shown.get(name) != html)
        if changed and self in open_sockets:
            await self.say(changed)
            await asyncio.sleep(0)  # A crowd in the lobby must not hold up the matches.


async def refresh_lobby() -> None:
    viewers = [each for each in open_sockets if isinstance(each, LobbyConsumer)]
    if not viewers:
        return
    lists, places = await database_sync_to_async(_look)(
        {each.language for each in viewers}, {each.user_id for each in viewers if each.user_id}
    )
    for viewer in viewers:
        way_back = banner(viewer.language, places.get(viewer.user_id))
        await viewer.show(lists[viewer.language] | {"banner": way_back})


def _look(
    languages: set[str], player_ids: set[int]
) -> tuple[dict[str, dict[str, str]], dict[int | None, Place]]:
    listing, lists = Listing(), {}
    for language in languages:
        with translation.override(language):
            lists[language] = listing.parts()
    return lists, places_of(player_ids)
