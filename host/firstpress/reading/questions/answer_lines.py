"""Questions that each end in an "Answer:" line: Moodle's Aiken, a document, a quiz-bowl packet."""

import re
from dataclasses import dataclass, field

from firstpress.reading.questions.choices import by_place, by_text
from firstpress.reading.questions.found import Found, sheet_of_found
from firstpress.reading.sheets import Sheet
from firstpress.reading.text import tidy
from firstpress.words import _

_LABEL = r"(?:(?:correct|right) )?answers?|(?:oikea )?vastaus|(?:bonne )?r[ée]ponse|svar|antwort"
_ANSWER = re.compile(
    rf"(?i)(?:(?:{_LABEL}|ans\.?|correct|solution) ?(?:[:：=]|[-–—] )|[AVR] ?:|A\d+[.:](?= ))(.*)"
)
_ANSWER_AFTER = re.compile(rf"(?i)(.*[?.!)\"”…]) \(?(?:{_LABEL}) ?:(.*)")
_TIE_BREAK = (
    r"tie[- ]?break(?:er)?s?(?: (?:toss-?up|question)s?)?|tb"
    r"|ratkaisukysymy(?:s|kset)|départage|questions? subsidiaires?"
)
_NUMBER = re.compile(
    rf"(?i)(?:(?:q|question|kysymys|toss-?up|bonus|{_TIE_BREAK}) ?(\d{{0,3}}) ?[.:)]"
    r"|\(?(\d{1,3})[.)](?!\d)) ?"
)
_CHOICE = re.compile(r"(?i)[-*•]? ?\(?([a-j]|[w-z](?=\)))(?:\)|(?:[.:]| [-–])(?= )) ?(.*)")
_PART = re.compile(r"(?i)\[(?:(?:5|10|15)[emh]?|[emh])\] ?")  # its points, or how hard it is
_STARTS = (_NUMBER, _PART, _ANSWER, _CHOICE)
_SHORT = re.compile(". ?:")
_LONGEST_TITLE = 50
_LONGEST_PART = 20  # lines
_REMARK = re.compile(r"(?i)(?:explanation|feedback|note|selitys|huomautus|explication) ?:(.*)")
_POINTS = re.compile(r"(?i)(?:points?|pisteet) ?:(.*)")
_WORTH = re.compile(r"(?i) [(\[](\d+) ?(?:p|pts?|points?|marks?|pistettä|piste)[)\]]$")
_KEY = re.compile(r"(?i)(answers|answer key|(oikeat )?vastaukset|r[ée]ponses|corrig[ée]) ?:?")
_TAG = re.compile(r"<[^<>]+>$")  # a packet's author and category
_SECTION = re.compile(rf"(?i)(toss-?ups?|bonus(?:es)?|{_TIE_BREAK}|extras?):?")
_ROUND = re.compile(r"(?i)(?:(?:round|kierros|manche) \w+|\d+\. kierros)(?: ?[-–—:.].{1,50})?")


@dataclass
class _Block:
    number: int  # of its first line
    text: str
    count: int | None = None  # the number that is written in front of it
    round: str = ""
    part: int = 0
    kind: str = ""  # as its label or its section names it
    is_title: bool = False
    by_number: bool = False  # whether its answer is the number of a choice
    choices: list[str] = field(default_factory=list)
    answer: str | None = None
    more: dict[str, str] = field(default_factory=dict)  # by role

    @property
    def is_open(self) -> bool:
        return self.answer is None and not self.is_title


def answer_lines(name: str, text: str) -> Sheet | None:
    lines = [tidy(re.sub(r"\*\*|^#+ |^-{3,}$", "", line)) for line in text.split("\n")]
    end = next((at for at, line in enumerate(lines) if at and _KEY.fullmatch(line)), len(lines))
    blocks = _with_key(_Reader(lines[:end]).blocks, lines, end) or _Reader(lines).blocks
    answered = sum(block.answer is not None for block in blocks)
    if 4 * answered < sum(block.text.endswith("?") for block in blocks) or not answered:
        return None
    label = _("Questions with an answer line")
    return sheet_of_found(name, label, list(map(_found, blocks)))


