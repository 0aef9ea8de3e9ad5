"""A class's competitions, as the journal last saw them."""

import sqlite3
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from firstpress.activities.classroom.competition import Bout, Competition
from firstpress.errors import Refusal
from firstpress.journal.archive import Scope, connection
from firstpress.journal.erasing import is_unfinished
from firstpress.table.events import restored

_GAMES = "SELECT id, started_utc FROM games WHERE event = ? AND game = 'class' ORDER BY id DESC"
_STEPS = """SELECT CAST(body AS BLOB) FROM records WHERE game_id = ? AND kind = 'happened'
ORDER BY number DESC"""


class Kept(NamedTuple):
    started: datetime  # in this computer's time zone
    competition: Competition


def _last_state(db: sqlite3.Connection, game_id: int) -> Competition:
    """A heat that was played beside others is stored alone, and not with all before it."""
    later: list[Bout] = []
    for (body,) in db.execute(_STEPS, (game_id,)):
        state = msgspec.json.decode(body)["state"]
        if "figures" not in state:
            return restored(state, Competition).with_bouts(later[::-1])
        later.append(restored(state, Bout))
    raise ValueError("no state")


def competitions(folder: Path, name: str) -> tuple[list[Kept], int]:
    """Return those in which a heat was played, the newest first, and how many are damaged."""
    newest, damaged = dict[str, Kept](), 0
    with connection(folder) as db:
        for game_id, started in db.execute(_GAMES, (name,)).fetchall() if db else []:
            assert db
            try:
                competition = replace(_last_state(db, game_id), name=name)
                kept = Kept(datetime.fromisoformat(started).astimezone(), competition)
                newest.setdefault(competition.identity, kept)
            except (msgspec.DecodeError, Refusal, LookupError, TypeError, ValueError):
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
