"""Kills the real command at random moments of a tournament, and checks what each resume shows."""

import asyncio
import contextlib
import json
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from tests.command import HURRIED, address_in, run_table
from tests.records.journal.database import query
from tests.web.phone import Wire

_OTHER_CARD = {"Tower": 1, "Well": 1, "Poisoned Gift": 2, "Hot Potato": 2}


class Player:
    """Taps for seat 1, and remembers all that the screen has shown as done."""

    def __init__(self):
        self.shown = []  # each table of face-up cards, and each scoreboard
        self.may_have_moved = False  # since the last of those
        self.moves = 0

    def look(self, screen):
        if screen.phase == "over":
            return tuple(re.findall(r"<td[^>]*>(.*?)</td>", screen.text))
        title = re.search("<h1>(.*?)</h1>", screen.regions["banner"])[1]
        cards = re.findall(r'data-spot="(\d+)" data-card="(\d+)"', screen.text)
        return title, tuple(cards), tuple(re.findall(r'class="cards"[^>]*>(\d+)', screen.text))

    async def step(self, screen):
        """Act on what is shown, and wait for the next table or scoreboard."""
        phase, deal = screen.phase, screen.deal
        if phase == "over":
            self.may_have_moved = True
            await screen.choose(re.search(r'"key": "(next:[\w-]+|again|go)"', screen.text)[1])
        else:
            await screen.send("painted", deal=deal)
            await asyncio.sleep(0.17)
            title, cards, _ = self.shown[-1]
            symbols = {
                spot: set(re.findall(r'data-symbol="(\w+)"', screen.regions[f"spot-{spot}"]))
                for spot, _ in cards
            }
            pointed = cards[0][0]
            other = str(_OTHER_CARD.get(title, cards[1][0]))
            [symbol] = symbols[pointed] & symbols[other]
            self.may_have_moved = True
            await screen.send("tap", spot=int(other), card=int(dict(cards)[other]), symbol=symbol)
        await screen.until(
            lambda: (
                screen.phase in ("open", "over") and (screen.phase, screen.deal) != (phase, deal)
            )
        )
        self.moves += phase == "open"
        self.see(screen)

    def see(self, screen):
        self.shown.append(self.look(screen))
        self.may_have_moved = False

    async def resume(self, screen):
        """Return how the table came back."""
        if screen.phase != "resume":
            # Only a tournament that has ended, or was being ended, may be gone.
            assert not self.shown or self.may_have_moved or self.ended, "nothing was offered"
            self.shown.clear()
            await screen.choose("join")
            await screen.send("key", code="KeyS")
            await screen.until(lambda: "leave:2" in screen.text)
            await screen.choose("dobble", "start:tournament")
            how = "afresh"
        else:
            await screen.choose("resume")
            await screen.until(lambda: screen.phase in ("paused", "over"))
            if screen.phase == "paused":
                assert "tap or click" in screen.text
                assert 'data-code="KeyS"' in screen.text
                await screen.choose("go")
            how = "resumed"
        await screen.until(lambda: screen.phase in ("open", "over"))
        now = self.look(screen)
        if self.shown and now != self.shown[-1]:
            assert self.may_have_moved, "the table has changed by itself"
            assert now not in self.shown[-8:], "a move that was shown as done is lost"
            how = "resumed, with a move that was not yet shown"
        self.see(screen)
        return how

    @property
    def ended(self):
        return len(self.shown[-1]) == 12  # two seats' five games and total


async def _live_and_die(folder, player, rng):
    command = [*HURRIED, *run_table(folder)]
    host = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)  # noqa: ASYNC220
    how = "killed while starting"
    try:
        if rng.random() < 0.1:
            await asyncio.sleep(rng.uniform(0.1, 0.7))
            return how
        async with Wire(address_in(host.stdout.readline())) as screen:
            how = await player.resume(await screen.connect())
            # Half of the kills aim at the few milliseconds of a commit.
            if rng.random() < 0.5:
                asyncio.get_running_loop().call_later(rng.uniform(0, 0.9), host.kill)
            else:
                asyncio.get_running_loop().call_later(0.188 + rng.uniform(0, 0.012), host.kill)
            with contextlib.suppress(ConnectionError):
                while True:
                    await player.step(screen)
    finally:
        host.kill()
        host.communicate()
    return how


def measure(kills):
    player, rng = Player(), Random(1)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.json").write_text(json.dumps({"explain": False, "cards": 9}))
        hows = Counter(asyncio.run(_live_and_die(folder, player, rng)) for _ in range(kills))
        assert query(folder, "PRAGMA integrity_check") == [("ok",)]
        [(ruled,)] = query(folder, "SELECT count(*) FROM records WHERE kind = 'ruled'")
    assert ruled >= player.moves
    return {
        "kind": "measured",
        "kills": kills,
        "moves_shown": player.moves,
        "moves_kept": ruled,
        **hows,
    }
