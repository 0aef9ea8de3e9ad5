"""What a button means just now: a claim, a ruling, a seat, or a step in a menu."""

from firstpress.errors import Refusal
from firstpress.table import messages as m
from firstpress.table.choices import Choices
from firstpress.table.evening import Evening
from firstpress.table.menu import PLAYED
from firstpress.table.room import Room
from firstpress.table.seats import Seat, kind_of
from firstpress.table.steering import Steering
from firstpress.table.usher import Usher
from firstpress.timing.verdict import Press
from firstpress.units import SECOND
from firstpress.words import _

RESULT_GUARD_NS = 2 * SECOND  # so that the last presses of a game don't start the next


class Buttons:
    def __init__(self, room: Room, evening: Evening, usher: Usher, choices: Choices) -> None:
        self._room = room
        self._evening = evening
        self._usher = usher
        self._choices = choices
        self.steering = Steering(room.ready)
        self.examining = False

    def held(self, device: str, down: bool, now_ns: int) -> None:
        seat = self._room.seats.of(device)
        may_pause = bool(seat) and self._choices.screen in PLAYED and not self._supervised
        if self.steering.held(device, down, now_ns, may_pause=may_pause) and seat:
            self._vote(seat, now_ns)

    def advance(self, now_ns: int) -> None:
        while device := self.steering.take_due(now_ns):
            if (menu := self._choices.menu()).steerable:
                self.steering.step(menu)
                self._room.redraw()
            elif seat := self._room.seats.of(device):
                self._choices.act(m.Pause(seat.number), now_ns)

    def press(self, press: Press, now_ns: int) -> None:
        room, evening = self._room, self._evening
        screen, seat = self._choices.screen, room.seats.of(press.device)
        if seat and evening.play and screen == "play":
            evening.play.press(seat.number, press, now_ns)
        elif seat and evening.activity and screen == "activity-play":
            evening.activity.press(seat.number, press, now_ns)
        elif kind_of(press.device) == "phone" and not seat:
            pass  # It has been removed.
        elif self.examining and press.stamp is not None:
            raise Refusal(_("The pads are being checked. Close that page to play with them."))
        elif self._has_just_ended(now_ns):
            pass
        elif evening.buzzer and screen == "buzzer":
            self._usher.sit(m.Sit(press.device, seat=self._usher.vacant()), now_ns)
            if seat := room.seats.of(press.device):
                evening.buzzer.press(seat.number, press)
        elif seat is None:
            # A stray key must not take the seat of a pad that has only slipped out of its socket.
            vacant = self._usher.vacant() if press.stamp is not None else self._usher.handing_over
            self._usher.sit(m.Sit(press.device, seat=vacant), now_ns)
        elif press.symbol is None and not seat.bot:
            if evening.activity:
                evening.activity.nudge(seat.number)
            self._steer(seat, press.button, now_ns)

    def referee(self, event: m.Referee, now_ns: int) -> None:
        """The buttons rule on a call, and work the menu when there is none."""
        play, menu = self._evening.playing, self._choices.menu()
        word = play.queue.word if play else None
        self._room.redraw()
        activity = self._evening.activity if menu.screen.startswith("activity") else None
        if activity and activity.referee(event, now_ns):
            pass
        elif event.button == "pause" and menu.steerable and "back" in menu.items:
            self._choices.act(menu.items["back"].action, now_ns)
        elif event.button == "undo":
            self._choices.act(m.Undo(), now_ns)
        elif event.button == "pause":
            paused = menu.screen in ("paused", "buzzer-menu", "sheet")
            self._choices.act(m.Continue() if paused else m.Pause(), now_ns)
        elif (
            play
            and event.seat is None
            and event.button != "next"
            and play.queue.has_just_ruled(now_ns)
        ):
            pass  # A key doesn't say whose call it means.
        elif word and event.seat in (None, word.seat):
            word.take(event.button, event.answer, now_ns)
        elif event.seat is not None:
            pass
        elif not menu.steerable:
            if event.button == "next":
                self._choices.act(m.Hint() if play else m.Continue(), now_ns)
        elif event.button == "right":
            if not self._has_just_ended(now_ns):
                self._choices.act(self.steering.item(menu).action, now_ns)
        else:
            self.steering.step(menu, 1 if event.button == "next" else -1)

    def arrow(self, button: int) -> None:
        if (menu := self._choices.menu()).steerable:
            self.steering.move(menu, button)
            self._room.redraw()

    def _has_just_ended(self, now_ns: int) -> bool:
        over_ns = self._evening.over_ns
        return over_ns is not None and now_ns < over_ns + RESULT_GUARD_NS

    @property
    def _supervised(self) -> bool:
        return bool(self._evening.activity and self._evening.activity.supervised)

    def _steer(self, seat: Seat, button: int, now_ns: int) -> None:
        menu = self._choices.menu()
        owner = self._room.seats.get(menu.owner or 0)
        if owner and owner is not seat and not self._room.is_away(owner):
            if self._evening.activity:
                raise Refusal(_("%(name)s has the turn.", name=owner.name))
            raise Refusal(_("%(name)s lost, and so chooses the next game.", name=owner.name))
        # A pupil's phone or pad must not reach the referee's choices: it may only say "ready".
        if self._supervised or seat.kind == "phone":
            choices = [item.key for item in menu.rows[0]] if owner is seat else []
            if choices and button:
                self.steering.step_within(choices, menu)
            elif not button and (
                self.steering.item(menu).voted or self.steering.item(menu).key in choices
            ):
                self._vote(seat, now_ns)
            self._room.redraw()
        elif button:
            self.steering.move(menu, button)
            self._room.redraw()
        elif not self.steering.defer(seat.device):
            self._vote(seat, now_ns)

    def _vote(self, seat: Seat, now_ns: int) -> None:
        menu, play = self._choices.menu(), self._evening.playing
        item = self.steering.item(menu)
        # A game may start without the mouse's word, but nothing is given up without it.
        mouse_votes = menu.screen == "sure" and self.steering.clicked
        self._room.ready.add(seat.number)
        self._room.redraw()
        voters = {
            number
            for number, each in self._room.seats.items()
            if not each.bot
            and (each.kind != "touch" or mouse_votes)
            and not self._room.is_away(each)
            and (not play or number in play.seats)
        }
        if not item.voted or self._room.ready >= voters:
            self._room.ready.clear()
            if item.question and sum(not each.bot for each in self._room.seats.values()) > 1:
                detail = _("Everybody chooses it, or somebody clicks it.")
                self._choices.act(m.Confirm(item.question, detail, item.label, item.action), now_ns)
            else:
                self._choices.act(item.action, now_ns)
