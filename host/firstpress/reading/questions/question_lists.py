"""Quiz questions from a file."""

import re
from functools import partial

from msgspec import structs

from firstpress.errors import Refusal
from firstpress.games.quiz.questions import KIND_NAMES, MAX_CHOICES, MIN_CHOICES, Question
from firstpress.reading.headers import is_category, is_headed, mostly
from firstpress.reading.listing import Listing
from firstpress.reading.media.clips import is_clip_name
from firstpress.reading.media.pictures import base_name
from firstpress.reading.questions import answers, columns
from firstpress.reading.questions.answers import amount
from firstpress.reading.questions.gift import gift
from firstpress.reading.questions.marks import pieces
from firstpress.reading.questions.trivia_json import trivia_json
from firstpress.reading.questions.typed import TypedQuiz
from firstpress.reading.readings import GUESS, Corrections, ListReading, quote
from firstpress.reading.sheets import MAX_TEXT_LENGTH, Row, Sheet
from firstpress.reading.tabular import WITH_BARS, read_sheets, split
from firstpress.reading.vocabulary import plain
from firstpress.words import N_, _, grouped

MAX_QUESTIONS = 1000
MAX_CHOICE_LENGTH = 500
MAX_POINTS = 10_000

FORMATS = (trivia_json, gift)
_MAX_LINES = 20_000  # of a typed quiz, which may be more than a table's rows
_RUN = re.compile(r"([^,]{1,40}, ){2}[^,.]{1,40}$")  # of what may be three choices
_MISPLACED = re.compile(
    r"(?i)^(?-i:[b-d])[.)] |\|[^|]+\||\ba([.:] |\)).+\bb\1|\? [a-d]$|(?<!short )\banswer ?:"
)


def question_reading(
    name: str, data: bytes, corrections: Corrections = GUESS
) -> ListReading[Question]:
    sheets, typed = _ways(name, data, corrections)
    listing = Listing(sheets, corrections, columns.named)
    listing.assign(columns.ROLES, columns.guess_roles(listing), *columns.SEVERAL)
    columns.find_wrong_answers(listing)
    listing.need("question", _("no column is taken as the questions: head one 'Question'"))
    drafts = listing.each(lambda row: _draft(listing, row))
    drafts.update(answers.starred(drafts))
    if not (listing.whole.roles or mostly([*drafts.values()], lambda draft: draft.answer)):
        listing.need("answer", _("it isn't clear which column has the answers: head it 'Answer'"))
    way = answers.way_of_answers(listing, drafts)
    questions = listing.each(lambda row: answers.answered(drafts[row.number], way))
    if len(questions) > MAX_QUESTIONS:
        text = N_("%(name)s has %(count)s questions, and the most is %(most)s")
        raise Refusal(text, name=name, count=len(questions), most=MAX_QUESTIONS)
    # Where a packet marks every part [10], the match's own value for a part holds.
    if listing.whole.roles and {q.points for q in questions.values() if q.part} <= {1, 10}:
        questions |= {row: structs.replace(q, points=1) for row, q in questions.items() if q.part}
    _give_rounds(listing, questions)
    are_all_odd = _all_look_misread([*questions.values()])
    odd = [row for row, question in questions.items() if are_all_odd or _looks_misread(question)]
    listing.point_at(odd, N_("Are these rows' questions and answers in their places: %(rows)s?"))
    quiz = next((each for each in typed if each.sheet is listing.whole), None)
    return quiz.reading(listing, questions) if quiz else listing.reading(questions)


def _ways(name: str, data: bytes, corrections: Corrections) -> tuple[list[Sheet], list[TypedQuiz]]:
    """Return the ways to read a file, and those among them that take its rows for typed lines."""
    lines = partial(split, mark="", most=_MAX_LINES)
    read = read_sheets(name, data, (*FORMATS, lines), WITH_BARS, corrections.encoding)
    tables = [sheet for sheet in read if sheet.mark != "" and (sheet.roles or len(sheet.used) > 1)]
    wide = [s for s in tables if s.mark is None or mostly(s.rows, lambda row: row.cells[1:])]
    headed = [sheet for sheet in wide if sheet.roles or is_headed(sheet, columns.named)]
    tables.sort(key=lambda sheet: sheet not in headed)
    if tables and tables[0].roles:
        return tables, []
    # A text's lines are cleanest in the split that has each in one cell, or in a label and a cell.
    narrow = [sheet for sheet in read if sheet.mark is not None and len(sheet.used) == 1]
    pairs = (it for it in wide if it.mark and it.width == 2)
    narrow += (it for it in pairs if all(len(first.split()) == 1 for first in it.column(0)))
    sources = sorted(narrow, key=lambda sheet: not sheet.mark)[:1]
    sources = sources or [sheet for sheet in read if len(sheet.used) <= 3]
    typed = [TypedQuiz(sheet, corrections.lines) for sheet in sources]
    is_table = headed or not typed or (tables and typed[0].loses_to(tables[0]))
    quizzes = [quiz.sheet for quiz in typed]
    return [*tables, *quizzes] if is_table else [*quizzes, *tables], typed


