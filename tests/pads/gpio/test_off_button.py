import threading
import time
from unittest import mock

import pytest
from gpiozero.pins.mock import MockPin

from firstpress.pads.gpio import off_button, pins

HOLD_S = 0.3


class StuckPin(MockPin):
    def _get_state(self):
        return False


@pytest.fixture(autouse=True)
def _on_a_pi(monkeypatch):
    monkeypatch.setattr(pins, "on_a_pi", lambda: True)
    monkeypatch.setattr(off_button, "HOLD_S", HOLD_S)


def test_a_long_press_counts_once_and_a_tap_not_at_all(factory):
    held = threading.Semaphore(0)
    with off_button.off_button(held.release, pytest.fail):
        pin = factory.pin(off_button.GPIO)
        pin.drive_low()
        pin.drive_high()
        assert not held.acquire(timeout=2 * HOLD_S)
        pin.drive_low()
        assert held.acquire(timeout=30)
        assert not held.acquire(timeout=2 * HOLD_S)


def test_a_button_that_is_stuck_from_the_start_switches_nothing_off(factory):
    factory.pin(off_button.GPIO, pin_class=StuckPin)
    held = mock.Mock()
    with off_button.off_button(held, pytest.fail):
        assert not factory.pin(off_button.GPIO).state
        time.sleep(3 * HOLD_S)
    held.assert_not_called()


def test_a_pin_that_cannot_be_opened_leaves_the_table_running(monkeypatch):
    monkeypatch.setattr(pins, "_lgpio_factory", mock.Mock(side_effect=Exception("busy")))
    troubles = []
    with off_button.off_button(pytest.fail, troubles.append):
        (trouble,) = troubles
    assert "can't open GPIO 3 (busy)" in trouble
    assert "from the lobby" in trouble
