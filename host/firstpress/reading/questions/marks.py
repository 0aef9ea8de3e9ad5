"""What the lines of a typed quiz start with: a number, a letter, or a label such as "Answer:"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from firstpress.reading.headers import mostly
from firstpress.reading.questions.answers import AS_LATIN
from firstpress.reading.sheets import Row

TIE_BREAK = (
    r"tie[- ]?break(?:er)?s?(?: (?:toss-?up|question)s?)?|tb"
    r"|ratkaisukysymy(?:s|kset)|départage|questions? subsidiaires?"
)
_COUNT = r"#?\d+|[ivx]+|[a-j]|one|two|three|four|five|six|seven|eight|nine|ten"
_ROUND = rf"(?:round|kierros|manche) (?:{_COUNT})\b|\d+\. kierros|(?:\w+ ){{1,2}}round"
_ANSWER = (
    r"(?:(?:correct|right|reveal|show) )?answers?|(?:oikea )?vastaus|(?:bonne )?r[ée]ponse|svar"
    "|antwoo?r[td]|r[ei]sp(?:o|ue)sta|(?:kunci )?jawaban|đáp án(?: đúng)?|ответ|答案"
)
_QUESTION = "q|k(?=:)|question|kysymys|fr[aå]g[ae]|p(?:re|er)gunta|vraag|domanda|câu|вопрос"
_KEY = "answers|answer (?:key|sheet|list)|solutions|vastaukset|r[ée]ponses|corrig[ée]"
_WORTH = r"\d+ ?(?:pts?|points?|marks?|pistettä|piste)"
_MARKS = {
    "key": rf"(?-i:(?![a-z]))(?:(?:{_ROUND}).*|[\w' -]{{0,40}})\b(?:{_KEY})"
    rf"(?:\W+(?:\w+ )?(?:{_ROUND}).*| \(.*\))?\W*",
    "section": rf"(?P<sign>toss[- ]?ups?|bonus(?:es)?|{TIE_BREAK}|extras?)(?: questions)?:?",
    "round": rf"(?-i:(?![a-z]))(?!.*page \d)(?:{_ROUND})(?:\W[^?]{{0,60}})?(?<![a-z]\.)",
    "keyed": rf"(?:a|(?:ans|{_ANSWER}) ?)(?P<sign>\d{{1,3}})(?:[.:)]| (?!.*\?)[-–:]?)(?P<text>.+)",
    "answer": rf"\W*(?:(?:{_ANSWER}|(?:ans|correct(?:.option)?|solution)(?!$))(?: corre\w+)?"
    r"(?: ?[:：=]|\. | ?[-–—](?: |(?=.$))|$| (?=[a-h](?:[.)]|$)))|[VR] ?:|(?-i:ANSWER |Ans[.) ])|"
    r"(?:the )?(?:correct )?answer is:? |details>.*</summary>(?=.))"
    r"(?P<text>.*?)(?:</details>|_{3,99})?",
    "remark": r"(?:explanation|feedback|note|selitys|huomautus|explication) ?:(?P<text>.*)",
    "points": rf"(?:(?:points?|pisteet) ?:|[(\[]?(?={_WORTH}[)\].]?$))(?P<text>.*?)[)\].]?",
    "part": r"\[(?P<sign>5|[123][05]|(?=[emh]))[emh]?\](?P<text>.*)",
    "label": rf"(?:[-*•] |\d+ (?=bonus))?(?P<label>{_QUESTION}|toss[- ]?up|bonus(?: question)?"
    rf"|{TIE_BREAK})"
    r"\.? ?(?:[-#№]|n[°o]\.? ?)?(?P<sign>\d{0,3})(?:(?:/| of )\d+(?=:|$))?"
    r"(?: ?[.:)]| [-–—] |(?<=\d)(?: |$))(?P<text>.*)",
    "number": r"(?!\(\d+\)$)(?:option ?|- )?\(?(?P<sign>\d{1,3})"
    r"(?:(?:[°ºª]?(?:\.-|[.):．、])|[°ºª] | [-–] |/ )(?!\d)| → "
    r"|\.(?=\d{4})|(?<=^0\d) |-?(?=[a-jа-д],?$)|(?-i:[ab])[.)]? )(?P<text>.*)",
    "letter": r"(?:[-*•+] ?|option )?(?:\[[ x]\] )?(?-i:(?![(\[]x[)\]]))[(\[（]?"
    r"(?P<sign>[a-jа-дα-ε]|(?:[w-z]|iii?|iv)(?=\)))"
    r"(?:\.?[)\]）．、]|(?:\.?-|[.:/]| [-–]) |\.(?=$|\w(?!\.)))(?P<text>.*)",
    "bullet": r"(?:[-—*•·▪◦+○◯⚪□●☐\uf000-\uf0ff] (?:\[ \])?|[(\[] [)\]] |(?=[(\[]x[)\]] |[☑☒])"
    r"|options? ?:|choices:)(?! ?_+$)(?P<text>.+)",
    "stray": r"[-—_=*~. ]{3,}|<(?-i:[A-Z])[^<>]*>+(?: ?<[^<>]*>)?|(?:options|choices|questions):?"
    r"|<(?:/?details|summary|/?div |!--|button).*|!\[.*\]\(.*\)"
    r"|[^?]{0,60}\b(?:page|sivu) \d+(?: ?(?:of|sur|/) ?\d[^?]*)?",
}
# What may follow on the same line: an answer, the points, or a packet's author and category.
_TAIL = re.compile(
    rf"(?i)(?:(?<=[?.!)\"”…])| [-–—|/]+|(?<!short)(?=\W+(?-i:[AVR])| \())(?<!correct)(?<!right)"
    rf" (?:[(_*](?=.*[)_*]$))?(?:{_ANSWER}|ans)(?: ?:| [-–] ).*"
    rf"| [(\[]{_WORTH}[)\]]$|(?<=[^:]) <(?-i:[A-Z])[^<>]*>(?: ?<[^<>]*>)?$|(?<=[?:]) (?-i:W)\) .*"
    r"|(?<!option)(?<!choice) (?-i:A): (?!.* B: ).*|(?<=[^:,]) (?-i:A)\d{1,3}[.:)](?!$).*"
)
# The text in front of a key or of choices that share a line, their first sign, and its mark.
_RUNS = (
    re.compile(
        rf"(?i)((?:(?:{_KEY}|{_ROUND}|[^\W\d]{{4,}}:(?= ?1[-.)]))\W*)?)"
        rf"q?(\d{{1,3}})([-.): ]|(?=[a-j]\b))[^?]+"
    ),
    re.compile(r"(?i)(|.*?[ ?])\(?([acw])(\)|[.:] ).+"),
)
# Choices whose letters have no mark, beside them or above them.
_BARE_LETTERS = re.compile(r"(?m)^A[ \n].+\nB[ \n].+\nC[ \n].+(\nD[ \n].+(\nE[ \n].+)?)?")
_COUNTER = r" ?(\d{1,3})(?:/\d+)?(?: ?[-–.:)](?!\d)| )"
_OWN_LABEL = re.compile(rf"([^\d :]*)(?:{_COUNTER}|((?: [^\W\d]+)?) ?[:：](?!/)) ?(.*)")
_MARKDOWN = r"^#+ (?!of )|^> (?=\W*\w+:)|(?<![\w(*])\*\*(?=[^\s)*])(.+?)(?<=\S)\*\*(?!\w)"
_MARKDOWN += r"|^__(?=\w+[^_]*__$)([^_]+)__$"
DASH = r"(?:[-–—=:→>/✅👉]{1,2}|\.\.\.|…) "
_IN_BRACKETS = re.compile(rf"(?i)^[(\[_*]((?:{_ANSWER}|ans)\b.*)[)\]_*]$")
_PAIR = re.compile(
    r"(.*\?)(?: ?(?:::|~) ?| |[:*`=] ?|(?=\w))(.*[^?])|(.+) (= .*[^?])"
    rf"|(.+?) ((?![:>/] ){DASH}.*[^?]|\([^()]+\)|\[[^][]+\])"
)
_SENTENCES = re.compile(r"(.+[.:]) ([^.?]+)")


class Piece(NamedTuple):
    """A line, or a part of one that has a mark of its own."""

    number: int  # of the line
    whole: str
    text: str  # after the mark
    kind: str = ""  # of its mark
    sign: str = ""  # its number or letter, in small letters
    label: str = ""  # the word in front of its number
    after_gap: bool = False
    stress: int = 0  # as a row's
    indent: int = 0

    @property
    def ordinal(self) -> int:
        return int(self.sign or 0) if self.kind in ("label", "number", "keyed") else 0

    @property
    def asks(self) -> bool:
        return bool(re.search(r"[?？][\"”’']?$|___", self.text))


BARE = ("", "bullet")  # the kinds of lines whose marks don't tell what they are
END = Piece(0, "", "", "end")


def pieces(rows: Sequence[Row]) -> list[Piece]:
    found: list[Piece] = []
    steps = [0, *(below.number - above.number for above, below in pairwise(rows))]
    usual = sorted(steps)[(len(steps) + 2) // 4]  # Some leave an empty line after every line.
    text = re.sub(r"(?m)^([QAa-h])\t", r"\1: ", "\n".join("\t".join(row.filled) for row in rows))
    text = re.sub(r"(?m)^(\d+\. )?Q (.+)\nA (?=.)(?!.*\nB )", r"\1Q: \2\nA: ", text)
    text = _BARE_LETTERS.sub(lambda run: re.sub(r"(?m)^[A-E](?= |$)", r"\g<0>)", run[0]), text)
    for row, step, line in zip(rows, steps, text.replace("\t", " ").split("\n"), strict=False):
        stress = row.stress or line.endswith("**") or line.startswith("+ ")
        for at, text in enumerate(_parts(re.sub(_MARKDOWN, r"\1\2", line))):
            marks = ((it, re.fullmatch(_MARKS[it], text.lstrip("#"), re.I)) for it in _MARKS)
            kind, parts = next(((kind, m.groupdict("")) for kind, m in marks if m), ("", {}))
            sign, label = (parts.get(it, "").lower() for it in ("sign", "label"))
            sign = sign.translate(AS_LATIN)
            rest = re.sub(rf"(?i)^(?:{_QUESTION}): ", "", parts.get("text", text).strip())
            after_gap = step > usual and not at
            found.append(
                Piece(row.number, text, rest, kind, sign, label, after_gap, stress, row.indent)
            )
    _unmark_lone_letters(found)
    _learn_labels(found)
    _mark_keys(found)
    return list(_with_answers_apart(found))


def _unmark_lone_letters(found: list[Piece]) -> None:
    """A letter marks a line only in a list: "A. Lincoln" is a name, and "A:" a label."""
    letters = {at: it.sign for at, it in enumerate(found) if it.kind == "letter"}
    lone = set(letters)
    for (above, first), (below, second) in pairwise(letters.items()):
        if ord(second[-1]) == ord(first[-1]) + 1 or (first < second and below == above + 1):
            lone -= {above, below}
    for at in lone:
        piece = found[at]._replace(kind="answer", sign="")
        plain = piece._replace(kind="", text=piece.whole.removeprefix("- "))
        found[at] = piece if piece.whole.startswith(("A:", "A - ")) else plain


def _with_answers_apart(found: list[Piece]) -> Iterator[Piece]:
    """Part lines such as "What is 2 + 2? 4", if many are like that."""
    pairs = {}
    for at, (it, below) in enumerate(pairwise([*found, END])):
        is_open = below.kind not in ("answer", "keyed", "letter")
        if is_open and it.kind in ("", "bullet", "number", "label"):
            pairs[at] = _PAIR.fullmatch(it.text) or (it.ordinal and _SENTENCES.fullmatch(it.text))
    asking = {at for at, each in enumerate(found) if each.ordinal or "?" in each.text}
    starts = {*asking, *filter(pairs.get, pairs), len(found)}  # Nothing is under a whole one.
    whole = sum(bool(pairs.get(at)) for at in asking or pairs if at + 1 in starts)
    is_habit = whole > (len(asking) / 3 or len(found) / 2)
    for at, piece in enumerate(found):
        pair = is_habit and pairs.get(at)
        text, answer = filter(None, pair.groups()) if pair else (piece.text, "")
        yield piece._replace(text=text, whole=piece.whole.removesuffix(answer).strip())
        if answer:
            yield Piece(piece.number, answer, answer, "answer")


def _learn_labels(found: list[Piece]) -> None:
    """Mark the lines whose label comes with most questions, as "Soru:" or "Soal 1" may."""
    labelled = defaultdict[str, dict[int, Piece]](dict)
    for at, piece in enumerate(found):
        if piece.kind in BARE and (parts := _OWN_LABEL.fullmatch(piece.text)):
            word, sign, more, text = parts.groups("")
            labelled[word + more][at] = piece._replace(sign=sign, text=text, label=word.lower())
    asking = sum("?" in it.text or bool(it.ordinal) for it in found)
    for own in (it for it in labelled.values() if len(it) > max(1, 0.6 * asking)):
        numbers = [int(it.sign or 0) for it in own.values()]
        is_counted = numbers[2:] and all(a != b in (a + 1, 1) for a, b in pairwise([0, *numbers]))
        kind = "own" if asking and not any(numbers) else "number" if is_counted else ""
        kind = "label" if kind and mostly([*own.values()], lambda it: it.asks) else kind
        for at in own if kind else ():
            found[at] = own[at]._replace(kind=kind)


def _mark_keys(found: list[Piece]) -> None:
    """Number the lines of a key that has no numbers, and its questions."""
    start = 0
    for at in [at for at, each in enumerate(found) if each.kind == "key"]:
        first = next((n for n in range(start, at) if found[n].asks or found[n].ordinal), at)
        asked, start = found[first:at], min(2 * at - first + 1, len(found))
        given, below = found[at + 1 : start], [*found, END][start]
        is_whole = len(given) == len(asked) and (below.kind or below.after_gap)
        if asked and given and asked[0].asks and given[0].text.startswith(asked[0].text):
            found[at] = found[at]._replace(kind="stray")  # The questions come again.
        elif is_whole and {it.kind for it in given} <= {"", "bullet"}:
            for n, (question, answer) in enumerate(zip(asked, given, strict=True), 1):
                sign = str(question.ordinal or n)
                found[first + n - 1] = question._replace(kind="number", sign=sign)
                found[at + n] = answer._replace(kind="number", sign=sign)


def _run(line: str) -> list[str]:
    """Split a line at signs that count up, as in "Sky? a) red b) blue" or "Key: 1. b, 2. a"."""
    for start in filter(None, (each.fullmatch(line) for each in _RUNS)):
        lead, sign, mark = start.groups()
        parts, rest = [], [line.removeprefix(lead)]
        while rest:
            sign = str(int(sign) + 1) if sign.isdigit() else chr(ord(sign) + 1)
            before_next = rf"[,;]? (?=[(qQ]?{re.escape(sign + mark)}(?![A-Z]\.))"
            part, *rest = re.split(before_next, rest[0], maxsplit=1)
            parts.append(part)
        is_key = sign.isdigit()
        is_plain = mark != " " and len(parts[0]) < 40 if is_key else lead.strip()[-1:] in "?:"
        if len(parts) + bool(is_key and lead) >= (2 if is_plain else 3):
            return [*filter(None, [lead.strip()]), *parts]
    return [line]


def _parts(line: str, depth: int = 3) -> Iterator[str]:
    """Split a line such as "Sky? a) red b) blue Answer: b" into its marked parts."""
    line = _IN_BRACKETS.sub(r"\1", line)
    first_word = re.search(r"\w", line)
    if depth and first_word and (tail := _TAIL.search(line, first_word.end())):
        yield from _parts(line[: tail.start()], depth - 1)
        yield from _parts(tail[0].strip("-–—|/ "), depth - 1)
    else:
        yield from _run(line)
