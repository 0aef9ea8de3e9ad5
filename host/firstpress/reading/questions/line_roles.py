"""Guesses the role of each line of a typed quiz.

A role scores by the line's mark and looks, and by the role above it. The roles with the best total
show the writer's habits, such as four choices and then an empty line, and in a second search those
score too. So a line that could be anything is read as the like lines of its own quiz are.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from firstpress.reading.headers import mostly
from firstpress.reading.questions.answers import STAR, meant_by
from firstpress.reading.questions.marks import BARE, DASH, END, Piece

_TITLE = re.compile(r'(?!<|.:).{,48}[^.?？,"”]')
_CUT_OFF = re.compile(r"[^?]{55,}\w")
_OPEN_END = re.compile(r"[^?]*([\[(][^\[\]()?]*| and| or|[,;])")
_AROUND = re.compile(rf"^{DASH}|^\[(?=.\]$)|(?<=^\[.)\]$")  # an answer
_PICK = re.compile(r"(?i)\(?[a-h](\)|\. )")
_DIRECTION = re.compile(r"(?i)[\[(](accept|also|or|prompt|do not|reject) ")

# The search tells more roles apart than people need to: a choice with no letter, all choices on one
# line, an answer that names a choice, a line of an answer key, and a page's footer.
_SHOWN = {"option": "choice", "list": "choice", "pick": "answer", "key": "answer", "footer": ""}
_UNMARKED = {"question": -6, "more": -3, "option": -2, "list": 6, "answer": -1, "": -3}
_BY_MARK = {
    "": _UNMARKED | {"pick": -1, "remark": -5, "footer": -2, "heading": -1},
    "bullet": _UNMARKED | {"option": 0, "more": -8},
    "number": {"question": -3, "more": -6, "choice": 4, "key": -6},
    "label": {"question": 0, "key": -6},
    "own": {"answer": 0, "pick": 0, "remark": -4, "question": -6, "": -3},
    "keyed": {"key": 0},
    "letter": {"choice": 3, "bonus": -3, "more": -8},
    "answer": {"answer": 0, "pick": 0},
    "remark": {"remark": 0, "more": -3},
    "part": {"bonus": 0},
    "points": {"points": 0},
    "stray": {"footer": 0},
    "round": {"heading": 0, "footer": 1},
}
_ANYWHERE = {"heading": 1, "points": 0, "footer": -1}
_NEW = {"question": 0, "key": 0, "": 0}
_OPEN = {"question": -3, "key": -4, "": -4, "more": 0, "choice": 2, "option": 1, "answer": 2}
_BY_ROLE_ABOVE = {
    "": _NEW | {"": 1, "bonus": -3},
    "question": _OPEN | {"bonus": 4, "list": 0, "remark": -4},
    "bonus": _OPEN,
    "heading": _NEW | {"": -1, "bonus": -3},
    "choice": _NEW | {"choice": 0, "more": -1, "pick": 4, "answer": -6, "remark": -1},
    "option": _NEW | {"option": -1, "more": -1, "pick": 2, "answer": -8, "remark": -1},
    "answer": _NEW | {"more": -3, "remark": 0, "bonus": 0},
    "remark": _NEW | {"more": 0, "remark": -1, "bonus": -3, "answer": -3},
}
_OUT_OF_PLACE, _NEVER = -12, -99
_HABIT = 4  # the most that one adds

_State = tuple[str, int]  # the last role, and how many choices there have been
_Step = tuple[object, _State, str]  # a line's shape, the state above it, and its role


def guess_lines(pieces: Sequence[Piece]) -> list[str]:
    lines = list(_scored(pieces))
    steps = _best(lines, habits=Counter(_best(lines, habits=Counter())))
    roles = [_SHOWN.get(role, role) for _shape, _state, role in steps]
    titles = [at for at, role in enumerate(roles) if role == "heading" and not pieces[at].kind]
    count = len({pieces[at].whole for at in titles})
    for at in () if 1 < count <= roles.count("question") / 2 else titles:
        roles[at] = ""  # One alone is the whole quiz's.
    section = ""
    for at, piece in enumerate(pieces):
        named = piece.label if piece.kind == "label" and piece.label[:1] != "q" else section
        if roles[at] == "question" and named.startswith("bonus"):
            roles[at], section = "bonus", "" if section == "bonus" else section  # It was for one.
        section = piece.sign if roles[at] == "heading" and piece.kind else section
    return roles


def _best(lines: Sequence[tuple[object, dict[str, int]]], habits: Counter[_Step]) -> list[_Step]:
    """Return the steps with the best total score, by Viterbi's algorithm."""
    seen = Counter(step[:2] for step in habits.elements())
    totals, trail = {("", 0): 0.0}, list[dict[_State, _Step]]()
    for shape, scores in lines:
        before, totals, hopeless = totals, {}, max(totals.values()) + _OUT_OF_PLACE - _HABIT
        trail.append({})
        for state in (state for state, total in before.items() if total > hopeless):
            # One choice needs another.
            moves = {state[0]: 0, "more": -1} if state[1] == 1 else _BY_ROLE_ABOVE[state[0]]
            for role, score in scores.items():
                total = before[state] + score + moves.get(role, _ANYWHERE.get(role, _OUT_OF_PLACE))
                total += _HABIT * habits[shape, state, role] / (seen[shape, state] + 2)
                count = min(state[1] + 1, 9) if role in ("choice", "option") else 0
                is_passed = role in ("more", "points", "footer")
                after = state if is_passed else (role if count else _SHOWN.get(role, role), count)
                if after not in totals or total > totals[after]:
                    totals[after], trail[-1][after] = total, (shape, state, role)
    steps, state = list[_Step](), max(totals, key=lambda end: (end[1] != 1, totals[end]))
    for back in reversed(trail):
        steps.append(back[state])
        state = back[state][1]
    return steps[::-1]


