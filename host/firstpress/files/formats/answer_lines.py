"""Questions that each end in an "Answer:" line: Moodle's Aiken, a document, a quiz-bowl packet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from firstpress.files.formats.records import Record, sheet_of_records
from firstpress.files.sheets import Sheet
from firstpress.files.text import tidy
from firstpress.words import _

_LABEL = r"(?:(?:correct|right) )?answers?|(?:oikea )?vastaus|(?:bonne )?r[ée]ponse"
_ANSWER = re.compile(
    rf"(?i)(?:(?:{_LABEL}|ans\.?|correct|solution) ?(?:[:：=]|[-–—] )|[AVR] ?:)(.*)"
)
_ANSWER_AFTER = re.compile(rf"(?i)(.*[?.!)\"”…]) \(?(?:{_LABEL}) ?:(.*)")
_NUMBER = re.compile(
    r"(?i)(?:(?:q|question|kysymys|toss-?up|bonus|tb) ?\d{0,3} ?[.:)]|\(?\d{1,3}[.)](?!\d)) ?"
)
_CHOICE = re.compile(r"(?i)[-*•]? ?\(?([a-j])(?:\)|\.(?= )|:(?= )) ?(.*)")
_PART = re.compile(r"(?i)\[(?:10|15|5)[emh]?\] ?")
_REMARK = re.compile(r"(?i)(?:explanation|feedback|note|selitys|huomautus|explication) ?:(.*)")
_POINTS = re.compile(r"(?i)(?:points?|pisteet) ?:(.*)")
_TAG = re.compile(r"<[^<>]+>$")  # a packet's author and category
_SECTION = re.compile(r"(?i)(toss-?ups?|bonus(?:es)?|tie-?breakers?|extras?):?")
_ROUND = re.compile(r"(?i)(?:(?:round|kierros|manche) \w+|\d+\. kierros)(?: ?[-–—:.].{1,50})?")


@dataclass
class _Block:
    number: int
    text: str
    numbered: bool = False
    round: str = ""
    part: int = 0
    choices: list[str] = field(default_factory=list)
    answer: str | None = None
    more: dict[str, str] = field(default_factory=dict)


def answer_lines(name: str, text: str) -> Sheet | None:
    lines = [tidy(re.sub(r"\*\*|^#+ ", "", line)) for line in text.split("\n")]
    # "A:" may start a choice, where other lines give the answers.
    spelt_out = any(_ANSWER.match(line) and not re.match("(?i). ?:", line) for line in lines)
    blocks = list(_Blocks(short_labels=not spelt_out).of(lines))
    answered = sum(block.answer is not None for block in blocks)
    if 4 * answered < sum(block.text.endswith("?") for block in blocks) or not answered:
        return None
    label = _("Questions with an answer line")
    return sheet_of_records(name, label, list(map(_record, blocks)))


@dataclass
class _Blocks:
    short_labels: bool
    found: list[_Block] = field(default_factory=list)
    round: str = ""
    in_bonuses: bool = False

    def of(self, lines: list[str]) -> Iterator[_Block]:
        for number, line in enumerate(lines, 1):
            if line:
                self._take(number, line, after_gap=not lines[number - 2])
        yield from self.found

    def _take(self, number: int, line: str, after_gap: bool) -> None:
        last = self.found[-1] if self.found else None
        asking = last if last and last.answer is None and "title" not in last.more else None
        answer = _ANSWER.match(line) if self.short_labels or line[1:3].strip()[:1] != ":" else None
        if (section := _SECTION.fullmatch(line)) or _ROUND.fullmatch(line):
            self.in_bonuses = bool(section) and line.lower().startswith("bonus")
            self.round = self.round if section else line
            self.found.append(_Block(number, line, more={"title": ""}))
        elif answer and asking:
            asking.answer = answer[1].strip()
        elif last and last.answer is not None and self._adds_to(last, line, after_gap):
            pass
        else:
            inline = None if answer else _ANSWER_AFTER.fullmatch(line)
            self._pose(number, inline[1] if inline else line, asking, after_gap)
            if inline:
                given = inline[2].strip()
                self.found[-1].answer = given[:-1] if given.count(")") > given.count("(") else given

    def _adds_to(self, block: _Block, line: str, after_gap: bool) -> bool:
        """Take a line that still belongs to an answer."""
        answer = block.answer or ""
        if remark := _REMARK.match(line):
            block.more["note"] = remark[1]
        elif points := _POINTS.match(line):
            block.more["points"] = points[1]
        elif _TAG.match(line):
            block.more[""] = line
        elif _NUMBER.match(line) or _PART.match(line) or (answer and after_gap):
            return False
        elif not answer or sum(map(answer.count, "[(")) > sum(map(answer.count, "])")):
            block.answer = f"{answer} {line}".strip()
        elif line.startswith("[") and not block.more:
            block.answer = f"{answer} {line}"
        else:
            return False
        return True

    def _pose(self, number: int, line: str, asking: _Block | None, after_gap: bool) -> None:
        """Take a line of a question: its start, more of its text, a choice, or a bonus's part."""
        last = self.found[-1] if self.found else None
        choice, numbered = _CHOICE.fullmatch(line), _NUMBER.match(line)
        so_far = len(asking.choices) if asking else last.part if last else 0
        is_next = choice and ord(choice[1].lower()) - ord("a") == so_far
        if part := _PART.match(line) or (self.in_bonuses and is_next and re.match(r"\S+ ?", line)):
            if asking:  # the lead-in
                asking.text, asking.part = f"{asking.text} {line[part.end() :]}", 1
            else:
                self.found.append(_Block(number, line[part.end() :], True, self.round, 1 + so_far))
        elif asking and choice and is_next:
            asking.choices += _choices_in(choice[2], len(asking.choices))
        elif asking and not numbered and not after_gap and len(asking.choices) == 1:
            asking.choices[-1] += f" {line}"
        elif asking and not numbered and _goes_on(asking, line, after_gap):
            if asking.choices:
                asking.choices[-1] += f" {line}"
            else:
                asking.text += f" {line}"
        else:
            text = line[numbered.end() :] if numbered else line
            self.found.append(_Block(number, text, bool(numbered), self.round))