def _draft(listing: Listing, row: Row) -> Question:
    cells = {role: [listing.text(row, c) for c in listing.columns[role]] for role in columns.ROLES}
    cell = {role: " ".join(filter(None, texts)) for role, texts in cells.items()}
    text, answer = cell["question"], cell["answer"]
    picture, clip = (_file_name(listing, row, cell[role]) for role in ("picture", "clip"))
    picture, clip = ("", picture) if is_clip_name(picture) and not clip else (picture, clip)
    if not (text or picture or clip):
        raise Refusal("it has no question")
    if (kind := columns.kind_named(named := cell["kind"])) is None:
        kinds = ", ".join(map(_, KIND_NAMES.values()))
        raise Refusal("its kind %(kind)s is none of %(kinds)s", kind=quote(named), kinds=kinds)
    choices, wrong, also = (_listed(listing, cells[it], it) for it in ("choice", "wrong", "also"))
    choices = ["" if it == "-" and choices.count(it) > 1 else it for it in choices]  # unused ones
    if kind == "written" and not answer and any(choices):  # Quizizz's "options" are its answers.
        (answer, *more), choices = filter(None, choices), []
        also += more
    elif re.match(r"[Aa][.)]|1[.)] ", choices[0]) if choices else re.fullmatch("[A-Ha-h]", answer):
        first, *rest = pieces([Row(0, (it,)) for it in (text, *choices) if it])  # with marks
        if rest and {it.kind for it in rest} in ({"letter"}, {"number"}):
            text, choices = first.whole, [it.text for it in rest]
    if answer and (wrong := list(filter(None, wrong))):
        # In order, so that the right one's place gives nothing away.
        offered = dict.fromkeys(filter(None, [answer, *also, *choices]))
        choices = sorted([*offered, *wrong], key=lambda choice: (plain(choice), choice))
    if (count := sum(map(bool, choices))) and not MIN_CHOICES <= count <= MAX_CHOICES:
        cause = N_("it needs %(least)s to %(most)s choices, or none, and has %(count)s")
        raise Refusal(cause, least=MIN_CHOICES, most=MAX_CHOICES, count=count)
    long, short = (text, answer, cell["note"]), (picture, clip, cell["round"], *choices, *also)
    for most, texts in ((MAX_TEXT_LENGTH, long), (MAX_CHOICE_LENGTH, short)):
        if max(map(len, texts)) > most:
            raise Refusal("it has a text of over %(most)s letters", most=grouped(most))
    return Question(
        text,
        answer,
        tuple(choices),
        _points(listing, row, cell["points"]),
        picture or None,
        kind,
        note=cell["note"],
        also=tuple(filter(None, also)),
        clip=clip or None,
        part=(amount(cell["part"]) or 0) % 100 if kind == "bonus" else 0,
    )


def _all_look_misread(questions: list[Question]) -> bool:
    """Tell whether a quiz has one answer, few texts, or choices in the place of its answers."""
    asked = {(f"{it.text}{it.picture}{it.clip}", it.answer) for it in questions}
    has_one_answer = len(questions) > 9 and len({it.answer for it in questions}) == 1
    has_runs = mostly(questions, lambda it: not it.choices and _RUN.match(it.answer))
    return has_one_answer or has_runs or is_category([text for text, _answer in asked])


def _looks_misread(question: Question) -> bool:
    """Tell whether a question's texts have the shape of other parts, whatever its format."""
    is_turned = question.answer.endswith("?") and "?" not in question.text
    is_open = not (question.choices or question.part)
    return is_turned or bool(is_open and _MISPLACED.search(f"{question.text} {question.answer}"))


def _file_name(listing: Listing, row: Row, cell: str) -> str:
    if is_link := re.match("(?i)https?://", cell):
        listing.drop(row.number, cell, _("a link is not followed, so save the file and name it"))
    return "" if is_link else base_name(cell)


def _listed(listing: Listing, cells: list[str], role: str) -> list[str]:
    """Return the texts of a role's columns. A lone column with no number may list them all."""
    heading = listing.header and cells and listing.header.cell(listing.columns[role][0])
    is_list = len(cells) == 1 and (role == "choice" or (heading and not heading[-1].isdigit()))
    marks = ("|", ";", " / ", "," if role == "choice" else ";") if is_list else ()
    mark = next((mark for mark in marks if mark in cells[0]), None)
    return [part.strip() for part in cells[0].split(mark)] if mark else cells


def _points(listing: Listing, row: Row, cell: str) -> int:
    if (points := amount(cell or "1")) is not None and points <= MAX_POINTS:
        return points
    why = _("points are whole numbers up to %(most)s, so it earns the usual", most=MAX_POINTS)
    listing.drop(row.number, cell, why)
    return 1


def _give_rounds(listing: Listing, questions: dict[int, Question]) -> None:
    """Give each question its round, whose title is often only in its first row or above that."""
    header, title = listing.header or Row(0, ()), ""
    for row in listing.whole.rows:
        if row.number in questions or (row.number > header.number and row.cells != header.cells):
            title = "".join(map(row.cell, listing.columns["round"]))[:MAX_CHOICE_LENGTH] or title
        if row.number in questions:
            questions[row.number] = structs.replace(questions[row.number], round=title)
