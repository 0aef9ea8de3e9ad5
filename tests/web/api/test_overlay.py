"""The overlay, and another site's page, in a browser."""

import io
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from PIL import Image
from playwright.sync_api import expect

from firstpress.units import MS, SECOND
from tests.activities.quiz.quiz_table import QuizTable
from tests.needs import ROOT
from tests.rigs import SimulatedTable
from tests.web.api.following import ask
from tests.web.simulated_site import showing

pytestmark = pytest.mark.slow


def test_it_shows_the_race_and_the_scores_over_nothing(screen, tmp_path):
    page, table = screen.page, QuizTable(8).rename("<b>Ann</b>", "W" * 40, "Anna-Maria")
    with showing(table, tmp_path) as (url, act):
        page.goto(f"{url}overlay")
        act(lambda: (table.choose("arm"), table.buzz(2, 1, 5, 3, 4)))
        expect(page.locator(".pressed li")).to_have_text(
            ["W" * 40, "<b>Ann</b>", "Lion", "Anna-Maria"]
        )
        act(lambda: table.rule("right"))
        expect(page.locator(".counts b")).to_have_text(["1", *"0000000"])
        path = ROOT / "build/screenshots/overlay.png"
        picture = Image.open(io.BytesIO(page.screenshot(path=path, omit_background=True)))
        assert picture.getchannel("A").getbbox()[1] > picture.height * 0.6
        for box in (each.bounding_box() for each in page.locator("li").all()):
            assert 0 <= box["x"] < box["x"] + box["width"] <= picture.width
        assert page.locator("button, a, input").count() == table.station.context.screens == 0
        act(lambda: (table.choose("next", "arm"), [table.press(s, 0, MS) for s in (1, 2)]))
        act(lambda: table.wait(SECOND))
        expect(page.locator(".doubt")).to_have_text("Too close to call!")
        assert page.locator(".first").count() == 0


def test_a_page_of_another_origin_gets_nowhere(browser, tmp_path):
    other = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=other.serve_forever, daemon=True).start()
    with (
        other,
        showing(SimulatedTable(game=None), tmp_path) as (url, _),
        browser.new_page() as page,
    ):
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        got = page.evaluate(
            """async (api) => {
                const body = JSON.stringify({do: "start", game: "buzzer"});
                const tries = await Promise.allSettled([
                    fetch(api + "commands", {method: "POST", mode: "no-cors", body}),
                    fetch(api + "state"),
                    new Promise((onmessage, onerror) =>
                        Object.assign(new EventSource(api + "events"), {onmessage, onerror})),
                ]);
                return tries.map((each) => each.status);
            }""",
            f"{url}api/v1/",
        )
        other.shutdown()
        assert (got[1:], ask(url, "state")[1]["activity"]) == (["rejected"] * 2, "lobby")
