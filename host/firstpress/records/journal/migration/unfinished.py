"""The game that was cut off, from format 1 to today's parts."""

from collections.abc import Mapping
from itertools import chain, groupby
from pathlib import Path

import msgspec

from firstpress.activities.register.competition import Competition
from firstpress.cards.deck import Deck
from firstpress.games.quiz.questions import small
from firstpress.records.journal.migration.chances import OldQuestion, questions_of
from firstpress.records.journal.migration.classes import Classes, tries
from firstpress.records.journal.migration.games import step_of
from firstpress.records.journal.migration.old import MISFIT, Json, OldJournal, decoded
from firstpress.stored.quizzes import QuizShelf
from firstpress.table.events import Log, Saved
from firstpress.table.results import Chance
from firstpress.units import MS


class Unfinished:
    def __init__(self, old: OldJournal, classes: Classes, folder: Path) -> None:
        self._old, self._classes, self._folder = old, classes, folder
        self._parts = old.unfinished()
        self._table = decoded(self._parts.get("table", b""))

    def competition(self) -> Competition | None:
        """Return the class's competition, if that is what was on."""
        try:
            own = self._table["activity"]
            competition = self._classes.competition(own["competition"], own["key"])
            for part in sorted(each for each in self._parts if each.startswith("log:")):
                competition = self._classes.after(competition, decoded(self._parts[part]))
        except MISFIT:
            return None
        return competition

    def saved(self, rosters: Mapping[str, Mapping[int, Json]]) -> Saved:
        """Return what was left to resume, in today's format."""
        # `rosters` has the seats, with their players' ids, of each game that was no class's.
        if "table" not in self._parts:
            return {}
        try:
            return self._saved(rosters)
        except MISFIT:  # It is kept, and the table says that it can't be resumed.
            parts = {name: it.decode(errors="replace") for name, it in self._parts.items()}
            return {"damaged": parts}

    def _saved(self, rosters: Mapping[str, Mapping[int, Json]]) -> Saved:
        table, deck = self._table, msgspec.json.decode(self._parts["deck"], type=Deck)
        saved: Json = {key: table.get(key) for key in ("name", "contest", "scoring", "sheet")}
        own, play, seats = table.get("activity") or {}, table.get("play") or {}, table["seats"]
        keys, counted = [play.get("key")], [*(saved["contest"] or {}).get("seats", ())]
        event = quiz = None
        if play:
            chances, earlier = tries(play["attempts"]), play["earlier_attempts"]
            saved["play"] = play | {"chances": chances, "earlier_chances": earlier}
            counted += play["progress"]["game"]["seats"]
        if table["name"] == "class":
            competition, running = self.competition(), own["running"]
            assert competition
            if competition.draw and not competition.draw.upcoming:
                return {}  # It was over.
            saved |= self._class(own, competition)
            event, quiz = competition.name, own["quiz"]
            keys.append(saved["class"]["key"])
            # The first release saved the seats under their pupils' names.
            labels = running.get("labels", {}) if running else {}
            seats = [it | {"label": labels.get(str(it["number"]), it["label"])} for it in seats]
        elif table["name"] == "quiz":
            quiz = own
        elif own:
            saved["activity"] = own
            keys.append(own.get("key"))
            counted += map(int, own.get("game", {}).get("filled", ()))
        if quiz:
            match = quiz["match"]
            if match and match["quiz"]["stage"] == "over" and table["name"] == "quiz":
                return {}
            saved |= self._quiz(quiz["lineup"], match, deck) if match else {"quiz": quiz}
            keys.append(match and match["key"])
            counted += map(int, match["quiz"]["sides"] if match else ())
        belongs = {"keys": list(filter(None, keys)), "event": event}
        # The ids of the outermost game come last, and so win: a duel knows of no earlier player.
        known = [*rosters.values(), *(rosters.get(key, {}) for key in filter(None, keys))]
        last_seen = {number: seat for roster in known for number, seat in roster.items()}
        seating = _seating(seats, counted, last_seen if event is None else {})
        seating["locked"] = bool(table.get("locked"))
        return saved | {"deck": deck, "belongs": belongs, "seating": seating}

    def _class(self, old: Json, competition: Competition) -> Json:
        if running := old["running"]:
            running = running | {"chances": tries(running.get("attempts", []))}
        own = {"heading": competition.heading, "key": old["key"] and competition.identity}
        # Their chances were not saved, so all that is left to do is to give them up.
        begun = {key: {"round": 0, "pupils": []} for key in old.get("begun", ())}
        return {
            "class": own | {"devices": old.get("devices", {})},
            "sitting": {"running": running, "begun": begun},
            "asked": old.get("asked", {}),
            "heats": Log(competition.heats),
        }

    def _quiz(self, lineup: Json, match: Json, deck: Deck) -> Json:
        ids = [game.id for game in self._old.games if game.key == match["key"]]
        asked = {it.number: it for it in questions_of(self._old.records(ids[-1]) if ids else [])}
        earlier, quiz = match.get("earlier", []), match["quiz"]
        answers = {n: list(own) for n, own in groupby(earlier, lambda answer: answer["number"])}
        past = [
            {"number": number, "chances": _chances(answers.get(number, []), asked.get(number))}
            for number in range(1, quiz["number"])
        ]
        answered = {answer["seat"] for answer in (*earlier, *quiz["answers"])}
        current = asked.get(quiz["number"]) if quiz["stage"] == "done" else None
        silent = [chance.who for chance in current.untried()] if current else []
        new = {
            "quiz": quiz | {"answered": answered, "silent": silent},
            "steps": [each | {"step": _undoable(each)} for each in match.get("steps", ())],
            "earlier": None,
        }
        questions = [*match["questions"], *chain(*match.get("reserve", {}).values())]
        names = {each["picture"] for each in questions if each.get("picture")}
        names |= set(map(small, names))
        files = QuizShelf(self._folder).stored(f"{name}.webp" for name in names)
        pictures = {name: data for name, data in deck.pictures.items() if name in names}
        pictures |= {Path(file).stem: bytes(data) for file, data in files.items()}
        own = {"lineup": lineup, "match": match | new}
        return {"quiz": own, "past": Log(past), "pictures": pictures}


def _undoable(before: Json) -> Json:
    if before.get("step"):
        return step_of(before["step"])
    return {"type": "quoted", "text": before["text"], "serial": before["serial"]}


def _chances(answers: list[Json], question: OldQuestion | None) -> list[Chance]:
    return [
        Chance(it["seat"], it["question"], "right", it["reaction_ns"] // MS)
        if it["right"]
        else Chance(it["seat"], it["question"], "wrong")
        for it in answers
        if not it.get("part")
    ] + (question.untried() if question else [])


def _seating(seats: list[Json], counted: list[int], last_seen: Mapping[int, Json]) -> Json:
    ids = {number: seat["player_id"] for number, seat in last_seen.items()}
    here = [seat | {"player_id": ids.get(seat["number"], seat["number"])} for seat in seats]
    gone = {*counted} - {seat["number"] for seat in seats}
    left = [last_seen[number] for number in sorted(gone & last_seen.keys())]
    last_id = max((seat["player_id"] for seat in (*here, *last_seen.values())), default=0)
    return {"seats": here, "left": left, "last_id": last_id}
