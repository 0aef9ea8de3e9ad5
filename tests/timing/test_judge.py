"""A pad that lost data is doubted in the same way in every race, also if it then presses."""

import pytest

from firstpress.timing.races import Races
from firstpress.units import MS, SECOND
from tests.activities.quiz.quiz_table import QuizTable
from tests.rigs import SimulatedTable


def dobble():
    table = SimulatedTable(3)
    return table, table.right, lambda: table.view.finish


def buzzers():
    table = SimulatedTable(3, game=None)
    table.choose("start:buzzer")
    return table, lambda seat, ns: table.press(seat, 0, ns), lambda: table.whole["buzzer"].race


def quiz(**options):
    table = QuizTable(3, **options)
    table.choose("arm")
    return table, lambda seat, ns: table.press(seat, 0, ns), lambda: table.it.finish


def go_blind(table, seat):
    table.wait(SECOND)
    table.station.arbiter.pads[f"pad{seat}"].go_blind(table.time.now_ns())


@pytest.mark.parametrize("race", [dobble, buzzers, quiz])
@pytest.mark.parametrize(
    ("presses", "certainty", "doubted"),
    [
        ({1: 0}, "unconfirmed", (2,)),
        ({1: 0, 2: 30}, "unconfirmed", (2,)),
        ({1: 0, 2: 0}, "too-close", (2,)),
        ({2: 0, 1: 30}, "certain", ()),
    ],
    ids=["silent", "behind", "level", "first"],
)
def test_every_pad_but_a_lone_leader_must_vouch(race, presses, certainty, doubted):
    table, press, finish = race()
    go_blind(table, 2)
    for seat, after_ms in presses.items():
        press(seat, (100 + after_ms) * MS)
    table.wait(500 * MS)
    assert (finish().certainty, finish().doubted) == (certainty, doubted)


@pytest.mark.parametrize(("false_starts", "doubted"), [(True, ()), (False, (2,))])
def test_where_players_may_interrupt_pads_vouch_for_the_reading_too(false_starts, doubted):
    table = QuizTable(3, false_starts=false_starts)
    go_blind(table, 2)
    table.wait(SECOND)
    table.choose("arm")
    table.buzz(1)
    assert table.it.finish.doubted == doubted


def test_the_command_doubts_a_pad_that_is_behind():
    table, closed = SimulatedTable(2, game=None), []
    arbiter = table.station.arbiter
    arbiter.witness = closed.append
    go_blind(table, 2)
    table.press(1, 3, 100 * MS)
    table.press(2, 3, 130 * MS)
    table.wait(SECOND)
    arbiter.close = lambda now_ns: closed
    [race] = Races(arbiter).step(["pad1", "pad2"], table.time.now_ns())
    assert (race.verdict.certainty, race.verdict.unheard) == ("unconfirmed", ("pad2",))
