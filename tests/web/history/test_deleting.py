"""After each way of deleting, no file of the data folder has the name."""

import os
import sys

import pytest

from firstpress.records.journal.tables import FILE_NAME
from firstpress.stored.classes import ClassList, save_class
from tests.command import completed, serving
from tests.lesson import Lesson
from tests.records.past import named, played, write
from tests.records.traces import holders, stored_pieces, with_pieces
from tests.web.classroom.teacher import eventually
from tests.web.phone import Wire, in_a_loop, with_phones

pytestmark = pytest.mark.slow

NAME = "Quillon"
PHONES = ("--phones", "127.0.0.1")
WAYS = ("page", "command", "command-beside-a-table")


def a_game(folder):
    write(folder, played(NAME, "Wystan"))


def an_unfinished_game(folder):
    write(folder, named(NAME, "Wystan"))


def a_lesson(folder):
    lesson = Lesson(listed=(NAME, "Wystan", "Xanthe"), format="lesson", minutes=2)
    write(folder, lesson.begin().play_out())


def a_class(folder):
    save_class(folder, ClassList("5B", (NAME, "Wystan", "Xanthe")))
    a_lesson(folder)


def an_unfinished_class(folder):
    save_class(folder, ClassList("5B", (NAME, "Wystan", "Xanthe")))
    write(folder, Lesson(listed=(NAME, "Wystan", "Xanthe"), format="lesson").begin(70))


async def delete(way, folder, url, what, which):
    if way == "page":
        async with Wire(url) as teacher:
            assert "Deleted." in await teacher.page(f"/history/delete?{what}={which}", {})
    else:
        scope = (f"--{what}", which) if which else (f"--{what}",)
        done = completed("history", "--delete", "--yes", *scope, "--data-dir", folder)
        assert (done.stdout.strip(), done.stderr) == ("Deleted.", "")


async def another_joins(url, folder, name):
    async with with_phones(url, name):
        eventually(lambda: "players.json" in holders(folder, name))


@pytest.mark.parametrize(
    ("way", "stock", "what", "which"),
    [
        *((way, a_game, "game", 2) for way in WAYS),
        *((way, a_class, "class", "5B") for way in WAYS),
        *((way, an_unfinished_game, "game", 2) for way in WAYS[:2]),
        *((way, an_unfinished_class, "class", "5B") for way in WAYS[:2]),
        *((way, a_lesson, "game", 2) for way in WAYS[:2]),
        *((way, an_unfinished_class, "all", "") for way in WAYS[:2]),
    ],
)
@in_a_loop
async def test_what_is_deleted_leaves_no_bytes(tmp_path, way, stock, what, which):
    def traces():
        return holders(tmp_path, NAME) + with_pieces(tmp_path, pieces)

    write(tmp_path, played("Ada", "Ben"))
    kept = stored_pieces(tmp_path)
    stock(tmp_path)
    pieces = stored_pieces(tmp_path) - kept
    assert FILE_NAME in holders(tmp_path, NAME)
    assert with_pieces(tmp_path, pieces) == [FILE_NAME]
    if way == "command":
        await delete(way, tmp_path, None, what, which)
        assert traces() == []
    with serving(tmp_path, *PHONES) as url:
        if way != "command":
            await delete(way, tmp_path, url, what, which)
        assert traces() == []
        await another_joins(url, tmp_path, "Next")
        assert traces() == []
    with serving(tmp_path, *PHONES) as url:
        await another_joins(url, tmp_path, "Later")
    assert traces() == []
    assert (kept <= stored_pieces(tmp_path)) == (what != "all")


@pytest.mark.parametrize("way", ["page", "command-beside-a-table"])
@in_a_loop
async def test_the_names_of_seated_phones_are_not_written_back(tmp_path, way):
    with serving(tmp_path, *PHONES) as url:
        async with with_phones(url, NAME, "Wystan") as (host, phone, _other):
            await host.choose("dobble", "start:tower", "pause", "quit")
            await host.until(lambda: host.phase == "lobby")
            eventually(lambda: len(holders(tmp_path, NAME)) > 1)
            await delete(way, tmp_path, url, "all", "")
            assert holders(tmp_path, NAME) == []
            async with Wire(host.address) as newcomer:
                await newcomer.join(host.code, "Next")
                eventually(lambda: "players.json" in holders(tmp_path, "Next"))
                assert "<bdi>Next</bdi>" in (await newcomer.connect("/phone/live")).text
            assert holders(tmp_path, NAME) == []
            await phone.until(lambda: NAME not in phone.text)
    with serving(tmp_path, *PHONES) as url:
        await another_joins(url, tmp_path, "Later")
    assert holders(tmp_path, NAME) == []


@pytest.mark.parametrize("query", ["all", "class=5B"])
@in_a_loop
async def test_a_class_that_is_deleted_during_its_set_up_is_not_written_back(tmp_path, query):
    save_class(tmp_path, ClassList("5B", (NAME, "Wystan")))
    with serving(tmp_path, *PHONES) as url:
        async with with_phones(url) as (host,), Wire(host.address) as pupil:
            await host.page("/classes/one?name=5B", {"0": "on", "1": "on"})
            await pupil.join(host.code)
            await (await pupil.connect("/phone/live")).choose("me:0")
            eventually(lambda: any(FILE_NAME in it for it in holders(tmp_path, NAME)))
            assert "Deleted." in await host.page(f"/history/delete?{query}", {})
            assert holders(tmp_path, NAME) == []
        await another_joins(url, tmp_path, "Next")
    assert holders(tmp_path, NAME) == []


@pytest.mark.parametrize("way", WAYS[:2])
@pytest.mark.parametrize(("what", "which"), [("all", ""), ("class", "5B")])
@in_a_loop
async def test_drafts_and_damaged_files_go_too(tmp_path, way, what, which):
    a_class(tmp_path)
    [listed] = (tmp_path / "classes").iterdir()
    leftovers = [listed.with_suffix(".new")]
    if what == "all":
        leftovers += [tmp_path / "players.damaged-1", tmp_path / "players.new"]
    for path in leftovers:
        path.write_text(f'{{"name": "5B", "pupils": ["{NAME}", "Wys')
    if way == "command":
        await delete(way, tmp_path, None, what, which)
    else:
        with serving(tmp_path) as url:
            await delete(way, tmp_path, url, what, which)
    assert holders(tmp_path, NAME) == []


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("is_shared", [False, True])
@in_a_loop
async def test_only_the_folders_owner_can_read_a_name(tmp_path, is_old, is_shared):
    def others_can_read(path):
        way = [path, *path.parents[: len(path.relative_to(folder).parts)]]
        return all(it.stat().st_mode & 0o077 for it in way)

    folder, usual = tmp_path / "data", os.umask(0o022)
    try:
        folder.mkdir()
        if is_shared:
            (folder / "notes.txt").touch()
        if is_old:
            a_class(folder)
            for path in (folder, *folder.rglob("*")):
                path.chmod(0o755 if path.is_dir() else 0o644)
        with serving(folder, *PHONES) as url:
            async with with_phones(url, NAME, "Wystan") as (host, *_phones):
                await host.choose("dobble", "start:tower", "pause")
                eventually(lambda: len(holders(folder, NAME)) > 1)
                readable = {it.name for it in folder.rglob("*") if others_can_read(it)}
    finally:
        os.umask(usual)
    assert readable <= ({"notes.txt", "running.lock", "running.txt"} if is_shared else set())
