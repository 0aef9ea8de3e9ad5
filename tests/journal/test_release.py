"""Data folders that release a4ed209 wrote. `told.json` has what that release said of each."""

import asyncio
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from firstpress.errors import Refusal
from firstpress.files.classes import read_classes
from firstpress.files.quizzes import Library
from firstpress.files.settings import SettingsFile
from firstpress.files.shelf import Shelf
from firstpress.journal.archive import Scope, open_archive
from firstpress.journal.store import Journal
from firstpress.table.seats import REFEREE
from firstpress.units import SECOND
from tests.command import serving
from tests.journal.database import query, script
from tests.rigs import started_on
from tests.web.phone import Wire
from tests.web.previews import deck_from

RELEASE = Path(__file__).with_name("release-a4ed209")
TOLD = json.loads((RELEASE / "told.json").read_text("utf-8"))


def unpack(kind, folder):
    shutil.copytree(RELEASE / "folder", folder, dirs_exist_ok=True)
    Journal(folder).close()
    script(folder, (RELEASE / f"{kind}.sql").read_text("utf-8"))


def replays(folder):
    with open_archive(folder) as archive:
        games = reversed([*archive.games(Scope())])
        return [[step.text for step in archive.replay(game.id)[1].steps] for game in games]


def play_on(table):
    """Do the plainest thing that takes any game a step further."""
    view = table.station.view(REFEREE)
    keys = [key for key in view.menu.items if key.startswith(("next:", "right:", "move:"))]
    if view["play"] and view["play"].phase == "open":
        table.right(min(seat for seat, moves in view["play"].moves.items() if moves))
    elif view.activity == "split" and view.screen != "paused":
        table.choose(table.whole.cursor)
    elif view.activity == "buzzer":
        table.choose("sheet", "count:1+", "count:2+", "count:2+", "score")
    elif view.screen != "play":
        table.choose(view.menu.main or keys[0])
    table.wait(2 * SECOND)


@pytest.mark.parametrize("kind", TOLD)
def test_an_unfinished_game_is_offered_as_it_was_and_goes_on(tmp_path, kind):
    unpack(kind, tmp_path)
    told = TOLD[kind]
    assert replays(tmp_path) == told["replays"]
    table = started_on(tmp_path, ["pad1", "pad2"])
    note, figures, _kept = table.whole["offer"].left_off
    assert (note, json.loads(json.dumps(figures))) == (told["note"], told["figures"])

    table.choose("resume")
    assert (len(table.whole.seats), table.whole.notice) == (2, "")
    assert [seat.label for seat in table.station.context.seats.values()] == ["", ""]
    for _ in range(12):
        if not table.station.table.finished:
            play_on(table)
    with closing(Journal(tmp_path)) as journal:
        journal.append(*table.commits)
    after = replays(tmp_path)
    for old, new in zip(told["replays"], after, strict=False):
        assert new[: len(old)] == old
    assert sum(map(len, after)) > sum(map(len, told["replays"]))
    assert query(tmp_path, "SELECT count(*) FROM games WHERE state = 'abandoned'") == [(0,)]


def test_a_quiz_that_was_corrected_after_its_end_has_its_true_winner(tmp_path):
    unpack("corrected-quiz", tmp_path)
    assert query(tmp_path, "SELECT place, count FROM players") == [(1, 1), (2, 5)]
    with open_archive(tmp_path) as archive:
        [game] = archive.games(Scope())
        assert {p.name: (p.place, p.count) for p in game.players} == {
            "Fox": (2, 1),
            "Whale": (1, 5),
        }
        assert {best.name: best.wins for best in archive.bests(Scope())}["Fox"] == 0
    assert replays(tmp_path)[0][-1] == "The game is over. Whale won."


def test_a_deck_that_kept_no_list_has_one_that_makes_the_same_cards(tmp_path):
    unpack("tower", tmp_path)
    shelved = Shelf(tmp_path).load(SettingsFile(tmp_path).loaded.deck)
    again = deck_from(shelved.source.text, size=shelved.source.size)
    assert {*map(frozenset, again.deck.cards)} == {*map(frozenset, shelved.deck.cards)}


def test_the_other_files_open_whole(tmp_path):
    unpack("tower", tmp_path)
    shelved = Shelf(tmp_path).load(SettingsFile(tmp_path).loaded.deck)
    assert (shelved.name, len(shelved.deck.cards)) == ("Small", 13)
    Library(tmp_path).move_in()
    assert [each.answer for each in Library(tmp_path).opened().questions] == ["8", "whale"]
    assert read_classes(tmp_path)[0]["5B"].pupils == ("Aino Esimerkki", "Eino Esimerkki")


def test_the_command_opens_the_folder_and_resumes(tmp_path):
    async def resume(url):
        async with Wire(url) as host:
            await (await host.connect()).choose("resume", "go")
            await host.until(lambda: "Legs of a spider?" in host.text)
            assert "has the word" in host.text

    unpack("quiz", tmp_path)
    with serving(tmp_path) as url:
        asyncio.run(resume(url))


@pytest.mark.parametrize(
    ("kind", "key", "value"),
    [
        *((kind, "activity", '{"key": 1}') for kind in ("quiz", "split", "class")),
        ("tower", "play", "null"),
        ("tower", "name", '"chess"'),
        ("tower", "seats", "7"),
    ],
)
def test_a_damaged_game_is_not_offered(tmp_path, kind, key, value):
    unpack(kind, tmp_path)
    damage = "UPDATE unfinished SET body = json_set(body, ?, json(?)) WHERE part = 'table'"
    query(tmp_path, damage, f"$.{key}", value)
    with pytest.raises(Refusal, match="the unfinished game is damaged"):
        started_on(tmp_path, [])
