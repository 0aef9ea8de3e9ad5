"""Copies a journal of format 1 into a new database, game by game. Each keeps its number."""

import sqlite3
from pathlib import Path

from firstpress.activities.register.competition import short_names
from firstpress.records.journal import tables
from firstpress.records.journal.migration.classes import Classes
from firstpress.records.journal.migration.games import GamePlayers, converted_rows
from firstpress.records.journal.migration.old import Json, OldJournal, decoded
from firstpress.records.journal.migration.unfinished import Unfinished


def converted(old: sqlite3.Connection, to: str, folder: Path) -> tuple[sqlite3.Connection, bool]:
    """Return the new database, and whether every page of the old one could be read."""
    new = sqlite3.connect(to, isolation_level=None)
    try:
        new.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")  # It is a draft.
        tables.create(new)
        new.execute("BEGIN")
        journal = OldJournal(old)
        _copy(journal, new, folder)
        new.execute("COMMIT")
    except BaseException:
        new.close()
        raise
    return new, journal.is_whole


def _copy(old: OldJournal, new: sqlite3.Connection, folder: Path) -> None:
    classes, rosters = Classes(old), dict[str, dict[int, Json]]()
    unfinished = Unfinished(old, classes, folder)
    on = unfinished.competition()
    on_pupils = dict(zip(short_names(on.pupils), on.pupil_ids, strict=True)) if on else {}
    for game in old.games:
        bodies, own = old.bodies(game.id), classes.sittings.get(game.id)
        at_ns = decoded(bodies[0]).get("at_ns") if bodies else None
        is_heat = game.event is not None and not own and isinstance(at_ns, int)
        sitting = classes.sitting_of(game, at_ns or 0) if is_heat else own
        whole = classes.whole(sitting) if sitting else None
        key, form, part_of = game.key, "", whole and whole.game.id
        if own and own.competition:
            form = own.competition.plan.form
        if own and own is whole:
            key, part_of = own.identity, None
        new.execute(
            "INSERT INTO games (id, game, started_utc, simulated, key, event, form, part_of)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*("" if it is None else it for it in game[:4]), key or "", game.event, form, part_of),
        )
        roster = GamePlayers((on_pupils | (sitting.pupils if sitting else {})) if is_heat else None)
        tables.add_rows(new, game.id, converted_rows(bodies, roster, own.steps if own else {}))
        tables.sum_up(new, game.id)
        if game.event is None:
            rosters[game.key] = roster.seats
    for sitting in classes.sittings.values():
        if sitting.competition and sitting.game.event is not None:
            tables.respell(new, sitting.game.event, sitting.competition.players)
    new.execute("DELETE FROM sqlite_sequence")
    new.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (old.last_id,))
    tables.keep(new, unfinished.saved(rosters), {})
