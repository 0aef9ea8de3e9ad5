"""A table on imitations of macOS and Windows. Neither real system has been tried."""

import signal
import sys
from unittest import mock

import pytest
import serial
from playwright.sync_api import expect

from firstpress.errors import Refusal
from firstpress.pads.ports import open_port
from tests.command import running, serving


def on(system):
    return (sys.executable, "-m", "tests.other_systems", system)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_a_pad_and_bots_play_with_no_gpio(screen, tmp_path, serial_pads, system):
    flags = ("--bots", 3, *serial_pads.add(1))
    with serving(tmp_path, *flags, settings={"pace": "fast"}, command=on(system)) as url:
        screen.open(url)
        expect(screen.page.get_by_text("1 pad plugged in")).to_be_visible()
        serial_pads.press((0, 0, 0))
        screen.seated(4)
        screen.dobble("Tower")
        screen.until("open")
        screen.until("highlight")  # which only a bot's press can have brought about


def test_ctrl_c_ends_a_command_cleanly_on_windows(serial_pads):
    with running("race", *serial_pads.add(1), command=on("win32")) as race:
        race.err.next("is ready")
        race.send_signal(signal.SIGINT)
        assert race.wait(30) == 0


def test_a_port_that_is_taken_is_called_so_on_windows(monkeypatch):
    text = "could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)"
    monkeypatch.setattr(serial, "Serial", mock.Mock(side_effect=serial.SerialException(text)))
    with pytest.raises(Refusal, match="COM3: another program is using it"):
        open_port("COM3")
