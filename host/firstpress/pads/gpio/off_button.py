"""The button on a Raspberry Pi's GPIO that is held to switch it off."""

import contextlib
from collections.abc import Callable, Iterator

from firstpress.errors import Refusal
from firstpress.pads.gpio import pins
from firstpress.words import _

GPIO = 3  # pulling this one low also wakes a Pi 4
HOLD_S = 3


@contextlib.contextmanager
def off_button(held: Callable[[], object], trouble: Callable[[str], None]) -> Iterator[None]:
    """Call `held` on another thread, once for each long press.

    Only a press that begins while this is open counts, so a stuck button can't end every boot.
    """
    with contextlib.ExitStack() as stack:
        if pins.on_a_pi():
            from gpiozero import Button

            try:
                with pins.header.claim(str(GPIO)) as factory:
                    button = Button(GPIO, hold_time=HOLD_S, pin_factory=factory)
            except Refusal as refusal:
                trouble(_("%(why)s. Meanwhile, switch off from the lobby.", why=refusal))
            else:
                stack.callback(pins.header.release)
                stack.callback(button.close)
                button.when_held = lambda: held()
        yield
