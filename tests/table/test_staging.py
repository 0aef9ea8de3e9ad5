"""Several games at once, and activities that the table has never heard of."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

from firstpress.activities.catalogue import GAMES
from firstpress.records.archive import Scope, open_archive
from firstpress.records.journal.store import Journal
from firstpress.table.inputs import Choose
from firstpress.table.seats import Viewer
from firstpress.units import MS, SECOND
from tests.needs import ROOT
from tests.records.past import told
from tests.rigs import SimulatedTable, after_a_power_cut, started_on
from tests.table.side_by_side import LISTING


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(GAMES, "side-by-side", LISTING)


def each_game(table, fact):
    return [getattr(table.seen_by(seat), fact) for seat in (1, 3, 5)]


def three_towers(**settings):
    table = SimulatedTable(6, game=None, **settings)
    table.choose("start:side-by-side")
    table.wait(3 * SECOND)
    return table


def test_three_towers_have_their_own_seats_cards_races_and_pauses():
    table = three_towers()
    assert table.whole.activity == "side-by-side"
    assert len({each.tops[0] for each in each_game(table, "scene")}) == 3
    for seat in (1, 4, 5, 6):  # all in one instant, and so only the last two are level
        table.right(seat)
    table.wait(300 * MS)
    assert each_game(table, "counts") == [{1: 2, 2: 1}, {3: 1, 4: 2}, {5: 1, 6: 1}]
    assert [each.certainty for each in each_game(table, "finish")] == ["certain"] * 2 + [
        "too-close"
    ]
    table.hold(3, 3 * SECOND)
    table.wait(3 * SECOND)
    assert each_game(table, "phase") == ["open", "paused", "open"]
    assert each_game(table, "tie") == [None, None, "move"]


def test_a_pad_that_is_unheard_casts_doubt_on_its_own_game_alone():
    table = three_towers()
    table.unplug[2]()
    for seat in (1, 3):
        table.right(seat, 200 * MS)
    table.wait(600 * MS)
    assert [table.seen_by(seat).finish.doubted for seat in (1, 3)] == [(2,), ()]


def test_all_three_are_resumed_after_a_kill_and_played_to_their_ends(tmp_path):
    command = [sys.executable, "-m", "tests.table.side_by_side", tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as host:
        host.stdin.write("\n" * 8)
        host.stdin.flush()
        *_, last = (json.loads(host.stdout.readline()) for _ in range(9))
        host.kill()
    assert last == [{"1": 4, "2": 1}, {"3": 1, "4": 4}, {"5": 3, "6": 1}]

    table = started_on(tmp_path, [f"pad{seat}" for seat in range(1, 7)])
    table.choose("resume")
    assert each_game(table, "phase") == ["paused"] * 3
    assert json.loads(json.dumps(each_game(table, "counts"))) == last
    for seat in (2, 3, 6):  # Each pad works its own game's menu.
        table.read(Viewer("screen", seat))
        table.press(seat, 0)
    [activity] = table.station.table.root.staged
    for _ in range(40):
        table.wait(3 * SECOND)
        for seat in (2, 3, 6):
            if (game := table.seen_by(seat)) and game.moves.get(seat):
                table.right(seat)
    assert (sorted(activity.winners), activity.staged) == ([2, 3, 6], [])
    with closing(Journal(tmp_path)) as journal:
        journal.append(*table.commits)
    with open_archive(tmp_path) as archive:
        piles = [[(p.seat, p.count) for p in game.players] for game in archive.games(Scope())]
    assert piles == [[(6, 27), (5, 3)], [(3, 26), (4, 4)], [(2, 26), (1, 4)]]


def test_giving_up_the_offer_gives_up_all_three(tmp_path):
    again = after_a_power_cut(three_towers(), tmp_path, resume=False)
    again.choose("discard", "sure")
    told(tmp_path, again)
    with open_archive(tmp_path) as archive:
        assert [game.state for game in archive.games(Scope())] == ["abandoned"] * 3


@pytest.fixture
def example(monkeypatch):
    """A table of two that has been given the activity of docs/development.md."""
    manual = (ROOT / "docs/development.md").read_text("utf-8")
    module, line = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    names = {"Listing": type(LISTING)}
    exec(module, names)
    for name, listing in eval(f"{{{line}}}", names).items():
        monkeypatch.setitem(GAMES, name, listing)
    table = SimulatedTable(2, game=None)
    assert "Ten presses" in table.drawn()["regions"]["panel"]
    table.choose("start:ten")
    return table


def presses(table, seat, count):
    for _ in range(count):
        table.press(seat, 0)
        table.wait(200 * MS)


def test_the_manuals_activity_is_played_undone_resumed_and_kept(example, tmp_path):
    presses(example, 1, 3)
    presses(example, 2, 9)
    example.referee("undo")
    assert "Fox 3, Whale 8" in example.drawn()["regions"]["panel"]
    example.station.send(Choose("quit", Viewer("phone", 1)))
    table = after_a_power_cut(example, tmp_path)
    presses(table, 2, 2)
    assert table.station.table.finished
    game, _replay = told(tmp_path, table)
    assert [(each.name, each.count) for each in game.players] == [("Whale", 10), ("Fox", 3)]
    table.choose("quit")
    assert table.whole.screen == "lobby"
