"""A class on the big screen, on the referee's page and on its pupils' devices."""

from firstpress.activities.register.competition import stage_of
from firstpress.activities.register.learning import in_list
from firstpress.activities.register.view import ClassView
from firstpress.cards.sides import spoken
from firstpress.table.view import View
from firstpress.web.classroom.board import board
from firstpress.web.menus import drawing as menus
from firstpress.web.page.markup import macro

_TEMPLATE = "classroom/screen.html"


def screen(view: View) -> dict[str, str]:
    own: ClassView = view["classroom"]
    schedule, more = own.schedule, list[object]()
    if view.asking:
        return {"panel": macro(_TEMPLATE, "stop", view)}
    if schedule and own.page in ("next", "over"):
        title = stage_of(schedule.draw, schedule.upcoming[0]).name if schedule.upcoming else ""
        more = [
            title or schedule.winners.names(schedule.names.__getitem__),
            board(schedule, own.turns, view.standings),
        ]
    elif schedule and own.page == "round":
        title = stage_of(schedule.draw, own.playing[0]).name if own.playing else ""
        more = [title, board(schedule, own.turns, view.standings)]
    elif schedule and own.page == "pupils":
        more = [_by_name(schedule.names)]
    elif schedule:
        missed = in_list(schedule.competition.focus, view["deck"].whole_list)
        sample = [*missed.values()] or view["deck"].symbols
        more = [", ".join(map(spoken, sample[:5])), len(missed), _by_name(schedule.names)]
    is_shared = own.page in ("choose", "pupils", "over")
    template = _TEMPLATE if is_shared else f"classroom/{own.kind}.html"
    return {"panel": macro(template, own.page, view, own, *more)}


def referee(view: View) -> dict[str, str]:
    return {"ruling": macro(_TEMPLATE, "referee", view, view["classroom"])}


def phone(view: View) -> dict[str, str]:
    if (own := view["pupil"]).doing == "shared":
        return menus.phone(view)
    return {"phone": macro("classroom/pupil.html", "pupil", view, own, _by_name(own.names))}


def _by_name(names: list[str]) -> list[tuple[int, str]]:
    return sorted(enumerate(names), key=lambda each: each[1].casefold())
