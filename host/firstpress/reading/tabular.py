"""The one reader of tables: workbooks, CSV and its kin, Markdown, and plain lines."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from firstpress.errors import Refusal
from firstpress.reading.sheets import Sheet, sheet_of
from firstpress.reading.text import decode
from firstpress.reading.workbooks import is_workbook, read_workbook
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
_MARKDOWN_RULE = re.compile(r"(?m)^(?=.*\|)(?=.*--)[-|: ]+$")


def read_sheets(
    name: str, data: bytes, formats: Sequence[Format] = (), marks: str = MARKS
) -> list[Sheet]:
    """Return the ways to read a file, the likeliest first. For text, one is its plain lines."""
    if data.startswith((b"%PDF-", b"{\\rtf")):
        raise Refusal("%(name)s is a document: copy its text, and paste that", name=name)
    if is_workbook(data):
        sheets = read_workbook(name, data)
    else:
        # Text that is copied from a chat comes in a fence.
        text = re.sub(r"(?m)^```\w*$", "", decode(name, data))
        sheets = [sheet for read in (*formats, _markdown) if (sheet := read(name, text))]
        try:
            sheets += _splits(name, text, marks)
        except Refusal:
            if not sheets:  # A format may take more lines than a table may have rows.
                raise
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise Refusal("%(name)s is empty", name=name)
    return sheets


def _markdown(name: str, text: str) -> Sheet | None:
    if not _MARKDOWN_RULE.search(text):
        return None

    def cells(line: str) -> list[str]:
        bare = re.sub(r"(\*\*|`)(.+?)\1", r"\2", line.strip().strip("|"))
        return [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", bare)]

    lines = _MARKDOWN_RULE.sub("", text).split("\n")
    return sheet_of(name, enumerate(map(cells, lines), 1), _("A Markdown table"))


def _splits(name: str, text: str, marks: str) -> list[Sheet]:
    if hint := re.match(r'"?sep=([^"\n])"?\n', text):  # for Excel
        return [split(name, text[hint.end() - 1 :], hint[1])]
    lines = split(name, re.sub(r"(?m)^[,; \t]+$", "", text), "")
    if not lines.rows:
        return []
    splits = [split(name, text, mark) for mark in marks if mark in text]
    counts = [sum(len(row.cells) > 1 for row in sheet.rows) for sheet in splits]
    likely: list[Sheet] = []
    unlikely: list[Sheet] = []
    for sheet, count in zip(splits, counts, strict=True):
        usual = 2 * count > len(sheet.rows) and 3 * count >= 2 * max(counts)
        if count:
            (likely if usual else unlikely).append(sheet)
    return [*likely, lines, *unlikely]


def split(name: str, text: str, mark: str) -> Sheet:
    """Return the cells between one mark, or with none, the lines."""
    label = _(_LABELS[mark]) if mark in _LABELS else mark
    sheet = sheet_of(name, enumerate(records(text, mark), 1), label, mark)
    spaced = mark == "," and not re.search(r",\S|[^\S\n],", text)
    return replace(sheet, mark=", ") if spaced else sheet


def records(text: str, mark: str) -> Iterator[list[str]]:
    """Yield each row's cells."""
    # A line whose quotation marks aren't CSV's keeps them, and swallows no lines below it.
    mark = mark or "\x01"  # which no text has
    if mark != " ":
        text = re.sub(rf'(?<!")" +(?={re.escape(mark)}|\n|\Z)', '"', text)
    lines, at = [f"{line}\n" for line in text.split("\n")], 0
    while at < len(lines):
        start = at
        reader = csv.reader(
            islice(lines, start, None), delimiter=mark, skipinitialspace=True, strict=True
        )
        try:
            for record in reader:
                at = start + reader.line_num
                yield record
        except csv.Error:
            yield lines[at].removesuffix("\n").split(mark)
            at += 1
