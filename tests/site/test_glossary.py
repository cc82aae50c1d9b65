"""Each thing has one name in everything that a player or an admin reads."""

import re
import tomllib

import polib

from benchmarks.harness.server import ROOT

# Proper names and other things, which only contain a rejected word.
OTHER_THINGS = re.compile("풀숲 나비|기본 공격력|Cloth Armor")
PLACEHOLDER = re.compile(r"\{[\w:%?]*\}|\{\w+:|%\(\w+\)")
ID = re.compile(r"[a-z_]+")


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)


def shown_text():
    texts = []
    for entry in polib.pofile(ROOT / "locale/ko/LC_MESSAGES/django.po").translated_entries():
        texts += [entry.msgid, entry.msgid_plural, entry.msgstr, *entry.msgstr_plural.values()]
    for folder in ("matches/story/words", "engine/data"):
        for path in (ROOT / folder).rglob("*.toml"):
            book = tomllib.loads(path.read_text(encoding="utf-8"))
            texts += [text for text in strings(book) if not ID.fullmatch(text)]
    return PLACEHOLDER.sub("…", OTHER_THINGS.sub("…", "\n".join(texts))).lower()


def test_the_glossarys_names_are_used_and_their_synonyms_are_not():
    table = (ROOT / "docs/glossary.md").read_text(encoding="utf-8").partition("| say | not |")[2]
    rows = re.findall(r"^\| (.+) \| (.+) \|$", table.lower(), re.MULTILINE)
    text = shown_text()
    rejected = [word for _name, words in rows for word in words.split(", ") if word in text]
    lines = [
        line
        for word in rejected
        for line in text.splitlines()
        if re.search(rf"\b{word}(e?s|d)?\b" if word.isascii() else word, line)
    ]

    assert rows
    assert [name for name, _words in rows if name not in text] == []
    assert lines == []
