"""Pages without a browser: the host's screen and phones, as raw sockets that keep all they get."""

import asyncio
import contextlib
import functools
import json
import re
import time

import aiohttp

from firstpress.claims.deal import PAINT_WAIT_NS, REACTION_NS
from firstpress.table.aim import FRESH_NS
from firstpress.units import SECOND
from tests.command import PATIENCE_S

READ_S = FRESH_NS / SECOND + 0.05  # after which a new control takes a press
SEEN_S = (PAINT_WAIT_NS + REACTION_NS) / SECOND + 0.05  # and a deal that no page has painted


def in_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Wire:
    def __init__(self, url):
        self.url = url.rstrip("/")
        self.http = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True), headers={"Origin": self.url}
        )
        self.regions, self.phase, self.deal, self.heard = {}, None, 0, []
        self.drawn_at = {}  # when each region last came
        self.socket = self._reader = None
        self._changed = asyncio.Event()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        if self._reader:
            self._reader.cancel()
        await self.http.close()

    async def connect(self, path="/live"):
        self.socket, self.phase = await self.http.ws_connect(self.url + path), None
        self._reader = asyncio.create_task(self._read(self.socket))
        await self.until(lambda: self.phase)
        return self

    async def join(self, code, name=""):
        """Return the status and the text of the answer to the form."""
        async with self.http.post(f"{self.url}/join", data={"code": code, "name": name}) as answer:
            return answer.status, await answer.text()

    async def page(self, path="/", form=None):
        """Return a page's text. With a form, post that."""
        method = "GET" if form is None else "POST"
        async with self.http.request(method, self.url + path, data=form) as answer:
            return await answer.text()

    async def write(self, key, text):
        """Fill in the field whose key starts so."""
        field = await self.until(lambda: re.search(f'data-field="({key}[^"]*)"', self.text))
        await self.send("write", key=field[1], text=text)

    async def shows(self, text):
        await self.until(lambda: text in self.text)

    async def send(self, do, **fields):
        await self.socket.send_json({"do": do, "at": time.monotonic() * 1000, **fields})

    async def choose(self, *keys):
        for key in keys:
            await self.until(lambda key=key: f'"key": "{key}"' in self.text)
            await self.send("choose", key=key)

    @property
    def text(self):
        return "".join(html for name, html in self.regions.items() if name != "pictures")

    async def until(self, found):
        async with asyncio.timeout(PATIENCE_S):
            while not (result := found()):
                if self._reader.done():
                    raise ConnectionError("the socket has closed")
                self._changed.clear()
                await self._changed.wait()
        return result

    async def closed(self):
        async with asyncio.timeout(PATIENCE_S):
            await self._reader

    async def invitation(self, digits=6):
        """On the host's page of phones, return their address and the code."""
        pattern = rf'<b>([\w.:]+)</b>.*?class="code">(\d{{{digits}}})<'
        address, code = (await self.until(lambda: re.search(pattern, self.text))).groups()
        return f"http://{address}", code

    async def _read(self, socket):
        try:
            with contextlib.suppress(ConnectionError):
                async for message in socket:
                    if message.type is not aiohttp.WSMsgType.TEXT:
                        break
                    self.heard.append(message.data)
                    said = json.loads(message.data)
                    if said.get("ping"):
                        await self.send("pong")
                    if "regions" not in said:
                        continue
                    self.regions |= said["regions"]
                    self.drawn_at |= dict.fromkeys(said["regions"], time.monotonic())
                    self.phase, self.deal = said["phase"], said["deal"]
                    self._changed.set()
        finally:
            self._changed.set()


@contextlib.asynccontextmanager
async def with_phones(url, *names):
    """Yield the screen of a table with `--phones 127.0.0.1`, and a seated phone for each name."""
    async with contextlib.AsyncExitStack() as stack:
        host = await (await stack.enter_async_context(Wire(url))).connect()
        await host.choose("phones")
        host.address, host.code = await host.invitation()
        await host.choose("back")
        phones = [await stack.enter_async_context(Wire(host.address)) for _ in names]
        for phone, name in zip(phones, names, strict=True):
            assert (await phone.join(host.code, name))[0] == 200
            await phone.connect("/phone/live")
        yield host, *phones
