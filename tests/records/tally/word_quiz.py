"""A class's quiz on its words, chosen or spelt."""

from collections import Counter

from firstpress.activities.register.plan import Plan
from firstpress.games.quiz.options import Options
from firstpress.table.seats import REFEREE
from tests.lesson import word_list
from tests.records.tally import readers
from tests.records.tally.classroom import RIGHT, UNANSWERED, WRONG, Classroom, Heat
from tests.records.tally.evening import Evening

WORDS = 5
VERDICTS = {RIGHT: "right", WRONG: "wrong", UNANSWERED: "not answered"}


class WordQuiz(Classroom):
    def __init__(self, folder, seed):
        options = Options(press_seconds=0, write_seconds=0, speed_points=False)
        super().__init__(Evening(folder, seed, word_list(20), quiz=options))
        self.spelt, self.corrections = self.sometimes(0.5), Counter()

    def begin(self):
        evening = self.evening
        self.enter(7, Plan("lesson"))
        for pupil in self.pupils[:5]:
            self.bring_phone(pupil)
        self.set_format("lesson")
        evening.choose("spell:0" if self.spelt else "quiz:0")
        self.heat = Heat(self.on_phones)

    def play(self):
        evening = self.evening
        self.begin()
        for number in range(WORDS):
            if number:
                evening.choose("next")
            self.ask()
            self.meddle()
        evening.choose("pause", "end")
        self.heats = [self.heat]
        self.check_report(self.points())
        if self.sometimes(0.4):
            evening.undo()
            self.heats = []
            self.check_report()
            self.meddle()
            evening.choose("pause", "end")
            self.heats = [self.heat]
        if self.sometimes(0.5):
            self.correct()
            self.check_report(self.points())
        if self.sometimes(0.5):
            evening.choose("next")
            evening.undo()
            self.check_report(self.points())
        self.check_screen()
        evening.choose("quit")
        self.check_end()

    @property
    def quiz(self):
        return self.evening.station.view(REFEREE)["quiz"].quiz

    @property
    def playing(self):
        return [it for it in self.heat.pupils if it.here]

    def ask(self):
        evening, question, outcomes = self.evening, self.quiz.question, {}
        word, right = question.text, question.text.replace("word", "sana")
        evening.choose("arm")
        for pupil in self.playing:
            if self.sometimes(0.6):
                text = right if self.sometimes(0.6) else "xyz"
                outcomes[pupil] = RIGHT if text == right else WRONG
                if self.spelt:
                    evening.type(pupil, text)
                else:
                    own = (it == right for it in question.choices)
                    evening.press(pupil, list(own).index(text == right) + 1)
        if self.sometimes(0.4):
            self.meddle(["restart", "phone", "late"])
        if self.quiz.stage == "open":
            evening.choose("stop")
            evening.wait(1)
        evening.choose("reveal")
        if self.sometimes(0.3):
            evening.undo()
            evening.choose("reveal")
        if self.quiz.stage == "marking":
            evening.choose("next")
        for pupil in self.playing:
            self.heat.chances.append((pupil, f"{word}|{right}", outcomes.get(pupil, UNANSWERED)))

    def meddle(self, changes=("restart", "phone", "late", "leave", "correct")):
        evening, pupil = self.evening, self.rng.choice(self.playing)
        absent = [it for it in self.pupils if not it.device]
        match self.rng.choice(changes):
            case "restart":
                evening.restart()
                evening.choose("go")
            case "phone":
                self.change_phone(pupil)
            case "late" if absent:
                self.bring_phone(absent[0])
            case "leave" if len(self.playing) > 2:
                evening.choose("pause", "phones")
                evening.remove(pupil)
                evening.choose("back", "go")
            case "correct":
                self.correct()
        self.check_screen()

    def correct(self):
        pupil = self.rng.choice(self.playing)
        self.corrections[pupil] += 2
        self.evening.write(f"score:{self.evening.seat(pupil)}", self.points()[pupil])

    def points(self):
        return {it: self.heat.count(it, RIGHT) + self.corrections[it] for it in self.heat.pupils}

    def standing(self):
        """Return the points by name, but for one who left with nothing."""
        heat = self.heat
        return {
            it.name: points
            for it, points in self.points().items()
            if it.here or self.corrections[it] or heat.count(it, RIGHT) or heat.count(it, WRONG)
        }

    def check_screen(self):
        shown, points = self.evening.view["quiz"].standings.values(), self.standing()
        assert readers.by_name((it.name, it.score) for it in shown) == points
        readers.check_listeners(self.evening, points, readers.places_of(points))

    def check_end(self):
        evening, heat, points = self.evening, self.heat, self.standing()
        report, places = self.check_report(self.points()), readers.places_of(points)
        assert {name: report[name]["Place"] for name in points} == places
        readers.check_listeners(evening, {it.name: points.get(it.name, 0) for it in self.pupils})
        game, whole = readers.history(evening)
        assert (game["part_of"], game["state"], whole["state"]) == (whole["id"], "ended", "ended")
        rows = {
            it.name: readers.Row(
                places.get(it.name),
                points.get(it.name),
                heat.count(it, RIGHT),
                heat.count(it, WRONG),
            )
            for it in heat.pupils
        }
        book = readers.workbook(evening, game)
        assert readers.players(game) == readers.results(book, game) == rows
        answers = (row for row in book["Answers"] if row["Verdict"] in VERDICTS.values())
        assert Counter((it["Player"], it["Question"], it["Verdict"]) for it in answers) == Counter(
            (pupil.name, word.partition("|")[0], VERDICTS[outcome])
            for pupil, word, outcome in heat.chances
        )
        for pupil, own in self.points().items():
            assert sum(it["Points"] for it in book["Answers"] if it["Player"] == pupil.name) == own
