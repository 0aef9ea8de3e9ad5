from random import Random

import pytest

from firstpress.cards.deck import classic
from firstpress.games.dobble import MINIGAMES
from firstpress.games.quiz.questions import Question
from firstpress.pads.virtual.bus import VirtualBus
from firstpress.records.archive import Scope, open_archive
from firstpress.settings import Settings
from firstpress.simulation.table import Simulation
from firstpress.table import inputs as m
from firstpress.timing.verdict import precedes
from firstpress.units import MS, SECOND, US
from firstpress.web.history import axes
from tests.activities.quiz.quiz_table import QuizTable
from tests.activities.split.split_table import SplitTable
from tests.records.journal.database import script
from tests.records.past import named, played, told, write
from tests.rigs import SimulatedTable


def story(replay):
    return [step.kind + "*" * step.undone for step in replay.steps]


def figures(game):
    return {player.name: (player.count, player.rights, player.misses) for player in game.players}


@pytest.mark.parametrize("name", [name for name, game in MINIGAMES.items() if game.rivals])
def test_a_replay_shows_each_claims_cards_and_ends_as_the_game_did(tmp_path, name):
    simulation = Simulation(classic(), 3, Settings(explain=False, cards=12))
    simulation.station.add_bots(3)
    result = simulation.play(name)["play"]
    game, replay = told(tmp_path, simulation)
    moves = [step for step in replay.steps if step.kind == "move"]
    assert all(step.cards[1:] and all(step.symbol in c for c in step.cards) for step in moves)
    assert moves[-1].counts == result.counts == {p.seat: p.count for p in game.players}
    assert [p.seat for p in game.players] == [seat for place in result.places for seat in place]


def test_a_replay_needs_neither_the_settings_nor_a_game_that_still_exists(tmp_path):
    _, before = told(tmp_path, played("Ada", "Ben"))
    script(
        tmp_path,
        "UPDATE records SET body = body_of(json_set(json_of(body), '$.settings', 'other'));"
        "UPDATE games SET game = 'no-more'",
    )
    with open_archive(tmp_path) as archive:
        assert archive.replay(1)[1] == before
    assert [step.counts for step in before.steps[:3]] == [{1: n, 2: 1} for n in (1, 2, 3)]


def test_reaction_times_count_from_the_deal_also_for_the_runner_up(tmp_path):
    game, _ = told(tmp_path, played("Ada", "Ben", after_ms=500))
    ada, ben = game.players
    times = (ada.best_ns, ada.mean_ns, ben.best_ns)
    assert times == pytest.approx((800 * MS, 1050 * MS, 1340 * MS), abs=3 * MS)


def test_an_undo_takes_back_the_move_and_the_result_that_it_led_to(tmp_path):
    table = named("Ada", "Ben", cards=3)
    table.win(1)
    table.station.send(m.Undo())
    table.next_deal()
    game, _ = told(tmp_path / "midway", table)
    assert (game.state, figures(game)["Ada"]) == ("unfinished", (1, 0, 0))
    table.win(2)
    game, replay = told(tmp_path, table)
    assert story(replay) == ["start", "move*", "end*", "undo", "move", "end"]
    assert figures(game) == {"Ben": (2, 1, 0), "Ada": (1, 0, 0)}


def test_undoing_a_wrong_call_leaves_the_move_before_it(tmp_path):
    table = named("Ada", "Ben", style="referee")
    for seat, ruling in ((1, "right"), (2, "wrong")):
        missed = (table.centre, table.top(seat))
        table.press(seat, 0)
        table.wait(300 * MS)
        table.referee(ruling)
        table.next_deal()
    table.referee("undo")
    table.station.send(m.Quit())
    game, replay = told(tmp_path, table)
    assert story(replay) == ["start", "move", "miss*", "undo", "abandoned"]
    assert replay.steps[2].cards == missed
    assert (game.state, figures(game)) == ("abandoned", {"Ada": (2, 1, 0), "Ben": (1, 0, 0)})


def test_late_evidence_is_a_correction_and_no_undo(tmp_path):
    table = named("Ada", "Ben")
    table.pads[1].stall(700 * MS)
    table.right(1)
    table.right(2, 10 * MS)
    table.wait(2 * SECOND)
    _, replay = told(tmp_path, table)
    assert story(replay) == ["start", "move*", "correction", "move"]
    _, first, why, second = replay.steps
    assert (first.seat, second.seat, list(second.race.presses)) == (2, 1, [1, 2])
    assert "Ada couldn't be heard" in first.text
    assert "by Ada arrived late" in why.text


def test_a_level_race_is_followed_by_its_duel_and_the_move_that_this_earns(tmp_path):
    table = named("Ada", "Ben")
    table.right(1)
    table.win(2)
    table.win(2)
    _, replay = told(tmp_path, table)
    assert story(replay) == ["start", "level", "move", "award"]
    assert replay.steps[2].text.startswith("Duel: Ben found")
    assert [step.counts[2] for step in replay.steps] == [1, 1, 1, 2]