def _with_key(blocks: list[_Block], lines: list[str], start: int) -> list[_Block]:
    """Give numbered questions their answers from a key at the end, if the numbers agree."""
    asked = [block for block in blocks if block.count and block.is_open]
    key = [(number, line) for number, line in enumerate(lines, 1) if line and number > start + 1]
    answers = [(found, line[found.end() :]) for _at, line in key if (found := _NUMBER.match(line))]
    if not asked or [b.count for b in asked] != [int(n[1] or n[2] or 0) for n, _text in answers]:
        return []
    for block, (_number, answer) in zip(asked, answers, strict=True):
        block.answer = answer
    return blocks + [_Block(number, line) for number, line in key if not _NUMBER.match(line)]


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self.blocks: list[_Block] = []
        self._round = ""
        self._lines = lines
        self._section = ""  # its title, in small letters
        # "A:" starts a choice where other lines give the answers, and "A." a bonus's part where
        # nothing else does.
        self._spelt_out = any(_ANSWER.match(line) and not _SHORT.match(line) for line in lines)
        self._marked_parts = any(map(_PART.match, lines))
        for number, line in enumerate(lines, 1):
            if line:
                self._take(number, line, after_gap=not lines[number - 2])

    def _take(self, number: int, line: str, after_gap: bool) -> None:
        last = self.blocks[-1] if self.blocks else _Block(0, "", is_title=True)
        answer = None if self._spelt_out and _SHORT.match(line) else _ANSWER.match(line)
        if (section := _SECTION.fullmatch(line)) or _ROUND.fullmatch(line):
            self._section = section[1].lower() if section else ""
            self._round = self._round if section else line
            self.blocks.append(_Block(number, line, is_title=True))
        elif answer and last.is_open:
            self._answer(answer[1].strip())
        elif last.answer is None or not _adds_to(last, line, after_gap):
            inline = None if answer else _ANSWER_AFTER.fullmatch(line)
            self._pose(number, inline[1] if inline else line, last, after_gap)
            if inline:
                given = inline[2].strip()
                self._answer(given[:-1] if given.count(")") > given.count("(") else given)

    def _answer(self, answer: str) -> None:
        """Take an answer line."""
        # Only the answer shows that lines numbered from 1 were choices, and not questions.
        count = self.blocks[-1].count or 0
        asking, *below = self.blocks[-count - 1 :]
        choices = [block.text for block in below]
        if (
            1 < count == len(below)
            and [block.count for block in below] == list(range(1, count + 1))
            and all(block.is_open and not block.choices for block in (asking, *below))
            and (by_text(answer, choices) or by_place(answer, choices))
        ):
            asking.choices, asking.by_number = choices, bool(by_place(answer, choices))
            del self.blocks[-count:]
        self.blocks[-1].answer = answer

    def _pose(self, number: int, line: str, last: _Block, after_gap: bool) -> None:
        """Take a line of a question: its start, more of its text, a choice, or a bonus's part."""
        choice, numbered = _CHOICE.fullmatch(line), _NUMBER.match(line)
        count = int(numbered[1] or numbered[2] or 0) if numbered else None
        so_far = len(last.choices) if last.is_open else last.part
        # Science Bowl's choices are W, X, Y and Z.
        if choice and choice[1].lower() not in ("abcdefghij"[so_far:][:1], "wxyz"[so_far:][:1]):
            choice = None
        in_bonus = self._section.startswith("bonus") or last.kind == "bonus" or last.part
        lettered = in_bonus and not self._marked_parts and not (last.is_open and last.choices)
        if _PART.match(line) or (choice and lettered and self._is_answered_alone(number)):
            text = choice[2] if choice else _PART.sub("", line, count=1)
            if last.is_open and not last.part:  # the lead-in
                last.text, last.part = f"{last.text} {text}", 1
            else:
                self.blocks.append(_Block(number, text, 0, self._round, last.part + 1))
        elif last.is_open and choice:
            last.choices += _choices_in(choice[2], so_far)
        elif last.is_open and _goes_on(last, line, count, after_gap):
            if last.choices:
                last.choices[-1] += f" {line}"
            else:
                last.text += f" {line}"
        else:
            text = line[numbered.end() :] if numbered else line
            kind = self._kind(numbered[0] if numbered else "", last)
            self.blocks.append(_Block(number, text, count, self._round, kind=kind))

    def _is_answered_alone(self, number: int) -> bool:
        """Tell a bonus's lettered part from a choice, which another follows before any answer."""
        if _ANSWER_AFTER.fullmatch(self._lines[number - 1]):
            return True
        for below in self._lines[number : number + _LONGEST_PART]:
            if _ANSWER.match(below) or _CHOICE.fullmatch(below):
                return bool(_ANSWER.match(below))
        return True

    def _kind(self, label: str, last: _Block) -> str:
        """Return a new question's kind. The title "Bonus" is for one question, and not for all."""
        is_titled = self._section == "bonuses" or (self._section == "bonus" and last.is_title)
        if label.lower().startswith("bonus"):
            return "bonus"
        if any(re.match(f"(?i){_TIE_BREAK}", each) for each in (label, self._section)):
            return "tie-break"
        return "bonus" if is_titled and not label.lower().startswith("toss") else ""


