"""The listener's own process: `python -m firstpress.hearing.worker LANGUAGE FOLDER`.

It reads `messages` on its standard input, answers on its output, and ends when its input does.
If the model must be downloaded, it says that it is off, and waits for an empty line.
"""

import os
import signal
import sys
import threading
from queue import SimpleQueue

from msgspec import json

from firstpress.errors import Refusal
from firstpress.hearing.loading import load_judge
from firstpress.hearing.messages import Reply, Request, Sound, State
from firstpress.hearing.names import question_of
from firstpress.system.catalogues import speak


def _say(message: Reply | State) -> None:
    sys.stdout.buffer.write(json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


def _report_download(percent: int) -> None:
    if percent == 0:  # It waits for the empty line that says that a microphone works.
        _say(State("off"))
        if not sys.stdin.buffer.readline():
            sys.exit()
    _say(State("downloading", percent) if percent < 100 else State("loading"))


def _read(inbox: SimpleQueue[Sound | Request]) -> None:
    try:
        for line in sys.stdin.buffer:
            inbox.put(json.decode(line, type=Sound | Request))
    finally:
        os._exit(0)


def main(language: str, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the table.
    if sys.platform != "win32":
        os.nice(5)
    speak(language)
    try:
        judge = load_judge(folder, _report_download)
    except Refusal as refusal:
        _say(State("failed", fault=str(refusal)))
        return
    from firstpress.hearing.listener import Listener

    listener, inbox = Listener(judge.judge), SimpleQueue[Sound | Request]()
    # Not before now: on Windows, a thread that waits on the input can hang the loading of a DLL.
    threading.Thread(target=_read, args=(inbox,), daemon=True).start()
    _say(State("ready"))
    while True:
        if isinstance(message := inbox.get(), Sound):
            listener.take(message)
        elif question := question_of(message):
            listener.take(question)
            judge.prepare(question.names, question.language)  # while the player speaks
        else:
            _say(Reply(message.number, "deaf"))
        if inbox.empty() and (reply := listener.reply()):
            _say(reply)


if __name__ == "__main__":
    main(*sys.argv[1:])
