"""The page of questions, when all does not go well."""

import asyncio
import html
import re

import aiohttp

from firstpress.files.question_sets import FILE_NAME, load_set
from firstpress.files.questions import read_questions
from tests.command import serving
from tests.web.phone import Wire


def test_nothing_is_used_unseen_and_nothing_typed_is_lost(tmp_path):
    async def visit(url):
        async def post(**form):
            async with page.http.post(f"{url}questions", data=form) as answer:
                return answer.status, await answer.text()

        async def preview(text):
            return re.search(r'name="use" value="(\w+)"', (await post(text=text))[1])[1]

        async with Wire(url) as page:
            await page.connect()
            await page.until(lambda: "load the quiz&#39;s questions again" in page.text)
            status, text = await post(text="Question;Answer\n</textarea>?;")
            assert (status, "row 2 has no answer" in text) == (422, True)
            assert "\n&lt;/textarea&gt;?;</textarea>" in text

            example = html.unescape(re.search(r'placeholder="([^"]+)"', text)[1])
            assert len(read_questions("example", example.encode()).questions) == 3

            older, newer = await preview("One? a\nTwo? b"), await preview("Three? c\nFour? d")
            assert (tmp_path / FILE_NAME).read_text() == "{"
            assert (await post(use=older))[0] == 422
            assert "Ready" in (await post(use=newer))[1]
            assert [each.answer for each in load_set(tmp_path).questions] == ["c", "d"]
            assert "No questions are loaded" in (await post(use="none"))[1]

            broken = aiohttp.BytesPayload(b"x", content_type="multipart/form-data; boundary=b")
            assert (await page.http.post(f"{url}questions", data=broken)).status == 400

    (tmp_path / FILE_NAME).write_text("{")
    with serving(tmp_path) as url:
        asyncio.run(visit(url))
