"""What a full journal costs, against one of ten games, and what an export costs the loop."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from firstpress.cards.deck import classic
from firstpress.records.journal.store import Journal
from firstpress.records.journal.tables import FILE_NAME
from firstpress.settings import Settings
from firstpress.simulation.table import Simulation
from tests.command import serving
from tests.records.journal.database import script

FEW = 10
PAGES = {"page": "/history", "replay": "/history?game=5&step=3", "bests": "/history/bests"}


def fill(folder, games):
    """Store a Tower of 16 cards, and copy it for five classes of 30 pupils."""
    simulation = Simulation(classic(), 1, Settings(explain=False, cards=16))
    simulation.station.add_bots(4)
    simulation.play("tower")
    with closing(Journal(folder)) as journal:
        journal.append(*simulation.commits)
    copying = f"""
        PRAGMA journal_mode = OFF;
        WITH RECURSIVE n(i) AS (VALUES (2) UNION ALL SELECT i + 1 FROM n WHERE i < {games})
        INSERT INTO games
            SELECT i, game, started_utc, 0, i, 'class ' || (i % 5), state, '', '', NULL
            FROM n, games WHERE id = 1;
        INSERT INTO records SELECT NULL, games.id, kind, player_id, body
            FROM games, records WHERE games.id > 1 AND game_id = 1 ORDER BY games.id, records.id;
        INSERT INTO players SELECT id, rank, (id / 5 + seat) % 30, seat,
            'Pupil ' || ((id / 5 + seat) % 30), NULL,
            place, count, rights, misses, timed, best_ns, mean_ns, team, team_name
            FROM games, players WHERE id > 1 AND game_id = 1 ORDER BY id, rank;
        PRAGMA journal_mode = WAL;
    """
    script(folder, copying)


def get_ms(url, path, status=200):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=300)) as http:
        started = time.perf_counter()
        http.request("GET", path)
        answer = http.getresponse()
        answer.read()
        assert answer.status == status, (path, answer.status)
        return 1000 * (time.perf_counter() - started)


@contextmanager
def starting(folder, times_ms):
    started = time.perf_counter()
    with serving(folder) as url:
        get_ms(url, "/")
        times_ms.append(1000 * (time.perf_counter() - started))
        yield url


def compared(few, many):
    few, many = median(few), median(many)
    return {"with_ten_ms": few, "with_all_ms": many, "ratio": many / few}


def loop_answers(url, goes_on):
    """A path that doesn't exist is answered by the loop alone."""
    times = []
    while goes_on() or len(times) < 100:
        times.append(get_ms(url, "/nothing", 404))
        time.sleep(0.01)
    return {"median_ms": median(times), "p99_ms": quantiles(times, n=100)[-1]}


def measure(games):
    with tempfile.TemporaryDirectory() as root:
        small, large, starts = Path(root, "small"), Path(root, "large"), ([], [])
        fill(small, FEW)
        fill(large, games)
        result = {"kind": "measured", "games": games}
        result["mb"] = (large / FILE_NAME).stat().st_size / 1e6
        for _ in range(2):
            for folder, times in zip((small, large), starts, strict=True):
                with starting(folder, times):
                    pass
        with starting(small, starts[0]) as few, starting(large, starts[1]) as many:
            result["start"] = compared(*starts)
            for name, path in PAGES.items():
                pairs = [(get_ms(few, path), get_ms(many, path)) for _ in range(21)]
                result[name] = compared(*zip(*pairs, strict=True))
            result["loop_idle"] = loop_answers(many, lambda: False)
            with ThreadPoolExecutor(1) as thread:
                export = thread.submit(get_ms, many, "/history/export.xlsx")
                result["loop_while_exporting"] = loop_answers(many, lambda: not export.done())
                result["xlsx_seconds"] = export.result() / 1000
    return result | {"within_twice": max(result["start"]["ratio"], result["page"]["ratio"]) <= 2}
