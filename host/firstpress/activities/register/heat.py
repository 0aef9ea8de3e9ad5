"""The heat that is on: from pupils to seats, and from its game's result back to pupils."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.activities.register.competition import Bout, HeatFigures
from firstpress.contests.draw import Heat
from firstpress.games.dobble.minigame import Places
from firstpress.games.dobble.standings import Standings
from firstpress.table.results import BY_A_BOT, Chance, Result
from firstpress.units import SECOND


class CurrentHeat(Struct, frozen=True):
    heat: Heat
    pupils: dict[int, int]  # by seat
    places: Places = field(default_factory=list)  # of seats
    chances: tuple[Chance, ...] = ()  # of pupils
    scores: dict[int, int] = field(default_factory=dict)  # in a quiz
    games: tuple[str, ...] = ()  # the keys of those that are over

    @property
    def standings(self) -> Places:
        """Return the pupils' places. One whose seat was removed comes last."""
        gone = [[seat] for seat in self.pupils if all(seat not in at for at in self.places)]
        return [[self.pupils[seat] for seat in place] for place in self.places + gone]

    def of_pupils(self, chances: Iterable[Chance]) -> tuple[Chance, ...]:
        own = (chance for chance in chances if chance.who != BY_A_BOT)
        return tuple(replace(chance, who=self.pupils[chance.who]) for chance in own)

    def after(self, key: str, result: Result) -> "CurrentHeat":
        """The duel after a quiz settles its places, and adds nothing to its figures."""
        chances = self.chances if self.games else self.of_pupils(result.chances)
        return replace(self, places=result.places, chances=chances, games=(*self.games, key))

    def bout(self, took_ns: int) -> Bout:
        figures = HeatFigures(self.chances, took_ns // SECOND, self.games)
        return Bout(self.heat, self.standings, figures)

    def tie_break(self) -> Standings | None:
        """Return a play-off, if a quiz has left it open who goes through."""
        best_first, cut = sorted(self.scores.values(), reverse=True), self.heat.through
        if not 0 < cut < len(best_first) or best_first[cut - 1] != best_first[cut]:
            return None
        counts = {seat: score - min(best_first[-1], 0) for seat, score in self.scores.items()}
        return Standings(counts, seats=tuple(counts))
