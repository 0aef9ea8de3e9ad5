"""A check-up of the pads: what each one shows, and how to mend what is wrong."""

from collections.abc import Iterator
from functools import partial

from firstpress.pads.health import Health, stuck
from firstpress.pads.hub import CONTRADICTIONS, Hub
from firstpress.pads.protocol import command
from firstpress.pads.scheduler import Scheduler
from firstpress.pads.setup.findings import HOST, ButtonReport, LoopBack, PadReport, Report
from firstpress.table.set_aside import button_name, chatter
from firstpress.timing import frames
from firstpress.timing.arbiter import Arbiter
from firstpress.timing.pad_time import PadTime
from firstpress.timing.verdict import Press, frames_margin, margin
from firstpress.timing.wire import SKEW_NS
from firstpress.units import MS, duration
from firstpress.words import N_, _, ngettext, sentence

_SLOW_LINK_NS = 6 * MS
_LONG_BOUNCE_NS = 10 * MS
_MOST_DRIFT_PPM = 150  # against the host's crystal, which is off too
_TOGETHER_NS = 20 * MS  # two presses further apart than this were not one button's
_TEST = (("ff0000", 1047), ("00ff00", 1319), ("0000ff", 1568), ("ffffff", 2093))
_TEST_STEP_MS = 400
_NO_PADS = N_(
    "No pad is connected. Use a cable that carries data. A new Pico has to be set up first."
)


