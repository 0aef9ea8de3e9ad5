"""Split's menus, through which pads, keys and the mouse play on the big screen."""

from firstpress.games.split import offers
from firstpress.games.split.moves import Move
from firstpress.games.split.view import View
from firstpress.table import items
from firstpress.table import messages as m
from firstpress.table.menu import Item, Menu
from firstpress.table.seats import Seating
from firstpress.table.split.requests import Again, Curtain, Make, Oldest, Pick, Settle, TakeBack
from firstpress.table.split.view import SplitView
from firstpress.words import _


def menu(view: SplitView, seats: Seating) -> Menu:
    game = view.screen
    pause, lobby = items.pause(), items.to_lobby()
    if game is None:
        people = [seat for seat in seats.in_order().values() if not seat.bot]
        oldest = [Item(f"oldest:{s.number}", s.name, m.Ask(Oldest(s.number))) for s in people]
        return Menu("activity", [row for row in (oldest, [lobby]) if row])
    undo = [Item(f"undo:{view.step}", _("Undo"), m.Ask(TakeBack(view.step)))] * view.can_undo
    match view.stage:
        case "waiting":
            return Menu("activity-play", [[pause]])
        case "paused":
            ways = [items.go_on(), *undo, items.to_phones(), items.end_game(ask=view.can_undo)]
            return Menu("activity", [ways, *items.seat_changes(seats[n] for n in game.players)])
        case "tie":
            duel = Item("duel", _("Duel for the win"), m.Ask(Settle(duel=True)))
            share = Item("share", _("Share the win"), m.Ask(Settle(duel=False)))
            return Menu("activity", [[duel, share, *undo]])
        case "over":
            again = Item("again", _("Play again"), m.Ask(Again()), voted=True)
            return Menu("activity", [[again, *undo, lobby]])
    if view.stage == "curtain":
        rows = [[Item("show", _("Show my hand"), m.Ask(Curtain(open=True)))], [pause]]
    else:
        hide = [Item("hide", _("Hide"), m.Ask(Curtain(open=False)))]
        rows = [
            *_choices(view, game),
            undo + hide * (view.curtained and not game.scored) + [pause],
        ]
    # Somebody who has only the mouse may borrow anybody's buttons.
    owner = None if seats[game.turn].kind == "touch" else game.turn
    return Menu("activity", [row for row in rows if row], owner=owner)


def _choices(view: SplitView, game: View) -> list[list[Item]]:
    """Keys hold the step, so that an old one chooses nothing, and never the name of a half.

    Moves and picks have no label, since they are drawn as cards.
    """

    def offered(kind: str, moves: list[Move]) -> list[Item]:
        return [
            Item(f"{kind}:{view.step}:{index}", "", m.Ask(Make(view.step, move)))
            for index, move in enumerate(moves)
        ]

    on_cards = offers.on_cards(game)
    if view.picked is not None:
        back = Item(f"back:{view.step}", _("Back"), m.Ask(Pick(None)))
        return [[*offered(f"choice-{view.picked}", on_cards[view.picked].moves), back]]
    picks = [Item(f"pick:{view.step}:{i}", "", m.Ask(Pick(i))) for i in range(len(on_cards))]
    return [offered("move", offers.direct(game)), picks]
