"""Which column of a question file holds what."""

import re
from dataclasses import replace

from firstpress.games.quiz.questions import KIND_NAMES, MIN_CHOICES, KindName
from firstpress.reading.headers import LONGEST_HEADING, mostly, plain
from firstpress.reading.listing import Listing
from firstpress.reading.media.clips import is_clip_name
from firstpress.reading.questions.choices import amount, by_place, by_text
from firstpress.reading.questions.layouts import by_look, is_board, is_numeric, is_time
from firstpress.reading.sheets import Row, Sheet
from firstpress.words import N_, _

ROLES = {
    "question": N_("Question"),
    "answer": N_("Answer"),
    "place": N_("Right choice's number or letter"),
    "choice": N_("A choice"),
    "choices": N_("All the choices"),
    "wrong": N_("A wrong answer"),
    "also": N_("Another right answer"),
    "alternatives": N_("All other right answers"),
    "points": N_("Points"),
    "picture": N_("Picture"),
    "clip": N_("Sound or video"),
    "round": N_("Round"),
    "kind": N_("Kind of question"),
    "note": N_("Note"),
    "part": N_("Part of a bonus"),
}

_ANSWER = "answers?|vastaus|vastaukset|reponses?"
_CHOICE = "choice|option|alternative|vaihtoehto|choix|proposition"
_RIGHT = "correct|right|oikea|bonne"
_SIGN = "numbers?|letters?|index|numero|kirjain|lettre"
_ALSO = "also(right|accept(ed)?)|accept(ed)?(answers?)?|myosoikein|aussi(juste|accepte)"
_HEADINGS = {
    "question": "q|questions?|questiontext|clue|prompt|toss?ups?|kysymys|kysymykset|enonce"
    "|fraga|frage|pregunta|term",
    "answer": f"({_RIGHT})({_ANSWER}|{_CHOICE}|response)?s?|({_ANSWER})(correcte|key|text)?"
    "|solution|key|ratkaisu|(ratt)?svar|(richtige)?antwort|respuesta(correcta)?|response|definition",
    "place": f"({_RIGHT})({_ANSWER}|{_CHOICE})?({_SIGN})|({_ANSWER})({_SIGN})",
    "choice": rf"[a-j]|({_CHOICE}|{_ANSWER})([a-j]|\d+)",
    "choices": "choices|options|alternatives|vaihtoehdot|choix|propositions",
    "wrong": rf"(wrong|incorrect|vaara|mauvaise|distractor)({_ANSWER})?([a-j]|\d+)?",
    "also": rf"({_ALSO})\d+",
    "alternatives": f"{_ALSO}|(alternative|other)answers",
    "points": "points?|pts|score|marks|(clue)?value|pisteet|pistetta|piste|valeur",
    "picture": "(pictures?|images?|photos?|kuvat?)(link|url|file)?",
    "clip": "clips?|sound|video|audio|leike|aani|extrait|son",
    "round": "round|kierros|manche",
    "kind": "kind|(question)?type|laji|(kysymys)?tyyppi|typedequestion",
    "note": "notes?|(answer)?explanation|huomautus|selitys|remarque|explication",
    "part": "part|osa|partie",
}
# What a list may call a kind, besides its name in the table's language.
_KINDS: dict[KindName, str] = {
    "buzzer": "buzz(er)?|tossup|summeri",
    "choice": "choices?|multiple(choice|select)?|mcq?|checkbox(es)?|true(or)?false|boolean"
    "|monivalinta|valinta|choix(multiples?)?|qcm",
    "written": "written|typed?|typing|text|fillin(theblanks?)?|shortanswer"
    "|kirjoitus|kirjallinen|ecrite?",
    "number": "number|numeric(al)?|closest(number)?|luku|numero|nombre",
    "tie-break": "tiebreak(er)?|ratkaisu(kysymys)?|departage",
}
# These head the questions or the answers only where no other heading does.
_STAND_INS = ("clue", "prompt", "term", "response", "definition")
_ONE_WILL_DO = ("points", "picture", "note", "kind", "clip", "round")
_NO_ANSWER = re.compile("poll|survey|draw|openended|essay|wordcloud|slide")
_TIME = re.compile(r"\b(time|seconds?|secs?|aika(raja)?|temps|duree)\b")
_ABOUT = re.compile(
    "topic|subject|categor|level|difficult|author|source|time|aihe|taso|lahde|aika|theme|niveau"
)


