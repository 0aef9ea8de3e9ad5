"""The simulated circuit keeps what the arbiter assumes of it."""

from dataclasses import replace

import pytest

from firstpress.timing.wire import SKEW_NS, SPACING_NS
from hardware.source import circuit, spice
from hardware.source.spice import Chain
from hardware.source.tables import CHAINS, worst
from tests.firmware.silicon import PADS, Silicon

pytestmark = pytest.mark.slow

LONGEST = Chain(24, 30)
LOWEST_SAFE_V = -0.5


@pytest.fixture
def ngspice(installed):
    installed("ngspice")


def assert_sound(seen):
    assert 0 < seen.skew_ns <= SKEW_NS
    # Half of the time is kept in hand, for a pulse that Python holds low for too long.
    assert 0 < seen.recovery_ns < SPACING_NS[0] / 2
    assert seen.low_v < spice.LOW_V
    assert seen.high_v > spice.HIGH_V
    assert seen.lowest_v > LOWEST_SAFE_V
    assert seen.rebound_v < spice.HYSTERESIS_V


@pytest.mark.parametrize("sender", ["pi", "pad"])
@pytest.mark.parametrize(("pads", "metres"), CHAINS)
def test_every_pad_sees_one_edge_within_the_arbiters_bound(ngspice, pads, metres, sender):
    assert_sound(worst(Chain(pads, metres, sender)))


@pytest.mark.parametrize("chain", [replace(LONGEST, unpowered=22), Chain(8, 30, starting=1)])
def test_pads_that_are_not_running_leave_the_wire_working(ngspice, chain):
    assert_sound(worst(chain))


@pytest.mark.parametrize(
    "change", [{"sink_a": 0.004}, {"sink_a": 0.004, "sender": "pi"}, {"cable": spice.AUDIO}]
)
def test_a_pins_default_drive_or_an_audio_lead_would_miss_the_bound(ngspice, change):
    assert spice.simulate(replace(LONGEST, **change)).skew_ns > SKEW_NS


def test_the_firmware_sets_the_drive_that_is_simulated():
    silicon = Silicon()
    silicon.board()
    setting = silicon.mcu.read_uint32(PADS + 4 * circuit.PINS.SYNC) >> 4 & 3
    assert (0.002, 0.004, 0.008, 0.012)[setting] == spice.SINK_A["pad"][0]
