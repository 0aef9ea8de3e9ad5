"""A past quiz by its questions: the answers, the rounds, and quiz-bowl's scoresheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from firstpress.activities.quiz import steps
from firstpress.games.quiz.game import Answer, Award
from firstpress.records.exports import Cell, Rows
from firstpress.records.steps import Replay, Step
from firstpress.table.seats import Team
from firstpress.words import N_, _, pgettext

_AWARDS: dict[Award, str] = {
    "power": N_("Powers"),
    "toss-up": N_("Toss-ups"),
    "penalty": N_("Penalties"),
}


class _Line(NamedTuple):
    """An answer, the lack of one, or a correction of a score."""

    side: int  # a team's number, or else a player's id
    player_id: int | None  # None for what is a whole team's
    points: int
    answer: Answer | None = None
    wanted: str = ""
    is_correction: bool = False


@dataclass
class _PastQuestion:
    asked: steps.Asked
    lines: list[_Line] = field(default_factory=list)


class PastQuiz:
    """All that still stands of a quiz. One of the first release has no questions here."""

    def __init__(self, game: Replay) -> None:
        self._questions: list[_PastQuestion] = []
        self._players: dict[int, str] = {}  # by their ids
        self._teams: dict[int, str] = {}
        self._members: dict[int, set[int]] = {}  # by side
        self._scores = Counter[int]()
        self._spelt = {it.number: it for step in game.steps for it in (step.teams or {}).values()}
        for step in game.steps:
            if isinstance(step.happened, steps.Asked) and not step.undone:
                self._questions.append(_PastQuestion(step.happened))
            elif step.happened and not step.undone and self._questions:
                for line in self._lines(step):
                    self._questions[-1].lines.append(line)
                    self._scores[line.side] += line.points
        self.has_scoresheet = any(each.asked.bowl for each in self._questions)
        self._has_rounds = any(each.asked.round for each in self._questions)
        last = game.end or game.steps[-1]
        for seat in last.teams or (() if self._teams else last.counts or last.seats):
            self._side(last, seat, last.teams[seat] if last.teams else None)

    def sheets(self) -> dict[str, Rows]:
        sheets = {pgettext("of a quiz", "Rounds"): self.rounds()} if self._has_rounds else {}
        return sheets | {_("Answers"): self.answers()} if self._questions else {}

    def summary(self) -> Rows:
        """Return the table that the game's page shows, if any."""
        if self.has_scoresheet:
            return self.scoresheet()
        return self.rounds() if self._has_rounds else ()

    def answers(self) -> Rows:
        yield (
            *(_("Round"), pgettext("of a question", "Number"), _("Part"), _("Question")),
            *(_("Right answer"), _("Team"), _("Player"), _("Answer"), _("Verdict"), _("Points")),
        )
        for question in self._questions:
            title, number, text = question.asked.round, question.asked.number, question.asked.text
            if all(line.is_correction for line in question.lines):
                yield title or None, number, None, text
            for line in question.lines:
                it, who = line.answer, self._players.get(line.player_id or 0)
                asked = (it.part or None, it.question) if it else (None, text)
                given = (it.written or it.choice) if it else None
                yield (
                    *(title or None, number, *asked, line.wanted or None),
                    *(self._teams.get(line.side), who, given, _verdict(line), line.points),
                )

    def rounds(self) -> Rows:
        by_round = groupby(self._questions, lambda each: each.asked.round)
        rounds = [(title, _lines_of(own)) for title, own in by_round]
        whose = _("Team") if self._teams else _("Player")
        yield (whose, *(title for title, _lines in rounds), _("Total"))
        for side in sorted(self._members, key=lambda side: (-self._scores[side], side)):
            gains = (sum(it.points for it in lines if it.side == side) for _title, lines in rounds)
            yield (self._name(side), *gains, self._scores[side])

    def scoresheet(self) -> Rows:
        """Yield a row for each toss-up, with each team's players, bonus and running score."""
        lines, sides = _lines_of(self._questions), sorted(self._members)
        corrected = any(line.is_correction for line in lines)
        heads: list[Cell] = [_("Toss-up")]
        for side in sides:
            heads += (self._players[player] for player in sorted(self._members[side]))
            heads.append(_("%(team)s: bonus", team=self._name(side)))
            heads += [_("%(team)s: correction", team=self._name(side))] if corrected else []
            heads.append(_("%(team)s: score", team=self._name(side)))
        yield heads

        def cells(own: list[_Line], scores: Counter[int], blank: int | None) -> Iterator[Cell]:
            for side in sides:
                answers = [it for it in own if it.side == side and it.answer]
                columns = [
                    [it for it in answers if it.player_id == player]
                    for player in (*sorted(self._members[side]), None)
                ]
                if corrected:
                    columns.append([it for it in own if it.side == side and it.is_correction])
                yield from (sum(it.points for it in each) if each else blank for each in columns)
                yield scores[side]

        running = Counter[int]()
        for question in self._questions:
            answers = [line for line in question.lines if not line.is_correction]
            rows: list[tuple[Cell, list[_Line]]] = [(question.asked.number, answers)]
            rows += ((_("Correction"), [line]) for line in question.lines if line.is_correction)
            for label, own in rows:
                for line in own:
                    running[line.side] += line.points
                yield [label, *cells(own, running, None)]
        awards = Counter((it.side, it.player_id, it.answer.award) for it in lines if it.answer)
        for award, title in _AWARDS.items():
            row: list[Cell] = [_(title)]
            for side in sides:
                row += (awards[side, player, award] for player in sorted(self._members[side]))
                row += [None] * (3 if corrected else 2)
            yield row
        yield [_("Points"), *cells(lines, running, 0)]

    def _name(self, side: int) -> str:
        return self._teams[side] if self._teams else self._players[side]

    def _side(self, step: Step, seat: int | None, team: Team | None) -> int:
        """Note a seat's player, or a team, or that the one is in the other. Return the side."""
        player = _player(step, seat) if seat else 0
        side = team.number if team else player
        members = self._members.setdefault(side, set())
        if team:
            self._teams[side] = self._spelt.get(side, team).name
        if seat:
            self._players[player] = step.name(seat)
            members.add(player)
        return side

    def _lines(self, step: Step) -> Iterator[_Line]:
        match step.happened:
            case steps.Answered(answer=answer, wanted=wanted, team=team):
                side = self._side(step, None if team and answer.part else answer.seat, team)
                points = answer.points + answer.speed_points
                yield _Line(side, step.player_id, points, answer, wanted)
            case steps.Unanswered(wanted=wanted, seats=seats, teams=teams):
                for seat in seats:
                    yield _Line(self._side(step, seat, None), _player(step, seat), 0, None, wanted)
                for team in teams:
                    yield _Line(self._side(step, None, team), None, 0, None, wanted)
            case steps.Corrected(side=seat, score=score, team=team):
                side = self._side(step, None if team else seat, team)
                player = None if team else side
                yield _Line(side, player, score - self._scores[side], is_correction=True)


def _player(step: Step, seat: int) -> int:
    return step.seats[seat].player_id if seat in step.seats else -seat


def _lines_of(questions: Iterable[_PastQuestion]) -> list[_Line]:
    return [line for question in questions for line in question.lines]


def _verdict(line: _Line) -> str:
    if line.is_correction:
        return pgettext("answer", "correction")
    if not line.answer:
        return pgettext("answer", "not answered")
    return pgettext("answer", "right") if line.answer.right else pgettext("answer", "wrong")
