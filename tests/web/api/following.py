"""The interface as its users meet it."""

import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec

from firstpress.errors import Refusal
from firstpress.units import MS
from firstpress.web.api.commands import Commands
from firstpress.web.api.feed import Feed
from firstpress.web.api.types import Command
from tests.command import PATIENCE_S


def plain(thing):
    return json.loads(msgspec.json.encode(thing))


class Follower:
    """A program beside a table in simulated time."""

    def __init__(self, table):
        self.table, self._read = table, 0
        self.feed = Feed(table.station, 0, lambda: None)
        self._commands = Commands(table.station)
        table.station.listeners.append(self.feed.hear)

    @property
    def state(self):
        return plain(self.feed.state)

    def news(self, *types):
        """Return the events since the last call."""
        events, self._read = plain(self.feed.after(self._read)), self.feed.last_id
        return [event for event in events if not types or event["type"] in types]

    def do(self, what, **more):
        """Return why it was refused, if it was."""
        try:
            self._commands.carry_out(msgspec.convert({"do": what, **more}, Command))
        except Refusal as refusal:
            return str(refusal)
        finally:
            self.table.wait(50 * MS)
        return None


def ask(url, path, body=None, **headers):
    """Return the status, and the JSON or the text."""
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    try:
        response = urlopen(Request(f"{url}api/v1/{path}", data, headers), timeout=PATIENCE_S)
    except HTTPError as error:
        response = error
    with response:
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.load(response) if is_json else response.read().decode()


def stream(url, last_id=None):
    headers = {} if last_id is None else {"Last-Event-ID": str(last_id)}
    return urlopen(Request(f"{url}api/v1/events", headers=headers), timeout=PATIENCE_S)


def events(lines):
    last_id = None
    for line in lines:
        if line.startswith(b"id: "):
            last_id = int(line[4:])
        elif line.startswith(b"data: "):
            event = json.loads(line[6:])
            assert event["id"] == last_id
            yield event


def next_of(reader, kind):
    return next(event for event in reader if event["type"] == kind)
