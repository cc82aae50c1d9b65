from playwright.sync_api import expect

from benchmarks.harness.playing import choose, click_choice, offered, turn_of
from engine.challenges.course import shipped_course, shipped_lines
from tests.balance.test_in_browser import MAKE_DESIGNER
from tests.challenges.test_admin import HOME, NEW
from tests.matches.fitting import VIEWPORTS, faults

COURSE = shipped_course()
CLEAR_BEFORE_THE_BOSS = """
from matches import service
from matches.challenges.models import Attempt, Challenge
from matches.challenges.starting import start_stage
player = Attempt.objects.get(match__code={code!r}).player
for each in Challenge.objects.filter(chapter=1).exclude(key={boss!r}):
    match = start_stage(player=player, stage=each.stage, patch_id=each.patch_id, challenge=each)
    service.abort(match_id=match.pk)
    Attempt.objects.filter(match=match).update(cleared=True)
"""


def click_through(page, key):
    expect(page.locator(".match:not([inert]) #objectives")).to_contain_text(COURSE[key].words["ko"].title)
    for number, step in enumerate(shipped_lines()[key][0], 1):
        expect(page.locator("#turn b")).to_have_text(str(number))
        turn = turn_of(page)
        for slot in step.learn:
            learnable = page.locator(f'[data-learn="{slot}"]')
            rank = learnable.get_attribute("value")
            learnable.click()
            expect(page.locator(f'[data-learn][value="{rank}"]')).to_have_count(0)
        assert not faults(page, every_choice=False), key
        assert step.choice in offered(page)
        click_choice(page, step.choice)
        expect(page.locator("#match")).to_have_attribute("data-turn", str(turn + 1))
    expect(page.locator('[data-result="cleared"]')).to_contain_text(COURSE[key].words["ko"].lesson)


def test_a_newcomer_goes_from_the_front_page_through_the_tutorial_and_beats_a_boss(phone, server):
    *earlier, last = (key for key, entry in COURSE.items() if entry.chapter == 0)
    boss = next(key for key, entry in COURSE.items() if entry.stage.terms.handicap)
    phone.set_viewport_size(VIEWPORTS[0])
    phone.goto("/")

    phone.locator('[data-start="tutorial"]').click()
    phone.locator('[data-choice="ALL_IN"]').tap()
    expect(phone.locator("[data-preview]")).to_be_visible()
    expect(phone.get_by_text("한 번 더 누르거나")).to_be_visible()
    for key in earlier:
        expect(phone.locator("[data-hint]")).to_have_text(COURSE[key].words["ko"].hints[0])
        click_through(phone, key)
        phone.locator("[data-next]").click()
    click_through(phone, last)
    expect(phone.locator('[data-result] [data-start="bot"]')).to_be_visible()

    code = phone.url.split("/")[-2]
    server.manage("shell", "-c", CLEAR_BEFORE_THE_BOSS.format(code=code, boss=boss)).check_returncode()
    phone.locator("[data-list]").click()
    phone.locator(f'[data-stage="{boss}"]').click()
    phone.locator('[data-start="stage"]').click()
    expect(phone.locator("#objectives [data-handicap]")).to_be_visible()
    click_through(phone, boss)
    phone.reload()

    expect(phone.locator('[data-result="cleared"] [data-star="met"]')).to_have_count(2)


def test_a_wrong_choice_in_the_tutorial_is_called_lost_and_can_be_tried_again(phone):
    hints = COURSE["combo"].words["ko"].hints
    phone.goto("/learn/combo/")
    phone.locator('[data-start="stage"]').click()
    choose(phone, "WAIT")

    expect(phone.locator("[data-hint][data-lost]")).to_contain_text("클리어할 수 없습니다")
    phone.locator("[data-hint] [data-restart]").click()

    expect(phone.locator("[data-hint]")).to_have_text(hints[0])
    click_through(phone, "combo")


def test_a_stage_is_saved_once_its_search_is_done_and_a_refused_one_is_not_left_unasked(desktop, server):
    server.manage("shell", "-c", MAKE_DESIGNER.replace("Tuner", "Writer")).check_returncode()
    desktop.goto(f"{HOME}add/")
    desktop.locator('[name="login"]').fill("Writer")
    desktop.locator('[name="password"]').fill("a long password")
    desktop.keyboard.press("Enter")
    desktop.locator('[name="is_open"]').uncheck()
    desktop.locator('[name="goal_kind"]').select_option("land")
    desktop.locator('[name="star_1_kind"]').select_option("untouched")
    for name in NEW.keys() - {"is_open", "goal_kind"}:
        desktop.locator(f'[name="{name}"]').fill(str(NEW[name]))

    desktop.locator('[name="_save"]').click()
    expect(desktop.locator(".field-star_1 .errorlist")).to_contain_text("거저", timeout=30_000)
    assert desktop.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    desktop.locator('[name="star_1_kind"]').select_option("within")
    desktop.locator('[name="star_1_amount"]').fill("1")
    desktop.locator('[name="_continue"]').click()
    expect(desktop.locator(".proof .line")).to_contain_text("Q1_CAST", timeout=30_000)
