"""Quiz questions from a spreadsheet."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from firstpress.cards.sides import is_file_name
from firstpress.errors import Refusal
from firstpress.files.headers import (
    Listing,
    find_header,
    left_out,
    plain,
    quote,
    without_numbering,
    without_titles,
    without_total,
)
from firstpress.files.pictures import base_name
from firstpress.files.question_columns import (
    HEADINGS,
    Columns,
    headed,
    known_headings,
    numeric_column,
    whole_number,
)
from firstpress.files.tabular import Row, Sheet, read_sheets
from firstpress.games.quiz.questions import MAX_CHOICES, MIN_CHOICES, Question
from firstpress.words import N_, _, ngettext

MAX_QUESTIONS = 1000
MAX_TEXT_LENGTH = 500
MAX_POINTS = 10_000


class QuestionList(NamedTuple):
    questions: tuple[Question, ...]
    notes: tuple[str, ...]  # how the file was read, for a preview


def read_questions(name: str, data: bytes) -> QuestionList:
    sheets = read_sheets(name, data)
    listing = without_total(find_header(sheets, known_headings))
    if listing.header:
        return _read(listing, headed(listing, listing.header))
    for lines in sheets:
        # Typed lines may hold commas, each with its space.
        if (
            lines.mark == ""
            and sheets[0].mark in ("", ", ")
            and (typed := _split_at_question_marks(lines))
        ):
            listing = listing._replace(sheet=typed)
    listing = without_titles(
        listing, lambda row: len(row.filled) == 1 and not row.filled[0].endswith("?")
    )
    return _guessed(listing)


def _split_at_question_marks(lines: Sheet) -> Sheet | None:
    """Read typed lines such as "What is 2 + 2? 4", if most are like that."""
    rows = []
    for row in lines.rows:
        text, _mark, answer = without_numbering(row.cells[0]).rpartition("? ")
        rows.append(Row(row.number, (f"{text}?", answer)) if text else row)
    most = 2 * sum(len(row.cells) == 2 for row in rows) > len(rows)
    return lines._replace(rows=tuple(rows)) if most else None


def _guessed(listing: Listing) -> QuestionList:
    """With no header, the question comes first, and the answer before or after any choices."""
    sheet = listing.sheet
    used = [column for column in range(sheet.width) if sheet.column(column)]
    if len(used) > 2 and numeric_column(sheet, used[0]):
        del used[0]
    pictures = [c for c in used[2:] if all(map(is_file_name, sheet.column(c)))][:1]
    rest = [column for column in used[1:] if column not in pictures]
    numeric = [column for column in rest[1:] if numeric_column(sheet, column)]
    # A lone column of numbers is more likely the points than a choice or an answer.
    for points in [numeric, []] if len(numeric) == 1 else [[], *([c] for c in numeric[-1:])]:
        others = [column for column in rest if column not in points]
        ways = [(others[:1], others[1:]), (others[-1:], others[:-1])]
        fixed = {"question": used[:1], "points": points, "picture": pictures}
        if len(others) <= MIN_CHOICES:
            return _read(listing, defaultdict(list, fixed, answer=others[:1]))
        readings = []
        for answer, choices in ways:
            with suppress(Refusal):
                columns = defaultdict(list, fixed, answer=answer, choice=choices)
                readings.append(_read(listing, columns))
        if len(readings) == 1:
            return readings[0]
    raise sheet.refusal(
        sheet.rows[0],
        _(
            "is no header, and without one it isn't clear which column has the answers:"
            " add a row such as Question, Answer, A, B, C, Points"
        ),
    )


def _read(listing: Listing, columns: Columns) -> QuestionList:
    sheet, notes = listing.sheet, list(listing.notes)
    notes += [
        _(note, columns=", ".join(map(listing.label, found)))
        for note, found in (
            (N_("Questions are in %(columns)s."), columns["question"]),
            (N_("Answers are in %(columns)s."), columns["answer"]),
            (
                N_("Choices are in %(columns)s."),
                columns["choice"] + columns["choices"] + columns["wrong"],
            ),
            (N_("Points are in %(columns)s."), columns["points"]),
            (N_("Pictures are in %(columns)s."), columns["picture"]),
        )
        if found
    ]
    read = {column for kind in HEADINGS for column in columns[kind]}
    if unread := [c for c in range(sheet.width) if c not in read and sheet.column(c)]:
        labels = ", ".join(map(listing.label, unread))
        notes.append(_("Nothing is read from %(columns)s.", columns=labels))
    drafts: list[tuple[Row, Question]] = []
    for row in sheet.rows:
        if any(row.cell(c) for kind in HEADINGS if kind != "points" for c in columns[kind]):
            drafts.append((row, _draft(sheet, row, columns)))
        else:
            notes.append(left_out(row, _("it has no question")))
    if not drafts:
        raise Refusal("%(name)s has no questions", name=sheet.name)
    if len(drafts) > MAX_QUESTIONS:
        raise Refusal(
            "%(name)s has %(count)s questions, and the most is %(most)s",
            name=sheet.name,
            count=len(drafts),
            most=MAX_QUESTIONS,
        )
    return QuestionList(tuple(_answered(sheet, drafts, notes)), tuple(notes))


def _draft(sheet: Sheet, row: Row, columns: Columns) -> Question:
    """Return a row's question, with its answer as it was written."""

    def cells(kind: str) -> list[str]:
        return [sheet.text(row, column) for column in columns[kind]]

    text, answer, points, picture = (
        "".join(cells(kind)) for kind in ("question", "answer", "points", "picture")
    )
    if not text and not picture:
        raise sheet.refusal(row, _("has no question"))
    if not answer:
        raise sheet.refusal(row, _("has no answer to %(text)s", text=quote(text or picture)))
    choices = cells("choice")
    for cell in cells("choices"):
        mark = next((mark for mark in ("|", ";", " / ") if mark in cell), ",")
        choices += [choice.strip() for choice in cell.split(mark)]
    if wrong := list(filter(None, cells("wrong"))):
        # In order, so that the right one's place gives nothing away.
        choices = sorted([answer, *wrong], key=lambda choice: (plain(choice), choice))
    _check_choices(sheet, row, list(filter(None, choices)))
    if max(map(len, (text, answer, picture, *choices))) > MAX_TEXT_LENGTH:
        raise sheet.refusal(row, _("has a cell of over %(most)s letters", most=MAX_TEXT_LENGTH))
    worth = whole_number(points or "1")
    if worth is None or not 0 <= worth <= MAX_POINTS:
        raise sheet.refusal(
            row,
            _(
                "has %(text)s for points: write a whole number from 0 to %(most)s",
                text=quote(points),
                most=MAX_POINTS,
            ),
        )
    return Question(text, answer, tuple(choices), worth, base_name(picture) or None)


