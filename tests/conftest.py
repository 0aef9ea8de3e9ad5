import os
import tty
from contextlib import closing

import pytest
from hypothesis import settings

from firstpress import words
from firstpress.system import catalogues
from tests.pads.setup.picos import Bench
from tests.serial_pads import SerialPads

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")
os.environ["LANGUAGE"] = "en"


def pytest_collection_modifyitems(items):
    """Tests with a browser are the longest. They go first, so that no core is idle at the end."""
    items.sort(key=lambda item: "browser" not in item.fixturenames)


@pytest.fixture(autouse=True)
def _english():
    yield
    if words.language() != "en":
        catalogues.speak("en")


@pytest.fixture
def serial_pads():
    pads = SerialPads()
    yield pads
    pads.close()


@pytest.fixture
def terminal():
    near, far = os.openpty()
    tty.setraw(far)
    yield near, os.ttyname(far)
    os.close(near)
    os.close(far)


@pytest.fixture
def picos(serial_pads, tmp_path, monkeypatch):
    with closing(Bench(serial_pads, tmp_path, monkeypatch)) as bench:
        yield bench