def _bare(heading: str) -> str:
    """Return a heading without its remark, as in "Answer 1 - max 75 characters"."""
    short = re.sub(r"(?<=.)\([^()]*\)", "", heading[:LONGEST_HEADING])
    return plain(re.split(r"(?i)(?<=..)(?: [-–—] |[:,] | max\b| choose )", short)[0])


def role_of(heading: str) -> str:
    word = _bare(heading).replace(" ", "")
    role = next((role for role, words in _HEADINGS.items() if re.fullmatch(words, word)), "")
    if role == "question" and heading.rstrip(".:").endswith("#"):
        return ""
    return "place" if role == "answer" and re.search(rf"(?i)#|\b({_SIGN})\b", heading) else role


def kind_named(cell: str) -> KindName | None:
    word, shown = plain(cell).replace(" ", ""), {plain(_(v)): k for k, v in KIND_NAMES.items()}
    found = (kind for kind in KIND_NAMES if re.fullmatch(_KINDS.get(kind, kind), word))
    return next(found, shown.get(plain(cell)))


def has_no_answer(kind: str) -> bool:
    return bool(_NO_ANSWER.fullmatch(plain(kind).replace(" ", "")))


def has_time_limits(header: Row) -> bool:
    return any(_TIME.search(plain(cell)) for cell in header.cells)


def known_headings(row: Row) -> int:
    roles = [role for cell in row.filled if (role := role_of(cell))]
    if len(roles) < 2 or not {"question", "answer", "place"} & set(roles):
        return 0
    # A question is not a header because its choices are "Sound" and "Key".
    return 0 if row.filled[0].endswith("?") and not role_of(row.filled[0]) else len(roles)


def guess_roles(listing: Listing) -> dict[int, str]:
    if listing.header and known_headings(listing.header):
        roles = _by_header(listing.sheet, listing.header)
        return _with_unnamed_choices(listing, listing.header, roles)
    if is_board(listing.sheet):
        listing.fault = _(
            "it looks like a Jeopardy board, with a column for each category: write one clue on"
            " each row, under the headings Round, Points, Question and Answer"
        )
        return {}
    listing.leave_out_titles(lambda row: len(row.filled) == 1 and not row.filled[0].endswith("?"))
    _check_first_row(listing)
    return by_look(listing.sheet)


def _check_first_row(listing: Listing) -> None:
    """Leave out or note a first row that may be a header."""
    # A header in a language that isn't known asks nothing, and has words above a time limit.
    if listing.header or len(listing.sheet.rows) < 3:
        return
    top, *below = listing.sheet.rows
    if any("?" in cell for cell in top.cells):
        return
    body = replace(listing.sheet, rows=tuple(below))
    figures = [column for column in body.used if is_numeric(body, column)]
    timed = len(figures) > 1 and is_time(body, figures[-2], beside_numbers=False)
    if timed and all(re.search(r"[^\W\d]{3}", top.cell(c)) for c in figures):
        listing.leave_out([top], _("it is a title"))
    elif all(cell.count(" ") < 2 for cell in top.cells) and all(
        any(cell.endswith("?") for cell in row.cells) for row in below
    ):
        listing.note_apart(top)


