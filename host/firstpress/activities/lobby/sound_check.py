"""The page on which a table gets ready to hear calls, and tries it with one word."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from firstpress.activities.lobby.pages import STYLES
from firstpress.cards.deck import Deck
from firstpress.claims.heard_call import BEGIN_NS
from firstpress.settings import CALL_LANGUAGES, Spoken
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.activity import Context
from firstpress.table.hearing import Heard, Hearing, Listen, LoadModel
from firstpress.table.menu import Field, Item, Menu
from firstpress.table.seats import Viewer
from firstpress.units import MS
from firstpress.words import LANGUAGES, N_, _

_PASSING_NS = 1500 * MS  # Whoever only steps past this way to claim starts no download.
_SIDES = (N_("either side"), N_("the first side"), N_("the second side"))


class Check(NamedTuple):
    symbol: str  # that is asked for
    heard: Heard | None  # the latest that was not silence
    spoken: Spoken


class SoundCheck:
    def __init__(self, table: Context) -> None:
        self._table = table
        self._hears = table.settings.style == "hear"
        self.opens_ns: int | None = None
        self._turn = 0
        self._asked: Listen | None = None
        self._heard: Heard | None = None
        self._spoken_ns = 0

    def is_due(self, *, elsewhere: bool) -> bool:
        """Tell whether the page opens now, since the table has just chosen to listen."""
        hears, now_ns = self._table.settings.style == "hear", self._table.now_ns
        if hears != self._hears:
            self._hears, self.opens_ns = hears, now_ns + _PASSING_NS if hears else None
        if self.opens_ns is None or (now_ns < self.opens_ns and not elsewhere):
            return False
        self.opens_ns = None
        self._table.emit(LoadModel())
        return not elsewhere

    def begin(self) -> None:
        self.opens_ns = None
        self._table.emit(LoadModel())
        self._ask(self._turn)

    def listen(self) -> None:
        table, heard = self._table, self._heard
        if not table.supply(Hearing).ready:
            self._asked = None
        elif not (self._asked or (heard and heard.symbol == self._symbol)):
            cards = table.supply(Deck).cards
            others = sorted({*cards[0], *cards[1]} - {self._symbol})
            self._asked = Listen(table.now_ns, self._spoken_ns, (self._symbol,), (*others,))
            table.emit(self._asked)

    def take(self, heard: Heard) -> bool:
        if heard.listen != self._asked:
            return False
        # If it can't listen, it would say so again at once.
        if heard.answer != "deaf" or self._table.now_ns > heard.listen.at_ns + BEGIN_NS // 2:
            self._asked = None
        if heard.answer == "silence" and not (self._heard and self._heard.answer == "deaf"):
            return False
        self._heard = None if heard.answer == "silence" else heard
        self._spoken_ns = self._table.now_ns
        return True

    def view(self) -> Check:
        return Check(self._symbol, self._heard, self._spoken)

    def menu(self, viewer: Viewer, close: Callable[[], object]) -> Menu:
        table, spoken = self._table, self._spoken
        language = replace(spoken, language=items.next_of(CALL_LANGUAGES, spoken.language))
        name = LANGUAGES.get(spoken.language, spoken.language)
        ways = [items.option("spoken", _("Calls are in"), partial(self._speak, language), name)]
        if table.supply(Deck).paired:
            side = partial(self._speak, replace(spoken, side=items.next_of((0, 1, 2), spoken.side)))
            ways.append(items.option("side", _("Players say"), side, _(_SIDES[spoken.side])))
        model = table.supply(Hearing).model
        if model == "failed":
            ways.append(Item("retry", _("Try again"), partial(table.emit, LoadModel())))
        elif model == "ready":
            ways.append(Item("word", _("Another word"), partial(self._ask, self._turn + 1)))
        folder = table.settings.model_folder
        field = Field("folder", _("Or from this folder"), folder, self._use_folder, confirmed=True)
        offered = viewer.role == "screen" and bool(model != "ready" or folder)
        rows = {"instead": self._other_styles(close), "ways": [*ways, items.done(close)]}
        return Menu(rows, (field,) if offered else (), main="back")

    def _other_styles(self, close: Callable[[], object]) -> list[Item]:
        """Return the other ways to claim, if the table can't listen."""

        def change_to(style: str) -> None:
            self._table.send(m.Set("style", style))
            close()

        hearing = self._table.supply(Hearing)
        if hearing.microphone in ("open", "closed") and hearing.model != "failed":
            return []
        return [
            Item(f"style:{style}", _(label), partial(change_to, style))
            for style, label in STYLES.items()
            if style != "hear"
        ]

    @property
    def _symbol(self) -> str:
        card = self._table.supply(Deck).cards[0]
        return card[self._turn % len(card)]

    @property
    def _spoken(self) -> Spoken:
        return self._table.settings.spoken_with(self._table.supply(Deck))

    def _ask(self, turn: int) -> None:
        self._turn, self._asked, self._heard, self._spoken_ns = turn, None, None, self._table.now_ns

    def _speak(self, spoken: Spoken) -> None:
        table = self._table
        table.send(m.Set("spoken", table.settings.spoken | {table.supply(Deck).digest: spoken}))
        self._ask(self._turn)

    def _use_folder(self, text: str) -> None:
        # Windows puts quotes around a path that is copied.
        self._table.send(m.Set("model_folder", text.strip().strip('"')))
        self._table.emit(LoadModel())
