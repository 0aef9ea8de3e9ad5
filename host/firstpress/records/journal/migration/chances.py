"""Works out from a heat's records the chances that nobody took. Format 1 kept only the tries."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from firstpress.activities.dobble import Progress
from firstpress.activities.dobble.umpire import FAIR_LOOK_NS, sought_by
from firstpress.games.dobble.minigame import Minigame
from firstpress.records.journal.migration.old import Json
from firstpress.table.events import restored
from firstpress.table.results import Chance
from firstpress.units import SECOND

_TO_THE_NEXT_CARDS_NS = SECOND


@dataclass
class _Deal:
    number: int
    before: Minigame
    after: Minigame | None = None  # once a move has been won
    tried: set[int] = field(default_factory=set)


@dataclass
class OldQuestion:
    number: int
    text: str
    seats: set[int]
    answer: str = ""
    was_raced: bool = False
    steps: dict[int, list[Json]] = field(default_factory=dict)  # that stand, by their serials

    @property
    def answers(self) -> list[Json]:
        steps = (step for own in self.steps.values() for step in own)
        return [it["answer"] for it in steps if "who" in it and not it["answer"].get("part")]

    def untried(self) -> list[Chance]:
        if not self.steps:
            return []  # It was skipped, or never came to its answer.
        beaten = self.was_raced and any(answer["right"] for answer in self.answers)
        silent = sorted(self.seats - {answer["seat"] for answer in self.answers})
        return [Chance(seat, self.text, "beaten" if beaten else "unanswered") for seat in silent]


def untried_cards(records: list[Json]) -> Iterator[Chance]:
    """Yield the chances that seats let pass in a heat. A tie-break's cards were not stored."""
    faces, game = records[0]["faces"], restored(records[0]["state"], Progress).game
    deals, shown_ns, ended_ns = list[_Deal](), records[0]["at_ns"], 0
    for it in records[1:]:
        if it["kind"] in ("ruled", "missed", "trailed") and not it.get("tie"):
            if not deals or deals[-1].number != it["deal"]:
                deals.append(_Deal(it["deal"], game))
            claims = [*it.get("first", ()), *it.get("behind", ()), *filter(None, [it.get("claim")])]
            deals[-1].tried |= {claim["move"]["seat"] for claim in claims}
            deals[-1].tried |= {it["miss"]["seat"]} if "miss" in it else set()
        if it.get("state"):
            game, shown_ns = restored(it["state"], Progress).game, it["at_ns"]
        if it["kind"] == "ruled" and not it.get("tie"):
            deals[-1].after = game
        elif it["kind"] == "undone" and not it["late_evidence"]:
            del deals[-it["rulings"] or len(deals) :]
        elif it["kind"] == "ended":
            ended_ns = it["at_ns"]
    for deal in deals:
        for seat in set(deal.before.playing) - deal.tried if deal.after else ():
            moves = deal.before.moves(seat)
            if moves and deal.after and not set(moves) & set(deal.after.moves(seat)):
                yield Chance(seat, sought_by(moves, faces), "beaten")
    if ended_ns - shown_ns >= FAIR_LOOK_NS + _TO_THE_NEXT_CARDS_NS:
        tried = deals[-1].tried if deals and not deals[-1].after else set()
        for seat in game.playing:
            if seat not in tried and (moves := game.moves(seat)):
                yield Chance(seat, sought_by(moves, faces), "unanswered")


def questions_of(records: list[Json]) -> list[OldQuestion]:
    """Return the questions that stand. The first release stored none."""
    questions, seats = dict[int, OldQuestion](), set[int]()
    for it in records:
        step, last = it.get("step") or {}, next(reversed(questions.values()), None)
        if it["kind"] in ("started", "reseated"):
            seats = {seat["number"] for seat in it["seats"]}
        elif it["kind"] == "buzzed" and last:
            last.was_raced = True
        elif step.get("type") == "quiz-asked":
            questions[step["serial"]] = OldQuestion(step["number"], step["text"], seats)
        elif step.get("type") in ("quiz-revealed", "quiz-answered") and last:
            last.steps.setdefault(step["serial"], []).append(step)
            last.answer = step["wanted" if "who" in step else "answer"]
        elif step.get("type") == "quiz-undone" and last:
            last.steps.pop(step["step"]["serial"], None)
            questions.pop(step["step"]["serial"], None)
    return list(questions.values())
