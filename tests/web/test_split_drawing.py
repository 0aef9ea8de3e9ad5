import asyncio
import html
import json
import re
from random import Random

import msgspec
import pytest

from firstpress.games.split.halves import HALVES, spoken
from firstpress.table import messages as m
from firstpress.table.split.requests import Make, Pick, Request
from firstpress.web import pages
from tests.command import serving
from tests.games.split.playing import as_offered, at_random, match, position, with_other_secrets
from tests.table.split_table import SplitTable
from tests.web.phone import Wire, with_phones


def phone(table, seat):
    return pages.phone(table.whole, table.whole.seats[seat].device)


def requests(drawn):
    sent = [json.loads(html.unescape(each)) for each in re.findall("data-send='(.*?)'", drawn)]
    return [each["request"] for each in sent if each["do"] == "ask"]


def offered(drawn):
    asked = [msgspec.convert(request, Request) for request in requests(drawn)]
    moves = [request.move for request in asked if isinstance(request, Make)]
    return {as_offered(move) for move in moves}


def test_a_phone_has_a_button_for_each_legal_move_and_no_other():
    table, phases = SplitTable(phones=2), set()
    while (game := table.game).phase != "over":
        phases.add(game.phase)
        for seat in game.hands:
            assert offered(phone(table, seat)["regions"]["phone"]) == set(game.moves(seat))
        table.make(at_random(game.view(game.turn), table.rng), phone=game.turn)
    assert phases >= {"penalise", "extra", "swap", "scored"}


def test_no_byte_for_any_viewer_depends_on_what_it_must_not_know():
    table, rng, stages = SplitTable(pads=1, phones=2), Random(1), set()

    def check():
        game, stage = table.game, table.split.stage
        stages.add(stage)
        for may_know, message in (
            (1 if stage == "shared" else None, lambda: pages.screen(table.whole)),
            (None, lambda: pages.referee(table.whole)),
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
            table.ask(Pick(0))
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
                wanted = (r for r in requests(drew) if r.get("move", {}).get("move") == kind)
                await ana.send("ask", request=next(wanted))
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
    table.ask(Pick(0))
    assert reason in pages.screen(table.whole)["regions"]["panel"]


def test_the_table_says_whose_values_the_sheet_has():
    table = SplitTable(phones=2)
    assert "house values" in pages.screen(table.whole)["regions"]["panel"]
    own = msgspec.structs.replace(table.game.sheet, house=False)
    table.game = msgspec.structs.replace(table.game, sheet=own)
    assert "house values" not in pages.screen(table.whole)["regions"]["panel"]


def test_a_name_is_never_markup():
    table = SplitTable(phones=1, start=False)
    table.station.send(m.Sit("phone:x", label="<i>Bo"))
    table.choose("start:split", "oldest:1")
    table.make(table.good_move(), phone=2)
    for message in (pages.screen(table.whole), pages.referee(table.whole), phone(table, 1)):
        assert "&lt;i&gt;Bo" in json.dumps(message)
        assert "<i>Bo" not in json.dumps(message)
