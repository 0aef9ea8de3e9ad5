"""The journal file. docs/formats.md describes its format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.files.disk import cause, database_cause
from firstpress.journal.replay import replay
from firstpress.journal.tally import tally
from firstpress.table import events as e
from firstpress.words import _

FILE_NAME = "journal.sqlite3"
FORMAT = 1
_ALWAYS_SAVED = ("name", "seats", "play", "contest", "scoring", "sheet", "activity")
_APPLICATION_ID = int.from_bytes(b"1stP")

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    started_utc TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    key TEXT NOT NULL,
    event TEXT,
    state TEXT NOT NULL DEFAULT 'unfinished'
);
CREATE INDEX IF NOT EXISTS games_by_key ON games (key);
CREATE INDEX IF NOT EXISTS games_by_event ON games (event) WHERE event IS NOT NULL;
CREATE TABLE IF NOT EXISTS unfinished (part TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS records (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
);
CREATE TABLE IF NOT EXISTS players (
    game_id INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    named INTEGER NOT NULL,
    bot TEXT,
    place INTEGER,
    count INTEGER,
    rights INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    timed INTEGER NOT NULL,
    best_ns INTEGER,
    mean_ns INTEGER
);
CREATE INDEX IF NOT EXISTS players_by_game ON players (game_id);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Commit(NamedTuple):
    """What goes into the journal in one transaction."""

    entries: tuple[e.Entry, ...]
    saved: e.Saved | None

    @classmethod
    def of(cls, events: list[e.Event]) -> "Commit | None":
        """Return what one step's events have to store, if anything."""
        entries = tuple(event for event in events if isinstance(event, e.Entry))
        return next((cls(entries, it.saved) for it in events if isinstance(it, e.Checkpoint)), None)


def check_format(db: sqlite3.Connection, path: Path) -> bool:
    """Refuse a file that isn't ours to read. Return False if it is still empty."""
    application, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != _APPLICATION_ID and (application or tables):
        raise Refusal("%(path)s is not a First Press journal", path=path)
    if version > FORMAT:
        raise Refusal(
            "%(path)s is from a newer First Press (format %(version)d, and this one reads"
            " up to %(most)d): upgrade, or choose another --data-dir",
            path=path,
            version=version,
            most=FORMAT,
        )
    return bool(tables)


def body(record: e.Record) -> bytes:
    """A step is also stored in today's words, for programs that don't know its type."""
    if not isinstance(record, e.Happened):
        return msgspec.json.encode(record)
    told = {"kind": "happened", "text": record.step.words(), "facts": record.step.facts()}
    return msgspec.json.encode(told | msgspec.structs.asdict(record))


def stored_records(db: sqlite3.Connection, game_id: int) -> Iterator[bytes]:
    query = "SELECT CAST(body AS BLOB) FROM records WHERE game_id = ? ORDER BY number"
    for (each,) in db.execute(query, (game_id,)):
        yield each


