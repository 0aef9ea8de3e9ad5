"""Wires pads, bots, the journal and viewers to the table, in real or in simulated time."""

from collections.abc import Callable
from itertools import count
from random import Random

from firstpress.bots import SPEEDS, Bot
from firstpress.cards.deck import Deck
from firstpress.errors import Refusal
from firstpress.files.split_sheet import house_sheet
from firstpress.pads import cues
from firstpress.pads.doctor import Doctor
from firstpress.pads.hub import Hub
from firstpress.pads.scheduler import Alarm, Scheduler
from firstpress.pads.virtual import Traits, VirtualPad
from firstpress.table import messages as m
from firstpress.table.settings import Settings
from firstpress.table.table import Table
from firstpress.table.view import TableView
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.clock import Span
from firstpress.timing.verdict import Tap
from firstpress.units import MS
from firstpress.words import _

Plug = Callable[[VirtualPad], Callable[[], None]]
"""Connects a virtual pad to the hub, and returns how to unplug it."""


class Station:
    def __init__(
        self,
        deck: Deck,
        settings: Settings,
        scheduler: Scheduler,
        rng: Random,
        store: Callable[[m.Commit], None],
        plug: Plug,
    ) -> None:
        """`store` must later answer each commit with a `Committed` event."""
        self.scheduler = scheduler
        self._rng = rng
        self._store = store
        self._plug = plug
        self.arbiter = Arbiter()
        self.table = Table(deck, settings, self.arbiter, self._own_rng(), house_sheet())
        self.hub = Hub(scheduler, self.arbiter, self, self._own_rng())
        self.doctor = Doctor(self.hub, self.arbiter, scheduler)
        self.viewers: list[Callable[[TableView], None]] = []
        self.hearers: list[Callable[[list[m.Cue]], None]] = []
        self.on_trouble: Callable[[str], None] = lambda text: None
        self.on_settings: Callable[[Settings], None] = lambda settings: None
        self.on_switch_off: Callable[[], None] = lambda: None
        self.hub.rings.orders = settings.rings
        self.hub.rings.on_change = lambda orders: self.send(m.Set("rings", orders))
        self.on_phones: Callable[[m.Phones], None] = lambda wish: None
        self.shown = self.view()  # what viewers may see
        self.hub.on_hold = lambda name, down: self.send(m.Held(name, down))
        self._alarm = Alarm(scheduler, self.evidence)
        self._bots: dict[str, tuple[Bot, Callable[[], None]]] = {}
        self._bot_numbers = count(1)

    def view(self) -> TableView:
        return self.table.view(self.scheduler.now_ns())

    def send(self, event: m.Event) -> None:
        now_ns = self.scheduler.now_ns()
        effects = self.table.step(event, now_ns)
        self._alarm.by(self.table.due_ns(now_ns))
        sound = self.table.room.settings.sound
        if sound and (heard := [effect for effect in effects if isinstance(effect, m.Cue)]):
            for hear in self.hearers:
                hear(heard)
        # A new bot makes a step of its own, whose commit must come after this step's.
        for effect in sorted(effects, key=lambda effect: isinstance(effect, m.AddBot)):
            if isinstance(effect, m.Commit):
                self._store(effect)
            elif isinstance(effect, m.Phones):
                self.on_phones(effect)
            elif isinstance(effect, m.Cue):
                self.hub.send(effect.device, cues.commands(effect, sound=sound))
                if effect.kind == "left" and effect.device in self._bots:
                    self._bots.pop(effect.device)[1]()
            elif isinstance(effect, Settings):
                self.on_settings(effect)
            elif isinstance(effect, m.SwitchOff):
                self.on_switch_off()
            elif isinstance(effect, m.AddBot):
                try:
                    self._make_bot(effect)
                except Refusal as refusal:
                    self.trouble(str(refusal))
        if m.Redraw() in effects and not self.table.room.withheld:
            view = self.shown = self.view()
            for see in (*self.viewers, *(bot.see for bot, _unplug in self._bots.values())):
                see(view)

    def page_press(self, device: str, button: int, span: Span, tap: Tap | None = None) -> None:
        self.arbiter.estimated(device, button, span, tap)
        self.hub.chase()
        self.evidence()

    def _make_bot(self, wanted: m.AddBot) -> None:
        taps, rng = self.table.room.touch_only, self._own_rng()
        device = f"{'touch:' * taps}bot-{next(self._bot_numbers)}"
        pad = None if taps else VirtualPad(device, Traits.draw(rng), self.scheduler, rng)

        def act(step: int | Tap, at_ns: int) -> None:
            if isinstance(step, Tap):
                span = Span(at_ns - 10 * MS, at_ns)
                self.scheduler.at(at_ns, lambda: self.page_press(device, 0, span, step))
            elif pad:
                pad.press(step, at_ns)

        self.doctor.bots.add(device)
        bot = Bot(device, SPEEDS[wanted.speed], act, self.scheduler, self._own_rng())
        self._bots[device] = (bot, self._plug(pad) if pad else lambda: None)
        self.send(m.Sit(device, wanted.speed, wanted.seat))

    def add_bots(self, number: int) -> None:
        """Seat bots of mixed speeds."""
        for index in range(number):
            self._make_bot(m.AddBot(("medium", "easy", "hard")[index % 3]))

    def close(self) -> None:
        """Unplug the bots. A game that is on can be resumed at the next start."""
        while self._bots:
            self._bots.popitem()[1][1]()

    def pad_changed(self, name: str, present: bool) -> None:
        self.send(m.PadChanged(name, present))

    def evidence(self) -> None:
        self.send(m.Tick())

    def pad_trouble(self, name: str, text: str) -> None:
        seats = [seat for seat in self.view().seats.values() if seat.device == name]
        if seats:
            self.trouble(_("On %(name)s's pad, %(trouble)s.", name=seats[0].name, trouble=text))
        else:
            self.trouble(_("On pad %(pad)s, %(trouble)s.", pad=name, trouble=text))

    def trouble(self, text: str) -> None:
        self.on_trouble(text)
        self.send(m.Announce(text))

    def host_trouble(self, text: str) -> None:
        """Report a fault of this machine, which the doctor then keeps in sight."""
        self.doctor.host_faults.append(text)
        self.trouble(text)

    def _own_rng(self) -> Random:
        """Give each part its own, so that a change in one leaves the others' draws alone."""
        return Random(self._rng.getrandbits(64))
