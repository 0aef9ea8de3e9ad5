"""A class of made-up pupils, who walk to virtual pads and play, in simulated time."""

from itertools import product
from random import Random

from firstpress.activities.classroom import Enter
from firstpress.activities.lobby import Start
from firstpress.activities.register.competition import Competition
from firstpress.activities.register.plan import Plan
from firstpress.bots import Bot, Speed
from firstpress.table.events import Redraw
from firstpress.table.seats import REFEREE
from firstpress.units import SECOND
from tests.rigs import SimulatedTable

WALK_S = (8, 35)  # each pupil's time to reach the pad, so that a heat waits for its slowest
FIND_S = (5, 14)  # each pupil's median time to find a match
SLIPS = (0.05, 0.25)

_FIRST = (
    "Aino Eino Leo Sofia Väinö Ellen Onni Aleksandra Noah Fatima Elias Linnea Hugo Ilmari Mei Omar"
    " Helmi Jean-Baptiste Kerttu Luka Nea Otso Pihla Rasmus Siiri Toivo Ukko Vilma"
)
_LAST = "Esimerkki Malli Näyte Koe Sample Test Dummy Placeholder"


def names(count):
    return tuple(f"{a} {b}" for b, a in product(_LAST.split(), _FIRST.split()))[:count]


class School(SimulatedTable):
    def __init__(self, pads=4, seed=1, **more):
        super().__init__(pads, seed, game=None, **more)
        self._rng, self._speeds, self._players = Random(seed), {}, []
        self.station.listen(Redraw, self._show)

    def enter(self, pupils, draw=True, **plan):
        self.station.send(Start("class"))
        self.station.send(Enter(Competition("5B", names(pupils), (*range(pupils),), Plan(**plan))))
        if draw:
            self.choose("draw")
        return self

    @property
    def own(self):
        return self.whole["classroom"]

    @property
    def schedule(self):
        return self.own.schedule

    @property
    def competition(self):
        return self.schedule.competition

    def call_up(self):
        """The next heat's pupils go to their pads and press, and will play by themselves."""
        rng, self._players = self._rng, []
        for seat, pupil in self.schedule.seating(self.schedule.upcoming[0]).items():
            speed = self._speeds.setdefault(pupil, Speed(rng.uniform(*FIND_S), rng.uniform(*SLIPS)))
            pad = self.pads[seat]
            self._players.append(Bot(pad.uid, speed, pad.press, self.time, rng))
            self.press(seat, 0, int(rng.uniform(*WALK_S) * SECOND))
        self._run_until(lambda view: view["play"])

    def play_on(self):
        self._run_until(lambda view: not view["play"])
        self._players = []

    def play_out(self):
        """Return the seconds that the rest of the competition takes."""
        began_ns = self.time.now_ns()
        while self.own.page == "next":
            self.call_up()
            self.play_on()
        return (self.time.now_ns() - began_ns) / SECOND

    def _run_until(self, seen):
        assert self.time.run(900 * SECOND, lambda: seen(self._shown))

    def _show(self, _redraw):
        self._shown = self.station.view(REFEREE)
        for each in self._players:
            each.see(self._shown)
