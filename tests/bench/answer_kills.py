"""Kills the real command while phones send written answers, and counts them after each resume."""

import asyncio
import contextlib
import json
import re
import subprocess
import tempfile
from pathlib import Path
from random import Random

from firstpress.games.quiz.questions import Question, QuestionSet
from firstpress.stored.quizzes import QuizShelf
from tests.command import FIRSTPRESS, address_in, run_table
from tests.web.phone import Wire

_FIELD = re.compile(r'data-field="(answer:[^"]+)"')


def _stock(folder, kills):
    questions = tuple(Question(f"Word {n}?", "right", kind="written") for n in range(kills + 1))
    library = QuizShelf(folder)
    library.use(library.save(QuestionSet("Words", questions)))
    (folder / "settings.json").write_text(json.dumps({"quiz": {"write_seconds": 600}}))


def _answered(screen):
    found = re.search(r"(\d+) of \d+ have answered", screen.text)
    return int(found[1]) if found else 0


async def _answer(phone, number, after_s):
    """A phone may still show the field of the question before."""
    with contextlib.suppress(ConnectionError):
        await phone.shows(f'data-field="answer:{number}:')
        key = _FIELD.search(phone.text)[1]
        await asyncio.sleep(after_s)
        await phone.send("write", key=key, text="right")


async def _seat(stack, screen, count):
    await screen.choose("start:quiz")
    address, code = await screen.invitation()
    phones = [await stack.enter_async_context(Wire(address)) for _ in range(count)]
    for number, phone in enumerate(phones):
        assert (await phone.join(code, f"Player{number}"))[0] == 200
        await phone.connect("/phone/live")
    await screen.choose("begin")
    return phones


async def _resume(screen, phones):
    """Return how many answers the screen has, and which phones have their own back."""
    await screen.choose("resume")
    address, _code = await screen.invitation()
    for phone in phones:
        phone.url = phone.http.headers["Origin"] = address
        await phone.connect("/phone/live")
    await screen.choose("go")
    await screen.until(lambda: "have answered" in screen.text)
    for phone in phones:
        await phone.until(lambda it=phone: _FIELD.search(it.text))
    return _answered(screen), _acknowledged(phones)


def _acknowledged(phones):
    return {phone for phone in phones if 'value="right"' in phone.text}


async def _next_question(screen):
    await screen.choose("stop", "reveal")
    await screen.until(lambda: "had it" in screen.text)
    await screen.choose("next")


async def _lives(folder, kills, count):
    rng, phones, shown, told, lost, in_all = Random(1), [], 0, set(), 0, 0
    command = [*FIRSTPRESS, *map(str, run_table(folder)), "--phones", "127.0.0.1"]
    async with contextlib.AsyncExitStack() as stack:
        for life in range(kills + 1):
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:  # noqa: ASYNC220
                try:
                    url = address_in(host.stdout.readline())
                    screen = await (await stack.enter_async_context(Wire(url))).connect()
                    if phones:
                        kept, own = await _resume(screen, phones)
                        lost += max(shown - kept, len(told - own), 0)
                        await _next_question(screen)
                    else:
                        phones = await _seat(stack, screen, count)
                    if life == kills:
                        break
                    await screen.choose("arm")
                    await screen.until(lambda it=screen: "have answered" in it.text)
                    tasks = [
                        asyncio.create_task(_answer(it, life + 1, rng.uniform(0, 0.2)))
                        for it in phones
                    ]
                    # Half of the kills come as the screen says that all have answered.
                    wanted = rng.choice([count, rng.randint(1, count)])
                    await screen.until(lambda it=screen, least=wanted: _answered(it) >= least)
                finally:
                    host.kill()
            await asyncio.gather(*tasks, screen.closed(), *(phone.closed() for phone in phones))
            shown, told = _answered(screen), _acknowledged(phones)
            in_all += shown
    return {"kills": kills, "phones": count, "answers_shown": in_all, "lost": lost}


def measure(kills, phones=28):
    with tempfile.TemporaryDirectory() as folder:
        _stock(Path(folder), kills)
        return {"kind": "measured", **asyncio.run(_lives(Path(folder), kills, phones))}
