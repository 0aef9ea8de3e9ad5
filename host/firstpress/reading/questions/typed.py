"""A typed quiz: a pub quiz, a packet or Moodle's Aiken. Its lines' roles make its questions."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from firstpress.games.quiz.questions import Question
from firstpress.reading.headers import mostly
from firstpress.reading.listing import SHOWN_LETTERS, UNLIKE, Listing
from firstpress.reading.questions.answers import STAR, by_text, meant_by
from firstpress.reading.questions.line_roles import guess_lines
from firstpress.reading.questions.marks import BARE, DASH, TIE_BREAK, Piece, pieces
from firstpress.reading.readings import Line, ListReading
from firstpress.reading.sheets import Found, Sheet, sheet_of_found
from firstpress.words import N_, _

ROLES = {
    "question": N_("Question"),
    "choice": N_("A choice"),
    "answer": N_("Answer"),
    "remark": N_("Remark"),
    "points": N_("Points"),
    "heading": N_("Heading"),
    "bonus": N_("Bonus"),
    "more": N_("More of the line above"),
}

_STRAY = N_("it is no part of a question")
_UNUSED = {"answer": N_("no question was found for this answer"), "heading": N_("it is a title")}
_SHOWN_LINES = 1500
_SET_OFF = re.compile(  # by a dash, a letter or brackets
    rf"(?:{DASH}|[Aa][.)] |\*(?=[^*]+$))(.+)|\(([^()]+)\)|\[(?!.*, )([^][]+)\]|[*_]([^*_]+)[*_]"
)
_TICKED = re.compile(rf"{STAR}|[-*+] \[x]")
_NAMING_ENDS = re.compile(r"[.):](?!\d)| [-–]+ ?| (?=is |are |\()|$")
_LIST_MARK = re.compile(r"\W?\w{1,3}[.):]|\W|[a-h]")


class _Block:
    """A question, and the pieces that belong to it."""

    def __init__(self, first: Piece, title: str, kind: str) -> None:
        self.first, self.round, self.kind, self.part = first, title, kind, 0
        self.by_role = defaultdict[str, list[Piece]](list, question=[first])
        self.open = self.by_role["question"]  # whose last piece a line may go on with
        self.choices, self.answers = self.by_role["choice"], self.by_role["answer"]

    @cached_property
    def standing_out(self) -> list[int]:
        """The places of the choices that stand out, unless a line or a star gives the answer."""
        stresses = [9 * bool(_TICKED.match(it.whole)) + it.stress for it in self.choices]
        if self.answers or any(re.search(STAR, it.text) for it in self.choices):
            return []
        return [at for at, n in enumerate(stresses) if n == max(stresses) > min(stresses)]

    @property
    def quirks(self) -> set[str]:
        """Return what may be a sign of a misreading, unless many of the questions have it."""
        given, bare = {it.text for it in self.answers}, sum(it.kind in BARE for it in self.choices)
        in_line = any(it.whole == it.text and it.number == self.first.number for it in self.answers)
        has = {
            "no mark": not self.first.kind,
            f"{bare} choices with no letters": bare > 2,
            "a bare answer": any(it.kind in BARE for it in self.answers),
            "a cut in a sentence": in_line and not self.first.text.endswith(("?", ".", "!")),
            "a gap before it": any(it.after_gap and not it.kind for it in self.answers),
            "two meanings": sum(bool(given & {it.sign, it.text}) for it in self.choices) > 1,
            f"{len(self.standing_out)} stressed": self.standing_out,
        }
        return set(filter(has.get, has))

    def go_on(self, text: str) -> None:
        it = self.open[-1]
        self.open[-1] = it._replace(text=f"{it.text} {text}".strip(), whole=f"{it.whole} {text}")


class TypedQuiz:
    def __init__(self, lines: Sheet, corrected: Mapping[int, str]) -> None:
        self._pieces = pieces(lines.rows)
        self._texts = {row.number: " ".join(row.filled)[:SHOWN_LETTERS] for row in lines.rows}
        self._guess = guess_lines(self._pieces)
        self._roles = list(self._guess)
        self._firsts = {each.number: at for at, each in reversed(list(enumerate(self._pieces)))}
        for at, piece in enumerate(self._pieces):  # A line that isn't read takes its answer along.
            if self._firsts[piece.number] == at or corrected.get(piece.number) == "":
                self._roles[at] = corrected.get(piece.number, self._roles[at])
        self._blocks, self._owners = list[_Block](), dict[int, _Block]()  # by the piece's place
        self._round = self._section = ""
        self._joined = set[int]()  # the rows that go on with a text, and not with a bare label
        self._keys, block = self._keyed(), None
        for at, piece in enumerate(self._pieces):
            if self._roles[at] in ROLES and (block := self._take(at, piece, block)):
                self._owners[at] = block
        _take_off_marks([it.answers for it in self._blocks if it.answers])
        found = list(map(_found, self._blocks)) or [Found(0, {"question": "?"})]
        sheet = sheet_of_found(lines.name, _("A typed quiz"), found)
        self.sheet = replace(lines, rows=sheet.rows, label=sheet.label, roles=sheet.roles)

    def loses_to(self, table: Sheet) -> bool:
        """Tell whether the same rows are likelier to be a table, and not just numbered lines."""
        labels = sum(it.kind in ("answer", "keyed") and it.text != it.whole for it in self._pieces)
        texts = (row.filled for row in table.rows if not "".join(row.filled).isdigit())  # unused
        rows = [cells[bool(_LIST_MARK.fullmatch(cells[0])) :] for cells in texts]
        # The marks may be text, as in "Sky, then" and in "What is |-1|? 1".
        is_prose = table.mark in (", ", "; ") or mostly(rows, lambda cells: "? " in "|".join(cells))
        is_split = mostly(rows, lambda cells: cells[1:] and (cells[0][-1] == "?" or not is_prose))
        return is_split and 4 * labels <= len(self._blocks)

    def _keyed(self) -> dict[int, int]:
        """Return the questions' places by those of the key's lines. The last answers the last."""
        keyed, waiting, is_asked = {}, defaultdict[int, list[int]](list), False
        for at, piece in reversed(list(enumerate(self._pieces))):
            if piece.ordinal and self._roles[at] == "answer" and self._guess[at] != "choice":
                waiting = defaultdict(list) if is_asked else waiting  # A key reaches no further.
                waiting[piece.ordinal].append(at)
                keyed[at], is_asked = -1, False
            elif waiting[piece.ordinal] and self._roles[at] in ("question", "bonus"):
                keyed[waiting[piece.ordinal].pop(0)], is_asked = at, True
        return keyed

    def _take(self, at: int, piece: Piece, block: _Block | None) -> _Block | None:
        """Put a piece into the block that is open or into a new one, and return that."""
        if (role := self._roles[at]) != "answer" and piece.kind == "own":
            piece = piece._replace(text=piece.whole)
        if role == "heading":
            self._section = piece.sign
            self._round = self._round if piece.kind in ("section", "key") else piece.whole
            return None
        if role in ("question", "bonus") and self._firsts[piece.number] == at:
            return self._pose(piece, role, block)
        block = self._owners.get(self._keys[at]) if at in self._keys else block
        if not block or (role in ("answer", "choice") and block.answers):
            return None
        if role == "answer" and self._guess[at] == "choice" in self._roles[at - 1 : at + 2]:
            role, piece = "choice", piece._replace(text=f"{piece.text}✓")
        if role in ("answer", "choice", "remark", "points"):
            block.by_role[role].append(piece)
            block.open = block.open if role == "points" else block.by_role[role]
        else:
            if block.open[-1].text:
                self._joined.add(piece.number)
            block.go_on(piece.whole)
        return block

    def _pose(self, piece: Piece, role: str, above: _Block | None) -> _Block:
        kind = "tie-break" if re.search(TIE_BREAK, f"{self._section} {piece.label}") else ""
        is_part = role == "bonus" and piece.kind in ("part", "letter")
        if is_part and above and not above.answers and above.first.kind != piece.kind:
            block, above = above, None  # It was the lead-in.
            block.first = block.first._replace(kind=piece.kind)
            block.go_on(piece.text)
        else:
            self._blocks.append(block := _Block(piece, self._round, kind))
        if role == "bonus":
            goes_on = above and (is_part or not (piece.kind or piece.after_gap or above.part > 2))
            block.kind, block.part = "bonus", above.part + 1 if above and goes_on else 1
        block.by_role["points"] += [piece._replace(text=piece.sign)] if piece.kind == "part" else []
        return block

    def reading(self, listing: Listing, questions: dict[int, Question]) -> ListReading[Question]:
        """Return the reading with the typed lines for its rows, and with what became of each."""
        self._judge(listing, questions)
        reading = listing.reading(questions)
        rows = {line.number: line for line in reading.lines}
        owners = {at: rows.get(block.first.number) for at, block in self._owners.items()}
        rounds, lines = {each.round for each in questions.values()}, list[Line]()
        for at, piece in enumerate(self._pieces):
            role, owner, text = self._roles[at], owners.get(at), self._texts[piece.number]
            unused = "" if piece.whole in rounds else _(_UNUSED.get(role, _STRAY))
            why = owner.why if owner else unused
            if self._firsts[piece.number] == at:
                tick = owner.guess if owner and owner.number == piece.number else None
                cells = (text,) if len(lines) < _SHOWN_LINES else ()
                lines.append(Line(piece.number, text, cells, why, tick, role, self._guess[at]))
            elif why and not lines[-1].why:
                listing.drop(piece.number, piece.whole, why)
        joined = [line.number for line in lines if line.number in self._joined and not line.why]
        listing.point_at(joined, N_("Rows joined to the line above: %(rows)s."))
        bare = (
            it.number for b in self._blocks for it in b.by_role["remark"] if it.kind != "remark"
        )
        listing.point_at([*bare], N_("Rows taken for remarks: %(rows)s."))
        roles = {role: _(label) for role, label in ROLES.items()}
        reading = replace(reading, notes=tuple(listing.notes), unused=tuple(listing.unused))
        return replace(reading, lines=tuple(lines), columns=(), roles=roles)

    def _judge(self, listing: Listing, questions: dict[int, Question]) -> None:
        """Ask about a reading that is irregular or yields little, or tell why there is none."""
        blocks = self._blocks
        quirks = {it.first.number: it.quirks for it in blocks if it.first.number in questions}
        counts = Counter(quirk for each in quirks.values() for quirk in each)
        rare = {quirk for quirk, count in counts.items() if 5 * count < len(questions)}
        odd = [row for row in questions if quirks[row] & rare]
        listing.point_at(odd, UNLIKE)
        strays = {at for at, role in enumerate(self._roles) if role == "answer"} - {*self._owners}
        if questions and (strays or len(questions) < len(blocks)):
            doubt = _("Some questions are left out. Do the others have their own answers?")
            listing.notes.append(doubt)
        if questions or any(block.answers for block in blocks):
            return
        if self._keys:
            listing.fault = _("the numbers of the answers aren't those of the questions")
        elif not any(each.ordinal or "?" in each.text for each in self._pieces):
            listing.fault = _("no line is taken as a question: number them, or end each with “?”")
        elif mostly(blocks, lambda block: block.choices):
            listing.fault = _("no answers were found: put a star after each right choice")
        else:
            listing.fault = _("no answers were found: put a line “Answer: …” under each question")


def _take_off_marks(answers: list[list[Piece]]) -> None:
    """What sets off most of the answers that have no well-known mark is no part of them."""
    bare = [each for each in answers if each[0].text == each[0].whole or each[0].ordinal]
    marked = [(each, found) for each in bare if (found := _SET_OFF.fullmatch(each[0].text))]
    for each, found in marked:
        if 2 * len(marked) > len(bare) or re.match(r"[-–—] \D", found[0]):
            each[0] = each[0]._replace(text=found[found.lastindex or 0])


def _found(block: _Block) -> Found:
    roles = ("question", "remark", "points")
    text, note, points = (" ".join(it.text for it in block.by_role[role]) for role in roles)
    choices = [it.text for it in block.choices]
    by_sign = {it.sign: (it.text,) for it in block.choices if it.sign}
    answer, *also = [it.text for it in block.answers] or [""]
    choices = [it + "✓" * (at in block.standing_out) for at, it in enumerate(choices)]
    # What follows the naming of a choice is a remark, unless it names another one.
    start, rest = map(str.strip, _NAMING_ENDS.split(answer.lstrip("("), maxsplit=1))
    named = by_sign.get(start.lower()) or meant_by(start, choices)
    is_whole = rest and by_text(answer, choices)
    if named and not is_whole and by_text(rest, choices) in ((), named):
        (answer, *also), note = named, note if by_text(rest, choices) else f"{rest} {note}"
    cells = {"question": text, "answer": answer, "note": note, "points": points}
    cells |= {"round": block.round, "kind": block.kind, "part": str(block.part)}
    return Found(block.first.number, {**cells, "choice": choices, "also": also})
