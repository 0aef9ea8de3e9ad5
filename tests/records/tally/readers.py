"""Each place where a result can be read, as plain values with people's names."""

import io
import json
import re
from argparse import Namespace
from contextlib import redirect_stdout
from typing import NamedTuple

import openpyxl

from firstpress.cli import history as command
from firstpress.records import game_sheets, report
from firstpress.records.archive import Scope, open_archive
from firstpress.records.competitions import competitions


class Row(NamedTuple):
    """One player in a past game."""

    place: int | None
    count: int | None
    rights: int = 0
    misses: int = 0
    team: str | None = None


def places_of(counts):
    """Return each one's place, with the highest count first."""
    return {who: 1 + sum(it > own for it in counts.values()) for who, own in counts.items()}


def by_name(pairs):
    pairs = list(pairs)
    assert len(dict(pairs)) == len(pairs), f"Somebody is there twice: {pairs}"
    return dict(pairs)


def check_listeners(evening, counts, places=None):
    """Compare the API's state and the overlay with counts and places by name."""
    standings = evening.follower.state["screen"]["standings"]
    assert by_name((it["name"], it["count"]) for it in standings) == counts
    if places is not None:
        assert {it["name"]: it["place"] for it in standings} == places
    drawn = re.findall(r"<bdi>([^<]*)</bdi><b>(-?\d+)</b>", evening.overlay)
    assert drawn == [(it["name"], str(counts[it["name"]])) for it in standings[:8]]


def page(evening):
    return "".join(evening.table.drawn()["regions"].values())


def history(evening, game=None):
    """Return what `firstpress history --json` prints, the newest game first."""
    evening.store()
    given = {"data_dir": evening.folder, "game": game, "json": True}
    unused = dict.fromkeys(("event", "delete", "bests", "export"))
    with redirect_stdout(io.StringIO()) as printed:
        assert command.main(Namespace(**given, **unused)) == 0
    return json.loads(printed.getvalue())


def only_ended(evening, kind):
    """Return the one game of a kind whose result stands."""
    [game] = (it for it in history(evening) if (it["game"], it["state"]) == (kind, "ended"))
    return game


def steps(evening, game):
    """Return the steps of a replay that still stand."""
    told = history(evening, game["id"])[0]["steps"]
    assert all(step["kind"] != "damaged" for step in told)
    return [step for step in told if not step["undone"]]


def _name(name, bot):
    return f"{name} (bot)" if bot else name


def players(game):
    return by_name(
        (_name(it["name"], it["bot"]), Row(*map(it.get, Row._fields))) for it in game["players"]
    )


def workbook(evening, game):
    """Return a game's export: each sheet's rows, by their headings."""
    with open_archive(evening.folder) as archive:
        data = game_sheets.export(archive, Scope(game["id"]), "xlsx")
    book = openpyxl.load_workbook(io.BytesIO(data))
    return {sheet.title: _headed(sheet.values) for sheet in book}


def results(book, game):
    columns = ("Place", "Count", "Right", "Wrong", "Team")
    return by_name(
        (_name(row["Player"], row["Bot"]), Row(*(row[column] for column in columns)))
        for row in book["Results"]
        if row["Game"] == game["id"]
    )


def class_report(evening, name):
    """Return the tables of a class's latest report, if it has one."""
    evening.store()
    kept, damaged = competitions(evening.folder, name)
    assert not damaged
    tables = report.tables(kept[0].competition) if kept else {}
    return {title: _headed(rows) for title, rows in tables.items()}


def _headed(rows):
    """A heading that comes again, as for a player who changed teams, gets a ' each time."""
    head, *rows = rows
    head = [name + "'" * head[:at].count(name) for at, name in enumerate(head)]
    return [dict(zip(head, row, strict=True)) for row in rows]
