"""The wiring and the parts lists."""

import inspect
from collections import Counter

import pytest

from firstpress.pads.gpio import off_button
from firstpress.pads.setup import doctor
from hardware.source import circuit, enclosure, parts

pytestmark = pytest.mark.slow


def test_the_picos_header_has_its_grounds_where_the_datasheet_does():
    grounds = [pin for pin, name in enumerate(circuit.PICO, 1) if name.endswith("GND")]
    assert (len(circuit.PICO), grounds) == (40, list(range(3, 40, 5)))
    numbers = [int(name[2:]) for name in circuit.PICO if name.startswith("GP")]
    assert numbers == [*range(23), 26, 27, 28]


@pytest.mark.parametrize("build", circuit.BUILDS)
def test_no_pin_has_two_jobs(build):
    uses = Counter(wire.signal for wire in circuit.BUILDS[build] if wire.signal != "GND")
    assert max(uses.values()) == 1
    assert f"GP{circuit.PINS.MARKER}" not in uses


def test_the_sync_pin_is_one_that_bears_a_voltage_without_power():
    assert circuit.PINS.SYNC <= 25


def test_the_pins_that_prose_names_are_the_wired_ones():
    assert f"its wire to GPIO {circuit.PINS.SYNC}," in inspect.getsource(doctor)
    page = (enclosure.FOLDER / "host.md").read_text(encoding="utf-8")
    pin = circuit.PI.index(f"GPIO{off_button.GPIO}") + 1
    assert circuit.PI[pin] == "GND"
    for words in (
        f"pins {pin} and {pin + 1}",
        f"GPIO {off_button.GPIO},",
        f"{off_button.HOLD_S} s,",
    ):
        assert words in page


def test_each_leg_of_the_buffer_is_wired_once():
    assert sorted(sum(circuit.BUFFER_LEGS.values(), ())) == list(range(1, 15))


@pytest.mark.parametrize("build", circuit.BUILDS)
def test_as_many_buttons_are_bought_as_are_wired_and_have_holes(build, installed):
    installed("openscad")
    at = list(circuit.BUILDS).index(build)
    bought = {part.name[:2]: part.counts[at] for part in parts.needed() if "arcade" in part.name}
    holes = Counter(f"{hole.diameter:g}" for hole in enclosure.layout(build).of("button"))
    assert +Counter(bought) == holes
    wired = {wire.part for wire in circuit.BUILDS[build] if "button" in wire.part}
    assert len(wired) == holes.total()


def test_the_pads_are_estimated_within_their_budgets():
    euros = parts.totals(parts.needed())
    assert euros["nine"] < 20
    assert euros["one"] < 10
