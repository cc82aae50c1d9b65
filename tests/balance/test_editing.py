from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Group, Permission
from django.test import Client

from accounts.models import User
from matches.balance import draft, links
from matches.balance.apps import DESIGNERS
from matches.balance.findings import sentence
from matches.balance.labels import row_label, value_text
from matches.balance.models import Edit
from matches.balance.tables import TABLES, Item, Level, Rarity, Skill, SkillAmount
from tests.balance.conftest import designer_named
from tests.balance.publishing_steps import conflicts_in

HOME = "/admin/balance/"
Q = f"{HOME}skill/lee_sin.Q/change/"
BOOTS = f"{HOME}item/boots/change/"
NEW_ITEM = {
    "key": "spikes",
    "name_ko": "가시",
    "name_en": "<b>Spikes</b>",
    "price": "1,200",
    "rarity": "epic",
}


class Page(HTMLParser):
    """What a browser would send from a page's form."""

    def __init__(self, client, url, response=None):
        super().__init__()
        self.client, self.url, self.values = client, url, {}
        self.response = response or client.get(url)
        self.text = self.response.content.decode()
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select" or (tag == "input" and attrs["type"] not in ("checkbox", "radio")):
            self.last = self.values.setdefault(attrs["name"], [])
            self.last.append(attrs.get("value", ""))
        elif "selected" in attrs:
            self.last[-1] = attrs["value"]
        elif "checked" in attrs:
            self.values[attrs["name"]] = [attrs.get("value", "on")]

    def save(self, typed=None):
        response = self.client.post(self.url, self.values | (typed or {}), follow=True)
        url = response.redirect_chain[-1][0] if response.redirect_chain else self.url
        return Page(self.client, url, response)


def damage():
    return SkillAmount.objects.get(skill="lee_sin.Q", name="damage")


def test_saving_any_form_untouched_changes_nothing(designer):
    sheets = draft.read()

    for url in {links.page_url(table, row.natural_key()) for table in TABLES for row in sheets[table][:1]}:
        assert designer.post(url, Page(designer, url).values).status_code == 302, url
    assert not Edit.objects.exists()


def test_a_skill_is_edited_by_rank_beside_its_live_and_derived_values(designer):
    page = Page(designer, Q)
    assert page.values["name-damage-base"] == ["55", "80", "105", "130", "155"]
    assert "= 4 / 3 / 3 / 3 / 2 turns" in page.text
    assert "= 24 cells" in page.text

    saved = page.save({"name-damage-base": ["70", "", "", "", ""], "name-damage-bonus_attack_damage": "35%"})

    assert (damage().base, damage().bonus_attack_damage) == ([70], 0.35)
    assert "Live: 55 / 80 / 105 / 130 / 155" in saved.text
    assert "2 unpublished changes" in saved.text
    history = Page(designer, f"{HOME}history/").text
    assert "Tuner" in history
    assert "115%" in history


@pytest.mark.parametrize(
    ("field", "typed", "complaint"),
    [
        ("range", ["nan"], "is not a number"),
        ("range", ["1e999"], "is not a number"),
        ("range", ["-1"], "at least 0"),
        ("recast_swings", ["21"], "at most 20"),
        ("recast_swings", ["1.5"], "whole number"),
        ("cooldown", ["9", "", "7"], "no gaps"),
        ("name-damage-base", ["55", "80", "105", "130", ""], "one value for each rank"),
        ("name-damage-ability_power", ["1"], "with a percent sign"),
        ("range", [""], "cannot be left empty"),
        ("cost", [""] * 5, "cannot be left empty"),
        ("cooldown", [""] * 5, "cannot be left empty"),
        ("name-damage-bonus_attack_damage", [""], "cannot be left empty"),
        ("rank_levels", [""], "required"),
        ("name-damage-ability_power", ["35"], "with a percent sign"),
        ("name-damage-by_level", ["3", ""], "both a level and a value"),
    ],
)
def test_a_bad_value_is_refused_and_stays_in_its_box(designer, field, typed, complaint):
    refused = Page(designer, Q).save({field: typed})

    assert complaint in refused.text
    assert refused.values[field][: len(typed)] == typed
    assert not Edit.objects.exists()


