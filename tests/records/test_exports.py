import csv
import datetime
import io
import zipfile

import openpyxl
import pytest

from firstpress.records.exports import csv_bytes, xlsx_bytes
from firstpress.system.catalogues import speak

FORMULAS = [
    "=1+1",
    "+1",
    "-1+2",
    "@SUM(A1)",
    " =1",
    "\t=1",
    "\r=1",
    "＝1",
    "a;=1+1",
    'a;"=1',
    "a\n=1",
]


def read_back(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("language", ["en", "fi"])
def test_no_csv_cell_starts_a_formula(separator, language):
    speak(language)
    text = csv_bytes([[each, each] for each in FORMULAS]).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    assert len(rows) == len(FORMULAS)
    assert not [c for row in rows for c in row if c.strip().startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize(
    ("language", "local", "line"),
    [
        ("fi", True, 'Ek, Ada;-1,5;3;v1.2;"a;b"'),
        ("fr", True, 'Ek, Ada;-1,5;3;v1.2;"a;b"'),
        ("en", True, '"Ek, Ada",-1.5,3,v1.2,a;b'),
        ("fi", False, '"Ek, Ada",-1.5,3,v1.2,a;b'),
    ],
)
def test_csv_is_written_as_a_spreadsheet_of_the_language_expects(language, local, line):
    speak(language)
    data = csv_bytes([["Ek, Ada", -1.5, 3, "v1.2", "a;b"]], local=local)
    assert data == f"{line}\r\n".encode("utf-8-sig")


def test_csv_keeps_numbers_and_ordinary_text():
    when = datetime.datetime(2026, 3, 1, 9, 30, tzinfo=datetime.UTC)
    data = csv_bytes([["Zoë, Anne-Marie", -3, 1.5, None, when]])
    assert data == '\ufeff"Zoë, Anne-Marie",-3,1.5,,2026-03-01 09:30:00\r\n'.encode()


def test_a_workbook_holds_text_as_text():
    data = xlsx_bytes({"Names": [["=1+1", "#N/A", "007", -3, 1.5]]})
    [row] = openpyxl.load_workbook(io.BytesIO(data))["Names"].rows
    assert [(cell.value, cell.data_type) for cell in row] == [
        *((text, "s") for text in ("=1+1", "#N/A", "007")),
        *((number, "n") for number in (-3, 1.5)),
    ]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_control_characters_break_nothing():
    rows = [["a\x00b\x1b\ud800\uffffc", float("nan"), "x" * 40_000]]
    assert read_back(xlsx_bytes({"A": rows})) == {"A": [["a b   c", None, "x" * 32_767]]}
    assert csv_bytes(rows).decode("utf-8-sig").startswith("a b   c,,x")


def test_titles_are_those_that_excel_allows():
    titles = ["4/b [x]", "'", "History", "n" * 40, "N" * 41]
    assert list(read_back(xlsx_bytes({title: [] for title in titles}))) == [
        "4 b  x",
        "Sheet",
        "History 2",
        "n" * 31,
        "N" * 29 + " 2",
    ]
