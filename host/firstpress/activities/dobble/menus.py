"""What can be chosen during one game."""

from typing import Protocol

from firstpress.activities.dobble import calls
from firstpress.activities.dobble.phases import Phases
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.activity import Activity
from firstpress.table.menu import ASIDE, Confirmation, Item, Menu
from firstpress.table.results import Standing
from firstpress.table.seats import Viewer
from firstpress.words import _


class Frame(Protocol):
    """What a game is part of, if more comes of its result than going back."""

    def result_menu(self) -> Menu: ...

    def totals(self) -> list[Standing]: ...

    def giving_up(self) -> Confirmation | None: ...


def host_menu(game: Activity, phases: Phases, frame: Frame | None, viewer: Viewer) -> Menu:
    undo = [items.undo()] if game.undos.possible else []
    match phases.phase:
        case "intro":
            go = Item("go", _("Go!"), phases.go_on, voted=True)
            return Menu({"ways": [go, Item("quit", _("Back"), m.Quit())]}, main="go")
        case "paused":
            begun = bool(undo or phases.progress.game.gone) and not phases.is_practice
            end = items.end_game(begun, frame.giving_up() if frame else None)
            ways = [items.go_on(phases.go_on), *undo, items.to_phones()]
            ways += [items.sound(game.table.settings.sound), end]
            return Menu({"ways": ways, **items.seat_changes(game.seats.values())}, main="go")
        case "over" if frame:
            return frame.result_menu()
        case "over":
            return Menu({"ways": [Item("go", _("Go on"), game.leave), *undo]}, main="go")
    word = phases.umpire.queue.word
    hint = Item("hint", _("Hint"), phases.hint, repeats=True, role=None if word else "next")
    ways = [hint, items.pause()] if phases.is_practice else [items.pause()]
    return Menu({"ways": ways, ASIDE: calls.rulings(word, viewer, game.now_ns) if word else []})


def phone_menu(phases: Phases, frame: Frame | None, seat: int) -> Menu:
    """A phone may confirm a rival's call, and choose the next game when it has lost."""
    queue = phases.umpire.queue
    if queue.word and phases.face_up:
        return Menu({"ways": calls.confirming(queue.word, seat, queue.terms)})
    if phases.phase == "over" and frame:
        menu = frame.result_menu()
        return Menu({"choices": menu.row("choices") if menu.owner == seat else []})
    return Menu({})
