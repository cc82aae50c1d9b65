import csv
import io
import zipfile
from datetime import date

import openpyxl
import pytest
from django.utils import translation
from openpyxl.styles import Font

from matches.balance import draft
from matches.balance.changes import Change
from matches.balance.models import Edit
from matches.balance.spreadsheets import exporting, grid, importing, upload
from matches.balance.spreadsheets.grid import SpreadsheetError
from matches.balance.tables import Item, ItemStat, Skill, SkillAmount, Spell, Tower

pytestmark = pytest.mark.django_db
BOOTS_COST_1200 = Change("items", ("boots",), "price", 300, 1200)


@pytest.fixture(autouse=True)
def _english_draft(db):
    draft.read()
    with translation.override("en"):
        yield


def read(files):
    as_bytes = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    return upload.read(((name, io.BytesIO(data)) for name, data in as_bytes.items()), by=None)


def preview(files, **options):
    outcome = importing.preview(read(files), by=None, decisions={}, **options)
    if outcome.errors:
        raise SpreadsheetError(*outcome.errors)
    return outcome


def faults(files, **options):
    with pytest.raises(SpreadsheetError) as refusal:
        preview(files, **options)
    return {fault.where: fault.message for fault in refusal.value.faults}


def exported(table):
    return exporting.csv_file(table, draft.read()[table]).decode("utf-8-sig")


def prices(header=("key", "name_ko", "price"), delimiter=",", boots="1,200"):
    text = io.StringIO()
    rows = [
        (item.key, item.name_ko, boots if item.key == "boots" else item.price) for item in Item.objects.all()
    ]
    csv.writer(text, delimiter=delimiter).writerows([header, *rows])
    return text.getvalue()


def book_of(*tables):
    sheets = draft.read()
    return openpyxl.load_workbook(io.BytesIO(exporting.workbook({table: sheets[table] for table in tables})))


def saved(book):
    book.save(file := io.BytesIO())
    return {"book.xlsx": file.getvalue()}


@pytest.mark.parametrize("write", [exporting.workbook, exporting.archive])
def test_an_export_imports_unchanged_and_no_name_becomes_a_formula(write):
    names = [
        "=1+1",
        "'@x",
        "-5",
        "+1",
        "@SUM(A1)",
        "#N/A",
        "007",
        "''=x",
        'a,"b";c',
        "TRUE",
        "<r>&</r>",
        "_x0041_",
    ]
    for item, name in zip(Item.objects.all(), names, strict=False):
        Item.objects.filter(pk=item.pk).update(name_en=name)
    data = write(draft.read())

    read = preview({"balance": data})

    assert (read.changes, len(read.read)) == ([], len(draft.read()))
    if write is exporting.workbook:
        sheet = openpyxl.load_workbook(io.BytesIO(data))["items"]
        assert [(cell.value, cell.data_type) for cell in sheet["C"][1 : 1 + len(names)]] == [
            (name, "s") for name in names
        ]
        assert sheet["G3"].value == 300
    else:
        text = zipfile.ZipFile(io.BytesIO(data)).read("items.csv").decode()
        assert text.startswith("\ufeff")
        assert not [row for row in csv.reader(io.StringIO(text)) if row[2][0] in "=+-@"]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("items.csv", lambda: prices().encode("cp949")),
        ("items.txt", lambda: prices(delimiter="\t").encode("utf-16")),
        ("balance - items.csv", lambda: prices(delimiter=";")),
        ("items (1).csv", lambda: "sep=;\r\n" + prices(delimiter=";")),
        (
            "최종.csv",
            lambda: "아이템, 가격 조정\n\n,,\n" + prices((" KEY", "Name KO", "Price (gold)")) + ",,\n",
        ),
        ("items.csv", lambda: prices(("key", "name_ko", "price", "Remarks")).replace('200"', '200",buff?')),
        ("items.csv", lambda: prices().replace("boots,", "BOOTS,") + "Total,,21550\n합계:,,21550\n"),
        ("mine.csv", lambda: prices(("id", "Korean name", "price"))),
        ("아이템.csv", lambda: prices(("ID", "한국어 이름", "가격"))),
    ],
)
def test_files_as_spreadsheets_save_them_read_right(name, make):
    assert preview({name: make()}).changes == [BOOTS_COST_1200]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('range,share_without_minions\n"1,200",35%', [1200, 0.35]),
        ("range;share_without_minions\n1.200;0,35", [1200, 0.35]),
        ("range;share_without_minions\n750,125;35,5 %", [750.125, 0.355]),
        ("range,shots\n750,1/2/3", [[1, 2, 3]]),
        ("# range,armor\n1,20\nask the team,", [20]),
        ("range,shots_2\n750,4", [[2, 4]]),
    ],
)
def test_numbers_are_read_as_the_sheet_writes_them(text, values):
    assert [change.after for change in preview({"tower.csv": text}).changes] == values


