"""Which column of a question file holds what: by its heading, or else by its look."""

import re
from collections import Counter
from functools import lru_cache

from firstpress.games.quiz.questions import KIND_NAMES, MAX_CHOICES, KindName
from firstpress.reading.headers import are_ids, column_label, is_category, mostly
from firstpress.reading.listing import Listing
from firstpress.reading.media.clips import is_clip_name
from firstpress.reading.questions.answers import amount, meant_by
from firstpress.reading.sheets import Row, Sheet
from firstpress.reading.vocabulary import meaning, plain
from firstpress.words import N_, _

SEVERAL = ("choice", "wrong", "also", "note")  # columns may have these

ROLES = {
    "question": N_("Question"),
    "answer": N_("Answer"),
    "choice": N_("A choice"),
    "wrong": N_("A wrong answer"),
    "also": N_("Another right answer"),
    "points": N_("Points"),
    "picture": N_("Picture"),
    "clip": N_("Sound or video"),
    "round": N_("Round"),
    "kind": N_("Kind of question"),
    "note": N_("Note"),
    "part": N_("Part of a bonus"),
}
# These head the questions or the answers only where no other heading does.
_STAND_INS = ("clue", "prompt", "term", "response", "definition")
_VALUE = re.compile(r"[$€£]?([1-9]\d?00)\b")  # of a clue on a game board
_LETTERED = re.compile(r"(?i)a([.)]).+ b\1")  # choices
_IS_DATA = re.compile(r"\d+|\S+\.\w{3,4}").fullmatch  # a number, or a file's name


def _bare(heading: str) -> str:
    """Return a heading without its remark, as in "Answer 1 - max 75 characters"."""
    return plain(re.split(r"(?i)(?<=..)(?: [-–—] |[:,] | max\b| choose | ?\()", heading)[0])


@lru_cache(maxsize=256)  # A small workbook can repeat one long text in every cell.
def role_of(heading: str) -> str:
    return meaning("questions", _bare(heading))


def kind_named(cell: str) -> KindName | None:
    """Return the kind that a cell names. Such kinds as a poll have no answer, and need none."""
    known, word = meaning("kinds", cell), plain(cell)
    kinds = (kind for kind, name in KIND_NAMES.items() if kind == known or plain(_(name)) == word)
    return next(kinds, "" if known or not word else None)


def named(row: Row) -> list[int]:
    roles = {column: role for column, cell in enumerate(row.cells) if (role := role_of(cell))}
    # A question is not a header because its choices are "Sound" and "Key".
    asks = row.filled[0].endswith("?") and not role_of(row.filled[0])
    has_main = {"question", "answer"} & set(roles.values())
    return [*roles] if len(roles) > 1 and has_main and not asks else []


def guess_roles(listing: Listing) -> dict[int, str]:
    """Return the roles that the headings name, and those that the other columns' looks suggest."""
    sheet, header = listing.sheet, listing.header
    roles = _by_header(sheet, header) if header else {}
    if not (roles or sheet.roles) and _is_board(listing.whole):
        listing.fault = _(
            "it looks like a Jeopardy board, with a column for each category: write one clue on"
            " each row, under the headings Round, Points, Question and Answer"
        )
        return {}
    free = [column for column in sheet.used if column not in roles]
    others = free if _having(roles, "answer") else free[:-1]
    asking = [c for c in others if mostly(sheet.column(c), lambda it: "?" in it or "？" in it)]
    texts = [c for c in free if not (are_ids(cells := sheet.column(c)) or is_category(cells))]
    if free and not _having(roles, "question"):
        roles[(asking or texts or free)[0]] = "question"
    typing = [c for c in free if set(map(str.lower, sheet.column(c))) == {"typing"}]  # Blooket's
    runs = [c for c in free if c not in roles and mostly(sheet.column(c), _LETTERED.match)]
    roles |= dict.fromkeys(() if _having(roles, "choice") else runs[:1], "choice")
    guessed = _with_answers(sheet, header, roles | dict.fromkeys(typing[:1], "kind"))
    for column in {*_having(guessed, "answer")} - {*roles} if header and roles else ():
        label = column_label(header, column)
        listing.notes.append(_("Does %(column)s hold the answers?", column=label))
    return guessed


def find_wrong_answers(listing: Listing) -> None:
    """Take the choices for wrong answers, if the right ones are never among them."""
    sheet, answer, choices = listing.sheet, listing.columns["answer"], listing.columns["choice"]
    texts = sheet.column(answer[0]) if answer and choices[1:] and not sheet.roles else []
    are_own = texts[2:] and not is_category(texts)  # Labels, such as "0" or "opt_b", repeat.
    if are_own and not any(_names_one(row, answer[0], choices) for row in sheet.rows):
        listing.columns["wrong"] += listing.columns.pop("choice")
        listing.notes.append(_("No answer is among its choices. Are those the wrong answers?"))


