"""The sets of rules that a match can be given: house rules, and what quiz-bowl changes of them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from firstpress.activities.quiz import options as menu
from firstpress.errors import Refusal
from firstpress.games.quiz import bowl, order
from firstpress.games.quiz.game import Quiz
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.programme import Programme, programme
from firstpress.games.quiz.questions import Question
from firstpress.table.menu import Item
from firstpress.words import _

Agree = Callable[[Options], object]


class Sequel(NamedTuple):
    """What follows a question, and what its button says."""

    label: str
    what: Literal["question", "standings", "results"] | Quiz  # or the quiz at a further part


class Rules:
    """House rules: any sides, and questions of any kind, in rounds."""

    teams = 0  # how many there must be, if the rules say
    has_bonuses = False  # which go to the team of whoever has answered, and need a scoresheet
    shapes_questions = True  # The quizmaster says what a question of their own is like.

    def in_force(self, agreed: Options) -> Options:
        return agreed

    def option_items(self, agreed: Options, listed: Sequence[Question], agree: Agree) -> list[Item]:
        has_several = any(each.choices and each.also for each in listed)
        return menu.offer(menu.HOUSE | menu.SEVERAL if has_several else menu.HOUSE, agreed, agree)

    def check_sides(self, sides: Iterable[int]) -> None:
        """Refuse to begin with sides that these rules can't be played by."""

    def programme(self, listed: Iterable[Question]) -> Programme:
        return programme(listed, with_bonuses=self.has_bonuses)

    def kind_name(self, question: Question, options: Options) -> str:
        """Return the name of the `Kind` that plays a question."""
        match question.asked_as:
            case "tie-break":
                return "number"
            case "choice" if options.ring:
                return "several" if question.also and options.several == "all" else "choice"
            case "choice" | "bonus":
                return "buzzer"
        return question.asked_as

    def ask(self, quiz: Quiz, planned: Programme, only: Sequence[int]) -> Quiz:
        return quiz.ask(order.next_question(quiz, planned), only)

    def sequel(self, quiz: Quiz, planned: Programme) -> Sequel:
        if quiz.stage == "break":
            return Sequel(_("Next round"), "question")
        if 0 < len(planned.questions) <= quiz.number:
            return Sequel(_("Show the results"), "results")
        if order.next_round(quiz, planned):
            return Sequel(_("Show the standings"), "standings")
        return Sequel(_("Next question"), "question")

    def replaces_skipped(self, quiz: Quiz, planned: Programme) -> bool:
        """Tell whether another question would take this one's place, if it were skipped."""
        return False

    def takes_new_questions(self, quiz: Quiz) -> bool:
        return True

    def public_answer(self, question: Question) -> str:
        return question.told_answer


class BowlRules(Rules):
    """Quiz-bowl: two teams, toss-ups and their bonuses."""

    teams, has_bonuses, shapes_questions = 2, True, False

    def in_force(self, agreed: Options) -> Options:
        return replace(
            agreed,
            false_starts=False,
            press_seconds=agreed.bowl.press_seconds,
            word_seconds=0,
            penalty=0,
            rebound="rearm",
            level="question",
            ring=False,
        )

    def option_items(self, agreed: Options, listed: Sequence[Question], agree: Agree) -> list[Item]:
        return menu.offer(menu.BOWL, agreed.bowl, lambda own: agree(replace(agreed, bowl=own)))

    def check_sides(self, sides: Iterable[int]) -> None:
        if len(set(sides)) != self.teams:
            raise Refusal("Quiz-bowl takes two teams, with a player in each.")

    def kind_name(self, question: Question, options: Options) -> str:
        return {"tie-break": "number", "bonus": "bonus"}.get(question.asked_as, "toss-up")

    def ask(self, quiz: Quiz, planned: Programme, only: Sequence[int]) -> Quiz:
        question, spare = order.next_question(quiz, planned), order.tie_break(quiz, planned)
        return bowl.ask_toss_up(quiz, question, len(planned.questions), only, spare)

    def sequel(self, quiz: Quiz, planned: Programme) -> Sequel:
        written = len(planned.questions)
        if part := bowl.ask_part(quiz, planned.reserve.get("bonus", ()), written):
            return Sequel(_("Next part") if quiz.question.part else _("Read the bonus"), part)
        if bowl.is_over(quiz, written):
            return Sequel(_("Show the results"), "results")
        return Sequel(_("Next toss-up"), "question")

    def replaces_skipped(self, quiz: Quiz, planned: Programme) -> bool:
        is_last = 0 < len(planned.questions) <= quiz.number
        return not quiz.answers and (not is_last or order.tie_break(quiz, planned) is not None)

    def takes_new_questions(self, quiz: Quiz) -> bool:
        """Tell whether the match is undecided. Otherwise a new packet is for a new match."""
        return quiz.stage != "over" or bool(quiz.level_at_the_top)

    def public_answer(self, question: Question) -> str:
        """Return it without what else a packet accepts, which is for the moderator."""
        return question.bare_answer


def rules_of(options: Options) -> Rules:
    return BowlRules() if options.rules == "bowl" else Rules()
