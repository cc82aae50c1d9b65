"""What a match's story promises, checked against its events with patterns that the narrator does not know."""

import re
from collections import Counter
from functools import cache
from itertools import product

import pytest

import engine
from engine import OPPONENT, SIDES
from engine.model.events import Attack, Disabled, Hurt, LastHit, Shielded
from matches import story
from matches.core.state import Totals
from matches.story import LANGUAGES, Narrator, Standing
from tests.story.matches import SEATS, brawl

SEEDS = range(42)
PATCH = engine.shipped_patch()
NAMES = {"blue": "하루", "red": "Seori"}
every_language = pytest.mark.parametrize("language", LANGUAGES)

# What a player would call each cause of damage, by the slot or source that the events give.
CAUSES = {
    "lee_sin": {"Q1": "음파|Sonic Wave", "Q2": "공명타|Resonating", "E1": "폭풍|Tempest", "R": "분노|Rage"},
    "zed": {"Q": "표창|[Ss]huriken", "E": "베기|Slash", "R": "표식|Death Mark"},
    "ahri": {
        "Q": "구슬|[Oo]rb",
        "W": "여우불|Fox-Fire",
        "E": "매혹|Charm",
        "R1": "질주|Rush",
        "R2": "질주|Rush",
    },
    "ashe": {"AA": "평타|[Aa]uto|집중|Focus", "W": "일제 사격|Volley", "R": "수정화살|Crystal Arrow"},
    "garen": {"AA": "평타|[Aa]uto|결정타|Decisive", "E": "심판|Judgment", "R": "정의|Justice"},
    "darius": {"AA": "평타|[Aa]uto|마비|Crippling", "Q": "학살|Decimate", "R": "단두대|Guillotine"},
    "jayce": {
        "AA": "평타|[Aa]uto|초전하|Hyper Charge|머큐리 해머|Mercury Hammer",
        "Q": "하늘로|도약|To the Skies",
        "W": "전류 역장|Lightning Field",
        "E": "천둥 강타|Thundering Blow",
        "R": "변신 사격|Mercury Cannon",
        "BLAST": "전격 폭발|Shock Blast",
        "FAST": "가속 전격|Shock Blast",
    },
    "yasuo": {
        "Q1": "강철 폭풍|Steel Tempest",
        "Q3": "회오리|Tornado",
        "E": "질풍검|Sweeping Blade",
        "E3": "돌진 회오리|Dashing Tornado",
        "R": "숨결|Last Breath",
    },
}
COMMON_CAUSES = {
    "AA": "평타|[Aa]uto",
    "CRESCENT": "티아맷|Crescent",
    "tower": "타워|[Tt]ower",
    "minions": "미니언|[Mm]inion",
    "ignite": "점화|Ignite",
    "hemorrhage": "출혈|bleed",
}
_WEAPONS = "|".join(word for table in CAUSES.values() for word in table.values())
_PEOPLE = "|".join(
    [*NAMES.values(), *(story.champion_name(*each) for each in product(LANGUAGES, PATCH.champions))]
)
_MASKED = re.compile(
    rf"\S*({_PEOPLE}|{_WEAPONS}|\d)[^\s,.!?]*"
    r"|\b(나[는를와도]?|내[가게]?|[Yy]our?|한|두|세|네|다섯|여섯|용의|데마시아의|궁사의|일격\w*)\b"
    r"|\b(Strike|Shadow|Razor|Spirit|Noxian|Demacian|Dragon’s|Ranger’s|of Deception)\b"
)


@cache
def tellings(language, seed):
    """Each seed is told from one seat: each turn with its report and its telling, and the recap."""
    side = SEATS[seed % 5 % 3]
    narrator, told = Narrator(language, side, NAMES, patch=PATCH, seed=str(seed)), []
    for turn in brawl(seed):
        is_last = turn.after.outcome is not None
        report = turn.report if is_last else engine.witnessed(turn.report, side)
        frame = engine.frame(turn.after if is_last else engine.view(turn.after, side))
        told.append((turn, report, narrator.tell(report, frame)))
    return told, narrator.recap(frame.winner, frame.reason, frame, Standing())