class Journal:
    """For one thread at a time."""

    def __init__(self, folder: Path, *, simulated: bool = False) -> None:
        self._path = folder / FILE_NAME
        self._simulated = simulated
        self._unwritten: list[Commit] = []
        self._kept: e.Saved = {}  # what is stored for resuming
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            why = _("it is a file") if folder.is_file() else cause(error)
            raise Refusal(
                "can't keep data in %(folder)s: %(why)s", folder=folder, why=why
            ) from error
        try:
            self._db = sqlite3.connect(self._path, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise
        except sqlite3.Error as error:
            why = database_cause(error, folder)
            raise Refusal(
                "can't use the journal %(path)s: %(reason)s", path=self._path, reason=why
            ) from error

    def _prepare(self) -> None:
        is_new = not check_format(self._db, self._path)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA secure_delete = ON")
        if is_new:
            self._db.executescript(_SCHEMA)
        with self._db:  # This writes nothing, but fails now if nothing could be written later.
            self._db.execute("DELETE FROM games WHERE 0")

    def unfinished(self) -> e.Saved | None:
        """Return what an earlier run left to be resumed."""
        try:
            parts = dict(self._db.execute("SELECT part, body FROM unfinished"))
            if "table" not in parts:
                return None
            decode = msgspec.json.decode
            deck = decode(parts.get("deck", ""), type=Deck)
            log = [decode(parts[part]) for part in sorted(parts) if part.startswith("log:")]
            return (
                decode(parts["table"], type=dict) | {"deck": deck} | ({"log": log} if log else {})
            )
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise e.damaged(error) from error

    def append(self, *commits: Commit) -> None:
        """Write all in one transaction. If that fails, they are tried again with the next."""
        self._unwritten += commits
        if not self._unwritten:
            return
        last = self._unwritten[-1]
        try:
            with self._db:
                for commit in self._unwritten:
                    for entry in commit.entries:
                        self._insert(entry.key, entry.record)
                if not self._simulated:
                    self._keep(last.saved)
        except sqlite3.Error as error:
            why = database_cause(error, self._path.parent)
            raise Refusal(
                "can't save the game in %(path)s: %(reason)s", path=self._path, reason=why
            ) from error
        self._kept = last.saved or {}
        self._unwritten.clear()

    def close(self) -> None:
        with closing(self._db):
            self.append()  # a last try for whatever could not be written

    def _keep(self, saved: e.Saved | None) -> None:
        if saved is None:
            self._db.execute("DELETE FROM unfinished")
            return
        # Another process may have wiped it, with a class that was deleted.
        is_there = self._db.execute("SELECT 1 FROM unfinished WHERE part = 'deck'").fetchone()
        keep, kept = "REPLACE INTO unfinished VALUES (?, ?)", self._kept if is_there else {}
        if saved is kept:
            return
        if not kept or _table(saved) != _table(kept):
            self._db.execute(keep, ("table", _json(_table(saved))))
        if saved["deck"] is not kept.get("deck"):
            self._db.execute(keep, ("deck", _json(saved["deck"])))
        # A log only grows, so that a long lesson is not written again for each of its heats.
        log, old = saved.get("log", ()), kept.get("log", ())
        if not (old and log[: len(old)] == old):
            self._db.execute("DELETE FROM unfinished WHERE part LIKE 'log:%'")
            old = ()
        for at in range(len(old), len(log)):
            self._db.execute(keep, (f"log:{at:06}", _json(log[at])))

    def _insert(self, key: str, record: e.Record) -> None:
        if isinstance(record, e.Started):
            now = datetime.now(UTC).isoformat(timespec="seconds")
            self._db.execute(
                "INSERT INTO games (game, started_utc, simulated, key, event)"
                " VALUES (?, ?, ?, ?, ?)",
                (record.game, now, self._simulated, key, record.event),
            )
        # One seed gives one key, so the newest game is meant. A deleted game takes no more records.
        newest = "SELECT id, state FROM games WHERE key = ? ORDER BY id DESC LIMIT 1"
        for game_id, state in self._db.execute(newest, (key,)).fetchall():
            self._db.execute(
                "INSERT INTO records SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3"
                " FROM records WHERE game_id = ?1",
                (game_id, record.__struct_config__.tag, body(record).decode()),
            )
            if state != "unfinished" or isinstance(record, e.Ended | e.Abandoned):
                sum_up(self._db, game_id)


def sum_up(db: sqlite3.Connection, game_id: int) -> None:
    """Keep what lists show, so that they need not read every move of every game."""
    game = replay(stored_records(db, game_id))
    rows = [(game_id, *msgspec.structs.astuple(player)[:-1]) for player in tally(game)]
    stored = db.execute("SELECT * FROM players WHERE game_id = ? ORDER BY rowid", (game_id,))
    if stored.fetchall() != rows:
        db.execute("DELETE FROM players WHERE game_id = ?", (game_id,))
        db.executemany("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    db.execute("UPDATE games SET state = ?1 WHERE id = ?2 AND state != ?1", (game.state, game_id))


def mend_corrected_quizzes(db: sqlite3.Connection) -> None:
    """The first release kept a quiz's old winner, if its scores were corrected after its end."""
    query = """SELECT id FROM games WHERE game = 'quiz' AND 'happened' = (
        SELECT kind FROM records WHERE game_id = id ORDER BY number DESC LIMIT 1
    ) AND EXISTS (SELECT 1 FROM records WHERE game_id = id AND kind = 'ended')"""
    with suppress(sqlite3.Error):  # A journal that is damaged or can't be written is still read.
        for (game_id,) in db.execute(query).fetchall():
            with db:
                db.execute("BEGIN IMMEDIATE")
                sum_up(db, game_id)


def _table(saved: e.Saved) -> dict[str, object]:
    own = {key: value for key, value in saved.items() if key not in ("deck", "log")}
    return {**dict.fromkeys(_ALWAYS_SAVED), **own}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
