"""What a viewer is shown of a quiz. Until it is revealed, only the quizmaster has the answer."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from firstpress.activities.quiz.lineup import Lineup
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.steps import QuizStep
from firstpress.games.quiz.game import Quiz, Tally
from firstpress.table.results import numbered_places
from firstpress.table.seats import Seat, Viewer
from firstpress.timing.clock import Span
from firstpress.timing.judge import Finish


class Standing(NamedTuple):
    side: int
    name: str
    seats: tuple[int, ...]
    score: int
    place: int
    tally: Tally


class SetupView(Struct, frozen=True):
    lineup: Lineup
    source: str  # the name of the list of questions
    written: int  # how many it has
    one_button: bool  # whether that is enough for them all
    nudged: int  # the seat that pressed last, which shows whose pad is whose


class QuizView(Struct, frozen=True):
    quiz: Quiz  # with as much of the question as this viewer may know
    kind: str
    raced: bool
    listening: bool  # whether there is a text, which is kept from those who might read ahead
    live: bool
    written: int  # how many questions are
    picture: bytes | None
    in_teams: bool
    standings: dict[int, Standing]  # by side, in the order of the sides; a phone has its own
    sides: int  # how many there are
    eligible: frozenset[int]
    pressed: frozenset[int]
    button: int | None  # that this phone pressed
    early: tuple[int, ...]  # the seats that made a false start, and have not pressed since
    finish: Finish | None
    queue: tuple[int, ...]
    fuse: Span | None  # the time for pressing or for answering, while it runs
    burnt_ns: int  # of that, before a pause
    paused: bool
    out_of_time: bool
    disputed: int | None
    last_step: QuizStep | None  # which an undo would take back


def standings(
    quiz: Quiz, lineup: Lineup, seats: Mapping[int, Seat], of_seat: int | None = None
) -> dict[int, Standing]:
    members: dict[int, list[int]] = {}
    for side, seat in sorted((side, seat) for seat, side in lineup.sides.items()):
        members.setdefault(side, []).append(seat)
    places = numbered_places(quiz.places(), lineup.of_seats)
    return {
        side: Standing(
            side,
            lineup.name(side) if lineup.teams else seats[side].name,
            tuple(own),
            quiz.score(side),
            places[own[0]],
            quiz.tally(side),
        )
        for side, own in members.items()
        if of_seat is None or of_seat in own
    }


def show(
    match: Match,
    lineup: Lineup,
    seats: Mapping[int, Seat],
    pictures: Mapping[str, bytes],
    viewer: Viewer,
) -> QuizView:
    quiz, race, master = match.quiz, match.race, viewer.role == "referee"
    question, phone = quiz.question, viewer.phone
    if not master and quiz.stage != "done":
        # Those who may interrupt must not read ahead of the quizmaster.
        text = question.text * (quiz.armed or not match.kind.interrupts(quiz.options))
        question = replace(question, text=text, answer="", choices=question.choices * quiz.armed)
        answers = tuple(replace(answer, question=text) for answer in quiz.answers)
        quiz = replace(quiz, question=question, answers=answers)
    fuse = race.word if quiz.word else race.limit if quiz.stage == "open" else None
    own = race.buzzes.get(phone or 0)
    return QuizView(
        quiz=quiz,
        kind=match.kind.name,
        raced=match.kind.raced,
        listening=question.text != match.quiz.question.text,
        live=match.live,
        written=len(match.questions),
        picture=None if phone else pictures.get(question.picture or ""),
        in_teams=bool(lineup.teams),
        standings=standings(quiz, lineup, seats, phone),
        sides=len({*lineup.sides.values()}),
        eligible=quiz.eligible,
        pressed=frozenset(race.buzzes),
        button=own.press.button if own else None,
        early=tuple(seat for seat in race.early if seat not in race.buzzes),
        finish=race.finish,
        queue=race.queue,
        fuse=None if match.out_of_time or match.paused_ns else fuse,
        burnt_ns=max(race.opened_ns - fuse.earliest_ns, 0) if fuse else 0,
        paused=bool(match.paused_ns),
        out_of_time=match.out_of_time,
        disputed=match.disputed,
        last_step=match.undos[-1].what if master and match.undos else None,
    )
