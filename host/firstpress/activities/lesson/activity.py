"""A round a minute, in which all pupils play at once, each against a rival of their own speed."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping
from typing import ClassVar

from msgspec.structs import replace

from firstpress.activities.dobble import ON_OWN_DEVICES
from firstpress.activities.register import menus, steps
from firstpress.activities.register.competition import Bout, HeatFigures
from firstpress.activities.register.ledger import Ledger
from firstpress.activities.register.register import Register
from firstpress.activities.register.schedule import Schedule
from firstpress.activities.register.sitting import Sitting
from firstpress.activities.register.view import ClassView
from firstpress.cards.deck import Deck
from firstpress.contests.draw import Heat
from firstpress.contests.lesson import Lesson, earned
from firstpress.games.dobble.minigame import Minigame, ranked
from firstpress.games.dobble.sprint import Sprint
from firstpress.table import inputs as m
from firstpress.table.activity import Activity, Context, Progressed
from firstpress.table.events import Log, Saved, restored
from firstpress.table.menu import Confirmation, Item, Menu
from firstpress.table.results import Chance
from firstpress.timing.arbiter import PATIENCE_NS
from firstpress.units import SECOND
from firstpress.words import N_, _

ROUND_NS = 60 * SECOND
GLANCE_NS = 2 * SECOND  # how often the standings follow the heats that are on

_MINUTES = (15, 20, 30, 45, 3, 5, 10)
_MORE_MINUTES = 2


class LessonActivity(Sitting):
    name: ClassVar[str] = "lesson"
    start_label: ClassVar[str] = N_("Start")

    def __init__(self, classroom: Activity, ledger: Ledger, register: Register) -> None:
        super().__init__(classroom, ledger, register)
        self._chances = Log()  # of the latest round, each with its game's key
        self._stored_by: list[int] = []  # the checkpoint of each of those
        self._ends_ns: int | None = None  # of the round
        self._paused_ns = self._glance_ns = self.now_ns
        self._is_ending = False

    @staticmethod
    def options(ledger: Ledger) -> dict[str, list[Item]]:
        minutes = menus.option(ledger, "minutes", _("Minutes"), {n: str(n) for n in _MINUTES})
        quizzes = menus.quizzes(ledger.table.supply(Deck))
        return {"options": [menus.format_option(ledger), minutes], "more": quizzes}

    @staticmethod
    def with_outlook(table: Context, schedule: Schedule) -> Schedule:
        plan, trouble = schedule.competition.plan, ""
        if len(schedule.competition.present) - schedule.without_devices < 2:
            trouble = _("It takes two pupils with their own devices. Let them scan the code.")
        elif plan.asks_words and not (plan.spelt or table.supply(Deck).paired):
            trouble = _("A quiz on the words takes a list of pairs, such as “owl = pöllö”.")
        return replace(schedule, trouble=trouble)

    @property
    def lesson(self) -> Lesson:
        draw = self.ledger.competition.draw
        assert isinstance(draw, Lesson)
        return draw

    def take(self, given: m.Input) -> bool:
        if isinstance(given, Progressed) and (heat := self.rounds.heats.get(given.activity)):
            own = [(given.activity.key, chance) for chance in heat.of_pupils(given.chances)]
            self._chances = self._chances.plus(*own)
            self._stored_by += [self.table.checkpoints + 1] * len(own)
        return super().take(given)

    def play_menu(self) -> Menu:
        detail = _("The heats that are on count as they stand.")
        ask = Confirmation(_("End the lesson?"), detail, screen="stop")
        finish = Item("finish", _("End the lesson"), self._end_early, ask=ask)
        return self.round_menu(Item("more", _("2 more minutes"), self._add_time), finish)

    def class_view(self) -> ClassView:
        view, lesson = super().class_view(), self.lesson
        on = max((heat.round for heat in view.playing), default=lesson.rounds_played + 1)
        return replace(view, minutes_left=max(lesson.rounds - on + 1, 0))

    def timers(self) -> list[int | None]:
        return [self._glance_ns, self._ends_ns] if self._is_running else []

    def save(self) -> Saved:
        return {**super().save(), "chances": self._chances}

    def resume(self, saved: Saved) -> None:
        self._chances = Log(restored(saved.get("chances", ()), list[tuple[str, Chance]]))
        super().resume(saved)
        self._chances = Log()

    def advance(self) -> bool:
        now_ns = self.now_ns
        if self._is_running and self._ends_ns and now_ns >= self._ends_ns:
            self._call_time()
        if glances := self._is_running and now_ns >= self._glance_ns:
            self._glance_ns = now_ns + GLANCE_NS
        return super().advance() or glances

    def pause(self, wanted: bool) -> None:
        if self._ends_ns and self.rounds.is_paused and not wanted:
            countdown_ns = 3 * self.table.paced(ON_OWN_DEVICES.count_ns)
            self._ends_ns += self.now_ns - self._paused_ns + countdown_ns
        self._paused_ns = self.now_ns
        super().pause(wanted)

    def put_heats_on(self, own: Mapping[int, int]) -> Collection[int]:
        if self.is_busy:
            playing = (pupil for heat in self.rounds.begun.values() for pupil in heat.pupils)
            return own if self._is_ending else set(playing)
        if self._is_ending or self.lesson.quiz or self.lesson.rounds_played >= self.lesson.rounds:
            self.end()
            return ()
        return () if self.rounds.is_paused else self._begin_round(own)

    def cut_off(self, key: str, heat: Heat) -> None:
        """Count it as it stands, if anything has happened in it. Nobody has won it."""
        if chances := tuple(chance for game, chance in self._chances if game == key):
            finds = Counter(chance.who for chance in chances if chance.right)
            places = ranked({pupil: -finds[pupil] for pupil in heat.pupils})
            figures = HeatFigures(chances, 0, (key,))
            self.rounds.count(Bout(replace(heat, cut_off=True), places, figures))

    def end(self) -> None:
        """End the lesson. One in which nothing was played goes back to its set-up."""
        competition, lesson = self.ledger.competition, self.lesson
        self.rounds.pause(False)
        if lesson.played:
            ended = replace(competition, draw=lesson.ended())
        else:
            plan = replace(competition.plan, asked_side=None)
            ended = replace(competition, draw=None, plan=plan, order=(*lesson.present,))
        self.ledger.tell(ended, steps.LessonEnded())

    @property
    def _is_running(self) -> bool:
        return bool(self.rounds.heats) and not self.rounds.is_paused

    def _begin_round(self, own: Mapping[int, int]) -> Collection[int]:
        """Match the pupils whose devices are here, and return those who play."""
        table, manner = self.table, ON_OWN_DEVICES
        here = [p for p, seat in own.items() if not table.seats[seat].is_away(table.connected)]
        if not (matches := self.rounds.learners.matched(here, table.rng)):
            return ()
        heats = [Heat(self.lesson.rounds_played + 1, pupils) for pupils in matches]
        lasts_ns = ROUND_NS - manner.result_ns
        self._ends_ns, self._chances, self._stored_by = self.now_ns + lasts_ns, Log(), []
        limit_ns = lasts_ns - manner.count * table.paced(manner.count_ns) - PATIENCE_NS
        self.rounds.begin(heats, own, self._deal, limit_ns)
        return {pupil for pupils in matches for pupil in pupils}

    def _deal(self, heat: Heat, seats: tuple[int, ...]) -> tuple[Deck, Minigame]:
        deck = self.rounds.deck(heat.pupils, small=True)
        pairs = self.rounds.learners.pairs(deck, heat.pupils, self.table.rng)
        return deck, Sprint(pairs, dict.fromkeys(seats, 0), seats=seats)

    def points_so_far(self) -> dict[int, int]:
        """Return the stored points that the open heats would give, but for their wins."""
        stored = self._chances[: bisect_right(self._stored_by, self.table.committed)]
        counts = Counter((chance.who, chance.outcome) for _key, chance in stored)
        return {
            pupil: earned(counts[pupil, "right"], counts[pupil, "wrong"], won=False)
            for heat in self.rounds.playing
            for pupil in heat.pupils
        }

    def _call_time(self) -> None:
        self._ends_ns = None
        for game in self.rounds.games:
            if game in self.rounds.heats:
                game.phases.call_time()

    def _add_time(self) -> None:
        minutes = self.lesson.rounds + _MORE_MINUTES
        longer = replace(self.ledger.competition, draw=replace(self.lesson, rounds=minutes))
        self.ledger.tell(longer, steps.LessonTimed(minutes))

    def _end_early(self) -> None:
        self._is_ending = True
        self.rearrange()
        self._call_time()