def test_the_second_of_two_designers_is_told_and_neither_loses_anything(designer):
    first, second = Page(designer, Q), Page(designer_named("Phreak"), Q)
    first.save({"name-damage-base": ["70"]})

    told = second.save({"range": "1100"})

    assert "Both edits are merged" in told.text
    assert (damage().base, Skill.objects.get(key="lee_sin.Q").range) == ([70], 1100)


def test_two_designers_who_change_different_ranks_keep_both(designer):
    first, second = Page(designer, Q), Page(designer_named("Phreak"), Q)
    first.save({"name-damage-base": ["70", "80", "105", "130", "155"]})

    second.save({"name-damage-base": ["55", "90", "105", "130", "155"]})

    assert damage().base == [70, 90, 105, 130, 155]


@pytest.mark.parametrize(("side", "first_rank"), [("draft", 70), ("incoming", 60)])
def test_two_designers_who_change_one_rank_decide_it(designer, side, first_rank):
    first, second = Page(designer, Q), Page(designer_named("Phreak"), Q)
    first.save({"name-damage-base": ["70", "80", "105", "130", "200"]})

    told = second.save({"name-damage-base": ["60", "90", "105", "130", "155"]}).save()

    assert all(text in told.text for text in ("Not saved yet", "Tuner", "rank 1", "<b>70</b>", "<b>60</b>"))
    assert damage().base == [70, 80, 105, 130, 200]
    (conflict,) = conflicts_in(told.text)
    told.save({conflict: side})
    assert damage().base == [first_rank, 90, 105, 130, 200]


def test_an_item_that_was_removed_meanwhile_can_be_saved_back(designer):
    editing = Page(designer_named("Phreak"), BOOTS)
    Page(designer, f"{HOME}item/boots/delete/").save()

    told = editing.save({"price": "250"})
    assert not Item.objects.filter(key="boots").exists()
    told.save(dict.fromkeys(conflicts_in(told.text), "incoming"))

    assert Item.objects.get(key="boots", price=250).itemstat_set.get().value == 25


def test_an_item_with_stats_and_an_effect_is_added_in_one_go(designer):
    typed = NEW_ITEM | {"effect": "wounding", "stat-life_steal-value": "5%", "name-wounds-base": "40%"}
    incomplete = Page(designer, f"{HOME}item/add/").save(typed)
    assert not Item.objects.filter(key="spikes").exists()

    saved = incomplete.save({"name-seconds-base": "3"})

    item = draft.check().patch.balance.items["spikes"]
    assert (item.price, item.stats, set(item.amounts)) == (1200, {"life_steal": 0.05}, {"wounds", "seconds"})
    assert "<b>Spikes" not in saved.text + Page(designer, f"{HOME}item/").text


@pytest.mark.parametrize("key", ["boots", "flash", "Big-Sword"])
def test_an_id_that_could_never_be_published_is_refused(designer, key):
    refused = Page(designer, f"{HOME}item/add/").save(NEW_ITEM | {"key": key})

    assert refused.response.context["form"].errors.keys() == {"key"}
    assert not Edit.objects.exists()


def test_a_rarity_with_a_bad_id_is_refused_too(designer):
    typed = {"key": "Mythic", "name_ko": "신화", "name_en": "Mythic", "tier": "5"}

    refused = Page(designer, f"{HOME}rarity/add/").save(typed)

    assert refused.response.context["form"].errors.keys() == {"key"}


def test_an_inconsistent_draft_is_saved_and_says_so_everywhere(designer):
    saved = Page(designer, BOOTS).save({"stat-armor-value": "-5"})

    assert 'class="finding error"' in saved.text
    for url in ("/admin/", HOME, f"{HOME}spell/", Q):
        assert "1 error blocks publishing" in Page(designer, url).text
    anchor = "cell-item_stats-boots-armor-value"
    assert f"{BOOTS}#{anchor}" in Page(designer, f"{HOME}check/").text
    assert f'id="{anchor}"' in saved.text
    problem = draft.check().errors[0]
    assert draft.problem_place(problem) == "Boots · armour · value"
    assert sentence(problem.finding).startswith("-5")
    assert "No errors" in saved.save({"stat-armor-penalty": "on"}).text


def test_the_experience_table_grows_and_shrinks_only_at_its_end(designer):
    page = Page(designer, f"{HOME}level/")

    assert "Only the last levels" in page.save({"9-experience": ""}).text
    page.save({"19-experience": "21000"})
    assert Level.objects.last().level == 19


