"""What a teacher chooses before the draw."""

from typing import Literal

from msgspec import Struct

from firstpress.contests.heats import Heats
from firstpress.contests.knock_out import KnockOut
from firstpress.contests.lesson import Lesson
from firstpress.contests.relay import Relay
from firstpress.contests.round_robin import RoundRobin
from firstpress.games.dobble import MINIGAMES
from firstpress.table.seats import LOBBY_SEATS
from firstpress.words import N_

AnyDraw = Heats | KnockOut | RoundRobin | Relay | Lesson
Format = Literal["heats", "knockout", "roundrobin", "relay", "lesson"]

FORMATS: dict[Format, type[AnyDraw]] = {
    "heats": Heats,
    "knockout": KnockOut,
    "roundrobin": RoundRobin,
    "relay": Relay,
    "lesson": Lesson,
}
QUIZ = "quiz"
GAME_TITLES = {name: game.title for name, game in MINIGAMES.items() if game.rivals} | {
    QUIZ: N_("Quiz")
}


FORM_TITLES: dict[str, str] = {
    **{name: draw.title for name, draw in FORMATS.items()},
    "word-quiz": N_("Word quiz"),
    "spelling": N_("Spelling test"),
}


class Plan(Struct, frozen=True):
    format: Format = "heats"
    game: str = "tower"
    seconds: int = 60  # of a heat; 0 is no limit
    size: int = LOBBY_SEATS  # the most pupils in a heat, or the teams of a relay
    rounds: int = 2
    group_size: int = 4
    questions: int = 5  # in a heat of the quiz
    minutes: int = 15  # of a lesson
    asked_side: int | None = None  # of each pair, in a lesson that is a quiz on the words
    top_only: bool = False  # The screen leaves out the rest of the standings.
    spelt: bool = False  # The quiz on the words is a spelling test.

    @property
    def asks_words(self) -> bool:
        """Tell whether it is a quiz or a spelling test on the words."""
        return self.format == "lesson" and self.asked_side is not None

    @property
    def asks_questions(self) -> bool:
        """Tell whether its heats are played with a quiz's questions, and not with cards."""
        return self.format != "lesson" and self.game == QUIZ

    @property
    def form(self) -> str:
        """Return what it is called by: a key of `FORM_TITLES`."""
        if self.asks_words:
            return "spelling" if self.spelt else "word-quiz"
        return self.format

    def heat_size(self, shared_seats: int) -> int:
        return max(min(self.size, shared_seats), 2)

    def drawn(self, order: tuple[int, ...], shared_seats: int) -> AnyDraw:
        size = self.heat_size(shared_seats)
        match self.format:
            case "lesson":
                return Lesson(order=order, size=size, rounds=self.minutes, quiz=self.asks_words)
            case "heats":
                return Heats.start(order, size, self.rounds)
            case "knockout":
                return KnockOut.start(order, size)
            case "roundrobin":
                return RoundRobin.start(order, size, self.group_size)
        return Relay.start(order, size, self.rounds)
