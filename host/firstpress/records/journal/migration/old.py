"""A journal of format 1, as plain values."""

import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from firstpress.errors import Refusal

Json = dict[str, Any]
MISFIT = (  # what damaged values raise, wherever they are used
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    AssertionError,
    RecursionError,
    msgspec.DecodeError,
    Refusal,
)
_MOST_LOST_IN_A_ROW = 2000


class OldGame(NamedTuple):
    id: int
    game: str
    started_utc: str
    simulated: int
    key: str
    event: str | None


class OldJournal:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.text_factory = lambda data: data.decode(errors="replace")
        self.is_whole = True  # until a page of the file can't be read
        [(self.last_id,)] = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence")
        self.games = list(self._games())

    def bodies(self, game_id: int) -> list[bytes]:
        query = "SELECT CAST(body AS BLOB) FROM records WHERE game_id = ? ORDER BY number"
        return [body or b"" for (body,) in self._rows(query, game_id)]

    def records(self, game_id: int) -> list[Json]:
        """Return a game's records, with an empty one for each that can't be read."""
        return list(map(decoded, self.bodies(game_id)))

    def unfinished(self) -> dict[str, bytes]:
        return dict(self._rows("SELECT part, CAST(body AS BLOB) FROM unfinished"))

    def _games(self) -> Iterator[OldGame]:
        """Yield the games, each looked up afresh, so that a damaged page hides only its own."""
        query = f"SELECT {', '.join(OldGame._fields)} FROM games WHERE id > ? ORDER BY id LIMIT 1"
        after = lost = 0
        while after < self.last_id and lost < _MOST_LOST_IN_A_ROW:
            was_whole, self.is_whole = self.is_whole, True
            rows = self._rows(query, after)
            if self.is_whole and not rows:
                after = self.last_id
            elif rows and rows[0][0] > after:
                after, lost = rows[0][0], 0
                yield OldGame(*rows[0])
            else:
                after, lost = after + 1, lost + 1
                yield OldGame(after, "", "", 0, "", None)
            self.is_whole &= was_whole

    def _rows(self, query: str, *values: object) -> list[Any]:
        rows = []
        try:
            for row in self._db.execute(query, values):
                rows.append(row)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
                raise
            self.is_whole = False
        return rows


def decoded(body: bytes) -> Json:
    try:
        return msgspec.json.decode(body, type=dict)
    except MISFIT:
        return {}