def test_a_new_rarity_takes_its_tier_and_one_in_use_stays(designer):
    Page(designer, f"{HOME}rarity/add/").save(
        {"key": "fine", "name_ko": "고급", "name_en": "Fine", "tier": 2}
    )
    refused = Page(designer, f"{HOME}rarity/fine/delete/")
    assert draft.check().patch.balance.rarities[:3] == ("common", "fine", "rare")

    Page(designer, BOOTS).save({"rarity": "fine"})

    assert "another rarity first" in refused.save().text
    assert Rarity.objects.filter(key="fine").exists()


def test_rows_that_come_with_code_cannot_be_added_or_removed(admin_client):
    for url in ("skill/add/", "skill/lee_sin.Q/delete/", "tower/add/", "champion/lee_sin/delete/"):
        assert admin_client.post(HOME + url).status_code == 403


def test_discarding_undoes_only_a_draft_that_was_seen(designer):
    Page(designer, BOOTS).save({"price": "250"})
    confirmation = Page(designer, f"{HOME}discard/")
    Page(designer, Q).save({"range": "1100"})

    again = confirmation.save()
    assert Item.objects.get(key="boots").price == 250

    assert "Same as the live patch" in again.save().text


def test_a_designer_reaches_nothing_but_balance(designer):
    for url in ("/admin/accounts/user/", "/admin/auth/group/", "/admin/matches/match/"):
        assert designer.get(url).status_code == 403
    assert set(Group.objects.get(name=DESIGNERS).permissions.all()) == set(
        Permission.objects.filter(content_type__app_label="balance")
    )


def test_other_staff_cannot_reach_balance_and_a_reader_cannot_write(db):
    client, user = Client(), User.objects.create_user("Moderator", is_staff=True)
    client.force_login(user)
    for page in ("check/", "history/", "discard/", "item/", "general/", "item/boots/change/", "item/add/"):
        assert {client.get(HOME + page).status_code, client.post(HOME + page).status_code} == {403}

    user.user_permissions.add(Permission.objects.get(codename="view_item"))

    assert client.get(BOOTS).status_code == 200
    assert Page(client, BOOTS).save({"price": "1"}).response.status_code == 403


def test_labels_are_in_korean_by_default():
    assert row_label("skill_numbers", ("lee_sin.Q", "damage")) == "리신 · Q 음파 / 공명타 · 피해"
    assert row_label("spell_numbers", ("flash", "stun_seconds")) == "점멸 · 기절 지속 시간"
    assert value_text("spell_numbers", ("flash", "stun_seconds"), "base", [10.0]) == "10초"
    assert value_text("item_stats", ("boots", "life_steal"), "value", 0.07) == "7%"


SIGN_IN = """
from django.test import Client
from accounts.models import User
client = Client()
client.force_login(User.objects.create_superuser("Editor"))
print(client.cookies["sessionid"].value)
"""


def test_the_form_follows_what_is_typed_on_a_phone(phone, server):
    session = server.manage("shell", "-v0", "-c", SIGN_IN).stdout.strip()
    phone.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
    phone.goto(Q)

    phone.fill("[name=range]", "1,010")
    phone.click("[data-grows=ranks]")

    assert phone.inner_text("#cell-skills-lee_sin-Q-range output") == "= 21칸"
    assert phone.locator("[name=name-damage-base]").count() == 6
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.goto(f"{HOME}item/add/")
    phone.select_option("[name=effect]", "potion")
    assert phone.locator("[data-effects]:visible legend").all_inner_texts() == ["회복", "지속 시간"]


def test_leaving_a_refused_form_asks_first_and_saving_does_not(phone, server):
    session = server.manage("shell", "-v0", "-c", SIGN_IN.replace("Editor", "Leaver")).stdout.strip()
    phone.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
    asked = []
    phone.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    phone.goto(Q)
    phone.fill("[name=range]", "far")
    phone.click("[name=_save]")
    phone.wait_for_selector(".errornote")
    phone.wait_for_load_state()
    assert not asked

    phone.click(".breadcrumbs a")

    phone.wait_for_url("**/admin/")
    assert asked == ["beforeunload"]
