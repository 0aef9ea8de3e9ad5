"""What the columns of a question file look like, where no header names them."""

import re
from itertools import pairwise

from firstpress.cards.sides import is_file_name
from firstpress.games.quiz.questions import MIN_CHOICES
from firstpress.reading.headers import mostly
from firstpress.reading.questions.choices import by_place, by_text, whole_number
from firstpress.reading.sheets import Sheet

_SECONDS = {5, 10, 15, 20, 25, 30, 45, 60, 90, 120, 180, 240, 300}  # the templates' time limits


def is_numeric(sheet: Sheet, column: int) -> bool:
    return all(whole_number(cell) is not None for cell in sheet.column(column))


def is_board(sheet: Sheet) -> bool:
    """Tell whether it is a game board: categories side by side, and values that rise by row."""
    asking = [sum(cell.endswith("?") for cell in row.cells) for row in sheet.rows]
    if mostly(list(filter(None, asking)), lambda count: count > 2):
        return True
    values = [[_value(cell) for cell in row.filled] for row in sheet.rows]
    ladder = [row[0] for row in values if row[0] and len(row) > 2]
    if len(ladder) < 2 or not all(low < high for low, high in pairwise(ladder[:5])):
        return False
    if mostly([row for row in values if row[0]], lambda row: len(set(row)) == 1):
        return True
    wordy = [c for c in sheet.used if mostly(sheet.column(c), lambda cell: cell.count(" ") > 1)]
    top = next((row for row in values if len(row) > 1), [0])
    return len(wordy) > 2 or not top[0]


def _value(cell: str) -> int:
    found = re.match(r"[$€£]?([1-9]\d?00)\b", cell)
    return int(found[1]) if found else 0


def by_look(sheet: Sheet) -> dict[int, str]:
    """Return the columns' roles, guessed from their cells."""
    # The question comes first, and the answer before or after any choices. In doubt, none does.
    used = list(sheet.used)
    if len(used) > 2 and is_numeric(sheet, used[0]):
        del used[0]
    asking = [c for c in used[:-1] if mostly(sheet.column(c), lambda cell: cell.endswith("?"))]
    if asking and not any("?" in cell for cell in sheet.column(used[0])):
        used = used[used.index(asking[0]) :]  # after a topic, a level or an id
    roles = dict.fromkeys(used[:1], "question")
    pictures = [c for c in used[2:] if all(map(is_file_name, sheet.column(c)))][:1]
    roles |= dict.fromkeys(pictures, "picture")
    rest = [column for column in used[1:] if column not in pictures]
    numeric = [column for column in rest[1:] if is_numeric(sheet, column)]
    timed = len(rest) > 3 and is_time(sheet, rest[-2], beside_numbers=rest[-3] in numeric)
    if timed and 2 * _fits(sheet, rest[-1], rest[:-2]) > len(sheet.rows):
        return roles | dict.fromkeys(rest[:-2], "choice") | {rest[-1]: "place"}
    # A lone column of numbers is more likely the points than a choice or an answer.
    for points in [numeric, []] if len(numeric) == 1 else [[], *([c] for c in numeric[-1:])]:
        others = [column for column in rest if column not in points]
        scored = roles | dict.fromkeys(points, "points")
        if len(others) <= MIN_CHOICES:
            if points and len(others) == 2 and _fits(sheet, points[0], others) == len(sheet.rows):
                return roles
            return scored | dict.fromkeys(others[:1], "answer")
        first, last = _fits(sheet, others[0], others[1:]), _fits(sheet, others[-1], others[:-1])
        if first != last and 2 * max(first, last) > len(sheet.rows):
            answer = others[0] if first > last else others[-1]
            choices = [column for column in others if column != answer]
            if len(set(choices) & set(numeric)) == 1 < len(choices) - 1 < len(sheet.rows):
                return roles  # One column of numbers among words may be anything.
            return scored | dict.fromkeys(choices, "choice") | {answer: "answer"}
    return roles


def is_time(sheet: Sheet, column: int, beside_numbers: bool) -> bool:
    cells = sheet.column(column)
    repeats = 2 * len(set(cells)) <= len(cells)
    return set(map(whole_number, cells)) <= _SECONDS and (repeats or not beside_numbers)


def _fits(sheet: Sheet, answer: int, choices: list[int]) -> int:
    """Count the rows that make sense with these columns as the answer and its choices."""

    def fits(given: str, cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        if len(set(filled)) < len(filled) or len(filled) == 1 or not given:
            return False
        return not filled or bool(by_text(given, cells) or by_place(given, cells))

    return sum(fits(row.cell(answer), list(map(row.cell, choices))) for row in sheet.rows)
