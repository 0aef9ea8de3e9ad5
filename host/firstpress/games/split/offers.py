"""Sorts a seat's moves under the card that a player picks to get them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from firstpress.games.split import legal
from firstpress.games.split.halves import Half, spoken
from firstpress.games.split.moves import Deal, Discard, Draw, Move, Pass, Penalise
from firstpress.games.split.view import Phase, View
from firstpress.words import _

Area = Literal["row", "hand", "matches"]

_AREAS: dict[Phase, Area] = {"draw": "row", "play": "hand", "lay": "hand", "swap": "matches"}


class Offer(NamedTuple):
    halves: tuple[Half, ...]  # one, or the two of a match
    moves: list[Move]
    reasons: list[str]  # why it can't be played, if so

    @property
    def playable(self) -> bool:
        return any(not isinstance(move, Discard) for move in self.moves)


def direct(view: View) -> list[Move]:
    """Return the legal moves for which no card is picked."""
    moves: list[Move] = [Draw(), Deal(), *map(Penalise, view.players), Pass()]
    return [move for move in moves if legal.why_not(view, move) is None]


def area(view: View) -> Area | None:
    """Return where the viewer may pick a card just now."""
    return _AREAS.get(view.phase) if view.to_move else None


def on_cards(view: View) -> list[Offer]:
    """Return an offer for each card of that area, in its order."""
    offers = []
    match area(view):
        case "row":
            for at, half in enumerate(view.row):
                why = _("You have no match for the %(half)s.", half=spoken(half))
                offers.append(_offer(view, (half,), legal.takes(view, at), why))
        case "hand":
            for half in view.hand:
                tries: list[Move] = [*legal.plays(view, half, view.hand), Discard(half)]
                offers.append(_offer(view, (half,), tries))
        case "matches":
            swaps = legal.swaps(view.matches, view.turn)
            for own in view.matches_of(view.turn):
                why = _("Nobody else has a %(strength)s match.", strength=own.strength.word)
                offers.append(_offer(view, own.halves, [it for it in swaps if it.own == own], why))
    return offers


def _offer(
    view: View, halves: tuple[Half, ...], tries: Sequence[Move], otherwise: str = ""
) -> Offer:
    verdicts = {move: legal.why_not(view, move) for move in tries}
    reasons = [reason for reason in dict.fromkeys(verdicts.values()) if reason]
    offer = Offer(halves, [move for move in tries if verdicts[move] is None], [])
    return offer if offer.playable else offer._replace(reasons=reasons if tries else [otherwise])
