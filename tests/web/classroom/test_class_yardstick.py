"""A teacher's lesson from start to end, with nothing but a browser."""

import csv
import io

import openpyxl
import pytest
from playwright.sync_api import expect

from firstpress.activities.dobble.events import Missed
from firstpress.units import SECOND
from tests.school import School, names
from tests.web.simulated_site import showing

ENGLISH = (
    "apple bear bed bird boat book bread car cat chair cheese cloud cow day dog door ear egg eye"
    " fire fish flower foot forest fox friend hand hat horse house ice key lake milk moon mouse"
    " night nose owl pen rain river road school sheep shoe snow star stone sun table tooth train"
    " tree water wind window"
)
FINNISH = (
    "omena karhu sänky lintu vene kirja leipä auto kissa tuoli juusto pilvi lehmä päivä koira ovi"
    " korva muna silmä tuli kala kukka jalka metsä kettu ystävä käsi hattu hevonen talo jää avain"
    " järvi maito kuu hiiri yö nenä pöllö kynä sade joki tie koulu lammas kenkä lumi tähti kivi"
    " aurinko pöytä hammas juna puu vesi tuuli ikkuna"
)
WORDS = [f"{a} = {b}" for a, b in zip(ENGLISH.split(), FINNISH.split(), strict=True)]
PUPILS = [*names(27), names(1)[0]]  # Two of them have one name.
STEP_S = 15  # allowed for each click, paste and choice of a file, with the reading before it


def class_list(path):
    book = openpyxl.Workbook()
    for row in (["Luokka 5B, syksy"], [], ["Sukunimi", "Etunimi", "Sähköposti"]):
        book.active.append(row)
    for name in PUPILS:
        book.active.append([*reversed(name.split()), "pupil@example.org"])
    book.save(path)
    return path


def set_up(page, folder, shot):
    """Return the steps, of which each is one click, paste or choice of a file."""

    def click(role, name):
        return lambda: page.get_by_role(role, name=name, exact=True).click()

    return [
        click("button", "Class"),
        lambda: (shot("welcome", ".welcome"), click("link", "Decks")()),
        lambda: page.locator("textarea").fill("\n".join(WORDS)),
        click("button", "Preview"),
        click("button", "Save and use"),
        click("link", "Choose a class"),
        lambda: page.locator("[type=file]").set_input_files(class_list(folder / "5B.xlsx")),
        lambda: (shot("new", "form"), click("button", "Preview")()),
        lambda: (shot("preview", "#preview"), click("button", "Save")()),
        lambda: page.get_by_label(PUPILS[2]).uncheck(),
        lambda: (shot("roll", ".roll"), click("button", "Start a new competition")()),
        lambda: (shot("setup", ".setup"), click("button", "Make the draw")()),
    ]


def test_28_pupils_finish_a_vocabulary_tournament_within_the_lesson(screen, tmp_path):
    school, page = School(4, explain=True), screen.page  # The fewest pads take the longest.

    def shot(name, selector):
        page.wait_for_selector(selector)
        screen.shot(f"class-{name}")

    with showing(school, tmp_path / "data") as (url, act):
        screen.open(url)
        steps = set_up(page, tmp_path, shot)
        for step in steps:
            step()
        assert len(steps) * STEP_S < 5 * 60
        page.wait_for_selector(".between")
        began_ns, expected_s = act(lambda: (school.time.now_ns(), school.schedule.seconds_left))

        for heat in range(1, 99):
            if heat == 3:  # The absentee turns up.
                screen.click("Pupils")
                page.get_by_role("button", name="Leo away").click()
                expect(page.locator(".classroom h1")).to_have_text("28 here")
                shot("pupils", ".register")
                screen.click("Done")
            expect(page.locator(".between header span")).to_contain_text(f"Heat {heat} of")
            called = page.locator(".up-next strong").all_inner_texts()
            if heat == 4:
                shot("next", ".between")
            act(school.call_up)
            assert [hand.seat.name for hand in act(lambda: school.view.hands).values()] == called
            if heat == 2:
                act(school.next_deal)
                shot("play", "[data-phase=open]")
                expect(page.locator(".plate .name")).to_have_text(called)
            act(school.play_on)
            if act(lambda: school.own.page) == "over":
                break
        took_s = (act(school.time.now_ns) - began_ns) / SECOND
        assert took_s < 45 * 60, f"{heat} heats"
        assert expected_s == pytest.approx(took_s, rel=0.25)
        shot("over", ".over")
        winner = page.locator(".over h1 bdi").inner_text()

        screen.click("Back to the lobby")
        screen.click("Class")
        page.get_by_role("link", name="Choose a class").click()
        page.get_by_role("link", name="5B").click()
        page.get_by_role("link", name="Heats,").click()
        shot("results", "table")
        sheets = openpyxl.load_workbook(io.BytesIO(download(page, "Excel")))
        text = download(page, "Pupils as CSV").decode("utf-8-sig")
        most_missed = page.locator(".missed bdi").first.inner_text()

    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["Pupil"] for row in rows] == [f"{PUPILS[0]} (1)", *PUPILS[1:27], f"{PUPILS[0]} (2)"]
    assert [cell.value for cell in sheets["Pupils"]["A"][1:]] == [row["Pupil"] for row in rows]
    assert min(int(row["Heats"]) for row in rows) >= 2
    [first] = (row for row in rows if row["Place"] == "1")
    assert first["Pupil"].split()[0] == winner.split()[0]
    assert 0.4 < float(first["Best time (s)"]) <= float(first["Median time (s)"]) < 15
    assert sum(int(row["Misses"]) for row in rows) == len(school.stored(Missed)) > 0
    headings, *words = sheets["Words"].values
    assert headings[2:4] == ("Misses", "Not answered")
    assert words[0][0] == most_missed
    assert most_missed in WORDS
    assert sum(words[0][2:4]) == max(sum(row[2:4]) for row in words) > 0
    assert sum(row[1] for row in words) == sum(int(row["Right"]) for row in rows)


def download(page, name):
    with page.expect_download() as downloading:
        page.get_by_role("link", name=name).click()
    return downloading.value.path().read_bytes()
