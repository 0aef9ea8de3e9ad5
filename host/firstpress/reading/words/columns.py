"""Where a list of words has its header, and the sides of its pairs."""

import re
from collections import Counter
from dataclasses import replace
from statistics import mode

from firstpress.cards.checking import MAX_SYMBOL_LENGTH
from firstpress.cards.sides import is_file_name
from firstpress.reading import headers
from firstpress.reading.headers import mostly
from firstpress.reading.sheets import Row, Sheet, sheet_of
from firstpress.reading.tabular import dealt, records
from firstpress.reading.vocabulary import meaning, plain
from firstpress.words import N_, _

ROLES = {"first": N_("Word, or first side"), "second": N_("Second side")}

_SOUND = re.compile(rf"[/\[]|.{{0,{MAX_SYMBOL_LENGTH}}}[ˈəɪʊː]")
_SUM = re.compile(rf".{{0,{MAX_SYMBOL_LENGTH}}}\d ?[^\w.,]")
_LATIN, _NOT_LATIN = r"[A-Za-zÀ-ž]", r"[\u0370-\u1cff\u3040-\ud7ff]"
# What people type between the sides of a pair. A sum has a minus, so "=" comes before that.
_BETWEEN = (
    r"\t",
    r" ?\| ?",
    " = |(?!.* = ) ?=>? ?",
    r"(?<!\d) [-–—<>→]+ | [-–—<>→]+ (?!\d)",
    r'(?<![\d"]),(?!")',  # Quizlet's: a comma within a side has a space.
    r":\** |(?<!\d) ?[:：]+(?!/) ?",
    r"(?<!\d) (?:[^\w\s?!]+|_+) (?!\d)|(?<![\d:])(?:[/;#@~]{2,}|-{2,})",
    r"(?<!\d)(?:- | -|[–—…])(?!\d)|(?<=[^\W\d_])[_#](?=[^\W\d_])(?!.*(?:_|\.\w{3,4}$))",
    r" (?=\((?!noun|verb|ad[jv])[^()]{3,}\)$)",
    rf"(?<={_LATIN}) (?={_NOT_LATIN})|(?<={_NOT_LATIN}) (?={_LATIN})",  # between two scripts
    r"(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])",  # whose words have no spaces
)
_PAIRED = re.compile(r"[^\d=:]+(?:[=:]| [-–—] )[^=:/]+")  # in one cell
_HYPHEN = re.compile(r"(?<=[^\s\d])-(?=\D)")
_MIXED = r"(?<!\d) ?(?:=| [-–—] ) ?"  # which a line may have, whatever the others do


def _meaning(heading: str) -> str:
    """Return the meaning of the first word of a short heading that has one."""
    found = [meaning("sides", word) for word in plain(heading).split()]
    return "" if found[3:] else min(filter(None, found), key=lambda it: it != "other", default="")


def named(row: Row) -> list[int]:
    """Return the columns that have usual headings. "Answer = vastaus" has only one meaning."""
    return sorted({it: at for at, cell in enumerate(row.cells) if (it := _meaning(cell))}.values())


def one_line(name: str, text: str) -> Sheet | None:
    """Read words that are all on one line, or pairs, as Quizlet can export them."""
    line = text.strip().removesuffix(";")
    mark = next((mark for mark in ";\t," if mark in line), " ")
    if "\n" in line or (mark == " " and "=" in line):
        return None
    sheet = sheet_of(name, enumerate(_parted(next(records(line, mark))), 1), _("All on one line"))
    return replace(sheet, roles=(*ROLES,)[: sheet.width])


def ways(sheets: list[Sheet]) -> list[Sheet]:
    """Add the ways in which a list may have been typed or laid out, the likeliest first."""
    top = sheets[0]
    columns = [top.column(column) for column in top.used]
    if columns[1:] and not top.roles and all(mostly(it, _PAIRED.fullmatch) for it in columns):
        sheets = [*dealt(top, 1, _("Lists side by side")), *sheets]
        top = sheets[0]
    lines = next((sheet for sheet in sheets if sheet.mark == "" or len(sheet.used) == 1), None)
    if top.roles or not lines or (top.mark is None and lines is not top):
        return sheets
    parted = zip(lines.rows, _parted([row.filled[0] for row in lines.rows]), strict=True)
    titles = headers.sections(lines)
    rows = tuple(Row(row.number, row.filled if row in titles else it) for row, it in parted)
    typed = replace(lines, rows=rows, label=_("A pair on each line"), mark="")
    if typed.width == 1:
        return sheets if top.used[1:] else [*_plain_lines(top), *sheets[1:]]
    labels = typed.column(0)
    if labels[3:] and len({*labels}) == len({*labels[:2]}) == 2 and labels[2:] == labels[:-2]:
        bare = replace(typed, rows=tuple(Row(row.number, row.cells[1:2]) for row in rows))
        return [*dealt(bare, 2, _("A pair on every two lines")), *sheets]  # as "Q:" and "A:"
    has_sums = top.mark == "," and " = " in lines.rows[-1].cells[0]  # with decimal commas
    is_listed = len(top.used) == 2 and headers.is_numbering(top.column(top.used[0]))
    is_best = len(top.used) == 1 or is_listed or typed.fit + has_sums > top.fit
    return [typed, *sheets] if is_best else [*sheets, typed]


