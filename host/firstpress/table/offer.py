"""What an earlier run left unfinished, until it is resumed or given up."""

from random import Random

from msgspec.structs import replace

from firstpress.cards.deck import Deck
from firstpress.table import messages as m
from firstpress.table.catalogue import ACTIVITIES
from firstpress.table.records import Abandoned
from firstpress.table.room import Room
from firstpress.table.saved import LeftOff, Saved
from firstpress.words import ngettext


class Offer:
    def __init__(self, saved: Saved, deck: Deck) -> None:
        """Refuse what is too damaged to go on from."""
        self.saved = saved
        self.deck = deck
        self.left_off = _left_off(saved)

    def set_the_table(self, room: Room) -> None:
        saved = self.saved
        room.cue(room.seats, "left")
        room.seats.clear()
        room.seats.update({seat.number: seat for seat in saved.seats})
        room.cue(room.seats, "seated")
        room.deck, room.locked = self.deck, saved.locked
        # A bot that had the same name in this run must not answer for the saved one.
        for seat in saved.seats:
            if seat.bot:
                room.seats[seat.number] = replace(seat, device=f"{seat.device}-before")
                room.effects.append(m.AddBot(seat.bot, seat.number))
        if any(seat.kind == "phone" for seat in saved.seats):
            room.effects.append(m.Phones("on"))

    def give_up(self, room: Room, now_ns: int) -> None:
        for key in self.left_off.games:
            room.store(key, Abandoned(now_ns))
        room.changed = True


def _left_off(saved: Saved) -> LeftOff:
    play, contest = saved.play, saved.contest
    games = [play.key] if play and not play.ended else []
    if saved.name in ACTIVITIES:
        own = ACTIVITIES[saved.name].left_off(saved.activity)
        return own._replace(games=games + own.games)
    if contest and play and play.ended and saved.scoring:
        places, tallies = play.progress.places, play.progress.game.tallies()
        contest = contest.after(saved.scoring, places, tallies, Random(0))
    if contest and contest.games:
        note = ngettext(
            "The scoreboard after %(num)d game",
            "The scoreboard after %(num)d games",
            len(contest.games),
        )
        return LeftOff(games, note, contest.totals)
    return LeftOff(games, figures=play.progress.counts if play else None)
