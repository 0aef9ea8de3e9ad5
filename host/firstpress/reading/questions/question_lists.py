"""Quiz questions from a file."""

import re
from dataclasses import replace
from functools import partial

from msgspec import structs

from firstpress.errors import Refusal
from firstpress.games.quiz.questions import KIND_NAMES, MAX_CHOICES, MIN_CHOICES, Question
from firstpress.reading.headers import find_header, mostly, plain, without_numbering
from firstpress.reading.listing import Listing
from firstpress.reading.media.clips import is_clip_name
from firstpress.reading.media.pictures import base_name
from firstpress.reading.questions import columns
from firstpress.reading.questions.answer_lines import answer_lines
from firstpress.reading.questions.answers import DraftQuestion, answered, are_places, counted
from firstpress.reading.questions.choices import amount, by_place, by_text, whole_number
from firstpress.reading.questions.gift import gift
from firstpress.reading.questions.trivia_json import trivia_json
from firstpress.reading.readings import GUESS, Corrections, ListReading, quote
from firstpress.reading.sheets import Row, Sheet
from firstpress.reading.tabular import WITH_BARS, read_sheets
from firstpress.words import _, grouped, ngettext

MAX_QUESTIONS = 1000
MAX_TEXT_LENGTH = 2000
MAX_CHOICE_LENGTH = 500
MAX_POINTS = 10_000

FORMATS = (trivia_json, gift, answer_lines)
_SET_OFF = re.compile(r"(?:[-–—=:→]|->) (.+)|\(([^(),]+)\)|\[([^][,]+)\]")


def question_reading(
    name: str, data: bytes, corrections: Corrections = GUESS
) -> ListReading[Question]:
    sheets = _ways(read_sheets(name, data, FORMATS, WITH_BARS))
    likeliest = 0 if sheets[0].label == "JSON" else None
    listing = Listing(
        sheets, partial(find_header, known=columns.known_headings), corrections, likeliest
    )
    # A total with more cells has no answer, and is left out for that. "Sum 2 and 3?" is no total.
    if all(len(r.filled) <= 2 and "?" not in r.filled[0] for r in listing.sheet.rows[-1:]):
        listing.leave_out_total()
    listing.assign(columns.ROLES, columns.guess_roles)
    listing.allow_one("question", "answer", "place", "points", "picture", "clip", "round", "kind")
    listing.need("question", _("no column is taken as the questions: head one 'Question'"))
    if not listing.columns["place"] and not listing.whole.roles:
        listing.need("answer", _("it isn't clear which column has the answers: head it 'Answer'"))
    drafts = counted(listing, listing.each(lambda row: _draft(listing, row)))
    places = are_places(listing, drafts)
    questions = listing.each(lambda row: answered(drafts[row.number], places))
    if len(questions) > MAX_QUESTIONS:
        raise Refusal(
            "%(name)s has %(count)s questions, and the most is %(most)s",
            name=name,
            count=len(questions),
            most=MAX_QUESTIONS,
        )
    return listing.reading(_in_rounds(listing, questions))


def _ways(sheets: list[Sheet]) -> list[Sheet]:
    """Add a way for typed lines such as "What is 2 + 2? 4", if most are like that."""
    for lines in sheets:
        if lines.mark == "" and mostly(lines.rows, lambda row: "? " in row.cells[0]):
            typed = _typed(lines)
            # Typed lines may hold commas, each with its space, and bars as in |x|.
            top = sheets[0]
            in_sums = top.mark == "|" and not mostly(top.rows, lambda row: "?" in row.cells[0])
            return [typed, *sheets] if top.mark in ("", ", ") or in_sums else [*sheets, typed]
    return sheets


def _typed(lines: Sheet) -> Sheet:
    parts = [without_numbering(row.cells[0]).rpartition("? ") for row in lines.rows]
    # A dash or brackets are no part of an answer if every answer has them.
    set_off = all(_SET_OFF.fullmatch(answer) for text, _mark, answer in parts if text)
    rows = (
        Row(row.number, (f"{text}?", _SET_OFF.sub(r"\1\2\3", answer) if set_off else answer))
        if text
        else row
        for row, (text, _mark, answer) in zip(lines.rows, parts, strict=True)
    )
    return replace(lines, rows=tuple(rows), label=_("An answer after each question mark"))


