import re
from itertools import pairwise

import pytest
from msgspec.structs import asdict, replace

import engine
from engine import OPPONENT, SIDES, Loadout
from engine.model.events import Attack, Hurt
from engine.model.units import shown
from matches.story import LANGUAGES, Narrator, Standing
from matches.story.book import book
from matches.story.situation import LONGEST_SITUATION
from matches.story.voice import Voice
from tests.story.matches import NAMES, SEATS, played, witnessed

SEEDS = range(24)
PLAIN_NAMES = {"blue": "하루", "red": "Seori"}
every_telling = pytest.mark.parametrize(
    ("language", "side"), [(language, side) for language in LANGUAGES for side in SEATS]
)


def narrated(language, side, names=PLAIN_NAMES):
    for seed in SEEDS:
        narrator = Narrator(language, side, names)
        for turn in played(seed):
            report, frame = witnessed(turn, side)
            yield narrator, turn, report, frame, narrator.tell(report, frame)


def situation(narrator, turn, side):
    frame = engine.frame(engine.view(turn.after, side))
    return narrator.situation(frame, engine.choices(turn.after, side) if side else [])


def numbers_in(text):
    return {int(number) for number in re.findall(r"\d+", text)}


def tell(blue_choice, red_choice, side="blue", language="ko", **loadouts):
    turn = engine.resolve(engine.new_match(**loadouts), blue_choice, red_choice)
    return Narrator(language, side, PLAIN_NAMES).tell(*witnessed(turn, side))


@every_telling
def test_whole_matches_read_cleanly_whatever_the_names(language, side):
    for narrator, turn, _, _, told in narrated(language, side, NAMES):
        said = [situation(narrator, turn, side)]
        for text in (told.text, told.scene.alt, *told.chose.values(), *(n.text for n in told.notes), *said):
            assert not re.search(r"[{}]|  |^ | $", text.replace(NAMES["blue"], "name")), text
        assert told.text.endswith((".", "!", "”"))


@every_telling
def test_texts_fit_their_places(language, side):
    for narrator, turn, _, _, told in narrated(language, side):
        assert len(told.text) <= {"ko": 150, "en": 290}[language] * (1 if told.lead else 0.8), told.text
        assert len(situation(narrator, turn, side)) <= LONGEST_SITUATION[language]


@every_telling
def test_the_figures_are_those_of_the_events_and_stay_out_of_the_sentences(language, side):
    for _, _, report, frame, told in narrated(language, side):
        known = {frame.blue.cs, frame.red.cs}
        for event in report.events:
            figures = {name: value for name, value in asdict(event).items() if type(value) in {int, float}}
            known |= {shown(value) for value in figures.values()}
        damages = {shown(e.damage) for e in report.events if isinstance(e, Attack | Hurt) and e.damage}
        noted = numbers_in(" ".join(note.text for note in told.notes))

        assert not numbers_in(told.text) & {each for each in damages if each > 60}, told.text
        assert damages <= noted <= known


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_wording_has_its_turn_and_none_comes_twice_running(language):
    voice = Voice(language, "blue", PLAIN_NAMES, seed="match")
    for key, wordings in book(language).entries.items():
        if len(wordings) > 1:
            values = dict.fromkeys(set().union(*(each.placeholders for each in wordings)), 1)
            picked = [voice.vary(key, turn, values) for turn in range(40)]

            assert len(set(picked)) == len(wordings), key
            assert all(first != second for first, second in pairwise(picked)), key


def test_matches_differ_in_their_wording():
    turn = engine.resolve(engine.new_match(), "WAIT", "WAIT")
    narrators = [Narrator("ko", "blue", NAMES, seed=seed) for seed in "abcdef"]

    assert len({narrator.tell(*witnessed(turn, "blue")).text for narrator in narrators}) > 2


@every_telling
def test_a_hidden_champions_secrets_change_nothing(language, side):
    secrets = {"at": (19, 21), "hp": 1, "energy": 0, "level": 17, "gold": 9999, "shield": 50, "items": ()}
    secrets |= {"cooldowns": {"Q": 3}, "buffs": [], "skills": {}}
    hidden_turns = 0
    for seed in SEEDS:
        honest, misled = Narrator(language, side, NAMES), Narrator(language, side, NAMES)
        for turn in played(seed):
            report, frame = witnessed(turn, side)
            hidden = [each for each in SIDES if each != side and frame.side(each).hidden]
            forged = replace(frame, **{each: replace(frame.side(each), **secrets) for each in hidden})
            offered = engine.choices(turn.after, side) if side else []
            told = honest.tell(report, frame)
            hidden_turns += bool(hidden)

            assert told == misled.tell(report, forged)
            assert honest.situation(frame, offered) == misled.situation(forged, offered)
            assert not {figure.side for figure in told.scene.figures} & set(hidden)
    assert hidden_turns > 50


@pytest.mark.parametrize("side", SEATS)
def test_the_viewer_is_on_the_left(side):
    left = side or "blue"
    for *_, told in narrated("ko", side):
        assert told.scene.left is None or told.scene.left.side == left
        assert told.scene.right is None or told.scene.right.side == OPPONENT[left]


