"""A class's competitions, as the journal last saw them."""

import sqlite3
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from firstpress.activities.register.competition import Competition, after_changes
from firstpress.activities.register.steps import ClassStep
from firstpress.errors import Refusal
from firstpress.records.archive import connection
from firstpress.records.journal import tables
from firstpress.records.journal.erasing import unfinished_of
from firstpress.records.journal.rows import UNREADABLE, Row, rows_of
from firstpress.table.events import Happened
from firstpress.table.seats import Player

_GAMES = """SELECT id, started_utc FROM games WHERE event = ? AND part_of IS NULL AND game = 'class'
ORDER BY (SELECT max(id) FROM records WHERE game_id = games.id) DESC"""


class Kept(NamedTuple):
    started: datetime  # in this computer's time zone
    competition: Competition


def _last_state(db: sqlite3.Connection, game_id: int) -> Competition | None:
    records = map(Row.record, rows_of(db, game_id))
    steps = (record.step for record in records if isinstance(record, Happened))
    return after_changes(step.change for step in steps if isinstance(step, ClassStep))


def competitions(folder: Path, name: str) -> tuple[list[Kept], int]:
    """Return those in which a heat was played, the last played first, and how many are damaged."""
    found, damaged = [], 0
    with connection(folder, to_read=True) as db:
        for game_id, started in db.execute(_GAMES, (name,)).fetchall():
            try:
                if (competition := _last_state(db, game_id)) and competition.bouts:
                    day = datetime.fromisoformat(started).astimezone()
                    found.append(Kept(day, replace(competition, name=name)))
            except (*UNREADABLE, TypeError):
                damaged += 1
    return found, damaged


def rename_class(folder: Path, old: str, new: str) -> None:
    with connection(folder) as db:
        if (belongs := unfinished_of(db)) and belongs.event == old:
            raise Refusal("this class is on at the table: stop it there, and then rename it")
        if db.execute("SELECT 1 FROM games WHERE event = ?", (new,)).fetchone():
            raise Refusal("there is another class called %(name)s", name=new)
        db.execute("UPDATE games SET event = ? WHERE event = ?", (new, old))


def respell_pupils(folder: Path, name: str, pupils: Iterable[Player]) -> None:
    with connection(folder) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        db.execute("BEGIN IMMEDIATE")
        tables.respell(db, name, pupils)
