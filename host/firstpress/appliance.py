"""Lets the table switch its own computer off."""

import asyncio
import contextlib
import subprocess
from collections.abc import Iterator

from firstpress.pads.gpio.off_button import off_button
from firstpress.station import Station
from firstpress.table.inputs import Appliance, SwitchOff
from firstpress.words import _

# systemd then stops this program with SIGTERM, on which it closes the journal as it always does.
_POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")
_PATIENCE_S = 30


def _power_off() -> str | None:
    """Return why it failed, if it did."""
    try:
        done = subprocess.run(_POWER_OFF, capture_output=True, timeout=_PATIENCE_S)
    except OSError:
        return _("this computer has no systemctl")
    except subprocess.TimeoutExpired:
        return _("systemctl does not answer")
    if done.returncode <= 0:  # The shutdown may itself end systemctl, with a signal.
        return None
    return done.stderr.decode(errors="replace").strip().partition("\n")[0] or _("systemctl failed")


@contextlib.contextmanager
def appliance(station: Station) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def asked(answer: asyncio.Future[str | None]) -> None:
        if why := answer.result():
            station.trouble(_("Can't switch off: %(why)s", why=why))

    station.send(Appliance())
    station.listen(
        SwitchOff, lambda _: loop.run_in_executor(None, _power_off).add_done_callback(asked)
    )
    with off_button(
        lambda: loop.call_soon_threadsafe(station.send, SwitchOff()), station.host_trouble
    ):
        yield
