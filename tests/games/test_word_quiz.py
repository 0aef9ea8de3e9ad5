"""A deck with pictures, asked as a quiz."""

from random import Random

import pytest

from firstpress.cards.making import make
from firstpress.cards.sides import spoken
from firstpress.games.quiz.word_quiz import directions, word_quiz

FRUITS = ["plum", "pear", "fig", "lime", "kiwi", "date", "lemon"]
BUILT_IN = ["cat", "fish", "duck", "car", "tree", "cake", "carrot"]


def asked(words, side, spelt):
    quiz, _words = word_quiz(make(words), words, side, 7, Random(1), spelt=spelt)
    return quiz.questions


@pytest.mark.parametrize("spelt", [False, True])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("pair", ["{0}|{0}.png", "IMG_{0}.png|{0}"])
def test_a_picture_is_shown_and_its_word_is_asked_from_either_side(pair, side, spelt):
    questions = asked([pair.format(each) for each in FRUITS], side, spelt)
    assert sorted(each.answer for each in questions) == sorted(FRUITS)
    for each in questions:
        assert each.picture.endswith(f"{each.answer}.png")
        assert each.answer not in each.text
        assert {*each.choices} <= {*FRUITS}


def test_a_built_in_picture_is_never_replaced_by_the_name_that_is_asked_for():
    words = [f"[{each}]|{each}" for each in BUILT_IN]
    assert ("cat", "🐈") in {(it.text, it.answer) for it in asked(words, 0, False)}
    for side, spelt in ((1, False), (0, True), (1, True)):
        assert ("🐈", "cat") in {(it.text, it.answer) for it in asked(words, side, spelt)}


@pytest.mark.parametrize(
    ("words", "spelt", "ways"),
    [
        (["plum|plum.png"], False, {1: ("picture", "plum")}),
        (["IMG_1.png|plum"], True, {0: ("picture", "plum")}),
        (["🦊|fox"], False, {0: ("🦊", "fox"), 1: ("fox", "🦊")}),
        (["🦊|fox"], True, {0: ("🦊", "fox")}),
        (["plum|plum.png", "owl|pöllö"], True, {0: ("owl", "pöllö"), 1: ("picture", "plum")}),
        (["owl", "plum.png"], True, {}),
    ],
)
def test_only_the_directions_that_differ_are_offered(words, spelt, ways):
    assert directions(words, spelt=spelt) == ways


def test_a_files_name_is_told_only_if_its_picture_has_no_word():
    symbols = ["luumu|IMG_2031.jpg", "IMG_2031.jpg|luumu", "red_plum.png"]
    assert [*map(spoken, symbols)] == ["luumu", "luumu", "red plum"]
