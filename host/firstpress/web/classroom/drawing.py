"""A class's competition on the big screen and on the referee's page."""

from firstpress.activities.classroom import ClassView
from firstpress.activities.classroom.competition import stage_of
from firstpress.cards.sides import spoken
from firstpress.table.view import View
from firstpress.web.classroom.board import board
from firstpress.web.markup import macro

_TEMPLATE = "classroom/screen.html"


def screen(view: View) -> dict[str, str]:
    own: ClassView = view["classroom"]
    schedule, more = own.schedule, list[object]()
    if view.asking:
        return {"panel": macro(_TEMPLATE, "stop", view)}
    if schedule and own.page in ("next", "over"):
        title = stage_of(schedule.draw, schedule.upcoming[0]).name if schedule.upcoming else ""
        more = [title or schedule.winners.names, board(schedule, own.turns)]
    elif schedule and own.page == "pupils":
        more = [sorted(enumerate(schedule.names), key=lambda each: each[1].casefold())]
    elif own.page == "setup":
        more = [", ".join(map(spoken, view["deck"].symbols[:5]))]
    return {"panel": macro(_TEMPLATE, own.page, view, own, *more)}


def referee(view: View) -> dict[str, str]:
    return {"ruling": macro(_TEMPLATE, "referee", view, view["classroom"])}
