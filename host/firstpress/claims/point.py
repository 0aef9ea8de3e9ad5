"""Point style: reads a seat's presses and taps as a symbol, and the cards that it picked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from firstpress.cards.faces import SECTORS, Face, shared
from firstpress.games.dobble.minigame import Move
from firstpress.timing.verdict import Press
from firstpress.units import MS

PICK_NS = 1500 * MS


class Pointing(NamedTuple):
    presses: Sequence[Press]  # those that belong to this claim, up to its latest step
    fits: list[Move]  # the moves that agree with them
    complete: bool
    named: Sequence[Move] = ()  # that agree with the symbol, whatever was picked after it


def symbol_of(move: Move, faces: Sequence[Face] | Mapping[int, Face]) -> str:
    return shared(faces[move.cards[0]], faces[move.cards[1]])


def is_triplet(move: Move) -> bool:
    return len(move.cards) == 3


def last_step(presses: Sequence[Press]) -> Press:
    """Return the press from which the time for the next runs. A repeated one buys no time."""
    firsts = {(press.button, press.card): press for press in reversed(presses)}
    return max(firsts.values(), key=lambda press: press.arrival)


def read(
    presses: Sequence[Press],
    moves: Sequence[Move],
    only: Move | None,
    faces: Sequence[Face],
    pick_ns: int,
    *,
    both: bool = False,
) -> Pointing:
    """Read the claim that begins with the first press. `only` is the last move that is left."""
    if is_triplet(moves[0]):
        return _read_triplet(presses, moves, pick_ns)
    first = presses[0]
    fits = [move for move in moves if _names(first, move, faces)]
    if only in fits and not both:
        return Pointing([first], [only], True)
    if not both and (len(moves) == 1 or first.card not in (None, moves[0].cards[0])):
        return Pointing([first], fits, True)
    # A second tap on the same symbol is a double tap, and no pick.
    again = (first.card, first.symbol) if first.card is not None else None
    at = next((n for n, p in enumerate(presses) if n and (p.card, p.symbol) != again), None)
    if at is None or presses[at].earliest_ns > first.latest_ns + pick_ns:
        return Pointing(presses[:at], fits, False)
    second = presses[at]
    if both:
        done = [m for m in fits if _names(second, m, faces, 1) and _apart(first, second, m)]
    else:
        done = [move for move in fits if _picks(second, move)]
    return Pointing(presses[: at + 1], done, True, fits)


def _read_triplet(presses: Sequence[Press], moves: Sequence[Move], pick_ns: int) -> Pointing:
    picked: dict[tuple[int, int | None], Press] = {}
    last = 0
    for index, press in enumerate(presses):
        if len(picked) == 3 or press.earliest_ns > presses[last].latest_ns + pick_ns:
            break
        if (press.button, press.card) not in picked:  # Picking a card again buys no time.
            picked[press.button, press.card], last = press, index
    fits = [move for move in moves if all(_picks(press, move) for press in picked.values())]
    return Pointing(presses[: last + 1], fits, len(picked) == 3)


def _apart(first: Press, second: Press, move: Move) -> bool:
    """Tell whether two presses are on different cards. The ring takes the cards in order."""
    one = move.cards[0] if first.card is None else first.card
    return one != (move.cards[1] if second.card is None else second.card)


def _names(press: Press, move: Move, faces: Sequence[Face], which: int = 0) -> bool:
    if press.symbol is not None:
        return press.card in move.cards and press.symbol == symbol_of(move, faces)
    pointed = faces[move.cards[which]]
    return len(pointed) == SECTORS and pointed[press.button - 1] == symbol_of(move, faces)


def _picks(press: Press, move: Move) -> bool:
    if press.card is None:
        return press.button in move.picks
    return press.card in (move.cards if is_triplet(move) else move.cards[1:])
