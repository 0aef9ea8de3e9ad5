import json

import pytest

from firstpress.errors import Refusal
from firstpress.settings import Settings
from firstpress.stored.settings import FILE_NAME, SettingsFile
from firstpress.units import MS, SECOND
from tests.rigs import SimulatedTable

CROSSED = (3, 8, 1, 2, 7, 4, 6, 5)  # not its own inverse, so a map that runs backwards shows


def teach(table, seat, *buttons):
    table.station.doctor.set_ring(f"pad{seat}", True)
    for button in buttons:
        table.press(seat, button)
        table.wait(200 * MS)


def test_a_crossed_ring_plays_right_once_taught_and_again_after_a_restart(tmp_path):
    taught = SimulatedTable(game=None)
    taught.station.listen(Settings, SettingsFile(tmp_path).save)
    teach(taught, 1, *CROSSED)
    taught.choose("start:tower")
    taught.next_deal()
    assert json.loads((tmp_path / FILE_NAME).read_text())["rings"] == {"pad1": list(CROSSED)}

    for table in (taught, SimulatedTable(rings=SettingsFile(tmp_path).loaded.rings)):
        for won in range(1, 7):
            table.press(1, CROSSED[table.right_button(1) - 1])
            table.until("highlight")
            table.next_deal()
            assert table.counts == [1 + won, 1]
        table.win(2)
        assert table.counts == [7, 2]


def test_a_stuck_button_is_named_by_its_place():
    table = SimulatedTable(game=None, rings={"pad1": CROSSED})
    table.pads[1].chip.edge(table.time.now_ns(), 8, 0)
    table.wait(6 * SECOND)
    pad = table.station.doctor.report().pads[0]
    assert [number for number, button in enumerate(pad.buttons) if button.down] == [2]
    assert [fault[:22] for fault in pad.faults] == ["Ring button 2 is stuck"]


def test_a_lesson_goes_by_the_wires_and_skips_repeats_the_centre_and_other_pads():
    table = SimulatedTable(game=None, rings={"pad1": CROSSED, "pad2": CROSSED})
    table.press(2, 5, 300 * MS)
    teach(table, 1, 1, 1, 0, 2, 3, 1, 4, 5, 6, 7, 8)
    assert table.whole.settings.rings == {"pad2": CROSSED}


@pytest.mark.parametrize("unplugged", [False, True])
def test_a_lesson_that_is_broken_off_changes_nothing(unplugged):
    table = SimulatedTable(game=None)
    teach(table, 1, *CROSSED[:7])
    if unplugged:
        table.unplug[1]()
        table.plug(table.pads[1])
    else:
        table.station.doctor.set_ring("pad1", False)
    table.press(1, CROSSED[7], SECOND)
    table.wait(2 * SECOND)
    assert table.whole.settings.rings == {}


@pytest.mark.parametrize("order", [[1, 2, 3], [1, 1, 2, 3, 4, 5, 6, 7], list(range(8))])
def test_a_stored_order_that_is_none_is_refused(tmp_path, order):
    (tmp_path / FILE_NAME).write_text(json.dumps({"rings": {"pad1": order}}))
    with pytest.raises(Refusal, match="the ring of pad 'pad1' must have each of 1 to 8 once"):
        SettingsFile(tmp_path)
