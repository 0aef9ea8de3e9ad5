"""A data folder's journal as plain SQLite, read and changed past the product's own code."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from firstpress.journal.store import FILE_NAME


def query(folder, sql, *values):
    with closing(sqlite3.connect(Path(folder, FILE_NAME))) as db, db:
        return db.execute(sql, values).fetchall()


def script(folder, sql):
    with closing(sqlite3.connect(Path(folder, FILE_NAME))) as db:
        db.executescript(sql)


def bodies(folder, kind=None):
    """Return each record's JSON, or only those of one kind, game by game and in order."""
    rows = query(folder, "SELECT kind, body FROM records ORDER BY game_id, number")
    return [json.loads(body) for its_kind, body in rows if kind in (None, its_kind)]
