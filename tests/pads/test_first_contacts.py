"""What the first contacts of a chatter took is given back, and the history says so."""

import pytest

from firstpress.table import inputs as m
from firstpress.units import MS, SECOND, US
from tests.activities.quiz.quiz_table import MAMMAL, QuizTable
from tests.pads.test_chatter import WAYS
from tests.rigs import SimulatedTable
from tests.table.test_inputs_in_time import told

WITHDRAWN = "A button of Fox's pad chattered, so its presses are withdrawn."

pytestmark = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


def chatter(table, seat, button, way):
    """Chatter for a second."""
    (period_us, closed_us, debounces), pad = way, table.pads[seat]
    if not debounces:
        pad._core._buttons._ms = 1
    for after_us in range(1000, 1_000_000, period_us):
        at_ns = table.time.now_ns() + after_us * US
        pad.chip.edge(at_ns, button, 0)
        pad.chip.edge(at_ns + closed_us * US, button, 1)
        table.time.at(at_ns + 100 * US, pad._run)
    table.wait(SECOND)


def story(table):
    return [
        step.seat if step.kind in ("move", "race", "miss") else step.text
        for step in told(table)[1:]
    ]


@pytest.mark.parametrize("seats", [1, 2])
def test_a_seat_in_the_lobby_and_nothing_is_chosen(way, seats):
    table = SimulatedTable(seats, game=None)
    table.station.send(m.Leave(1))
    table.read()
    before = (table.whole.screen, [*table.whole.seats])
    chatter(table, 1, 0, way)
    assert (table.whole.screen, [*table.whole.seats]) == before


def test_a_vote(way):
    table = SimulatedTable(3, game=None)
    table.choose("dobble")
    table.read()
    chatter(table, 1, 0, way)
    assert (table.whole.ready, [*table.whole.seats]) == (set(), [1, 2, 3])


def test_a_card(way):
    table = SimulatedTable(2)
    chatter(table, 1, table.right_button(1), way)
    assert (table.counts, table.view.phase) == ([1, 1], "open")
    table.win(2)
    assert table.counts == [1, 2]
    assert [step for step in story(table) if step != WITHDRAWN] == [2]
    assert [*told(table)[1].counts.values()] in ([1, 1], [1, 2])


def test_a_card_goes_to_a_rival_who_was_just_behind(way):
    table = SimulatedTable(2)
    table.right(2, 100 * MS)
    chatter(table, 1, table.right_button(1), way)
    assert table.counts == [1, 2]
    assert [step for step in story(table) if step != WITHDRAWN] == [2]


def test_a_miss_and_its_pause(way):
    table = SimulatedTable(2)
    chatter(table, 1, table.right_button(1) % 8 + 1, way)
    umpire = table.station.table.root.path()[-1].phases.umpire
    assert (umpire.chances, umpire.queue.pauses.spans) == ([], {})
    assert {*story(table)} <= {WITHDRAWN}


@pytest.mark.parametrize("seated", [True, False])
@pytest.mark.parametrize("rival", [True, False])
def test_a_race_of_the_buzzers(way, seated, rival):
    table = SimulatedTable(2, game=None)
    table.choose(*["leave:1"] * (not seated), "start:buzzer")
    if rival:
        table.press(2, 0, 100 * MS)
    chatter(table, 1, 0, way)
    buzzers = table.whole["buzzer"]
    assert (buzzers.order, bool(buzzers.locked)) == ((2,) * rival, rival)
    assert (1 in table.whole.seats) == seated
    assert [[*step.race.presses] for step in told(table) if step.race] == [[2]] * rival


@pytest.mark.parametrize("rival", [True, False])
def test_the_word(way, rival):
    table = QuizTable()
    table.choose("arm")
    if rival:
        table.press(2, 0, 100 * MS)
    chatter(table, 1, 0, way)
    assert (table.quiz.word, table.it.queue) == (2 if rival else None, ())
    table.buzz(2)
    assert [step.text for step in told(table) if step.race] == ["Whale pressed first."]


def test_a_false_start(way):
    table = QuizTable()
    chatter(table, 1, 0, way)
    assert table.it.early == ()


def test_a_choice_that_had_closed_the_question(way):
    table = QuizTable(2, MAMMAL)
    table.choose("arm")
    table.buzz(2, button=2)
    chatter(table, 1, 3, way)
    assert (table.quiz.stage, table.it.pressed) == ("open", {2})
    table.buzz(1, button=2)
    table.choose("reveal")
    assert all(table.scores)


def test_a_real_press_before_it_stands(way):
    table = QuizTable()
    table.choose("arm")
    table.buzz(1)
    chatter(table, 1, 0, way)
    assert table.quiz.word == 1
