"""Which column of a question file holds what: by its header, or else by its look."""

import re
from itertools import pairwise

from firstpress.cards.sides import is_file_name
from firstpress.files.choices import by_place, by_text, whole_number
from firstpress.files.clips import is_clip_name
from firstpress.files.headers import mostly, plain
from firstpress.files.listing import Listing
from firstpress.files.sheets import Row, Sheet
from firstpress.games.quiz.questions import MIN_CHOICES, KindName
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
    "question": "q|questions?|questiontext|clue|prompt|toss?ups?|kysymys|kysymykset|enonce",
    "answer": f"({_RIGHT})({_ANSWER}|{_CHOICE}|response)?s?|({_ANSWER})(correcte|key|text)?"
    "|solution|key|ratkaisu",
    "place": f"({_RIGHT})({_ANSWER}|{_CHOICE})?({_SIGN})|({_ANSWER})({_SIGN})",
    "choice": rf"[a-j]|({_CHOICE}|{_ANSWER})([a-j]|\d+)",
    "choices": "choices|options|alternatives|vaihtoehdot|choix|propositions",
    "wrong": rf"(wrong|incorrect|vaara|mauvaise|distractor)({_ANSWER})?([a-j]|\d+)?",
    "also": rf"({_ALSO})\d+",
    "alternatives": f"{_ALSO}|(alternative|other)answers",
    "points": "points?|pts|score|value|pisteet|pistetta|piste|valeur",
    "picture": "(pictures?|images?|photos?|kuvat?)(link|url|file)?",
    "clip": "clips?|sound|video|audio|leike|aani|extrait|son",
    "round": "round|kierros|manche",
    "kind": "kind|(question)?type|laji|(kysymys)?tyyppi|typedequestion",
    "note": "notes?|(answer)?explanation|huomautus|selitys|remarque|explication",
    "part": "part|osa|partie",
}
_KINDS: dict[KindName, str] = {
    "buzzer": "buzz(er)?|tossup|summeri",
    "choice": "choices?|multiple(choice|select)?|mcq?|checkbox(es)?|true(or)?false|boolean"
    "|monivalinta|valinta|choix(multiples?)?|qcm",
    "written": "written|typed?|text|fillin(theblanks?)?|shortanswer|kirjoitus|kirjallinen|ecrite?",
    "number": "number|numeric(al)?|closest(number)?|luku|numero|nombre",
    "tie-break": "tiebreak(er)?|ratkaisu(kysymys)?|departage",
    "bonus": "bonus",
}
_ONE_WILL_DO = ("points", "picture", "note", "kind", "clip", "round")
_NO_ANSWER = re.compile("poll|survey|draw|openended|essay|wordcloud|slide")
_TIME = re.compile(r"\b(time|seconds?|secs?|aika(raja)?|temps|duree)\b")
_ABOUT = re.compile(
    "topic|subject|categor|level|difficult|author|source|time|aihe|taso|lahde|aika|theme|niveau"
)
_SECONDS = {5, 10, 15, 20, 25, 30, 45, 60, 90, 120, 180, 240, 300}


def _bare(heading: str) -> str:
    """A template's heading goes on with a remark, as in "Answer 1 - max 75 characters"."""
    return plain(re.split(r"(?<=..)(?: [-–—] |[:,] )", re.sub(r"(?<=.)\([^()]*\)", "", heading))[0])


def role_of(heading: str) -> str:
    word = _bare(heading).replace(" ", "")
    role = next((role for role, words in _HEADINGS.items() if re.fullmatch(words, word)), "")
    if role == "question" and heading.rstrip(".:").endswith("#"):
        return ""
    return "place" if role == "answer" and re.search(rf"(?i)#|\b({_SIGN})\b", heading) else role


def kind_named(cell: str) -> KindName | None:
    word = plain(cell).replace(" ", "")
    return next((kind for kind, words in _KINDS.items() if re.fullmatch(words, word)), None)


def has_no_answer(kind: str) -> bool:
    return bool(_NO_ANSWER.fullmatch(plain(kind).replace(" ", "")))


def known_headings(row: Row) -> int:
    roles = [role for cell in row.filled if (role := role_of(cell))]
    if len(roles) < 2 or not {"question", "answer", "place"} & set(roles):
        return 0
    # A question is not a header because its choices are "Sound" and "Key".
    return 0 if "question" not in roles and row.filled[0].endswith("?") else len(roles)


def guess_roles(listing: Listing) -> dict[int, str]:
    if listing.whole.roles:
        return dict(enumerate(listing.whole.roles))
    if listing.header and known_headings(listing.header):
        roles = _by_header(listing.sheet, listing.header)
        return _with_unnamed_choices(listing, listing.header, roles)
    if _is_board(listing.sheet):
        listing.fault = _(
            "it looks like a Jeopardy board, with a column for each category: write one clue on"
            " each row, under the headings Round, Points, Question and Answer"
        )
        return {}
    listing.leave_out_titles(lambda row: len(row.filled) == 1 and not row.filled[0].endswith("?"))
    return _by_look(listing.sheet)


def _by_header(sheet: Sheet, header: Row) -> dict[int, str]:
    roles = dict(enumerate(map(role_of, header.cells)))

    def having(*wanted: str) -> list[int]:
        return [column for column, role in roles.items() if role in wanted]

    if not having("answer", "place") and len(having("choice")) == 1:  # "Q" and "A"
        roles[having("choice")[0]] = "answer"
    if len(having("question")) > 1:  # One may hold the questions' numbers.
        roles |= {column: "" for column in having("question") if _is_numeric(sheet, column)}
    if hints := [c for c in having("question") if plain(header.cells[c]) in ("clue", "prompt")]:
        roles |= dict.fromkeys(hints if len(hints) < len(having("question")) else (), "")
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
    if numbered and not having("place") and any(_TIME.search(plain(c)) for c in header.cells):
        for column in having("answer")[:1]:
            if mostly(sheet.column(column), lambda cell: re.fullmatch(r"[\d,;. ]+", cell)):
                roles[column] = "place"
    choices = sorted(having("choice"), key=lambda column: _place(header.cells[column]))
    return dict.fromkeys(choices, "choice") | roles


def _with_unnamed_choices(listing: Listing, header: Row, roles: dict[int, str]) -> dict[int, str]:
    """Answers such as "B" or "2" may point at columns whose headings aren't known."""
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
    if role == "part" or word in ("value", "valeur"):
        return not mostly(cells, lambda cell: whole_number(cell.lstrip("$€£")) is not None)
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


def _is_numeric(sheet: Sheet, column: int) -> bool:
    return all(whole_number(cell) is not None for cell in sheet.column(column))


def _is_board(sheet: Sheet) -> bool:
    """A board has its categories side by side, and values that rise from row to row."""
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


def _by_look(sheet: Sheet) -> dict[int, str]:
    """The question comes first, and the answer before or after any choices. In doubt, none does."""
    used = list(sheet.used)
    if len(used) > 2 and _is_numeric(sheet, used[0]):
        del used[0]
    roles = dict.fromkeys(used[:1], "question")
    pictures = [c for c in used[2:] if all(map(is_file_name, sheet.column(c)))][:1]
    roles |= dict.fromkeys(pictures, "picture")
    rest = [column for column in used[1:] if column not in pictures]
    numeric = [column for column in rest[1:] if _is_numeric(sheet, column)]
    timed = len(rest) > 3 and _is_time(sheet, rest[-2], beside_numbers=rest[-3] in numeric)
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


def _is_time(sheet: Sheet, column: int, beside_numbers: bool) -> bool:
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
