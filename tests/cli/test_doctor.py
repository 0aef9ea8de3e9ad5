import json

import pytest

from firstpress.pads.scheduler import host_ns
from tests.command import completed

pytestmark = pytest.mark.slow


def doctor(*args):
    done = completed("doctor", *args)
    assert done.stderr == ""
    return done


def test_it_reports_on_each_pad_and_tests_its_lights(serial_pads):
    flags, colours = serial_pads.add(2), []
    serial_pads.pads[1].chip.light = colours.append
    report = json.loads(doctor("--json", "--seconds", "3", *flags).stdout)
    assert [(pad["name"], pad["wire"]) for pad in report["pads"]] == [
        ("pad1", "absent"),
        ("pad2", "absent"),
    ]
    assert all(pad["delay_ns"] > 200_000 for pad in report["pads"])
    assert list(filter(None, colours)) == [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF]


def test_faults_come_with_remedies_and_exit_status_1(serial_pads, terminal):
    flags = serial_pads.add(1)
    serial_pads.call(lambda: serial_pads.pads[0].chip.edge(host_ns(), 2, 0))
    done = doctor("--seconds", "7", "--port", terminal[1], *flags)
    text = " ".join(done.stdout.split())
    assert done.returncode == 1
    assert "C 1 [2] 3" in text
    assert "Ring button 2 is stuck. Look for" in text
    assert f"{terminal[1]} does not answer as a First Press pad: if it is a Pico, set" in text
