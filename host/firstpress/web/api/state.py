"""The big screen's view, in the stable words of the interface."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from firstpress.activities.buzzer.races import BuzzerView
from firstpress.activities.dobble.view import FACE_DOWN, GameView
from firstpress.activities.quiz.view import QuizView
from firstpress.activities.register.view import ClassView
from firstpress.activities.split.view import SplitView
from firstpress.cards.sides import spoken
from firstpress.games.dobble.minigame import Places, ranked
from firstpress.table.results import numbered_places
from firstpress.table.seats import MASCOTS
from firstpress.table.view import View
from firstpress.timing.judge import Finish
from firstpress.web.api.types import Card, Question, Race, Screen, Seat, Standing, State
from firstpress.web.classroom.board import ranking


def state_of(view: View) -> State:
    screen = _SCREENS.get(view.activity, lambda view: Screen())(view)
    counts = {seat: each.count for each in screen.standings for seat in each.seats}
    seats = [
        Seat(
            seat=number,
            name=seat.name,
            count=counts.get(number, 0),
            colour=f"#{MASCOTS[number].rgb:06x}",
            device=seat.kind,
            bot=bool(seat.bot),
            connected=not seat.is_away(view.connected),
        )
        for number, seat in view.seats.items()
    ]
    addresses, code = view.invitation.addresses, view.invitation.code
    screen = replace(screen, armed=view.mode.armed, notice=view.notice)
    join_url = f"http://{addresses[0]}/{code}" if addresses else None
    return State(view["started"], seats, screen, join_url)


def _standings(view: View, counts: Mapping[int, int], places: Places) -> list[Standing]:
    numbers = numbered_places(places)
    return [
        Standing(view.name(seat), [seat], count, numbers.get(seat))
        for seat, count in sorted(counts.items(), key=lambda each: numbers.get(each[0], each[0]))
    ]


def _race(finish: Finish | None, *behind: int) -> Race | None:
    if finish is None:
        return None
    order = dict.fromkeys((*finish.first, *finish.margins, *behind))
    return Race(list(order), finish.certainty, finish.winner)


def _dobble(view: View) -> Screen:
    play: GameView = view["play"]
    contest, over = view["contest"], play.phase == "over"
    counts, places = play.counts, play.places
    if over and contest and contest.games:
        counts, places = contest.totals, contest.standings()
    word = play.word
    return Screen(
        game=play.games[1],
        paused=play.phase == "paused",
        over=over,
        turn=word.seat if word else None,
        race=_race(word.race, *word.queue) if word else _race(play.finish),
        cards=[
            Card(spot if spot in play.hands else None, [spoken(s) for s in play.faces[card] if s])
            for spot, card in play.scene.tops.items()
            if card is not None and card != FACE_DOWN
        ],
        standings=_standings(view, counts, places),
    )


def _buzzers(view: View) -> Screen:
    buzzer: BuzzerView = view["buzzer"]
    contest = view["contest"]
    return Screen(
        paused=view.screen != "buzzer",
        race=_race(buzzer.race, *buzzer.order) if buzzer.locked else None,
        standings=_standings(view, contest.totals, contest.standings()) if contest else [],
    )


def _quiz(view: View) -> Screen:
    shown = view["quiz"]
    if not isinstance(shown, QuizView):
        return Screen()
    quiz, asked = shown.quiz, shown.quiz.question
    question = Question(quiz.number, asked.text, list(asked.choices), asked.told_answer)
    sides = sorted(shown.standings.values(), key=lambda side: side.place)
    return Screen(
        paused=shown.paused,
        over=quiz.stage == "over",
        turn=quiz.word or quiz.turn,
        race=_race(shown.finish, *shown.queue),
        question=None if quiz.stage == "over" else question,
        standings=[Standing(it.name, list(it.seats), it.score, it.place) for it in sides],
    )


def _split(view: View) -> Screen:
    split: SplitView = view["split"]
    if not (game := split.game):
        return Screen()
    points = {seat: player.points for seat, player in game.players.items()}
    places = split.places or ranked({seat: -count for seat, count in points.items()})
    return Screen(
        paused=split.stage == "paused",
        over=split.stage == "over",
        turn=None if game.scored else game.turn,
        standings=_standings(view, points, places),
    )


def _class(view: View) -> Screen:
    own: ClassView = view["classroom"]
    if not ((schedule := own.schedule) and schedule.competition.draw):
        return Screen()
    points, seats = schedule.draw.points(), schedule.own_seats
    standings = [
        Standing(
            schedule.names[pupil],
            [seats[pupil]] if pupil in seats else [],
            points.get(pupil, 0) + own.so_far.get(pupil, 0),
            place,
        )
        for pupil, place, _shown in ranking(schedule, own.so_far)
    ]
    return Screen(paused=own.paused, over=own.page == "over", standings=standings)


_SCREENS: dict[str, Callable[[View], Screen]] = {
    "game": _dobble,
    "buzzer": _buzzers,
    "quiz": _quiz,
    "split": _split,
    "lesson": _class,
    "competition": _class,
}
