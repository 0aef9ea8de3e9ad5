"""Whatever a teacher chooses and the pads do, in any order, the table answers and can be drawn."""

from random import Random

import msgspec
import pytest

from firstpress.activities.classroom import Enter
from firstpress.activities.lobby import Start
from firstpress.activities.register.competition import Competition
from firstpress.activities.register.plan import FORMATS, QUIZ
from firstpress.records.report import tables
from firstpress.table import inputs as m
from firstpress.table.seats import REFEREE
from firstpress.units import MS, SECOND
from tests.rigs import after_a_power_cut
from tests.school import School


def meddle(table, rng, rough):
    view, dice = table.station.view(REFEREE), rng.random()
    racers = [s for s, moves in view["play"].moves.items() if moves] if view["play"] else []
    racers = [s for s in racers if view.seats[s].device == f"pad{s}" and s in table.unplug]
    if dice < 0.75 and view.screen == "play" and view["play"].phase != "open":
        table.wait(2 * SECOND)
    elif dice < 0.75 and racers and view["play"].phase == "open":
        table.right(rng.choice(racers), after_ns=200 * MS)
    elif dice < 0.3 and view.activity == QUIZ:
        table.choose(next(k for k in ("end", "pause", "quit", "back") if k in view.menu.items))
    elif dice < 0.6:
        table.choose(view.menu.grid[0][0].key)
    elif dice < 0.8:
        table.choose(rng.choice(list(table.whole.menu.items)))
    elif dice < 0.86:
        table.referee(rng.choice(("right", "wrong", "next", "undo", "pause")))
    elif dice < 0.88 and view.menu.fields:
        table.station.send(m.Write(view.menu.fields[0].key, rng.choice(("Aino", "1", " "))))
    elif dice < 0.9 and rough and table.unplug:
        table.unplug.pop(rng.choice(list(table.unplug)))()
    else:
        table.press(rng.choice(list(table.pads)), 0)
    table.wait(rng.choice((10 * MS, SECOND)))


ON_PADS = [form for form in FORMATS if form != "lesson"]  # A lesson needs the pupils' own devices.


@pytest.mark.parametrize(("form", "game"), list(zip(ON_PADS, [QUIZ, "duel"] * 2, strict=True)))
def test_no_order_of_events_breaks_a_competition(tmp_path, form, game):
    rng = Random(form)
    table = School(4, pace="fast").enter(7, format=form, game=game, questions=1)
    start, most_heats = table.competition, 0
    for step in range(150):
        if table.whole.activity == "lobby":
            table.station.send(Start("class"))
            table.station.send(Enter(start))
        if step % 50 == 49 and table.commits[-1].saved:
            table = after_a_power_cut(table, tmp_path / str(step))
        meddle(table, rng, rough=step > 100)  # A relay goes no further without its pads.
        assert any(table.drawn()["regions"][name] for name in ("panel", "banner"))
        assert table.drawn(REFEREE)["regions"]["ruling"]
        if (own := table.whole["classroom"]) and own.schedule:
            start, played = own.schedule.competition, own.schedule.draw.played
            assert msgspec.json.decode(msgspec.json.encode(start), type=Competition) == start
            assert len(played) == len(start.bouts)
            most_heats = max(most_heats, len(played))
        if start.bouts:
            rights = sum(each.right for heat in start.bouts for each in heat.chances)
            report = {name: columns(rows) for name, rows in tables(start).items()}
            assert sum(filter(None, report["Pupils"]["Right"])) == rights
            assert sum(report["Heats"]["Right"]) == rights
            assert sum(report["Pupils"]["Heats"]) == len(report["Heats"]["Pupil"])
    assert most_heats


def columns(rows):
    return {heading: cells for heading, *cells in zip(*rows, strict=True)}
