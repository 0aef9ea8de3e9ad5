"""Dobble at the table: one game, a series or a tournament."""

from collections import Counter

from tests.records.tally import readers
from tests.records.tally.evening import Evening

STEP = {"tower": 1, "well": -1}  # what a find does to the finder's pile


def points_of(game, counts, order):
    """Return a tournament's points, as the manual gives them."""
    if game == "tower":
        return {it: counts[it] - 1 + (5 if it is order[0] else 0) for it in order}
    return dict.fromkeys(order, 0) | {order[0]: 10, order[-1]: -20}


class Dobble:
    def __init__(self, folder, seed, kind):
        self.evening = Evening(folder, seed, cards=9, series_wins=2, tournament_games=2)
        self.rng, self.sometimes = self.evening.rng, self.evening.sometimes
        self.kind = kind
        self.totals = Counter()

    def play(self):
        evening = self.evening
        self.people = evening.gather(self.rng.choice([3, 4]))
        if self.kind == "single":
            self.play_singles()
            return
        evening.choose("dobble", f"start:{self.kind}")
        self.play_game("tower")
        while "again" not in evening.view.menu.items:
            if self.sometimes(0.4):
                evening.restart()
                self.check_totals()
            if "go" in evening.view.menu.items:
                evening.choose("go")
                while self.next_cards():
                    self.find(self.rng.choice(self.movers()))
            else:
                game = "well" if self.kind == "tournament" else self.rng.choice(list(STEP))
                evening.choose(f"next:{game}")
                self.play_game(game)
        self.check_summary()

    def play_singles(self):
        """A substitute may get a leaver's seat for the second game."""
        evening, game = self.evening, self.rng.choice(list(STEP))
        evening.choose("dobble", f"start:{game}")
        self.play_game(game)
        first = readers.history(evening)[0]
        evening.wait(3)
        self.people = self.here + evening.gather(1)
        evening.choose("again")
        self.play_game(game)
        assert readers.history(evening)[-1] == first

    @property
    def here(self):
        return [person for person in self.people if person.here]

    @property
    def shown(self):
        return self.evening.view["play"]

    def next_cards(self):
        """Wait for them, or return False at the end of the game."""
        self.evening.until(lambda: self.shown.phase in ("open", "over"))
        self.evening.wait(0.5)
        return self.shown.phase == "open"

    def movers(self):
        moves, seat = self.evening.table.view.moves, self.evening.seat
        return [person for person in self.here if moves.get(seat(person))]

    def find(self, person):
        self.evening.until(lambda: not self.shown.hands[self.evening.seat(person)].pause)
        self.evening.point(person, right=True)
        self.evening.until(lambda: self.shown.phase == "highlight", 3)

    def play_game(self, game):
        evening = self.evening
        self.game, self.players = game, self.here
        self.finds, self.misses = [], Counter()
        self.next_cards()
        self.dealt = {it: self.shown.counts[evening.seat(it)] for it in self.players}
        while True:
            self.take_turn()
            if self.next_cards():
                self.check()
            elif self.sometimes(0.3) and "undo" in [it.key for it in evening.view.menu.row("ways")]:
                self.undo()
                self.next_cards()
            else:
                break
        self.score(self.check_result())

    def take_turn(self):
        evening, person = self.evening, self.rng.choice(self.movers())
        if self.sometimes(0.3):
            self.meddle()
            return
        if person.has_phone and self.sometimes(0.1):
            evening.change_device(person)  # with no pause
            if self.shown.phase == "paused":
                evening.choose("go")
            return
        if self.sometimes(0.2) and not self.shown.tie:
            evening.until(lambda: not self.shown.hands[evening.seat(person)].pause)
            evening.point(person, right=False)
            self.misses[person] += 1
            return
        counts = not self.shown.tie
        self.find(person)
        self.finds.append((person, False, counts))

    def undo(self):
        self.evening.undo()
        if self.evening.view.notice != "There is nothing to undo.":
            self.finds.pop()

    def meddle(self):
        evening = self.evening
        evening.pause_or_restart(restart_chance=0.3)
        person = self.rng.choice(self.here)
        match self.rng.choice(["undo", "rename", "device", "device", "bot", "leave"]):
            case "undo":
                self.undo()
            case "rename":
                evening.rename(person)
            case "device":
                evening.change_device(person)
            case "bot" if not self.shown.tie and self.may_stand_in(person):
                self.let_a_bot_play(person)
            case "leave" if len(self.here) > 2:
                evening.remove(person)
        if self.shown.phase == "paused":
            evening.choose("go")

    def may_stand_in(self, person):
        """The bot must have a move, and one that doesn't end the game."""
        counts = self.counts()
        if self.game == "tower":
            return self.shown.scene.sizes[0] > 1
        return counts[person] > 1

    def let_a_bot_play(self, person):
        """Nobody else presses, so the next find is the bot's."""
        evening = self.evening
        evening.choose(f"bot:{evening.seat(person)}")
        evening.wait(1)
        evening.choose("go")
        evening.until(lambda: self.shown.phase == "highlight")
        self.finds.append((person, True, True))
        evening.choose("pause")
        evening.until(lambda: self.shown.phase == "paused")
        if self.sometimes(0.3):
            evening.restart()
        evening.take_seat_back(person)

    # The tally

    def counts(self):
        """A bot's cards are its player's, and a tie-break's are nobody's."""
        finds = Counter(person for person, _by_bot, counts in self.finds if counts)
        return {it: self.dealt[it] + STEP[self.game] * finds[it] for it in self.players}

    def check(self, places=None):
        evening, counts = self.evening, {it.name: count for it, count in self.counts().items()}
        if not self.shown.tie:
            hands = self.shown.hands.values()
            assert readers.by_name((it.seat.name, it.count) for it in hands) == counts
            if self.kind == "single" or not places:  # Otherwise they have the contest's totals.
                readers.check_listeners(evening, counts, places)
        game = next(it for it in readers.history(evening) if it["game"] == self.game)
        assert game["state"] == ("ended" if places else "unfinished")
        self.check_players(readers.players(game), counts, places or {})
        if places:
            rows = readers.results(readers.workbook(evening, game), game)
            self.check_players(rows, counts, places)

    def check_players(self, rows, counts, places):
        """A bot's slips are its own affair."""
        finds = Counter((person, by_bot) for person, by_bot, _counts in self.finds)
        for it in self.players:
            figures = (finds[it, False], self.misses[it])
            assert rows.pop(it.name) == (places.get(it.name), counts[it.name], *figures, None), it
            bot = rows.pop(f"{it.name} (bot)", readers.Row(None, None))
            assert bot[:3] == (None, None, finds[it, True])
        assert not rows

    def check_result(self):
        """Return the players, the best first. Only the screen knows how level ones were parted."""
        view, counts = self.evening.view, self.counts()
        people = {it.name: it for it in self.players}
        order, places = [], {}
        for place in self.shown.places:
            places |= {view.name(seat): len(order) + 1 for seat in place}
            order += (people[view.name(seat)] for seat in place)
        assert set(order) == set(self.players)
        merits = [(it.here, STEP[self.game] * counts[it] if it.here else 0) for it in order]
        assert merits == sorted(merits, reverse=True)
        assert all(name in readers.page(self.evening) for name in people)
        self.check(places)
        return order

    def score(self, order):
        if self.kind == "series":
            self.totals[order[0]] += 1
        elif self.kind == "tournament":
            self.totals.update(points_of(self.game, self.counts(), order))
        if self.kind != "single":
            self.check_totals()

    def check_totals(self):
        view, totals = self.evening.view, {it.name: self.totals[it] for it in self.people}
        assert {view.name(seat): it for seat, it in view["contest"].totals.items()} == totals
        readers.check_listeners(self.evening, totals)

    def check_summary(self):
        self.check_totals()
        game = readers.only_ended(self.evening, self.kind)
        rows = readers.players(game)
        assert {it.name: self.totals[it] for it in self.people} == {
            name: row.count for name, row in rows.items()
        }
        [winner] = (it for it in self.people if rows[it.name].place == 1)
        assert self.totals[winner] == max(self.totals[it] for it in self.here)
        assert readers.results(readers.workbook(self.evening, game), game) == rows
