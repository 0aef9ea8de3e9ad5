"""Signs, badges and hints are there, and cover nothing that a player needs."""

import math

import pytest

from firstpress.system import catalogues
from firstpress.table import inputs as m
from firstpress.table.hearing import Hearing
from firstpress.table.seats import Viewer
from firstpress.web.live import pages
from firstpress.web.live.keys import BLOCKS
from tests.family import Family
from tests.rigs import SimulatedTable
from tests.web import gallery
from tests.web.screen import PHONE
from tests.web.test_layout import GAMES, MEASURE, OVERFLOW, clear_of, disc


def blank(page, url, kind):
    page.route("**/screen.js", lambda route: route.abort())
    page.route(url, lambda route: route.fulfill(body=pages.page(kind), content_type="text/html"))
    page.goto(url)
    page.evaluate("document.fonts.load('1em Fredoka')")
    return page


def apart(a, b):
    across = a["right"] <= b["left"] or b["right"] <= a["left"]
    return across or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


@pytest.mark.slow
def test_the_request_for_a_click_has_a_strip_of_its_own(screen, stocked):
    page = blank(screen.page, stocked, "screen")
    page.evaluate("document.body.classList.add('hushed')")
    regions = SimulatedTable(game=None).drawn()["regions"]
    [sign], [frame] = page.evaluate(MEASURE, [regions, ["#hushed", "main"]])
    screen.shot("hushed")
    assert frame["bottom"] - 0.5 <= sign["top"] < sign["bottom"] <= 720


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fi", "fr"])
def test_what_the_table_lacks_to_listen_covers_no_button_name_or_card(screen, stocked, language):
    catalogues.speak(language)
    page = blank(screen.page, stocked, "screen")
    fault = f"there is no tokenizer.json in /home/{gallery.LONG_NAMES[1]}/Downloads/whisper-base"
    selectors = [
        "#ear p, .lack",
        "#panel button, #panel li, .plate > *",
        ".spot > circle:first-child",
    ]

    def check(where):
        for hearing in (Hearing("denied"), Hearing("open", "failed", fault=fault)):
            table.station.send(m.Supply(hearing))
            [sign], boxes, cards = page.evaluate(MEASURE, [table.drawn()["regions"], selectors])
            assert all(apart(sign, box) and box["bottom"] <= 720 for box in boxes), where
            assert page.evaluate(OVERFLOW) == [], where
            assert all(clear_of(sign, *disc(card)) for card in cards), where

    for seats in (2, 4, 6, 8):
        table = Family(seats, None, names=gallery.LONG_NAMES, style="hear", explain=True)
        for game in GAMES:
            table.choose(f"start:{game}")
            check((game, seats, "explained"))
            if (game, seats) == ("tower", 8):
                screen.shot(f"lack-{language}")
            table.choose("go")
            check((game, seats, "counted down"))
            table.next_deal()
            check((game, seats, "played"))
            table.choose("pause", "quit")


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, {"width": 740, "height": 360}], ids=str)
def test_a_rivals_badge_on_a_phone_lies_on_no_cards_face(screen, stocked, size):
    page = blank(screen.page, stocked, "phone")
    page.set_viewport_size(size)
    selectors = [".held circle.owner", ".held circle.paper:not(.owner)"]
    for game in ("hot-potato", "poisoned-gift"):
        for seats, shown in ((3, "card"), (4, "card"), (8, "card"), (3, "cards"), (8, "cards")):
            regions = Family(seats, game, phones_show=shown).drawn(Viewer("phone", 1))["regions"]
            badges, faces = page.evaluate(MEASURE, [regions, selectors])
            if (seats, shown) == (4, "card"):
                screen.shot(f"badges-{game}-{size['width']}")
            assert len(badges) == seats - 1
            for x, y, radius in map(disc, badges):
                assert min(x, y) >= radius, (game, seats, shown)
                gaps = (math.dist((x, y), it[:2]) - it[2] for it in map(disc, faces))
                assert min(gaps) >= radius, (game, seats, shown)


def at_the_keys(game, *others):
    table = SimulatedTable(0, game=None)
    for block in list(BLOCKS)[:3]:
        table.station.send(m.Sit(block))
    table.choose(*others, f"start:{game}")
    table.next_deal()
    return table


@pytest.mark.parametrize("game", ["tower", "catch-them-all", "hot-potato", "triplet"])
def test_the_banner_tells_those_at_the_keys_what_to_press(game):
    assert "With keys" in at_the_keys(game).drawn()["regions"]["banner"]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fi", "fr"])
def test_the_hints_for_keys_and_for_touch_fit_the_banner_together(screen, stocked, language):
    catalogues.speak(language)
    page = blank(screen.page, stocked, "screen")
    for game in ("tower", "hot-potato", "poisoned-gift", "triplet", "catch-them-all"):
        regions = at_the_keys(game, "join", "join").drawn()["regions"]
        [words], cards = page.evaluate(
            MEASURE, [regions, ["#banner p", ".spot > circle:first-child"]]
        )
        screen.shot(f"hints-{language}")
        assert (page.evaluate(OVERFLOW), words["top"] >= 0) == ([], True), game
        assert all(clear_of(words, *disc(card)) for card in cards), game
