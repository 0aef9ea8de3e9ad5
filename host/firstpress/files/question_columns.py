"""Which column of a question file holds what, by its header."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress

from firstpress.files.headers import (
    Listing,
    plain,
)
from firstpress.files.tabular import Row, Sheet
from firstpress.words import N_, _, listed

_ANSWER = "answers?|vastaus|vastaukset|reponses?"
_CHOICE = "choice|option|alternative|vaihtoehto|choix|proposition"
HEADINGS = {
    "question": "q|questions?|questiontext|kysymys|kysymykset|enonce",
    "answer": f"(correct|right|oikea|bonne)({_ANSWER}|{_CHOICE})?|({_ANSWER})(correcte)?"
    "|solution|key|ratkaisu",
    "choice": rf"[a-j]|({_CHOICE}|{_ANSWER})([a-j]|\d+)",
    "choices": "choices|options|alternatives|vaihtoehdot|choix|propositions",
    "wrong": rf"(wrong|incorrect|vaara|mauvaise|distractor)({_ANSWER})?([a-j]|\d+)?",
    "points": "points?|pts|score|pisteet|pistetta|piste",
    "picture": "pictures?|images?|photos?|kuvat?",
}
_TWICE = {
    "question": N_("has two headings for the question, %(columns)s"),
    "answer": N_("has two headings for the answer, %(columns)s"),
    "points": N_("has two headings for the points, %(columns)s"),
    "picture": N_("has two headings for the picture, %(columns)s"),
}
_LACKING = {
    "question": N_("is a header with no column 'Question'"),
    "answer": N_("is a header with no column 'Answer'"),
}

Columns = defaultdict[str, list[int]]


def _kind(heading: str) -> str:
    word = plain(heading).replace(" ", "")
    return next((kind for kind, words in HEADINGS.items() if re.fullmatch(words, word)), "")


def known_headings(row: Row) -> int:
    kinds = [kind for cell in row.filled if (kind := _kind(cell))]
    return len(kinds) if len(kinds) > 1 and {"question", "answer"} & set(kinds) else 0


def headed(listing: Listing, header: Row) -> Columns:
    columns: Columns = defaultdict(list)
    for column, heading in enumerate(header.cells):
        columns[_kind(heading)].append(column)
    if not columns["answer"] and len(columns["choice"]) == 1:  # "Q" and "A"
        columns["answer"] = columns.pop("choice")
    columns["choice"].sort(key=lambda column: _place(header.cells[column]))
    if len(columns["question"]) > 1:  # One may hold the questions' numbers.
        columns["question"] = [
            c for c in columns["question"] if not numeric_column(listing.sheet, c)
        ]
    for kind, twice in _TWICE.items():
        if len(columns[kind]) > 1:
            both = listed(map(listing.label, columns[kind][:2]))
            raise listing.sheet.refusal(header, _(twice, columns=both))
        if not columns[kind] and kind in _LACKING:
            raise listing.sheet.refusal(header, _(_LACKING[kind]))
    return columns


def _place(heading: str) -> int:
    """Return where a heading such as "Choice 2" or "B" puts its choice."""
    word = plain(heading)
    return int(digits[0]) if (digits := re.search(r"\d{1,3}$", word)) else ord(word[-1]) - 96


def numeric_column(sheet: Sheet, column: int) -> bool:
    return all(whole_number(cell) is not None for cell in sheet.column(column))


def whole_number(cell: str) -> int | None:
    with suppress(ValueError):
        number = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
        # "1,000" is one or a thousand, by the country.
        if number.is_integer() and not re.search(r"[.,]\d{3}$", cell):
            return int(number)
    return None