@pytest.mark.parametrize(
    ("text", "cell", "cause"),
    [
        ("armor;range\n15;1,200", "B2", "ambiguous"),
        ('armor,range\n1.5,"7,50"', "B2", "ambiguous"),
        ("armor,range\n15,1,200", "C2", "no header"),
        ("armor,range\n15,35%", "B2", "percentage"),
        ("armor,range\n15,NaN", "B2", "number"),
        ("armor,range\n15,1e999", "B2", "number"),
        ("armor,range\n15,#REF!", "B2", "#REF!"),
        ("armor,range\n15,", "B2", "needs a value"),
        ("armor,rnage\n15,750", "B1", "not a column"),
        ("armor,reach\n15,750", "B1", "not a column"),
        ("shots_1,shotz_2\n2,", "B1", "not a column"),
        ("share_without_minions\n55", "A2", "55% or 5500%"),
        ("armor,Armour\n15,15", "B1", "tower!A1"),
        ("armor\n15\n16", "A3", "one row"),
        ("shots_1,shots_2\n,3", "A2", "Rank 1"),
        ("shots_1,shots_2\n2,2.5", "B2", "whole"),
        ("shots_1,shots_2\n2", "B2", "ends"),
        ("shots_1,shots_2\n2,-3", "B2", "0"),
    ],
)
def test_a_problem_names_its_cell(text, cell, cause):
    assert cause in faults({"tower.csv": text})[f"tower!{cell}"]


def test_a_workbooks_problems_and_the_engines_are_reported_together():
    book = book_of(Item, Skill)
    items = book["items"]
    items["G2"], items["G3"], items["G4"], items["G5"] = "=G3*2", date(2016, 6, 11), "#DIV/0!", -5
    items["L2"], book["skills"]["B3"] = "maybe", -1

    found = faults(saved(book))

    assert set(found) == {"items!G2", "items!G3", "items!G4", "items!G5", "items!L2", "skills!B3"}
    assert "formula" in found["items!G2"]
    assert "date" in found["items!G3"]


def test_a_formulas_saved_result_is_read_and_far_formatting_and_scratch_sheets_are_not():
    book = book_of(Item)
    book["items"]["G3"], book["items"]["L2"], book["items"]["XFD1048576"].font = "=600*2", "참", Font(b=True)
    book.create_sheet("memo").append(["buff boots?"])
    written = zipfile.ZipFile(io.BytesIO(saved(book)["book.xlsx"]))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as calculated:
        for name in written.namelist():
            calculated.writestr(name, written.read(name).replace(b"600*2</f><v />", b"600*2</f><v>1200</v>"))

    read = preview({"book.xlsx": file.getvalue()})

    assert read.changes == [BOOTS_COST_1200]
    assert read.warnings[0].where == "memo"


def test_rows_are_added_and_removed_but_never_left_dangling():
    items = exported(Item).replace("ruby_crystal,", "sapphire,")
    stats = exported(ItemStat)

    assert "item_stats uses it" in faults({"items.csv": items}, removes=True)["items"]
    assert list(faults({"items.csv": items, "item_stats.csv": stats}, removes=True)) == ["item_stats!A5"]
    files = {"items.csv": items, "item_stats.csv": stats.replace("ruby_crystal", "sapphire")}
    shown = preview(files)
    importing.apply(read(files), by=None, removes=True, decisions={}, seen=shown.seen)

    assert [each.address for each in shown.missing] == [(Item, ("ruby_crystal",))]
    assert ItemStat.objects.get(item="sapphire").stat == "max_hp"
    assert not Item.objects.filter(key="ruby_crystal").exists()
    assert Edit.objects.get().way == Edit.Way.IMPORT


