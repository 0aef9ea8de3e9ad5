"""What presses and the passing of time do to a match: who has the word, and when time is up."""

from msgspec.structs import replace

from firstpress.activities.quiz import steps
from firstpress.activities.quiz.kinds import kind_for, kind_of
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QUEUE_SHOWN, QuestionRace, lasting
from firstpress.games.quiz.game import Quiz, Stage
from firstpress.table.events import Buzzed
from firstpress.table.inputs import Withdrawn
from firstpress.table.set_aside import Chattered
from firstpress.timing.follower import Follower
from firstpress.timing.judge import Finish
from firstpress.timing.roll_call import RollCall
from firstpress.timing.verdict import Press, claims_to_precede, likeliest_order, precedes


def take_press(match: Match, seat: int, press: Press) -> None:
    _add_to_undos(match, seat, press)
    before = match.race
    race = match.race = _taking(match, match.quiz, before, seat, press)
    if race.missing != before.missing:
        match.note(steps.Missing((seat,)))
        match.activity.tell_too_late(seat)
    elif press.is_stale and race is before and seat not in (match.disputed, *before.buzzes):
        match.activity.tell_too_late(seat)
    elif seat in race.early and seat not in before.early:
        match.activity.cue([seat], "wrong")
    elif not kind_of(match).raced and race is not before:
        ticks, ticked_ns = race.ticks.get(seat, ()), race.ticked_ns.get(seat, 0)
        match.receive(seat, buzz=race.buzzes.get(seat), ticks=ticks, ticked_ns=ticked_ns)
        match.activity.cue([seat], "count")


def withdraw(match: Match, seat: int, chatter: Withdrawn) -> None:
    """Drop a press that was chatter, from the undos too. What has been ruled meanwhile stands."""
    for at, step in enumerate(match.undos):
        if step.race and step.at_ns >= chatter.since_ns:
            match.undos[at] = replace(step, race=step.race.without(seat, chatter))
    quiz, before, raced = match.quiz, match.race, kind_of(match).raced
    if not quiz.takes_presses or (race := before.without(seat, chatter)) is before:
        return
    match.race, match.saved_gist = race, None
    if seat not in before.buzzes or seat in race.buzzes:
        return
    if raced:
        match.note(Chattered(seat, (before.buzzes[seat].press,)))
    if seat in (quiz.word, *quiz.level) or (quiz.stage == "closed" and not raced):
        stage: Stage = "open" if quiz.armed else "reading"
        match.quiz = replace(quiz, stage=stage, word=None, level=())
        match.race, match.out_of_time = race.unjudged(), False


def advance(match: Match) -> bool:
    """Do all that is due, and tell whether there is something new to draw."""
    if match.paused_ns:
        return False
    if match.collector.waits and (call := match.collector.call) and not call.waits:
        _end_collection(match, call)
        return True
    if (word := match.race.word) and match.now_ns >= word.latest_ns and not match.out_of_time:
        if match.quiz.options.overtime == "wrong":
            kind_of(match).rule(match, False, late=True)
        else:
            match.activity.cue([match.quiz.word or 0], "wrong")
            match.out_of_time = True
    if _judge(match):
        return True
    if match.quiz.stage != "open" or not _is_settled(match):
        return False
    match.quiz = match.quiz.close()
    if kind_of(match).typed:
        seats, limit = match.activity.seats, match.race.limit
        phones = (seats[n].device for n in match.quiz.eligible if seats[n].kind == "phone")
        match.collector.start(phones, limit.latest_ns if limit else match.now_ns)
    return True


def _taking(match: Match, quiz: Quiz, race: QuestionRace, seat: int, press: Press) -> QuestionRace:
    if not quiz.takes_presses or seat not in quiz.eligible:
        return race
    return kind_for(match.rules, quiz.question, quiz.options).taking(quiz, race, seat, press)


