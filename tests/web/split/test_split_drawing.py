import asyncio
import html
import json
import re
from random import Random

import msgspec
import pytest

from firstpress.games.split.halves import HALVES, spoken
from firstpress.table import inputs as m
from firstpress.table.seats import REFEREE
from firstpress.web.live import pages
from tests.activities.split.split_table import SplitTable
from tests.command import serving
from tests.games.split.playing import as_offered, at_random, match, position, with_other_secrets
from tests.web.phone import Wire, with_phones


def phone(table, seat):
    return pages.phone(table.station, table.whole.seats[seat].device)


def keys(drawn, kind=""):
    sent = re.findall(f"""class="move-{kind}[^"]*" data-send='(.*?)'""", drawn)
    return [json.loads(html.unescape(each))["key"] for each in sent]


def offered(table, seat):
    items = table.phone(seat).menu.items
    return {as_offered(items[key].about) for key in keys(phone(table, seat)["regions"]["phone"])}


def test_a_phone_has_a_button_for_each_legal_move_and_no_other():
    table, phases = SplitTable(phones=2), set()
    while (game := table.game).phase != "over":
        phases.add(game.phase)
        for seat in game.hands:
            assert offered(table, seat) == set(game.moves(seat))
        table.make(at_random(game.view(game.turn), table.rng), phone=game.turn)
    assert phases >= {"penalise", "extra", "swap", "scored"}


def test_no_byte_for_any_viewer_depends_on_what_it_must_not_know():
    table, rng, stages = SplitTable(pads=1, phones=2), Random(1), set()

    def check():
        game, stage = table.game, table.split.stage
        stages.add(stage)
        for may_know, message in (
            (1 if stage == "shared" else None, lambda: table.drawn()),
            (None, lambda: table.drawn(REFEREE)),
            (2, lambda: phone(table, 2)),
        ):
            sent = json.dumps(message())
            table.game = with_other_secrets(game, may_know, rng)
            assert json.dumps(message()) == sent
            table.game = game

    while table.game.round == 1:
        check()
        if table.split.stage == "curtain":
            table.choose("show")
            table.station.send(m.Choose(f"pick:{table.split.step}:0"))
            check()
            table.choose("pause")
            check()
            table.choose("go", "show")
        table.make(table.good_move(), phone=table.game.turn if table.game.turn > 1 else None)
    assert stages == {"curtain", "shared", "waiting", "paused"}


def named(text):
    return {half for half in HALVES if spoken(half) in text or re.search(rf'"{half}\\?"', text)}


def test_real_sockets_carry_no_half_but_the_rows_and_the_viewers_own(tmp_path):
    async def play(url):
        async with with_phones(url, "Ana", "Bo") as (host, ana, bo), Wire(url) as referee:
            await referee.connect("/referee/live")
            await host.choose("start:split")
            wires = (host, referee, ana, bo)
            for wire in wires:
                await wire.until(lambda wire=wire: "oldest" in wire.text)
                wire.heard.clear()  # of the lesson, which draws two queens
            await host.choose("oldest:2")
            for step, kind in ((1, "draw"), (2, "discard")):
                await ana.until(lambda step=step: f'data-step="{step}"' in ana.text)
                drew = ana.text
                await ana.choose(keys(drew, kind)[0])
            for wire in wires:
                await wire.until(lambda wire=wire: "discarded" in wire.text)

            def section(text, name):
                return named(re.search(f'class="in-{name}".*?</section>', text, re.S)[0])

            row, hers, his = (
                section(ana.text, "row"),
                section(drew, "hand"),
                section(bo.text, "hand"),
            )
            assert hers - his - row
            assert his - hers - row
            heard = [named("".join(wire.heard)) for wire in wires]
            assert heard == [row, set(), row | hers, row | his]

    with serving(tmp_path, "--phones", "127.0.0.1") as url:
        asyncio.run(play(url))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (position("2H", "9C", row="KS", phase="draw"), "You have no match for the king of spades."),
        (position("7H 7S", "9C"), "That would leave you nothing to discard."),
        (
            position("7C 8H", "9C", matches=[match(2, "7H 7D")]),
            "The 7 of clubs would not make that strong match stronger.",
        ),
    ],
)
def test_a_half_that_cant_be_played_says_why_on_a_phone_and_on_the_big_screen(game, reason):
    table = SplitTable(phones=2)
    table.game = game
    assert reason in phone(table, 1)["regions"]["phone"]
    table.choose("pause", "touch:1", "go", "show")
    table.choose(f"pick:{table.split.step}:0")
    assert reason in table.drawn()["regions"]["panel"]


def test_the_table_says_whose_values_the_sheet_has():
    table = SplitTable(phones=2)
    assert "house values" in table.drawn()["regions"]["panel"]
    own = msgspec.structs.replace(table.game.sheet, house=False)
    table.game = msgspec.structs.replace(table.game, sheet=own)
    assert "house values" not in table.drawn()["regions"]["panel"]


def test_a_name_is_never_markup():
    table = SplitTable(phones=1, start=False)
    table.station.send(m.Sit("phone:x", label="<i>Bo"))
    table.choose("start:split", "oldest:1")
    table.make(table.good_move(), phone=2)
    for message in (table.drawn(), table.drawn(REFEREE), phone(table, 1)):
        assert "&lt;i&gt;Bo" in json.dumps(message)
        assert "<i>Bo" not in json.dumps(message)
