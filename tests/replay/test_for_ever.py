import json
import re
from urllib.parse import quote

import pytest
from django.core.management import call_command

import engine
from matches import service
from matches.core import records
from matches.core.models import Match
from matches.core.patches import pinned
from matches.core.turns import Surrender
from matches.screen import status, tooltips
from tests.matches.steps import choose
from tests.replay.steps import FROZEN, everything, get


def without_tooltips(html):
    """Nor the ranges that the canvas takes from the patch, nor the edition in the reel's address."""
    return re.sub(r'edition=\d+|</strong>[^<]*|,\\?"ranged\\?":true|,\\?"areas\\?":[^}]*}', "", html)


def cut_to(expected, found):
    """An export may gain keys."""
    if isinstance(expected, dict):
        return {key: cut_to(value, found[key]) for key, value in expected.items()}
    if isinstance(expected, list):
        return [cut_to(*pair) for pair in zip(expected, found, strict=True)]
    return found


def broken(*_args, **_kwargs):
    raise RuntimeError("the rules have changed")


def test_a_balance_patch_changes_nothing(client, finished, monkeypatch):
    before = everything(client, finished)
    balance = json.loads(engine.dump_patch(engine.shipped_patch()))
    balance["gold_per_second"] *= 2
    balance["items"]["long_sword"]["price"] += 50
    patch = engine.load_patch(json.dumps(balance))
    monkeypatch.setattr(engine, "shipped_patch", lambda: patch)
    pinned.cache_clear()

    assert everything(client, finished) == before


def test_new_rules_cost_only_the_numbers_in_tooltips(client, finished, monkeypatch):
    before = everything(client, finished)
    for name in ("resolve", "choices", "frame", "view", "load_state", "load_patch"):
        monkeypatch.setattr(engine, name, broken)
    pinned.cache_clear()
    play = json.loads(bytes(finished.play)) | {"state": {"of": "another shape"}}
    Match.objects.filter(pk=finished.pk).update(play=json.dumps(play).encode())

    assert without_tooltips(everything(client, finished)) == without_tooltips(before)


def test_a_patch_that_loads_but_no_longer_fits_the_tooltips(client, finished, player, monkeypatch):
    before = everything(client, finished)
    monkeypatch.setattr(status, "stats_of", broken)
    monkeypatch.setattr(tooltips, "stats_of", broken)
    tooltips.kit_tips.cache_clear()
    old_name, player.username = player.username, "제드장인"
    player.save()  # A new name has the replay drawn again.

    after = everything(client, finished)
    for written in (str, quote):
        after = after.replace(written(player.username), written(old_name))

    assert without_tooltips(after) == without_tooltips(before)


def test_a_deleted_account_loses_only_its_name(client, duel, player, rival):
    for _ in range(3):
        choose(duel, blue="RETREAT", red="RETREAT")
    service.carry_out(duel.pk, Surrender("red"))
    client.force_login(player)
    before = get(client, "replay_reel", duel, **{"as": "blue"}).text

    rival.delete()

    after = get(client, "replay_reel", duel, **{"as": "blue"}).json()
    expected = json.loads(before.replace("라인킹", after["names"][1]))
    # The particle after a name goes by its last sound.
    assert re.sub("[은는이가을를]", "", str(after)) == re.sub("[은는이가을를]", "", str(expected))
    assert "라인킹" not in everything(client, duel)


@pytest.mark.parametrize("version", range(1, records.VERSION + 1))
def test_every_format_version_has_a_frozen_match_that_still_opens(client, db, version):
    call_command("loaddata", FROZEN / f"v{version}.json", verbosity=0, ignorenonexistent=True)
    match = Match.objects.get()
    assert set(match.turns.values_list("version", flat=True)) == {version}

    shown = everything(client, match)

    assert "data-result" in shown
    assert get(client, "replay_reel", match).json()["log"].count("data-row") == match.turns_played
    expected = json.loads((FROZEN / f"v{version}-turns.json").read_text())
    assert cut_to(expected, get(client, "replay_download", match).json()["turns"]) == expected
