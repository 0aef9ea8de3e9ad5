"""Quiz-bowl's question for both teams. What an answer is worth depends on when its press came."""

from functools import partial

from msgspec.structs import replace

from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.games.quiz import bowl
from firstpress.games.quiz.game import Moment, Quiz
from firstpress.games.quiz.options import Options
from firstpress.table import items
from firstpress.table.menu import Item, Menu
from firstpress.words import N_, _, signed

_MOMENTS: dict[Moment, str] = {
    "reading": N_("during the reading"),
    "power": N_("before the power mark"),
    "end": N_("after the end"),
}


class TossUp(Kind):
    name = "toss-up"

    def arming(self, options: Options) -> str:
        return _("End of the question")

    def shows_text(self, quiz: Quiz) -> bool:
        return False

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        """Return the rulings. "Next" steps through the moments, so three buttons are enough."""
        quiz = match.quiz
        if not quiz.word:
            return None
        moment, has_power = _moment(quiz, match.race), bowl.has_power(quiz)

        def date_press(when: Moment) -> None:
            match.quiz = replace(match.quiz, moment=when)

        def rule_power() -> None:
            date_press("power")
            self.rule(match, True)

        right, wrong = self.right_and_wrong(match, quiz.word)
        gain, loss = (bowl.worth(quiz, moment, is_right)[0] for is_right in (True, False))
        row = [replace(right, value=f"+{gain}"), replace(wrong, value=signed(loss))]
        if has_power:
            points = f"+{quiz.options.bowl.power}"
            row.append(Item(f"power:{quiz.word}", _("★ Power"), rule_power, points))
        other = items.next_of([it for it in _MOMENTS if has_power or it != "power"], moment)
        change = partial(date_press, other)
        row.append(items.option("moment", _("Pressed"), change, _(_MOMENTS[moment])))
        return Menu({"onward": row}, main="moment")

    def ruled(self, quiz: Quiz, race: QuestionRace, right: bool) -> Quiz:
        return bowl.rule_toss_up(quiz, _moment(quiz, race), right, race.reaction_ns(quiz.word or 0))


def _moment(quiz: Quiz, race: QuestionRace) -> Moment:
    press = race.buzzes[quiz.word or 0].press
    interrupted = race.armed_ns is None or press.likely_ns < race.armed_ns
    return quiz.moment or ("reading" if interrupted else "end")