def test_a_row_or_a_table_given_twice_is_refused():
    added = f"items!A{Item.objects.count() + 2}"
    assert "items!A3" in faults({"items.csv": prices() + "boots,장화,1\n"})[added]
    assert "already" in faults({"tower.csv": exported(Tower), "copy.csv": exported(Tower)})["copy"]


def test_a_level_cannot_be_skipped():
    assert list(faults({"levels.csv": "level,experience\n1,0\n3,280"}, removes=True)) == ["levels!A3"]


def open_document():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        zipped.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        zipped.writestr("content.xml", "<document-content/>")
    return file.getvalue()


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("items.csv", bytes(grid.MAX_UNZIPPED_BYTES + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(grid.MAX_BYTES + 1), "5 MB"),
        (bomb, "20 MB"),
        (lambda: "key\n" * (grid.MAX_ROWS + 1), "2000"),
        (lambda: "," * grid.MAX_COLUMNS + "key", "200"),
        (lambda: exporting.archive(draft.read())[:900], "damaged"),
        (lambda: b"\xff\xff\x80", "CP949"),
        (lambda: "key,name_en\nboots,Boots’".encode("cp1252"), "Western Excel"),
        (open_document, ".ods"),
        (lambda: "", "No table"),
        (lambda: "key,cooldown\nflash,1", "several tables"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(make, cause):
    assert cause in faults({"file": make()})["file"]


def test_ids_are_read_in_any_letter_case():
    files = {
        "items.csv": "key,rarity,effect,group\nBoots,ＲＡＲＥ,,Boots",
        "skill_numbers.csv": "skill,name,base_1\nLEE_SIN.q,Damage,60",
        "item_stats.csv": "item,stat,value\nboots,Move_Speed,30",
        "champions.csv": "key,skill_order,recommended_items\nGaren,r/q/w/e,PHAGE",
    }

    assert [change.after for change in preview(files).changes] == [
        ["R", "Q", "W", "E"],
        ["phage"],
        [60, 80, 105, 130, 155],
        "rare",
        30,
    ]


@pytest.mark.parametrize("name", ["balance-spells.csv", "Spells_final (2).csv"])
def test_a_files_name_settles_which_table_it_is(name):
    assert preview({name: exported(Spell).replace("flash,0,300", "flash,0,200")}).changes[0].table == "spells"


def test_text_that_is_no_id_is_named_as_the_cause():
    assert "cannot be an id" in faults({"items.csv": "key,price\n장화,1"})["items!A2"]


def test_totals_with_no_label_are_named_as_the_cause():
    assert "totals" in faults({"items.csv": "key,price\nboots,1\n,21550"})["items!A3"]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("key,name_ko,name_en\nboots,장화,Boots\nphage,탐식의 망치,Phage", "B2"),
        ("key,name_en\ndorans_ring,Doran’s Ring", "B2"),
        ("key,name_en\nboots,Bottes légères", "B2"),
    ],
)
def test_names_that_a_western_excel_has_spoilt_are_refused_once(text, cell):
    ((where, message),) = faults({"items.csv": text.encode("cp1252", "replace")}).items()

    assert where in (f"items!{cell}", "items.csv")
    assert "Western Excel" in message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("skill_numbers.csv", "skill,name,ability_power\nlee_sin.W,shield,55"),
        ("skill_numbers.csv", "skill,name,base\nlee_sin.P,attack_speed,55"),
        ("skill_numbers.csv", "skill,name,by_level\ngaren.P,regen_share,1=1; 18=0.025"),
        ("item_stats.csv", "item,stat,value\nboots,bonus_attack_speed,5"),
        ("item_stats.csv", "item,stat,value\nlong_sword,life_steal,1"),
        ("skill_numbers.csv", "skill,name,base\nlee_sin.P,attack_speed,2"),
    ],
)
def test_a_share_without_its_sign_is_refused(name, text):
    assert "with the sign" in faults({name: text})[f"{name[:-4]}!C2"]


