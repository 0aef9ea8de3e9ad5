"""The listener's own process.

It is sent the model's folder and then `messages`, and ends when the table does. If the model must
be downloaded, it says that it is off, and waits to be told to begin.
"""

import os
import signal
import sys
import threading
from functools import partial
from queue import SimpleQueue

from firstpress.errors import Refusal
from firstpress.hearing.loading import load_judge
from firstpress.hearing.messages import Reply, Request, Sound, State
from firstpress.hearing.names import expected_call
from firstpress.system.children import Parent


def _report_download(table: Parent, percent: int) -> None:
    if percent == 0:
        table.send(State("off"))
        if not table.has_more():
            sys.exit()
        table.receive()  # which says that a microphone works
    table.send(State("downloading", percent) if percent < 100 else State("loading"))


def _read(table: Parent, inbox: SimpleQueue[Sound | Request]) -> None:
    try:
        while table.has_more():
            inbox.put(table.receive())
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the table.
    if sys.platform != "win32":
        os.nice(5)
    table = Parent()
    try:
        judge = load_judge(table.receive(), partial(_report_download, table))
    except Refusal as refusal:
        table.send(State("failed", fault=str(refusal)))
        return
    from firstpress.hearing.listener import Listener

    listener, inbox = Listener(judge.judge), SimpleQueue[Sound | Request]()
    # Not before now: on Windows, a thread that waits on the input can hang the loading of a DLL.
    threading.Thread(target=_read, args=(table, inbox), daemon=True).start()
    table.send(State("ready"))
    while True:
        if isinstance(message := inbox.get(), Sound):
            listener.take(message)
        elif expected := expected_call(message):
            listener.take(expected)
            judge.prepare(expected.names, expected.language)  # while the player speaks
        else:
            table.send(Reply(message.number, "deaf"))
        if inbox.empty() and (reply := listener.reply()):
            table.send(reply)


if __name__ == "__main__":
    main()
