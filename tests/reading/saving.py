"""The ways in which people save the same rows."""

import csv
import io
import unicodedata

import openpyxl
from PIL import Image


def text(rows, mark=",", end="\n", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=mark, lineterminator=end, **options).writerows(rows)
    return file.getvalue()


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append([int(c) if isinstance(c, str) and c.isdecimal() else c for c in row])
    return saved(book)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


TITLE = [["Autumn 2026, week 3"], []]

WAYS = {
    "clean": lambda rows: text(rows).encode(),
    "bom": lambda rows: text(rows, end="\r\n").encode("utf-8-sig"),
    "semicolons-1252": lambda rows: text(rows, ";", "\r\n").encode("cp1252"),
    "tabs-utf-16": lambda rows: text(rows, "\t", "\r\n").encode("utf-16"),
    "mac": lambda rows: unicodedata.normalize("NFD", text(rows, end="\r")).encode(),
    "all-quoted": lambda rows: text(rows, ";", quoting=csv.QUOTE_ALL).encode(),
    "separator-hint": lambda rows: b"sep=;\n" + text(rows, ";").encode(),
    "title": lambda rows: text(TITLE + rows).encode(),
    "title-semicolons": lambda rows: text(TITLE + rows, ";").encode(),
    "empty-rows": lambda rows: text(r for row in rows for r in (row, [], ["", " "])).encode(),
    "stray-spaces": lambda rows: text([f" {c}\xa0" for c in row] for row in rows).encode(),
    "empty-columns": lambda rows: text(["", *row, ""] for row in rows).encode(),
    "xlsx": lambda rows: workbook(List=rows),
    "xlsx-title": lambda rows: workbook(
        About=[["Made by hand"]], List=TITLE + [[None, *row] for row in rows]
    ),
}


def picture(colour="red", size=(40, 30), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
