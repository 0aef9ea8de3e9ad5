"""The one door through which events reach the seats, the menus and the games."""

from random import Random

from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.games.split.sheet import Sheet
from firstpress.table import messages as m
from firstpress.table.buttons import Buttons
from firstpress.table.choices import Choices
from firstpress.table.evening import Evening
from firstpress.table.room import Room
from firstpress.table.settings import Settings
from firstpress.table.showing import show
from firstpress.table.usher import Usher
from firstpress.table.view import TableView
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.verdict import Press


class Table:
    def __init__(
        self, deck: Deck, settings: Settings, arbiter: Arbiter, rng: Random, split_sheet: Sheet
    ) -> None:
        room = self.room = Room(deck, arbiter, rng, settings, split_sheet)
        self._evening = Evening(room)
        self._usher = Usher(room, self._evening)
        self._choices = Choices(room, self._evening, self._usher)
        self._buttons = Buttons(room, self._evening, self._usher, self._choices)
        self.offer = self._choices.offer_to_resume
        self.seat_for = self._usher.seat_for

    @property
    def finished(self) -> bool:
        """Tell whether the final result of a game or a contest is shown."""
        return self._evening.finished

    def step(self, event: m.Event, now_ns: int) -> list[m.Effect]:
        """Take an event and the arbiter's closed presses. Call again by `due_ns`."""
        room = self.room
        if room.notice and now_ns >= room.notice_until_ns:
            room.announce("", now_ns)
        for each in (event, *room.arbiter.close(now_ns), None):
            try:
                if each is None:
                    self._buttons.advance(now_ns)
                    if not (self._choices.asking and self._evening.over_ns):  # A result waits.
                        self._evening.advance(now_ns)
                elif isinstance(each, Press):
                    self._buttons.press(each, now_ns)
                else:
                    self._handle(each, now_ns)
            except Refusal as refusal:
                if isinstance(each, m.Ask) and each.seat:
                    room.whispers[each.seat] = str(refusal)
                else:
                    room.announce(str(refusal), now_ns)
            self._buttons.steering.follow(self._choices.screen)
        if room.changed:
            kept = self._choices.to_keep(now_ns)
            room.effects.append(m.Commit(tuple(room.unstored), *kept))
            room.unstored, room.changed, room.uncommitted = [], False, room.uncommitted + 1
        effects, room.effects = room.effects, []
        return effects

    def due_ns(self, now_ns: int) -> int | None:
        timers = [
            self.room.arbiter.due_ns(),
            self.room.notice_until_ns,
            *self._evening.timers(now_ns),
            *self._buttons.steering.timers(),
        ]
        return min((timer for timer in timers if timer and timer > now_ns), default=None)

    def view(self, now_ns: int) -> TableView:
        room, evening, menu = self.room, self._evening, self._choices.menu()
        play, activity = show(evening.play, now_ns) if evening.play else None, evening.activity
        armed = not menu.steerable and bool(
            any(play.moves.values()) and not play.word
            if play
            else (live := evening.buzzer or activity) and live.armed
        )
        offer, steering = self._choices.offer, self._buttons.steering
        steered = any(not seat.bot and seat.kind != "touch" for seat in room.seats.values())
        return TableView(
            seats=room.seats.in_order(),
            ready=frozenset(room.ready),
            pads=frozenset(room.pads),
            touch_only=room.touch_only,
            settings=room.settings,
            notice=room.notice,
            menu=menu,
            cursor=steering.item(menu).key if menu.steerable else None,
            steered=steered or steering.used,
            handing_over=self._usher.handing_over,
            play=play,
            deck=room.deck,
            activity=(activity.name, activity.view(now_ns)) if activity else None,
            armed=armed,
            one_button=bool(evening.buzzer or (activity and activity.one_button)),
            locked=room.locked,
            appliance=room.appliance,
            invitation=room.invitation,
            whispers=dict(room.whispers),
            offer=offer.saved if offer else None,
            left_off=offer.left_off if offer else None,
            asking=self._choices.asking,
            buzzer=evening.buzzer.view() if evening.buzzer else None,
            contest=evening.board.contest,
            sheet=evening.sheet,
        )

    def _handle(self, event: m.Event, now_ns: int) -> None:
        room = self.room
        match event:
            case m.Tick():
                pass
            case m.Committed():
                room.uncommitted -= 1
                if room.withheld and not room.uncommitted:
                    room.withheld = False
                    room.redraw()
            case m.Invitation():
                room.invitation = event
                room.redraw()
            case m.UseQuestions(questions):
                room.questions = questions
                room.redraw()
            case m.Painted(deal, earliest_ns):
                if self._evening.play:
                    self._evening.play.painted(deal, earliest_ns)
            case m.Held(device, down):
                self._buttons.held(device, down, now_ns)
            case m.Choose(key):
                if item := self._choices.menu().items.get(key):
                    room.dismiss_notice(now_ns)
                    self._buttons.steering.clicked = True
                    self._buttons.steering.point_at(key)
                    self._choices.act(item.action, now_ns)
            case m.Referee():
                self._buttons.referee(event, now_ns)
            case m.Arrow(button):
                self._buttons.arrow(button)
            case m.Sit():
                self._usher.sit(event, now_ns)
            case m.PadChanged(device, present):
                self._pad_changed(device, present, now_ns)
            case m.Examining(on):
                self._buttons.examining = on
            case m.ScreensChanged(screens):
                room.screens = screens
            case m.Announce(text):
                room.announce(text, now_ns)
            case _:
                self._choices.act(event, now_ns)

    def _pad_changed(self, device: str, present: bool, now_ns: int) -> None:
        room = self.room
        (room.pads.add if present else room.pads.discard)(device)
        self._buttons.steering.held(device, False, now_ns)
        if present and (seat := room.seats.of(device)):
            room.cue([seat.number], "seated")
        if self._evening.buzzer:
            room.watch(everybody=True)
        room.redraw()
