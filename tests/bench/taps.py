"""From a tap on a phone to its feedback and to its ruling, beside a bare WebSocket echo."""

import contextlib
import socket
import statistics
import tempfile
import time
from multiprocessing import get_context

from aiohttp import web

from tests.command import HURRIED, serving
from tests.web.dobble.hand import taps_to_win
from tests.web.screen import PHONE, Screen, join_in_browser

# Each time runs from the touch's own stamp. A task that a frame posts follows its paint.
_NOTE = """() => {
    window.times = {feedback: [], answered: [], painted: []};
    let tapped = null;
    const afterPaint = (name, since) => requestAnimationFrame(() => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => times[name].push(performance.now() - since);
        port2.postMessage(null);
    });
    addEventListener("pointerdown", event => afterPaint("feedback", tapped = event.timeStamp));
    new MutationObserver(() => {
        if (tapped === null || !document.querySelector(".holder.won")) return;
        times.answered.push(performance.now() - tapped);
        afterPaint("painted", tapped);
        tapped = null;
    }).observe(document.body, {childList: true, subtree: true});
}"""
_ECHOES = """async count => {
    const socket = new WebSocket(`ws://${location.host}`), times = [];
    await new Promise((onopen, onerror) => Object.assign(socket, {onopen, onerror}));
    while (times.length < count) {
        await new Promise(done => setTimeout(done, 30));
        const sent = performance.now();
        await new Promise(onmessage => Object.assign(socket, {onmessage}).send(sent));
        times.push(performance.now() - sent);
    }
    return times;
}"""


def summary(times_ms):
    times = sorted(times_ms)
    p95 = times[-(len(times) // 20) - 1]
    return {"samples": len(times), "median_ms": statistics.median(times), "p95_ms": p95}


def _echo(listening):
    async def answer(request):
        link = web.WebSocketResponse(compress=False)
        await link.prepare(request)
        async for message in link:
            await link.send_str(message.data)
        return link

    async def blank(request):
        return web.Response(text="<body>", content_type="text/html")

    app = web.Application()
    app.router.add_get("/page", blank)
    app.router.add_get("/", answer)
    web.run_app(app, sock=listening, print=None)


def echoes(browser, taps):
    with (
        socket.create_server(("127.0.0.1", 0)) as listening,
        browser.new_page(viewport=PHONE, has_touch=True) as page,
    ):
        server = get_context("spawn").Process(target=_echo, args=(listening,))
        server.start()
        try:
            page.goto(f"http://127.0.0.1:{listening.getsockname()[1]}/page")
            return page.evaluate(_ECHOES, taps)
        finally:
            server.kill()
            server.join()


def rulings(browser, taps):
    """Three phones and a big screen play Tower. One phone wins every card."""
    flags = ("--phones", "127.0.0.1")
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(serving(folder, *flags, command=HURRIED))
        size = {"width": 1280, "height": 720}
        screen = Screen(stack.enter_context(browser.new_page(viewport=size)))
        screen.open(url)
        phone, *_others = [
            stack.enter_context(join_in_browser(browser, *screen.invitation(), name))
            for name in "ABC"
        ]
        phone.evaluate(_NOTE)
        screen.dobble("Tower")
        for _ in range(taps):
            if not screen.next_deal():
                screen.click("Play again")
                screen.until("countdown")
                screen.next_deal()
            box = taps_to_win(phone, screen.page)[0].locator(".halo").bounding_box()
            time.sleep(0.05)
            phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            time.sleep(0.12)  # The browser is left alone while it is timed.
        return phone.evaluate("times")


def measure(browser, taps):
    echo, times = summary(echoes(browser, taps)), rulings(browser, taps)
    ruling = summary(times["answered"])
    return {
        "bare_echo": echo,
        "tap_to_feedback_painted": summary(times["feedback"]),
        "tap_to_ruling": ruling,
        "tap_to_ruling_painted": summary(times["painted"]),
        "ruling_over_echo_p95_ms": ruling["p95_ms"] - echo["p95_ms"],
    }
