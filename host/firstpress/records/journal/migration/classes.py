"""A class's competitions, from whole states to changes, and the heats that belong to each."""

import contextlib
from dataclasses import dataclass, field

from msgspec.structs import replace

from firstpress.activities.register.competition import Bout, Change, Competition, short_names
from firstpress.activities.register.steps import ClassStep, QuotedStep
from firstpress.cards.sides import BAR
from firstpress.records.journal.migration.chances import questions_of, untried_cards
from firstpress.records.journal.migration.old import MISFIT, Json, OldGame, OldJournal
from firstpress.records.journal.rows import kinds
from firstpress.table.events import Step, restored
from firstpress.table.results import Chance
from firstpress.units import SECOND

_STEPS = kinds(ClassStep)
_FIRST_HEAT_NS = 1800 * SECOND  # at the most. Format 1 began a competition's record after it.


@dataclass
class Sitting:
    """One day of a competition, which format 1 stored as a game of its own."""

    game: OldGame
    first_ns: int = 0
    last_ns: int = 0
    is_open: bool = True
    competition: Competition | None = None
    steps: dict[int, Step] = field(default_factory=dict)  # by their records' places
    pupils: dict[str, str] = field(default_factory=dict)  # their ids, by each name that they had

    @property
    def identity(self) -> str:
        return self.competition.identity if self.competition else self.game.key


def tries(attempts: list[list[object]]) -> list[Chance]:
    own = [
        [who, sought, "right" if right else "wrong", *ms] for who, sought, right, *ms in attempts
    ]
    return restored(own, list[Chance])


class Classes:
    def __init__(self, old: OldJournal) -> None:
        self._old = old
        self._ids = {game.key: game.id for game in old.games}
        self._reworked: dict[str, list[Chance]] = {}  # by the key of a heat's game
        self._listed: dict[str, Sitting] = {}  # by that key
        self.sittings = {it.id: self._sitting(it) for it in old.games if it.game == "class"}
        self._newest = {(it.game.event, it.identity): it for it in self.sittings.values()}

    def whole(self, sitting: Sitting) -> Sitting:
        """Return the last sitting of its competition, which has all the heats."""
        return self._newest[sitting.game.event, sitting.identity]

    def sitting_of(self, heat: OldGame, at_ns: int) -> Sitting | None:
        """Return a heat's sitting. One that was given up is in no result, so its time decides."""
        if listed := self._listed.get(heat.key):
            return listed
        own = [each for each in self.sittings.values() if each.game.event == heat.event]
        before = next((each for each in reversed(own) if each.game.id < heat.id), None)
        after = next((each for each in own if each.game.id > heat.id), None)
        if before and (before.is_open or before.first_ns <= at_ns <= before.last_ns):
            return before
        return after if after and 0 <= after.first_ns - at_ns <= _FIRST_HEAT_NS else None

    def competition(self, state: Json, key: str) -> Competition:
        """Return a whole state, with all the chances that its heats' records tell of."""
        identity = state.get("identity") or key
        new = restored(state | {"bouts": [], "identity": identity}, Competition)
        if new.listless:  # Its pupils were known by their names, and so taken for any namesake.
            new = replace(new, ids=tuple(f"{identity}-{n}" for n in range(len(new.pupils))))
        played, heats = new.draw.played if new.draw else (), []
        for heat, figures in zip(played, state.get("bouts", ()), strict=True):
            bout = self._bout(new, {"heat": heat, "places": heat.places, "figures": figures})
            is_word_quiz = new.plan.asks_words
            heats.append((replace(heat, scores=heat.finds) if is_word_quiz else heat, bout.figures))
        return new.with_heats(heats)

    def after(self, competition: Competition, old_bout: Json) -> Competition:
        bout = self._bout(competition, old_bout)
        return competition.after(bout.heat, bout.places, bout.figures)

    def _sitting(self, game: OldGame) -> Sitting:
        sitting = Sitting(game)
        for at, record in enumerate(self._old.records(game.id)):
            with contextlib.suppress(*MISFIT):
                sitting.last_ns = int(record["at_ns"])
                sitting.first_ns = sitting.first_ns or sitting.last_ns
                sitting.is_open = record["kind"] not in ("ended", "abandoned")
                if record["kind"] == "happened":
                    sitting.steps[at] = self._step(sitting, record)
        return sitting

    def _step(self, sitting: Sitting, record: Json) -> ClassStep:
        before, state = sitting.competition, record["state"]
        if "figures" in state:
            assert before
            now = self.after(before, state)
        else:
            now = self.competition(state, sitting.game.key)
        kept = min(len(before.bouts), len(now.bouts)) if before else 0
        heading = None if before and before.heading == now.heading else now.heading
        change, names = Change(kept, tuple(now.heats[kept:]), heading), short_names(now.pupils)
        sitting.competition = now
        sitting.pupils |= zip(names, now.pupil_ids, strict=True)
        self._listed |= {key: sitting for _heat, figures in change.added for key in figures.games}
        if not (old := record.get("step")):
            return QuotedStep(record["text"], change=change, reopens=bool(record.get("facts")))
        if winners := old.get("winners"):
            pupils = [names.index(name) for name in winners.get("pupils", ())]
            old = old | {"winners": winners | {"pupils": pupils}}
        return replace(restored(old, _STEPS[old["type"]]), change=change)

    def _bout(self, competition: Competition, old: Json) -> Bout:
        figures = old["figures"] | {"chances": tries(old["figures"]["attempts"])}
        for key in figures.get("games", ())[:1]:
            if key not in self._reworked:
                self._reworked[key] = []
                with contextlib.suppress(*MISFIT):  # Then its tries are all that is known.
                    self._reworked[key] = self._untried(competition, key, figures["chances"])
            figures["chances"] += self._reworked[key]
        return restored(old | {"figures": figures}, Bout)

    def _untried(self, competition: Competition, key: str, tried: list[Chance]) -> list[Chance]:
        records, names = self._old.records(self._ids[key]), short_names(competition.pupils)
        labels = {
            seat["number"]: names.index(seat["label"])
            for record in records
            if record["kind"] in ("started", "reseated")
            for seat in record["seats"]
            if seat["label"] in names
        }
        if records[0]["game"] != "quiz":
            chances = list(untried_cards(records))
        else:
            questions, chances = questions_of(records), []
            asked = [each.text for each in questions for _answer in each.answers]
            words = dict(zip(asked, (chance.sought for chance in tried), strict=True))
            for each in questions:
                word = words.get(each.text) or _word(competition, each.text, each.answer)
                chances += (replace(chance, sought=word) for chance in each.untried())
        return [replace(it, who=labels[it.who]) for it in chances if it.who in labels]


def _word(competition: Competition, text: str, answer: str) -> str:
    """Return what a question was about that nobody answered."""
    if competition.plan.format != "lesson":
        return text
    if any(map(str.isdigit, text)) and text.endswith("."):
        return answer  # A picture or a dictation is asked by its number.
    return BAR.join((answer, text) if competition.plan.asked_side else (text, answer))
