"""Tells a list's titles, header and numbering from its entries, by their shape."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from statistics import mean
from typing import TypeVar

from firstpress.cards.sides import is_file_name
from firstpress.reading.readings import quote
from firstpress.reading.sheets import Row, Sheet
from firstpress.reading.vocabulary import meaning, plain
from firstpress.words import _, letters

_Item = TypeVar("_Item")

Known = Callable[[Row], Collection[int]]
"""Returns the columns to which a row would give roles, if it were the header."""

DEEPEST_HEADER = 30

_STYLES = {"phrase", "lower", "upper", "title"}  # the traits in which cells of one kind may differ
_ID = re.compile(r"(#?\w{0,3}-?|\S+[-_])\d+[.)]?|(?=\S{9,36}$).*\d\D+\d.*")


def column_label(header: Row | None, column: int) -> str:
    heading, name = header and header.cell(column), letters(column)
    if heading:
        return _("column %(letters)s (%(heading)s)", letters=name, heading=quote(heading))
    return _("column %(letters)s", letters=name)


def mostly(items: Sequence[_Item], test: Callable[[_Item], object]) -> bool:
    return 2 * sum(bool(test(item)) for item in items) > len(items)


def _is_worded(row: Row, wording: str) -> bool:
    """Tell whether a row is like "Tricky words:", or has a word such as "Week" in a `wording`."""
    text, found = row.filled[0], re.match(wording, row.filled[0])
    words = plain(found[0]).split() if found and not is_file_name(text) else ()
    has_word = any(meaning("titles", word) for word in words)
    return bool(has_word or re.search("^#+ |:$|^[-#=*_~]{3,}$", text)) and not row.filled[1:]


def sections(sheet: Sheet) -> set[Row]:
    """Return the titles within a list, such as "Week 2". Where most rows are so, none is."""
    found = {row for row in sheet.rows if _is_worded(row, r"[^-–=:|]* \d")}
    return found if 2 * len(found) < len(sheet.rows) else set()


def titles(sheet: Sheet) -> list[Row]:
    """Return the rows at the top that are narrower than the list, or are worded like titles."""
    if mostly(sheet.rows, lambda row: row.filled[1:]):
        found = [*takewhile(lambda it: not it.filled[1:] or it.filled[0][-1] == ":", sheet.rows)]
    else:
        found = [*takewhile(lambda it: _is_worded(it, ".* .*"), sheet.rows)]
    return found if len(found) < len(sheet.rows) else []


def headings(sheet: Sheet, row: Row, known: Known) -> list[int]:
    """Return the columns that a row names. A word that is on many rows is no heading."""
    starts = {at: [it.partition(":")[0] for it in sheet.column(at)] for at in known(row)}
    counts = {at: own.count(row.cells[at].partition(":")[0]) for at, own in starts.items()}
    return [column for column, n in counts.items() if n < 3 or 2 * n < len(sheet.rows)]


def is_headed(sheet: Sheet, known: Known) -> bool:
    return any(headings(sheet, row, known) for row in sheet.rows[:DEEPEST_HEADER])


def find_header(sheet: Sheet, known: Known, deep: bool) -> tuple[Row | None, str]:
    """Return the header, if there is one, and a question if two readings fit.

    A header differs in kind from the rows below it. Where no entry is a word such as "Name",
    the search is `deep`: such words tell as much, and show a header below a report's summary.
    """
    rows, at = sheet.rows, len(titles(sheet))
    tops = (rows[:-1] or rows)[:DEEPEST_HEADER]
    scores = [(len(headings(sheet, r, known)), len(r.filled)) for r in tops]
    count, best = max(scores)[0], scores.index(max(scores))
    is_alike = rows[at].filled[1:] and shape(rows[best]) == shape(rows[at])
    at = best if deep and count > bool(is_alike) else at  # One word may be a pupil's name.
    if deep and count and [n for n, _width in scores[at : at + 2]] == [count, count]:
        # A header's second row, such as "Name" under "Pupils", has no entry under the first.
        entries = (rows[at + 1].cell(c) for c in known(rows[at]) if c not in known(rows[at + 1]))
        at += 0 if any(entries) else 1
    top, named = rows[at], headings(sheet, rows[at], known)
    below = [row for row in rows[at + 1 : at + 60] if row.filled != top.filled]
    columns = [column for column, cell in enumerate(top.cells) if cell]
    unlike = [_unlike(top.cells[c], [row.cell(c) for row in below if row.cell(c)]) for c in columns]
    if named[1:] or (deep and named == columns[:1]):
        return top, ""
    is_like_data = unlike.count(-1) >= max(unlike.count(2), 1) or len({*top.filled}) < len(columns)
    recurring = {*top.filled} & {cell for row in below for cell in row.filled}
    is_marked = (deep and named) or (top.stress and below and not any(r.stress for r in below))
    if not is_marked and (is_like_data or 2 * len(recurring) >= max(len(columns), 3)):
        return None, ""
    signs = [n + (c in named) * (1 + deep) for c, n in zip(columns, unlike, strict=True)]
    is_header = is_marked or max(unlike) > 1 or mostly(signs, lambda n: n > 0)
    is_apart = len(below) > 1 and 2 * below[0].number > top.number + below[1].number
    could_be = is_apart or 3 * sum(signs) >= len(columns)
    is_sure = sum(signs) >= min(3, 2 * len(columns)) if is_header else not could_be
    text = quote(" ".join(top.filled))
    question = _("Is row %(row)s, %(text)s, the header row?", row=top.number, text=text)
    return top if is_header else None, "" if is_sure else question


def _unlike(top: str, below: list[str]) -> int:
    """Weigh how a cell differs from those below it: 2 in kind, 1 in style, -1 if it is data too."""
    if len(below) < 2:
        return 0
    own, usual = _traits(top), Counter(trait for cell in below for trait in _traits(cell))
    shared = {trait for trait in _traits(below[0]) if usual[trait] >= 0.8 * len(below)}
    is_brief = "?" not in top and len(top.split()) < min(3, *(it.count(" ") + 1 for it in below))
    if is_brief and len(below) > 3 and mostly(below, re.compile(r"\?|( \S+){6}").search):
        return 2
    if "data" in own or below.count(top) > 1:
        has_figures = [bool(re.search(r"\d", cell)) for cell in (top, "".join(below))]
        return -1 if own & shared or top in below else int(has_figures == [True, False])
    repeats = 0 if top in below else len(below) / len(set(below))  # as categories do
    if shared - own - _STYLES or repeats > 9:
        return 2
    is_out_of_order = is_sorted(below) and plain(top) > plain(below[3])
    return int(bool(shared - own) or repeats > 3 or is_out_of_order)


@lru_cache(maxsize=256)
def _traits(cell: str) -> set[str]:
    """Return a cell's script and case, and whether it is a phrase, or data such as a figure."""
    if re.search(r"[\d@]|[?？]$", cell) or is_file_name(cell):
        return {"data"}
    letter = next(filter(str.isalpha, cell), "")
    script = unicodedata.name(letter or "#", "?").split()[0]
    has = {"lower": letter.islower(), "upper": letter.isupper(), "phrase": " " in cell}
    has |= {"title": cell.split()[-1][0].isupper(), "sound": cell[0] in "/["}
    return {"CJK" if script.endswith("ANA") else script, *filter(has.get, has)}


