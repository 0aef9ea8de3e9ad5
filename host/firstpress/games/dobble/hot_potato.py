"""Hot Potato: match your card with a rival's, and pass them your stack. The last holder loses."""

from random import Random
from typing import ClassVar, Self

from msgspec import structs

from firstpress.cards.deck import Deck
from firstpress.games.dobble import minigame
from firstpress.games.dobble.minigame import Lesson, Minigame, Move, Pile, Scene, Setup
from firstpress.words import N_

LEAST_ROUNDS = 5


class HotPotato(Minigame, frozen=True, tag="hot-potato"):
    name: ClassVar[str] = "hot-potato"
    title: ClassVar[str] = N_("Hot Potato")
    picture: ClassVar[str] = "1F954"
    goal: ClassVar[str] = N_("Match your card with somebody else's, and pass it on.")
    lesson: ClassVar[Lesson] = Lesson(("own", "rival"), to="rival")
    counted: ClassVar[str] = N_("penalty cards")
    fewest_wins: ClassVar[bool] = True

    draw: Pile
    stacks: dict[int, Pile]
    rounds: int
    spent: Pile = ()
    lost: tuple[tuple[int, int], ...] = ()  # each round's loser, and how many cards they took

    @classmethod
    def start(cls, setup: Setup) -> Self:
        cards = setup.shuffled(cls.title, len(setup.seats))
        rounds = min(setup.rounds, max(LEAST_ROUNDS, len(cards) // len(setup.seats)))
        return cls(tuple(cards), {}, rounds, seats=setup.seats)._dealt()

    def _dealt(self) -> Self:
        draw, spent = list(self.draw), self.spent
        if len(draw) < len(self.playing):
            draw, spent = [*draw, *spent], ()
            Random(str(draw)).shuffle(draw)
        stacks = {seat: (draw.pop(),) if seat in self.playing else () for seat in self.seats}
        return structs.replace(self, draw=tuple(draw), stacks=stacks, spent=spent)

    def _moves(self, seat: int) -> list[Move]:
        ring = self._ring()
        return [
            Move(seat, (own, stack[-1]), (ring[rival],), (own,), rival, self.round)
            for own in self.stacks[seat][-1:]
            for rival, stack in self.stacks.items()
            if stack and rival != seat
        ]

    def _after(self, move: Move, deck: Deck) -> Self:
        passed = {move.seat: (), move.to: self.stacks[move.to] + self.stacks[move.seat]}
        return structs.replace(self, stacks=self.stacks | passed)._after_round()

    def without(self, seat: int) -> Self:
        """Go on without a seat, which loses the round if it is one of the last two holders."""
        holders = [each for each, stack in self.stacks.items() if stack]
        game = super().without(seat)
        if seat in holders and len(holders) == 2:
            held = self.stacks[holders[0]] + self.stacks[holders[1]]
            return structs.replace(game, stacks={seat: held})._after_round()
        spent = self.spent + self.stacks[seat]
        return structs.replace(game, stacks=self.stacks | {seat: ()}, spent=spent)

    def _after_round(self) -> Self:
        match [(seat, stack) for seat, stack in self.stacks.items() if stack]:
            case [(loser, stack)]:
                game = structs.replace(
                    self,
                    stacks=dict.fromkeys(self.seats, ()),
                    spent=self.spent + stack,
                    lost=(*self.lost, (loser, len(stack))),
                )
                return game if game.over else structs.replace(game, round=self.round + 1)._dealt()
        return self

    def _played_out(self) -> bool:
        return len(self.lost) >= self.rounds

    def tallies(self) -> dict[int, int]:
        return {seat: sum(loser == seat for loser, _ in self.lost) for seat in self.seats}

    def view(self) -> Scene:
        return Scene(
            minigame.tops(self.stacks),
            {seat: sum(n for loser, n in self.lost if loser == seat) for seat in self.seats},
            minigame.sizes(self.stacks),
            self._ring() if len(self.seats) > 2 else {},
            self.rounds,
            self.lost[-1][0] if self.lost else None,
        )
