"""The host's own end of the sync wire, on a Raspberry Pi."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from firstpress.errors import Refusal
from firstpress.pads.scheduler import host_ns
from firstpress.timing.clock import Span
from firstpress.words import N_, _

_ALWAYS_HIGH = N_(
    "GPIO %(pin)s always reads high: look for a short in the sync wire;"
    " on a Pi 5, update the system and gpiozero"
)
_ALWAYS_LOW = N_(
    "GPIO %(pin)s always reads low: look for a short in the sync wire;"
    " on a Pi 5, update the system and gpiozero"
)
DEFAULT_GPIO = 17
REFEREE_GPIOS = (5, 6, 13, 19, 26)  # right, wrong, next, undo and the lamp
_MODEL = Path("/proc/device-tree/model")
_LOW_NS = 20_000


def on_a_pi() -> bool:
    try:
        return _MODEL.read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def _lgpio_factory() -> Any:
    """Name the factory: left to choose, gpiozero only warns and tries ones that fail on a Pi 5."""
    try:
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError) as error:  # PyPI's lgpio can be an empty module
        raise Refusal(
            "lgpio is missing: run `sudo apt install python3-lgpio`, and make the"
            " virtual environment with --system-site-packages"
        ) from error
    return LGPIOFactory()


class _Header:
    """One factory serves all pins, since closing any of gpiozero's closes the pins of all."""

    def __init__(self) -> None:
        self._factory: Any = None
        self._users = 0

    @contextlib.contextmanager
    def claim(self, pins: str) -> Iterator[Any]:
        """Yield the factory while pins are opened. Call `release` when they are closed."""
        self._users += 1
        try:
            self._factory = self._factory or _lgpio_factory()
            yield self._factory
        except Exception as error:  # lgpio's errors share no other base
            self.release()
            if isinstance(error, Refusal):
                raise
            raise Refusal(
                "can't open GPIO %(pins)s (%(why)s): join the group 'gpio', start"
                " from a writable folder, and on a Pi 5 update the system",
                pins=pins,
                why=error,
            ) from error

    def release(self) -> None:
        self._users -= 1
        if self._factory and not self._users:
            self._factory.close()
            self._factory = None


header = _Header()


class GpioPin:
    """Open drain: the pin pulls the wire low or lets go, and never drives it high."""

    def __init__(self, number: int, trouble: Callable[[str], None]) -> None:
        self._number = number
        self._trouble = trouble
        self._failed = False
        with header.claim(str(number)) as factory:
            self._pin = factory.pin(number)
            self._check()

    def _check(self) -> None:
        self._pin.output_with_state(0)
        pulled = self._pin.state
        self._pin.input_with_pull("up")
        deadline_ns = host_ns() + 100 * _LOW_NS
        while host_ns() < deadline_ns:
            pass
        if pulled or not self._pin.state:
            raise Refusal(_ALWAYS_HIGH if pulled else _ALWAYS_LOW, pin=self._number)

    def fall(self) -> Span:
        before_ns = host_ns()
        try:
            self._pin.output_with_state(0)
            after_ns = host_ns()
            while host_ns() < after_ns + _LOW_NS:
                pass
            self._pin.input_with_pull("up")
        except Exception as error:
            # No pad sees this pulse, so the pulser soon turns to a pad.
            after_ns = host_ns()
            if not self._failed:
                self._failed = True
                self._trouble(
                    _("GPIO %(pin)s has stopped working (%(why)s)", pin=self._number, why=error)
                )
        return Span(before_ns, after_ns)

    def close(self) -> None:
        header.release()


@contextlib.contextmanager
def sync_pin(choice: int | str, trouble: Callable[[str], None]) -> Iterator[GpioPin | None]:
    """Yield the pin for a GPIO number, "auto" or "none". Only a number that fails is refused."""
    pin = None
    if isinstance(choice, int):
        pin = GpioPin(choice, trouble)
    elif choice == "auto" and on_a_pi():
        try:
            pin = GpioPin(DEFAULT_GPIO, trouble)
        except Refusal as refusal:
            trouble(_("%(why)s. Meanwhile a pad pulses the sync wire.", why=refusal))
    try:
        yield pin
    finally:
        if pin:
            pin.close()
