"""The games on the pupils' own devices: a round's heats side by side, and practice between."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from firstpress.activities.classroom.competition import Bout, Competition, HeatFigures
from firstpress.activities.classroom.heat import CurrentHeat
from firstpress.activities.classroom.learning import LEAST_WORDS, Learners, padded
from firstpress.activities.classroom.ledger import Ledger
from firstpress.activities.dobble import BRISK_COUNT, BRISK_RESULT_NS, COUNT_NS, Game, dealt
from firstpress.cards.deck import Deck
from firstpress.cards.symbols import PICTURES
from firstpress.contests.draw import FINAL, Heat
from firstpress.contests.lesson import earned
from firstpress.games.dobble.minigame import Minigame, ranked
from firstpress.games.dobble.sprint import Sprint
from firstpress.table.activity import Activity
from firstpress.table.events import Log
from firstpress.table.inputs import Pause
from firstpress.table.results import Chance
from firstpress.timing.arbiter import PATIENCE_NS
from firstpress.units import SECOND

ROUND_NS = 60 * SECOND  # of a lesson

_MOST_WORDS_A_CARD = 5  # where two cards share a small screen


def side_by_side(upcoming: Sequence[Heat]) -> list[Heat]:
    """Return those of the next round's heats that have no pupil in common."""
    heats, taken = [], set[int]()
    for heat in upcoming:
        if heat.round == upcoming[0].round and taken.isdisjoint(heat.pupils):
            heats.append(heat)
            taken.update(heat.pupils)
    return heats


def fits_devices(heat: Heat, own_seats: Collection[int]) -> bool:
    """A final is for all to see."""
    is_final = heat.round == FINAL and heat.extra != "qualifier"
    return not is_final and all(pupil in own_seats for pupil in heat.pupils)


class Begun(NamedTuple):
    """The latest round's heats, by their games' keys, and each chance in them so far."""

    heats: dict[str, Heat]
    chances: Log  # of keys and chances


def cut_off(key: str, heat: Heat, begun: Begun) -> Bout | None:
    """Return a lesson's heat as it stands, if anything has happened in it."""
    chances = tuple(chance for game, chance in begun.chances if game == key)
    finds = Counter(chance.who for chance in chances if chance.right)
    places = ranked({pupil: -finds[pupil] for pupil in heat.pupils})
    figures = HeatFigures(chances, 0, (key,))
    return Bout(replace(heat, cut_off=True), places, figures) if chances else None


