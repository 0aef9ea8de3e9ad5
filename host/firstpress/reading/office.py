"""Office programs' files: a workbook's sheets, the likeliest first, or a Word document's text."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import dropwhile
from operator import not_
from typing import Any

from firstpress.errors import Refusal
from firstpress.reading.readings import quote
from firstpress.reading.sheets import Sheet, sheet_of
from firstpress.reading.spreadsheets import Tab, ods, xls, xlsx
from firstpress.reading.text import STRESS, shifted, tidy
from firstpress.system.disk import check_size
from firstpress.system.native import library
from firstpress.words import N_, _

MAX_WORKBOOK_BYTES = 5_000_000
MAX_TABS = 50

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRESSES = {  # how much they stand out: bold or underlined, in a colour, and highlighted
    "w:rPr/*[self::w:b or self::w:u][not(@w:val='0' or @w:val='none')]": 1,
    "w:rPr/w:color[@w:val!='auto'][substring(@w:val, 1, 4) != substring(@w:val, 3)]": 1,
    "w:rPr/w:highlight[@w:val!='none' and @w:val!='white']": 2,
}
_COVER_CELLS = 7
_UNREAD = {
    "PDF": b"%PDF-",
    "RTF": rb"\{\\rtf",
    "ODT": _ZIP + rb".{1,80}opendocument\.text",
    "DOC": _OLD_OFFICE + b".*" + "WordDocument".encode("utf-16-le"),
}


def read_office(name: str, data: bytes) -> list[Sheet] | str | None:
    """Return a workbook's visible sheets or a document's text, or None for any other file."""
    for kind, start in _UNREAD.items():
        if re.match(start, data, re.DOTALL):
            text = N_("%(name)s is a document in %(kind)s: copy its text, and paste that")
            raise Refusal(text, name=name, kind=kind)
    if not data.startswith((_ZIP, _OLD_OFFICE)):
        return None
    check_size(name, data, MAX_WORKBOOK_BYTES)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no cells
            if data.startswith(_OLD_OFFICE):
                return _sheets(name, [*xls(name, data)])
            parts = " ".join(zipfile.ZipFile(io.BytesIO(data)).namelist())
            if "word/document" in parts:
                return _document_text(name, data)
            return _sheets(name, [*(xlsx if "workbook.xml" in parts else ods)(name, data)])
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # The libraries let through whatever their parsers raise.
        text = N_("%(name)s is damaged, locked, or of another kind: save it as xlsx or docx")
        raise Refusal(text, name=name) from error


def _sheets(name: str, tabs: Sequence[Tab]) -> list[Sheet]:
    """Return those that hold anything, the likeliest first."""
    if len(tabs) > MAX_TABS:
        text = N_("%(name)s has %(count)s sheets, and the most is %(most)s")
        raise Refusal(text, name=name, count=len(tabs), most=MAX_TABS)
    sheets = []
    for title, _is_open, rows in sorted(tabs, key=lambda tab: not tab[1]):
        # A format alone makes empty cells, which must not widen their rows.
        trimmed = ([*dropwhile(not_, reversed(cells))][::-1] for cells in rows)
        if (sheet := sheet_of(name, enumerate(trimmed, 1), tidy(title))).rows:
            sheets.append(sheet)
    if len(sheets) > 1:
        only = N_("Of the workbook's sheets, only %(sheet)s is read.")
        sheets = [replace(s, notes=(_(only, sheet=quote(s.label)), *s.notes)) for s in sheets]
    # An export often opens on a cover sheet, with a few lines about itself.
    return sorted(sheets, key=lambda s: -min(sum(len(row.filled) for row in s.rows), _COVER_CELLS))


def _document_text(name: str, data: bytes) -> str:
    """Return a Word document's text, with a tab between a table's cells."""
    document = library("docx", name).Document(io.BytesIO(data))
    counts = Counter[tuple[str, int]]()

    @cache
    def style_of(list_id: int, level: int) -> tuple[list[str], int]:
        """Return the form of a list's labels, and the number from which they count."""
        find, own = document.part.numbering_part.element.xpath, f"w:num[@w:numId={list_id}]"
        shared = f"w:abstractNum[@w:abstractNumId=../{own}/w:abstractNumId/@w:val]"
        starts = find(f"({shared}|{own})/*[@w:ilvl={level}]/*[starts-with(name(), 'w:start')]/@*")
        return find(f"{shared}/w:lvl[@w:ilvl={level}]/w:numFmt/@w:val"), int([1, *starts][-1])

    def label(paragraph: Any) -> str:
        """Return the number, letter or bullet that Word draws in front of a list's item."""
        styled = document.styles.element.get_by_id(paragraph.style) if paragraph.style else None
        holders = (each for each in (paragraph, styled) if each is not None)
        listed = next((n for each in holders for n in each.xpath("w:pPr/w:numPr/w:numId")), None)
        if listed is None or not listed.val:
            return ""
        level = int("".join(paragraph.xpath("w:pPr/w:numPr/w:ilvl/@w:val")) or 0)
        forms, start = style_of(listed.val, level)
        count = start + counts[listed.val, level]
        counts[listed.val, level] += 1
        counts[listed.val, level + 1] = 0
        if "Letter" in str(forms):
            return f"{chr(ord('a') + (count - 1) % 26)}) "
        return "• " if "bullet" in forms else f"{count}. "

    def lines(parent: Any) -> Iterator[str]:
        for element in parent:
            if element.tag == f"{_WORD}p":
                text = "".join(map(_run, element.xpath(".//w:r[not(ancestor::w:pict)]")))
                yield label(element) + text if text.strip() else ""
            elif element.tag == f"{_WORD}tr" and len(cells := element.tc_lst) > 1:
                yield "\t".join(" ".join(" ".join(lines(cell)).split()) for cell in cells)
            else:
                yield from lines(element)

    return "\n".join(lines(document.element.body))


def _run(run: Any) -> str:
    shift = "".join(run.xpath("w:rPr/w:vertAlign/@w:val"))[:3]
    text = shifted(shift, run.text) if shift in ("sup", "sub") else str(run.text)
    stress = sum(weight for style, weight in _STRESSES.items() if run.xpath(style))
    return re.sub(r"(?<=\w)", STRESS * stress, text, count=1)