def _is_board(sheet: Sheet) -> bool:
    """Tell whether it is a game board: categories side by side, or values that rise by row."""
    counts = [n for row in sheet.rows if (n := sum(cell.endswith("?") for cell in row.cells))]
    top, *firsts = [row.filled[0] for row in sheet.rows if row.filled[1:]][:6] or [""]
    ladder = [int(found[1]) for found in map(_VALUE.match, firsts) if found]
    is_rising = ladder[1:] and ladder == sorted(set(ladder)) and not _VALUE.match(top)
    return mostly(counts, lambda count: count > 2) or bool(is_rising and not counts)


def _having(roles: dict[int, str], wanted: str) -> list[int]:
    return [column for column, role in roles.items() if role == wanted]


def _by_header(sheet: Sheet, header: Row) -> dict[int, str]:
    """Return the roles that the headings name, with the choices in the order of theirs."""
    words, roles = list(map(_bare, header.cells)), dict[int, str]()
    # "Question" may head the numbers, beside "Question text".
    ids = [role_of(word) == "question" and are_ids(sheet.column(c)) for c, word in enumerate(words)]
    ranks = [(ids[c] or word in _STAND_INS, len(word), word) for c, word in enumerate(words)]
    for column in sorted(range(len(words)), key=ranks.__getitem__):
        role = role_of(header.cells[column])
        is_free = role in SEVERAL or not _having(roles, role)
        if role and is_free and not _is_other(role, sheet.column(column)):
            roles[column] = role
    if "a" in words and "b" not in words and not _having(roles, "answer"):  # "Q" and "A"
        roles[words.index("a")] = "answer"
    return roles


def _is_other(role: str, cells: list[str]) -> bool:
    """Tell whether a heading that has several meanings has another one here."""
    if role == "kind":
        return not mostly(cells, lambda cell: kind_named(cell) is not None)
    if role in ("part", "points"):
        return all(amount(cell) is None for cell in cells)
    return role == "clip" and not any(map(is_clip_name, cells))


def _with_answers(sheet: Sheet, header: Row | None, roles: dict[int, str]) -> dict[int, str]:
    """Add the answers and the choices by their look: an answer names one of the cells beside it."""
    question, known = min(_having(roles, "question"), default=0), _having(roles, "answer")
    rest = [column for column in sheet.used if column > question and column not in roles]
    offered = _having(roles, "choice") or _alike(sheet, header, rest)
    before = [c for c in range(question) if not (header or are_ids(sheet.column(c)))]
    places = known or [*rest[: MAX_CHOICES + 2], *before]
    beside = {at: [c for c in offered if c < at] or [c for c in offered if c > at] for at in places}
    fits = Counter(at for at in places for row in sheet.rows if _names_one(row, at, beside[at]))
    for answer, count in fits.most_common(1):
        if 2 * count > len(sheet.column(question)):
            return {answer: "answer"} | roles | dict.fromkeys(beside[answer], "choice")
    if known or offered[1 if header else 2 :]:  # With no answers, one choice may have a star.
        return roles if known else roles | dict.fromkeys(offered, "choice")
    # Among several, the first is the answer only if the others are figures, files or topics.
    rest.sort(key=lambda column: len(set(sheet.column(column))) == 1 < len(sheet.rows))
    are_details = all(is_category(it) or mostly(it, _IS_DATA) for it in map(sheet.column, rest[1:]))
    is_clear = not rest[2:] or (are_details and not header)
    return roles | dict.fromkeys(rest[:1] if is_clear else (), "answer")


def _alike(sheet: Sheet, header: Row | None, columns: list[int]) -> list[int]:
    """Return the columns that could be choices, by headings such as "Opción 1" or by cells."""
    cells = {column: sheet.column(column) for column in columns}
    kinds = {c: header.cell(c)[:-2] if header else mostly(cells[c], _IS_DATA) for c in columns}
    alike = (c for c in columns if [*kinds.values()].count(kinds[c]) >= (2 if header else 3))
    return [c for c in alike if header or not is_category(cells[c], 3)]


def _names_one(row: Row, answer: int, choices: list[int]) -> bool:
    cells = list(map(row.cell, choices))
    return len({*cells} - {""}) > 1 and bool(meant_by(row.cell(answer), cells))
