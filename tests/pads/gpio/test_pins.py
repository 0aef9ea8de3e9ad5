import sys
from types import ModuleType, SimpleNamespace
from unittest import mock

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from firstpress.errors import Refusal
from firstpress.pads.gpio import pins
from firstpress.pads.scheduler import host_ns


@pytest.fixture
def pi(monkeypatch, tmp_path):
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    monkeypatch.setattr(pins, "_MODEL", tmp_path / "model")
    monkeypatch.delitem(sys.modules, "gpiozero.pins.lgpio", raising=False)
    MockFactory().reset()  # Mock pins outlive their factory.


def use_pins(monkeypatch, pin_class=MockPin):
    factory = MockFactory(pin_class=pin_class)
    monkeypatch.setattr(pins, "_lgpio_factory", lambda: factory)
    return factory


def test_the_pin_pulls_low_inside_the_span_and_never_drives_high(pi, monkeypatch):
    changes = []

    class Watched(MockPin):
        def _change_state(self, value):
            changes.append((host_ns(), self.function, bool(value)))
            return super()._change_state(value)

    factory = use_pins(monkeypatch, Watched)
    with pins.sync_pin("auto", pytest.fail) as pin:
        changes.clear()
        span = pin.fall()
        assert (factory.pin(17).function, factory.pin(17).pull) == ("input", "up")
    assert {level for _, function, level in changes if function == "output"} == {False}
    assert span.earliest_ns <= changes[0][0] <= span.latest_ns


def test_elsewhere_no_pin_is_touched(monkeypatch, tmp_path):
    monkeypatch.setattr(pins, "_MODEL", tmp_path / "absent")
    with pins.sync_pin("auto", pytest.fail) as pin:
        assert pin is None


def fails_with(fix):
    """The automatic choice says so and goes on with no pin. A named pin is refused."""
    troubles = []
    with pins.sync_pin("auto", troubles.append) as pin:
        assert pin is None
    [trouble] = troubles
    assert fix in trouble
    with pytest.raises(Refusal, match=fix), pins.sync_pin(17, pytest.fail):
        pass


@pytest.mark.parametrize("lgpio", [None, ModuleType("lgpio")], ids=["missing", "empty"])
def test_without_lgpio_there_is_no_fallback_to_mock_pins(pi, monkeypatch, lgpio):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    fails_with("sudo apt install python3-lgpio")


def test_a_chip_that_cannot_be_opened_names_the_fix(pi, monkeypatch):
    factory = mock.Mock(side_effect=Exception("can not open gpiochip"))
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=factory))
    fails_with("join the group 'gpio'")


@pytest.mark.parametrize(("level", "word"), [(False, "low"), (True, "high")])
def test_a_pin_that_never_reads_names_the_fix(pi, monkeypatch, level, word):
    use_pins(monkeypatch, type("Dead", (MockPin,), {"_get_state": lambda self: level}))
    fails_with(f"always reads {word}: look for a short")


def test_a_pin_that_fails_in_mid_game_is_reported_once(pi, monkeypatch):
    factory, troubles = use_pins(monkeypatch), []
    with pins.sync_pin(17, troubles.append) as pin:
        monkeypatch.setattr(
            factory.pin(17), "output_with_state", mock.Mock(side_effect=OSError("x"))
        )
        pin.fall()
        pin.fall()
    assert troubles == ["GPIO 17 has stopped working (x)"]
