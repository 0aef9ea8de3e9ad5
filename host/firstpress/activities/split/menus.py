"""Split's moves as a menu's items. They have no labels, since they are drawn as cards.

Keys hold the step, so that an old one chooses nothing, and never the name of a half.
"""

from collections.abc import Callable, Iterable
from functools import partial

from firstpress.games.split import offers
from firstpress.games.split.moves import Move
from firstpress.games.split.view import View
from firstpress.table.menu import ASIDE, Item
from firstpress.words import _

Make = Callable[[Move], None]


def _offered(prefix: str, moves: Iterable[Move], make: Make) -> list[Item]:
    return [
        Item(f"{prefix}:{at}", "", partial(make, move), about=move) for at, move in enumerate(moves)
    ]


def on_a_phone(view: View, step: int, make: Make) -> list[Item]:
    on_cards = (move for offer in offers.on_cards(view) for move in offer.moves)
    return _offered(f"move:{step}", (*offers.direct(view), *on_cards), make)


def on_the_screen(
    view: View, step: int, make: Make, picked: int | None, pick: Callable[[int | None], None]
) -> dict[str, list[Item]]:
    """Return the big screen's rows, in which a card is picked first, and then one of its moves."""
    on_cards = offers.on_cards(view)
    picks = [
        Item(f"pick:{step}:{at}", "", partial(pick, at), repeats=True)
        for at in range(len(on_cards))
    ]
    if picked is None:
        return {"moves": _offered(f"move:{step}", offers.direct(view), make), "picks": picks}
    choices = _offered(f"choice-{picked}:{step}", on_cards[picked].moves, make)
    return {
        "picked": [*choices, Item(f"back:{step}", _("Back"), partial(pick, None))],
        ASIDE: picks,
    }
