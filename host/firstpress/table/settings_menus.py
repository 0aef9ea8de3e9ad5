"""The menus in which a table sets itself up."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import asdict, replace

from firstpress import words
from firstpress.cards import sides
from firstpress.cards.deck import BUILT_IN
from firstpress.table import items
from firstpress.table import messages as m
from firstpress.table.menu import Field, Item, Menu
from firstpress.table.room import Room
from firstpress.table.seats import MASCOTS, Seat
from firstpress.words import N_, _, pgettext

_POINT_LABELS = {
    "tower_card": N_("Tower: each card won"),
    "tower_winner": N_("Tower: the winner"),
    "well_first": N_("Well: first out"),
    "well_last": N_("Well: the last"),
    "hot_potato_round_lost": N_("Hot Potato: each round lost"),
    "catch_them_all_card": N_("Catch Them All: each card"),
    "poisoned_gift_first": N_("Poisoned Gift: smallest pile"),
    "poisoned_gift_second": N_("Poisoned Gift: second smallest"),
}
_HEAD_STARTS_S = (0, 2, 4, 6, 10)

_ON_OFF = {True: N_("on"), False: N_("off")}
_OPTIONS: dict[str, tuple[str, Mapping[Any, str] | Sequence[int]]] = {
    "style": (
        N_("Claims"),
        {
            "point": N_("point at it"),
            "referee": N_("call, with a referee"),
            "call": N_("call, no referee"),
        },
    ),
    "pace": (N_("Pace"), {"normal": N_("normal"), "slow": N_("slow"), "fast": N_("fast")}),
    "cards": (N_("Cards in a game"), (0, 30, 20, 12)),
    "minutes": (N_("Minutes a game"), (0, 1, 2, 3, 5)),
    "pauses": (N_("Pause after a miss"), _ON_OFF),
    "too_close": (N_("Too close to call"), {"duel": N_("duel"), "estimate": N_("best estimate")}),
    "explain": (N_("Explain each game"), _ON_OFF),
    "potato_rounds": (N_("Hot Potato rounds"), (5, 6, 8, 10, 13, 18, 27)),
    "series_wins": (N_("Wins for a series"), (2, 3, 4, 5, 7)),
    "tournament_games": (N_("Games in a tournament"), (3, 5, 7, 10)),
    "rearm_seconds": (N_("Buzzers re-arm after (s)"), (1, 2, 3, 5, 10, 20)),
}
_ZERO_MEANS = {"cards": N_("all"), "minutes": N_("no limit")}
_DECKS = {"classic": N_("classic"), "easy": N_("easy"), None: N_("your own")}


def _done(back_to: Literal["settings"] | None = None) -> Item:
    return Item("back", _("Done"), m.Open(back_to))


def sound(room: Room) -> Item:
    on = room.settings.sound
    return Item("sound", _("Sound"), m.Set("sound", not on), _(_ON_OFF[on]))


def _settings(room: Room) -> Menu:
    options = []
    for name, (label, values) in _OPTIONS.items():
        value = getattr(room.settings, name)
        text = (
            _(values[value]) if isinstance(values, Mapping) else str(value or _(_ZERO_MEANS[name]))
        )
        options.append(Item(name, _(label), m.Set(name, items.next_of(list(values), value)), text))
    deck = next((key for key, built in BUILT_IN.items() if built() == room.deck), None)
    other = items.next_of(list(BUILT_IN), deck)
    options.append(Item("deck", _("Deck"), m.UseDeck(BUILT_IN[other](), other), _(_DECKS[deck])))
    spoken = words.language()
    language = m.Set("language", items.next_of(list(words.LANGUAGES), spoken))
    options[:0] = [Item("language", _("Language"), language, words.LANGUAGES[spoken]), sound(room)]
    young = deck == "easy" and room.settings.pace == "slow"
    more = [
        Item("children", _("Young children"), m.SuitChildren(not young), _(_ON_OFF[young])),
        Item("points", _("Points table"), m.Open("points")),
        Item("names", _("Symbol names"), m.Open("names")),
        _done(),
    ]
    return Menu("settings", [*items.in_rows(options, 4), more])


def _handicaps(room: Room) -> Menu:
    def row(number: int, seat: Seat) -> list[Item]:
        seconds, gentle = seat.head_start_s, seat.gentle
        longer = m.Handicap(number, items.next_of(_HEAD_STARTS_S, seconds), gentle)
        other = m.Handicap(number, seconds, not gentle)
        return [
            Item(
                f"head-start:{number}",
                _("Head start"),
                longer,
                f"{seconds} s" if seconds else pgettext("head start", "none"),
            ),
            Item(
                f"gentle:{number}",
                _("Pauses"),
                other,
                pgettext("pauses", "gentle") if gentle else pgettext("pauses", "normal"),
            ),
        ]

    rows = [row(*each) for each in room.seats.in_order().items()]
    names = tuple(
        Field(f"name:{n}", MASCOTS[n].name, seat.label) for n, seat in room.seats.in_order().items()
    )
    return Menu("handicaps", [*rows, [_done()]], names)


def _phones(room: Room) -> Menu:
    on = bool(room.invitation.addresses)
    row = [
        Item("phones", _("Phones"), m.Phones("off" if on else "on"), _(_ON_OFF[on])),
        Item(
            "lock",
            _("Lobby"),
            m.Lock(not room.locked),
            pgettext("lobby", "locked") if room.locked else pgettext("lobby", "open"),
        ),
        *[Item("remote", _("Referee's remote"), m.Phones("referee"))] * on,
        _done(),
    ]
    # This page opens over a paused game too.
    removals = [
        replace(items.removal(seat), question=items.leaving_question(seat))
        for seat in room.seats.in_order().values()
    ]
    return Menu("phones", [row, removals])


def _points(room: Room) -> Menu:
    values = asdict(room.settings.points)
    fields = tuple(
        Field(f"points:{key}", _(_POINT_LABELS[key]), value) for key, value in values.items()
    )
    rows = items.in_rows([item for field in fields for item in items.steppers(field)], 4)
    return Menu("points", [*rows, [_done("settings")]], fields)


def _names(room: Room) -> Menu:
    fields = tuple(
        Field(f"names:{symbol}", sides.spoken(symbol), ", ".join(room.settings.other_names(symbol)))
        for symbol in room.deck.symbols
    )
    return Menu("names", [[_done("settings")]], fields)


PAGES = {
    "settings": _settings,
    "handicaps": _handicaps,
    "phones": _phones,
    "points": _points,
    "names": _names,
}
