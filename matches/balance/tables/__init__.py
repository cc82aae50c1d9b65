"""Balance data as flat tables: the draft's models, and the form in which a patch is compared or exported."""

from operator import attrgetter

import msgspec

from engine.model.balance import Balance
from matches.balance.tables.champions import Champion, ChampionStat, Skill, SkillAmount, Spell, SpellAmount
from matches.balance.tables.lane import Format, General, Level, Minion, Recall, Stances, Tower, Waves
from matches.balance.tables.row import Document, Place, Row
from matches.balance.tables.shop import Item, ItemAmount, ItemStat, Rarity

# A table comes after those that it refers to.
TABLES: tuple[type[Row], ...] = (
    Champion,
    ChampionStat,
    Skill,
    SkillAmount,
    Spell,
    SpellAmount,
    Rarity,
    Item,
    ItemStat,
    ItemAmount,
    Minion,
    Waves,
    Tower,
    Level,
    Format,
    Stances,
    Recall,
    General,
)
BY_NAME = {table.table_name(): table for table in TABLES}

# Every table's rows, saved or not.
Sheets = dict[type[Row], list[Row]]


def sheets_of(balance: Balance) -> Sheets:
    document = msgspec.json.decode(msgspec.json.encode(balance))
    return {table: list(table.rows_in(document)) for table in TABLES}


def document_of(sheets: Sheets) -> Document:
    document: Document = {"formats": {}, "champions": {}, "spells": {}, "items": {}, "rarities": []}
    for table in TABLES:
        rows, ordering = sheets[table], table._meta.ordering
        for row in rows if ordering == ("pk",) else sorted(rows, key=attrgetter(*map(str, ordering or ()))):
            row.write(document)
    return document


def locate(sheets: Sheets, place: Place) -> tuple[type[Row] | None, Row | None, str | None]:
    """The table, row and column that a place in the document belongs to, as far as it has them."""
    rows = [row for table in TABLES for row in sheets[table]]
    for row in rows:
        for name, cell in row.places().items():
            if place[: len(cell)] == cell:
                return type(row), row, name
    around = [row for row in rows if row.place and place[: len(row.place)] == row.place]
    if around:
        row = max(around, key=lambda row: len(row.place))
        return type(row), row, None
    whole_tables = {"levels": Level, "rarities": Rarity, "attack_speed_limits": General}
    whole_tables |= {table.pattern[0]: table for table in (Champion, Spell, Item, Format, Waves, Tower)}
    return whole_tables.get(str(place[0])) if place else None, None, None
