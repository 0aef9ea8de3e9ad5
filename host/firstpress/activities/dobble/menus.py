"""What can be chosen during one game."""

from collections.abc import Mapping
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from firstpress.activities.dobble.phases import Phases
from firstpress.claims.call import Word
from firstpress.claims.heard_call import stage_of
from firstpress.claims.styles import Terms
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
    return Menu({"ways": ways, ASIDE: _rulings(word, viewer, game.now_ns) if word else []})


def phone_menu(phases: Phases, frame: Frame | None, seat: int) -> Menu:
    """Return a phone's menu: to confirm a rival's call, or after a loss, to choose a game."""
    queue = phases.umpire.queue
    if queue.word and phases.face_up:
        return Menu({"ways": _confirming(queue.word, seat, queue.terms)})
    if phases.phase == "over" and frame:
        menu = frame.result_menu()
        return Menu({"choices": menu.row("choices") if menu.owner == seat else []})
    return Menu({})


def _rulings(word: Word, viewer: Viewer, now_ns: int) -> list[Item]:
    """Return the buttons that rule on a call. Each call has its own, so none lands on the next."""
    rule, about = partial(word.take, now_ns=now_ns), word.given_ns
    found = items.right_and_wrong(
        word.seat, lambda right: rule("right" if right else "wrong"), about
    )
    other = Item(f"next:{word.seat}", _("Next card"), partial(rule, "next"), about=about)
    found.append(replace(other, repeats=True, role="next"))
    for at, move in enumerate(word.moves if viewer.role == "referee" else ()):
        right = partial(rule, "right", answer=move)
        found.append(Item(f"answer:{word.seat}:{at}", "", right, about=move))
    return found


def _confirming(word: Word, seat: int, terms: Mapping[int, Terms]) -> list[Item]:
    """Return a rival's choices, once the answer is shown at a table with no referee."""
    rivals = {each for each, own in terms.items() if own.person} - {word.seat}
    if word.revealed_ns is None or stage_of(word) == "which" or seat not in rivals - word.doubters:
        return []
    about = (word.given_ns, word.picked)  # Another card has another answer.
    return [
        Item("agree", _("✓ Yes"), partial(word.take, "right", word.given_ns), about=about),
        Item("deny", _("✗ No"), partial(word.deny, seat, rivals), about=about),
    ]
