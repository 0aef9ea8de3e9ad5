"""The steps that give points. A question's kind works out what they come to."""

from msgspec.structs import replace

from firstpress.activities.quiz import steps
from firstpress.activities.quiz.match import Match
from firstpress.games.quiz.game import Answer, Quiz


def rule(match: Match, ruled: Quiz, seconds: int, *, late: bool) -> None:
    """Go on from a ruling on a spoken answer. If the rest may press, they have these `seconds`."""
    answer, race = ruled.answers[-1], match.race.unjudged()
    if answer.right:
        race = replace(race, finish=match.race.finish)
    elif ruled.options.rebound == "rearm":
        race = replace(race, opened_ns=match.now_ns, buzzes={})
    rearmed = ruled.stage == "open" and not race.waiting(ruled.eligible)
    if rearmed:
        race = race.armed(seconds, match.now_ns)
    match.do(replace(_answered(match, ruled, answer), late=late), ruled, race)
    match.activity.cue([answer.seat], "right" if answer.right else "wrong")
    if rearmed:
        match.activity.cue(ruled.eligible, "go")


def reveal(match: Match, revealed: Quiz, *, raced: bool) -> None:
    """Show the answer, and tell what it has given to whom."""
    before, question = match.quiz, revealed.question
    is_news = not before.is_revealed and bool(question.answer or not revealed.entries)
    step = steps.Revealed(question.told_answer) if is_news else steps.Scored()
    match.do(step, revealed, match.race.unjudged(), told=is_news or revealed.stage == "done")
    for answer in revealed.answers[len(before.answers) :]:
        match.note(replace(_answered(match, revealed, answer), serial=match.serial))
        match.activity.cue([answer.seat], "right" if answer.right else "wrong")
    if revealed.silent and not raced:
        sides = sorted({revealed.sides[seat] for seat in revealed.silent})
        teams = tuple(filter(None, map(match.lineup.team, sides)))
        seats = () if teams else tuple(sides)
        match.note(steps.Unanswered(question.told_answer, seats, teams, serial=match.serial))


def mark(match: Match, right: bool, *values: str) -> None:
    """Rule on all the written answers that have these values."""
    quiz = match.quiz
    texts = {each.value: each.text for each in quiz.entries.values()}
    marked = replace(quiz, marks=quiz.marks | dict.fromkeys(values, right))
    match.do(steps.Marked(" / ".join(texts[it] for it in values), right), marked, match.race)


def correct(match: Match, side: int, score: int) -> None:
    step = steps.Corrected(side, score, match.lineup.team(side))
    match.do(step, match.quiz.correct(side, score), None)


def _answered(match: Match, quiz: Quiz, answer: Answer) -> steps.Answered:
    team = match.lineup.team(quiz.sides[answer.seat])
    return steps.Answered(answer, quiz.question.told_answer, team=team)
