"""Korean particles, which change with the last sound of the word before them."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Sound = Literal["vowel", "rieul", "consonant"]

# Each particle as it is after a consonant, and after a vowel.
PARTICLES = {
    "이": "가",
    "은": "는",
    "을": "를",
    "과": "와",
    "으로": "로",
    "아": "야",
    "이다": "다",
    "이었다": "였다",
    "이라": "라",
    "이라면": "라면",
    "이면": "면",
    "이나": "나",
    "이랑": "랑",
    "이야": "야",
    "이에요": "예요",
}

_FINALS, _RIEUL_FINAL = 28, 8
_LAST_WORD = re.compile(r"([A-Z]?[a-z]+|[A-Z]+|[ㅋㅎ]{2}|[^\W_]|%)(?:[^\w%]|_)*$")
_ENGLISH_RIEUL = re.compile(r"(l|[^l]le|lle)$")
_ENGLISH_CONSONANT = re.compile(r"(m|n|ng|mb|[aeiouy][mn]e|ck|ook|oot|(?<![aeiou])[aeiou][bckpt])$")


@lru_cache(maxsize=4096)
def with_particle(word: str, particle: str) -> str:
    """`particle` is a key of `PARTICLES`."""
    sound = last_sound(word)
    as_after_vowel = sound == "vowel" or (sound == "rieul" and particle == "으로")
    return word + (PARTICLES[particle] if as_after_vowel else particle)


def last_sound(word: str) -> Sound:
    found = _LAST_WORD.search(unicodedata.normalize("NFC", word))
    if not found:
        return "vowel"
    ending = found[1]
    if ending.isascii() and ending.isalpha():
        return _latin_sound(ending)
    if len(ending) > 1:
        return "vowel"  # Laughter is read 크크 or 흐흐, not by the letters' names.
    if "가" <= ending <= "힣":
        final = (ord(ending) - ord("가")) % _FINALS
        return "vowel" if not final else "rieul" if final == _RIEUL_FINAL else "consonant"
    if ending in "178ㄹ":
        return "rieul"
    # A last 0 is read 영, 십, 백, 천 or 만, and every consonant's name ends in a consonant.
    return "consonant" if ending in "036" or "ㄱ" <= ending <= "ㅎ" else "vowel"


def _latin_sound(word: str) -> Sound:
    """Capitals and vowelless words are spelled out; other words are read as English."""
    lower = word.lower()
    if len(word) == 1 or (word.isupper() and len(word) <= 3) or not set(lower) & set("aeiouy"):
        return "rieul" if lower[-1] in "lr" else "consonant" if lower[-1] in "mn" else "vowel"
    if _ENGLISH_RIEUL.search(lower):
        return "rieul"
    return "consonant" if _ENGLISH_CONSONANT.search(lower) else "vowel"
