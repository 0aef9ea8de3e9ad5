"""A full disk is named, whatever the system or SQLite calls it."""

import asyncio
import errno
import shutil
import sqlite3
import tempfile
from functools import partial
from html import unescape

import aiohttp
import pytest

from firstpress.errors import Refusal
from firstpress.records.journal.store import Journal
from firstpress.stored import players
from firstpress.stored.classes import ClassList, class_names, save_class
from firstpress.table.inputs import Players
from tests.records.past import named, played, write
from tests.records.traces import holders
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


class FullJournal(sqlite3.Connection):
    """It can be read, but has no room for a change."""

    def execute(self, sql, *values):
        if sql.startswith("DELETE"):
            raise sqlite3.OperationalError("database or disk is full")
        return super().execute(sql, *values)


def test_deleting_everything_says_what_goes_and_takes_nothing_if_it_cannot(tmp_path, monkeypatch):
    write(tmp_path, played("Ada", "Ben"))
    save_class(tmp_path, ClassList("5B", ("Ada", "Ben")))
    table = named("Ada", "Ben", game=None)
    players.keep(tmp_path, Players((*table.whole.seats.values(),)))
    with showing(table, tmp_path) as (url, act):

        async def page(form=None):
            async with Wire(url) as teacher:
                return unescape(await teacher.page("/history/delete?all", form))

        assert "1 game, 1 class list, and the players' names and handicaps?" in asyncio.run(page())
        with monkeypatch.context() as full:
            full.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=FullJournal))
            assert "Nothing could be deleted (database or disk is full)" in asyncio.run(page({}))
        assert class_names(tmp_path) == ["5B"]
        assert len(players.load(tmp_path).seats) == 2
        assert [seat.name for seat in act(lambda: table.whole.seats).values()] == ["Ada", "Ben"]
        assert "Deleted." in asyncio.run(page({}))
        assert holders(tmp_path, "Ada") == []
