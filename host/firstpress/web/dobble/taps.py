"""What a tap means: on a player's own device, and on a screen that several may share."""

from firstpress.activities.dobble.view import GameView
from firstpress.errors import Refusal
from firstpress.table.seats import Seat
from firstpress.timing.verdict import Tap
from firstpress.units import SECOND

_KEPT_NS = 4 * SECOND


def on_own_device(play: GameView, seat: int, card: int, sector: int | None) -> Tap | None:
    hand, face = play.hands.get(seat), play.faces.get(card)
    if not (hand and face) or hand.calls:
        return None
    symbol = "" if sector is None else dict(enumerate(face)).get(sector)
    return None if symbol is None else Tap(symbol, card)


def _tappers(play: GameView) -> dict[int, Seat]:
    """Return who may tap the screen: those who joined by touch, or if none did, by keyboard."""
    people = [hand.seat for hand in play.people]
    seats = [seat for seat in people if seat.kind == "touch"]
    return {seat.number: seat for seat in seats or (s for s in people if s.kind == "keys")}


class Taps:
    def __init__(self) -> None:
        self._unclaimed: list[Tap] = []
        self._last: tuple[int, str] | None = None
        self._last_ns = 0

    def on_card(self, play: GameView, spot: int, tap: Tap, now_ns: int) -> Seat | None:
        """Return who tapped. If that can't be told, the tap waits until a name plate is tapped."""
        seats = _tappers(play)
        if not seats:
            raise Refusal("Nobody in this game plays by mouse or touch.")
        self._forget(now_ns)
        fitting = [
            s for s in seats if any(tap.card in move.cards for move in play.moves.get(s, ()))
        ]
        last, self._last_ns = self._last, now_ns
        if len(seats) == 1 or not play.game.rivals:
            number = spot if spot in seats else (fitting or list(seats))[0]
        elif last and last[1] == tap.symbol and len(play.moves.get(last[0], ())) > 1:
            number = last[0]  # the same symbol again, on the card that it is passed to
        elif spot in fitting or (spot in seats and not fitting):
            number = spot
        elif len(fitting) == 1 and len(play.scene.counts) == 2:
            number = fitting[0]
        else:
            self._unclaimed = [*(each for each in self._unclaimed if each.card != tap.card), tap]
            needed = 3 if len(play.on_the_table.lesson.cards) == 3 else 1 + play.scene.both
            self._unclaimed = self._unclaimed[-needed:]
            if fitting and len(self._unclaimed) == needed:
                raise Refusal("Who found it? Tap your animal.")
            return None
        self._last = None if last == (number, tap.symbol) else (number, tap.symbol)
        return seats[number]

    def on_plate(self, play: GameView, seat: int, now_ns: int) -> list[Tap | None]:
        """Return the taps that were this seat's. None stands for a press of its centre button."""
        self._forget(now_ns)
        if seat not in _tappers(play):
            return []
        taps, self._unclaimed = self._unclaimed, []
        presses_centre = not taps and (play.hands[seat].calls or play.word is not None)
        return [None] if presses_centre else [*taps]

    def _forget(self, now_ns: int) -> None:
        if now_ns > self._last_ns + _KEPT_NS:
            self._unclaimed, self._last = [], None
