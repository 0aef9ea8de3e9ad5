"""Everybody chooses once, with the ring. Any of the right choices is right."""

from functools import partial

from msgspec.structs import replace

from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.table.menu import Item, Menu
from firstpress.timing.verdict import Press, contenders
from firstpress.words import _, listed


class MultipleChoice(Kind):
    """Ring button 1 is the first choice."""

    name, raced, one_button = "choice", False, False

    def arming(self, options: Options) -> str:
        return _("Show the choices")

    def taking(self, quiz: Quiz, race: QuestionRace, seat: int, press: Press) -> QuestionRace:
        chooses = quiz.armed and 0 < press.button <= len(quiz.question.choices)
        return race.taking(seat, press, false_starts=False) if chooses else race

    def picks(self, race: QuestionRace, seat: int) -> tuple[int, ...]:
        return (race.buzzes[seat].press.button,) if seat in race.buzzes else ()

    def is_right(self, chosen: set[str], right: set[str]) -> bool:
        return chosen <= right

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        """Return the items by which the quizmaster names their own question's right choice."""
        question = match.quiz.question
        if match.quiz.stage != "closed" or question.answer:
            return None
        keys = [
            # Translators: the letter must come first, since a narrow button shows no more.
            Item(f"key:{at}", _("%(letter)s is right", letter=it), partial(self.reveal, match, it))
            for at, it in enumerate(question.choices, 1)
        ]
        return Menu({"onward": keys})

    def revealed(self, quiz: Quiz, race: QuestionRace) -> Quiz:
        """Score the choices. The fastest right ones, if level, all earn their points twice."""
        question, seats = quiz.question, {**race.buzzes, **race.ticks}
        chosen = {seat: [question.choices[n - 1] for n in self.picks(race, seat)] for seat in seats}
        right = {s for s, own in chosen.items() if self.is_right({*own}, {*question.right_answers})}
        presses = race.waiting(right)
        fastest = {presses[press] for press in contenders([*presses])} if presses else set()
        speed_points = question.points if quiz.options.speed_points else 0
        answers = (
            replace(
                quiz.answer(seat, seat in right, race.reaction_ns(seat)),
                speed_points=speed_points if seat in fastest else 0,
                choice=listed(own),
            )
            for seat, own in chosen.items()
        )
        return quiz.scoring(answers).reveal()
