import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import openpyxl
import pytest

from firstpress.cli.main import main
from firstpress.records.journal.lock import FolderLock
from firstpress.records.journal.store import Journal
from firstpress.records.journal.tables import FILE_NAME
from firstpress.stored.classes import ClassList, class_names, save_class
from tests.records.journal.database import query, script
from tests.records.past import named, played, write
from tests.records.traces import holders
from tests.school import School, names

HOSTILE = "=1+1\x1b[2J"


@pytest.fixture(scope="module")
def three_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    unfinished = named("Quillon", "Wystan")
    unfinished.win(1)
    write(folder, played("Zenobia", HOSTILE), played("Xanthe", "Ysolde", event="4b"), unfinished)
    save_class(folder, ClassList("4b", ("Xanthe", "Ysolde", "Absentia")))
    return folder


@pytest.fixture
def folder(three_games, tmp_path):
    return shutil.copytree(three_games, tmp_path / "da?ta #%20")


@pytest.fixture
def history(capsys, monkeypatch, folder):
    def run(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        status = main(["history", "--data-dir", str(folder), *map(str, args)])
        return status, *capsys.readouterr()

    return run


def ids(history):
    return [game["id"] for game in json.loads(history("--json")[1])]


def test_json_has_an_object_for_each_game_and_reading_changes_no_file(history, folder):
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    games = json.loads(history("--json")[1])
    assert [(g["id"], g["game"], g["class"], g["state"], g["simulated"]) for g in games] == [
        (3, "tower", None, "unfinished", False),
        (2, "tower", "4b", "ended", False),
        (1, "tower", None, "ended", False),
    ]
    assert [(p["name"], p["place"], p["count"]) for p in games[1]["players"]] == [
        ("Xanthe", 1, 3),
        ("Ysolde", 2, 1),
    ]
    assert [(p["count"], p["rights"]) for p in games[0]["players"]] == [(2, 1), (1, 0)]
    assert json.loads(history("--json", "--class", "4b")[1]) == games[1:2]
    [game] = json.loads(history("--json", "--game", 2)[1])
    assert game["steps"][2]["margins"]["2"]["gap_ns"] == pytest.approx(40e6, abs=2e6)
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before


def test_nothing_is_created_where_there_is_no_journal(history, folder):
    shutil.rmtree(folder)
    assert history("--json") == history("--bests", "--json") == (0, "[]\n", "")
    assert history("--all", "--delete", "--yes")[0] == 0
    assert not folder.exists()


@pytest.mark.parametrize("args", [(), ("--game", 1), ("--bests",), ("--game", 1, "--delete")])
def test_a_name_cannot_steer_the_terminal(history, args):
    assert "=1+1\\x1b[2J" in history(*args)[1]


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (("--game", 9), 1, "no game 9"),
        (("--class", "\udcff"), 1, "classes with games: 4b"),
        (("--class", "", "--delete", "--yes"), 1, "no class"),
        (("--delete", "--yes"), 2, "--all"),
        (("--export", "games.pdf"), 1, ".csv or .xlsx"),
        (("--export", "no/such/folder.csv"), 1, "can't write"),
    ],
)
def test_bad_input_gets_one_line(history, args, status, cause):
    got, out, err = history(*args)
    assert (got, out, err.count("\n"), cause in err) == (status, "", 1, True)
    assert ids(history) == [3, 2, 1]


def test_the_commands_csv_has_commas_in_any_language(history, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fi")
    assert history("--export", tmp_path / "all.csv")[0] == 0
    assert "Pelaaja" in (tmp_path / "all.csv").read_text("utf-8-sig").splitlines()[0].split(",")


def test_exports_hold_results_moves_and_bests_and_replace_no_file(history, tmp_path):
    assert history("--export", tmp_path / "all.csv")[0] == 0
    assert "there already" in history("--game", 1, "--export", tmp_path / "all.csv")[2]
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["Player"], row["Count"]) for row in rows[4:]] == [
        ("Zenobia", "3"),
        ("'=1+1 [2J", "1"),
    ]
    history("--class", "4b", "--export", tmp_path / "4b.xlsx")
    book = openpyxl.load_workbook(tmp_path / "4b.xlsx")
    assert [row[2] for row in book["Bests"].values] == ["Player", "Xanthe", "Ysolde"]
    history("--game", 1, "--export", tmp_path / "one.XLSX")
    headings, *moves = openpyxl.load_workbook(tmp_path / "one.XLSX")["Moves"].values
    second = dict(zip(headings, moves[3], strict=True))
    assert (second["Step"], second["Player"]) == (3, "=1+1 [2J")
    assert second["Behind (µs)"] == pytest.approx(40_000, abs=second["Error (µs)"])


@pytest.mark.parametrize("typed", ["", "no\n", "y\n"])
def test_deletion_asks_first(history, typed):
    status, out, _ = history("--all", "--delete", typed=typed)
    assert (status, "3 games, 1 class list, and the players' names" in out, ids(history)) == (
        1,
        True,
        [3, 2, 1],
    )