def test_a_buzzer_race_is_one_step_and_knows_a_latecomer(tmp_path):
    table = named("Ada", "Ben", game=None)
    table.choose("start:buzzer")
    for first, second in ((1, 2), (2, 1)):
        table.wait(4 * SECOND)
        table.press(first, 0)
        table.press(second, 0, 200 * MS)
        table.wait(SECOND)
        table.station.send(m.Sit("touch:1", label="Cem"))
    game, replay = told(tmp_path, table)
    assert [step.text for step in replay.steps[1:]] == [
        "Ada pressed first.",
        "Cem joined.",
        "Ben pressed first.",
    ]
    assert replay.steps[1].race.margins[2].gap_ns == pytest.approx(200 * MS, abs=3 * MS)
    assert [player.name for player in game.players] == ["Ada", "Ben", "Cem"]


def test_a_quiz_has_its_photo_finishes_and_counts_no_answer_that_was_undone(tmp_path):
    table = QuizTable(questions=[Question("Of Peru?", "Lima")])
    table.choose("arm")
    table.wait(SECOND)
    table.buzz(2, 3, 1)
    for button in ("wrong", "right", "undo", "wrong"):
        table.rule(button)
    game, replay = told(tmp_path, table)
    races = [(step.text, list(step.race.presses)) for step in replay.steps if step.race]
    assert races[:2] == [("Whale pressed first.", [2, 3, 1]), ("Frog was next.", [3, 1])]
    assert [step.text for step in replay.steps if step.undone] == ["Frog is right."]
    assert [(p.rights, p.misses) for p in game.players] == [(0, 0), (0, 1), (0, 1)]


def test_a_move_of_split_that_was_taken_back_is_marked(tmp_path):
    table = SplitTable(phones=2)
    for _ in range(2):
        table.make(table.good_move(), table.game.turn)
    table.referee("undo")
    assert story(told(tmp_path, table)[1]) == ["start", "event", "event", "event*", "undo"]


def test_a_race_by_frames_is_replayed_with_bars_as_narrow_as_its_margin(tmp_path):
    table = SimulatedTable(2, buses=dict.fromkeys((1, 2), VirtualBus("1", Random(1))))
    table.right(1)
    table.right(2, 25 * US)
    table.wait(SECOND)
    race = told(tmp_path, table)[1].steps[1].race
    lead, bar = axes.intervals(race).values()
    assert race.margins[2].by_frames
    assert -10 * US < lead.earliest_ns < lead.latest_ns < bar.earliest_ns < bar.latest_ns < 35 * US


@pytest.mark.parametrize("wired", [(), (1, 2), (1, 2, 3)])
@pytest.mark.parametrize("gap_ns", [0, 20 * US, 5 * MS])
def test_bars_overlap_exactly_where_the_order_is_not_certain(tmp_path, wired, gap_ns):
    table = named("Ada", "Ben", "Cem")
    if wired:
        table.wire_up(wired)
        table.wait(8 * SECOND)
    for seat, after_ns in ((1, 0), (2, gap_ns), (3, 200 * MS)):
        table.right(seat, after_ns)
    table.wait(SECOND)
    race = told(tmp_path, table)[1].steps[1].race
    whole, close_up = axes.pictures(race)
    (leader, lead), (second, bar), (_, last) = whole.lanes.items()
    apart = gap_ns > (0 if wired else MS)
    assert precedes(race.presses[leader], race.presses[second]) == apart
    assert (bar.earliest_ns > lead.latest_ns, race.margins[second].by_wire) == (apart, bool(wired))
    assert (bar.latest_ns - bar.earliest_ns < 5 * US) == bool(wired)
    assert last.earliest_ns - lead.latest_ns < 200 * MS < last.latest_ns - lead.earliest_ns
    assert list(close_up.lanes) == [leader, second]


def test_bests_go_by_name_and_keep_classes_bots_and_simulations_apart(tmp_path):
    taken_over = named("Ada", "Ben", cards=4)
    taken_over.wait(2 * SECOND)
    taken_over.win(1)
    taken_over.station.send(m.AddBot("hard", 1))
    taken_over.until("over")
    slow, fast = played("Ada", "Ben", after_ms=600), played("Ada", "Cem", after_ms=100)
    write(tmp_path, slow, fast, played("Ada", "", event="4b"), taken_over)
    write(tmp_path, played("Ada", "Dot"), simulated=True)
    with open_archive(tmp_path) as archive:
        bests = archive.bests(Scope())
    assert [(best.group, best.event, best.name, best.games) for best in bests] == [
        ("player", None, "Ada", 3),
        ("player", None, "Ben", 2),
        ("player", None, "Cem", 1),
        ("player", "4b", "Ada", 1),
        ("seat", "4b", "Whale", 1),
        ("bot", None, "hard bot", 1),
        ("simulated", None, "Ada", 1),
        ("simulated", None, "Dot", 1),
    ]
    assert [best.wins for best in bests[:3]] == [2, 0, 0]
    mean_ms = (900 + 1300 + 400 + 1300 + 2300) / 5
    assert (bests[0].best_in, bests[0].rights) == (2, 5)
    assert (bests[0].best_ns, bests[0].mean_ns) == pytest.approx((400 * MS, mean_ms * MS), rel=0.01)
