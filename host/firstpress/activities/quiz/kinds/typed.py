"""The questions that are answered by typing. A team has one answer."""

from collections.abc import Collection, Mapping
from functools import partial

from msgspec.structs import replace

from firstpress.activities.quiz import steps
from firstpress.activities.quiz.kinds.buzzer import Kind
from firstpress.activities.quiz.match import Match
from firstpress.activities.quiz.race import QuestionRace
from firstpress.errors import Refusal
from firstpress.games.quiz.game import Entry, Quiz
from firstpress.games.quiz.numbers import distance, plain, read_number, shown
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.writing import levelled, verdict
from firstpress.table import items
from firstpress.table.activity import TOO_LATE
from firstpress.table.menu import Field, Item, Menu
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
        """Return an entry with its value, or refuse it."""
        raise NotImplementedError

    def own_menu(self, match: Match, seat: int) -> Menu:
        call = match.gathering.call
        is_awaited = call and call.listens_to(match.table.seats.known(seat).device)
        may_type = seat in match.quiz.eligible and (match.quiz.stage == "open" or is_awaited)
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
    if call := match.gathering.call:
        return made_ns <= call.by_ns
    return bool(match.paused_ns) or not match.race.limit or made_ns <= match.race.limit.latest_ns


class Written(Typed):
    """Every team writes its answer. The quizmaster rules on near misses, equal ones at once."""

    name = "written"

    def read(self, typed: Entry, before: Entry | None, *, by_master: bool) -> Entry:
        return replace(typed, value=levelled(typed.text))

    def revealed(self, quiz: Quiz, race: QuestionRace) -> Quiz:
        """Score the answers once they are marked. A list can't name every way to be right."""
        if quiz.stage != "marking":
            texts = {each.value: each.text for each in quiz.entries.values() if each.value}
            right = quiz.question.right_answers
            quiz = replace(quiz, marks={it: verdict(text, right) for it, text in texts.items()})
            if not all(quiz.marks.values()):
                return replace(quiz, stage="marking")
        entries = quiz.counted_entries.values()
        return quiz.scoring(quiz.entered(it, bool(quiz.marks[it.value])) for it in entries).reveal()

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        if match.quiz.stage != "marking":
            return None

        def pair(number: int, value: str) -> list[Item]:
            return items.right_and_wrong(number, lambda right: _mark(match, right, value))

        def of_group(number: int, value: str) -> list[Item]:
            both = zip(("accept", "reject"), pair(number, value), strict=True)
            return [replace(item, key=f"{key}:{number}", role=None) for key, item in both]

        groups = list(enumerate(match.quiz.marks, 1))
        rows = {f"group:{n}": of_group(n, it) for n, it in groups if private}
        if doubts := [group for group in groups if match.quiz.marks[group[1]] is None]:
            reject_all = partial(_mark, match, False, *(value for _number, value in doubts))
            onward = pair(*doubts[0])
            if private and len(doubts) > 1:
                onward.append(Item("none", _("All in doubt are wrong"), reject_all))
            return Menu({"onward": onward, **rows})
        score = Item("next", _("Give the points"), partial(self.reveal, match))
        return Menu({"onward": [score], **rows}, main="next")


class ClosestNumber(Typed):
    """Every team types a number, and the closest get the points."""

    name = "number"

    def read(self, typed: Entry, before: Entry | None, *, by_master: bool) -> Entry:
        """Return an entry with its number. If that is unclear, the team's earlier one stands."""
        numbers, sure, _unit = read_number(typed.text)
        if numbers and not sure and not by_master:
            value = before.value if before else ""
            return replace(typed, value=value, readings=tuple(map(plain, numbers)))
        return replace(typed, value=_one_number(typed.text))

    def own_menu(self, match: Match, seat: int) -> Menu:
        """Return the field, and an unclear number's readings, which outlast the time limit."""
        menu, quiz = super().own_menu(match, seat), match.quiz
        if quiz.is_revealed or not (entry := quiz.entries.get(quiz.sides[seat])):
            return menu
        meant = (replace(entry, text=shown(it), value=it, readings=()) for it in entry.readings)
        row = [Item(f"mean:{it.value}", it.text, partial(match.enter, it)) for it in meant]
        return replace(menu, rows={"readings": row})

    def rulings(self, match: Match, *, private: bool) -> Menu | None:
        """Return the field in which the quizmaster types the answer to their own question."""
        if match.quiz.stage != "closed" or match.quiz.question.answer:
            return None

        def reveal(text: str) -> None:
            self.reveal(match, _one_number(text))

        return Menu({}, (Field("key", _("The right number"), "", reveal, confirmed=True),))

    def revealed(self, quiz: Quiz, race: QuestionRace) -> Quiz:
        """Give the points to the closest. Being further off costs nothing."""
        off = {it: distance(it.value, quiz.question.answer) for it in quiz.counted_entries.values()}
        least = min(off.values(), default=0)
        answers = (
            replace(
                quiz.entered(it, off[it] == least),
                points=quiz.question.points if off[it] == least else 0,
                written=shown(it.value),
            )
            for it in sorted(off, key=off.__getitem__)
        )
        return quiz.scoring(answers).reveal()


def _mark(match: Match, right: bool, *values: str) -> None:
    """Rule on all the written answers that have these values."""
    quiz = match.quiz
    texts = {each.value: each.text for each in quiz.entries.values()}
    marked = replace(quiz, marks=quiz.marks | dict.fromkeys(values, right))
    match.do(steps.Marked(" / ".join(texts[it] for it in values), right), marked, match.race)


def _one_number(text: str) -> str:
    numbers, sure, _unit = read_number(text)
    if not numbers:
        raise Refusal("'%(text)s' is not a number. Write it in digits.", text=text[:20])
    if not sure:
        raise Refusal("'%(text)s' can be read in two ways. Write it more plainly.", text=text[:20])
    return plain(numbers[0])