def _plain_lines(sheet: Sheet) -> list[Sheet]:
    """Return a list as words and as pairs, on two lines or with a hyphen. Ask if it may be both."""
    lines = sheet.column(sheet.used[0])[len(headers.titles(sheet)) :]
    cells = [re.sub(r"^(\W|\d+[.)]) ", "", line) for line in lines]
    is_worded = mostly(cells, lambda cell: re.match(r"\W?[^\W\d]", cell) and not is_file_name(cell))
    may_alternate = is_worded and cells == lines and cells[3:] and not headers.is_sorted(cells)
    gap = _gap(cells[::2], cells[1::2]) if may_alternate else 0
    found = [sheet, *dealt(sheet, 2, _("A pair on every two lines"))]
    if is_worded and mostly(cells, _HYPHEN.search):
        rows = tuple(Row(r.number, (*_HYPHEN.split(r.filled[0], 1),)) for r in sheet.rows)
        found[1:] = [replace(sheet, rows=rows, label=_("A pair on each line"), mark="")]
        firsts, seconds = map(found[1].column, (0, 1))  # Compounds often start alike.
        gap = _gap(firsts, seconds) if len({*firsts}) > max(3, 0.9 * len(firsts)) else 0
    if gap < 0.95 and not (is_worded and mostly(cells, re.compile(r"\D[ -]\D").search)):
        return found
    doubt = _(
        "Is each line one symbol, or are there pairs? Choose below, or put “=” between sides."
    )
    return [replace(it, doubts=(*it.doubts, doubt)) for it in (found[::-1] if gap > 1.3 else found)]


def _gap(*halves: list[str]) -> float:
    """Measure how two sets of words differ in their letters: within a language, seldom over 1."""
    a, b = (Counter(n for w in it for n in {*w, f"^{w[0]}", f"{w[-1]}$"}) for it in halves)
    return sum((a[n] - b[n]) ** 2 / (a[n] + b[n]) for n in a | b) / len(a | b)


def _parted(lines: list[str]) -> list[tuple[str, ...]]:
    """Split lines such as "cat = chat" into as many cells as most have. A few may differ."""
    for between in _BETWEEN:
        usual, other = (re.compile(rf"(?<=\S)(?:{each})(?=\S)") for each in (between, _MIXED))
        if mostly(lines, usual.search):
            most = mode(filter(None, (len(usual.findall(line)) for line in lines)))
            return [(*(usual if usual.search(it) else other).split(it, most),) for it in lines]
    return [(line,) for line in lines]


def sides_among(sheet: Sheet, columns: list[int], header: Row | None = None) -> dict[int, str]:
    """Return the two likeliest columns. Remarks fill few rows, or repeat themselves."""
    has_sums = any(mostly(sheet.column(c), _SUM.match) for c in columns)
    most = max((len(it) for it in map(sheet.column, columns) if not headers.are_ids(it)), default=0)

    def faults(column: int) -> tuple[bool, ...]:
        cells, heading = sheet.column(column), _meaning(header.cell(column)) if header else ""
        is_side = heading not in ("", "other")
        is_remark = heading == "other" or 2 * len(cells) <= most
        repeats = headers.is_category(cells)
        is_mark = repeats and "".join(cells).isdigit() and not has_sums  # such as a level
        is_code = headers.are_ids(cells) or mostly(cells, _SOUND.match)
        is_example = mostly(cells, lambda it: it[-1] in ".!?" and it.count(" ") > 2)
        return (is_remark or is_mark) and not is_side, not is_side, is_code, repeats, is_example

    ranked = sorted(columns, key=faults)
    sides = ranked[:1] + [column for column in ranked[1:2] if not faults(column)[0]]
    return dict(zip(sorted(sides), ROLES, strict=False))