def _scored(pieces: Sequence[Piece]) -> Iterator[tuple[object, dict[str, int]]]:
    """Yield each piece's shape, and what the roles that it can have score by its mark and looks."""
    ended, kinds = [*pieces, END], Counter(each.kind for each in pieces)
    spoken = (each for each in ended if each.kind not in ("points", "stray"))
    asking = [(it, below) for it, below in pairwise(spoken) if it.ordinal or "?" in it.text]
    has_ones = mostly([below.ordinal == 1 for it, below in asking if it.asks], bool)
    numbers_choices = (has_ones or kinds["answer"] or kinds["label"] > 1) and not kinds["key"]
    is_numbered = mostly(asking, lambda both: both[0].kind in ("label", "number"))
    bare = sum(below.kind in BARE and not below.asks for _it, below in asking)
    is_packet = kinds["part"] or kinds["section"] > 1  # whose other lines are for the moderator
    has_labels = 2 * kinds["answer"] > len(asking)
    answers_below = 3 * bare > len(asking) and not (has_labels or kinds["key"])
    lacks_answers = not (answers_below or has_labels or kinds["key"] or kinds["keyed"])
    forms = [each.whole if each.kind else re.sub(r"\d+", "", each.whole) for each in pieces]
    marked = [at for at, each in enumerate(pieces) if each.kind not in BARE]
    stems = (two for two in pairwise(marked) if pieces[two[1]].kind == "letter")
    in_stem = {at for top, end in stems if pieces[top].ordinal for at in range(top + 1, end)}
    repeats, offered, numbers, in_key = Counter(forms), list[str](), set[int](), False
    margin = inf  # of the question above
    for at, piece in enumerate(pieces):
        text, above, below = piece.whole, ended[at - 1], ended[at + 1]
        is_plain, is_close = piece.kind in BARE, not piece.after_gap
        is_title = not piece.kind and _TITLE.fullmatch(text) and not text[0].islower()
        starts_round = below.ordinal == 1 or piece.after_gap or at < 2 or text.isupper()
        is_cut_off = (is_close or text[0].islower()) and _CUT_OFF.fullmatch(above.whole)
        is_alike = above.kind == piece.kind and above.whole.endswith(".") == text.endswith(".")
        is_again = piece.ordinal in numbers and piece.ordinal and lacks_answers  # an untitled key
        is_next = piece.ordinal in (above.ordinal + 1, below.ordinal - 1) and "?" not in text
        is_inner = piece.indent > margin + bool(piece.ordinal)  # Numbers may be right-aligned.
        has_answer = below.kind == "answer" and below.number == piece.number
        given, listed = re.sub(_AROUND, "", piece.text), re.split(" ?[,;|/] ", piece.text)
        names_one = meant_by(given, offered) or (above.kind == "letter" and _PICK.match(given))
        looks: list[tuple[object, dict[str, int]]] = [
            (piece.asks, {"question": 4, "more": 2, "option": -3}),
            ("?" in text, {"question": 2, "option": -2, "key": -4, "answer": -6 * is_plain}),
            (piece.asks and piece.ordinal, {"more": -6}),
            (text[0].islower(), {"question": -3, "more": 1, "footer": _NEVER}),
            (text[-1] in ".!:", {"question": 2, "remark": 4}),
            (is_title, {"question": -2, "more": -4}),
            (is_plain and (is_packet or not (is_title and starts_round)), {"heading": _NEVER}),
            (is_plain and below.kind == "letter", {"heading": _NEVER, "": -6}),
            (piece.after_gap, {"question": 3, "more": -3, "remark": -2, "": 1}),
            (above.asks or above.text.endswith(":"), {"more": -3, "option": 1}),
            (is_close and is_alike and not above.asks, {"option": 2, "heading": -1}),
            (len(text) > 30 + 2 * len(above.whole) and not above.asks, {"option": -3, "remark": 3}),
            (is_cut_off, {"more": 4, "footer": 4, "heading": -4}),
            (is_close and (_OPEN_END.fullmatch(above.text) or _DIRECTION.match(text)), {"more": 8}),
            (at in in_stem, {"more": 6}),  # between a question's number and its first choice
            (at and not above.text, {"more": 8}),  # The line above has only its label.
            (re.search(STAR, text) and text[0] != text[-1], {"option": 4}),
            (is_plain and not (answers_below or is_inner), {"answer": -3 if piece.kind else -10}),
            (piece.kind == "own" and has_labels, {"answer": _NEVER, "pick": _NEVER, "remark": 4}),
            (has_answer, {"question": 4, "remark": -8}),
            (is_inner, {"question": -6, "key": -6, "heading": _NEVER}),
            (not piece.kind and below.kind == "bullet", {"option": -4}),
            (is_plain and is_numbered, {"question": -6}),
            (is_again and re.fullmatch("[a-hа-д]", piece.text), {"choice": _NEVER}),
            (in_key or is_again, {"key": 7}),
            (piece.ordinal and not (is_inner or (is_next and numbers_choices)), {"choice": _NEVER}),
            (not names_one or (above.whole + text).isdigit(), {"pick": _NEVER}),  # "4", "3", "2"
            (len(listed) < 3 or below.text not in listed, {"list": _NEVER}),
            (repeats[forms[at]] < 3, {"footer": _NEVER}),
        ]
        own, gains = _BY_MARK.get(piece.kind, {"heading": 0}), [gain for has, gain in looks if has]
        scores = {role: own[role] + sum(gain.get(role, 0) for gain in gains) for role in own}
        shape = piece.kind, piece.label, piece.after_gap, piece.asks
        yield shape, {role: score for role, score in scores.items() if score > _NEVER / 2} or own
        is_new = piece.kind == "answer" or (piece.asks and piece.kind != "letter")
        offered = [] if is_new else [*offered[-9:], piece.text]
        ahead = ended[at : at + (1 if piece.ordinal else 4)]  # A title may start the next round.
        in_key = piece.kind == "key" or (in_key and not any("?" in it.text for it in ahead))
        numbers.add(piece.ordinal)
        if not is_inner or in_key:
            margin = piece.indent if (piece.ordinal or piece.asks) and not in_key else inf
