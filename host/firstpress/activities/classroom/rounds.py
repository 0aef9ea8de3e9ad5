"""The games on the pupils' own devices: a round's heats side by side, and practice between."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from firstpress.activities.classroom.competition import Bout, Competition, HeatFigures
from firstpress.activities.classroom.heat import CurrentHeat
from firstpress.activities.classroom.learning import LEAST_WORDS, Learners, padded
from firstpress.activities.dobble import BRISK_COUNT, BRISK_RESULT_NS, COUNT_NS, Game, dealt
from firstpress.cards.deck import Deck
from firstpress.cards.symbols import PICTURES
from firstpress.contests.draw import FINAL, Heat
from firstpress.contests.lesson import earned
from firstpress.games.dobble.minigame import Minigame
from firstpress.games.dobble.sprint import Sprint
from firstpress.table.activity import Activity
from firstpress.table.inputs import Pause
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


class Rounds:
    def __init__(self, classroom: Activity, competition: Competition | None = None) -> None:
        self._classroom, self._table = classroom, classroom.table
        self.pupils: frozenset[int] = frozenset()  # who were in the latest round
        self.heats: dict[Game, CurrentHeat] = {}  # also while their results are shown
        self.keys: tuple[str, ...] = ()  # in the journal, of all that this round has begun
        self.paused_ns: int | None = None
        self.ends_ns: int | None = None  # of a lesson's round
        self._began_ns = 0
        self._practice: dict[int, Game] = {}  # by seat
        self.learners = Learners()
        if competition and competition.draw:
            for heat, bout in zip(competition.draw.played, competition.bouts, strict=True):
                self.learners.note(heat.pupils, bout.attempts)

    @property
    def playing(self) -> list[Heat]:
        return [heat.heat for game, heat in self.heats.items() if not game.result]

    def so_far(self) -> dict[int, int]:
        """Return the points that a lesson's open heats would give, but for their wins."""
        points = {}
        for game, heat in self.heats.items():
            for seat, pupil in () if game.result else heat.pupils.items():
                own = [attempt.right for attempt in game.umpire.attempts if attempt.who == seat]
                points[pupil] = earned(sum(own), len(own) - sum(own), won=False)
        return points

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
        limit_ns, self._began_ns, self.keys = plan.seconds * SECOND, table.now_ns, ()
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
                decisive=current.decisive,
                duels_only=True,
                limit_ns=limit_ns,
                deck=deck,
                apart=True,
            )
            self.heats[game], self.keys = current, (*self.keys, game.key)

    def bout(self, game: Activity) -> Bout:
        assert isinstance(game, Game)
        assert game.result
        heat = self.heats[game].after(game.key, game.result)
        self.learners.note(heat.heat.pupils, heat.attempts)
        took_s = (self._table.now_ns - self._began_ns) // SECOND
        return Bout(heat.heat, heat.standings, HeatFigures(heat.attempts, took_s, heat.games))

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
                game.close()
                self.returned(game)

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
        for game in self.heats:
            game.close()
        self.heats, self.ends_ns, self.paused_ns = {}, None, None
        self.stop_practice(self._practice)
