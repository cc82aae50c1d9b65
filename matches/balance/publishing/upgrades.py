"""What a start of the site does with the shipped data, which a new version may have changed."""

from contextlib import suppress

import msgspec

import engine
from accounts.models import User
from matches.balance import draft
from matches.balance.changes import changes_between
from matches.balance.keyed import Rows, as_sheets, owners, rows_of, without_uses_of
from matches.balance.merging import Decisions, Difference, Merge, merge
from matches.balance.models import Draft, Edit
from matches.balance.published import stored_sheets
from matches.balance.publishing.service import live_release, release_next
from matches.balance.tables import Sheets, document_of, sheets_of
from matches.balance.tables.by_format import Build, Modifier
from matches.balance.tables.champions import Champion
from matches.balance.tables.lane import Format
from matches.balance.tables.shop import Item, Rarity
from matches.core.models import Patch
from matches.core.patches import pin, pinned
from matches.core.releases import Release


def adopt_shipped_data() -> None:
    """Store the baseline, and merge changed data into the draft. Only a release changes live numbers."""
    with draft.locked() as state:
        live, shipped = live_release().patch, pin(engine.shipped_patch())
        old, new = stored_sheets(state.shipped or shipped), stored_sheets(shipped)
        patch = _playable(live, old, new)
        for add in (_with_new_formats, _with_new_champions, _with_new_climb_items):
            patch = add(patch, old, new)
        wanted = pin(patch)
        if changes_between(old, new):
            with draft.editing(None, Edit.Way.UPGRADE) as sheets:
                both = _upgrade(old, new, sheets)
                draft.overwrite(as_sheets(both.whole_result({})))
            if both.conflicts:
                state.undecided[state.shipped_id] = [each.id for each in both.conflicts]
            if not (Release.objects.filter(automatic=False).exists() or changes_between(draft.read(), new)):
                wanted = shipped
        if wanted != live:
            release_next(wanted, automatic=True)
        state.shipped = shipped
        state.save()


def open_conflicts(sheets: Sheets) -> list[Difference]:
    """Return the cells that both an upgrade and the draft changed, and that nobody has decided."""
    return _undecided(sheets).conflicts if Draft.objects.get().undecided else []


def decide(decisions: Decisions, *, by: User | None) -> None:
    with draft.locked() as state, draft.editing(by, Edit.Way.UPGRADE) as sheets:
        both = _undecided(sheets)
        draft.overwrite(as_sheets(both.whole_result(decisions)))
        left = {each.id for each in both.undecided(decisions)}
        state.undecided = {
            old: sorted(left & set(ids)) for old, ids in state.undecided.items() if left & set(ids)
        }
        state.save()


def _undecided(sheets: Sheets) -> Merge:
    state = Draft.objects.get()
    if not (state.undecided and state.shipped):
        return Merge(rows_of(sheets), {}, [])
    new = stored_sheets(state.shipped)
    conflicts = {
        each.id: each
        for old in Patch.objects.filter(pk__in=state.undecided)
        for each in _upgrade(stored_sheets(old), new, sheets).conflicts
        if each.id in state.undecided[old.pk]
    }
    return Merge(rows_of(sheets), rows_of(new), list(conflicts.values()))


def _upgrade(old: Sheets, new: Sheets, own: Sheets) -> Merge:
    return merge(base=rows_of(old), draft=rows_of(own), incoming=rows_of(new))


def _playable(live: Patch, old: Sheets, new: Sheets) -> engine.Patch:
    """Return the live patch or, if today's rules cannot play it, the nearest one that they can."""
    with suppress(engine.BalanceError):
        return pinned(live.digest)
    # Loaded, not checked: today's checks for publishing may refuse what was published under older ones.
    with suppress(engine.BalanceError):
        return _loaded(_upgrade(old, new, stored_sheets(live)).whole_result({}))
    return engine.shipped_patch()


def _with_new_formats(live: engine.Patch, old: Sheets, new: Sheets) -> engine.Patch:
    """A new format changes no game that players know, so it goes live at once with what it needs."""
    own, known, shipped = map(rows_of, (sheets_of(live.balance), old, new))
    added = {at: cells for at, cells in shipped.items() if at not in known and at not in own}
    formats = {at: cells for at, cells in added.items() if at[0] is Format}
    if not formats:
        return live
    parts = {
        at: cells
        for at, cells in added.items()
        if (at[0] is Build or (at[0] is Modifier and (Format, at[1][1:]) in formats)) and owners(at)[0] in own
    }
    rows = own | formats | parts
    with suppress(engine.BalanceError):  # The draft's check then names what the format lacks.
        return _loaded(without_uses_of(shipped.keys() - rows.keys(), rows))
    return live


def _with_new_champions(live: engine.Patch, old: Sheets, new: Sheets) -> engine.Patch:
    """They change no number that players know, so they go live at once, without what the site has removed."""
    own, known, shipped = map(rows_of, (sheets_of(live.balance), old, new))
    champions = {at for at in shipped if at[0] is Champion and at not in known and at not in own}
    if not champions:
        return live
    rows = own | {at: cells for at, cells in shipped.items() if champions.intersection((at, *owners(at)))}
    for at in champions:
        kept = [item for item in rows[at]["recommended_items"] if (Item, (item,)) in own]
        rows[at] = rows[at] | {"recommended_items": kept}
    with suppress(engine.BalanceError):  # The draft's check then names what the champion lacks.
        return _loaded(without_uses_of(shipped.keys() - rows.keys(), rows))
    return live


def _with_new_climb_items(live: engine.Patch, old: Sheets, new: Sheets) -> engine.Patch:
    """They change no ordinary match, so they go live at once, unless the site has removed their rarity."""
    own, known, shipped = map(rows_of, (sheets_of(live.balance), old, new))
    items = {
        at
        for at, cells in shipped.items()
        if at[0] is Item and cells["climb_only"] and at not in known and at not in own
        if (Rarity, (cells["rarity"],)) in own
    }
    rows = {at: cells for at, cells in shipped.items() if items.intersection((at, *owners(at)))}
    return _loaded(own | rows) if rows else live


def _loaded(rows: Rows) -> engine.Patch:
    return engine.load_patch(msgspec.json.encode(document_of(as_sheets(rows))))
