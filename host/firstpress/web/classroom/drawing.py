"""A class's competition on the big screen and on the referee's page."""

from firstpress.cards.sides import spoken
from firstpress.table.classroom.competition import heat_name
from firstpress.table.classroom.view import ClassView
from firstpress.table.view import TableView
from firstpress.web.classroom.board import board
from firstpress.web.markup import macro

_TEMPLATE = "classroom/screen.html"


def screen(view: TableView) -> dict[str, str]:
    own: ClassView = view.activity_view
    outlook, more = own.outlook, list[object]()
    if outlook and own.page in ("next", "over"):
        title = heat_name(outlook.draw, outlook.upcoming[0]) if outlook.upcoming else ""
        more = [title or outlook.winners, board(outlook, own.turns)]
    elif outlook and own.page == "pupils":
        more = [sorted(enumerate(outlook.names), key=lambda each: each[1].casefold())]
    elif own.page == "setup":
        more = [", ".join(map(spoken, view.deck.symbols[:5]))]
    return {"panel": macro(_TEMPLATE, own.page, view, own, *more)}


def referee(view: TableView) -> str:
    return macro(_TEMPLATE, "referee", view, view.activity_view)


def phone(view: TableView, seat: int) -> str | None:
    """A phone is a station like any pad, and is sent no class list."""
    return None
