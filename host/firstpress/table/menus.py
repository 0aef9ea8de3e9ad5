"""Which screen is on, and the menus of the lobby and of Dobble's games."""

from collections.abc import Mapping

from firstpress.games.dobble.practice import Practice
from firstpress.table import items, settings_menus
from firstpress.table import messages as m
from firstpress.table.catalogue import GAMES
from firstpress.table.evening import Evening
from firstpress.table.menu import Field, Item, Menu, Screen
from firstpress.table.room import Room
from firstpress.table.seats import BOT_NAMES, MAX_SEATS
from firstpress.words import _

_LOBBY_COLUMNS = (len(GAMES) + 1) // 2
_PHASES: dict[str, Screen] = {"intro": "intro", "paused": "paused", "over": "result"}


def screen(evening: Evening, page: Screen | None) -> Screen:
    """`page` is what has been opened over the lobby or the buzzers."""
    needs = {
        "sheet": evening.sheet,
        "buzzer-menu": evening.buzzer,
        "leaving": evening.board.contest,
    }
    if page and not needs.get(page, True):  # What the page was about has ended behind it.
        page = None
    if page == "leaving":
        return page
    if evening.play and not (page == "phones" and evening.play.phase == "paused"):
        return _PHASES.get(evening.play.phase, "play")
    if evening.activity and page != "phones":
        return "activity-play" if evening.activity.takes_presses else "activity"
    return page or ("buzzer" if evening.buzzer else "lobby")


def menu(room: Room, evening: Evening, page: Screen | None, counts: Mapping[int, int]) -> Menu:
    """`counts` are the figures on the tournament sheet."""
    match name := screen(evening, page):
        case "intro":
            go = Item("go", _("Go!"), m.Continue(), voted=True)
            return Menu(name, [[go, Item("quit", _("Back"), m.Quit())]])
        case "play":
            practice = evening.play and isinstance(evening.play.progress.game, Practice)
            hint = [Item("hint", _("Hint"), m.Hint())] if practice else []
            return Menu(name, [[*hint, items.pause()]])
        case "activity" | "activity-play" if evening.activity:
            return evening.activity.menu()
        case "resume":
            resume = Item("resume", _("Resume"), m.Resume(True))
            return Menu(name, [[resume, Item("discard", _("Give it up"), m.Resume(False))]])
        case "leaving":
            stay = Item("back", _("Play on"), m.Open(None))
            return Menu(name, [[stay, Item("sure", _("Give it up"), m.Quit(True))]])
        case "paused":
            return _paused(room, evening)
        case "result":
            return _result(evening)
        case "buzzer":
            return Menu(name, [[_to_sheet(), items.to_lobby()]])
        case "buzzer-menu":
            return Menu(name, [[_to_buzzers(), _to_sheet(), items.to_lobby()]])
        case "sheet":
            return _sheet(room, counts)
        case "off":
            stay = Item("back", _("Keep playing"), m.Open(None))
            return Menu(name, [[stay, Item("switch-off", _("Switch off"), m.SwitchOff())]])
    return settings_menus.PAGES.get(name, _lobby)(room)


def _to_buzzers() -> Item:
    return Item("go", _("Back to the buzzers"), m.Continue())


def _to_sheet() -> Item:
    return Item("sheet", _("Tournament sheet"), m.Open("sheet"))


def _undo(evening: Evening) -> list[Item]:
    return [items.undo()] * evening.can_undo


def _lobby(room: Room) -> Menu:
    games = [
        Item(f"start:{name}", _(game.title), m.Start(name), voted=True)
        for name, game in GAMES.items()
    ]
    bots = [
        Item(f"bot:{speed}", _(name).capitalize(), m.AddBot(speed))
        for speed, name in BOT_NAMES.items()
    ]
    pages = [
        items.to_phones(),
        Item("handicaps", _("Players"), m.Open("handicaps")),
        Item("settings", _("Settings"), m.Open("settings")),
    ]
    join = [Item("join", _("Join"), m.Join())] * (len(room.seats) < MAX_SEATS)
    off = [Item("off", _("Switch off"), m.Open("off"))] * room.appliance
    return Menu(
        "lobby",
        [
            *items.in_rows(games, _LOBBY_COLUMNS),
            bots + pages + off,
            items.removals(room.seats) + join,
        ],
    )


def _paused(room: Room, evening: Evening) -> Menu:
    assert evening.play
    ways = [items.go_on(), *_undo(evening), items.to_phones(), settings_menus.sound(room)]
    seats = items.seat_changes(evening.play.progress.game.playing)
    return Menu("paused", [[*ways, items.end_game()], *seats])


def _result(evening: Evening) -> Menu:
    last = [*_undo(evening), items.to_lobby()]
    if games := evening.board.choices:
        choices = [Item(f"next:{game}", _(GAMES[game].title), m.Continue(game)) for game in games]
        return Menu("result", [choices, last], owner=evening.board.chooser)
    if evening.activity:
        return Menu("result", [[items.go_on(), *last[:-1]]])
    if evening.board.level_at_the_top:
        first = Item("go", _("Settle the tie"), m.Continue())
    elif evening.name == "buzzer":
        first = _to_buzzers()
    else:
        first = Item("again", _("Play again"), m.Start(evening.name), voted=True)
    return Menu("result", [[first, *last]])


def _sheet(room: Room, counts: Mapping[int, int]) -> Menu:
    fields = tuple(
        Field(f"count:{number}", seat.name, counts.get(number, 0))
        for number, seat in room.seats.in_order().items()
    )
    rows = [items.steppers(field)[::-1] for field in fields]
    return Menu(
        "sheet",
        [*rows, [Item("score", _("Add to the scoreboard"), m.Score()), _to_buzzers()]],
        fields,
    )
