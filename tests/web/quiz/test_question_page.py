"""The page of questions, when all does not go well."""

import asyncio
import html
import io
import re
import zipfile

import aiohttp
import pytest
from playwright.sync_api import expect

from firstpress.games.quiz.questions import Question, QuestionSet
from firstpress.reading.questions.question_lists import question_reading
from firstpress.stored.quizzes import FIRST_LIST, QuizShelf
from tests.command import serving
from tests.reading.saving import picture
from tests.rigs import SimulatedTable
from tests.web.phone import Wire
from tests.web.preview.previews import token_in
from tests.web.simulated_site import showing

MEDIA = {"red.png": picture("red", (40, 30)), "red.ogg": b"OggS red"}


def edition_in(page):
    return re.search(r'"edition" value="(\w+)"', page)[1]


def test_nothing_is_used_unseen_and_nothing_typed_is_lost(tmp_path):
    async def visit(url):
        async def post(path="preview", **form):
            async with page.http.post(f"{url}questions/{path}", data=form) as answer:
                return answer.status, await answer.text()

        async def preview(text):
            return {"text": text, "token": token_in((await post(text=text))[1]), "keep": ""}

        async with Wire(url) as page:
            await page.connect()
            await page.until(lambda: "load the quiz&#39;s questions again" in page.text)
            status, text = await post(text="Question;Answer\n</textarea>?;")
            assert (status, "it has no answer" in text) == (422, True)
            assert "\n&lt;/textarea&gt;?;</textarea>" in text

            text = await (await page.http.get(f"{url}questions")).text()
            example = html.unescape(re.search(r'placeholder="([^"]+)"', text)[1])
            assert len(question_reading("example", example.encode()).settled()) == 3

            older, newer = await preview("One? a\nTwo? b"), await preview("Three? c\nFour? d")
            assert (await post(**older | {"text": ""}))[0] == 422
            await post(**newer)
            assert library.listed() == ({}, [])
            await post(**await preview(newer["text"]))
            assert [each.answer for each in library.opened().questions] == ["c", "d"]

            key = library.in_use
            text = await (await page.http.get(f"{url}questions/{key}/1")).text()
            form = {"edition": edition_in(text), "number": "2"}
            form |= {"text": "</textarea>", "answer": "many", "kind": "number"}
            for change, cause in (
                ({}, "is not a number"),
                ({"answer": ""}, "Write the answer"),
                ({"choices": "a\na"}, "different choices"),
                ({"answer": "7", "number": "3"}, "from 1 to 2"),
                ({"answer": "7", "note": "x" * 2001}, "more than 2000 letters"),
            ):
                status, text = await post(f"{key}/1", **form | change)
                assert (status, cause in text, "&lt;/textarea&gt;<" in text) == (422, True, True)
            assert (await post(f"{key}/1", **form | {"answer": "1,200"}))[0] == 200
            assert "has changed" in (await post(f"{key}/1", **form, delete=""))[1]
            assert [each.answer for each in library.opened().questions] == ["d", "1200"]

            text = await (await page.http.get(f"{url}questions/{key}/3")).text()
            added = aiohttp.FormData({"edition": edition_in(text), "number": "1", "answer": "red"})
            added.add_field("files", picture("red", (40, 30)), filename="red.png")
            added.add_field("files", b"OggS red", filename="red.ogg")
            saved = await page.http.post(f"{url}questions/{key}/3", data=added)
            assert (saved.status, saved.history[0].headers["Location"][-3:]) == (200, "#q1")
            first = library.opened().questions[0]
            packed = await (await page.http.get(f"{url}questions/{key}/export.zip")).read()
            names = {*zipfile.ZipFile(io.BytesIO(packed)).namelist()}
            assert names == {"questions.xlsx", f"{first.picture}.webp", first.clip}

            await post("spelling", words="easy:0")
            assert {each.kind for each in library.opened().questions} == {"written"}
            await post(f"{library.in_use}/delete")
            assert ([*library.listed()[0]], library.in_use) == ([key], "")
            assert (await post(f"{'0' * 12}/use"))[0] == 422
            assert (await page.http.get(f"{url}questions/media/..%2F{key}.json")).status == 404

            broken = aiohttp.BytesPayload(b"x", content_type="multipart/form-data; boundary=b")
            assert (await page.http.post(f"{url}questions/preview", data=broken)).status == 400

    library = QuizShelf(tmp_path)
    (tmp_path / FIRST_LIST).write_text("{")
    with serving(tmp_path) as url:
        asyncio.run(visit(url))
    assert (tmp_path / FIRST_LIST).read_text() == "{"


@pytest.fixture
def editor(screen, tmp_path):
    """A quiz's one question is open, and the returned function saves it with some files."""

    def save(files):
        sent = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        screen.page.locator("[type=file]").set_input_files(sent)
        with screen.page.expect_navigation():
            screen.click("Save")

    key = QuizShelf(tmp_path).save(QuestionSet("Colours", (Question("Which?", "red"),)))
    QuizShelf(tmp_path).use(key)
    with showing(SimulatedTable(game=None), tmp_path) as (url, _):
        screen.page.goto(f"{url}questions/{key}/1")
        yield save


@pytest.mark.slow
def test_a_picture_and_a_clip_are_kept_through_refused_saves(screen, editor, tmp_path):
    page, library = screen.page, QuizShelf(tmp_path)
    page.get_by_label("Answer", exact=True).clear()
    editor(MEDIA)
    expect(page.get_by_role("alert")).to_contain_text("Write the answer")
    expect(page.locator("form img")).to_have_js_property("naturalWidth", 40)
    screen.shot("question-refused")
    page.get_by_label("Answer", exact=True).fill("scarlet")
    editor({"bad.mp3": b"no sound"})
    expect(page.get_by_role("alert")).to_contain_text("is no clip")
    library.save(QuestionSet("Another"))  # which sweeps away what no quiz names
    editor({})
    [question] = (quiz := library.opened()).questions
    assert (question.answer, [*quiz.pictures]) == ("scarlet", [question.picture])
    assert library.path_of(question.clip).read_bytes() == MEDIA["red.ogg"]


@pytest.mark.slow
def test_a_file_that_is_not_kept_is_never_dropped_in_silence(screen, editor, tmp_path, monkeypatch):
    monkeypatch.setattr("firstpress.web.quiz.library.attachments.MAX_BYTES", len(MEDIA["red.ogg"]))
    editor(MEDIA | {"blue.png": picture("blue")})
    expect(screen.page.get_by_role("alert")).to_contain_text("blue.png is left out")
    editor({})
    expect(screen.page.get_by_role("alert")).to_contain_text("choose it again")
    editor({})
    [question] = QuizShelf(tmp_path).opened().questions
    assert (question.picture, bool(question.clip)) == (None, True)