def _check_choices(sheet: Sheet, row: Row, choices: list[str]) -> None:
    if choices and not MIN_CHOICES <= len(choices) <= MAX_CHOICES:
        raise sheet.refusal(
            row,
            ngettext(
                "has %(num)s choice: give %(least)s to %(most)s, or none",
                "has %(num)s choices: give %(least)s to %(most)s, or none",
                len(choices),
                least=MIN_CHOICES,
                most=MAX_CHOICES,
            ),
        )
    if twice := [choice for choice in choices if choices.count(choice) > 1]:
        raise sheet.refusal(row, _("has the choice %(text)s twice", text=quote(twice[0])))


def _answered(sheet: Sheet, drafts: list[tuple[Row, Question]], notes: list[str]) -> list[Question]:
    """Turn each answer into its choice. The whole file shows whether "2" is a text or a place."""
    posed = [draft for _row, draft in drafts if any(draft.choices)]
    all_texts, all_places = all(map(_by_text, posed)), all(map(_by_place, posed))
    questions = []
    for row, draft in drafts:
        choices = tuple(filter(None, draft.choices))
        text, place = _by_text(draft), _by_place(draft)
        if text and place and text != place:
            if not all_texts and not all_places:
                raise sheet.refusal(
                    row,
                    _(
                        "has the answer %(answer)s, which is a choice and also the place of"
                        " %(other)s: give all answers in one way",
                        answer=quote(draft.answer),
                        other=quote(place),
                    ),
                )
            if all_texts and all_places:
                notes.append(
                    _(
                        "Row %(row)s has the answer %(answer)s, which is a choice and also"
                        " the place of %(other)s. It is taken as the choice.",
                        row=row.number,
                        answer=quote(draft.answer),
                        other=quote(place),
                    )
                )
        answer = place if all_places and not all_texts else text or place
        if choices and not answer:
            raise sheet.refusal(
                row,
                _(
                    "has the answer %(answer)s, which is none of its choices",
                    answer=quote(draft.answer),
                ),
            )
        questions.append(
            Question(draft.text, answer or draft.answer, choices, draft.points, draft.picture)
        )
    return questions


def _by_text(draft: Question) -> str:
    if draft.answer in draft.choices:
        return draft.answer
    alike = [choice for choice in draft.choices if choice.casefold() == draft.answer.casefold()]
    return alike[0] if len(alike) == 1 else ""


def _by_place(draft: Question) -> str:
    sign = draft.answer.strip("().").casefold()
    place = ord(sign) - 96 if re.fullmatch("[a-j]", sign) else whole_number(sign) or 0
    return draft.choices[place - 1] if 0 < place <= len(draft.choices) else ""
