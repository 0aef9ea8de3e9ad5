"""Reads past games, on a connection of its own, beside a table that may be running."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from firstpress.activities.dobble.events import Scored
from firstpress.errors import Refusal
from firstpress.records.journal import tables
from firstpress.records.journal.migration import converted, migrate
from firstpress.records.journal.rows import UNREADABLE, Row
from firstpress.records.steps import Replay, State
from firstpress.records.tally import PlayerFigures, tally
from firstpress.table.seats import MASCOTS

NO_END = 2**63 - 1
_MOST_LOST_IN_A_ROW = 2000


class Scope(NamedTuple):
    """Which games are meant: one, a class's, a lesson's or competition's heats, or else all."""

    game: int | None = None
    event: str | None = None
    part_of: int | None = None

    @property
    def where(self) -> str:
        """Return a condition on `games`, whose parameters are this scope's fields."""
        if self.game or self.part_of:
            return "id = :game" if self.game else "part_of = :part_of"
        return "1" if self.event is None else "event = :event"

    @property
    def rows(self) -> str:
        """Return that condition for a list, in which a lesson stands for its heats."""
        return self.where if self.game or self.part_of else f"{self.where} AND part_of IS NULL"


class Game(msgspec.Struct, frozen=True):
    id: int
    game: str = ""
    started_utc: datetime | None = None
    simulated: bool = False
    event: str | None = None
    state: State | Literal["damaged"] = "damaged"
    title: str = ""  # that people gave it
    form: str = ""  # of a class's own record
    part_of: int | None = None
    key: str = ""
    players: list[PlayerFigures] = []
    heats: int = 0  # that are part of it


_GAME = Game.__struct_fields__[:-2]  # the columns of `games`


class Best(msgspec.Struct, frozen=True):
    """One player's figures over all their games of one kind."""

    group: Literal["player", "seat", "bot", "simulated"]
    event: str | None
    name: str
    game: str
    games: int
    rights: int
    misses: int
    mean_ns: int | None
    best_ns: int | None
    best_in: int  # the game's id
    wins: int


@contextmanager
def connection(folder: Path, *, to_read: bool = False) -> Iterator[sqlite3.Connection]:
    """Yield the journal, or where there is none, an empty one in memory.

    A journal of format 1 is migrated. If that can't be done, one `to_read` is converted in memory.
    """
    path = folder / tables.FILE_NAME
    if folder.is_file():
        raise Refusal("%(path)s is a file, and not a data folder", path=folder)
    with tables.refusing(path), ExitStack() as stack:
        with suppress(Refusal) if to_read else nullcontext():
            migrate(folder)
        found = 0
        if path.exists():
            # A read-only connection would leave a -wal file behind, and needs a folder for it.
            frozen = not os.access(folder, os.W_OK) and not Path(f"{path}-wal").exists()
            uri = f"{path.absolute().as_uri()}?{'immutable=1&mode=ro' if frozen else 'mode=rw'}"
            db = stack.enter_context(closing(sqlite3.connect(uri, uri=True, isolation_level=None)))
            found = tables.format_of(db, path)
        if not found:
            db = stack.enter_context(closing(sqlite3.connect(":memory:", isolation_level=None)))
            tables.create(db)
        elif found == 1:
            db = stack.enter_context(closing(converted(db, ":memory:", folder)[0]))
        db.text_factory = lambda data: data.decode(errors="replace")
        yield db


@contextmanager
def open_archive(folder: Path) -> Iterator["Archive"]:
    with connection(folder, to_read=True) as db:
        db.execute("PRAGMA query_only = ON")
        db.create_function("mascot", 1, _mascot)
        yield Archive(db)


def _mascot(seat: int) -> str | None:
    """Return the name of a seat that was given none, in today's language."""
    return MASCOTS[seat].name if seat in MASCOTS else None


