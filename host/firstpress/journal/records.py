"""A record as it is stored: its kind, its player, and its values as compressed JSON."""

import sqlite3
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec

import firstpress.activities.catalogue  # noqa: F401 (which defines every kind of step)
from firstpress.table.events import Happened, Record, Step

UNREADABLE = (ValueError, LookupError, RecursionError, msgspec.DecodeError, zlib.error)


class Row(NamedTuple):
    kind: str  # the tag of a record, or of its step
    player_id: int | None
    body: bytes

    @classmethod
    def of(cls, record: Record, player_id: int | None = None) -> "Row":
        tagged = record.step if isinstance(record, Happened) else record
        return cls(str(tagged.__struct_config__.tag), player_id, packed(record))

    def record(self) -> Record:
        """Raise one of `UNREADABLE` if it is damaged."""
        record: Record = _decoders()[self.kind].decode(zlib.decompress(self.body))
        return record


def packed(value: object, level: int = 6) -> bytes:
    return zlib.compress(msgspec.json.encode(value), level)


def rows_of(db: sqlite3.Connection, game_id: int) -> Iterator[Row]:
    query = """SELECT CAST(kind AS TEXT), player_id, CAST(coalesce(body, '') AS BLOB)
        FROM records WHERE game_id = ? ORDER BY id"""
    return map(Row._make, db.execute(query, (game_id,)))


def kinds(base: type[msgspec.Struct]) -> dict[str, Any]:
    """Return all that is derived from a class, by tags."""
    inner = {tag: kind for sub in base.__subclasses__() for tag, kind in kinds(sub).items()}
    return inner or {str(base.__struct_config__.tag): base}


@cache
def _decoders() -> dict[str, msgspec.json.Decoder[Any]]:
    happened: Any = Happened
    types = kinds(Record) | {tag: happened[step] for tag, step in kinds(Step).items()}
    return {tag: msgspec.json.Decoder(kind) for tag, kind in types.items() if kind is not Happened}
