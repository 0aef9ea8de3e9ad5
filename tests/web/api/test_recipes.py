"""The manual's recipes, against the real command with virtual pads."""

import contextlib
import json
import re
import shutil
import subprocess
import sys
import time
from urllib.request import Request, urlopen

import pytest

from firstpress.table.aim import FRESH_NS
from firstpress.units import SECOND
from tests import needs
from tests.command import PATIENCE_S, Lines, serving
from tests.serial_pads import SerialPads
from tests.web.api.following import ask, events, next_of, stream

pytestmark = pytest.mark.slow

# The recipe runs on mock pins that say when they change.
WATCHED = """
import gpiozero, urllib.request
from gpiozero.pins.mock import MockFactory, MockPin
class Pin(MockPin):
    def _change_state(self, value):
        if value != self._state:
            print(self.info.name, bool(value), flush=True)
        return super()._change_state(value)
gpiozero.Device.pin_factory = MockFactory(pin_class=Pin)
def urlopen(url, real=urllib.request.urlopen):
    response = real(url)
    print("connected", flush=True)
    return response
urllib.request.urlopen = urlopen
"""


def recipe(language, url):
    manual = (needs.ROOT / "docs/programs.md").read_text("utf-8")
    (text,) = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
    return text.replace("http://127.0.0.1:8057/", url)


@contextlib.contextmanager
def output_of(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        lines = Lines(process.stdout)
        try:
            yield lines
        finally:
            process.kill()
            lines.reader.join()


@pytest.fixture
def table(tmp_path):
    with (
        contextlib.closing(SerialPads()) as pads,
        serving(tmp_path, *pads.add(2), settings={"rearm_seconds": 600}) as url,
    ):
        deadline = time.monotonic() + PATIENCE_S
        for index in range(2):
            while len(ask(url, "state")[1]["seats"]) <= index:
                assert time.monotonic() < deadline
                pads.press((index, 1, 0))
                time.sleep(0.2)
        yield url, pads


def test_curl(table):
    needs.tool(shutil.which("curl"), "no curl")
    url, pads = table
    *first, follow = recipe("sh", url).splitlines()
    for line in first:
        done = subprocess.run(line, shell=True, capture_output=True, check=True)
        assert json.loads(done.stdout)["activity"] == "buzzer"
    with output_of(*follow.split()) as lines:
        lines.next('"state"')
        pads.press((1, 0, 0), (0, 0, 30))
        verdict = json.loads(lines.next('"order":[2,1]')[5:])
    assert abs(verdict["margins_us"][0] - 30_000) <= verdict["errors_us"][0]


def test_a_lamp_for_the_winner(table):
    url, pads = table
    ask(url, "commands", {"do": "start", "game": "buzzer"})
    script = recipe("python", url)
    assert len(script.splitlines()) <= 10
    with output_of(sys.executable, "-c", WATCHED + script) as lines:
        lines.next("connected")
        pads.press((1, 0, 0))
        assert lines.next() == "GPIO24 True\n"
        ask(url, "commands", {"do": "arm"})
        assert lines.next() == "GPIO24 False\n"
        pads.press((0, 0, 20))
        assert lines.next() == "GPIO23 True\n"


def test_buttons_that_send_a_request_run_a_quiz(table):
    url, pads = table
    request, _, body = recipe("http", url).splitlines()
    method, address = request.split()

    def key(name):
        with urlopen(
            Request(address, body.replace("next", name).encode(), method=method)
        ) as answer:
            return json.load(answer)

    ask(url, "commands", {"do": "start", "game": "quiz"})
    with stream(url) as lines:
        key("next")
        time.sleep(FRESH_NS / SECOND)  # Any sooner, it would be a double tap.
        assert key("next")["screen"]["armed"]
        pads.press((1, 0, 20))
        assert next_of(events(lines), "verdict")["winner"] == 2
    assert [seat["count"] for seat in key("right")["seats"]] == [0, 1]
    assert [seat["count"] for seat in key("undo")["seats"]] == [0, 0]
    assert key("wrong")["screen"]["turn"] is None
