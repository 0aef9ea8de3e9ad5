"""The one door: an input goes in, and events come out. Each viewer can then ask for its view."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from msgspec.structs import replace

from firstpress.errors import Refusal
from firstpress.settings import Settings
from firstpress.table import inputs as m
from firstpress.table import set_aside
from firstpress.table.activity import TOO_LATE, Activity, Context
from firstpress.table.aim import Edition
from firstpress.table.apart import Apart
from firstpress.table.controls import Controls
from firstpress.table.events import (
    Belongs,
    Checkpoint,
    Ended,
    Entry,
    Event,
    Happened,
    Judged,
    Redraw,
    Refused,
    Saved,
)
from firstpress.table.hearing import Heard, Hearing
from firstpress.table.joining import Joining
from firstpress.table.seats import SCREEN, Viewer
from firstpress.table.stalls import Stalls
from firstpress.table.view import View
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.verdict import Press
from firstpress.units import SECOND
from firstpress.words import _

NOTICE_NS = 6 * SECOND


class Table:
    def __init__(
        self,
        root: Callable[[Context], Activity],
        settings: Settings,
        arbiter: Arbiter,
        rng: Random,
        supplies: Iterable[object],
    ) -> None:
        """`root` makes the activity that stages all others."""
        things = {type(thing): thing for thing in (Hearing(), *supplies)}
        self.context = Context(settings, arbiter, rng, things, self._take, self._emit)
        self.root = root(self.context)
        self.joining = Joining(self.root)
        self._controls = Controls(self.root, self.joining)
        self._events: list[Event] = []
        self._changed = False  # in this step
        self._notices: dict[int | None, tuple[str, int]] = {}  # with their ends; a phone's by seat
        self._unstored = ""  # why, for as long as the journal is behind
        self._set_aside: dict[str, tuple[int, ...]] = {}
        self._timer_ns: int | None = None
        self._saved: Saved | None = None
        self._apart = Apart(self.context)
        self._stalls = Stalls(self.context)
        self._shown_by = 0  # the checkpoint that the shared views wait for

    @property
    def uncommitted(self) -> int:
        return self.context.checkpoints - self.context.committed

    @property
    def withheld(self) -> bool:
        """Tell whether the shared views wait for the journal."""
        return self.context.committed < self._shown_by

    def withholds(self, device: str) -> bool:
        own = self.apart_of(device)
        return self._apart.withholds(own) if own else self.withheld

    def apart_of(self, device: str) -> Activity | None:
        seat = self.context.apart and self.context.seats.of(device)
        return self.context.apart.get(seat.number) if seat else None

    @property
    def finished(self) -> bool:
        """Tell whether the final result of what was started is shown."""
        return any(each.result for each in self.root.staged)

    @property
    def due_ns(self) -> int | None:
        """Return when to step again, if nothing arrives before."""
        timers = (self._timer_ns, self._apart.due_ns, self.context.arbiter.due_ns())
        return min((ns for ns in timers if ns and ns > self.context.now_ns), default=None)

    def step(self, given: m.Input, now_ns: int) -> list[Event]:
        """Take an input and the arbiter's closed presses, and then do all that is due."""
        self.context.now_ns = now_ns
        is_due = self._timer_ns is not None and now_ns >= self._timer_ns
        any_is_due = is_due or now_ns >= (self._apart.due_ns or now_ns + 1)
        self._changed = held = False
        self._notices = {seat: it for seat, it in self._notices.items() if now_ns < it[1]}
        for each in (given, *self.context.arbiter.close(now_ns), None):
            try:
                if isinstance(each, Press) and (own := self.apart_of(each.device)):
                    self._apart.give(own, partial(self._controls.press, each))
                elif isinstance(each, Press):
                    self._changed = self._controls.press(each) or self._changed
                elif each is None:
                    if not (held := self._stalls.holds_back(is_due=any_is_due)):
                        self._changed |= is_due
                        self._advance()
                else:
                    self._take(each)
            except Refusal as refusal:
                self._refuse(each, str(refusal))
        self._follow_changes()
        timers = [ns for each in self.root.everything() for ns in each.timers()]
        timers += (until_ns for _text, until_ns in self._notices.values())
        timers += self._controls.timers()
        if not (held and is_due):
            self._timer_ns = min((ns for ns in timers if ns and ns > now_ns), default=None)
        events, self._events = self._events, []
        return events

    def view(self, viewer: Viewer, now_ns: int) -> View:
        self.context.now_ns = now_ns
        context, controls, path = self.context, self._controls, self.root.path(viewer.seat)
        front, steering, mode = controls.facing(viewer.seat)
        menu, private = controls.menu(viewer), viewer.role == "phone"
        cursor = None
        if not mode.played:
            shared = menu if viewer == SCREEN else controls.menu(Viewer("screen", viewer.seat))
            item, menu = steering.item(shared), replace(menu, owner=shared.owner)
            cursor = item.key if (item.voted if private else item.key in menu.items) else None
        # The codes are for those who see the screen, the referee's only while its page is open.
        invitation = context.invitation
        if viewer.role != "screen" or not steering.referee_code_shown:
            code = invitation.code * (viewer.role == "screen")
            invitation = replace(invitation, code=code, referee_code="")
        seats = front.seats if front.apart else context.seats
        buttons = any(not seat.bot and seat.kind != "touch" for seat in seats.values())
        lasting = (
            "" if private else self._unstored or set_aside.notice(self._set_aside, context.seats)
        )
        return View(
            viewer=viewer,
            activity=front.name,
            mode=replace(mode, one_button=any(each.mode.one_button for each in path)),
            menu=menu.plain(),
            editions=controls.dates(viewer).editions,
            parts={name: part for each in path for name, part in each.view(viewer).items()},
            seats=dict(sorted(seats.items())),
            left=dict(context.seats.left),
            connected=context.connected,
            settings=context.settings,
            notice=self._notices.get(viewer.phone, (lasting, 0))[0],
            cursor=cursor,
            steered=buttons or controls.steered,
            ready=frozenset(steering.ready),
            asking=steering.asking.ask if steering.asking and not private else None,
            handing_over=self.joining.handing_over,
            knock=self._knock(viewer),
            locked=self.joining.locked,
            appliance=context.appliance,
            invitation=invitation,
        )

    def _knock(self, viewer: Viewer) -> int | None:
        if viewer.phone:
            return self.joining.knock_of(self.context.seats.known(viewer.phone).device)
        return next(iter(self.joining.knocks), None)

    def _refuse(self, given: object, why: str) -> None:
        if isinstance(given, m.Command):
            self._emit(Refused(why))
        else:
            seat = given.viewer.phone if isinstance(given, m.Choose | m.Write) else None
            self._take(m.Announce(why, seat))

    def _emit(self, event: Event) -> None:
        self._events.append(event)
        self._changed |= not self._apart.owns(event)

    def _take(self, given: m.Input) -> None:
        context = self.context
        match given:
            case m.Tick():
                return
            case m.Held():
                self._changed = self._controls.take(given, None) or self._changed
                return
            case m.WelcomeBack():
                self.joining.take(given)
                return
            case m.Painted(seat=int(seat)):
                self.root.path(seat)[-1].take(given)
                return
            case m.Painted() | Heard():
                self._tell_all(given)
                return
            case m.Committed(fault):
                withheld = self.withheld
                context.committed += 1
                self._apart.committed()
                if fault == self._unstored and withheld == self.withheld:
                    return
                self._unstored = fault
            case m.Stored(fault):
                self._unstored = fault
            case m.Announce(text, seat):
                self._notices[seat] = (text, context.now_ns + NOTICE_NS)
            case m.Choose(key, viewer) | m.Write(key, viewer=viewer) if viewer.phone and not (
                self._controls.menu(viewer).has(key)
            ):
                told, _until_ns = self._notices.get(viewer.phone, ("", 0))
                if isinstance(given, m.Write) and told != _(TOO_LATE):
                    self.root.tell_too_late(viewer.phone)
                return  # More of the kind cost the others nothing.
            case m.Choose(viewer=viewer) | m.Write(viewer=viewer):
                # One that is too new to have been read stays, such as that for a box just left.
                _text, until_ns = self._notices.get(viewer.phone, ("", 0))
                if context.now_ns > until_ns - NOTICE_NS + SECOND:
                    self._notices.pop(viewer.phone, None)
                self._controls.take(given, viewer.seat)
            case m.SeatsChanged():
                self._seats_changed()
            case m.Renamed():
                self._tell_all(given)
                self._tell_those_apart(given)
            case m.PadChanged(device, present):
                others = context.connected - {device}
                context.connected = others | {device} if present else others
                self._controls.let_go(device)
                if present and (own := context.seats.of(device)):
                    self.root.cue([own.number], "seated")
                    self.joining.came_back(own)
                elif present:
                    self.joining.take(m.WelcomeBack(device))
            case m.SetAside(device, buttons):
                self._set_aside[device] = buttons
            case m.Withdrawn(device):
                if own_game := self.apart_of(device):
                    self._apart.give(own_game, partial(own_game.take, given))
                elif seated := context.seats.of(device):
                    self.root.path(seated.number)[-1].take(given)
                self._controls.withdraw(given)
            case m.ScreensChanged(screens):
                context.screens = screens
                self._tell_all(given)
            case m.Appliance():
                context.appliance = True
            case m.Supply(thing):
                context.supplies[type(thing)] = thing
            case m.Set(name, value):
                context.settings = replace(context.settings, **{name: value})
                self._emit(context.settings)
                for each in context.apart.values():
                    each.stir()
            case m.Phones():
                self._emit(given)
            case m.SwitchOff():
                self._emit(given)
                if context.appliance:
                    text = _("Switching off. Unplug when the Pi's green light is out.")
                    self._take(m.Announce(text))
            case _ if not (self.joining.take(given) or self._controls.take(given, None)):
                any(each.take(given) for each in reversed(self.root.path()))
        self._changed = True

    def _tell_all(self, given: m.Input, waiting: Iterable[Activity] = ()) -> None:
        for each in self.root.everything():
            if each not in waiting and each.on_the_table:
                self._changed = each.take(given) or self._changed

    def _advance(self) -> None:
        missing = self._stalls.caught_up()
        if missing and (self.context.apart or self.root.path()[-1].mode.played):
            self._take(m.Announce(missing))
        self._changed = self._apart.advance() or self._changed
        self._changed = self._controls.advance() or self._changed
        # What a question is about waits for the answer, and so does whatever staged it.
        steerings = self._controls.steerings
        asked = [it for it in self.root.everything() if it in steerings and steerings[it].asking]
        path = self.root.path() if asked else []
        self._tell_all(m.Tick(), path if path and path[-1] in asked else asked)
        self._changed = self._apart.advance() or self._changed  # which may have been staged now

    def _seats_changed(self) -> None:
        self.joining.handing_over = None
        for steering in self._controls.steerings.values():
            steering.ready.clear()
        self._tell_all(m.SeatsChanged())
        self._tell_those_apart(m.Renamed())

    def _tell_those_apart(self, given: m.Renamed) -> None:
        for each in dict.fromkeys(self.context.apart.values()):
            if each.take(given):
                each.stir()

    def _follow_changes(self) -> None:
        context = self.context
        if self._changed:
            context.edition = Edition(context.edition.number + 1, context.now_ns)
            for each in self.root.everything():
                each.record_result()
            self.joining.follow()
            self._controls.follow()
            self._watch()
        records = [event.record for event in self._events if isinstance(event, Entry)]
        saved = self._save() if self._changed or records else self._saved
        if records or saved != self._saved:
            self._events.append(Checkpoint(saved))
            self._saved, context.checkpoints = saved, context.checkpoints + 1
            # Only a race's verdict is shown before it is stored.
            judged = any(isinstance(event, Judged) for event in self._events)
            ruled = any(isinstance(record, Happened | Ended) for record in records)
            if self._changed and (ruled or not judged):
                self._shown_by = context.checkpoints
        devices, shared = self._apart.take_changed(), self._changed and not self.withheld
        if devices or shared:
            self._events.append(Redraw(devices, shared))

    def _save(self) -> Saved | None:
        if not (kept := self.root.save()):
            return None
        on = self.root.everything()
        keys = tuple(each.key for each in on if each.key)
        event = next((each.event for each in on if each.event is not None), None)
        return {"seating": self.joining.saved, "belongs": Belongs(keys, event), **kept}

    def _watch(self) -> None:
        """Make presses wait for the seated devices, or for all that could join in."""
        context = self.context
        seats = context.seats.values() if self.root.staged else ()
        pads, kinds = {s.device for s in seats if s.kind == "pad"}, {s.kind for s in seats}
        if self.root.path()[-1].mode.open_to_all:
            pads |= context.connected
        context.arbiter.watch(pads, pages=bool(kinds - {"pad", "phone"}), phones="phone" in kinds)
