"""The one reader of tables: workbooks, documents, CSV and its kin, Markdown, and plain lines."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from statistics import mode

from firstpress.errors import Refusal
from firstpress.reading.headers import Known, lines_per_entry, mostly, titles
from firstpress.reading.office import read_office
from firstpress.reading.sheets import MAX_ROWS, Row, Sheet, sheet_of
from firstpress.reading.text import STRESS, decode, encoding_of
from firstpress.words import N_, _

MARKS = "\t;,"  # A comma comes last, as it is the likeliest to be a part of the text.
WITH_BARS = "\t;|,"

Format = Callable[[str, str], Sheet | None]
"""Given a file's name and text, returns its sheet, or None if it is in another format."""

_LABELS = {
    "": N_("Plain lines"),
    "\t": N_("Cells between tabs"),
    ";": N_("Cells between semicolons"),
    ",": N_("Cells between commas"),
    "|": N_("Cells between bars"),
}
_LINED_UP = re.compile(r"(?<=[^\t\n])\t+(?=[^\t\n])|(?<=[^\s,=:–-]) {3,}(?=[^\s=:–-])")
_MARKDOWN_RULE = re.compile(r"(?m)^(?=.*\|)(?=.*--)[-|: ]+$")


def read_sheets(
    name: str, data: bytes, formats: Sequence[Format] = (), marks: str = MARKS, encoding: str = ""
) -> list[Sheet]:
    """Return the ways to read a file, the likeliest first. For text, one is its plain lines."""
    read, notes, doubts = read_office(name, data), [], []
    encoding = "" if read is not None or data.isascii() else encoding or encoding_of(data)
    if isinstance(read, str):
        notes.append(_("Pictures, equations, footnotes and page headers are not read."))
    elif encoding and not encoding.startswith("utf"):
        doubts.append(_("Do the letters look right? They are read as %(code)s.", code=encoding))
    if not isinstance(read, list):
        text = decode(name, data, encoding=encoding) if read is None else read
        text = re.sub(r"(?m)^( *```\w*|[, ]+|[; ]+)$", "", text)  # A chat's text comes in a fence.
        # Word's bullets are pasted with a tab, and the hollow one as a letter.
        text = re.sub(
            r"(?m)^( *)(•[\t ]+" + "|o\t" * (text.count("\no\t") > 2) + ")", r"\1• ", text
        )
        read = [sheet for each in (*formats, _markdown) if (sheet := each(name, text))]
        # A format may take more lines than a table may have rows.
        with suppress(Refusal) if read else nullcontext():
            read += _splits(name, text, marks)
    read = [replace(it, notes=(*it.notes, *notes), doubts=(*doubts, *it.doubts)) for it in read]
    if not (sheets := [replace(sheet, encoding=encoding) for sheet in read if sheet.rows]):
        raise Refusal("%(name)s is empty", name=name)
    return sheets


def _markdown(name: str, text: str) -> Sheet | None:
    if not ((rule := _MARKDOWN_RULE.search(text)) or re.fullmatch(r"(\|.+\|\n+)+", f"{text}\n")):
        return None

    def cells(line: str) -> list[str]:
        found = re.split(r"(?<!\\)\|", line.strip().strip("|"))
        return [re.sub(r"^ *(\*\*|`)(.+)\1 *$", r"\2", cell).replace("\\|", "|") for cell in found]

    # The row above the first rule is drawn in bold, and the lines above that are no rows.
    top = text.count("\n", 0, rule.start()) - 1 if rule else 0
    lines = _MARKDOWN_RULE.sub("", text).split("\n")
    rows = [[line] if at < top else cells(line) for at, line in enumerate(lines)]
    rows[top][0] += STRESS * bool(rule)
    typed = text.split("\n")
    rules = (at for at in range(top + 3, len(typed)) if _MARKDOWN_RULE.match(typed[at]))
    later = {at: _("it is the header") for at in rules if "|" not in typed[at - 2]}
    return replace(sheet_of(name, enumerate(rows, 1), _("A Markdown table")), odd=later)


def _splits(name: str, text: str, marks: str) -> list[Sheet]:
    if hint := re.match(r'"?sep=([^"\n])"?\n', text):  # for Excel
        return [split(name, text[hint.end() - 1 :], hint[1])]
    # A typist lines a second column up with spaces, or with as many tabs as each line needs.
    gaps = [_LINED_UP.findall(line) for line in text.split("\n") if line]
    is_uneven = len({each[0] for each in gaps if len(each) == 1}) > 1 and "\t" in text
    if mostly(gaps, lambda it: len(it) == 1) and (is_uneven or {*marks[:-1]}.isdisjoint(text)):
        text = _LINED_UP.sub("\t", text)
    lines, *splits = (split(name, text, mark) for mark in ("", *marks) if mark in text)
    ranked = sorted((sheet for sheet in splits if sheet.fit), key=lambda sheet: -sheet.fit)
    likely = [sheet for sheet in ranked if mostly(sheet.rows, lambda row: len(row.cells) > 1)]
    if len(likely) > 1 and likely[0].fit == likely[1].fit:
        question = _("Are the columns right? “%(way)s” would fit as well.", way=likely[1].label)
        likely[0] = replace(likely[0], doubts=(question,))
    return [*likely, lines, *(it for it in ranked if it.mark not in {s.mark for s in likely})]