def test_a_blocked_skillshot_gives_its_reason():
    told = tell("Q1_CAST", "WAIT", blue=Loadout(skills={"Q": 1}))

    assert told.chose == {"blue": "음파", "red": "대기"}
    assert "미니언" in told.text
    assert (told.scene.kind, told.tone) == ("block", "bad")


@pytest.mark.parametrize(("side", "tone"), [("blue", "good"), ("red", "bad"), (None, "even")])
def test_the_tone_is_the_viewers(side, tone):
    assert tell("Q1_CAST", "PRESS", side, blue=Loadout(skills={"Q": 1})).tone == tone


def test_a_cast_on_the_wave_is_not_told_as_a_miss():
    told = tell("CS_PUSH+E1_CAST", "RETREAT", blue=Loadout(skills={"E": 1}, at=(28, 12)))

    assert "폭풍" in told.text
    assert (told.scene.kind, told.tone) == ("push", "quiet")


def test_a_spectator_of_a_mirror_match_hears_both_names():
    text = tell("Q1_CAST", "PRESS", None, blue=Loadout(skills={"Q": 1})).text

    assert all(name in text for name in PLAIN_NAMES.values())


def test_a_death_is_told_with_what_caused_it():
    told = tell("AA_TOWER", "WAIT", language="en", blue=Loadout(at=(45, 12), hp=50), minions="none")

    assert told.lead
    assert "tower" in told.text.removeprefix(told.lead).split(". ")[0].lower()
    assert (told.scene.kind, told.scene.left.pose, told.tone) == ("kill", "down", "bad")


def test_no_ambush_is_promised_while_the_opponent_is_at_base():
    frame = engine.frame(engine.new_match())
    frame = replace(frame, blue=replace(frame.blue, hidden=True))

    def lines(away):
        frames = (replace(frame, turn=turn, red=replace(frame.red, away=away)) for turn in range(4))
        return " ".join(Narrator("ko", "blue", NAMES).situation(each, []) for each in frames)

    assert "기습" in lines(away=0)
    assert "기습" not in lines(away=2)


def test_the_recap_tells_of_one_bluff_when_both_were_caught():
    narrator, state = Narrator("ko", "blue", NAMES), engine.new_match()
    for bluffer in SIDES:
        turn = engine.resolve(state, "RETREAT", "RETREAT")
        state = turn.after
        narrator.tell(turn.report, engine.frame(state), bluffer)
    recap = narrator.recap("red", "surrender", engine.frame(state), Standing())

    assert len(re.findall("뻥|입롤", " ".join(recap))) == 1
    assert len(recap) == 4


def test_the_situation_tells_both_players_of_an_open_second_q():
    turn = engine.resolve(engine.new_match(blue=Loadout(skills={"Q": 1})), "Q1_CAST", "PRESS")
    mine, theirs = (situation(Narrator("ko", side, NAMES), turn, side) for side in SIDES)

    assert "공명타" in mine
    assert "공명타" in theirs
    assert mine != theirs


def test_a_fold_counts_turns_and_cs():
    narrator = Narrator("en", "blue", NAMES)

    assert narrator.fold(7, 4) == "Farmed 4 CS over 7 turns."
    assert narrator.fold(1, 0) == "Held the lane quietly for 1 turn."


@pytest.mark.parametrize(("language", "skill"), [("ko", "음파"), ("en", "Sonic Wave")])
@pytest.mark.parametrize("side", SEATS)
def test_a_failed_cast_is_told_before_the_autos_that_followed_it(language, skill, side):
    turn = engine.resolve(engine.new_match(blue=Loadout(skills={"Q": 1})), "ALL_IN+Q1_CAST", "WAIT")
    narrator = Narrator(language, side, {"blue": "Steady Minsu", "red": "Master Seori"})
    for _ in range(12):
        cast, autos, *_ = narrator.tell(*witnessed(turn, side)).text.split(". ")

        assert skill in cast
        assert re.search("평타|auto", autos)


def test_a_chase_that_fails_after_its_cast_hit_does_not_deny_the_hit():
    loadouts = {"blue": Loadout(skills={"E": 1}, at=(14, 12)), "red": Loadout(at=(15, 12))}
    hit, chase, *_ = tell("ALL_IN+E1_CAST", "RETREAT", **loadouts).text.split(". ")

    assert "폭풍" in hit
    assert "평타" in chase
    assert "올인" not in chase


@pytest.mark.parametrize(("language", "shield"), [("ko", "보호막"), ("en", "shield")])
@pytest.mark.parametrize("reply", ["WAIT+W1_SELF", "ALL_IN+W1_SELF"])
def test_damage_that_a_shield_took_whole_is_told_once(language, shield, reply):
    loadouts = {"blue": Loadout(skills={"Q": 1}), "red": Loadout(skills={"W": 1})}
    told = tell("Q1_CAST", reply, language=language, minions="none", **loadouts)

    assert told.text.count(shield) == 1
    assert not [chip for chip in told.chips if chip.side == "red"]


