import math
from itertools import combinations
from random import Random

import pytest
from hypothesis import given

from firstpress.cards.deck import Deck, classic
from firstpress.cards.faces import shuffle_faces
from firstpress.cards.layout import lay_out
from firstpress.cards.symbols import PICTURES
from firstpress.cards.wrapping import wrappings
from tests.cards.strategies import ANY_CARD


def off_centre(item, face):
    """Return the angle between a symbol and the middle of its sector."""
    middle = math.tau * face.index(item.symbol) / len(face)
    return abs(math.remainder(math.atan2(item.x, -item.y) - middle, math.tau))


def test_pictures_lie_wholly_in_their_own_sectors_in_varied_sizes_and_rotations():
    for face in shuffle_faces(classic(), Random(1)):
        spots, words = lay_out(face, PICTURES)
        assert (len(spots), words) == (8, [])
        for spot in spots:
            distance = math.hypot(spot.x, spot.y)
            assert distance + spot.radius < 1
            assert off_centre(spot, face) + math.asin(spot.radius / distance) <= math.pi / 8 + 1e-9
        radii = [spot.radius for spot in spots]
        assert min(radii) > 0.17
        assert max(radii) > 1.4 * min(radii)
        assert len({spot.degrees for spot in spots}) > 4


@pytest.mark.parametrize(("size", "sectors"), [(2, 8), (3, 8), (6, 8), (8, 8), (10, 10)])
def test_a_face_holds_each_symbol_once(size, sectors):
    card = tuple("abcdefghij"[:size])
    [face] = shuffle_faces(Deck((card,)), Random(size))
    assert len(face) == sectors
    assert sorted(filter(None, face)) == list(card)


@given(ANY_CARD)
def test_words_stay_whole_on_the_card_in_their_sectors_and_clear_of_everything(card):
    [face] = shuffle_faces(Deck((tuple(card),)), Random(1))
    spots, words = lay_out(face, PICTURES)
    assert sorted(item.symbol for item in spots + words) == sorted(card)
    for word in words:
        assert "".join(word.lines).replace("-", "") == word.symbol.replace("-", "")
        assert math.hypot(abs(word.x) + word.half_width, abs(word.y) + word.half_height) < 1
        assert off_centre(word, face) < math.pi / len(face) / 2
        assert all(word.distance(spot.x, spot.y) >= spot.radius for spot in spots)
    for a, b in combinations(words, 2):
        assert (
            abs(a.x - b.x) >= a.half_width + b.half_width
            or abs(a.y - b.y) >= a.half_height + b.half_height
        )


def test_a_card_of_long_words_is_still_legible():
    face = ("hippopotamus", "caterpillar", "grasshopper", "thunderstorm", "wheelbarrow",
            "jalkapallokenttä", "tournesol", "ice cream cone")  # fmt: skip
    assert min(word.size for word in lay_out(face, ())[1]) > 0.1


@pytest.mark.parametrize("word", ["المستشفيات" * 2, "विश्वविद्यालय" * 2, "โรงพยาบาล" * 2])
def test_a_word_whose_letters_join_or_take_marks_is_never_cut(word):
    assert lay_out((word, *"abcdefg"), ())[1][0].lines == (word,)


def test_chinese_wraps_without_a_hyphen():
    word = "中华人民共和国的首都"
    lines = lay_out((word, *"abcdefg"), ())[1][0].lines
    assert len(lines) > 1
    assert "".join(lines) == word


@pytest.mark.parametrize(
    ("word", "lines"),
    [
        ("appelsiinimehu", ("appelsii-", "nimehu")),
        ("kirjastonhoitaja", ("kirjaston-", "hoitaja")),
        ("téléphoniste", ("télépho-", "niste")),
    ],
)
def test_a_long_word_is_cut_between_syllables(word, lines):
    assert list(wrappings(word, 0.1))[1] == lines