def _by_header(sheet: Sheet, header: Row) -> dict[int, str]:
    roles = dict(enumerate(map(role_of, header.cells)))

    def having(*wanted: str) -> list[int]:
        return [column for column, role in roles.items() if role in wanted]

    if not having("answer", "place") and len(having("choice")) == 1:  # "Q" and "A"
        roles[having("choice")[0]] = "answer"
    if len(having("question")) > 1:  # One may hold the questions' numbers.
        roles |= {column: "" for column in having("question") if is_numeric(sheet, column)}
    for rivals in (having("question"), having("answer", "place")):
        spare = [column for column in rivals if _bare(header.cells[column]) in _STAND_INS]
        roles |= dict.fromkeys(spare if len(spare) < len(rivals) else (), "")
    for column, role in roles.items():
        word, cells = plain(header.cells[column]), sheet.column(column)
        first = having(role)[0]
        is_spare = role in _ONE_WILL_DO and word != plain(header.cells[first])
        if is_spare or _is_other(word, role, cells):
            roles[column] = ""
        elif word == "alternatives" and not _holds_the_answers(sheet, column, having("answer")):
            roles[column] = "alternatives"
    # Kahoot, Blooket and Quizizz number their choices, limit the time, and answer by number.
    numbered = [c for c in having("choice") if re.search(r"\d", header.cells[c])]
    if numbered and not having("place") and has_time_limits(header):
        for column in having("answer")[:1]:
            if mostly(sheet.column(column), lambda cell: re.fullmatch(r"[\d,;. ]+", cell)):
                roles[column] = "place"
    for column in sheet.used if not having("kind") else ():
        if not roles.get(column) and set(map(str.lower, sheet.column(column))) == {"typing"}:
            roles[column] = "kind"  # Blooket's mark for a typed answer has no heading.
    choices = sorted(having("choice"), key=lambda column: _place(header.cells[column]))
    return dict.fromkeys(choices, "choice") | roles


def _with_unnamed_choices(listing: Listing, header: Row, roles: dict[int, str]) -> dict[int, str]:
    """Return the roles, with any unknown columns that answers such as "B" or "2" point at."""
    sheet, taken = listing.sheet, {role: column for column, role in roles.items()}
    answer = taken.get("answer", taken.get("place"))
    if answer is None or taken.keys() & {"choice", "choices", "wrong"} or len(sheet.rows) < 2:
        return roles
    others = [c for c in sheet.used if not roles.get(c) and c > taken.get("question", 0)]
    others = [c for c in others if not _ABOUT.search(plain(header.cell(c)))]
    rows = [row for row in sheet.rows if row.cell(answer)]
    if len(others) < MIN_CHOICES or not rows or "choice" in listing.corrections.roles.values():
        return roles
    if not all(by_place(row.cell(answer), list(map(row.cell, others))) for row in rows):
        return roles
    columns = ", ".join(map(listing.label, others))
    question = _("The answers may be the places of choices in %(columns)s.", columns=columns)
    options = {"choices": _("Those are the choices"), "none": _("There are no choices")}
    if not (chosen := listing.ask("choices", question, options)):
        listing.fault = _(
            "%(columns)s may hold choices: if so, head them A, B, C, and if not, remove them",
            columns=columns,
        )
    return roles | dict.fromkeys(others, "choice") if chosen == "choices" else roles


def _is_other(word: str, role: str, cells: list[str]) -> bool:
    """Tell whether a heading that has several meanings has another one here."""
    if role == "kind":
        known = [bool(kind_named(cell)) or has_no_answer(cell) for cell in cells]
        return not (any(known) if word in ("kind", "laji") else mostly(known, bool))
    if role == "part" or word in ("value", "clue value", "valeur", "marks"):
        return not mostly(cells, lambda cell: amount(cell) is not None)
    return role == "clip" and not any(map(is_clip_name, cells))


def _holds_the_answers(sheet: Sheet, column: int, answers: list[int]) -> bool:
    rows = [row for row in sheet.rows if row.cell(column)]
    return mostly(
        rows,
        lambda row: any(
            by_text(row.cell(answer), choices) or by_place(row.cell(answer), choices)
            for choices in [re.split(r" ?[|;,/] ?", row.cell(column))]
            for answer in answers
            if len(choices) > 1
        ),
    )


def _place(heading: str) -> int:
    """Return where a heading such as "Choice 2" or "B" puts its choice."""
    word = _bare(heading)
    return int(digits[0]) if (digits := re.search(r"\d{1,3}$", word)) else ord(word[-1]) - 96