def _adds_to(block: _Block, line: str, after_gap: bool) -> bool:
    """Take a line that still belongs to an answer."""
    answer = block.answer or ""
    unclosed = sum(map(answer.count, "[(")) > sum(map(answer.count, "])"))
    # Between the parts of a bonus, there is nothing else that a line could be.
    goes_on = unclosed or block.part in (1, 2) or answer.lower().endswith((" and", " or", ",", ";"))
    if remark := _REMARK.match(line):
        block.more["note"] = remark[1]
    elif points := _POINTS.match(line):
        block.more["points"] = points[1]
    elif _TAG.match(line):
        block.more[""] = line
    elif (answer and after_gap) or block.more or any(s.match(line) for s in _STARTS):
        return False
    elif not answer or goes_on or re.match(r"(?i)[\[(](accept|or|prompt|do not|reject) ", line):
        block.answer = f"{answer} {line}".strip()
    else:
        return False
    return True


def _goes_on(block: _Block, line: str, count: int | None, after_gap: bool) -> bool:
    """Tell whether a line continues a question, as in text that was wrapped."""
    text = block.text
    if count is not None:  # A wrapped sentence may end in a number.
        is_next = block.count is None or count in (0, 1, block.count + 1)
        return not (is_next or after_gap or block.choices or text.endswith(("?", ".", ":")))
    if block.choices:
        return not after_gap and (len(block.choices) == 1 or line[0].islower())
    if not text or block.count is not None:
        return True
    is_title = len(text) < _LONGEST_TITLE and text[-1].isalnum() and not line[0].islower()
    return not (after_gap or is_title or text.endswith("?"))


def _choices_in(line: str, before: int) -> list[str]:
    """Split a line such as "red b) blue c) green", whose first letter has been taken off."""
    letter = chr(ord("a") + before + 1)
    first, *rest = re.split(rf"(?i) \(?{letter}[.)] ", line, maxsplit=1)
    return [first, *_choices_in(rest[0], before + 1)] if rest and before < 9 else [line]


def _found(block: _Block) -> Found:
    if block.is_title:
        return Found(block.number, {"question": block.text}, _("it is a title"))
    text, choices, answer = block.text, block.choices, _TAG.sub("", block.answer or "").strip()
    answer = answer or block.answer or ""
    if not choices and len(parts := re.split(r"(?i)(?<=[?:]) \(?a[.)] ", text, maxsplit=1)) > 1:
        inline = _choices_in(parts[1], 0)
        text, choices = (parts[0], inline) if len(inline) > 1 else (text, choices)
    if len(choices) == 1:  # as in "A. A. Milne wrote of this bear."
        text, choices = f"{text} A. {choices[0]}", []
    if choices and not by_text(answer, choices):
        answer = re.sub(r"^[W-Z](?=$|\))", lambda found: "ABCD"["WXYZ".index(found[0])], answer)
    is_letter = choices and re.fullmatch(r"(?i)\(?[a-j][.)]?([ ,;&]+[a-j])*", answer)
    if worth := _WORTH.search(text):
        text, block.more = text[: worth.start()], {"points": worth[1], **block.more}
    role = "place" if is_letter or block.by_number else "answer"
    cells = {"question": text, "choice": choices, role: answer}
    if (block.part or (block.kind == "bonus" and not choices)) and (text or answer):
        cells |= {"kind": "bonus", "part": str(block.part or 1)}
    elif block.kind == "tie-break" and answer:
        cells["kind"] = block.kind
    return Found(block.number, {**cells, "round": block.round if answer else "", **block.more})