def split(name: str, text: str, mark: str, most: int = MAX_ROWS) -> Sheet:
    """Return the cells between one mark, or with none, the lines."""
    label = _(_LABELS[mark]) if mark in _LABELS else mark
    sheet = sheet_of(name, enumerate(records(text, mark), 1), label, most)
    prose = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text) if ", " in text else text  # as in "1,000"
    spaced = mark in (",", ";") and not re.search(rf"{mark}\S|[^\S\n]{mark}", prose)
    return replace(sheet, mark=f"{mark} " if spaced else mark)


def dealt(sheet: Sheet, width: int, label: str) -> list[Sheet]:
    """Return the way that deals the cells into rows of another width, unless they are too many."""
    if len(sheet.rows) * len(sheet.used) > MAX_ROWS * width:
        return []
    tops = titles(sheet)
    cells = tuple(row.cell(column) for row in sheet.rows[len(tops) :] for column in sheet.used)
    rows = [row.cells for row in tops] + [cells[n : n + width] for n in range(0, len(cells), width)]
    numbered = (Row(number, row) for number, row in enumerate(rows, 1) if any(row))
    return [replace(sheet, rows=tuple(numbered), label=label, mark="")]


def regrouped(sheets: list[Sheet], width: int, known: Known) -> list[Sheet]:
    """Add the ways in which an entry takes several lines, or a row holds several entries."""
    sheet, label = sheets[0], _("Lists side by side")
    rows = () if sheet.roles else sheet.rows[len(titles(sheet)) :][:60]
    if not sheet.used[1:] and (count := lines_per_entry([row.filled[0] for row in rows])) > 1:
        doubt = _("Does each entry take %(count)s lines? If not, choose below.", count=count)
        asking = replace(sheet, doubts=(*sheet.doubts, doubt))
        return [*dealt(asking, count, _("An entry on several lines")), *sheets]
    for run in [] if sheet.roles else (it for it in sheets if it.mark or it is sheet):
        *above, last = run.rows[:4]
        is_run = last.filled[2:] and not known(last) and not any(map(str.isdigit, last.cells))
        # Names may run on over a few long lines.
        tops = (it for it in above if width > 1 or known(it) or not it.filled[9:])
        if is_run and not above[2:] and not any(row.filled[1:] for row in tops):
            return [*dealt(run, 1, _("All on one line")), *sheets]
    for top in ([*map(row.cell, sheet.used)] for row in rows[:3]):
        size = len(set(top))
        if size > 1 and top == top[:size] * max(len(top) // size, 2):  # The headings repeat.
            return [*dealt(sheet, size, label), *sheets]
    return sheets + dealt(sheet, width, label) if sheet.used[width:] else sheets


def records(text: str, mark: str) -> Iterator[list[str]]:
    """Yield each row's cells. Quotation marks that aren't CSV's stay, and swallow no lines."""
    # A spreadsheet quotes all lines, or only those that need it.
    is_quoted = mark or not (re.search(r'(?m)^"[^",;]*"$', text) and re.search('(?m)^[^"\n]', text))
    mark = mark or "\x01"  # which no text has
    if mark != " ":
        text = re.sub(rf'(?<!")" +(?={re.escape(mark)}|\n|\Z)', '"', text)
    lines, at = [f"{line}\n" for line in text.split("\n")], 0
    counts = [line.count(mark) - line.count(", ") * (mark == ",") for line in lines]
    usual = mode([count for count in counts if count] or [0])
    while at < len(lines):
        below, record = map(lines.__getitem__, range(at, len(lines))), None
        reader = csv.reader(below, delimiter=mark, skipinitialspace=mark != "\x01", strict=True)
        with suppress(csv.Error):
            record = next(reader) if is_quoted else None
        spanned = [counts[n] for n in range(at, at + reader.line_num) if lines[n].strip()]
        is_own_row = record is None or (len(spanned) > 1 and set(spanned) == {usual})
        yield lines[at].removesuffix("\n").split(mark) if is_own_row else record or []
        at += 1 if is_own_row else reader.line_num
