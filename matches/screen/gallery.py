"""Spectators: a match is drawn once for all who watch it in one language."""

from weakref import WeakValueDictionary

from engine import Side
from matches.screen.screen import Screen
from matches.state.card import Card
from matches.state.play import Play

# A socket that falls further behind is sent the whole screen.
_STEPS_KEPT = 8


class _Gallery:
    """`steps` has, for a recent revision, the next one that was drawn and the fragments that lead to it."""

    def __init__(self, screen: Screen, play: Play) -> None:
        screen.update(play)
        self.screen, self.play = screen, play
        self.steps: dict[int, tuple[int, str]] = {}
        self._whole = ""

    def advance(self, play: Play) -> None:
        self.steps[self.play.revision] = play.revision, self.screen.update(play)
        self.play, self._whole = play, ""
        if len(self.steps) > _STEPS_KEPT:
            del self.steps[min(self.steps)]

    def whole(self) -> str:
        self._whole = self._whole or self.screen.again()
        return self._whole + self.screen.time_left(self.play)


_galleries: WeakValueDictionary[tuple[int, str], _Gallery] = WeakValueDictionary()


class SpectatorScreen(Screen):
    """One socket's place in a gallery, which lasts as long as somebody is in it."""

    def __init__(self, card: Card, language: str) -> None:
        super().__init__(card, None, language)
        self._gallery: _Gallery | None = None
        self._revision = -1

    def update(self, play: Play) -> str:
        gallery = self._gallery = self._gallery or self._join(play)
        if play.revision > gallery.play.revision:
            gallery.screen.sequel = self.sequel
            gallery.advance(play)
        html = ""
        while self._revision < play.revision:
            if self._revision not in gallery.steps:
                self._revision = gallery.play.revision
                return gallery.whole()
            self._revision, step = gallery.steps[self._revision]
            html += step
        return html

    def _join(self, play: Play) -> _Gallery:
        key = self.card.match.pk, self.language
        if not (gallery := _galleries.get(key)):
            screen = Screen(self.card, None, self.language)
            screen.sequel = self.sequel
            gallery = _galleries[key] = _Gallery(screen, play)
        return gallery


def live_screen(card: Card, side: Side | None, language: str) -> Screen:
    return Screen(card, side, language) if side else SpectatorScreen(card, language)
