import unicodedata

import pytest

from matches.story.particles import with_particle
from matches.story.phrase import Person, Phrase


@pytest.mark.parametrize(
    ("particle", "after_consonant", "after_vowel", "after_rieul"),
    [
        ("이", "폭풍이", "음파가", "점멸이"),
        ("은", "폭풍은", "음파는", "점멸은"),
        ("을", "폭풍을", "음파를", "점멸을"),
        ("과", "폭풍과", "음파와", "점멸과"),
        ("으로", "폭풍으로", "음파로", "점멸로"),
        ("아", "폭풍아", "음파야", "점멸아"),
        ("이다", "폭풍이다", "음파다", "점멸이다"),
        ("이었다", "폭풍이었다", "음파였다", "점멸이었다"),
        ("이에요", "폭풍이에요", "음파예요", "점멸이에요"),
    ],
)
def test_a_particle_follows_the_last_sound(particle, after_consonant, after_vowel, after_rieul):
    joined = [with_particle(word, particle) for word in ("폭풍", "음파", "점멸")]

    assert joined == [after_consonant, after_vowel, after_rieul]


CONSONANT = [
    "0",
    "3",
    "6",
    "10",
    "120",
    "2000",
    "M",
    "SN",
    "Kim",
    "Jack",
    "Jane",
    "king",
    "Bot",
    "ㄱㄱ",
    "리신!!",
]
VOWEL = [
    "2",
    "4",
    "5",
    "9",
    "Q",
    "T2",
    "SKT",
    "Faker",
    "Deft",
    "Chovy",
    "40%",
    "민수ㅋㅋ",
    "ㅠㅠ",
    "하루_",
    "{}",
    "",
]
RIEUL = ["1", "7", "58", "R", "lol", "Paul", "Apple", "Faker7", "ㄹㄹ", "(점멸)"]


@pytest.mark.parametrize(
    ("words", "particles"), [(CONSONANT, ("이", "으로")), (VOWEL, ("가", "로")), (RIEUL, ("이", "로"))]
)
def test_digits_latin_jamo_and_punctuation_are_read_aloud(words, particles):
    for word in words:
        assert (with_particle(word, "이"), with_particle(word, "으로")) == tuple(
            word + each for each in particles
        )


def test_decomposed_hangul_is_read_like_composed():
    name = unicodedata.normalize("NFD", "리신")

    assert with_particle(name, "을") == name + "을"


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("{n:을} 깎았다", 66.5, "67을 깎았다"),
        ("막타 {n:개}", 1, "막타 하나"),
        ("미니언 {n:마리}", 2, "미니언 두 마리"),
        ("미니언 {n:마리}", 12, "미니언 12마리"),
        ("{n:turn|turns}", 1, "1 turn"),
        ("{n:turn|turns}", 3, "3 turns"),
        ("{n:%}", 0.14, "14%"),
        ("{N} hit", "autos", "Autos hit"),
        ("{N:s} Q", Person("faker"), "faker’s Q"),
        ("{N:s} Q", Person("you", is_name=False, forms={"s": "your"}), "Your Q"),
        ("{n:이?} 쓰러졌다", Person("나", implied=True), "쓰러졌다"),
        ("{n:이?} 쓰러졌다", Person("{n}ㅋㅋ"), "{n}ㅋㅋ가 쓰러졌다"),
    ],
)
def test_a_placeholder_takes_its_form(text, value, expected):
    assert Phrase(text).fill({"n": value}) == expected
