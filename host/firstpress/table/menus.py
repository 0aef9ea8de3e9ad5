"""Which screen is on, and the menus of the lobby and of Dobble's games."""

from firstpress.contests.contest import Contest
from firstpress.games.dobble.practice import Practice
from firstpress.table import items, settings_menus
from firstpress.table import messages as m
from firstpress.table.catalogue import GAMES
from firstpress.table.evening import Evening
from firstpress.table.menu import Field, Item, Menu, Screen
from firstpress.table.room import Room
from firstpress.table.saved import LeftOff
from firstpress.table.seats import BOT_NAMES, MAX_SEATS
from firstpress.words import _

_LOBBY_COLUMNS = (len(GAMES) + 1) // 2
_PHASES: dict[str, Screen] = {"intro": "intro", "paused": "paused", "over": "result"}


def screen(evening: Evening, page: Screen | None) -> Screen:
    """`page` is what has been opened over the lobby or the buzzers."""
    needs = {"sheet": evening.sheet, "buzzer-menu": evening.buzzer}
    if page and not needs.get(page, True):  # What the page was about has ended behind it.
        page = None
    if evening.play and not (page == "phones" and evening.play.phase == "paused"):
        return _PHASES.get(evening.play.phase, "play")
    if evening.activity and page != "phones":
        return "activity-play" if evening.activity.takes_presses else "activity"
    return page or ("buzzer" if evening.buzzer else "lobby")


def menu(room: Room, evening: Evening, page: Screen | None) -> Menu:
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
        case "paused":
            return _paused(room, evening)
        case "result":
            return _result(evening)
        case "buzzer":
            return Menu(name, [[_to_sheet(), items.to_lobby()], _strays(room, evening)])
        case "buzzer-menu":
            return Menu(
                name,
                [
                    [_to_buzzers(), _to_sheet(), items.to_phones(), items.to_lobby()],
                    _strays(room, evening),
                ],
            )
        case "sheet":
            return _sheet(room, evening)
        case "off":
            stay = Item("back", _("Keep playing"), m.Open(None))
            return Menu(name, [[stay, Item("switch-off", _("Switch off"), m.SwitchOff())]])
    return settings_menus.PAGES.get(name, _lobby)(room)


def sure(asking: m.Confirm) -> Menu:
    """From the pads it takes everybody's press, so that a small child's can't do it alone."""
    yes = Item("sure", asking.yes, asking.action, voted=True)
    return Menu("sure", [[Item("back", _("No, go back"), m.Pause()), yes]])


def giving_up(contest: Contest) -> m.Confirm:
    question = (
        _("Give up the series?") if contest.kind == "series" else _("Give up the tournament?")
    )
    return m.Confirm(question, _("It can't be taken up again."), _("Give it up"), m.Quit(True))


def resume(left_off: LeftOff) -> Menu:
    no = Item("discard", _("Not now") if left_off.kept else _("Give it up"), m.Resume(False))
    if not left_off.kept:
        no = items.asking_first(no, _("Give it up?"), _("It can't be taken up again."))
    return Menu("resume", [[Item("resume", _("Resume"), m.Resume(True)), no]])


def _strays(room: Room, evening: Evening) -> list[Item]:
    """A slip of a finger takes a seat, until the tournament has begun."""
    return [] if evening.closed else items.removals(room.seats)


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
    game = evening.play.progress.game
    seats = items.seat_changes(room.seats[n] for n in game.playing)
    begun = (evening.can_undo or bool(game.gone)) and not isinstance(game, Practice)
    end = items.end_game(ask=begun and not evening.board.under_way)  # That asks anyway.
    return Menu("paused", [[*ways, end], *seats])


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


def _sheet(room: Room, evening: Evening) -> Menu:
    assert evening.sheet
    fields = tuple(
        Field(f"count:{number}", seat.name, evening.cardboard.figure(evening.sheet, number))
        for number, seat in room.seats.in_order().items()
    )
    ways = [
        Item("score", _("Add to the scoreboard"), m.Score(), voted=True),
        *[Item("undo", _("Correct the last game"), m.Undo())] * evening.can_undo,
        _to_buzzers(),
    ]
    rows = [items.steppers(field)[::-1] for field in fields]
    return Menu("sheet", [*rows, ways], fields, start="score")
