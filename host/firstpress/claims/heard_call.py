"""A call that the table hears. If it can't tell twice, people rule on it as on any other."""

from collections.abc import Sequence
from typing import Literal

from firstpress.claims.call import RULING_NS, Word
from firstpress.games.dobble.minigame import Move
from firstpress.timing.verdict import Press
from firstpress.units import MS, SECOND

BEGIN_NS = 1200 * MS  # within which speech must begin
AGAIN_NS = 800 * MS  # more, to notice that one is asked again
PATIENCE_NS = 7 * SECOND  # for the longest call, judged on a slow computer
WHICH_NS = 2500 * MS  # to pick another card, if the name fits several

Stage = Literal["first", "again", "which", "asking"]


class HeardWord(Word):
    def __init__(self, press: Press, seat: int, moves: Sequence[Move], now_ns: int) -> None:
        super().__init__(press, seat, moves, now_ns, BEGIN_NS)
        self.stage: Stage = "first"
        self.speaks_ns = press.likely_ns  # when the name is expected
        self._listen(now_ns)

    @property
    def listening(self) -> bool:
        return self.stage in ("first", "again") and self.right is None

    def _listen(self, now_ns: int) -> None:
        self._gives_up_ns = now_ns + PATIENCE_NS
        self.deadline_ns = self._gives_up_ns + PATIENCE_NS

    def named(self, moves: Sequence[Move], now_ns: int) -> None:
        """Take a call that named these moves' symbol."""
        self.moves, self.picked = moves, self.picked if self.picked in moves else moves[0]
        if len(moves) == 1:
            self.right = True
        else:
            self.stage, self.revealed_ns = "which", now_ns
            self._listen(now_ns)
            self._gives_up_ns = now_ns + WHICH_NS

    def unclear(self, now_ns: int) -> None:
        if self.stage == "again":
            self.ask_people(now_ns)
        else:
            self.stage, self.speaks_ns = "again", now_ns + AGAIN_NS
            self.call_ends_ns = self.speaks_ns + BEGIN_NS
            self._listen(self.speaks_ns)

    def silence(self, now_ns: int) -> None:
        """End a silent call. A second try would let one press first and search afterwards."""
        if self.stage == "again":
            self.ask_people(now_ns)
        else:
            self.stage, self.deadline_ns = "asking", now_ns

    def ask_people(self, now_ns: int) -> None:
        self.stage = "asking"
        self.call_ends_ns, self.deadline_ns = now_ns, now_ns + RULING_NS

    def offer(self, moves: Sequence[Move]) -> None:
        if self.stage != "which":
            super().offer(moves)
        elif fitting := [move for move in moves if move in self.moves]:
            super().offer(fitting)

    def answer(self, seat: int, press: Press, now_ns: int, *, alone: bool) -> bool:
        if self.stage == "asking":
            return super().answer(seat, press, now_ns, alone=alone)
        if self.stage == "which" and seat == self.seat:
            self.pick(press)
            self._gives_up_ns = now_ns + WHICH_NS
        return seat == self.seat

    def advance(self, now_ns: int, *, refereed: bool) -> int:
        if self.stage != "asking" and now_ns >= self._gives_up_ns:
            if self.stage == "which":
                self.right = True
                return now_ns + 1
            self.ask_people(now_ns)
        if self.stage == "asking":
            return super().advance(now_ns, refereed=refereed)
        return self._gives_up_ns


def stage_of(word: Word | None) -> Stage | None:
    return word.stage if isinstance(word, HeardWord) else None
