"""From a blank Pico to a pad, on the page of a running table."""

import asyncio
import contextlib
import threading
from concurrent.futures import Future

import pytest
from playwright.sync_api import expect

from firstpress.app import open_table
from firstpress.cards.deck import classic
from firstpress.pads.connection import Hardware
from firstpress.pads.setup import micropython
from firstpress.pads.setup.flash import files
from firstpress.records.journal.store import Journal
from firstpress.stored.settings import SettingsFile
from firstpress.web.site import Site


@pytest.fixture
def url(picos, tmp_path):
    """The table runs in this process, where the stand-ins are."""
    up, done = Future(), threading.Event()

    async def serve(journal):
        own = (SettingsFile(tmp_path), Hardware((), "none"), Site(0, tmp_path))
        async with open_table(classic(), journal, *own, print) as (_station, url):
            up.set_result(url)
            await asyncio.to_thread(done.wait)

    def run():
        with contextlib.closing(Journal(tmp_path)) as journal:
            asyncio.run(serve(journal))

    (thread := threading.Thread(target=run)).start()
    yield up.result(30)
    done.set()
    thread.join()


@pytest.mark.slow
def test_a_blank_pico_a_bare_one_and_an_old_pad_each_take_one_click(screen, picos, url):
    page, setup = screen.page, screen.page.locator("#setup")
    blank, bare, old = picos.blank("blank"), picos.attach("bare"), picos.attach("old")
    picos.start_old_firmware(old)
    screen.open(f"{url}doctor")
    expect(setup.get_by_role("button")).to_have_text(["Pico", "Pico W", "Set it up", "Update it"])
    screen.shot("pad-setup")

    (picos.site / micropython.BOARDS["pico-w"].file_name).unlink()
    setup.get_by_role("button", name="Pico W").click()
    expect(setup.get_by_role("alert")).to_contain_text("copy it onto the Pico's drive")
    for board, label in ((blank, "Pico"), (bare, "Set it up"), (old, "Update it")):
        setup.get_by_role("button", name=label, exact=True).click()
        expect(setup.get_by_role("status")).to_have_text(f"Pad {board.root.name} is ready.")
        expect(page.get_by_role("heading", name=board.root.name)).to_be_visible()
        assert board.contents() == files()
    expect(setup.get_by_role("button")).to_have_count(0)
