"""The double-click. `make test-portable` tries it in the downloads themselves."""

import json
import os
import socket
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.command import PATIENCE_S, address_in, run_table, running

pytestmark = pytest.mark.slow

DESKTOP = (sys.executable, "-m", "firstpress.cli.desktop")


def without(*modules):
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules}))"
    return (
        sys.executable,
        "-c",
        f"{hide}; from firstpress.cli.desktop import main; sys.exit(main())",
    )


def browsed(command, *args):
    """Return the status, and the page that a browser was shown."""
    fetch = "import sys, urllib.request as u; print(u.urlopen(sys.argv[1]).read(4000).decode())"
    env = os.environ | {"BROWSER": f'{sys.executable} -c "{fetch}" %s'}
    done = subprocess.run(
        [*command, *map(str, args)], env=env, capture_output=True, text=True, timeout=PATIENCE_S
    )
    return done.returncode, done.stdout


def test_busy_ports_are_no_obstacle_and_a_second_start_opens_the_first(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        for folder, wanted in (("screen", port), ("phones", port - 1)):
            args = ("--data-dir", tmp_path / folder, "--http-port", wanted, "--phones", "127.0.0.1")
            with running(*args, "--no-browser", command=DESKTOP) as table:
                url = address_in(table.out.next())
                with urlopen(f"{url}api/v1/state") as state:
                    assert f":{port}/" not in url + json.load(state)["join_url"]
                status, shown = browsed(DESKTOP, *args)
                assert (status, url in shown, "<title>First Press" in shown) == (0, True, True)


def test_a_refusal_and_a_crash_are_both_shown(tmp_path):
    (tmp_path / "file").touch()
    for command, why in ((DESKTOP, str(tmp_path / "file")), (without("msgspec"), "msgspec")):
        status, shown = browsed(command, "--data-dir", tmp_path / "file", "--http-port", 0)
        assert (status, shown.startswith("First Press could not start."), why in shown) == (
            1,
            True,
            True,
        )


def test_a_table_starts_though_ports_cannot_be_listed_and_printing_cannot_load(tmp_path):
    command = without("serial.tools.list_ports", "typst")
    with running(*run_table(tmp_path)[1:], command=command) as table:
        url = address_in(table.out.next())
        assert "serial.tools.list_ports" in table.err.next("finding pads")
        with urlopen(f"{url}api/v1/state") as state:
            assert "finding pads" in json.load(state)["screen"]["notice"]
