"""The menu of each of a class's screens."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from firstpress.table import items
from firstpress.table import messages as m
from firstpress.table.classroom.plan import FORMATS, GAME_TITLES, QUIZ, Plan
from firstpress.table.classroom.view import Outlook, Page
from firstpress.table.menu import Field, Item, Menu
from firstpress.table.room import Room
from firstpress.table.seats import MAX_SEATS
from firstpress.words import _, listed, pgettext

_SECONDS = (60, 90, 120, 180, 0, 30, 45)


class Wish(Struct, frozen=True):
    """Only a menu makes these, so a page or a phone can't."""

    deed: Literal["draw", "heat", "toggle", "turn", "pupils", "end", "back", "again"]
    pupil: int = 0


def _item(deed: Any, label: str) -> Item:
    return Item(deed, label, m.Ask(Wish(deed)))


def menu(room: Room, page: Page, outlook: Outlook | None) -> Menu:
    lobby, seats = items.to_lobby(), items.removals(room.seats)
    if outlook is None:
        return Menu("activity", [[lobby], seats])
    undo = Item("undo", _("Back to set-up"), m.Undo())
    if played := outlook.draw.played:
        undo = items.asking_first(
            replace(undo, label=_("Undo last heat")),
            _("Play heat %(number)d again?", number=len(played)),
            listed(outlook.names[pupil] for pupil in played[-1].pupils),
        )
    turn, pupils = _item("turn", _("Next page")), _item("pupils", _("Pupils"))
    back = _item("back", _("Done"))
    match page:
        case "setup":
            rows = [[_item("draw", _("Make the draw")), lobby], *_options(outlook), seats]
            return Menu("activity", rows)
        case "next":
            row = [_item("heat", _("Start")), pupils, undo, turn, _item("end", _("Stop"))]
            return Menu("activity-play", [row])
        case "pupils":
            here = set(outlook.draw.present)
            toggles = [
                Item(
                    f"pupil:{pupil}",
                    name,
                    m.Ask(Wish("toggle", pupil)),
                    _("away") * (pupil not in here),
                )
                for pupil, name in enumerate(outlook.names)
            ]
            rows = [[back, _item("end", _("Stop"))], toggles, seats]
            # A new key for each newcomer, so that the field is empty again.
            return Menu("activity", rows, (Field(f"pupil:{len(toggles)}", _("Somebody new"), ""),))
        case "end":
            stay = replace(back, label=_("Keep playing"))
            return Menu("activity", [[stay, replace(lobby, label=_("Stop for today"))]])
    changes = [undo, *[pupils] * (not outlook.draw.decided)]
    return Menu("activity", [[lobby, _item("again", _("Play again")), *changes, turn]])


def _options(outlook: Outlook) -> list[list[Item]]:
    plan = outlook.competition.plan

    def option(name: str, label: str, texts: Mapping[Any, str]) -> Item:
        value = getattr(plan, name)
        changed: Plan = replace(plan, **{name: items.next_of(list(texts), value)})
        return Item(name, label, m.Ask(changed), texts.get(value) or next(iter(texts.values())))

    most = max(len(outlook.stations), 2)
    # "As many as there are pads" stays so when another is plugged in.
    sizes = {MAX_SEATS: str(most)} | {size: str(size) for size in range(2, most)}
    size = option("size", _("Teams") if plan.format == "relay" else _("Pupils in a heat"), sizes)
    counts = {count: str(count) for count in (1, 2, 3, 4, 5)}
    groups = {count: str(count) for count in (3, 4, 5, 6, 8, 12)}
    games = {name: _(title) for name, title in GAME_TITLES.items()}
    seconds = {s: f"{s} s" if s else _("no limit") for s in _SECONDS}
    own = {
        "heats": [size, option("rounds", _("Rounds"), counts)],
        "knockout": [size],
        "roundrobin": [option("group_size", _("Most in a group"), groups)],
        "relay": [size, option("rounds", _("Turns for each"), counts)],
    }
    return [
        [
            option("format", _("Format"), {name: _(each.title) for name, each in FORMATS.items()}),
            option("game", pgettext("which", "Game"), games),
            option("questions", _("Questions in a heat"), {n: str(n) for n in (1, 2, 3, 5, 7, 10)})
            if plan.game == QUIZ
            else option("seconds", _("Time for a heat"), seconds),
        ],
        own[plan.format],
    ]
