"""Fitting text into boxes, by the font's own widths. SVG neither wraps nor shrinks text."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from fontTools.ttLib import TTFont
from noto_cjk_sans_jp_bold import FONT_PATH

FONT_FILE, FONT_FAMILY = str(FONT_PATH), "Noto Sans CJK JP"
LINE_HEIGHT = 1.36
_ELLIPSIS = "…"


class Block(NamedTuple):
    lines: list[str]
    size: int


@cache
def advances() -> dict[str, float]:
    """The width of each character that the font has, in ems."""
    with TTFont(FONT_FILE, lazy=True) as font:
        metrics, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def width_of(text: str, size: float) -> float:
    """Without kerning, which is switched off when drawing."""
    return size * sum(advances().get(character, 1) for character in text)


def fit_line(text: str, width: float, sizes: range) -> tuple[str, int]:
    """The largest of `sizes` at which the text fits, or else the smallest with the text cut short."""
    size = next((size for size in reversed(sizes) if width_of(text, size) <= width), sizes[0])
    return (text if width_of(text, size) <= width else _cut(text, width, size)), size


def fit_block(wordings: Sequence[str], width: float, height: float, sizes: range) -> Block:
    """The first wording that fits, as large as it can be. If none does, the last is cut short."""
    for text in wordings:
        for size in reversed(sizes):
            if len(lines := _wrap(text, width, size)) * size * LINE_HEIGHT <= height:
                return Block(_balanced(text, lines, width, size), size)
    *whole, last = lines[: int(height / (size * LINE_HEIGHT))]
    return Block([*whole, _cut(last, width, size)], size)


def _balanced(text: str, lines: list[str], width: float, size: int) -> list[str]:
    """Keep the number of lines, and break between sentences if that fits, or else into even lengths."""
    sentences = text
    for stop in ".!?":
        sentences = sentences.replace(f"{stop} ", f"{stop}\n")
    by_sentence = _join(sentences.split("\n"), width, size)
    if len(by_sentence) == len(lines) and all(width_of(line, size) <= width for line in by_sentence):
        return by_sentence
    longest_word = max((width_of(word, size) for word in text.split()), default=0)
    while (width := width - size) >= longest_word and len(narrower := _wrap(text, width, size)) == len(lines):
        lines = narrower
    return lines


def _wrap(text: str, width: float, size: int) -> list[str]:
    """Korean too breaks between words. Only a word that is longer than a line is split."""
    words = []
    for word in text.split():
        too_long = width_of(word, size) > width
        words += _join(list(word), width, size, "") if too_long else [word]
    return _join(words, width, size)


def _join(pieces: list[str], width: float, size: int, gap: str = " ") -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and width_of(longer := lines[-1] + gap + piece, size) <= width:
            lines[-1] = longer
        else:
            lines.append(piece)
    return lines


def _cut(text: str, width: float, size: int) -> str:
    while text and width_of(text + _ELLIPSIS, size) > width:
        text = text[:-1]
    return text.rstrip() + _ELLIPSIS
