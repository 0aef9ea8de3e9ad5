"""The names that count for the symbols of a call."""

from collections.abc import Sequence

from firstpress.cards.sides import look, sides, wording
from firstpress.cards.symbols import PICTURES
from firstpress.files.catalogues import catalogue
from firstpress.hearing.messages import Names
from firstpress.hearing.spellings import plain
from firstpress.settings import Settings, Spoken

_BY_LOOK = {look(name): name for name in PICTURES}


def names_of(symbol: str, settings: Settings, spoken: Spoken) -> tuple[str, ...]:
    """A symbol has none if it is an emoji that nobody has named."""
    words, both = catalogue(spoken.language), sides(symbol)
    names = list(settings.names.get(symbol, ()))
    for side in both[spoken.side - 1 : spoken.side] or both:
        if picture := _BY_LOOK.get(look(side)):
            names += [words.pgettext("symbol", picture), *settings.other_names(picture, words)]
        else:
            names.append(wording(side))
    return tuple(dict.fromkeys(filter(plain, names)))


def of_call(
    matches: Sequence[str], others: Sequence[str], settings: Settings, spoken: Spoken
) -> Names:
    """A name that a match shares with another symbol is the match's."""
    right = {symbol: names_of(symbol, settings, spoken) for symbol in matches}
    taken = {name.casefold() for names in right.values() for name in names}
    return right | {
        symbol: tuple(n for n in names_of(symbol, settings, spoken) if n.casefold() not in taken)
        for symbol in others
    }


def of_list(among: Sequence[str], spoken: Spoken) -> Names:
    """A built-in symbol's name brings its other names, unless they are in the list themselves."""
    built_in = (names_of(symbol, Settings(), spoken) for symbol in PICTURES)
    others = {plain(name): rest for name, *rest in built_in}
    listed = {plain(name).casefold() for name in among}
    return {
        name: (name, *(n for n in others.get(plain(name).casefold(), ()) if plain(n) not in listed))
        for name in among
    }
