from contextlib import closing
from pathlib import Path

import pytest

from firstpress.cards.deck import classic
from firstpress.errors import Refusal
from firstpress.journal.replay import replay
from firstpress.journal.store import Journal
from firstpress.journal.tables import FILE_NAME
from firstpress.simulation import Simulation
from firstpress.table.events import Record
from tests.journal.database import bodies, query, script
from tests.rigs import SimulatedTable

FORMAT_1 = Path(__file__).with_name("format-1.sql")


@pytest.fixture(scope="module")
def records():
    simulation = Simulation(classic(), seed=1)
    simulation.station.add_bots(3)
    simulation.play("tower")
    return simulation.commits


def write(folder, records):
    with closing(Journal(folder)) as journal:
        journal.append(*records)


def test_each_move_is_stored_with_its_evidence_and_its_resulting_state(tmp_path, records):
    write(tmp_path, records)
    first, *between, last = bodies(tmp_path)
    assert (first["kind"], len(first["faces"]), last["kind"]) == ("started", 55, "ended")
    moves = [body for body in between if body["kind"] == "ruled"]
    assert [len(move["state"]["game"]["centre"]) for move in moves] == list(range(51, -1, -1))
    for move in moves:
        [claim] = move["first"]
        assert (
            move["state"]["game"]["piles"][str(claim["move"]["seat"])][-1]
            == claim["move"]["cards"][0]
        )
        assert move["visible_ns"] < claim["press"]["earliest_ns"] < claim["press"]["latest_ns"]
    assert query(tmp_path, "PRAGMA user_version") == [(1,)]
    assert query(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def resumed(folder):
    table = SimulatedTable(0, game=None)
    with closing(Journal(folder)) as journal:
        table.station.offer(journal.unfinished())
    table.choose("resume")
    assert table.drawn()["regions"]["panel"]
    return table.whole


def test_a_journal_of_format_1_opens_whole_and_takes_more_games(tmp_path, records):
    script(tmp_path, FORMAT_1.read_text("utf-8"))
    kinds = {kind for (kind,) in query(tmp_path, "SELECT kind FROM records")}
    assert kinds == {kind.__struct_config__.tag for kind in Record.__subclasses__()}
    for (game,) in query(tmp_path, "SELECT id FROM games ORDER BY id"):
        rows = query(tmp_path, f"SELECT body FROM records WHERE game_id = {game} ORDER BY number")
        steps = replay(body.encode() for (body,) in rows).steps
        assert steps
        assert "damaged" not in [step.kind for step in steps]

    view = resumed(tmp_path)
    assert (view.seats[1].name, view["contest"].totals) == ("Zoé", {1: 8, 2: 0, 3: 0})
    assert (view["play"].game.name, view["play"].counts) == ("well", {1: 3, 2: 1})

    old = f"SELECT * FROM games JOIN records ON game_id = id WHERE id <= {game}"
    before = query(tmp_path, old)
    write(tmp_path, records)
    assert query(tmp_path, old) == before
    added = query(tmp_path, f"SELECT count(*) FROM records WHERE game_id > {game}")
    assert added == [(sum(len(each.entries) for each in records),)]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (FORMAT_1.read_text("utf-8") + "PRAGMA user_version = 2;", "from a newer First Press"),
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
