"""A past quiz by its questions: the answers, the rounds, and quiz-bowl's scoresheet."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

import msgspec

from firstpress.activities.quiz import team_name
from firstpress.files.exports import Cell, Rows
from firstpress.journal.steps import Replay
from firstpress.table.events import SeatNumber
from firstpress.table.seats import Who
from firstpress.words import N_, _, pgettext

_AWARDS = {"power": N_("Powers"), "toss-up": N_("Toss-ups"), "penalty": N_("Penalties")}


class _Asked(msgspec.Struct):
    asked: int
    text: str
    round: str
    bowl: bool = False


class _Answer(msgspec.Struct):
    right: bool
    points: int
    answer: str
    question: str
    seat: SeatNumber | None = None
    for_seat: SeatNumber = 1  # in a bonus
    team: tuple[int, str] | None = None
    speed_points: int = 0
    choice: str | None = None
    written: str | None = None
    award: str = ""
    part: int = 0

    @property
    def by(self) -> int:
        return self.seat or self.for_seat


@dataclass
class _Question:
    about: _Asked
    answers: list[_Answer] = field(default_factory=list)
    counts: dict[int, int] = field(default_factory=dict)  # by seat, when the next was asked


class PastQuiz:
    """All that still stands of a quiz. One of the first release has no questions here."""

    def __init__(self, game: Replay) -> None:
        self._questions: list[_Question] = []
        self._players: dict[int, str] = {}
        self._teams: dict[int, Who] = {}
        counts: dict[int, int] = {}
        for step in game.steps:
            self._players |= {seat: step.name(seat) for seat in step.seats}
            self._teams |= step.teams or {}
            left = {seat: count for seat, count in counts.items() if seat not in step.counts}
            counts = left | step.counts
            with suppress(msgspec.ValidationError):
                if "asked" in step.facts and not step.undone:
                    self._questions.append(_Question(msgspec.convert(step.facts, _Asked)))
                elif "right" in step.facts and not step.undone and self._questions:
                    self._add(msgspec.convert(step.facts, _Answer))
            if self._questions:
                self._questions[-1].counts = counts

    @property
    def is_bowl(self) -> bool:
        return any(each.about.bowl for each in self._questions)

    @property
    def has_rounds(self) -> bool:
        return any(each.about.round for each in self._questions)

    def sheets(self) -> dict[str, Rows]:
        sheets = {pgettext("of a quiz", "Rounds"): self.rounds()} if self.has_rounds else {}
        return sheets | {_("Answers"): self.answers()} if self._questions else {}

    def summary(self) -> Rows:
        """Return the table that the game's page shows, if any."""
        return self.scoresheet() if self.is_bowl else self.rounds() if self.has_rounds else ()

    def answers(self) -> Rows:
        yield (
            *(_("Round"), pgettext("of a question", "Number"), _("Part"), _("Question")),
            *(_("Right answer"), _("Team"), _("Player"), _("Answer"), _("Verdict"), _("Points")),
        )
        verdicts = {True: pgettext("answer", "right"), False: pgettext("answer", "wrong")}
        for question in self._questions:
            about = question.about
            if not question.answers:
                yield about.round or None, about.asked, None, about.text
            for it in question.answers:
                yield (
                    *(about.round or None, about.asked, it.part or None, it.question, it.answer),
                    *(it.team and team_name(*it.team), self._players.get(it.seat or 0)),
                    *(it.written or it.choice, verdicts[it.right], it.points + it.speed_points),
                )

    def rounds(self) -> Rows:
        by_round = groupby(self._questions, lambda each: each.about.round)
        rounds = [list(own)[-1] for _title, own in by_round]  # the last question of each
        titles = (each.about.round for each in rounds)
        yield (_("Team") if self._teams else _("Player"), *titles, _("Total"))
        for name, seats in sorted(self._sides, key=lambda side: -_score(rounds[-1], side[1])):
            scores = [_score(each, seats) for each in rounds]
            gains = (after - before for before, after in zip([0, *scores], scores, strict=False))
            yield (name, *gains, scores[-1])

    def scoresheet(self) -> Rows:
        """Each team has a column for each player, one for its bonuses, and its running score."""
        sides = self._sides
        heads: list[Cell] = [_("Toss-up")]
        for name, seats in sides:
            heads += (self._players.get(seat) for seat in seats)
            heads += (_("%(team)s: bonus", team=name), _("%(team)s: score", team=name))
        yield heads
        for question in self._questions:
            row: list[Cell] = [question.about.asked]
            for _name, seats in sides:
                row += (_points(question.answers, [seat], bonus=False) for seat in seats)
                row += (_points(question.answers, seats, bonus=True), _score(question, seats))
            yield row
        answers = [answer for each in self._questions for answer in each.answers]
        counted = Counter((each.by, each.award) for each in answers)
        for award, title in _AWARDS.items():
            row = [_(title)]
            for _name, seats in sides:
                row += (*(counted[seat, award] for seat in seats), None, None)
            yield row
        row = [_("Points")]
        for _name, seats in sides:
            row += (_points(answers, [seat], bonus=False) or 0 for seat in seats)
            row += (_points(answers, seats, bonus=True) or 0, _score(self._questions[-1], seats))
        yield row

    @property
    def _sides(self) -> list[tuple[str, list[int]]]:
        if not self._teams:
            return [(name, [seat]) for seat, name in sorted(self._players.items())]
        teams = {who.seat: who for who in self._teams.values()}
        return [
            (team_name(*who), sorted(s for s, own in self._teams.items() if own.seat == number))
            for number, who in sorted(teams.items())
        ]

    def _add(self, answer: _Answer) -> None:
        self._questions[-1].answers.append(answer)
        if answer.team:
            self._teams[answer.by] = Who(*answer.team)


def _points(answers: Sequence[_Answer], seats: list[int], *, bonus: bool) -> int | None:
    own = [each.points for each in answers if each.by in seats and bool(each.part) == bonus]
    return sum(own) if own else None


def _score(question: _Question, seats: list[int]) -> int:
    """A seat that has left keeps an old score, so the newest of a team's is the one to take."""
    return next((score for seat, score in reversed(question.counts.items()) if seat in seats), 0)
