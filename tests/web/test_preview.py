"""Correcting a reading, on the one page that classes, word lists and questions share."""

import pytest
from playwright.sync_api import expect

from firstpress.files.classes import read_classes
from firstpress.files.shelf import Shelf
from tests.files.saving import picture, workbook
from tests.rigs import SimulatedTable
from tests.web.simulated_site import showing


@pytest.fixture
def give(screen, tmp_path):
    def give(path, text="", **files):
        screen.page.goto(url + path)
        screen.page.locator("textarea").fill(text)
        choose(screen.page, files)
        screen.click("Preview")
        screen.page.wait_for_selector("#preview")
        return screen.page

    with showing(SimulatedTable(game=None), tmp_path) as (url, _):
        yield give


def choose(page, files):
    sent = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.locator("[type=file]").set_input_files(sent)


def settled(page):
    expect(page.locator("#preview")).not_to_have_attribute("aria-busy", "true")
    return page


def row(page, number):
    return settled(page).get_by_role("checkbox", name=str(number), exact=True)


def test_a_class_gets_another_sheet_header_columns_rows_and_a_spelling(screen, give, tmp_path):
    pupils = [["Släkt", "Kallas"], ["Ek", "Ada"], ["Ilo", "Bo"], ["Roy", "Eli"], ["Total", None]]
    page = give("classes", **{"5B.xlsx": workbook(Staff=[["Name"], ["Outi"]], Pupils=pupils)})
    expect(page.get_by_label("The name in row 2")).to_have_value("Outi")
    page.get_by_label("Sheet or format").select_option("Pupils")
    expect(page.get_by_label("The name in row 1")).to_have_value("Släkt Kallas")
    page.get_by_label("Header row").select_option("1: Släkt Kallas")
    expect(page.locator("tr.header")).to_contain_text("Släkt")
    page.get_by_label("Column A").select_option("Last name")
    expect(page.get_by_role("alert")).to_contain_text("only one can be")
    page.get_by_label("Column B").select_option("First name")
    expect(page.get_by_label("The name in row 2")).to_have_value("Ada Ek")
    expect(page.locator("#preview li")).to_have_text("Row 5, 'Total', is left out: it is a total.")
    row(page, 5).check()
    row(page, 3).uncheck()
    expect(page.locator("#preview li")).to_have_text(
        "Row 3, 'Ilo Bo', is left out: you have unticked it."
    )
    expect(row(page, 3)).to_be_focused()
    page.get_by_label("The name in row 4").fill("Élie Roy")
    screen.shot("preview-class")
    screen.click("Save")
    expect(page.locator(".roll label")).to_have_text(["Ada Ek", "Élie Roy", "Total"])
    assert list(read_classes(tmp_path)[0]) == ["5B"]


def test_ambiguous_answers_are_asked_about_and_a_missing_picture_can_be_added(screen, give):
    text = "Question,Option 1,Option 2,Answer,Picture\n1 + 1?,2,3,2,\nHow many?,2,1,1,Dots.png"
    page = give("questions", text)
    expect(page.get_by_role("alert")).to_contain_text("say which is meant")
    expect(page.get_by_role("button", name="Use these questions")).to_have_count(0)
    screen.shot("preview-doubt")
    page.get_by_label("Answers are their places").check()
    expect(page.locator(".outcome strong")).to_have_text(["3"])
    page.get_by_label("Answers are the choices' texts").check()
    expect(page.locator(".outcome strong")).to_have_text(["2"])
    expect(page.locator(".why")).to_contain_text("The picture Dots.png is missing")
    page.get_by_text("Change the text, or add files").click()
    choose(page, {"dots.png": picture()})
    screen.click("Preview")
    expect(page.locator(".outcome strong")).to_have_text(["2", "1"])
    screen.shot("preview-questions")
    screen.click("Use these questions")
    expect(page.locator("#preview")).to_have_count(0)
    expect(page.locator("main")).to_contain_text("2 questions")


def test_a_deck_keeps_its_corrected_list(screen, give, tmp_path):
    page = give("decks", "\n".join(f"word {n};a phrase {n};sana {n}" for n in range(7)))
    expect(page.locator(".note")).to_contain_text("More than two columns could be sides")
    page.get_by_label("Column B").select_option("Not read")
    settled(page).get_by_label("Column C").select_option("Second side")
    expect(page.locator(".outcome").first).to_have_text("word 0 = sana 0")
    screen.shot("preview-words")
    screen.click("Only save")
    page.get_by_text("Delete this deck").wait_for()
    [listed] = Shelf(tmp_path).listed()[0][2:]
    assert Shelf(tmp_path).load(listed.key).source.text.startswith("word 0 | sana 0\n")
