"""The steps by which the quizmaster moves a match on, from one question to the next."""

from collections.abc import Sequence

from msgspec.structs import replace

from firstpress.activities.quiz import steps
from firstpress.activities.quiz.kinds import kind_of
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace, lasting
from firstpress.activities.quiz.saved import Past
from firstpress.games.quiz import order
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.questions import Question
from firstpress.table.inputs import Announce
from firstpress.words import _


def pose(match: Match, only: Sequence[int] = ()) -> None:
    """Go on to the next question, or for `only` some seats, to one that settles their tie."""
    before, planned = match.quiz, match.planned
    if chances := kind_of(match).chances(before):
        match.past = match.past.plus(Past(before.number, chances))
    quiz = order.ask_tie_break(before, planned, only) or match.rules.ask(before, planned, only)
    title = quiz.rounds[-1].title if quiz.rounds else ""
    asked = steps.Asked(quiz.number, quiz.question.text, title, match.rules.has_bonuses)
    match.do(asked, quiz, QuestionRace.opened(match.now_ns))


def pose_part(match: Match, quiz: Quiz) -> None:
    asked = steps.PartAsked(quiz.question.part, quiz.question.text)
    match.do(asked, quiz, QuestionRace.opened(match.now_ns))
    match.activity.cue([quiz.turn or 0], "word")


def shape(match: Match, question: Question) -> None:
    """Say what the quizmaster's own question is like, before it is armed."""
    match.quiz = replace(match.quiz, question=question)
    match.race = QuestionRace.opened(match.now_ns)


def arm(match: Match) -> None:
    race, kind = match.race, kind_of(match)
    if match.quiz.armed or not kind.raced:
        race = replace(race, opened_ns=match.now_ns)
    race = race.armed(kind.time_limit(match.quiz), match.now_ns)
    match.do(steps.Armed(kind.raced), match.quiz.arm(), race, told=False)
    match.activity.cue(match.quiz.eligible, "go")


def replay(match: Match) -> None:
    match.quiz = replace(match.quiz, replays=match.quiz.replays + 1)


def stop(match: Match) -> None:
    match.do(steps.TimeCalled(), match.quiz, match.race.stopped(match.now_ns), told=False)


def give(match: Match, seat: int, *, by_duel: bool) -> None:
    """Give the word to one of those who were level."""
    race = match.race.unjudged() if by_duel else match.race
    finish = replace(race.finish, winner=seat) if race.finish else None
    word = lasting(match.quiz.options.word_seconds, match.now_ns)
    race = replace(race, word=word, finish=finish, duelled=True, judged=0)
    match.do(steps.GivenTheWord(seat, by_duel), match.quiz.raced([seat]), race)
    match.activity.cue([seat], "word")


def end_round(match: Match) -> None:
    match.do(steps.RoundEnded(), replace(match.quiz, stage="break"), match.race.unjudged())


def go_on_with(match: Match, listed: Sequence[Question]) -> None:
    """Ask these in place of all that have not been armed or answered."""
    quiz, before, new = match.quiz, match.planned, match.rules.programme(listed)
    match.quiz = replace(quiz, number=order.asked_so_far(quiz))
    match.questions, match.reserve = order.continued(match.quiz, before, new, match.table.rng)
    if match.quiz.number < quiz.number or quiz.stage in ("done", "break", "over"):
        match.go_on()
        pose(match)
    else:
        match.do(steps.Loaded(), quiz, None, told=False)
        match.table.send(Announce(_("The new questions come after this one.")))
    match.undos[-1] = replace(match.undos[-1], quiz=quiz, **before._asdict())


def end(match: Match) -> None:
    match.do(steps.Finished(), match.quiz.end(), match.race.unjudged())
    places, match.paused_ns = match.quiz.places(), None
    match.activity.cue(places[0] if places else (), "won")
