"""Takes games out of the journal, and leaves none of their bytes in its files."""

import sqlite3
from collections.abc import Iterable

import msgspec

from firstpress.errors import Refusal
from firstpress.journal.archive import Scope
from firstpress.journal.store import FILE_NAME
from firstpress.words import _


def is_unfinished(db: sqlite3.Connection, scope: Scope) -> bool:
    """Tell whether what is kept for resuming belongs to the scope."""
    row = db.execute("SELECT body FROM unfinished WHERE part = 'table'").fetchone()
    if row is None or scope == Scope():
        return row is not None
    body = str(row[0])
    keys = db.execute(f"SELECT key FROM games WHERE {scope.where}", scope._asdict())
    if any(f'"{key}"' in body for (key,) in keys):
        return True
    # Between its games, a class event has no key, but it does have its class's name.
    activity = body.partition('"activity":')[2]
    name = msgspec.json.encode(scope.event).decode()
    return scope.event is not None and f'"name":{name}' in activity


def erase(db: sqlite3.Connection, scope: Scope, also: Iterable[int] = ()) -> None:
    for setting in ("secure_delete = ON", "foreign_keys = ON", "synchronous = FULL"):
        db.execute(f"PRAGMA {setting}")
    try:
        with db:
            db.execute("BEGIN IMMEDIATE")
            if is_unfinished(db, scope):
                db.execute("DELETE FROM unfinished")
            db.execute(f"DELETE FROM games WHERE {scope.where}", scope._asdict())
            db.executemany("DELETE FROM games WHERE id = ?", [(each,) for each in also])
    except sqlite3.Error as error:
        raise Refusal(
            "no game could be deleted (%(reason)s): to be rid of them all, stop First Press,"
            " and remove %(file)s* from the data folder",
            reason=error,
            file=FILE_NAME,
        ) from error
    trouble = None
    try:
        db.execute("VACUUM")  # Rows that SQLite once moved between pages can leave copies behind.
    except sqlite3.Error as error:
        trouble = str(error)
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        trouble = _("another program is reading it")
    if trouble:
        raise Refusal(
            "the games are deleted, but traces may stay in the journal until the next deletion:"
            " %(reason)s",
            reason=trouble,
        )
