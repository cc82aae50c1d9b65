"""The spectators' screen: a match is drawn once for all who watch it in one language."""

from weakref import WeakValueDictionary

from engine import Side
from matches.core.setup import MatchSetup
from matches.core.state import MatchState
from matches.screen.screen import Screen

# A socket that falls further behind is sent the whole screen.
_STEPS_KEPT = 8


class _SharedScreen:
    """`steps` has, for a recent revision, the next one that was drawn and the fragments that lead to it."""

    def __init__(self, screen: Screen, play: MatchState) -> None:
        screen.update(play)
        self.screen, self.play = screen, play
        self.steps: dict[int, tuple[int, str]] = {}
        self._whole = ""

    def advance(self, play: MatchState) -> None:
        self.steps[self.play.revision] = play.revision, self.screen.update(play)
        self.play, self._whole = play, ""
        if len(self.steps) > _STEPS_KEPT:
            del self.steps[min(self.steps)]

    def whole(self) -> str:
        self._whole = self._whole or self.screen.everything_so_far()
        return self._whole + self.screen.time_left(self.play)


_shared: WeakValueDictionary[tuple[int, str], _SharedScreen] = WeakValueDictionary()


class SpectatorScreen(Screen):
    """One socket's position in a shared screen, which lives as long as any socket uses it."""

    def __init__(self, setup: MatchSetup, language: str) -> None:
        super().__init__(setup, None, language)
        self._shared: _SharedScreen | None = None
        self._revision = -1

    def update(self, play: MatchState) -> str:
        shared = self._shared = self._shared or self._join(play)
        if play.revision > shared.play.revision:
            shared.screen.next_steps = self.next_steps
            shared.advance(play)
        html = ""
        while self._revision < play.revision:
            if self._revision not in shared.steps:
                self._revision = shared.play.revision
                return shared.whole()
            self._revision, step = shared.steps[self._revision]
            html += step
        return html

    def _join(self, play: MatchState) -> _SharedScreen:
        key = self.setup.match.pk, self.language
        if not (shared := _shared.get(key)):
            screen = Screen(self.setup, None, self.language)
            screen.next_steps = self.next_steps
            shared = _shared[key] = _SharedScreen(screen, play)
        return shared


def live_screen(setup: MatchSetup, side: Side | None, language: str) -> Screen:
    return Screen(setup, side, language) if side else SpectatorScreen(setup, language)
