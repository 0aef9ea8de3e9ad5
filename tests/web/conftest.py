import asyncio
import shutil

import pytest
from playwright.sync_api import expect

from tests import needs
from tests.rigs import SimulatedTable
from tests.web import gallery
from tests.web.screen import PHONE, Screen, chromium, running_loop
from tests.web.simulated_site import showing

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def shared_browser():
    """This process's one browser, and Playwright's loop, which is set aside until it is needed."""
    with chromium() as browser:
        needs.tool(browser, "no Chromium: install it, or run `playwright install chromium`")
        loop = asyncio.get_running_loop()
        with running_loop(None):
            yield browser, loop


@pytest.fixture
def browser(shared_browser):
    browser, loop = shared_browser
    with running_loop(loop):
        yield browser
        for context in browser.contexts:
            context.close()


@pytest.fixture
def screen(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720}, has_touch=True)
    screen = Screen(context.new_page())
    yield screen
    context.close()
    assert screen.errors == []


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    gallery.stock(folder := tmp_path_factory.mktemp("stock"))
    return folder


@pytest.fixture
def stocked(stock, tmp_path):
    """The address of a table with pads, a class and a past game."""
    shutil.copytree(stock, tmp_path, dirs_exist_ok=True)
    with showing(SimulatedTable(game=None), tmp_path) as (url, _):
        yield url


@pytest.fixture
def master(browser):
    """The quizmaster's page, on a phone."""
    master = Screen(browser.new_page(viewport=PHONE))
    yield master
    master.page.close()
    assert master.errors == []