def test_a_tower_shot_is_told_after_the_charge_that_drew_it():
    loadouts = {"blue": Loadout(at=(30, 12)), "red": Loadout(at=(37, 12))}
    told = tell("ALL_IN", "RETREAT", language="en", minions="none", **loadouts)

    assert "tower" in told.text.split(". ")[1].lower()
    assert told.scene.kind == "dive"


@pytest.mark.parametrize(
    ("x", "wave_x", "tower_range", "key"),
    [
        (43, 30, 15, "under_tower_alone"),
        (43, 43, 15, "under_tower"),
        (41, 43, 15, "near_tower"),
        (43, 43, 10, "near_tower_alone"),
    ],
)
def test_the_situation_knows_the_towers_range_and_who_is_in_it(x, wave_x, tower_range, key):
    frame = engine.frame(engine.new_match(blue=Loadout(at=(x, 12))))
    wave = [replace(frame.blue.minions[0], at=(wave_x, 12))]
    frame = replace(frame, blue=replace(frame.blue, minions=wave), tower_range=tower_range)
    line = Narrator("ko", "blue", NAMES).situation(frame, ["AA_TOWER"])

    assert line.startswith(tuple(each.text.split("{")[0] for each in book("ko").entries[f"now.{key}"]))


@pytest.mark.parametrize(
    ("reason", "both", "edge", "expected"),
    [
        ("kill", {"hp": 0}, {"cs": 4}, "A double kill: both fell in the same turn. 하루 won on CS, 4 to 0."),
        ("kill", {"hp": 0, "tower_hp": 5}, {"tower_hp": 9}, "same turn. With CS level, 하루 won on tower"),
        ("tower", {"tower_hp": 0}, {"cs": 4}, "Both towers fell in the same turn. 하루 won on CS"),
        (
            "cs",
            {"cs": 100, "hp": 5},
            {"hp": 9},
            "same turn. With CS and towers level, 하루 won on the larger",
        ),
        ("kill", {"hp": 0}, {"hp": 9}, "Solo killed."),
    ],
)
def test_an_ending_tells_of_a_tie_and_what_broke_it(reason, both, edge, expected):
    frame = engine.frame(engine.new_match())
    frame = replace(frame, blue=replace(frame.blue, **both | edge), red=replace(frame.red, **both))

    assert expected in Narrator("en", "red", PLAIN_NAMES).ending("blue", reason, frame).text


@every_telling
def test_a_match_that_is_given_up_has_its_own_closing(language, side):
    frame = engine.frame(engine.new_match(blue=Loadout(at=(20, 4))))
    narrator = Narrator(language, side, PLAIN_NAMES)
    endings = [("blue", "surrender"), ("blue", "timeout"), (None, "aborted")]
    closings = [narrator.closing(winner, reason, frame) for winner, reason in endings]

    assert len({told.text for told in closings}) == 3
    assert [told.scene.kind for told in closings] == ["forfeit", "forfeit", "standoff"]
    assert all(not told.chose and len(told.scene.figures) == 2 for told in closings)
    assert closings[0].tone == {"blue": "good", "red": "bad", None: "even"}[side]


@pytest.mark.parametrize(
    ("champion", "side", "name", "anonymous", "called", "entrant"),
    [
        ("zed", "blue", "Faker", (), "제드", "Faker의 제드"),
        ("zed", "blue", "손님 7", ("red",), "제드", "대 제드."),
        ("zed", None, "리신", (), "제드", "대 제드."),
        ("lee_sin", "blue", "Faker", (), "Faker", "Faker의 리신"),
        ("lee_sin", "blue", "손님 7", ("red",), "손님 7", "손님 7의 리신"),
        ("lee_sin", "blue", "아주아주아주아주긴닉네임", (), "상대 리신", "긴닉네임의 리신"),
        ("lee_sin", None, "하루", ("blue", "red"), "레드 리신", "블루 리신 대 레드 리신"),
    ],
)
def test_the_opponent_goes_by_what_tells_the_two_apart(champion, side, name, anonymous, called, entrant):
    turn = engine.resolve(engine.new_match(red=Loadout(champion=champion)), "WAIT", "BUSH_IN")
    narrator = Narrator("ko", side, {"blue": "하루", "red": name}, anonymous=anonymous)

    assert entrant in narrator.opening(engine.frame(turn.before), Standing()).text
    assert called in narrator.tell(*witnessed(turn, side)).text


def test_a_flashed_cast_on_the_wave_is_told_as_an_attack_that_was_dodged():
    loadouts = {"blue": Loadout(skills={"E": 1}, at=(28, 12)), "red": Loadout(at=(30, 12))}

    assert re.search(
        "Tempest.*[Ff]lash|flashed.*Tempest", tell("CS_PUSH+E1_CAST", "FLASH", language="en", **loadouts).text
    )


def test_a_third_dodge_in_a_row_is_remembered():
    turn = engine.resolve(engine.new_match(blue=Loadout(skills={"Q": 1})), "Q1_CAST", "MV_DODGE")
    narrator = Narrator("ko", "blue", PLAIN_NAMES)

    assert ["세 번" in narrator.tell(*witnessed(turn, "blue")).text for _ in range(4)] == [0, 0, 1, 0]