def shape(row: Row, read: Collection[int] = ()) -> set[object]:
    """Return which cells a row has, and the traits of those that are read."""
    filled = {column for column, cell in enumerate(row.cells) if cell}
    return {*filled, *((c, trait) for c in filled & {*read} for trait in _traits(row.cells[c]))}


def is_category(cells: Sequence[str], times: int = 2) -> bool:
    """Tell whether a column has its values that many times over, as one of topics or levels has."""
    return times * len(set(cells)) <= len(cells)


def lines_per_entry(lines: Sequence[str]) -> int:
    """Return n if one line in every n is of its own kind, as an address or a class is, else 1."""
    traits = [_traits(it) - _STYLES | {f"once: {lines.count(it) == 1}"} for it in lines]
    for count in range(2, min(4, len(lines) // 3) + 1):
        for trait in set().union(*traits):
            shares = [mean(trait in it for it in traits[at::count]) for at in range(count)]
            if max(shares) - min(shares) > 0.8:
                return count
    return 1


def is_sorted(cells: Sequence[str]) -> bool:
    """Tell whether a column is in alphabetical order, and too long to be so by chance."""
    return len(cells) > 7 and sum(a > b for a, b in pairwise(map(plain, cells))) < len(cells) / 8


def are_ids(cells: Sequence[str]) -> bool:
    """Tell whether a column holds its rows' numbers or codes."""
    return mostly(cells, _ID.fullmatch)


def is_numbering(cells: Sequence[str]) -> bool:
    """Tell whether a column only counts its rows, as in "1", "2." or "Card 3:"."""
    counter = "#?((card|kortti|carte) ?)?0*{}[.):]?"
    return all(re.fullmatch(counter.format(n), cell.casefold()) for n, cell in enumerate(cells, 1))
