"""The page of questions, when all does not go well."""

import asyncio
import html
import re

import aiohttp

from firstpress.files.question_sets import FILE_NAME, load_set
from firstpress.files.questions import read_questions
from tests.command import serving
from tests.web.phone import Wire
from tests.web.previews import token_in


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
            assert len(read_questions("example", example.encode()).questions) == 3

            older, newer = await preview("One? a\nTwo? b"), await preview("Three? c\nFour? d")
            assert (tmp_path / FILE_NAME).read_text() == "{"
            assert (await post(**older | {"text": ""}))[0] == 422
            assert "Ready" not in (await post(**newer))[1]
            newer = await preview(newer["text"])
            assert "Ready" in (await post(**newer))[1]
            assert [each.answer for each in load_set(tmp_path).questions] == ["c", "d"]
            assert "No questions are loaded" in (await post("delete"))[1]

            broken = aiohttp.BytesPayload(b"x", content_type="multipart/form-data; boundary=b")
            assert (await page.http.post(f"{url}questions/preview", data=broken)).status == 400

    (tmp_path / FILE_NAME).write_text("{")
    with serving(tmp_path) as url:
        asyncio.run(visit(url))
