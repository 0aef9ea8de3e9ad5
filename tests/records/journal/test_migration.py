"""Format 1 is migrated once, and nothing that stops that on the way loses anything."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from firstpress.errors import Refusal
from firstpress.records import deleting
from firstpress.records.archive import Scope, open_archive
from firstpress.records.journal import tables
from firstpress.records.journal.lock import FolderLock
from firstpress.records.journal.store import Journal
from tests.records.journal.database import query, script
from tests.records.journal.releases import TOLD, replays, unpack
from tests.records.traces import holders

EXPECTED = TOLD["9b622d0"]["lesson"]["replays"]
KILLED = """
import itertools, os, pathlib, sys
from firstpress.records.journal import tables
from firstpress.records.journal.store import Journal

calls = itertools.count(1)

def fatal(function):
    def call(*args):
        if next(calls) == int(sys.argv[2]):
            os.kill(os.getpid(), 9)
        return function(*args)
    return call

for name in ("fsync", "replace", "unlink"):
    setattr(os, name, fatal(getattr(os, name)))
tables.keep = fatal(tables.keep)
Journal(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def folder(tmp_path):
    return unpack("9b622d0", "lesson", tmp_path)


def journal_files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("journal*")}


def with_its_end_in_the_log(folder):
    """Leave the journal as a kill does, with its last commit not yet in the main file."""
    rows = query(folder, "SELECT * FROM unfinished")
    script(folder, "DELETE FROM unfinished")
    with closing(sqlite3.connect(folder / tables.FILE_NAME)) as db:
        with db:
            db.executemany("INSERT INTO unfinished VALUES (?, ?)", rows)
        files = journal_files(folder)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def is_whole(folder):
    with closing(Journal(folder)) as journal:
        resumable = journal.unfinished()["name"] == "class"
    return (
        resumable and replays(folder) == EXPECTED and [*journal_files(folder)] == [tables.FILE_NAME]
    )


def test_a_kill_at_any_point_loses_nothing(tmp_path):
    for point in range(1, 30):
        folder = with_its_end_in_the_log(unpack("9b622d0", "lesson", tmp_path / str(point)))
        old = journal_files(folder)
        done = subprocess.run([sys.executable, "-c", KILLED, folder, str(point)], check=False)
        if (folder / "journal.new").exists():
            now = journal_files(folder)
            assert all(now[name] == old[name] for name in old if not name.endswith("-shm"))
        assert is_whole(folder), point
        if done.returncode != -signal.SIGKILL:
            break
    assert (done.returncode, point > 8) == (0, True)


def test_on_a_full_disk_it_stays_as_it_is_and_can_be_read(folder, monkeypatch):
    old, create = journal_files(folder), tables.create

    def with_little_room(db):
        create(db)
        if db.execute("PRAGMA database_list").fetchone()[2]:  # a file
            db.execute("PRAGMA max_page_count = 1")

    with monkeypatch.context() as patched:
        patched.setattr(tables, "create", with_little_room)
        with pytest.raises(Refusal, match="up to date: database or disk is full; nothing is lost"):
            Journal(folder)
        assert replays(folder) == EXPECTED
    assert journal_files(folder) == old
    assert is_whole(folder)


def test_the_old_file_is_wiped_and_nothing_is_written_at_later_openings(folder, tmp_path_factory):
    os.link(folder / tables.FILE_NAME, old := tmp_path_factory.mktemp("link") / "old")
    assert is_whole(folder)
    assert set(old.read_bytes()) == {0}
    assert query(folder, "PRAGMA user_version") == [(2,)]
    new = journal_files(folder)
    assert is_whole(folder)
    assert journal_files(folder) == new


def test_it_is_left_to_a_table_of_the_old_release_that_is_still_running(folder):
    old = journal_files(folder)
    with closing(FolderLock(folder)):
        assert replays(folder) == EXPECTED
        with pytest.raises(Refusal, match="already running"):
            deleting.delete(folder, Scope())
    assert journal_files(folder) == old


def test_a_damaged_record_stays_one_and_a_deleted_number_is_not_used_again(folder):
    script(folder, "UPDATE records SET body = '{' WHERE game_id = 1 AND number = 2")
    script(folder, "UPDATE sqlite_sequence SET seq = 77")
    first, *others = replays(folder)
    assert (first[1], others) == (
        "Record 2 of this game is damaged, and is left out.",
        EXPECTED[1:],
    )
    assert query(folder, "SELECT json_of(body) FROM records WHERE kind = 'damaged'") == [("{",)]
    assert query(folder, "SELECT seq FROM sqlite_sequence") == [(77,)]


def test_a_file_with_a_damaged_page_is_set_aside_until_something_is_deleted(folder):
    path = folder / tables.FILE_NAME
    data = bytearray(path.read_bytes())
    start = data.index(b'"kind":"ruled"') // 4096 * 4096
    data[start : start + 4096] = b"\xff" * 4096
    path.write_bytes(data)
    assert replays(folder)[-1] == EXPECTED[-1]
    assert (folder / "journal.damaged").read_bytes() == data
    with open_archive(folder) as archive:
        assert len([*archive.games(Scope())]) == len(EXPECTED)
    deleting.delete(folder, Scope())
    assert holders(folder, "Aino") == []