def _goes_on(block: _Block, line: str, after_gap: bool) -> bool:
    """Tell whether a line with no number continues a question, as in text that was wrapped."""
    if block.choices:
        return not after_gap and line[0].islower()
    return not block.text or block.numbered or not (after_gap or block.text.endswith("?"))


def _choices_in(line: str, before: int) -> list[str]:
    """Split a line such as "red b) blue c) green", whose first letter has been taken off."""
    letter = chr(ord("a") + before + 1)
    first, *rest = re.split(rf"(?i) \(?{letter}[.)] ", line, maxsplit=1)
    return [first, *_choices_in(rest[0], before + 1)] if rest and before < 9 else [line]


def _record(block: _Block) -> Record:
    if "title" in block.more:
        return Record(block.number, {"question": block.text}, _("it is a title"))
    text, choices, answer = block.text, block.choices, _TAG.sub("", block.answer or "").strip()
    answer = answer or block.answer or ""
    if not choices and len(parts := re.split(r"(?i)(?<=[?:]) \(?a[.)] ", text, maxsplit=1)) > 1:
        inline = _choices_in(parts[1], 0)
        text, choices = (parts[0], inline) if len(inline) > 1 else (text, choices)
    if len(choices) == 1:  # as in "A. A. Milne wrote of this bear."
        text, choices = f"{text} A. {choices[0]}", []
    is_letter = choices and re.fullmatch(r"(?i)\(?[a-j][.)]?([ ,;&]+[a-j])*", answer)
    cells = {"question": text, "choice": choices, "place" if is_letter else "answer": answer}
    if block.part:
        cells |= {"kind": "bonus", "part": str(block.part)}
    return Record(block.number, {**cells, "round": block.round, **block.more})
