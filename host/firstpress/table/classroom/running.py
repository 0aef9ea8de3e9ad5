"""The heat that is on: from pupils to seats, and from its game's result back to pupils."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from firstpress.claims.attempts import Attempt
from firstpress.contests.draw import Heat
from firstpress.games.dobble.minigame import Places
from firstpress.games.dobble.standings import Standings
from firstpress.games.quiz.questions import QuestionSet
from firstpress.table.activity import Staging
from firstpress.table.classroom.competition import Competition
from firstpress.table.classroom.plan import Plan
from firstpress.table.play import Play
from firstpress.table.quiz.match import Match
from firstpress.table.room import Room
from firstpress.units import MS, SECOND


class Running(Struct, frozen=True):
    heat: Heat
    pupils: dict[int, int]  # by seat
    labels: dict[int, str] = field(default_factory=dict)  # that the seats get back
    places: Places = field(default_factory=list)  # of seats
    attempts: tuple[Attempt, ...] = ()  # of pupils
    scores: dict[int, int] = field(default_factory=dict)  # in a quiz
    games: tuple[str, ...] = ()  # the keys of those that are over

    @property
    def standings(self) -> Places:
        """Return the pupils' places. One whose seat was removed comes last."""
        gone = [[seat] for seat in self.pupils if all(seat not in at for at in self.places)]
        return [[self.pupils[seat] for seat in place] for place in self.places + gone]

    @property
    def _decisive(self) -> tuple[int, ...]:
        return (self.heat.through - 1,) if self.heat.through else ()

    def seated(self, room: Room, names: Sequence[str]) -> "Running":
        labels = {seat: room.seats[seat].label for seat in self.pupils}
        _label(room, {seat: names[pupil] for seat, pupil in self.pupils.items()})
        return replace(self, labels=labels)

    def unseat(self, room: Room) -> None:
        """No pupil's name may stay on a seat, since later games aren't deleted with the class."""
        _label(room, self.labels)

    def staging(self, room: Room, plan: Plan, *, first: bool) -> Staging:
        return Staging(
            room.dealt(plan.game, tuple(self.pupils)),
            self._decisive,
            explain=first and room.settings.explain,
            limit_ns=plan.seconds * SECOND or None,
            duels_only=True,
        )

    def played(self, play: Play) -> "Running":
        """The duel after a quiz settles its places, and adds nothing to its figures."""
        attempts = self.attempts if self.scores else self._of_pupils(play.judge.attempts)
        games = (*self.games, play.key)
        return replace(self, places=play.progress.places, attempts=attempts, games=games)

    def quizzed(self, match: Match) -> "Running":
        quiz = match.quiz
        attempts = (
            Attempt(each.seat, each.question, each.right, each.reaction_ns // MS * each.right)
            for each in match.answers
        )
        return replace(
            self,
            places=quiz.places(),
            attempts=self._of_pupils(attempts),
            scores=quiz.scores(),
            games=(match.key,),
        )

    def tie_break(self) -> Staging | None:
        """Return a play-off, if a quiz has left it open who goes through."""
        best_first, cut = sorted(self.scores.values(), reverse=True), self.heat.through
        if not 0 < cut < len(best_first) or best_first[cut - 1] != best_first[cut]:
            return None
        counts = {seat: score - min(best_first[-1], 0) for seat, score in self.scores.items()}
        game = Standings(counts, seats=tuple(counts))
        return Staging(game, self._decisive, either_style=True, duels_only=True)

    def _of_pupils(self, attempts: Iterable[Attempt]) -> tuple[Attempt, ...]:
        return tuple(replace(attempt, who=self.pupils[attempt.who]) for attempt in attempts)


def _label(room: Room, labels: Mapping[int, str]) -> None:
    for seat in labels.keys() & room.seats.keys():
        room.seats.rename(seat, labels[seat])


def heat_questions(whole: QuestionSet, competition: Competition) -> QuestionSet:
    """Each heat goes on where the last one stopped, and starts over when they run out."""
    count = min(competition.plan.questions, len(whole.questions))
    first = len(competition.bouts) * count
    own = (whole.questions[at % len(whole.questions)] for at in range(first, first + count))
    return replace(whole, questions=tuple(own))