def of_kind(report, kind):
    return [each for each in report.events if isinstance(each, kind)]


def shapes(text):
    """Sentences without their names, skills and numbers."""
    return [" ".join(_MASKED.sub("", each).split()) for each in re.split(r"(?<=[.!?”]) (?![^“]*”)", text)]


@every_language
def test_no_shape_of_sentence_is_told_more_than_twice_in_a_match(language):
    for seed in SEEDS:
        heard = Counter(shape for *_, told in tellings(language, seed)[0] for shape in shapes(told.text))

        assert {shape: count for shape, count in heard.items() if count > 2} == {}, seed


def test_a_recap_counts_attacks_as_the_end_screens_table_does():
    for seed in SEEDS:
        narrator = Narrator("en", "blue", NAMES, patch=PATCH, seed=str(seed))
        totals = {side: Totals() for side in engine.SIDES}
        for turn in brawl(seed):
            narrator.tell(engine.witnessed(turn.report, "blue"), engine.frame(turn.after))
            for side, total in totals.items():
                total.count(turn.report, side)

        for side, past in narrator._memory.sides.items():
            assert (past.hits, past.attacks) == (totals[side].hits, totals[side].attacks), seed


def causes_of_loss(turn, report, victim):
    """The damage that each cause did, by the pattern that names it."""
    attacker, causes = turn.after.team(OPPONENT[victim]).champion.id, Counter()
    words = COMMON_CAUSES | CAUSES[attacker]
    for each in of_kind(report, Attack):
        if each.by != victim:
            causes[words.get(each.action.split("_")[0])] += each.damage
    for each in of_kind(report, Hurt):
        if each.by == victim:
            names = (story.item_display(language, PATCH, each.source).tip.name for language in LANGUAGES)
            causes[words.get(each.source) or "|".join(names)] += each.damage
    return +causes


@every_language
def test_every_loss_of_a_tenth_of_health_is_told_with_its_cause(language):
    losses = 0
    for seed, victim in product(SEEDS, SIDES):
        for turn, report, told in tellings(language, seed)[0]:
            causes = causes_of_loss(turn, report, victim)
            tenth = engine.frame(turn.after).side(victim).max_hp / 10
            shielded = sum(each.amount for each in of_kind(report, Shielded) if each.by == victim)
            if causes.total() - shielded >= tenth:
                losses += 1
                untold = {
                    cause: damage for cause, damage in causes.items() if not re.search(cause, told.text)
                }

                assert max(causes, key=causes.get) not in untold, (seed, told.text, causes)
                assert max(untold.values(), default=0) < tenth, (seed, told.text, causes)
    assert losses > 4 * len(SEEDS)


def _failed(*whys):
    return lambda report, frame: any(each.why in whys for each in of_kind(report, Attack))


def _hurt(source):
    return lambda report, frame: any(each.source == source for each in of_kind(report, Hurt))


def _controlled(control):
    return lambda report, frame: any(
        each.control == control and not each.resisted for each in of_kind(report, Disabled)
    )


def _hitters(report):
    return {each.by for each in of_kind(report, Attack) if each.result == "hit"}


def _lowest(frame):
    return min(frame.side(each).hp / frame.side(each).max_hp for each in SIDES)


def _evaded_nothing(choice):
    def holds(report, frame):
        evaders = {side for side in SIDES if (report.choice(side) or "").startswith(choice)}
        attacked = {OPPONENT[each.by] for each in of_kind(report, Attack) if each.why != "out_of_range"}
        return bool(evaders - attacked)

    return holds


