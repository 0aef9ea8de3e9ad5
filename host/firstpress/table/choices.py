"""What each choice from a menu does."""

from msgspec.structs import replace

from firstpress.cards.deck import Deck, classic, easy
from firstpress.errors import Refusal
from firstpress.table import fields, menus
from firstpress.table import messages as m
from firstpress.table.evening import Evening
from firstpress.table.menu import Menu, Screen
from firstpress.table.offer import Offer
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
        self.asking: m.Confirm | None = None
        self.offer: Offer | None = None

    @property
    def screen(self) -> Screen:
        return "sure" if self.asking else menus.screen(self._evening, self._page)

    def offer_to_resume(self, saved: Saved, deck: Deck) -> None:
        self.offer, self._page = Offer(saved, deck), "resume"

    def to_keep(self, now_ns: int) -> tuple[Saved | None, Deck]:
        """Return what the next start would resume. An offer stands until a new game is on."""
        if saved := self._evening.saved(now_ns):
            self._drop_offer(now_ns)
        return (self.offer.saved, self.offer.deck) if self.offer else (saved, self._room.deck)

    def menu(self) -> Menu:
        if self.asking:
            return menus.sure(self.asking)
        if self.offer and self.screen == "resume":
            return menus.resume(self.offer.left_off)
        return menus.menu(self._room, self._evening, self._page)

    def act(self, action: m.Action, now_ns: int) -> None:
        room, evening, play = self._room, self._evening, self._evening.playing
        room.redraw()
        activity = None if evening.play else evening.activity
        asked, self.asking = self.asking, None
        match action:
            case m.Confirm():
                self._ask(action, now_ns)
            case m.Pause() if asked:
                pass  # which is the answer no
            case m.Ask(seat=seat) if activity:
                room.whispers.pop(seat or 0, None)
                activity.ask(action, now_ns)
            case m.Pause() if activity:
                activity.pause(now_ns)
            case m.Write(key, text) if activity:
                if any(field.key == key for field in self.menu().fields):
                    activity.write(key, text, now_ns)
            case m.Resume(True) if offer := self.offer:
                self.offer = self._page = None
                offer.set_the_table(room)
                evening.resume(offer.saved, now_ns)
            case m.Resume() if self.offer:
                self._drop_offer(now_ns)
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
                room.announce(_("The last ruling is undone."), now_ns)  # unless more is said
                evening.undo(now_ns)
                self._page = "sheet" if evening.buzzer else None
            case m.Hint() if play:
                play.hint()
            case m.Quit() if evening.is_a_race_duel:
                evening.go_on(None, now_ns)
            case m.Quit(False) if evening.board.contest and evening.board.under_way:
                if play:
                    play.pause(now_ns)
                self._ask(menus.giving_up(evening.board.contest), now_ns)
            case m.Quit():
                evening.quit(now_ns)
                self._page, self._usher.handing_over = "resume" if self.offer else None, None
                room.whispers.clear()
            case m.Open(page):
                if page == "sheet":
                    evening.open_sheet()
                self._open(page, now_ns)
            case m.UseDeck(deck, key):
                self._use_deck(deck, key)
            case m.SuitChildren(on):
                self._use_deck(*(easy(), "easy") if on else (classic(), "classic"))
                self._keep(replace(room.settings, pace="slow" if on else "normal"))
            case m.Set(name, value):
                self._keep(replace(room.settings, **{name: value}))
            case m.Write(key, text) if any(field.key == key for field in self.menu().fields):
                if key.startswith("count:") and evening.sheet:
                    evening.cardboard.write(evening.sheet, int(key.removeprefix("count:")), text)
                elif key.startswith("name:"):
                    room.seats.rename(int(key.removeprefix("name:")), tidy_name(text))
                else:
                    self._keep(fields.written(room.settings, key, text))
            case m.SwitchOff():
                room.effects.append(action)
                self._room.announce(
                    _("Switching off. Unplug when the Pi's green light is out."), now_ns
                )
            case m.Score(sure):
                self._score(now_ns, sure=sure)

    def _ask(self, confirm: m.Confirm, now_ns: int) -> None:
        self._open(self._page, now_ns)
        self.asking = confirm

    def _score(self, now_ns: int, *, sure: bool) -> None:
        evening = self._evening
        game = evening.sheet_standings()
        if evening.cardboard.is_implausible(game) and not sure:
            question = _("Is that %(total)d in all?", total=sum(game.counts.values()))
            detail = _("That is more than there are cards in the box.")
            self._ask(
                m.Confirm(question, detail, _("Add to the scoreboard"), m.Score(True)), now_ns
            )
        else:
            evening.score_sheet(game, now_ns)
            self._page = None

    def _use_deck(self, deck: Deck, key: str) -> None:
        if self._evening.play or self._evening.closed:
            raise Refusal(_("A game is on. The deck can be changed when it is over."))
        self._room.deck = deck
        self._keep(replace(self._room.settings, deck=key))

    def _drop_offer(self, now_ns: int) -> None:
        if self.offer:
            self.offer.give_up(self._room, now_ns)
            self.offer = None

    def _open(self, page: Screen | None, now_ns: int) -> None:
        self._page = page
        if self._evening.buzzer:
            self._evening.buzzer.rearm(now_ns)  # so that no duel starts behind the page

    def _keep(self, settings: Settings) -> None:
        self._room.settings = settings
        self._room.effects.append(settings)
