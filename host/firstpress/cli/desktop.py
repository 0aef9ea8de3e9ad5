"""The double-click of the download: `firstpress run`, for somebody who has no terminal.

It imports the rest late, so that it can also show why that fails to load.
"""

import sys
import threading
import time
import traceback
import webbrowser
from http.server import BaseHTTPRequestHandler, HTTPServer

from firstpress.errors import Refusal
from firstpress.words import _

_TRIES = 60  # half a second apart, while a table that was started a moment ago comes up
_SHOWN_S = 120


def main() -> int:
    try:
        _open_a_table()
    except Exception as error:
        why = str(error) if isinstance(error, Refusal) else traceback.format_exc()
        _show(_("First Press could not start.") + f"\n\n{why}\n")
        return 1
    return 0


def _open_a_table() -> None:
    from firstpress.system.catalogues import speak

    speak()
    from firstpress.cli import arguments, run
    from firstpress.records.journal.lock import Running

    args = arguments.parse(["run", *sys.argv[1:]])
    for left in reversed(range(_TRIES)):
        try:
            run.main(args, any_port=True)
            return
        except Running as running:
            if running.address:
                print(_("First Press is at %(url)s", url=running.address))
                run.browse(args, running.address)
                return
            if not left:
                raise
            time.sleep(0.5)


def _show(text: str) -> None:
    """Show a text in a browser. It is served, since a sandboxed one can't open temporary files."""
    print(text, file=sys.stderr)
    shown = threading.Event()

    class Page(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode(errors="replace"))
            shown.set()

    if "--no-browser" not in sys.argv:
        with HTTPServer(("127.0.0.1", 0), Page) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            if webbrowser.open(f"http://127.0.0.1:{server.server_port}/"):
                shown.wait(_SHOWN_S)
            server.shutdown()


if __name__ == "__main__":
    sys.exit(main())
