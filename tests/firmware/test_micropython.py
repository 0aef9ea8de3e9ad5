"""The portable core under a real MicroPython whose small ints have 31 bits, like a Pico's."""

import shutil
import subprocess
from pathlib import Path

import pytest

from firstpress.pads import firmware
from firstpress.pads.protocol import LineReader
from tests import needs

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def output():
    node = needs.tool(shutil.which("node"), "MicroPython for WebAssembly needs Node.js")
    needs.from_npm("@micropython")
    script = [node, HERE / "micropython.mjs", firmware.directory(), HERE / "long_evening.py"]
    done = subprocess.run(script, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout.splitlines()


def test_it_is_a_32_bit_build(output):
    assert output[0] == f"maxsize {2**31 - 1}"


def test_stamps_are_exact_across_counter_wraps(output):
    said = [line for line in output if line.startswith("@")]
    lines = LineReader().feed("\n".join([*said, ""]).encode())
    assert [line.sequence for line in lines] == list(range(1, len(said) + 1))
    truth = [line.split()[1:] for line in output if line.startswith("true")]
    assert [line.fields for line in lines if line.kind == "down"] == truth
    assert sum(line.kind == "up" for line in lines) == len(truth)
    frames = [line.split()[1:] for line in output if line.startswith("started")]
    assert [line.fields for line in lines if line.kind == "frame"] == frames
    assert len(frames) > len(truth)
    assert sum(-int(ticks) % 2**32 == 800 for _, ticks in truth) >= 8


def test_a_tone_ends_on_time_across_the_wrap_of_ticks_ms(output):
    assert [line for line in output if line.startswith("tone")] == [
        f"tone 440 {2**30 - 21}",
        "tone 0 29",
    ]


def test_an_idle_pad_allocates_nothing(output):
    assert output[-1] == "idle without garbage"
