"""A record as it is stored: its kind, its player, and its values as compressed JSON."""

import sqlite3
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec

import firstpress.activities.catalogue  # noqa: F401 (which defines every kind of step)
from firstpress.table.events import Happened, Record, Step

UNREADABLE = (ValueError, LookupError, RecursionError, msgspec.DecodeError, zlib.error)
_Tagged = TypeVar("_Tagged", bound=msgspec.Struct)

# A record is too short to compress well by itself, so each starts from this. It never changes.
DICTIONARY = (
    b'{"kind":"started","at_ns":,"game":"sprint","seats":[{"number":,"device":"phone:","bot":null,'
    b'"head_start_s":0,"gentle":false,"label":"","player_id":}],"settings":{"language":"",'
    b'"sound":true,"style":"point","phones_show":"card","too_close":"duel","pauses":true,'
    b'"explain":true,"pace":"normal","cards":0,"minutes":0,"potato_rounds":5,"series_wins":3,'
    b'"tournament_games":5,"rearm_seconds":3,"deck":"classic","points":{"tower_card":1,'
    b'"tower_winner":5,"well_first":10,"well_last":-20,"hot_potato_round_lost":-5,'
    b'"catch_them_all_card":1,"poisoned_gift_first":20,"poisoned_gift_second":10},"quiz":{'
    b'"false_starts":true,"press_seconds":20,"word_seconds":10,"overtime":"wrong","penalty":0,'
    b'"rebound":"queue","level":"duel","ring":true,"speed_points":true,"write_seconds":60,'
    b'"several":"any","shuffle":"nothing","rules":"house","bowl":{"power":15,"toss_up":10,'
    b'"penalty":5,"part":10,"rebounds":false,"toss_ups":20,"overtime":0,"press_seconds":3}},'
    b'"names":{},"rings":{},"spoken":{},"model_folder":""},"faces":[[null,"event":"part_of":'
    b'{"kind":"happened","at_ns":,"step":{"type":"class-heat","stage":{"kind":"round","number":},'
    b'"change":{"kept":,"added":[[{"round":,"pupils":[],"places":[[],"finds":[],"misses":[]},'
    b'{"chances":[["right","beaten",0],"wrong","unanswered","took_s":,"games":["'
    b'{"type":"quiz-answered","answer":{"number":,"question":"","seat":,"right":true,'
    b'"reaction_ns":,"points":1,"speed_points":0,"choice":null,"written":null,"award":"","part":0},'
    b'"wanted":"serial":{"kind":"ended","places":[[],"cards":{"trailed","contests":false,'
    b'"beaten_by":,"claim":"stamp":,"marks":[[,"blur_ns":,"frame":[,"taken":[],"to":"certain",'
    b'{"kind":"ruled","at_ns":,"deal":,"visible_ns":,"certainty":"estimate","first":[{"move":{'
    b'"seat":,"cards":[]},"symbol":"","press":{"device":"phone:","button":0,"arrival":,'
    b'"earliest_ns":,"latest_ns":,"likely_ns":,"symbol":"","card":}}],"winner":,"counts":{"'
    b'},"reactions_ns":{"'
)


class Row(NamedTuple):
    kind: str  # the tag of a record, or of its step
    player_id: int | None
    body: bytes

    @classmethod
    def of(cls, record: Record, player_id: int | None = None) -> "Row":
        tagged = record.step if isinstance(record, Happened) else record
        return cls(str(tagged.__struct_config__.tag), player_id, packed(record))

    def record(self) -> Record:
        """Return the decoded record, or raise one of `UNREADABLE` if it is damaged."""
        return _decoders()[self.kind].decode(unpacked(self.body))


def packed(value: object, level: int = 6) -> bytes:
    return compressed(msgspec.json.encode(value), level)


def compressed(data: bytes, level: int = 6) -> bytes:
    stream = zlib.compressobj(level, zdict=DICTIONARY)
    return stream.compress(data) + stream.flush()


def unpacked(body: bytes) -> bytes:
    return zlib.decompressobj(zdict=DICTIONARY).decompress(body)


def rows_of(db: sqlite3.Connection, game_id: int) -> Iterator[Row]:
    query = """SELECT CAST(kind AS TEXT), player_id, CAST(coalesce(body, '') AS BLOB)
        FROM records WHERE game_id = ? ORDER BY id"""
    return map(Row._make, db.execute(query, (game_id,)))


def kinds(base: type[_Tagged]) -> dict[str, type[_Tagged]]:
    """Return all that is derived from a class, by tags."""
    inner = {tag: kind for sub in base.__subclasses__() for tag, kind in kinds(sub).items()}
    return inner or {str(base.__struct_config__.tag): base}


@cache
def _decoders() -> dict[str, msgspec.json.Decoder[Record]]:
    happened: Any = Happened
    types = kinds(Record) | {tag: happened[step] for tag, step in kinds(Step).items()}
    return {tag: msgspec.json.Decoder(kind) for tag, kind in types.items() if kind is not Happened}
