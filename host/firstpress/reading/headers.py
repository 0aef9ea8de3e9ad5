"""Tells a list's header and numbering from its entries."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from firstpress.reading.readings import quote
from firstpress.reading.sheets import Row, Sheet
from firstpress.words import _, letters

_Item = TypeVar("_Item")

DEEPEST_HEADER = 30
LONGEST_HEADING = 300

_INSTRUCTION = re.compile(r"(?i)\((required|optional|default|pakollinen|obligatoire|facultatif)")


@lru_cache(maxsize=1024)
def plain(heading: str) -> str:
    """Return a heading without its case, accents, punctuation or remark in brackets."""
    bare = re.sub(r"(?<=.)\([^()]*\)", "", heading[:LONGEST_HEADING])
    split = unicodedata.normalize("NFKD", bare.casefold())
    unaccented = "".join(letter for letter in split if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def column_label(header: Row | None, column: int) -> str:
    heading, name = header and header.cell(column), letters(column)
    if heading:
        return _("column %(letters)s (%(heading)s)", letters=name, heading=quote(heading))
    return _("column %(letters)s", letters=name)


def find_header(sheet: Sheet, known: Callable[[Row], int]) -> Row | None:
    """Return the header, if any. `known` counts a row's headings, or gives 0 if it can't be one."""
    top = sheet.rows[:DEEPEST_HEADER]
    scores = [(known(row), len(row.filled)) for row in top]
    at = scores.index(max(scores))
    if scores[at + 1 : at + 2] == [scores[at]]:  # a title such as "Pupils", above "Name"
        at += 1
    return top[at] if known(top[at]) else None


def is_under_header(row: Row) -> bool:
    """Tell whether a row holds the columns' units, a rule, or a template's instructions."""
    return all(re.fullmatch(r"\(.*\)|\[.*\]|[-=_ ]+", cell) for cell in row.filled) or mostly(
        row.filled, _INSTRUCTION.search
    )


def mostly(items: Sequence[_Item], test: Callable[[_Item], object]) -> bool:
    return 2 * sum(bool(test(item)) for item in items) > len(items)


def without_numbering(cell: str) -> str:
    """Return a typed list's entry without its bullet or number."""
    return re.sub(r"^(\d{1,3}[.)]|[-*•–]) +(?=\S)", "", cell)


def are_ids(cells: Sequence[str]) -> bool:
    return is_numbering(cells) or (
        all(re.fullmatch(r"[!-~]{9,36}", cell) for cell in cells)
        and mostly(cells, lambda cell: re.search(r"\d\D+\d|[a-z][A-Z]|\d{9}", cell))
    )


def is_numbering(cells: Sequence[str]) -> bool:
    """Tell whether a column only counts its rows, as in "1", "2." or "Card 3:"."""
    return all(
        re.fullmatch(rf"#?((card|kortti|carte) ?)?0*{number}[.):]?", cell.casefold())
        for number, cell in enumerate(cells, 1)
    )
