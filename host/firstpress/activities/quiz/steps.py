"""What can happen in a quiz. Each step has a number, by which an undo names it."""

from msgspec.structs import asdict

from firstpress.activities.quiz.lineup import team_name
from firstpress.games.quiz.game import Answer
from firstpress.table.events import Step
from firstpress.table.seats import Who
from firstpress.timing.verdict import Press
from firstpress.words import N_, _


class _Numbered(Step, frozen=True, kw_only=True):
    serial: int = 0

    def facts(self) -> dict[str, object]:
        return {"step": self.serial}


class Asked(_Numbered, frozen=True, tag="quiz-asked"):
    number: int
    text: str
    round: str = ""
    bowl: bool = False

    def facts(self) -> dict[str, object]:
        about = {"asked": self.number, "text": self.text, "round": self.round, "bowl": self.bowl}
        return {"step": self.serial, **about}

    def words(self) -> str:
        if self.text:
            return _("Question %(number)d: %(text)s", number=self.number, text=self.text)
        return _("Question %(number)d.", number=self.number)


class PartAsked(_Numbered, frozen=True, tag="quiz-part-asked"):
    part: int
    text: str

    def words(self) -> str:
        title = _("Bonus, part %(part)d", part=self.part)
        return f"{title}. {self.text}".strip()


class RoundEnded(_Numbered, frozen=True, tag="quiz-round-ended"):
    says = N_("The round is over.")


class Armed(_Numbered, frozen=True, tag="quiz-armed"):
    raced: bool = True

    def words(self) -> str:
        return _("The buzzers are armed.") if self.raced else _("Everybody may answer.")


class TimeCalled(_Numbered, frozen=True, tag="quiz-time-called"):
    says = N_("The time is called.")


class GivenTheWord(_Numbered, frozen=True, tag="quiz-given"):
    who: Who
    by_duel: bool

    def words(self) -> str:
        if self.by_duel:
            return _("%(name)s wins the duel.", name=self.who.name)
        return _("%(name)s has the word, by the best estimate.", name=self.who.name)


class Answered(_Numbered, frozen=True, tag="quiz-answered"):
    who: Who
    answer: Answer
    wanted: str  # the question's own answer
    late: bool = False
    team: Who | None = None

    def words(self) -> str:
        name, choice, right = self.who.name, self.answer.choice, self.answer.right
        if self.answer.part:
            name = team_name(*self.team) if self.team else name
        if self.answer.award == "power":
            return _("%(name)s is right before the power mark.", name=name)
        if self.answer.award == "penalty":
            return _("%(name)s interrupts, and is wrong.", name=name)
        if (text := self.answer.written) and right:
            return _("%(name)s wrote %(text)s, which scores.", name=name, text=text)
        if text:
            return _("%(name)s wrote %(text)s, which doesn't score.", name=name, text=text)
        if choice and right:
            return _("%(name)s chose %(choice)s, which is right.", name=name, choice=choice)
        if choice:
            return _("%(name)s chose %(choice)s, which is wrong.", name=name, choice=choice)
        if self.late:
            return _("%(name)s is out of time.", name=name)
        return _("%(name)s is right.", name=name) if right else _("%(name)s is wrong.", name=name)

    def facts(self) -> dict[str, object]:
        more = {"step": self.serial, "name": self.who.name, "answer": self.wanted}
        facts = asdict(self.answer) | more | {"team": self.team}
        if self.answer.part:  # which is no player's own answer
            facts["for_seat"] = facts.pop("seat")
        return facts


class Marked(_Numbered, frozen=True, tag="quiz-marked"):
    text: str
    right: bool

    def words(self) -> str:
        if self.right:
            return _("“%(text)s” is accepted.", text=self.text)
        return _("“%(text)s” is not accepted.", text=self.text)


class Scored(_Numbered, frozen=True, tag="quiz-scored"):
    says = N_("The points are given.")


class Revealed(_Numbered, frozen=True, tag="quiz-revealed"):
    answer: str

    def words(self) -> str:
        answer = self.answer
        return _("The answer is %(answer)s.", answer=answer) if answer else _("Nobody has it.")


class Corrected(_Numbered, frozen=True, tag="quiz-corrected"):
    side: Who
    is_team: bool
    score: int

    def words(self) -> str:
        name = team_name(*self.side) if self.is_team else self.side.name
        return _("The score of %(name)s is set to %(score)d.", name=name, score=self.score)


class Finished(_Numbered, frozen=True, tag="quiz-finished"):
    says = N_("The quiz ends.")


class Loaded(_Numbered, frozen=True, tag="quiz-loaded"):
    says = N_("The new questions come after this one.")


class Worded(_Numbered, frozen=True, tag="quiz-worded"):
    """A step of a quiz that was saved with its words alone."""

    text: str

    def words(self) -> str:
        return self.text


QuizStep = (
    Asked
    | PartAsked
    | RoundEnded
    | Marked
    | Scored
    | Armed
    | TimeCalled
    | GivenTheWord
    | Answered
    | Revealed
    | Corrected
    | Finished
    | Loaded
    | Worded
)


class TakenBack(Step, frozen=True, tag="quiz-undone"):
    step: QuizStep

    def words(self) -> str:
        return _("Undone: %(step)s", step=self.step.words())

    def facts(self) -> object:
        return {"undone": self.step.serial}


class Disputed(Step, frozen=True, tag="quiz-disputed"):
    says = N_("A press of %(name)s arrived after the ruling, and may have been first.")
    name: Who
    press: Press

    def facts(self) -> object:
        return {"late": self.name.seat, "press": self.press}
