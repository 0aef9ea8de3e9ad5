"""What the questions that are answered by typing have in common. A team has one answer."""

from collections.abc import Collection, Mapping
from functools import partial

from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.errors import Refusal
from firstpress.games.quiz.game import Entry, Quiz
from firstpress.games.quiz.options import Options
from firstpress.table.activity import TOO_LATE
from firstpress.table.menu import Field, Menu
from firstpress.table.seats import on_one_line
from firstpress.timing.verdict import Press
from firstpress.words import _

MAX_LETTERS = 100


class Typed(Kind):
    name, raced, typed = "typed", False, True

    def arming(self, options: Options) -> str:
        return _("Let them answer")

    def seconds(self, options: Options) -> int:
        return options.write_seconds

    def taking(self, quiz: Quiz, race: QuestionRace, seat: int, press: Press) -> QuestionRace:
        return race

    def heard_from(self, quiz: Quiz, race: QuestionRace) -> Collection[int]:
        counted = quiz.counted_entries
        return {seat for seat in quiz.seats if quiz.sides[seat] in counted}

    def read(self, typed: Entry, before: Entry | None, *, by_master: bool) -> Entry:
        """Return it with its value, or refuse it."""
        raise NotImplementedError

    def own_menu(self, match: Match, seat: int) -> Menu:
        may_type = seat in match.quiz.eligible and (
            match.quiz.stage == "open" or match.collector.listens_to(seat)
        )
        return Menu({}, (self._field(match, seat, _("Your answer")),) if may_type else ())

    def from_paper(self, match: Match, phoneless: Mapping[int, str]) -> tuple[Field, ...]:
        eligible = match.quiz.eligible if match.quiz.stage in ("open", "closed") else ()
        return tuple(
            self._field(match, seat, name, by_master=True)
            for seat, name in phoneless.items()
            if seat in eligible
        )

    def _field(self, match: Match, seat: int, label: str, *, by_master: bool = False) -> Field:
        """Return a side's field. Its key is new for each question, so no half-typed text stays."""
        quiz, side = match.quiz, match.quiz.sides[seat]
        text = quiz.entries[side].text if side in quiz.entries else ""
        write = partial(self._write, match, seat, by_master)
        return Field(f"answer:{quiz.number}:{side}", label, text, write)

    def _write(self, match: Match, seat: int, by_master: bool, text: str) -> None:
        if len(text := on_one_line(text)) > MAX_LETTERS:
            raise Refusal("An answer may have %(most)d letters.", most=MAX_LETTERS)
        # A text has the time at which it was typed, unless it had to be collected.
        made_ns, before = match.table.written_ns, match.quiz.entries.get(match.quiz.sides[seat])
        if not by_master and made_ns is not None and not _is_in_time(match, made_ns):
            raise Refusal(TOO_LATE)
        was_unsent = not by_master and made_ns is None and match.quiz.stage == "closed"
        if was_unsent and before and before.text and before.seat != seat:
            return  # What a team-mate has sent stands, and this phone shows it.
        typed = Entry(seat, text, match.race.taken_ns(match.now_ns if made_ns is None else made_ns))
        match.enter(self.read(typed, before, by_master=by_master) if text else typed)


def _is_in_time(match: Match, made_ns: int) -> bool:
    if call := match.collector.call:
        return made_ns <= call.by_ns
    return bool(match.paused_ns) or not match.race.limit or made_ns <= match.race.limit.latest_ns
