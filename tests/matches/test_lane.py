import random
from html import unescape

import msgspec
import pytest
from django.utils.html import strip_tags

import engine
from engine import Loadout, Report
from engine.model.events import Attack
from matches.screen.canvas import lane_update

SKILLS = {"Q": 3, "W": 1, "E": 1, "R": 1}
# The pixels that have each of three colour tokens, on a still picture.
DRAW = """async ([update, preview]) => {
  const scripts = document.querySelector("script[src$='settings.js']").src;
  const { Lane } = await import(new URL("lane/lane.js", scripts));
  const { readUpdate } = await import(new URL("lane/update.js", scripts));
  document.documentElement.dataset.motion = "off";
  const canvas = document.createElement("canvas");
  Object.assign(canvas.style, { width: "720px", height: "260px" });
  document.body.replaceChildren(canvas);
  const lane = new Lane(canvas);
  lane.show(readUpdate(update));
  lane.preview(preview);
  await new Promise((drawn) => (canvas.onDrawn = drawn));
  const { data } = canvas.getContext("2d").getImageData(0, 0, 720, 260);
  const pixels = (token) => {
    const colour = parseInt(getComputedStyle(canvas).getPropertyValue(token).trim().slice(1), 16);
    const found = [];
    for (let at = 0; at < data.length; at += 4) {
      const rgb = (data[at] << 16) + (data[at + 1] << 8) + data[at + 2];
      if (rgb === colour) found.push([(at / 4) % 720, Math.floor(at / 4 / 720)]);
    }
    return found;
  };
  return { cover: pixels("--good"), me: pixels("--me"), foe: pixels("--foe") };
}"""


def zed_on_ahri(**options):
    ahri, zed = (Loadout(name, None, 6, SKILLS, at=(25, 12)) for name in ("ahri", "zed"))
    return engine.new_match("quick", ahri, zed, **options)


def test_a_frame_has_cover_exactly_when_a_shot_at_a_farmer_would_be_blocked():
    rng, seen = random.Random(1), set()
    for minions in ["wave", "none"] * 8:
        state = zed_on_ahri(minions=minions)
        while not state.outcome and state.turn < 30:
            own, replies = (engine.choices(state, side) for side in engine.SIDES)
            farming = [each for each in replies if each in {"CS_SAFE", "WAIT", "CHARMED"}]
            if "E_CAST" in own and farming and not state.blue.champion.hidden:
                events = engine.resolve(state, "E_CAST", farming[0]).report.events
                charm = next(each for each in events if isinstance(each, Attack))
                covered = engine.frame(state).red.cover is not None
                assert covered == (charm.result == "blocked")
                seen.add(covered)
            state = engine.resolve(state, rng.choice(own), rng.choice(replies)).after
    assert seen == {True, False}


@pytest.fixture
def draw(desktop):
    desktop.goto("/")

    def drawn(state, preview=None):
        html = lane_update(engine.frame(state), Report(0, None, None, ()), "blue", state.patch)
        return desktop.evaluate(DRAW, [unescape(strip_tags(html)), preview])

    return drawn


def columns(pixels, top, bottom):
    return {x for x, y in pixels if top <= y < bottom}


def test_zed_on_top_of_ahri_is_drawn_apart_from_her_and_in_cover(draw):
    state = zed_on_ahri()
    assert engine.resolve(state, "E_CAST", "WAIT").report.events[0].result == "blocked"

    covered, bare = draw(state), draw(zed_on_ahri(minions="none"))

    ahri, zed = (columns(covered[side], 40, 70) for side in ("me", "foe"))
    assert max(ahri) < min(zed)
    assert max(columns(covered["cover"], 40, 70)) > min(zed) + 40  # The badge beside Zed's bar.
    assert not bare["cover"]
    # The view has closed in, and both towers' bars are in its corners.
    assert min(columns(covered["me"], 0, 25)) < 60
    assert max(columns(covered["foe"], 0, 25)) > 660


def test_the_preview_of_a_blocked_charm_draws_a_line_that_stops_before_zed(draw):
    state = zed_on_ahri()
    rows = engine.preview(engine.view(state, "blue"), "blue", "E_CAST").rows
    (blocked,) = (row.sketch for row in rows if "WAIT" in {reply.choice for reply in row.replies})

    drawn = draw(state, {"shown": 0, "rows": [msgspec.to_builtins(blocked)]})

    ahri, zed = (columns(drawn[side], 40, 70) for side in ("me", "foe"))
    line = columns(drawn["me"], 105, 130)
    assert line >= set(range(max(ahri), max(ahri) + 80))
    assert max(line) < min(zed)
    assert max(columns(drawn["cover"], 40, 70)) > min(zed) + 40
