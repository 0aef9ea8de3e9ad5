"""Switching off. The host's PATH holds only a stand-in for systemctl."""

import contextlib
import os
import shlex
import sys
from unittest import mock

import pytest
from playwright.sync_api import expect

from firstpress.table import inputs as m
from firstpress.units import SECOND
from hardware.pi.appliance import HERE
from tests.command import PATIENCE_S, address_in, run_table, running
from tests.rigs import SimulatedTable

# The real command on a mock Pi, whose off button is held once a file of that name appears.
ON_A_PI = """
import os, threading, time
from gpiozero.pins.mock import MockFactory
from firstpress.cli.main import main
from firstpress.pads.gpio import off_button, pins
factory = MockFactory()
pins._lgpio_factory, pins.on_a_pi, off_button.HOLD_S = lambda: factory, lambda: True, 0.1
def finger():
    while not os.path.exists("held"):
        time.sleep(0.05)
    factory.pin(off_button.GPIO).drive_low()
threading.Thread(target=finger, daemon=True).start()
raise SystemExit(main())
"""


@contextlib.contextmanager
def appliance(folder, script):
    """Serve with the flags that the Pi's service gives. Yield the process and its address."""
    (folder / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "systemctl").chmod(0o755)
    unit = (HERE / "files/firstpress.service").read_text()
    flags = shlex.split(unit.partition("firstpress run ")[2].partition(" --data-dir")[0])
    options = {"env": {**os.environ, "PATH": str(folder)}, "cwd": folder}
    command = (sys.executable, "-c", ON_A_PI)
    args = (*run_table(folder), *flags, "--sync-gpio", "none")
    with running(*args, command=command, **options) as process:
        yield process, address_in(process.out.next())


@pytest.mark.slow
def test_the_lobby_asks_first_and_then_the_host_stops_cleanly(screen, tmp_path):
    with appliance(tmp_path, 'echo "$@" >>asked; kill -TERM $PPID') as (process, url):
        screen.open(url)
        screen.shot("lobby-appliance")
        screen.click("Switch off")
        screen.until("off")
        screen.shot("switch-off")
        assert not (tmp_path / "asked").exists()
        screen.click("Switch off")
        screen.until("offline")
        assert process.wait(PATIENCE_S) == 0
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.slow
def test_the_off_button_asks_too_and_a_refusal_is_shown(screen, tmp_path):
    with appliance(tmp_path, "echo Access denied >&2; exit 1") as (_, url):
        screen.open(url)
        (tmp_path / "held").touch()
        expect(screen.page.locator("#notice")).to_have_text("Can't switch off: Access denied")


@pytest.fixture
def table():
    table = SimulatedTable(game=None)
    table.switched_off = mock.Mock()
    table.station.listen(m.SwitchOff, table.switched_off)
    return table


@pytest.mark.slow
def test_an_ordinary_table_quits_instead(screen, tmp_path):
    with running(*run_table(tmp_path)) as process:
        screen.open(address_in(process.out.next()))
        screen.click("Quit")
        expect(screen.page.get_by_role("heading")).to_have_text("Quit First Press?")
        screen.click("Quit")
        assert process.wait(PATIENCE_S) == 0
        expect(screen.page.locator("#offline")).to_be_visible()


def test_one_button_can_switch_off_but_a_stuck_one_cannot(table):
    table.station.send(m.Appliance())
    table.hold(1, 120 * SECOND)
    assert table.whole.screen == "lobby"
    for key in ("off", "sure"):
        for _ in table.whole.menu.items:
            if table.whole.cursor != key:
                table.hold(1, SECOND)
        table.switched_off.assert_not_called()
        table.hold(1, SECOND // 10)
    table.switched_off.assert_called_once()
