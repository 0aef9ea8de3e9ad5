"""The doctor's report, and its words for the terminal and the page alike."""

from msgspec import Struct

from firstpress.units import duration
from firstpress.words import N_, _, listed

HOST = "the host"
_WIRES = {
    "good": N_("good"),
    "noisy": N_("noisy"),
    "absent": N_("absent"),
    "shorted": N_("shorted"),
}


class ButtonReport(Struct, frozen=True):
    down: bool
    presses: int
    bounce_ns: int


class PadReport(Struct, frozen=True):
    name: str
    port: str
    buttons: list[ButtonReport]
    delay_ns: int | None  # the median round trip
    drift_ppm: float
    drift_error_ppm: float
    usb_error_ns: int
    wire: str
    wire_error_ns: int | None
    faults: list[str]


class LoopBack(Struct):
    """Two pads that one button presses at the same instant, so that any gap is an error."""

    pads: tuple[str, str]
    presses: int = 0
    by_wire: int = 0
    worst_error_ns: int = 0
    worst_bound_ns: int = 0
    outside_bound: int = 0


class Report(Struct, frozen=True):
    pads: list[PadReport]
    pulsed_by: str | None
    loop_backs: list[LoopBack] | None  # None unless that check is on
    faults: list[str]

    @property
    def healthy(self) -> bool:
        return not self.faults and not any(pad.faults for pad in self.pads)


def figures(pad: PadReport) -> dict[str, str]:
    """Return a pad's figures in words, for the terminal and the page alike."""
    bounces = [button.bounce_ns for button in pad.buttons if button.presses]
    wire = _(_WIRES[pad.wire])
    if pad.wire_error_ns:
        wire = _("%(state)s, ±%(error)s at best", state=wire, error=duration(pad.wire_error_ns))
    return {
        _("Bounce"): duration(max(bounces)) if bounces else _("press a button"),
        _("Link delay"): _("not known yet") if pad.delay_ns is None else duration(pad.delay_ns),
        _("Drift"): f"{pad.drift_ppm:+.0f} ±{pad.drift_error_ppm:.0f} ppm",
        _("USB error"): f"±{duration(pad.usb_error_ns)}",
        _("Sync wire"): wire,
    }


def notes(report: Report) -> list[str]:
    """Return what is worth knowing, but no fault."""
    lines = []
    if report.pulsed_by == HOST:
        lines.append(_("The sync wire is pulsed by the host."))
    elif report.pulsed_by:
        lines.append(_("The sync wire is pulsed by %(pad)s.", pad=report.pulsed_by))
    elif report.pads:
        lines.append(_("No sync wire is in use, so presses within about a millisecond are ties."))
    if report.loop_backs == []:
        lines.append(
            _("Loop-back: wire one button to two pads, and press it some dozens of times.")
        )
    return lines + [
        _(
            "Loop-back of %(pads)s: %(presses)s presses, %(wired)s by the wire; worst"
            " true error %(error)s, widest bound ±%(bound)s, %(outside)s outside their"
            " bound.",
            pads=listed(each.pads),
            presses=each.presses,
            wired=each.by_wire,
            error=duration(each.worst_error_ns),
            bound=duration(each.worst_bound_ns),
            outside=each.outside_bound,
        )
        for each in report.loop_backs or ()
    ]
