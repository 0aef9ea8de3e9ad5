"""Numbers as teams type them, and as lists give them."""

from random import Random

import pytest

from firstpress.errors import Refusal
from firstpress.games.quiz.numbers import distance, plain, plain_number, read_number, shown
from firstpress.games.quiz.questions import Question, checked
from firstpress.system.catalogues import speak


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        *(("en", typed, "1665") for typed in ("1665", " 1,665 ", "1 665", "1'665", "１６６５")),
        *(("fi", typed, "1665") for typed in ("1665.", "+1 665", "1\u202f665", "1665,0")),
        ("en", "1.665", "1.665"),
        ("fr", "1,665", "1.665"),
        ("fi", "1.5", "1.5"),
        ("en", "−.5", "-0.5"),
        ("en", "-0", "0"),
        ("en", "1,234,567.5", "1234567.5"),
        ("fr", "1.234.567,5", "1234567.5"),
        ("en", "1.234.567", "1234567"),
        ("fi", "0.125", "0.125"),
        ("fi", "1.665", "1665 or 1.665?"),
        ("fr", "2,000", "2 or 2000?"),
        ("en", "2.000", "2 or 2000?"),
        ("en", "1,5", "1.5?"),
        ("en", "3 million", "3000000 or 3?"),
        ("en", "330m", "330000000 or 330?"),
        *(("en", typed, "390000 or 390?") for typed in ("390k", "390 K", "390 thousand km")),
        *(("fi", typed, "390000 or 390?") for typed in ("390 tuhatta", "390 t€", "390 mille")),
        *(("en", typed, "390000 or 0.39?") for typed in ("0.39 million", ".39M", "0.39 mn")),
        *(("fi", typed, "390000 or 0.39?") for typed in ("0,39 milj.", "0,39 miljoonaa euroa")),
        ("fr", "0,39 million d'habitants", "390000 or 0.39?"),
        *(("en", typed, "-2000000000 or -2?") for typed in ("-2bn", "-2 B", "-2 billion")),
        *(("fr", typed, "2000000000 or 2?") for typed in ("2 milliards", "2 Md€", "2 mrd")),
        ("fr", "2 billions", "2000000000 or 2000000000000 or 2?"),
        ("fi", "1.665k", "1665000 or 1665 or 1.665?"),
        ("en", "0k", "0?"),
        *(("en", typed, "390?") for typed in ("390 km", "390 miles", "390 millimetres", "390 %")),
        *(("en", typed, "?") for typed in ("", ".", "many", "1e9", "1 2", "3-4", "1/2", "10²")),
        ("en", "9" * 25, "?"),
    ],
)
def test_a_number_is_read_in_the_tables_language_or_left_in_doubt(language, typed, meant):
    speak(language)
    reading = read_number(typed)
    assert " or ".join(map(plain, reading.numbers)) + "?" * (not reading.sure) == meant


@pytest.mark.parametrize("language", ["en", "fi", "fr"])
def test_what_is_shown_reads_back_as_the_same_number(language):
    speak(language)
    rng = Random(1)
    for _ in range(300):
        number = read_number(str(rng.randrange(-(10**9), 10**9))).numbers[0]
        number = number.scaleb(-rng.randrange(6))
        assert read_number(shown(plain(number)))[:2] == ((number,), True)


def test_a_lists_number_is_stored_alike_in_every_language():
    assert plain_number("1,665 steps") == "1665 steps"
    speak("fi")
    assert [*map(plain_number, ("3,14", "3.142", "12 000km"))] == ["3.14", "3.142", "12000 km"]


@pytest.mark.parametrize(
    ("answer", "closest_first"),
    [
        ("5.6 million", ["5600000", "5.5", "5400000", "6", "1000000", "12000000", "20"]),
        ("390k", ["390000", "400", "350000", "0", "1000"]),
        ("330 m", ["330", "300", "3", "1000", "5000"]),
        ("330 km", ["300", "1000", "330000"]),
        ("0 K", ["0", "-1", "1000"]),
    ],
)
def test_an_answer_in_thousands_or_millions_is_guessed_either_way(answer, closest_first):
    distances = [distance(guess, plain_number(answer)) for guess in closest_first]
    assert distances == sorted(set(distances))


@pytest.mark.parametrize(
    ("answer", "stored", "asked_as"),
    [
        ("1,665 steps", "1665 steps", "tie-break"),
        *((it, it, "buzzer") for it in ("Jupiter", "7-Eleven", "2001: A Space Odyssey")),
    ],
)
def test_a_tie_break_that_is_no_number_is_buzzed_for(answer, stored, asked_as):
    question = checked(Question("?", answer, kind="tie-break"))
    assert (question.told_answer, question.asked_as) == (stored, asked_as)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (Question("?", "a", kind="choice"), "no choices"),
        (Question("?", "a", ("a", "b"), kind="written"), "it has choices"),
        (Question("?", "a", ("a", "b"), also=("c",)), "'c' is none of its choices"),
        (Question("?", "many", kind="number"), "not a number"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused(question, cause):
    with pytest.raises(Refusal, match=cause):
        checked(question)
