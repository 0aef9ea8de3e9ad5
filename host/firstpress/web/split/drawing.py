"""Draws Split for each viewer, from that viewer's part of the view alone."""

import msgspec

from firstpress.games.split import halves, offers
from firstpress.games.split.sheet import NEGATIVE
from firstpress.games.split.view import ROUNDS
from firstpress.table.split import requests, telling
from firstpress.table.split.view import SplitView
from firstpress.table.view import TableView
from firstpress.web.markup import macro, templates
from firstpress.web.split import layout

templates.filters.update(builtins=msgspec.to_builtins)
templates.globals.update(
    NEGATIVE=NEGATIVE,
    ROUNDS=ROUNDS,
    halves=halves,
    offers=offers,
    split_layout=layout,
    split_requests=requests,
    telling=telling,
)


def screen(table: TableView) -> dict[str, str]:
    split: SplitView = table.activity_view
    if split.screen is None:
        return {"panel": macro("split/table.html", "oldest", table, split)}
    if split.stage == "paused":
        return {"panel": macro("menus.html", "paused", table, {})}
    return {
        "panel": macro("split/table.html", "panel", table, split, split.screen),
        "banner": macro("split/table.html", "banner", table, split, split.screen),
        "status": "" if split.places else macro("split/table.html", "status", table),
        "corner": macro("banner.html", "corner", table),
    }


def referee(table: TableView) -> str:
    split: SplitView = table.activity_view
    return macro("split/referee.html", "ruling", table, split, split.public)


def phone(table: TableView, seat: int) -> str | None:
    split: SplitView = table.activity_view
    if split.public is None:
        return macro("split/hand.html", "oldest", seat)
    view = split.phones.get(seat)
    return macro("split/hand.html", "hand", table, split, view) if view else None
