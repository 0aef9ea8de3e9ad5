"""One game's records, from format 1 to today's."""

from collections.abc import Iterator, Mapping
from typing import Any

from firstpress.activities.register.competition import player_id
from firstpress.games.dobble.minigame import ranked
from firstpress.records.journal.migration.old import MISFIT, Json, decoded
from firstpress.records.journal.rows import Row, compressed, kinds
from firstpress.table.events import Ended, Happened, Quoted, Record, Response, Step, restored
from firstpress.table.seats import MAX_SEATS

_RECORDS, _STEPS = kinds(Record), kinds(Step)


class GamePlayers:
    """Tells the players of one game apart. Format 1 knew only seats, and gave a leaver's away."""

    def __init__(self, pupils: Mapping[str, str] | None = None) -> None:
        """`pupils` has the ids of a class's pupils, by the names that their seats had."""
        self._pupils = pupils
        self.seats: dict[int, Json] = {}  # with those who have left
        self._here: set[int] = set()

    def seated(self, seats: list[Json]) -> list[Json]:
        seats = [seat | {"player_id": self._id(seat)} for seat in seats]
        self._here = {seat["number"] for seat in seats}
        self.seats |= {seat["number"]: seat for seat in seats}
        return seats

    def _id(self, seat: Json) -> int:
        number, label = int(seat["number"]), seat.get("label", "")
        if not (old := self.seats.get(number)):
            is_pupil = self._pupils is not None and label
            return player_id((self._pupils or {}).get(label, label)) if is_pupil else number
        was = old.get("label", "")
        stayed = number in self._here and (old["device"] == seat["device"] or not was)
        is_same = stayed or (was and was == label)
        return int(old["player_id"]) + (0 if is_same else MAX_SEATS)


def step_of(old: Json) -> Json:
    """Return a typed step with seats in place of names."""
    match old["type"]:
        case "quiz-given":
            return old | {"seat": old["who"][0]}
        case "quiz-disputed" | "split-duel-won":
            return old | {"seat": old["name"][0]}
        case "quiz-corrected":
            return old | {"side": old["side"][0], "team": old["side"] if old["is_team"] else None}
        case "quiz-undone":
            return old | {"step": step_of(old["step"])}
        case "quiz-worded":
            return old | {"type": "quoted"}
        case "contest-game":
            return old | {"points": {who[0]: points for who, points in old["points"]}}
    return old


def converted_rows(
    bodies: list[bytes], roster: GamePlayers, class_steps: Mapping[int, Step]
) -> Iterator[Row]:
    """Yield a game's rows in today's format."""
    # A record that can't be read is kept as it is. `class_steps` are by their records' places.
    quoting, records = _Quoting(), list(map(decoded, bodies))
    for at, (body, old) in enumerate(zip(bodies, records, strict=True)):
        try:
            if old["kind"] == "happened":
                step = class_steps.get(at) or _typed_step(old) or quoting.step(old, at + 1)
                kind: Any = Happened[type(step)]  # type: ignore[misc]
                record: Record = restored(old | {"step": step}, kind)
            else:
                has_seats = old["kind"] in ("started", "reseated")
                seats = {"seats": roster.seated(old["seats"])} if has_seats else {}
                record = restored(old | seats, _RECORDS[old["kind"]])
            seat = roster.seats.get(record.by, {}) if record.by else {}
            yield Row.of(record, seat.get("player_id"))
        except MISFIT:
            yield Row("damaged", None, compressed(body))
    if ended := _corrected_end(records):
        yield Row.of(ended)


def _typed_step(old: Json) -> Step | None:
    try:
        new = step_of(old["step"])
        return restored(new, _STEPS[new["type"]])
    except MISFIT:
        return None


class _Quoting:
    """Makes steps of the first release's words and facts."""

    def __init__(self) -> None:
        self._moves: list[tuple[Json, int]] = []  # of Split, that stand, with their serials

    def step(self, old: Json, number: int) -> Quoted:
        facts, text = old["facts"] if isinstance(old.get("facts"), dict) else {}, old["text"]
        if isinstance(undone := facts.get("undone"), int):
            return Quoted(text, undoes=max(undone, 0))
        if undone:
            named = [each for each in self._moves if each[0] == undone][-1:]
            self._moves = [each for each in self._moves if each not in named]
            return Quoted(text, undoes=named[0][1] if named else 0)
        serial = facts.get("step", 0)
        if "move" in facts:
            self._moves.append((facts, number))
            serial = number
        seat, answer = facts.get("seat"), None
        if seat and "right" in facts:
            answer = Response(seat, facts["right"], facts.get("reaction_ns"))
        return Quoted(text, seat, answer, serial=serial)


def _corrected_end(records: list[Json]) -> Ended | None:
    """Return a quiz's end with later corrections, for which the first release stored none."""
    ends = [at for at, record in enumerate(records) if record.get("kind") == "ended"]
    later, serials = records[ends[-1] + 1 :] if ends else [], list[object]()
    try:
        for record in later:
            facts = record["facts"]
            if not (record["counts"] and (facts.keys() == {"step"} or facts["undone"] in serials)):
                return None
            serials.append(facts.get("step"))
        counts = restored(later[-1]["counts"], dict[int, int])
        return Ended(later[-1]["at_ns"], ranked({seat: -n for seat, n in counts.items()}), counts)
    except MISFIT:
        return None
