"""Quiz-bowl, read from paper: toss-ups, bonuses and the scoresheet."""

from collections import Counter

from firstpress.games.quiz.options import Bowl, Options
from firstpress.games.quiz.questions import Question
from firstpress.table import inputs as m
from tests.records.tally.quiz import Quiz

TOSS_UPS = 5
WORTH = {"power": 15, "right": 10, "wrong": -5}
AWARDS = {"Powers": 15, "Toss-ups": 10, "Penalties": -5}
PART = 10


class QuizBowl(Quiz):
    options = Options(rules="bowl", bowl=Bowl(press_seconds=0))

    def __init__(self, folder, seed):
        super().__init__(folder, seed, teams=2)

    def write_questions(self):
        return []

    def play(self):
        self.begin()
        self.questions = [Question("", "")] * TOSS_UPS
        for number in range(1, TOSS_UPS + 1):
            self.number = number
            if number > 1:
                self.evening.choose("next")
            self.meddle()
            if team := self.toss_up():
                self.bonus(team)
            self.meddle()
        self.evening.choose("pause", "end")
        self.check(over=True)

    def toss_up(self):
        """Return the team that has it. Only the first to interrupt can be penalised."""
        evening, barred = self.evening, set()
        while rivals := [each for each in self.here if each.team not in barred]:
            if self.sometimes(0.15):
                evening.choose("arm", "stop")
                evening.wait(1)
                break
            person, since = self.rng.choice(rivals), len(self.lines)
            evening.press(person)
            evening.until(lambda: self.stage == "word")
            right = self.rule_toss_up(person, barred)
            if self.sometimes(0.3):
                self.take_back(since)
                right = self.rule_toss_up(person, barred)
            if right:
                return person.team
            barred.add(person.team)
            self.meddle(0.3)
        if self.stage == "reading":
            evening.choose("arm", "stop")
            evening.wait(1)
        return None

    def rule_toss_up(self, person, barred):
        ruling = self.rng.choice(list(WORTH))
        self.evening.choose(f"{ruling}:{self.evening.seat(person)}")
        if ruling == "wrong":
            self.note(person.team, person, "wrong", 0 if barred else WORTH[ruling])
        else:
            self.note(person.team, person, "right", WORTH[ruling])
        return ruling != "wrong"

    def bonus(self, team):
        for _part in range(3):
            self.evening.choose("next")
            self.meddle(0.2)
            since = len(self.lines)
            self.rule_part(team)
            if self.sometimes(0.2):
                self.take_back(since)
                self.rule_part(team)

    def rule_part(self, team):
        verdict = self.rng.choice(["right", "wrong"])
        self.evening.send(m.Referee(verdict))
        self.note(team, None, verdict, PART if verdict == "right" else 0)

    def check_summary(self, book, counts):
        *rows, powers, toss_ups, penalties, totals = book["Scoresheet"]
        expected = Counter()
        for line in self.lines:
            if line.person:
                expected[line.person, line.side] += line.points
            else:
                kind = "correction" if line.verdict == "correction" else "bonus"
                expected[kind, line.side] += line.points
        columns = self.columns(totals)
        assert {it for it, points in expected.items() if points} <= set(columns.values())
        for column, key in columns.items():
            assert totals[column] == sum(row[column] or 0 for row in rows) == expected[key], column
        for team, name in self.teams.items():
            running, own = 0, [column for column, key in columns.items() if key[1] == team]
            for row in rows if own else ():
                running += sum(row[column] or 0 for column in own)
                assert row[f"{name}: score"] == running
            assert running == counts.get(name, 0)
        for row in (powers, toss_ups, penalties):
            points = AWARDS[row["Toss-up"]]
            awards = Counter((it.person, it.side) for it in self.lines if it.points == points)
            for column, key in columns.items():
                assert isinstance(key[0], str) or row[column] == awards[key]

    def columns(self, row):
        """Return whose each column is, and in which team. A team's end with its score."""
        people, teams = {it.name: it for it in self.people}, {v: k for k, v in self.teams.items()}
        columns, waiting = {}, []
        for column in list(row)[1:]:
            name, _colon, kind = column.rstrip("'").partition(": ")
            if kind == "score":
                columns |= {each: (who, teams[name]) for each, who in waiting}
                waiting = []
            else:
                waiting.append((column, kind or people[name]))
        return columns
