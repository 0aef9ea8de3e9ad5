"""Past games for the history's tests."""

import io
from contextlib import closing

import openpyxl

from firstpress.activities.lobby import Start
from firstpress.records.archive import Scope, open_archive
from firstpress.records.game_sheets import export
from firstpress.records.journal.store import Journal
from firstpress.units import MS, SECOND
from tests.rigs import SimulatedTable


def named(*names, game="tower", event=None, **settings):
    table = SimulatedTable(len(names), seed=sum("".join(names).encode()), game=None, **settings)
    lobby = table.rename(*names).station.table.root
    lobby.__class__ = type("LobbyOfAClass", (type(lobby),), {"event": event})
    if game:
        table.station.send(Start(game))
        table.next_deal()
    return table


def played(*names, after_ms=0, **options):
    """The first wins both cards, and is 40 ms ahead of the second for the last."""
    table = named(*names, cards=len(names) + 2, **options)
    table.wait(after_ms * MS)
    table.win(1)
    table.wait(SECOND)
    table.right(2, 40 * MS)
    table.win(1)
    return table


def write(folder, *tables, simulated=False):
    with closing(Journal(folder, simulated=simulated)) as journal:
        for table in tables:
            journal.append(*table.commits)


def told(folder, table):
    write(folder, table)
    with open_archive(folder) as archive:
        return archive.replay(next(archive.games(Scope())).id)


def exported(folder, table):
    """Return the rows of each sheet of its game's workbook."""
    write(folder, table)
    with open_archive(folder) as archive:
        data = export(archive, Scope(next(archive.games(Scope())).id), "xlsx")
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))}
