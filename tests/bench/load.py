"""A quiz of 24 pads, first alone and then with 64 phones, one of which floods the host."""

import asyncio
import contextlib
import tempfile
from multiprocessing import get_context
from random import Random

import aiohttp

from tests.bench.latency import summary
from tests.command import serving
from tests.records.journal.database import bodies
from tests.serial_pads import SerialPads
from tests.web.phone import Wire

PADS = 24
PHONES = 64
_ROUND_S = 0.6


async def _flood(address, code, joined):
    """Send as fast as the host lets it, over the socket and over plain requests."""
    async with Wire(address) as phone:
        assert (await phone.join(code))[0] == 200
        joined.set()
        while True:
            with contextlib.suppress(aiohttp.ClientError, ConnectionError):
                async with phone.http.ws_connect(f"{address}/phone/live") as socket:
                    for _ in range(5000):
                        await socket.send_str('{"do": "pong", "at": 1}')


async def _phones(address, code, joined, orders):
    """Each honest phone presses once in every round, at its own moment."""
    rng = Random(1)

    async def press(phone, button):
        await asyncio.sleep(rng.uniform(0, _ROUND_S / 2))
        await phone.send("button", button=button)

    async with contextlib.AsyncExitStack() as stack:
        phones = [await stack.enter_async_context(Wire(address)) for _ in range(PHONES - 1)]
        for phone in phones:
            assert (await phone.join(code))[0] == 200
            await phone.connect("/phone/live")
        joined.set()
        while True:
            button = await asyncio.to_thread(orders.get)
            await asyncio.gather(*(press(phone, button) for phone in phones))


def _run(work, *args):
    asyncio.run(work(*args))


@contextlib.contextmanager
def _elsewhere(work, address, code, *more):
    context = get_context("spawn")
    joined = context.Event()
    process = context.Process(target=_run, args=(work, address, code, joined, *more))
    process.start()
    try:
        assert joined.wait(60)
        yield
    finally:
        process.kill()
        process.join()


async def _quiz(url, pads, questions, loaded):
    """Return when each buzzer question was pressed. Every other question is multiple choice."""
    rng, pressed, orders = Random(1), {}, get_context("spawn").Queue()
    async with Wire(url) as screen, Wire(url) as master, contextlib.AsyncExitStack() as stack:
        await screen.connect()
        await screen.until(lambda: f"{PADS} pads plugged in" in screen.text)
        await master.connect("/referee/live")
        await screen.choose("start:quiz", "phones")
        address, code = await screen.invitation()
        await screen.choose("back")
        pads.press(*((pad, 0, 20 * pad) for pad in range(PADS)))
        await screen.until(lambda: f"leave:{PADS}" in screen.text + master.text)
        if loaded:
            for job in ((_phones, address, code, orders), (_flood, address, code)):
                await asyncio.to_thread(stack.enter_context, _elsewhere(*job))
        await master.choose("begin")
        for number in range(1, 2 * questions + 1):
            on_the_ring = number % 2 == 0
            await master.choose(*["choices"] * on_the_ring, "arm")
            await asyncio.sleep(0.1)
            order = rng.sample(range(PADS), PADS)
            presses = [(pad, int(on_the_ring), 12 * place) for place, pad in enumerate(order)]
            at_ns = pads.press(*presses)
            await asyncio.sleep(0.015)  # so that a pad is first, whose verdict is what is timed
            orders.put(int(on_the_ring))
            await asyncio.sleep(_ROUND_S)
            if on_the_ring:
                await master.send("choose", key="stop")
                await master.choose("key:1", "next")
            else:
                pressed[number] = at_ns
                await master.send("key", code="Enter")
                await master.choose("next")
            await master.until(lambda: '"key": "arm"' in master.text)
    orders.cancel_join_thread()
    return pressed


def quiz_figures(questions, loaded, beside=contextlib.nullcontext):
    with (
        contextlib.closing(SerialPads(wired=True)) as pads,
        tempfile.TemporaryDirectory() as folder,
    ):
        with serving(folder, "--phones", "127.0.0.1", *pads.add(PADS)) as url, beside(url):
            pressed = asyncio.run(_quiz(url, pads, questions, loaded))
        records = bodies(folder)
    ruled = {each["number"]: each["at_ns"] for each in records[::-1] if each["kind"] == "buzzed"}
    answers = (
        sum(each.get("step", {}).get("type") == "quiz-answered" for each in records) - questions
    )
    made = questions * (PADS + (PHONES - 1) * loaded)
    verdicts = summary(ruled[number] - at_ns for number, at_ns in pressed.items())
    return {"press_to_verdict": verdicts, "presses_counted": made, "lost": made - answers}


def measure(questions):
    alone, loaded = (quiz_figures(questions, loaded) for loaded in (False, True))
    ratio = loaded["press_to_verdict"]["median_ms"] / alone["press_to_verdict"]["median_ms"]
    return {"kind": "measured", "pads alone": alone, "with phones": loaded, "times_as_long": ratio}