@pytest.mark.parametrize("write", [exporting.workbook, exporting.archive])
def test_an_exports_large_shares_import_where_they_were_small(write):
    stat = ItemStat.objects.filter(stat="bonus_attack_speed").first()
    curve = SkillAmount.objects.get(skill="garen.P", name="regen_share")
    stats, amounts = ItemStat.objects.filter(pk=stat.pk), SkillAmount.objects.filter(pk=curve.pk)
    stats.update(value=1.1537)
    amounts.update(by_level=[[1, 0.5], [18, 1.0]])
    data = write(draft.read())
    stats.update(value=stat.value)
    amounts.update(by_level=curve.by_level)

    changes = preview({"draft.zip" if write is exporting.archive else "draft.xlsx": data}).changes

    assert {each.field: each.after for each in changes} == {
        "value": 1.1537,
        "by_level": [[1, 0.5], [18, 1.0]],
    }


def test_a_large_share_is_read_with_its_sign_or_near_its_old_value():
    text = "skill,name,bonus_attack_damage\nlee_sin.Q,damage,900%\nlee_sin.R,damage,2.2"
    book = book_of(SkillAmount)
    book["skill_numbers"]["K7"], book["skill_numbers"]["K7"].number_format = 3, "0%"

    assert [change.after for change in preview({"skill_numbers.csv": text}).changes] == [9, 2.2]
    assert [change.after for change in preview(saved(book)).changes] == [3]


def test_an_error_that_the_draft_already_has_stops_no_import():
    Skill.objects.filter(key="lee_sin.Q").update(range=0)

    shown = preview({"items.csv": prices()})

    assert shown.changes == [BOOTS_COST_1200]
    assert "never be used" in shown.warnings[0].message


def test_a_stat_is_imported_though_its_item_is_not_among_the_files_items():
    files = {"items.csv": "key,price\nphage,1100", "item_stats.csv": "item,stat,value\nboots,move_speed,30"}

    assert preview(files).changes == [Change("item_stats", ("boots", "move_speed"), "value", 25, 30)]


@pytest.mark.parametrize("name", ["balance-items.csv", "final.csv"])
def test_a_csv_file_may_have_as_many_remarks_as_columns(name):
    assert preview({name: "key,price,Remarks,Owner\nboots,1200,up,Kim"}).changes == [BOOTS_COST_1200]


def test_a_typo_is_named_in_a_file_that_mentions_its_table():
    assert "“prise” is not a column" in faults({"typo-items.csv": "key,prise\nboots,1"})["typo-items!B1"]


@pytest.mark.parametrize(
    ("columns", "cells", "after"),
    [
        ("cost_3", "70", [[50, 50, 70, 50, 50]]),
        ("cost_1", "70", [[70, 50, 50, 50, 50]]),
        ("cost_3", "50", []),
        ("cost_3", "", []),
        ("cost", "70", [[70]]),
        ("cost_1,cost_2,cost_3", "70,,", [[70]]),
    ],
)
def test_a_ranks_column_changes_only_that_rank_of_a_shared_value(columns, cells, after):
    changes = preview({"skills.csv": f"key,{columns}\nlee_sin.Q,{cells}"}).changes

    assert [change.after for change in changes] == after


@pytest.mark.parametrize(("name", "encoding"), [("장화", "utf-8"), ("장화", "cp949"), ("Doran’s", "utf-8")])
def test_names_that_were_opened_as_western_text_are_refused(name, encoding):
    book = book_of(Item)
    book["items"]["B2"] = misread = name.encode(encoding).decode("cp1252")

    for files in ({"items.csv": f"key,name_ko\nboots,{misread}"}, saved(book)):
        assert "Western Excel" in faults(files)["items!B2"]
    assert preview({"items.csv": "key,name_en\nboots,Épée créée à l’été"}).changes


def test_a_range_under_one_cell_is_imported_with_a_warning():
    (warning,) = preview({"skills.csv": "key,range\nahri.E,9.75"}).warnings

    assert str(warning).startswith("skills!B2: 9.75 is less than one cell")


def test_a_shares_limit_is_told_as_a_percentage():
    assert (
        "at most 100%" in faults({"item_stats.csv": "item,stat,value\nboots,tenacity,150%"})["item_stats!C2"]
    )
