"""Heavy uploads: how long each takes, its worker's memory, and the verdicts meanwhile."""

import asyncio
import contextlib
import io
import re
import tempfile
import time
from multiprocessing import get_context
from random import Random

import aiohttp
import psutil
from PIL import Image

from tests.bench.load import quiz_figures
from tests.command import serving
from tests.reading import heavy
from tests.web.phone import Wire


def _photo():
    """200 megapixels of grain, which takes about as many bytes as a phone's photo."""
    grain = Image.frombytes("RGB", (1020, 1020), Random(1).randbytes(3 * 1020**2))
    grain = grain.point(lambda level: 90 + level // 4)
    photo = Image.new("RGB", (16 * 1020, 12 * 1020))
    for place in range(16 * 12):
        photo.paste(grain, (place % 16 * 1020, place // 16 * 1020))
    photo.save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def _files():
    rows = "".join(f"Question {n}?,a,b,c,d,e,2\n" for n in range(1000))
    return {
        "1000-questions.csv": f"Question,A,B,C,D,E,Answer\n{rows}".encode(),
        "one-long-text.xlsx": heavy.one_long_text(),
        "many-styles.xlsx": heavy.many_styles(),
        "filters.svg": heavy.blurred_svg(),
        "progressive.jpg": heavy.progressive_jpeg(),
        "200-megapixels.jpg": _photo(),
    }


async def _upload(url, name, data):
    form = aiohttp.FormData()
    form.add_field("files", io.BytesIO(data), filename=name)
    if name.endswith((".svg", ".jpg")):
        form.add_field("text", f"Question,Answer,Picture\nWhat?,this,{name}")
    async with Wire(url) as page, page.http.post(f"{url}questions/preview", data=form) as answer:
        fault = re.search('role="alert">(.*)</p>', await answer.text())
        return fault[1][-80:] if fault else "read"


async def _timed(url, name, data):
    [table] = [each for each in psutil.Process().children() if "run" in each.cmdline()]
    began, worker, both = time.monotonic(), 0, 0
    upload = asyncio.create_task(_upload(url, name, data))
    while not (await asyncio.wait([upload], timeout=0.01))[0]:
        with contextlib.suppress(psutil.Error):
            now = sum(each.memory_info().rss for each in table.children())
            worker, both = max(worker, now), max(both, now + table.memory_info().rss)
    return {
        "bytes": len(data),
        "seconds": time.monotonic() - began,
        "worker_mb": worker / 1e6,
        "with_the_table_mb": both / 1e6,
        "outcome": upload.result(),
    }


def _upload_for_ever(url, files):
    while True:
        for name, data in files.items():
            asyncio.run(_upload(url, name, data))


def measure(questions):
    files = _files()

    @contextlib.contextmanager
    def uploading(url):
        process = get_context("spawn").Process(target=_upload_for_ever, args=(url, files))
        process.start()
        try:
            yield
            assert process.is_alive()
        finally:
            process.kill()
            process.join()

    with tempfile.TemporaryDirectory() as folder, serving(folder) as url:
        each = {name: asyncio.run(_timed(url, name, data)) for name, data in files.items()}
    alone = quiz_figures(questions, False)
    beside = quiz_figures(questions, False, uploading)
    return {"kind": "measured", **each, "verdicts alone": alone, "verdicts beside them": beside}
