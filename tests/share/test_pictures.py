import re
import string
import struct
from random import Random

import pytest
from defusedxml.ElementTree import fromstring
from django.conf import settings
from msgspec.structs import replace

from matches.share import drawing, typesetting
from matches.share.card import Card, Player, Sprite
from matches.story.scenes import STAGINGS

STATIC = settings.ASSETS_DIR / "static"
AHRI = Player("리신장인", "ahri", "아리 · CS 6", 400, 600, 200, 800, "구슬")
CARD = Card(
    AHRI,
    replace(AHRI, champion="zed", choice="회피"),
    "5턴",
    "아리 vs 제드",
    ("구슬이 꽂혔다.",),
    Sprite("scenes", "lane", is_left=True, flipped=False),
    (Sprite("champions/ahri", "cast", is_left=True, flipped=False, x=26),),
)


def test_the_font_has_every_character_of_a_nickname_and_of_the_phrase_books():
    hangul = {*map(chr, range(ord("가"), ord("힣") + 1)), *map(chr, range(ord("ㄱ"), ord("ㅣ") + 1))}
    books = "".join(path.read_text() for path in settings.ASSETS_DIR.glob("matches/story/words/**/*.toml"))
    assert "미니언" in books
    needed = hangul | set(f"{string.ascii_letters}{string.digits}_- −…{books}") - {"\n"}
    assert needed - typesetting.advances().keys() == set()


def test_rare_syllables_are_drawn_as_themselves():
    """With no font they would be the same empty box, or nothing."""
    first, second = (drawing.draw(replace(CARD, wordings=(each,)), STATIC) for each in "뷁똠")
    assert first != second
    assert struct.unpack(">II", first[16:24]) == (1200, 600)


def test_text_stays_text():
    name = '<a href="#logo">&amp;"var(--me)"'
    svg = fromstring(drawing.compose(replace(CARD, left=replace(AHRI, name=name), wordings=(name,)), STATIC))
    assert [each.text for each in svg.findall(".//{*}text")].count(name) == 2


@pytest.mark.parametrize("file", sorted(STATIC.glob("art/champions/*.svg")), ids=lambda file: file.stem)
def test_every_staging_finds_its_art(file):
    symbols = {("scenes", name) for each in STAGINGS.values() for name in (each.backdrop, each.overlay)}
    symbols |= {(f"champions/{file.stem}", pose) for each in STAGINGS.values() for pose in each[:2]}
    sprites = tuple(Sprite(*each, is_left=True, flipped=False) for each in symbols if each[1])
    svg = drawing.compose(replace(CARD, sprites=sprites), STATIC)
    ids = re.findall(r' id="([^"]+)"', svg)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', svg)) <= set(ids)


def test_no_text_leaves_its_box_and_only_a_cut_text_loses_a_letter():
    rng, cut = Random(1), 0
    for _ in range(150):
        words = ("".join(rng.choices("뷁가Wi.", k=rng.choice([1, 2, 3, 4, 5, 16, 70]))) for _ in range(40))
        text = " ".join(words)[: rng.randint(1, 260)]
        lines, size = typesetting.fit_block([text], 1000, 100, range(24, 36))
        assert max(typesetting.width_of(line, size) for line in lines) <= 1000
        assert len(lines) * size * typesetting.LINE_HEIGHT <= 100
        if lines[-1].endswith("…"):
            cut += 1
        else:
            assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert typesetting.width_of(*typesetting.fit_line(text, 300, range(20, 31))) <= 300
    assert 0 < cut < 100


def test_a_shorter_wording_is_preferred_to_a_cut_one():
    assert typesetting.fit_block(["길다 " * 200, "짧다."], 1000, 100, range(24, 36)) == (["짧다."], 35)


def test_lines_break_between_sentences_if_they_can():
    text = "Ahri hit. Zed walked all the way back to his tower."
    assert typesetting.fit_block([text], 700, 100, range(30, 31)).lines[0] == "Ahri hit."
