"""What the browser tests of quizzes share."""

import io

import openpyxl
from playwright.sync_api import expect

PATIENT = {"quiz": {"press_seconds": 300}}  # so that a busy machine misses no time limit


def says(viewer, text):
    expect(viewer.page.locator("main")).to_contain_text(text)


def write(viewer, label, text):
    field = viewer.page.get_by_label(label, exact=True)
    field.press_sequentially(text)
    field.press("Enter")


def shots(name, screen, master):
    screen.shot(f"quiz-{name}")
    master.shot(f"quiz-{name}-master")
    assert master.page.evaluate("document.documentElement.scrollWidth") == 360


def scores_are(screen, *expected):
    expect(screen.page.locator(".quiz-board b")).to_have_text([*map(str, expected)])


def first_games_sheets(viewer, url):
    data = viewer.page.request.get(f"{url}history/export.xlsx?game=1").body()
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))}
