"""Asks the host to hear a call, and tells the call what came of it."""

from firstpress.activities.dobble.umpire import Umpire
from firstpress.claims.heard_call import HeardWord
from firstpress.claims.point import is_triplet, symbol_of
from firstpress.table.activity import Context
from firstpress.table.hearing import Heard, Listen


class Listening:
    def __init__(self, table: Context, umpire: Umpire) -> None:
        self._table, self._umpire = table, umpire
        self._word: HeardWord | None = None
        self._asked: Listen | None = None
        self._spoken_ns = 0  # when the last call was heard to its end

    def ask(self) -> None:
        """Ask once for each try of the call that has the word."""
        queue, deal = self._umpire.queue, self._umpire.deal
        word = queue.word
        if not (isinstance(word, HeardWord) and word.listening):
            return
        if word is self._word and self._asked and self._asked.at_ns == word.speaks_ns:
            return
        cards = {card for move in word.moves for card in move.cards}
        if is_triplet(word.moves[0]):
            cards |= {card for card in deal.scene.tops.values() if card is not None}
        matches = {symbol_of(move, queue.faces) for move in word.moves}
        others = {symbol for card in cards for symbol in queue.faces[card] if symbol} - matches
        not_before_ns = min(map(deal.since_ns, word.moves))
        if self._spoken_ns <= word.speaks_ns:  # One who waited in the queue spoke long ago.
            not_before_ns = max(not_before_ns, self._spoken_ns)
        self._word = word
        self._asked = Listen(word.speaks_ns, not_before_ns, (*sorted(matches),), (*sorted(others),))
        self._table.emit(self._asked)

    def take(self, heard: Heard) -> bool:
        word, queue, now_ns = self._word, self._umpire.queue, self._table.now_ns
        if not (word and word is queue.word and word.listening and heard.listen == self._asked):
            return False
        if heard.answer == "deaf":
            word.ask_people(now_ns)
        elif heard.answer == "silence":
            word.silence(now_ns)
        elif moves := [it for it in word.moves if symbol_of(it, queue.faces) == heard.symbol]:
            word.named(moves, now_ns)
        elif heard.answer == "symbol" and not self._may_be_anothers(word, heard.symbol):
            word.right = False
        else:
            word.unclear(now_ns)
        if heard.answer != "silence":
            self._spoken_ns = now_ns
        return True

    def _may_be_anothers(self, word: HeardWord, symbol: str) -> bool:
        """Tell whether a rival may have said it, since one microphone can't tell who spoke."""
        queue, moves = self._umpire.queue, self._umpire.deal.moves
        if word.speaks_ns < self._spoken_ns:  # It waited behind the call whose word this may be.
            return True
        rivals = {seat for seat, _press in queue.calls()} - {word.seat}
        sought = {symbol_of(move, queue.faces) for seat in rivals for move in moves.get(seat, ())}
        return symbol in sought
