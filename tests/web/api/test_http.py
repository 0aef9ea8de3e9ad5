"""The routes: their statuses, their guard, and readers that leave or lag."""

import socket
from itertools import islice
from urllib.parse import urlsplit

import pytest

from firstpress.table.inputs import ChangeSeat
from firstpress.web.api.feed import KEPT
from tests.rigs import SimulatedTable
from tests.web.api.following import ask, events, next_of, stream
from tests.web.simulated_site import showing


@pytest.fixture
def site(tmp_path):
    table = SimulatedTable(8, game=None)
    with showing(table, tmp_path) as (url, act):

        def rename(*names):
            act(lambda: [table.station.send(ChangeSeat(1, {"label": name})) for name in names])

        yield url, rename


def test_a_command_is_done_refused_or_malformed(site):
    url, _ = site
    assert ask(url, "commands", {"do": "right"}) == (409, {"error": "Nobody is answering."})
    for body, cause in [
        (b"", "truncated"),
        (b"arm", "malformed"),
        (b"[]", "object"),
        (b"[" * 4000, "object"),
        (b'{"do": "\xff"}', "UTF-8"),
        (b" " * 5000, "4096 bytes"),
        ({}, "`do`"),
        ({"do": "dance"}, "dance"),
        ({"do": "arm", "seet": 1}, "seet"),
        ({"do": "start"}, "game"),
        ({"do": "start", "game": "chess"}, "tower"),
        ({"do": "light", "seat": 0}, "seat"),
        ({"do": "light", "seat": 1, "colour": "ffffff 0*"}, "colour"),
        ({"do": "sound", "seat": 1, "ms": 10_001}, "ms"),
    ]:
        status, answer = ask(url, "commands", body)
        assert (status, cause in answer["error"]) == (400, True), answer
    status, state = ask(url, "commands", {"do": "start", "game": "buzzer"})
    assert (status, state["activity"]) == (200, "buzzer")
    assert ask(url, "state") == (200, state)


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://localhost:1"}, {"Origin": "null"}, {"Host": "rebound.test"}]
)
def test_another_site_can_neither_read_nor_command(site, headers):
    url, _ = site
    assert ask(url, "commands", {"do": "start", "game": "buzzer"}, **headers)[0] == 403
    assert [ask(url, path, **headers)[0] for path in ("state", "events")] == [403, 403]
    assert ask(url, "state")[1]["activity"] == "lobby"


def test_a_reader_that_comes_back_misses_nothing_or_is_told(site):
    url, rename = site
    with stream(url) as lines:
        first = next(events(lines))
    assert (first["type"], first["state"]["activity"]) == ("state", "lobby")
    rename("a", "b", "c")
    with stream(url, first["id"]) as lines:
        later = [*islice(events(lines), 3)]
    assert [(e["id"] - first["id"], e["seats"][0]["name"]) for e in later] == [*enumerate("abc", 1)]
    rename(*map(str, range(KEPT + 1)))
    for last_id in (later[-1]["id"], later[-1]["id"] + 10**9, 7, "soon"):
        with stream(url, last_id) as lines:
            told = next(events(lines))
        assert (told["type"], told["state"]["seats"][0]["name"]) == ("missed", str(KEPT))


def test_a_reader_that_stops_reading_holds_nobody_up(site):
    url, rename = site
    with socket.socket() as slow, stream(url) as lines:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        slow.connect(("127.0.0.1", urlsplit(url).port))
        slow.sendall(b"GET /api/v1/events HTTP/1.0\r\nHost: localhost\r\n\r\n")
        quick = events(lines)
        next(quick)
        for lap in range(16):  # more than the system's buffers hold
            names = [f"{lap}.{n}" for n in range(500)]
            rename(*names)
            assert [event["seats"][0]["name"] for event in islice(quick, 500)] == names
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
        slow.settimeout(30)
        with slow.makefile("rb") as late:
            assert next_of(events(late), "missed")["state"]["seats"][0]["name"] == names[-1]