def _draft(listing: Listing, row: Row) -> DraftQuestion:
    def cells(role: str) -> list[str]:
        return [listing.text(row, column) for column in listing.columns[role]]

    def cell(role: str) -> str:
        return " ".join(filter(None, cells(role)))

    text, answer, place = cell("question"), cell("answer"), cell("place")
    picture, clip = _file_names(listing, row, cell("picture"), cell("clip"))
    if not (text or picture or clip):
        raise Refusal("it has no question")
    if columns.has_no_answer(named := cell("kind")) and not (answer or place):
        raise Refusal("it is of the kind %(kind)s, which has no right answer", kind=quote(named))
    kind = columns.kind_named(named) if named and not columns.has_no_answer(named) else ""
    if kind is None:
        kinds = ", ".join(map(_, KIND_NAMES.values()))
        raise Refusal("its kind %(kind)s is none of %(kinds)s", kind=quote(named), kinds=kinds)
    choices = cells("choice") + [part for each in cells("choices") for part in _parts(each, ",")]
    also = cells("also") + [part for each in cells("alternatives") for part in _parts(each, ";")]
    if kind == "written" and not answer and any(choices):  # Quizizz's "options" are its answers.
        (answer, *more), place, choices = filter(None, choices), "", []
        also += more
    if not (answer or place):
        raise Refusal("it has no answer")
    if wrong := list(filter(None, cells("wrong"))):
        # In order, so that the right one's place gives nothing away.
        choices = sorted(filter(None, [answer, *also, *wrong]), key=lambda c: (plain(c), c))
    _check_choices(list(filter(None, choices)))
    _check_length(MAX_TEXT_LENGTH, text, answer, cell("note"))
    _check_length(MAX_CHOICE_LENGTH, picture, clip, cell("round"), *choices, *also)
    placed = bool(place) and (any(choices) or not answer)
    question = Question(
        text,
        place if placed else answer,
        tuple(choices),
        _points(cell("points")),
        picture or None,
        kind,
        note=cell("note"),
        also=tuple(filter(None, also)),
        clip=clip or None,
        part=max(whole_number(cell("part")) or 0, 0) % 100 if kind == "bonus" else 0,
    )
    if wrong:
        return DraftQuestion(question, (answer,) if answer else ())
    given = question.answer
    return DraftQuestion(question, by_text(given, choices), by_place(given, choices), placed)


def _file_names(listing: Listing, row: Row, picture: str, clip: str) -> tuple[str, str]:
    for link in (picture, clip):
        if re.match("(?i)https?://", link):
            listing.notes.append(
                _(
                    "Row %(row)s has a link, which is not followed. Save the file, and name it.",
                    row=row.number,
                )
            )
            picture, clip = ("" if each == link else each for each in (picture, clip))
    picture, clip = base_name(picture), base_name(clip)
    return ("", picture) if is_clip_name(picture) and not clip else (picture, clip)


def _parts(cell: str, otherwise: str) -> list[str]:
    mark = next((mark for mark in ("|", ";", " / ") if mark in cell), otherwise)
    return [part.strip() for part in cell.split(mark)]


def _points(cell: str) -> int:
    points = 1 if cell in ("", "-", "None") else amount(cell)
    if points is None or not 0 <= points <= MAX_POINTS:
        raise Refusal(
            "it has %(text)s for points, and not a whole number from 0 to %(most)s",
            text=quote(cell),
            most=MAX_POINTS,
        )
    return points


def _check_length(most: int, *texts: str) -> None:
    if max(map(len, texts)) > most:
        raise Refusal("it has a text of over %(most)s letters", most=grouped(most))


def _check_choices(choices: list[str]) -> None:
    if choices and not MIN_CHOICES <= len(choices) <= MAX_CHOICES:
        cause = ngettext(
            "it has %(num)s choice, and needs %(least)s to %(most)s, or none",
            "it has %(num)s choices, and needs %(least)s to %(most)s, or none",
            len(choices),
            least=MIN_CHOICES,
            most=MAX_CHOICES,
        )
        raise Refusal(cause)
    if twice := [choice for choice in choices if choices.count(choice) > 1]:
        raise Refusal("it has the choice %(text)s twice", text=quote(twice[0]))


def _in_rounds(listing: Listing, questions: dict[int, Question]) -> dict[int, Question]:
    """Give each question its round, whose title is often only in its first row or above that."""
    title, below = "", listing.header.number if listing.header else 0
    for row in listing.whole.rows:
        for column in listing.columns["round"] if row.number > below else ():
            is_heading = listing.header and row.cell(column) == listing.header.cell(column)
            if row.number in questions or not is_heading:
                title = row.cell(column)[:MAX_CHOICE_LENGTH] or title
        if row.number in questions:
            questions[row.number] = structs.replace(questions[row.number], round=title)
    return questions
