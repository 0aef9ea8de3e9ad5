import pytest
from playwright.sync_api import expect

from tests import needs
from tests.rigs import SimulatedTable
from tests.web import gallery
from tests.web.screen import PHONE, Screen, chromium
from tests.web.simulated_site import showing

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield needs.tool(browser, "no Chromium: install it, or run `playwright install chromium`")


@pytest.fixture
def screen(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720}, has_touch=True)
    screen = Screen(context.new_page())
    yield screen
    context.close()
    assert screen.errors == []


@pytest.fixture
def stocked(tmp_path):
    """The address of a table with pads, a class and a past game."""
    gallery.stock(tmp_path)
    with showing(SimulatedTable(game=None), tmp_path) as (url, _):
        yield url


@pytest.fixture
def master(browser):
    """The quizmaster's page, on a phone."""
    master = Screen(browser.new_page(viewport=PHONE))
    yield master
    master.page.close()
    assert master.errors == []
