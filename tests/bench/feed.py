"""Another program that follows the table, in a process of its own."""

import contextlib
from multiprocessing import get_context

from firstpress.pads.scheduler import host_ns
from tests.web.api.following import events, stream


def _follow(url, pipe):
    with stream(url) as lines:
        for event in events(lines):
            if event["type"] == "state" or event.get("corrected") is False:
                pipe.send(host_ns())


@contextlib.contextmanager
def verdicts_heard(url):
    """Yield a list, which in the end has the host time at which each new verdict was read."""
    spawn, heard = get_context("spawn"), []
    own, other = spawn.Pipe(duplex=False)
    reader = spawn.Process(target=_follow, args=(url, other))
    reader.start()
    try:
        own.recv()
        yield heard
        while own.poll():
            heard.append(own.recv())
    finally:
        reader.kill()
        reader.join()
