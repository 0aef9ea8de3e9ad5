"""A full disk is named, whatever the system or SQLite calls it."""

import asyncio
import errno
import shutil
import sqlite3
import tempfile

import aiohttp
import pytest

from firstpress.errors import Refusal
from firstpress.journal.store import Journal
from tests.rigs import SimulatedTable
from tests.web.phone import Wire
from tests.web.simulated_site import showing


def failing(error):
    def fail(*args, **kwargs):
        raise error

    return fail


@pytest.mark.parametrize(("free", "why"), [(0, "the disk is full"), (10**9, "disk I/O error")])
def test_a_start(tmp_path, monkeypatch, free, why):
    usage = shutil.disk_usage(tmp_path)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: usage)
    monkeypatch.setattr(sqlite3, "connect", failing(sqlite3.OperationalError("disk I/O error")))
    with pytest.raises(Refusal, match=why):
        Journal(tmp_path)


@pytest.mark.parametrize("path", ["decks", "classes", "questions/preview"])
def test_an_upload(tmp_path, monkeypatch, path):
    async def upload(url):
        form = aiohttp.FormData()
        form.add_field("file", b"a,b\n" * 1_000_000, filename="list.csv")
        async with Wire(url) as page, page.http.post(url + path, data=form) as answer:
            return answer.status, await answer.text()

    with showing(SimulatedTable(0, game=None), tmp_path) as (url, _act):
        monkeypatch.setattr(tempfile, "TemporaryFile", failing(OSError(errno.ENOSPC, "No space")))
        assert asyncio.run(upload(url)) == (507, "The upload can't be taken: the disk is full.")
