import json

import pytest

import engine
from engine.model.choices import STANCES
from engine.model.patch import choices_in_any_form, stats
from matches import story
from matches.story import LANGUAGES
from tests.story.matches import played

PATCH = engine.shipped_patch()
LONGEST_SENTENCE = {"ko": 22, "en": 46}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("champion", PATCH.champions)
@pytest.mark.parametrize("place", [{}, {"in_bush": True}, {"away": True}])
def test_every_choice_has_its_own_name_and_a_sentence_that_fits(language, champion, place):
    choices = choices_in_any_form(PATCH, champion, tuple(PATCH.spells), tuple(PATCH.items))
    words = [story.choice_words(language, champion, choice, **place) for choice in choices]

    assert len({each.name for each in words}) == len(choices)
    assert [each.sentence for each in words if len(each.sentence) > LONGEST_SENTENCE[language]] == []


@pytest.mark.parametrize(
    ("choice", "group"),
    [
        ("CS_PUSH+E1_CAST", "farm"),
        ("WAIT+POTION", "farm"),
        ("Q1_BUSH", "attack"),
        ("Q2_CAST", "attack"),
        ("W1_MINION", "evade"),
        ("FLASH", "evade"),
        ("PRESS", "position"),
    ],
)
def test_choices_are_grouped_by_purpose(choice, group):
    assert story.choice_words("ko", "lee_sin", choice).group == group


def test_tooltips_follow_the_patch():
    data = json.loads(engine.dump_patch(PATCH))
    data["champions"]["lee_sin"]["skills"]["Q"] |= {"cost": [41], "cooldown": [21]}
    data["champions"]["lee_sin"]["skills"]["Q"]["amounts"]["damage"] = {
        "base": [300],
        "bonus_attack_damage": 2,
    }
    data["spells"]["heal"]["amounts"]["health"] = {"base": [777]}
    data["items"]["new_axe"] = {"price": 1, "rarity": "common", "stats": {"life_steal": 0.25, "armor": -5}}
    data["formats"]["quick"]["cs_to_win"] = 42
    patch = engine.load_patch(json.dumps(data))
    armed = stats(patch, "lee_sin", 1, ("long_sword",), ())
    sonic_wave = story.skill_tip("en", patch, "lee_sin", "Q", rank=0, level=1, stats=armed).text

    assert "deals 320 physical" in sonic_wave
    assert sonic_wave.endswith("41 energy (recast 25) · 7-turn cooldown")
    assert "777" in story.spell_tip("ko", patch, "heal", 1).text
    axe = story.item_display("en", patch, "new_axe")
    assert (axe.tip, axe.penalty) == (story.Tip("New Axe", "+25% life steal"), "Penalty: −5 armour")
    assert "42" in story.format_words("ko", patch, "quick").text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_buff_but_an_open_recast_has_a_tooltip(language):
    frames = [engine.frame(turn.after) for seed in range(12) for turn in played(seed)]
    tags = {buff.tag for frame in frames for buff in frame.blue.buffs + frame.red.buffs}

    assert {tag for tag in tags if not story.buff_tip(language, tag)} == {"recast_Q", "recast_W", "recast_E"}


@pytest.mark.parametrize(("language", "longest"), [("ko", 23), ("en", 46)])
@pytest.mark.parametrize("place", [{}, {"in_bush": True}, {"away": True}])
def test_a_half_width_button_holds_its_sentence_and_a_name_that_adds_to_it(language, longest, place):
    for choice in (*STANCES, "FLASH", "W1_MINION"):
        words = story.choice_words(language, "lee_sin", choice, **place)

        assert len(f"{words.sentence} {words.name}") <= longest, words
        assert f" {words.name.lower()} " not in f" {words.sentence.lower()} "


def test_a_recall_under_way_counts_down():
    def sentence(language, choice, channel):
        return story.choice_words(language, "lee_sin", choice, channel=channel).sentence

    assert sentence("ko", "RECALL", 2) == "귀환을 계속한다 (2턴 남음)"
    assert sentence("en", "RECALL", 1) == "Keep channelling (1 turn left)"
    assert sentence("ko", "RETREAT", 2) == sentence("ko", "RETREAT", 0)


def test_tooltips_say_when_exhaust_begins_and_what_perseverance_ignores():
    garen = stats(PATCH, "garen", 1, (), ())

    assert "이번 턴" not in story.spell_tip("ko", PATCH, "exhaust", 1).text
    assert "출혈" in story.skill_tip("ko", PATCH, "garen", "P", rank=1, level=1, stats=garen).text