class Doctor:
    def __init__(self, hub: Hub, arbiter: Arbiter, scheduler: Scheduler) -> None:
        self.bots: set[str] = set()  # Their pads need no check.
        self.host_faults: list[str] = []
        self.rings = hub.rings
        self._hub = hub
        self._arbiter = arbiter
        self._scheduler = scheduler
        self._loop_backs: dict[tuple[str, str], LoopBack] | None = None
        self._unpaired: Press | None = None
        arbiter.witness = self._witness

    def unusable(self) -> list[str]:
        """Return the ports of Picos that are no pads."""
        return list(self._hub.unusable)

    def outdated(self) -> list[str]:
        """Return the ports of pads whose firmware is from before frames."""
        pads, health = self._hub.pads.items(), self._hub.health
        return [path for name, path in pads if not (health[name].has_frames or name in self.bots)]

    def check_loop_back(self, on: bool) -> None:
        self._loop_backs = {} if on else None

    def set_ring(self, name: str, on: bool) -> None:
        """Start or give up learning the order in which a pad's ring is wired."""
        self.rings.lessons.pop(name, None)
        if on and name in self._hub.pads:
            self.rings.lessons[name] = []

    def test(self, name: str) -> None:
        """Show red, green, blue and white, each with a higher tone."""
        for step, (colour, hz) in enumerate(_TEST):
            data = command("light", colour, _TEST_STEP_MS) + command("tone", hz, _TEST_STEP_MS // 2)
            at_ns = self._scheduler.now_ns() + step * _TEST_STEP_MS * MS
            self._scheduler.at(at_ns, partial(self._hub.send, name, data))

    def report(self) -> Report:
        hub, now_ns = self._hub, self._scheduler.now_ns()
        wires = {name: self._arbiter.pads[name].wire.state(now_ns) for name in hub.pads}
        in_use = "good" in wires.values()
        names = sorted(hub.pads.keys() - self.bots)
        pads = [self._examine(name, wires[name], in_use) for name in names]
        faults = [*dict.fromkeys(self.host_faults), *hub.faults]
        if not pads:
            faults.append(_(_NO_PADS))
        loop_backs = None if self._loop_backs is None else list(self._loop_backs.values())
        faults += [
            _(
                "%(outside)s of %(presses)s loop-back presses were further apart than the"
                " error bound. If one button really presses both pads, shorten the sync"
                " wire and check its ground.",
                outside=each.outside_bound,
                presses=each.presses,
            )
            for each in loop_backs or ()
            if each.outside_bound and (each.by_wire or not each.by_frames)
        ] + [
            _(
                "%(outside)s of %(presses)s loop-back presses were further apart than USB"
                " frames allow. If one button really presses both pads, plug them into one"
                " hub, or use the sync wire.",
                outside=each.frames_outside_bound,
                presses=each.by_frames,
            )
            for each in loop_backs or ()
            if each.frames_outside_bound
        ]
        pulsed_by = (hub.pulser.sender or HOST) if in_use else None
        return Report(pads, pulsed_by, loop_backs, faults)

    def _examine(self, name: str, wire: str, wire_in_use: bool) -> PadReport:
        health, time, framed = self._hub.health[name], self._arbiter.pads[name], self._frames(name)
        wire = "shorted" if health.wire_shorted else wire
        faults = [*_button_faults(health), *_pad_faults(name, health, time, wire, wire_in_use)]
        usb_error_ns = time.clock.span(time.stamp).width_ns // 2
        errors_ns = {
            "wire": SKEW_NS + 2 * time.blur_ns if wire == "good" else None,
            "frames": frames.SKEW_NS + 2 * time.blur_ns if framed == "good" else None,
            "probes": 2 * usb_error_ns,
        }
        evidence, error_ns = next((kind, ns) for kind, ns in errors_ns.items() if ns is not None)
        return PadReport(
            name=name,
            port=self._hub.pads[name],
            buttons=[
                ButtonReport(button.down_since_ns is not None, button.presses, button.bounce_ns)
                for button in health.buttons
            ],
            delay_ns=health.delay_ns,
            drift_ppm=round(time.regression.drift_ppm, 1),
            drift_error_ppm=round(time.regression.drift_error_ppm, 1),
            usb_error_ns=usb_error_ns,
            wire=wire,
            wire_error_ns=errors_ns["wire"],
            faults=faults,
            bus=health.bus,
            frames=framed,
            frames_error_ns=errors_ns["frames"],
            evidence=evidence,
            error_ns=error_ns,
        )

    def _frames(self, name: str) -> str:
        health, times = self._hub.health[name], self._arbiter.pads
        own = times[name].frames
        if not health.has_frames:
            return "absent"
        if own.bus is None:
            return "no-bus"
        if own.contradicts:
            return "contradicted"
        steady = {
            each: times[each].frames.bus
            for each in self._hub.pads
            if times[each].frames.are_steady(times[each].stamp)
        }
        if steady.pop(name, None) is None:
            return "unsteady"
        return "good" if own.bus in steady.values() else "alone"

    def _witness(self, press: Press) -> None:
        if self._loop_backs is None or press.stamp is None:
            return
        other, self._unpaired = self._unpaired, press
        if not other or other.device == press.device:
            return
        gap = margin(other, press)
        if abs(gap.gap_ns) > _TOGETHER_NS:
            return
        self._unpaired = None
        pair = (min(other.device, press.device), max(other.device, press.device))
        tally = self._loop_backs.setdefault(pair, LoopBack(pair))
        tally.presses += 1
        tally.by_wire += gap.by_wire
        tally.worst_error_ns = max(tally.worst_error_ns, abs(gap.gap_ns))
        tally.worst_bound_ns = max(tally.worst_bound_ns, gap.error_ns)
        tally.outside_bound += not gap.least_ns <= 0 <= gap.most_ns
        if framed := frames_margin(other, press):
            tally.by_frames += 1
            tally.worst_frames_error_ns = max(tally.worst_frames_error_ns, abs(framed.gap_ns))
            tally.frames_outside_bound += not framed.least_ns <= 0 <= framed.most_ns


def _pad_faults(
    name: str, health: Health, time: PadTime, wire: str, wire_in_use: bool
) -> Iterator[str]:
    if "~" in name:
        yield _(
            "It has the same id as another pad, so the two may swap seats if both are"
            " replugged. Replace one Pico."
        )
    if (health.delay_ns or 0) > _SLOW_LINK_NS:
        yield _(
            "Its link is slow. Plug it into the host or a multi-TT hub, with no drive or camera."
        )
    if health.losses:
        yield ngettext(
            "It has lost data %(num)s time. Try another cable, and a powered hub.",
            "It has lost data %(num)s times. Try another cable, and a powered hub.",
            health.losses,
        )
    least_drift_ppm = abs(time.regression.drift_ppm) - time.regression.drift_error_ppm
    if time.restarts > 1 or least_drift_ppm > _MOST_DRIFT_PPM:
        yield _(
            "Its clock is off. Unless the host has slept, replace the Pico, or undo any overclock."
        )
    if wire == "shorted":
        yield _("The sync wire is held low. Unplug the pads from it one by one to find the short.")
    elif wire == "noisy":
        yield _(
            "Its sync wire has stray edges. Check the ground beside it, and keep it"
            " away from power cables."
        )
    elif wire == "absent" and wire_in_use:
        yield _(
            "It gets no sync pulses, though other pads do. Check its wire to GPIO 11, and ground."
        )
    if why := time.frames.contradicts:
        advice = _("Replug it into the same hub as the other pads.")
        yield f"{sentence(_(CONTRADICTIONS[why]))} {advice}"


def _button_faults(health: Health) -> Iterator[str]:
    for number, button in enumerate(health.buttons):
        if button.stuck or number in health.set_aside:
            fault = _(
                "%(fault)s. Look for a jammed cap, a loose wire or a solder bridge,"
                " and use the switch's normally open contact.",
                fault=chatter((number,)) if number in health.set_aside else stuck(number),
            )
        elif button.bounce_ns > _LONG_BOUNCE_NS:
            facts = {"button": button_name(number), "time": duration(button.bounce_ns)}
            fault = _("%(button)s bounces for %(time)s. Replace the switch.", **facts)
        else:
            continue
        yield fault[0].upper() + fault[1:]
