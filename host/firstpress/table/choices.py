"""What each choice from a menu does."""

from msgspec.structs import replace

from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.table import fields, menus
from firstpress.table import messages as m
from firstpress.table.catalogue import ACTIVITIES
from firstpress.table.evening import Evening
from firstpress.table.menu import Menu, Screen
from firstpress.table.records import Abandoned
from firstpress.table.room import Room
from firstpress.table.saved import Saved
from firstpress.table.seats import tidy_name
from firstpress.table.settings import Settings
from firstpress.table.usher import Usher
from firstpress.words import _


class Choices:
    def __init__(self, room: Room, evening: Evening, usher: Usher) -> None:
        self._room = room
        self._evening = evening
        self._usher = usher
        self._page: Screen | None = None  # that is open over the lobby or the buzzers
        self._counts: dict[int, int] = {}  # on the tournament sheet
        self.offer: tuple[Saved, Deck] | None = None
        self._offered_games: list[str] = []  # by their keys in the journal

    @property
    def screen(self) -> Screen:
        return menus.screen(self._evening, self._page)

    def offer_to_resume(self, saved: Saved, deck: Deck) -> None:
        """Refuse what is too damaged to go on from."""
        keys = [saved.play.key] if saved.play and not saved.play.ended else []
        if saved.name in ACTIVITIES:
            keys += ACTIVITIES[saved.name].open_games(saved.activity)
        self.offer, self._offered_games, self._page = (saved, deck), keys, "resume"

    def to_keep(self, now_ns: int) -> tuple[Saved | None, Deck]:
        """Return what the next start would resume. An offer stands until a new game is on."""
        if saved := self._evening.saved(now_ns):
            self._drop_offer(now_ns)
        return self.offer or (saved, self._room.deck)

    def menu(self) -> Menu:
        return menus.menu(self._room, self._evening, self._page, self._counts)

    def act(self, action: m.Action, now_ns: int) -> None:
        room, evening, play = self._room, self._evening, self._evening.playing
        room.redraw()
        activity = None if evening.play else evening.activity
        match action:
            case m.Ask(seat=seat) if activity:
                room.whispers.pop(seat or 0, None)
                activity.ask(action, now_ns)
            case m.Pause() if activity:
                activity.pause(now_ns)
            case m.Write(key, text) if activity:
                if any(field.key == key for field in self.menu().fields):
                    activity.write(key, text, now_ns)
            case m.Resume(wanted) if self.offer:
                self._resume(*self.offer, now_ns) if wanted else self._drop_offer(now_ns)
                self._page = None
            case m.Lock(on):
                room.locked = on
                room.changed |= evening.closed
            case m.Phones():
                room.effects.append(action)
            case m.Join(seat):
                self._usher.join_by_touch(seat, now_ns)
            case m.AddBot(seat=seat):
                self._usher.number_for(seat)
                room.effects.append(action)
            case m.Leave(seat) if seat in room.seats and (not play or play.phase == "paused"):
                self._usher.leave(seat, now_ns)
            case m.HandOver(seat):
                self._usher.handing_over = None if seat == self._usher.handing_over else seat
            case m.Handicap(seat, seconds, gentle):
                room.seats[seat] = replace(room.seats[seat], head_start_s=seconds, gentle=gentle)
            case m.Start(game) if not play and not evening.activity:
                evening.start(game, now_ns)
                self._page = None
            case m.Continue(game):
                self._page = self._usher.handing_over = None
                if play:
                    play.resume(now_ns)
                elif evening.buzzer:
                    evening.buzzer.rearm(now_ns)
                else:
                    evening.go_on(game, now_ns)
            case m.Pause(holder) if play:
                play.pause(now_ns, holder)
            case m.Pause() if evening.buzzer:
                self._open("buzzer-menu", now_ns)
            case m.Undo():
                evening.undo(now_ns)
                self._page = "sheet" if evening.buzzer else None
                self._room.announce(_("The last ruling is undone."), now_ns)
            case m.Hint() if play:
                play.hint()
            case m.Quit() if evening.is_a_race_duel:
                evening.go_on(None, now_ns)
            case m.Quit(False) if evening.board.under_way:
                if play:
                    play.pause(now_ns)
                self._open("leaving", now_ns)
            case m.Quit():
                evening.quit(now_ns)
                self._page, self._usher.handing_over = "resume" if self.offer else None, None
                room.whispers.clear()
            case m.Open(page):
                if page == "sheet":
                    evening.open_sheet()
                    self._counts = {}
                self._open(page, now_ns)
            case m.UseDeck(deck, key):
                if evening.play or evening.closed:
                    raise Refusal(_("A game is on. The deck can be changed when it is over."))
                room.deck = deck
                self._keep(replace(room.settings, deck=key))
            case m.Set(name, value):
                self._keep(replace(room.settings, **{name: value}))
            case m.Write(key, text) if any(field.key == key for field in self.menu().fields):
                if key.startswith("count:"):
                    self._counts[int(key.removeprefix("count:"))] = fields.pile_count(text)
                elif key.startswith("name:"):
                    room.seats.rename(int(key.removeprefix("name:")), tidy_name(text))
                else:
                    self._keep(fields.written(room.settings, key, text))
            case m.SwitchOff():
                room.effects.append(action)
                self._room.announce(
                    _("Switching off. Unplug when the Pi's green light is out."), now_ns
                )
            case m.Score():
                evening.score_sheet(self._counts, now_ns)
                self._page = None

    def _resume(self, saved: Saved, deck: Deck, now_ns: int) -> None:
        room = self._room
        room.cue(room.seats, "left")
        room.seats.clear()
        room.seats.update({seat.number: seat for seat in saved.seats})
        room.cue(room.seats, "seated")
        room.deck, room.locked, self.offer = deck, saved.locked, None
        # A bot that had the same name in this run must not answer for the saved one.
        for seat in saved.seats:
            if seat.bot:
                room.seats[seat.number] = replace(seat, device=f"{seat.device}-before")
                room.effects.append(m.AddBot(seat.bot, seat.number))
        if any(seat.kind == "phone" for seat in saved.seats):
            room.effects.append(m.Phones("on"))
        self._evening.resume(saved, now_ns)

    def _drop_offer(self, now_ns: int) -> None:
        if self.offer:
            for key in self._offered_games:
                self._room.store(key, Abandoned(now_ns))
            self.offer, self._room.changed = None, True

    def _open(self, page: Screen | None, now_ns: int) -> None:
        self._page = page
        if self._evening.buzzer:
            self._evening.buzzer.rearm(now_ns)  # so that no duel starts behind the page

    def _keep(self, settings: Settings) -> None:
        self._room.settings = settings
        self._room.effects.append(settings)
