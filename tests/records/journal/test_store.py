from contextlib import closing

import pytest

from firstpress.cards.deck import classic
from firstpress.errors import Refusal
from firstpress.records.archive import Scope, open_archive
from firstpress.records.journal.rows import kinds
from firstpress.records.journal.store import Journal
from firstpress.records.journal.tables import FILE_NAME
from firstpress.simulation.table import Simulation
from firstpress.table.events import Record
from tests.records.journal.database import FORMAT_1, bodies, query, script
from tests.rigs import SimulatedTable


@pytest.fixture(scope="module")
def records():
    simulation = Simulation(classic(), seed=1)
    simulation.station.add_bots(3)
    simulation.play("tower")
    return simulation.commits


def write(folder, records):
    with closing(Journal(folder)) as journal:
        journal.append(*records)


def test_each_move_is_stored_once_with_its_evidence_and_its_player(tmp_path, records):
    write(tmp_path, records)
    first, *between, last = bodies(tmp_path)
    assert (first["kind"], len(first["faces"]), last["kind"]) == ("started", 55, "ended")
    moves = [body for body in between if body["kind"] == "ruled"]
    assert [sum(move["counts"].values()) for move in moves] == list(range(4, 56))
    for move in moves:
        [claim] = move["first"]
        assert all(claim["symbol"] in first["faces"][card] for card in claim["move"]["cards"])
        assert move["visible_ns"] < claim["press"]["earliest_ns"] < claim["press"]["latest_ns"]
    ids = {seat["number"]: seat["player_id"] for seat in first["seats"]}
    players = query(tmp_path, "SELECT player_id FROM records WHERE kind = 'ruled' ORDER BY id")
    assert players == [(ids[move["winner"]],) for move in moves]
    assert query(tmp_path, "PRAGMA user_version") == [(2,)]
    assert query(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def resumed(folder):
    table = SimulatedTable(0, game=None)
    with closing(Journal(folder)) as journal:
        table.station.offer(journal.unfinished())
    table.choose("resume")
    assert table.drawn()["regions"]["panel"]
    return table.whole


def test_a_journal_of_format_1_opens_whole_and_takes_more_games(tmp_path, records):
    script(tmp_path, FORMAT_1)
    [(game, count)] = query(tmp_path, "SELECT max(game_id), count(*) FROM records")
    Journal(tmp_path).close()
    assert {body["kind"] for body in bodies(tmp_path)} == kinds(Record).keys()
    assert len(bodies(tmp_path)) == count
    with open_archive(tmp_path) as archive:
        for each in archive.games(Scope()):
            assert "damaged" not in [step.kind for step in archive.replay(each.id)[1].steps]

    view = resumed(tmp_path)
    assert (view.seats[1].name, view["contest"].totals) == ("Zoé", {1: 8, 2: 0, 3: 0})
    assert (view["play"].game.name, view["play"].counts) == ("well", {1: 3, 2: 1})

    old = f"SELECT * FROM games JOIN records ON game_id = games.id WHERE game_id <= {game}"
    before = query(tmp_path, old)
    write(tmp_path, records)
    assert query(tmp_path, old) == before
    added = query(tmp_path, f"SELECT count(*) FROM records WHERE game_id > {game}")
    assert added == [(sum(len(each.entries) for each in records),)]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (FORMAT_1 + "PRAGMA user_version = 3;", "from a newer First Press"),
        ("CREATE TABLE recipes (name);", "not a First Press journal"),
        (None, "not a database"),
    ],
    ids=["newer", "foreign", "damaged"],
)
def test_a_file_that_cannot_be_used_is_refused_untouched(tmp_path, sql, cause):
    if sql:
        script(tmp_path, sql)
    else:
        (tmp_path / FILE_NAME).write_bytes(b"not a journal " * 100)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(Refusal, match=cause):
        Journal(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_records_that_could_not_be_written_are_written_with_the_next(tmp_path, records):
    with closing(Journal(tmp_path)) as journal:
        journal._db.execute("PRAGMA max_page_count = 1")  # which leaves it as large as it is
        with pytest.raises(Refusal, match="disk is full"):
            journal.append(*records[:20])
        journal._db.execute("PRAGMA max_page_count = 10000")
        journal.append(*records[20:])
    assert query(tmp_path, "SELECT game_id, count(*) FROM records") == [
        (1, sum(len(each.entries) for each in records))
    ]
