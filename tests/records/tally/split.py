"""Split. The tally fills its own sheet from the cards that lie on the table after each round."""

from collections import Counter

from firstpress.games.split import bot, offers
from firstpress.games.split.moves import Penalise
from firstpress.stored.split_sheet import house_sheet
from firstpress.table import inputs as m
from firstpress.table.seats import Viewer
from tests.activities.split.split_table import key_of
from tests.games.split.playing import as_offered
from tests.records.tally import readers
from tests.records.tally.evening import Evening

NEGATIVE = "negative"
ROWS = house_sheet().rows


class Split:
    def __init__(self, folder, seed):
        self.evening = Evening(folder, seed)
        self.rng, self.sometimes = self.evening.rng, self.evening.sometimes
        self.moves = []  # each with its player, and the boxes that it filled

    def play(self):
        evening = self.evening
        self.people = evening.gather(3)
        evening.choose("start:split", "oldest:1")
        self.seats = {evening.seat(person): person for person in self.people}
        while self.shown.game.phase != "over":
            if self.sometimes(0.08):
                self.meddle()
            else:
                self.move()
        if self.shown.stage == "tie":
            evening.choose("share")
        self.check(over=True)

    @property
    def shown(self):
        return self.evening.view["split"]

    @property
    def here(self):
        return [person for person in self.people if person.here]

    def move(self):
        evening, seat = self.evening, self.shown.game.turn
        if self.seats[seat].has_phone:
            phone = evening.on_phone(self.seats[seat])
            move = bot.choose(phone["split"].game, self.rng)
            evening.send(m.Choose(key_of(phone.menu, move), Viewer("phone", seat)))
        else:
            if self.shown.stage == "curtain":
                evening.choose("show")
            move = bot.choose(self.shown.game, self.rng)
            for at, offer in enumerate(offers.on_cards(self.shown.game)):
                if as_offered(move) in map(as_offered, offer.moves):
                    evening.choose(f"pick:{self.shown.step}:{at}")
                    break
            evening.choose(key_of(evening.view.menu, move))
        self.note(self.seats[seat], move)

    def note(self, person, move):
        game = self.shown.game
        boxes = [(self.seats[move.seat], NEGATIVE)] if isinstance(move, Penalise) else []
        if game.scored:
            boxes += [(self.seats[match.owner], match.rank) for match in game.matches]
            for seat, player in game.players.items():
                boxes += [(self.seats[seat], NEGATIVE)] * player.held
        self.moves.append((person, boxes))

    def meddle(self):
        evening = self.evening
        evening.pause_or_restart(restart_chance=0.3)
        person = self.rng.choice(self.here)
        match self.rng.choice(["undo", "undo", "rename", "device", "bot", "leave"]):
            case "undo" if any(key.startswith("undo:") for key in evening.view.menu.items):
                evening.undo()
                self.moves.pop()
            case "rename":
                evening.rename(person)
            case "device":
                evening.change_device(person)
            case "bot" if self.is_calm:
                self.let_a_bot_play(self.seats[self.shown.game.turn])
            case "leave" if len(self.here) > 2 and self.is_calm and self.sometimes(0.4):
                evening.remove(person)
        evening.choose("go")
        self.check()

    @property
    def is_calm(self):
        """Tell whether the round can't end with the next move."""
        game = self.shown.game
        return game.phase == "draw" and game.pile > 1

    def let_a_bot_play(self, person):
        evening, step = self.evening, self.shown.step
        evening.choose(f"bot:{evening.seat(person)}")
        evening.wait(1)
        evening.choose("go")
        evening.until(lambda: self.shown.step > step)
        evening.choose("pause")
        self.note(person, None)
        evening.take_seat_back(person)

    def points(self, person):
        filled = Counter(row for _who, boxes in self.moves for it, row in boxes if it is person)
        values = {row: own[min(filled[row], len(own) - 1)] for row, own in ROWS.items()}
        return sum(values.values()) - 2 * values[NEGATIVE]

    def check(self, *, over=False):
        """By the rules, one who leaves is off the sheet, but their moves stay theirs."""
        evening, points = self.evening, {it.name: self.points(it) for it in self.here}
        view, places = evening.view, readers.places_of(points)
        assert {view.name(n): it.points for n, it in self.shown.game.players.items()} == points
        readers.check_listeners(evening, points, places)
        [game] = readers.history(evening)
        assert game["state"] == ("ended" if over else "unfinished")
        rows = {
            it.name: readers.Row(places.get(it.name) if over else None, points.get(it.name))
            for it in self.people
        }
        assert readers.players(game) == rows
        if over:
            assert all(name in readers.page(evening) for name in points)
            book = readers.workbook(evening, game)
            assert readers.results(book, game) == rows
            movers = [row["Player"] for row in book["Moves"] if row["Player"] and not row["Undone"]]
            assert movers == [person.name for person, _boxes in self.moves]
