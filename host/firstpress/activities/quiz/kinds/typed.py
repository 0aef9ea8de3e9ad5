"""What the questions that are answered by typing have in common. A team has one answer."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING

from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.race import Race
from firstpress.errors import Refusal
from firstpress.games.quiz.game import Entry, Quiz
from firstpress.games.quiz.options import Options
from firstpress.table.menu import Field, Menu
from firstpress.table.seats import on_one_line
from firstpress.timing.verdict import Press
from firstpress.units import SECOND
from firstpress.words import _

if TYPE_CHECKING:
    from firstpress.activities.quiz.match import Match

MAX_LETTERS = 100
COLLECTING_NS = 3 * SECOND  # in which a phone hears that time is up, and sends what is in its field


class Typed(Kind):
    name, raced, typed = "typed", False, True

    def arming(self, options: Options) -> str:
        return _("Let them answer")

    def seconds(self, options: Options) -> int:
        return options.write_seconds

    def taking(self, quiz: Quiz, race: Race, seat: int, press: Press) -> Race:
        return race

    def heard_from(self, quiz: Quiz, race: Race) -> Collection[int]:
        counted = quiz.counted_entries
        return {seat for seat in quiz.seats if quiz.sides[seat] in counted}

    def read(self, typed: Entry, before: Entry | None, *, by_master: bool) -> Entry:
        """Return it with its value, or refuse it."""
        raise NotImplementedError

    def own_menu(self, match: "Match", seat: int) -> Menu:
        may_type = seat in match.quiz.eligible and (
            match.quiz.stage == "open" or _is_collected(match, seat)
        )
        return Menu({}, (self._field(match, seat, _("Your answer")),) if may_type else ())

    def from_paper(self, match: "Match", phoneless: Mapping[int, str]) -> tuple[Field, ...]:
        eligible = match.quiz.eligible if match.quiz.stage in ("open", "closed") else ()
        return tuple(
            self._field(match, seat, name, by_master=True)
            for seat, name in phoneless.items()
            if seat in eligible
        )

    def _field(self, match: "Match", seat: int, label: str, *, by_master: bool = False) -> Field:
        """Its key is new for each question, so that no half-typed answer stays for the next."""
        quiz, side = match.quiz, match.quiz.sides[seat]
        text = quiz.entries[side].text if side in quiz.entries else ""
        write = partial(self._write, match, seat, by_master)
        return Field(f"answer:{quiz.number}:{side}", label, text, write)

    def _write(self, match: "Match", seat: int, by_master: bool, text: str) -> None:
        if len(text := on_one_line(text)) > MAX_LETTERS:
            raise Refusal("An answer may have %(most)d letters.", most=MAX_LETTERS)
        typed = Entry(seat, text, match.elapsed_ns)
        before = match.quiz.entries.get(match.quiz.sides[seat])
        match.enter(self.read(typed, before, by_master=by_master) if text else typed)


def _is_collected(match: "Match", seat: int) -> bool:
    """What was left unsent never replaces what a team-mate has sent."""
    quiz, limit = match.quiz, match.race.limit
    if quiz.stage != "closed" or not limit or match.elapsed_ns > limit.width_ns + COLLECTING_NS:
        return False
    sent = quiz.entries.get(quiz.sides[seat])
    return not (sent and sent.text) or sent.seat == seat
