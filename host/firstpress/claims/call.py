"""Call style: one seat has the word, names a symbol aloud, and people rule on it."""

from collections.abc import Sequence

from firstpress.errors import Refusal
from firstpress.games.dobble.minigame import Move
from firstpress.timing.verdict import Press
from firstpress.units import MS, SECOND

CALL_NS = 3 * SECOND
RULING_NS = 5 * SECOND  # The host can't hear when a call starts, so people get this long to rule.
BOUNCE_NS = 500 * MS  # a press this soon after a step was meant for the step before


class Word:
    def __init__(
        self, press: Press, seat: int, moves: Sequence[Move], now_ns: int, call_ns: int
    ) -> None:
        self.press = press
        self.seat = seat
        self.moves = moves
        self.picked = moves[0] if len(moves) == 1 else None
        self.given_ns = now_ns
        self.call_ends_ns = now_ns + call_ns
        self.deadline_ns = self.call_ends_ns + RULING_NS
        self.revealed_ns: int | None = None
        self.right: bool | None = None
        self.doubters: set[int] = set()  # the rivals who say that this answer was not called
        self.ended = False

    def offer(self, moves: Sequence[Move]) -> None:
        """Keep up with the moves that are open, since an unrelated claim may have taken one."""
        self.moves = moves
        if self.picked not in moves:
            self.picked = moves[0] if len(moves) == 1 or self.revealed_ns is not None else None

    def reveal(self, now_ns: int) -> None:
        self.revealed_ns = now_ns
        self.picked = self.picked or self.moves[0]
        self.deadline_ns = now_ns + RULING_NS + (len(self.moves) - 1) * SECOND

    def advance(self, now_ns: int, *, refereed: bool) -> int:
        """Do what is due, and return when more will be."""
        if not refereed and self.revealed_ns is None and now_ns >= self.call_ends_ns:
            self.reveal(now_ns)
        return self.call_ends_ns if now_ns < self.call_ends_ns else self.deadline_ns

    def pick(self, press: Press) -> None:
        """Pick the card that the ring points at, or with any other press, the next one."""
        pointed = [move for move in self.moves if press.button and move.picks == (press.button,)]
        if pointed:
            self.picked = pointed[0]
        else:
            self._pick_next()

    def _pick_next(self) -> None:
        at = self.moves.index(self.picked) + 1 if self.picked else 0
        self.picked, self.doubters = self.moves[at % len(self.moves)], set()

    def deny(self, seat: int, rivals: set[int]) -> None:
        """Note that a rival did not hear the answer. It takes all of them to make it wrong."""
        self.doubters.add(seat)
        if self.doubters >= rivals:
            self.right = False

    def take(self, button: str, now_ns: int, answer: Move | None = None) -> None:
        """Take the referee's "right", "wrong" or "next", and perhaps which answer was called."""
        self.picked = answer or self.picked
        if button == "next":
            self._pick_next()
            self.deadline_ns = max(self.deadline_ns, now_ns + RULING_NS)
        elif button == "right" and not self.picked:
            raise Refusal("Which card was it? Pick it first, with Next.")
        else:
            self.right = button == "right"

    def answer(self, seat: int, press: Press, now_ns: int, *, alone: bool) -> bool:
        """With no referee, take a player's press. Return False if it is a new call instead.

        The caller reveals the answer and picks the card. Anybody else agrees, or the caller if
        they play `alone` against bots.
        """
        if self.revealed_ns is None:
            if seat == self.seat and press.latest_ns > self.given_ns + BOUNCE_NS:
                self.reveal(now_ns)
            return seat == self.seat
        if press.latest_ns > self.revealed_ns + BOUNCE_NS:
            if seat != self.seat or (alone and not press.button):
                self.right = True
            else:
                self.pick(press)
        return True