@pytest.mark.parametrize(
    ("scope", "gone", "left"),
    [
        (("--game", 1), {"Zenobia"}, [3, 2]),
        (("--game", 3), {"Quillon", "Wystan"}, [2, 1]),
        (("--class", "4b"), {"Xanthe", "Absentia"}, [3, 1]),
        (("--all",), {"Zenobia", "Quillon", "Wystan", "Xanthe", "Absentia"}, []),
    ],
)
def test_a_deleted_name_is_in_no_file_not_even_the_log(history, folder, scope, gone, left):
    everybody = {"Zenobia", "Quillon", "Wystan", "Xanthe", "Absentia"}
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:  # which keeps the log from going
        db.executescript("PRAGMA wal_autocheckpoint = 0; VACUUM")
        assert f"{FILE_NAME}-wal" in holders(folder, "Zenobia")
        assert history(*scope, "--delete", typed="yes\n")[0] == 0
        assert {name for name in everybody if not holders(folder, name)} == gone
    assert (ids(history), class_names(folder)) == (left, ["4b"] * (2 in left))
    with closing(Journal(folder)) as journal:
        assert bool(journal.unfinished()) == (3 in left)


@pytest.mark.parametrize("heats", [0, 1])
def test_a_class_goes_with_its_competition_even_before_its_first_heat(history, folder, heats):
    school = School(2).enter(4, format="knockout", game="duel")
    for _ in range(heats):
        school.call_up()
        school.play_on()
    write(folder, school)
    save_class(folder, ClassList("5B", names(4)))
    pupils = [name.split()[0] for name in names(4)]
    history("--class", "4b", "--delete", "--yes")
    [(kept,)] = query(folder, "SELECT json_of(body) FROM unfinished WHERE part = 'class'")
    assert all(pupil in kept for pupil in pupils)
    if heats:
        assert "keeps its list and its results" in history("--game", 5, "--delete")[1]
        assert "Its report and its heats go with it" in history("--game", 4, "--delete")[1]
    history("--class", "5B", "--delete", "--yes")
    assert [holders(folder, pupil) for pupil in pupils] == [[]] * 4
    assert (ids(history), query(folder, "SELECT * FROM unfinished")) == ([3, 1], [])


def test_beside_a_running_table_only_its_unfinished_game_is_refused(history, folder):
    with closing(Journal(folder)), closing(FolderLock(folder)):
        assert "nothing was deleted" in history("--game", 3, "--delete", "--yes")[2]
        assert history("--game", 1, "--delete", "--yes")[0] == 0
        assert ids(history) == [3, 2]


@pytest.mark.parametrize(
    "body",
    [
        *("body_of('{')", "x'ff00'", "body_of('[]')", "substr(body, 1, 40)"),
        "body_of(json_set(json_of(body), '$.first[0].move.cards[0]', 999))",
    ],
)
def test_a_damaged_record_is_named_and_the_rest_is_told(history, folder, body):
    second = "SELECT min(id) + 1 FROM records WHERE game_id = 2"
    script(folder, f"UPDATE records SET body = {body} WHERE id = ({second})")
    status, out, err = history("--game", 2)
    assert (status, "Record 2 of this game is damaged" in out) == (0, True)
    assert ("Xanthe won" in out, "game 2 is damaged" in err) == (True, True)


def test_a_damaged_row_hides_no_other_game(history, folder):
    script(folder, "UPDATE players SET seat = 'x' WHERE game_id = 2")
    _, out, err = history("--json")
    assert [game["state"] for game in json.loads(out)] == ["unfinished", "damaged", "ended"]
    assert "can't be read: 2" in err


def test_a_damaged_page_hides_only_the_games_on_it(history, folder):
    script(
        folder,
        "WITH RECURSIVE n(i) AS (VALUES (4) UNION SELECT i + 1 FROM n WHERE i < 400)"
        " INSERT INTO games SELECT i, 'game' || i, started_utc, 0, i, NULL, state, '', '', NULL"
        " FROM n, games WHERE id = 1",
    )
    data = bytearray((folder / FILE_NAME).read_bytes())
    start = data.index(b"game200") // 1024 * 1024
    data[start : start + 1024] = b"\xff" * 1024
    (folder / FILE_NAME).write_bytes(data)
    _, out, err = history("--json")
    read = {game["id"] for game in json.loads(out) if game["state"] != "damaged"}
    assert ({1, 2, 3, 400} <= read, 200 in read, len(read) > 280) == (True, False, True)
    assert " 200," in err


@pytest.mark.parametrize("args", [(), ("--all", "--delete", "--yes")])
def test_a_newer_or_unreadable_journal_is_refused_untouched(history, folder, args):
    script(folder, "PRAGMA user_version = 3")
    path = folder / FILE_NAME
    for data, cause in ((path.read_bytes(), "newer First Press"), (b"x" * 999, "not a database")):
        path.write_bytes(data)
        status, _, err = history(*args)
        assert (status, cause in err, path.read_bytes() == data) == (1, True, True)
    assert class_names(folder) == ["4b"]
