"""A class's competitions, as the journal last saw them."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firstpress.activities.classroom.competition import Competition
from firstpress.errors import Refusal
from firstpress.journal.archive import Scope, connection
from firstpress.journal.erasing import is_unfinished

_LAST_STATES = """SELECT started_utc, (
    SELECT CAST(body AS BLOB) FROM records WHERE game_id = id AND kind = 'happened'
    ORDER BY number DESC LIMIT 1
) FROM games WHERE event = ? AND game = 'class' ORDER BY id DESC"""


class Kept(NamedTuple):
    started: datetime  # in this computer's time zone
    competition: Competition


class _Step(Struct):
    state: Competition


def competitions(folder: Path, name: str) -> tuple[list[Kept], int]:
    """Return those in which a heat was played, the newest first, and how many are damaged."""
    with connection(folder) as db:
        rows = db.execute(_LAST_STATES, (name,)).fetchall() if db else []
    newest, damaged = dict[str, Kept](), 0
    for started, body in rows:
        try:
            competition = replace(msgspec.json.decode(body, type=_Step).state, name=name)
            kept = Kept(datetime.fromisoformat(started).astimezone(), competition)
            newest.setdefault(competition.identity, kept)
        except (msgspec.DecodeError, TypeError, ValueError):
            damaged += 1
    return [kept for kept in newest.values() if kept.competition.bouts], damaged


def rename_class(folder: Path, old: str, new: str) -> None:
    with connection(folder) as db:
        if db and is_unfinished(db, Scope(event=old)):
            raise Refusal("this class is on at the table: stop it there, and then rename it")
        if db and db.execute("SELECT 1 FROM games WHERE event = ?", (new,)).fetchone():
            raise Refusal("there is another class called %(name)s", name=new)
        if db:
            db.execute("UPDATE games SET event = ? WHERE event = ?", (new, old))
