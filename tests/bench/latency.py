"""From a press to its verdict and on to the screen, with real processes, ports and a browser."""

import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from multiprocessing import get_context
from random import Random

import serial

from firstpress.pads.protocol import command
from firstpress.pads.scheduler import host_ns
from firstpress.pads.virtual.bus import VirtualBus
from firstpress.pads.virtual.pad import Traits
from firstpress.units import MS
from tests.bench import taps
from tests.bench.feed import verdicts_heard
from tests.bench.model import LINKS
from tests.command import HURRIED, serving
from tests.records.journal.database import bodies
from tests.serial_pads import SerialPads
from tests.web.screen import Screen, chromium

PADS = 8
CASES = {  # whether the pads have no delays, their evidence, and the gap in milliseconds
    "modelled USB, 20 ms apart": (False, "wire", 20),
    "modelled USB, 25 µs apart, by frames": (False, "frames", 0.025),
    "modelled USB, 2 µs apart, by the wire": (False, "wire", 0.002),
    "no delay, 20 ms apart": (True, "wire", 20),
}
NO_DELAY = Traits(to_pad_ns=0, to_host_ns=0, latency_ns=(0, 0))

# A task that is posted from a frame's callback runs once that frame has been painted.
NOTE_PAINTS = """() => {
    window.paints = {};
    new MutationObserver(() => {
        const {phase, deal} = document.body.dataset;
        if (phase === "highlight") requestAnimationFrame(() => {
            const {port1, port2} = new MessageChannel();
            port1.onmessage = () => paints[deal] ??= performance.now();
            port2.postMessage(null);
        });
    }).observe(document.body, {attributes: true});
}"""


def echoes(paths, count):
    """Time bare round trips: one line out and one line back, with pyserial and nothing else."""
    trips, rng = [], Random(1)
    for path in paths:
        with serial.Serial(path, timeout=1) as port:
            for token in range(count // len(paths) + 1):
                time.sleep(rng.uniform(0.002, 0.01))
                line, answer, sent_ns = command("probe", token), b"", host_ns()
                port.write(line)
                while not answer.endswith(b"\n"):
                    answer += port.read(port.in_waiting or 1)
                trips.append(host_ns() - sent_ns)
    return trips


def page_zero_ns(page):
    """Return the host time of the page's zero, erring late, so as not to flatter the paints."""
    return min(-int(page.evaluate("performance.now()") * MS) + host_ns() for _ in range(30))


def summary(times_ns):
    times = sorted(each / MS for each in times_ns)
    p99 = times[-(len(times) // 100) - 1]
    return {"samples": len(times), "median_ms": statistics.median(times), "p99_ms": p99}


def play(screen, pads, gap_ms, races):
    """Play Tower, and return when each deal was pressed and when its verdict was painted."""
    page, rng, pressed = screen.page, Random(1), {}
    screen.seat_pads(pads)
    page.evaluate(NOTE_PAINTS)
    screen.dobble("Tower")
    while len(pressed) < races:
        if not screen.next_deal():
            page.get_by_role("button", name="Play again").click()
            screen.until("countdown")
            continue
        if len(screen.spots()) > 2 and 0 not in screen.spots():  # Hot Potato, for a tied win
            screen.click("Pause")
            screen.click("End the game")
            page.get_by_role("heading", name="End the game?").wait_for()
            screen.click("End the game")
            screen.click("Tower")
            continue
        seats = [
            int(seat)
            for seat in page.eval_on_selector_all(
                ".spot:has(.ring)", "all => all.map(card => card.dataset.spot)"
            )
        ]
        one, other = rng.sample(seats, 2)
        duel = len(seats) == 2
        buttons = [screen.button(*((s, one + other - s) if duel else (0, s))) for s in (one, other)]
        deal = page.get_attribute("body", "data-deal")
        presses = (one - 1, buttons[0], 0), (other - 1, buttons[1], gap_ms)
        pressed[int(deal)] = pads.press(*presses)
        time.sleep(0.1)  # The browser is left alone while it is timed.
    zero_ns = page_zero_ns(page)
    painted = {int(deal): zero_ns + int(ms * MS) for deal, ms in page.evaluate("paints").items()}
    return pressed, painted


def with_firmware_times(rng):
    model = LINKS["normal"]
    return replace(Traits.draw(rng), latency_ns=model.noticing_ns, reading_ns=model.reading_ns)


def on_link(browser, no_delay, evidence, gap_ms, races):
    bus = VirtualBus("1", Random(1)) if evidence == "frames" else None
    traits = (lambda rng: NO_DELAY) if no_delay else with_firmware_times
    with closing(SerialPads(not bus, traits, bus)) as pads, tempfile.TemporaryDirectory() as folder:
        flags = pads.add(PADS)
        with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
            echo = summary(elsewhere.submit(echoes, flags[1::2], races).result())
        size = {"width": 1920, "height": 1080}
        with (
            serving(folder, *flags, command=HURRIED) as url,
            browser.new_page(viewport=size) as page,
            verdicts_heard(url) as heard,
        ):
            screen = Screen(page)
            screen.open(url)
            pressed, painted = play(screen, pads, gap_ms, races)
        ruled = {body["deal"]: body["at_ns"] for body in bodies(folder, "ruled")}
    verdict = summary(ruled[deal] - at_ns for deal, at_ns in pressed.items())
    fed = {deal: min(at_ns for at_ns in heard if at_ns > ruled[deal]) for deal in painted}
    return {
        "bare_echo": echo,
        "press_to_verdict": verdict,
        "times_the_echo": verdict["median_ms"] / echo["median_ms"],
        "verdict_to_paint": summary(at_ns - ruled[deal] for deal, at_ns in painted.items()),
        "verdict_to_feed": summary(at_ns - ruled[deal] for deal, at_ns in fed.items()),
        "fed_after_paint": sum(fed[deal] > at_ns for deal, at_ns in painted.items()),
    }


def measure(races):
    with chromium() as browser:
        if browser is None:
            return {"kind": "not measured: there is no Chromium"}
        links = {name: on_link(browser, *case, races) for name, case in CASES.items()}
        links["a phone, on loopback"] = taps.measure(browser, races)
    return {"kind": "measured", "links": links}