class Archive:
    """The past games of one journal.

    No read outlasts its query, so that none keeps a table's log from being emptied.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def games(self, scope: Scope, before: int = NO_END, *, as_rows: bool = False) -> Iterator[Game]:
        """Yield the games, newest first. Each is looked up afresh, so a damaged one hides none."""
        query = (
            f"SELECT {', '.join(_GAME)} FROM games WHERE {scope.rows if as_rows else scope.where}"
            " AND id < :before ORDER BY id DESC LIMIT 1"
        )
        [(last,)] = self._db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence")
        before, lost = min(before, (scope.game or last) + 1), 0
        while before > (scope.game or 1):
            try:
                rows = self._db.execute(query, {**scope._asdict(), "before": before}).fetchall()
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
                    raise
                before, lost = before - 1, lost + 1
                if lost > _MOST_LOST_IN_A_ROW:
                    raise
                yield Game(before)
                continue
            if not rows:
                return
            before, lost = min(rows[0][0], before - 1), 0
            yield self._game(rows[0])

    def _game(self, row: tuple[int, ...]) -> Game:
        db, columns = self._db, PlayerFigures.__struct_fields__
        try:
            found = db.execute("SELECT * FROM players WHERE game_id = ? ORDER BY rank", row[:1])
            players = [dict(zip(columns, each[2:], strict=True)) for each in found]
            query = "SELECT count(*) FROM games WHERE part_of = ? AND game != 'class'"
            [(heats,)] = db.execute(query, row[:1])
            facts = {**dict(zip(_GAME, row, strict=True)), "players": players, "heats": heats}
            game = msgspec.convert(facts, Game, strict=False)
        except (sqlite3.DatabaseError, msgspec.ValidationError):
            return Game(row[0])
        if game.state == "unfinished" and not game.heats:  # The writer has not summed it up yet.
            return msgspec.structs.replace(game, players=tally(tables.told(db, game.id)))
        return game

    def newer(self, scope: Scope, since: int, skip: int) -> int | None:
        """Return the id that comes so many rows after one, if there is any."""
        query = f"SELECT id FROM games WHERE {scope.rows} AND id >= :since ORDER BY id"
        facts = {**scope._asdict(), "since": since, "skip": skip}
        try:
            rows = self._db.execute(f"{query} LIMIT 1 OFFSET :skip", facts).fetchall()
            return rows[0][0] if rows else None
        except sqlite3.DatabaseError:
            return since + skip

    def replay(self, game_id: int) -> tuple[Game, Replay]:
        game = next(self.games(Scope(game_id)), None)
        if game is None:
            raise Refusal("there is no game %(number)s", number=game_id)
        return game, tables.told(self._db, game_id)

    def games_of(self, summary: int) -> list[int]:
        """Return the games of a series or a tournament: those before it that gave its totals."""
        game, told = self.replay(summary)
        if game.game not in ("series", "tournament"):
            return []
        totals, found = [step.counts for step in told.steps if step.kind == "event"], []
        query = """SELECT games.id, kind, player_id, CAST(body AS BLOB)
            FROM games JOIN records ON game_id = games.id
            WHERE games.id < ?1 AND event IS NULL AND kind = 'scored' AND games.id > (
                SELECT coalesce(max(id), 0) FROM games
                WHERE id < ?1 AND game IN ('series', 'tournament') AND state = 'ended'
            ) ORDER BY games.id DESC, records.id DESC"""
        for game_id, *row in self._db.execute(query, (summary,)).fetchall():
            with suppress(*UNREADABLE):
                scored = Row(*row).record()
                assert isinstance(scored, Scored)
                contest = scored.contest
                if totals[len(contest.games) - 1].items() <= contest.totals.items():
                    found.append(game_id)
                    if len(contest.games) == 1 and not contest.tie_break:
                        break
        return sorted({*found})

    def count(self, scope: Scope) -> int:
        query = f"SELECT count(*) FROM games WHERE {scope.rows}"
        return int(self._db.execute(query, scope._asdict()).fetchone()[0])

    def classes(self) -> list[str]:
        """Return the names of the classes that have games."""
        # Hop along the index, so that the time doesn't grow with the number of games.
        names: list[str] = []
        query = "SELECT min(event) FROM games WHERE event > ?"
        with suppress(sqlite3.DatabaseError):  # The list of games says what is damaged.
            while name := self._db.execute(query, names[-1:] or [""]).fetchone()[0]:
                if not isinstance(name, str) or name in names:
                    break
                names.append(name)
        return names

    def bests(self, scope: Scope, skip: int = 0, most: int = -1) -> list[Best]:
        """Return each player's bests. A pupil is known by their id, and anybody else by name."""
        # SQLite takes a bare column, here the id, from the row that min() chose.
        rows = self._db.execute(
            f"""SELECT
                CASE WHEN simulated THEN 3 WHEN bot NOTNULL THEN 2 ELSE name = '' END AS kind,
                event, CASE WHEN bot NOTNULL THEN bot || ' bot' WHEN name != '' THEN name
                    ELSE mascot(seat) END AS who, game,
                count(DISTINCT id), sum(rights), sum(misses),
                CAST(total(1.0 * mean_ns * timed) / sum(timed) AS INTEGER), min(best_ns), id,
                count(CASE WHEN place = 1 AND game != 'together' THEN 1 END)
            FROM games JOIN players ON game_id = id
            WHERE {scope.where} AND (rights + misses OR state = 'ended')
            GROUP BY kind, event, game,
                CASE WHEN event NOTNULL AND bot ISNULL THEN player_id ELSE who END
            HAVING sum(rights + misses) OR count(place)
            ORDER BY kind, event, who COLLATE NOCASE, who, game
            LIMIT :most OFFSET :skip""",
            {**scope._asdict(), "most": most, "skip": skip},
        )
        groups, bests = dict(enumerate(("player", "seat", "bot", "simulated"))), []
        for kind, *figures in rows:
            facts = dict(zip(Best.__struct_fields__, (groups.get(kind), *figures), strict=True))
            with suppress(msgspec.ValidationError):  # The list of games says which is damaged.
                bests.append(msgspec.convert(facts, Best))
        return bests
