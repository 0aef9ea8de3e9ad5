"""The choices of a class's set-up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from firstpress.activities.classroom.plan import FORMATS, GAME_TITLES, QUIZ, Plan
from firstpress.activities.classroom.schedule import Schedule
from firstpress.table import items
from firstpress.table.menu import Item
from firstpress.table.seats import LOBBY_SEATS
from firstpress.words import _, pgettext

_SECONDS = (60, 90, 120, 180, 0, 30, 45)


def options(schedule: Schedule, choose: Callable[[Plan], None]) -> dict[str, list[Item]]:
    plan = schedule.competition.plan

    def option(name: str, label: str, texts: Mapping[Any, str]) -> Item:
        value = getattr(plan, name)
        changed: Plan = replace(plan, **{name: items.next_of(list(texts), value)})
        return items.option(
            name, label, partial(choose, changed), texts.get(value) or next(iter(texts.values()))
        )

    most = max(len(schedule.stations), 2)
    # "As many as there are pads" stays so when another is plugged in.
    sizes = {LOBBY_SEATS: str(most)} | {size: str(size) for size in range(2, most)}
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
    return {
        "options": [
            option("format", _("Format"), {name: _(each.title) for name, each in FORMATS.items()}),
            option("game", pgettext("which", "Game"), games),
            option("questions", _("Questions in a heat"), {n: str(n) for n in (1, 2, 3, 5, 7, 10)})
            if plan.game == QUIZ
            else option("seconds", _("Time for a heat"), seconds),
        ],
        "options:own": own[plan.format],
    }
