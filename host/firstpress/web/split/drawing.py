"""Draws Split for each viewer."""

import msgspec

from firstpress.activities.split import steps
from firstpress.activities.split.view import SplitView
from firstpress.games.split import halves, offers
from firstpress.games.split.sheet import NEGATIVE
from firstpress.games.split.view import ROUNDS
from firstpress.table.view import View
from firstpress.web.menus import drawing as menus
from firstpress.web.page.markup import macro, templates
from firstpress.web.split import layout

templates.filters.update(builtins=msgspec.to_builtins)
templates.globals.update(
    NEGATIVE=NEGATIVE,
    ROUNDS=ROUNDS,
    halves=halves,
    offers=offers,
    split_layout=layout,
    split_steps=steps,
)


def screen(table: View) -> dict[str, str]:
    split: SplitView = table["split"]
    if split.game is None:
        return {"panel": macro("split/table.html", "oldest", table, split)}
    return {
        "panel": macro("split/table.html", "panel", table, split, split.game),
        "banner": macro("split/table.html", "banner", table, split, split.game),
        "status": "" if split.places else macro("split/table.html", "status", table),
        "corner": macro("dobble/banner.html", "corner", table),
    }


def referee(table: View) -> dict[str, str]:
    split: SplitView = table["split"]
    return {"ruling": macro("split/referee.html", "ruling", table, split, split.game)}


def phone(table: View) -> dict[str, str]:
    split: SplitView = table["split"]
    if split.game is None:
        return {"phone": macro("split/hand.html", "oldest", table, table.viewer.seat)}
    if split.game.seat:
        return {"phone": macro("split/hand.html", "hand", table, split, split.game)}
    return menus.phone(table)
