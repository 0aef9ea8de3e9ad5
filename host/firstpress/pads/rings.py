"""Puts right a ring that is wired in another order, and learns the order from its presses."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from firstpress.pads import link

Order = tuple[int, ...]
"""The input that each ring button is wired to, clockwise from the top."""

_AS_DRAWN: Order = tuple(link.BUTTONS[1:])
_RING_BITS = sum(1 << button for button in _AS_DRAWN)


class Rings:
    def __init__(self) -> None:
        self.orders: Mapping[str, Order] = {}
        self.on_change: Callable[[dict[str, Order]], object] = lambda orders: None
        self.lessons: dict[str, list[int]] = {}  # the inputs so far, of pads that are being set

    def placed(self, name: str, report: link.Report) -> link.Report:
        """Return the report as a pad that is wired as drawn would have sent it."""
        if order := self.orders.get(name):
            match report:
                case link.Down(button) | link.Up(button) | link.Chatter(button) if button:
                    return replace(report, button=order.index(button) + 1)
                case link.Levels(low):
                    ring = sum((low >> wire & 1) << at for at, wire in enumerate(order, 1))
                    return link.Levels(low & ~_RING_BITS | ring)
        return report

    def learn(self, name: str, report: link.Report) -> bool:
        """Take a report as the pad sent it, and tell whether it ends a lesson."""
        lesson = self.lessons.get(name)
        if lesson is None or not isinstance(report, link.Down) or report.button in (0, *lesson):
            return False
        lesson.append(report.button)
        if len(lesson) < len(_AS_DRAWN):
            return False
        orders = {**self.orders, name: tuple(self.lessons.pop(name))}
        self.orders = {pad: order for pad, order in orders.items() if order != _AS_DRAWN}
        self.on_change(self.orders)
        return True