# What a sentence claims, and what must then be true of its turn.
CLAIMS = {
    "공격은 없었다|지레 놀라|no attack was coming|Flash for nothing": _evaded_nothing("FLASH"),
    "괜히 무빙|오지도 않은|혼자 춤|nothing came|nobody threw|danced alone": _evaded_nothing("MV_DODGE"),
    "점멸로|점멸을 써서|flashed (away|out)|Flash to escape": _failed("blink"),
    "무빙으로 피했|무빙 한 번으로|sidestepped it|sail past": _failed("dodged"),
    "미니언에 막혔|미니언 벽|blocked|unlucky minion": _failed("cover", "screen"),
    "공중에 떠올랐|솟구쳤|airborne\\.": _controlled("airborne"),
    "포탄|포격|조준해|[Tt]ower (shot|fire slammed|locked)": _hurt("tower"),
    "몰매|미니언 어그로|minion aggro|ganged up": _hurt("minions"),
    "침묵에 걸려|침묵까지|Silence locked|Silenced,": _controlled("silence"),
    "홀려 버렸|하트가 떴|under the charm|with hearts": _controlled("charm"),
    "딜교는|반반 딜교|남는 장사|won the trade|even trade|good business": lambda report, _: (
        len(_hitters(report)) == 2
    ),
    "먼저 거는 쪽은 없|딜교 없이|눈치 싸움만|first move|[Nn]o trade": lambda report, _: not _hitters(report),
    "기습이 터져|부쉬가 갈라|split open|no warning": lambda report, _: any(
        e.ambush for e in of_kind(report, Attack)
    ),
    "막타를 챙겼|CS를 챙겼|막타만 챙겼|took the CS|Coins rang": lambda report, _: bool(
        of_kind(report, LastHit)
    ),
    "딸피다|딸피인데|바닥을 보인다|very low|nearly empty|is low": lambda _, frame: _lowest(frame) <= 0.3,
    "반피 아래|절반도 안|under half|Less than half": lambda _, frame: _lowest(frame) < 0.5,
    "솔킬|쓰러집니다|[Ss]olo kill|down goes": lambda _, frame: _lowest(frame) == 0,
    "이걸 삽니다|살았어요|살아 나갑|What an escape|is alive|strolls out": lambda _, frame: (
        0 < _lowest(frame) <= 0.3
    ),
}


@every_language
def test_every_claim_agrees_with_its_turn(language):
    made = set()
    for seed in SEEDS:
        for turn, report, told in tellings(language, seed)[0]:
            for claim, holds in CLAIMS.items():
                if re.search(claim, told.text):
                    made.add(claim)

                    assert holds(report, engine.frame(turn.after)), (seed, report, told.text)
    assert len(made) >= len(CLAIMS) - 2


def test_what_is_remembered_did_happen():
    remembered = 0
    for seed in range(63):  # Few brawls have a hit on a champion whose Flash is down.
        turns = tellings("ko", seed)[0]
        for index, (_, report, told) in enumerate(turns):
            if found := re.search(r"(\d+)턴 전에", told.text):
                then = turns[index - int(found[1])][1]
                remembered += 1

                assert any(then.choice(OPPONENT[each]) == "FLASH" for each in _hitters(report)), told.text
            if found := re.search(r"(\d+)턴째 사리는|(\d+)턴 내리 뒷걸음", told.text):
                run = [each for _, each, _ in turns[index + 1 - int(found[1] or found[2]) : index + 1]]

                assert any(all("RETREAT" in (each.choice(side) or "") for each in run) for side in SIDES)
    assert remembered > 5


@every_language
def test_the_size_of_a_turn_follows_its_moment(language):
    quiet = []
    for seed in SEEDS:
        turns, recap = tellings(language, seed)
        quiet += (len(told.text) for *_, told in turns if told.tone == "quiet")
        last = turns[-1][2]

        assert last.lead
        assert last.text.startswith(last.lead)
        assert 3 <= len(recap) <= 4
        assert not re.search(r"\b(나는|내가|you|You)\b|[{}]", " ".join(recap))
    assert sorted(quiet)[len(quiet) // 2] <= {"ko": 20, "en": 40}[language]