def _add_to_undos(match: Match, seat: int, press: Press) -> None:
    """Put a press that was held up on its way into what an undo brings back."""
    for at in reversed(range(len(match.undos))):
        if (step := match.undos[at]).at_ns < (press.claimed_ns or press.latest_ns):
            break
        if step.race and (race := _taking(match, step.quiz, step.race, seat, press)) != step.race:
            match.undos[at] = replace(step, race=race)
            word = race.buzzes.get(step.quiz.word or 0)
            if word and seat in race.buzzes and _may_precede(press, word.press):
                match.disputed = seat
                match.note(steps.Disputed(seat, press))


def _may_precede(press: Press, other: Press) -> bool:
    return not precedes(other, press) or claims_to_precede(press, other)


def _is_settled(match: Match) -> bool:
    """Tell whether no more presses can count."""
    if not kind_of(match).raced and match.quiz.eligible <= match.race.buzzes.keys():
        return True
    limit = match.race.limit
    return bool(limit and match.table.arbiter.horizon_ns(match.now_ns) > limit.latest_ns)


def _end_collection(match: Match, call: RollCall) -> None:
    quiz, seats, kind = match.quiz, match.activity.seats, kind_of(match)
    match.collector.waits = False
    unanswered = quiz.eligible.difference(kind.heard_from(quiz, match.race))
    if missing := tuple(n for n in sorted(unanswered) if seats[n].device in call.silent):
        match.race = replace(match.race, missing=missing)
        match.note(steps.Missing(missing))
    if match.collector.to_reveal is not None:
        kind.reveal(match, match.collector.to_reveal)


def _judge(match: Match) -> bool:
    """Say who has the word, as soon as no earlier press can be on its way."""
    quiz, race = match.quiz, match.race
    if len(race.buzzes) == race.judged or not quiz.takes_presses or not kind_of(match).raced:
        return False
    if not (seats := race.waiting(quiz.eligible)):
        return False
    if race.duelled:
        queue = likeliest_order([p for p, seat in seats.items() if seat != quiz.word], QUEUE_SHOWN)
        match.race = replace(race, judged=len(race.buzzes), queue=tuple(seats[p] for p in queue))
        return True
    follower = Follower(race.counts_from_ns(false_starts=quiz.options.false_starts), seats)
    if is_due := follower.is_due(match.table.arbiter.horizon_ns(match.now_ns)):
        _tell_verdict(match, follower)
    return is_due


def _tell_verdict(match: Match, follower: Follower[int]) -> None:
    quiz, race, activity, eligible = match.quiz, match.race, match.activity, match.quiz.eligible
    verdict, finish, is_news, overtaken = follower.find(
        {seat.device: n for n, seat in activity.seats.items() if n in eligible},
        match.table.arbiter,
        race.finish,
        by_estimate=quiz.settles,
        leaders=_leaders,
        most_behind=QUEUE_SHOWN,
    )
    seats = {press: follower.presses[press] for press in (*verdict.first, *verdict.behind)}
    order, leaders = tuple(seats.values()), _leaders(finish)
    queue = order[len(leaders) :][:QUEUE_SHOWN]
    match.quiz = quiz.raced(finish.first)
    match.race = replace(race, judged=len(race.buzzes), finish=finish, queue=queue)
    if is_news or queue != race.queue or (race.finish and race.finish.doubted != finish.doubted):
        evidence = (finish.certainty, order, tuple(seats), verdict.doubted, follower.since_ns)
        activity.tell_verdict(finish, seats)
        activity.record(Buzzed(match.now_ns, quiz.number, *evidence))
    if is_news:
        word = lasting(quiz.options.word_seconds, match.now_ns) if finish.winner else None
        match.race, match.out_of_time = replace(match.race, word=word), False
        activity.cue(overtaken, "wrong")
        activity.cue(leaders, "word" if finish.winner else "level")


def _leaders(finish: Finish) -> set[int]:
    """Return the seat that has the word, or else all that are level."""
    return {finish.winner} if finish.winner else set(finish.first)
