"""Every line and cell is in an entry, or in the list of what was left out.

Each text of a made-up file has a word of its own, which must be found again.
"""

import json
import re
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firstpress.errors import Refusal
from firstpress.reading.classes.roster import roster_reading
from firstpress.reading.questions.question_lists import question_reading
from firstpress.reading.questions.typed import ROLES
from firstpress.reading.readings import Corrections
from firstpress.reading.words.word_lists import word_reading
from firstpress.words import letters
from tests.reading.saving import text, workbook

READERS = [roster_reading, word_reading, question_reading]
OWN_WORD = re.compile("zq[a-z]+")
HEADINGS = "Name|First name|Last name|Word|Translation|Notes|Question|Answer|A|B|Wrong 1|Points"
HEADINGS += "|Round|Kind|Part|Picture|Also right|Choices|Answer letter|Email|@|"
CELLS = "@|@|@|@ @|@?|@, @|@; @|@ = @|1. @|@**@|@ (Guest)|@ <@@x.org>|http://@|7|B|bonus|Total||"
LINES = """@|@?|@ @.|@? @|@ - @|@ = @|1. @?|2. @?|1. @|2. @|Q: @|A: @|a) @|b) @|b) @*|*c) @|- @|
Answer: @|Answer: a|Answer: b) @|ANSWER: @ <@>|@? Answer: @|@? a) @ b) @|[10] @|[5] @|Bonus: @
Bonuses|Answers|Round 1: @|Round 2|Tiebreaker|2 points|Points: @|Note: @|*@|@, page 1 of 2|**@**
(or @)|@ (2 points)|@: b"""
LINES = re.split("[|\n]", LINES)


def with_own_words(texts):
    numbers = count()
    return [re.sub("@(?!x)", lambda _: f"zq{letters(next(numbers)).lower()}", it) for it in texts]


def check(read, data, places, corrections):
    """`places` has the texts by their rows and columns."""
    with suppress(Refusal):
        reading = read("f", data, corrections)
        if reading.fault:
            return
        told, rows = " ".join(reading.left_out), set()
        for first, last in re.findall(r"\bRows? (\d+)(?: to (\d+))?", told):
            rows.update(range(int(first), int(last or first) + 1))
        columns = {column.number for column in reading.columns if column.question}
        is_dealt = reading.ways[reading.way] == "An entry on several lines"
        for line in reading.lines if is_dealt else ():  # Its rows and columns aren't the file's.
            cells = zip(line.cells, reading.columns, strict=False)
            told += " ".join(["", *(it for it, c in cells if c.question or line.number in rows)])
        kept = set(OWN_WORD.findall(f"{list(reading.entries.values())} {told}"))
        for (row, column), cell in places.items():
            if row not in rows and column not in columns:
                assert set(OWN_WORD.findall(cell)) <= kept, (row, column)


@pytest.mark.parametrize("read", READERS)
@settings(max_examples=250)
@given(st.data(), st.integers(1, 5), st.sampled_from(["xlsx", "\t"]))
def test_each_cell_of_a_table(read, data, width, mark):
    def rows(texts, **sizes):
        row = st.lists(st.sampled_from(texts.split("|")), min_size=width, max_size=width)
        return data.draw(st.lists(row, **sizes))

    drawn = rows(HEADINGS, max_size=1) + rows(CELLS, min_size=1, max_size=5)
    cells = with_own_words(cell for row in drawn for cell in row)
    places = {(at // width + 1, at % width): cell for at, cell in enumerate(cells)}
    table = [cells[at : at + width] for at in range(0, len(cells), width)]
    saved = workbook(A=table) if mark == "xlsx" else text(table, mark).encode()
    check(read, saved, places, Corrections())


@pytest.mark.parametrize("read", READERS)
@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(LINES), min_size=2, max_size=14).map(with_own_words),
    st.dictionaries(st.integers(1, 14), st.sampled_from(["", *ROLES]), max_size=3),
)
def test_each_typed_line_whatever_roles_people_give(read, lines, roles):
    places = {(row, None): line for row, line in enumerate(lines, 1)}
    check(read, "\n".join(lines).encode(), places, Corrections(lines=roles))


VALUES = st.sampled_from(["@", "@?", ["@", "@"], {"a": "@", "b": "@"}, [{"text": "@"}], 1])
KEYS = st.sampled_from(["question", "answer", "options", "incorrect_answers", "note", "type", "x"])


@given(st.lists(st.dictionaries(KEYS, VALUES), min_size=1, max_size=3))
def test_each_value_of_a_json_question(others):
    objects = [{**each, "question": "@?", "answer": "@"} for each in others]
    [saved] = with_own_words([json.dumps(objects)])
    reading = question_reading("f", saved.encode())
    kept = str(list(reading.entries.values()))
    for line in reading.lines:
        asked = (
            c for c, column in zip(line.cells, reading.columns, strict=True) if column.question
        )
        kept += " ".join(line.cells if line.why else asked) + " "
    assert set(OWN_WORD.findall(saved)) <= set(OWN_WORD.findall(kept))