class Rounds:
    def __init__(self, classroom: Activity, ledger: Ledger) -> None:
        self._classroom, self._table, self._ledger = classroom, classroom.table, ledger
        self.pupils: frozenset[int] = frozenset()  # who were in the latest round
        self.heats: dict[Game, CurrentHeat] = {}  # also while their results are shown
        self.begun = Begun({}, Log())
        self.paused_ns: int | None = None
        self.ends_ns: int | None = None  # of a lesson's round
        self._began_ns = 0
        self._stored_by: list[int] = []  # the checkpoint of each of the round's chances
        self._practice: dict[int, Game] = {}  # by seat
        self.learners = Learners()

    @property
    def playing(self) -> list[Heat]:
        return [heat.heat for game, heat in self.heats.items() if not game.result]

    def learn_from(self, competition: Competition) -> None:
        self.learners = Learners()
        for heat, figures in competition.heats:
            self.learners.note(heat.pupils, figures.chances)

    def so_far(self) -> dict[int, int]:
        """Return the stored points that a lesson's open heats would give, but for their wins."""
        stored = self.begun.chances[: bisect_right(self._stored_by, self._table.committed)]
        counts = Counter((chance.who, chance.outcome) for _key, chance in stored)
        return {
            pupil: earned(counts[pupil, "right"], counts[pupil, "wrong"], won=False)
            for heat in self.playing
            for pupil in heat.pupils
        }

    def progressed(self, game: Activity, chances: Sequence[Chance]) -> None:
        if isinstance(game, Game) and game in self.heats:
            own = ((game.key, chance) for chance in self.heats[game].of_pupils(chances))
            self.begun = self.begun._replace(chances=self.begun.chances.plus(*own))
            self._stored_by += [self._table.checkpoints + 1] * len(chances)

    def deck(self, competition: Competition, pupils: Sequence[int], *, small: bool) -> Deck:
        """Draw a heat's deck from the whole list. A deck that came as cards is played as it is."""
        whole = self._table.supply(Deck)
        words, per_card = padded(competition.focus, whole.whole_list), whole.per_card
        if not (small or whole.spare or competition.focus) or len(words) < LEAST_WORDS:
            return whole
        if small and not all(word in PICTURES for word in words):
            per_card = min(per_card, _MOST_WORDS_A_CARD)
        return self.learners.deck(words, per_card, pupils, self._table.rng)

    def begin(
        self, competition: Competition, heats: Sequence[Heat], own: Mapping[int, int]
    ) -> None:
        table, plan = self._table, competition.plan
        limit_ns, self._began_ns, begun = plan.seconds * SECOND, table.now_ns, {}
        self._ledger.open()
        if plan.is_lesson:
            self.ends_ns = table.now_ns + ROUND_NS - BRISK_RESULT_NS
            limit_ns = (
                ROUND_NS - BRISK_RESULT_NS - BRISK_COUNT * table.paced(COUNT_NS) - PATIENCE_NS
            )
        self.pupils = frozenset(pupil for heat in heats for pupil in heat.pupils)
        for heat in heats:
            current = CurrentHeat(heat, {own[pupil]: pupil for pupil in heat.pupils})
            seats = tuple(sorted(current.pupils))
            deck = self.deck(competition, heat.pupils, small=plan.is_lesson)
            cards: Minigame
            if plan.is_lesson:
                pairs = self.learners.pairs(deck, heat.pupils, table.rng)
                cards = Sprint(pairs, dict.fromkeys(seats, 0), seats=seats)
            else:
                cards = dealt(table, plan.game, seats, table.rng, deck=deck)
            self.stop_practice(seats)
            game = Game(
                self._classroom,
                cards,
                through=heat.through,
                limit_ns=limit_ns,
                deck=deck,
                apart=True,
            )
            self.heats[game], begun[game.key] = current, heat
        self.begun, self._stored_by = Begun(begun, Log()), []

    def decided(self, game: Activity) -> None:
        assert isinstance(game, Game)
        assert game.result
        heat = self.heats[game].after(game.key, game.result)
        figures = HeatFigures(heat.chances, self._took_s, heat.games)
        self._add(Bout(heat.heat, heat.standings, figures))

    def cut(self, key: str, heat: Heat, begun: Begun) -> None:
        """A heat that is given up keeps its points in a lesson, and is otherwise played again."""
        if self._ledger.competition.plan.is_lesson and (bout := cut_off(key, heat, begun)):
            self._add(bout)

    def returned(self, game: Activity) -> None:
        assert isinstance(game, Game)
        self.heats.pop(game, None)
        if not self.heats:
            self.ends_ns = None

    def call_time(self) -> None:
        self.ends_ns = None
        for game in list(self.heats):
            game.call_time()
            game.stir()

    def keep_to(self, own: Mapping[int, int]) -> None:
        """Give up each heat that has lost a pupil or a pupil's device."""
        for game, heat in list(self.heats.items()):
            if not game.result and any(own.get(who) != seat for seat, who in heat.pupils.items()):
                self._give_up(game)

    def practise(self, competition: Competition, idle: Mapping[int, int]) -> None:
        """Let just these pupils practise, each at their seat."""
        self.stop_practice(self._practice.keys() - idle.values())
        for pupil, seat in idle.items():
            if seat not in self._table.apart and self.paused_ns is None:
                deck = self.deck(competition, [pupil], small=True)
                cards = dealt(self._table, "practice", [seat], self._table.rng, deck=deck)
                self._practice[seat] = Game(self._classroom, cards, deck=deck, apart=True)

    def stop_practice(self, seats: Iterable[int]) -> None:
        for seat in list(seats):
            if game := self._practice.pop(seat, None):
                game.close()

    def pause(self, wanted: bool) -> None:
        now_ns = self._table.now_ns
        if self.ends_ns and self.paused_ns is not None and not wanted:
            self.ends_ns += now_ns - self.paused_ns + 3 * self._table.paced(COUNT_NS)
        self.paused_ns = now_ns if wanted else None
        for game in (*self.heats, *self._practice.values()):
            game.take(Pause()) if wanted else game.go_on()
            game.stir()

    def close(self) -> None:
        for game in list(self.heats):
            self._give_up(game)
        self.pupils, self.begun, self.paused_ns = frozenset(), Begun({}, Log()), None
        self.stop_practice(self._practice)

    @property
    def _took_s(self) -> int:
        return (self._table.now_ns - self._began_ns) // SECOND

    def _add(self, bout: Bout) -> None:
        self.learners.note(bout.heat.pupils, bout.figures.chances)
        self._ledger.add(bout)

    def _give_up(self, game: Game) -> None:
        game.close()
        if not game.result:
            self.cut(game.key, self.heats[game].heat, self.begun)
        self.returned(game)
