"""A game of Split, as immutable states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.games.dobble.minigame import Places, ranked
from firstpress.games.split import legal, moves
from firstpress.games.split.halves import HALVES, Half, Strength, in_order, less
from firstpress.games.split.moves import Match, Move, Moved, Play
from firstpress.games.split.sheet import NEGATIVE, Sheet
from firstpress.games.split.view import ROUNDS, Phase, Player, View

PLAYERS = range(2, 7)
HAND = 9

_RECENT = 4
_BONUS: dict[Strength, Phase] = {
    Strength.PERFECT: "penalise",
    Strength.STRONG: "extra",
    Strength.WEAK: "swap",
}


class Split(Struct, frozen=True):
    name: ClassVar[str] = "split"

    sheet: Sheet
    seed: int  # of every round's shuffle, so a deal that is undone comes out the same again
    filled: dict[int, dict[str, int]]  # boxes, by seat and row
    round: int
    dealer: int
    turn: int
    phase: Phase
    hands: dict[int, tuple[Half, ...]]
    pile: tuple[Half, ...]  # the top half is the last
    row: tuple[Half, ...]  # the newest discard is the last
    waiting: tuple[int, ...]  # seats that have not finished a turn in this round
    matches: tuple[Match, ...] = ()
    aside: tuple[Half, ...] = ()  # out of play for the round
    drawn: Half | None = None
    went_out: int | None = None
    recent: tuple[Moved, ...] = ()

    @classmethod
    def start(cls, sheet: Sheet, seats: Sequence[int], dealer: int, rng: Random) -> Self:
        require_players(len(seats))
        if dealer not in seats:
            raise Refusal("The dealer must be one of the players.")
        return cls._dealt(sheet, rng.getrandbits(63), {s: {} for s in sorted(seats)}, 1, dealer)

    @classmethod
    def _dealt(
        cls, sheet: Sheet, seed: int, filled: dict[int, dict[str, int]], round_: int, dealer: int
    ) -> Self:
        pile = Random(f"{seed} {round_}").sample(HALVES, len(HALVES))
        hands = {seat: in_order(pile.pop() for _half in range(HAND)) for seat in filled}
        row = (pile.pop(),)
        first = _left_of(dealer, hands)
        return cls(
            sheet, seed, filled, round_, dealer, first, "draw", hands, tuple(pile), row, (*hands,)
        )

    def view(self, seat: int | None = None) -> View:
        """Return what a seat may know, or with no seat, what everybody may."""
        points = self.points()
        return View(
            sheet=self.sheet,
            round=self.round,
            dealer=self.dealer,
            phase=self.phase,
            turn=self.turn,
            pile=len(self.pile),
            row=self.row,
            matches=self.matches,
            players={s: Player(len(h), self.filled[s], points[s]) for s, h in self.hands.items()},
            went_out=self.went_out,
            recent=self.recent,
            seat=seat,
            hand=() if seat is None else self.hands.get(seat, ()),
            drawn=self.drawn if seat == self.turn else None,
        )

    def moves(self, seat: int) -> list[Move]:
        return legal.legal_moves(self.view(seat))

    def apply(self, seat: int, move: Move) -> Self:
        if reason := legal.why_not(self.view(seat), move):
            raise Refusal(reason)
        after = replace(self, drawn=None)._after(move)
        return replace(after, recent=(*after.recent, Moved(seat, move))[-_RECENT:])

    def without(self, seat: int) -> Self:
        """Go on after a seat has left. Its halves are out of play until the next deal."""
        if seat not in self.hands or self.phase == "over":
            return self
        laid = [half for match in self.matches if match.owner == seat for half in match.halves]
        rest = replace(
            self,
            filled={s: boxes for s, boxes in self.filled.items() if s != seat},
            hands={s: hand for s, hand in self.hands.items() if s != seat},
            waiting=tuple(s for s in self.waiting if s != seat),
            matches=tuple(match for match in self.matches if match.owner != seat),
            aside=(*self.aside, *self.hands[seat], *laid),
        )
        if len(rest.hands) not in PLAYERS:
            return replace(rest, phase="over", turn=_left_of(seat, rest.hands), drawn=None)
        if seat != self.turn:
            return rest
        if self.phase == "scored":
            return replace(rest, turn=_left_of(seat, rest.hands))
        return replace(rest, drawn=None)._next_turn()

    def points(self) -> dict[int, int]:
        return {seat: self.sheet.points(boxes) for seat, boxes in self.filled.items()}

    def result(self) -> Places | None:
        """Return the places, best first and each with its seats, once the game is over."""
        places = ranked({seat: -points for seat, points in self.points().items()})
        return places if self.phase == "over" else None

    def reveals(self, earlier: "Split") -> bool:
        """Return whether going back to an earlier state would put seen halves into the pile."""
        return (self.round, len(self.pile)) != (earlier.round, len(earlier.pile))

    def _after(self, move: Move) -> Self:
        hand = self.hands[self.turn]
        match move:
            case moves.Draw():
                drawn = self.pile[-1]
                game = replace(self._holding((*hand, drawn)), pile=self.pile[:-1])
                return replace(game, phase="play", drawn=drawn) if game.pile else game._scored()
            case moves.Take(place, play):
                game = replace(self._holding(hand + self.row[place:]), row=self.row[:place])
                return game._played(play)
            case moves.Lay() | moves.Upgrade():
                return self._played(move)
            case moves.Penalise(seat):
                boxes = _with_more(self.filled[seat], [NEGATIVE])
                return replace(self, phase="play", filled={**self.filled, seat: boxes})
            case moves.Swap(own, other):
                game = self._changing(own, replace(own, owner=other.owner))
                return replace(game._changing(other, replace(other, owner=own.owner)), phase="play")
            case moves.Pass():
                return self._next_turn() if self.phase == "lay" else replace(self, phase="play")
            case moves.Discard(half):
                game = replace(self._holding(less(hand, half)), row=(*self.row, half))
                return replace(game, went_out=None if len(hand) > 1 else self.turn)._next_turn()
            case moves.Deal():
                return self._dealt(self.sheet, self.seed, self.filled, self.round + 1, self.turn)

    def _played(self, play: Play) -> Self:
        game = self._holding(less(self.hands[self.turn], *play.spent))
        made = Match.of(self.turn, play.half, play.partner)
        if isinstance(play, moves.Upgrade):
            covered = less(play.match.halves, play.partner)
            game = replace(game._changing(play.match, made), aside=self.aside + covered)
        else:
            game = replace(game, matches=(*self.matches, made))
        if self.phase == "lay":
            return game
        if made.strength == Strength.WEAK and not legal.swaps(game.matches, self.turn):
            return replace(game, phase="play")
        return replace(game, phase=_BONUS[made.strength])

    def _next_turn(self) -> Self:
        game = replace(self, waiting=tuple(s for s in self.waiting if s != self.turn))
        if self.went_out is None:
            return replace(game, phase="draw", turn=_left_of(self.turn, self.hands))
        # Only after somebody's first turn can anybody still be waiting.
        if game.waiting:
            return replace(game, phase="lay", turn=_left_of(self.turn, game.waiting))
        return game._scored()

    def _scored(self) -> Self:
        filled = {
            seat: _with_more(
                self.filled[seat],
                [m.rank for m in self.matches if m.owner == seat] + [NEGATIVE] * len(hand),
            )
            for seat, hand in self.hands.items()
        }
        dealer = self.went_out if self.went_out in self.hands else None
        return replace(
            self,
            filled=filled,
            phase="over" if self.round == ROUNDS else "scored",
            turn=dealer or _left_of(self.dealer, self.hands),
        )

    def _holding(self, hand: Iterable[Half]) -> Self:
        return replace(self, hands={**self.hands, self.turn: in_order(hand)})

    def _changing(self, old: Match, new: Match) -> Self:
        at = self.matches.index(old)
        return replace(self, matches=(*self.matches[:at], new, *self.matches[at + 1 :]))


def require_players(count: int) -> None:
    if count not in PLAYERS:
        raise Refusal(
            "Split is for %(least)d to %(most)d players, not %(count)d.",
            least=PLAYERS[0],
            most=PLAYERS[-1],
            count=count,
        )


def _left_of(seat: int, seats: Iterable[int]) -> int:
    """Return the next of the seats, going round. `seat` itself need not be among them."""
    return min(seats, key=lambda other: (other <= seat, other))


def _with_more(filled: dict[str, int], rows: Iterable[str]) -> dict[str, int]:
    return dict(Counter(filled) + Counter(rows))
