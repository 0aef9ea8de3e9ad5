from itertools import combinations

import pytest

from firstpress.cards.checking import checked
from firstpress.cards.deck import classic
from firstpress.errors import Refusal

FANO = ["a b c", "a d e", "a f g", "b d f", "b e g", "c d g", "c e f"]


def fault(*lines):
    with pytest.raises(Refusal) as refusal:
        checked([tuple(line.split()) for line in lines])
    return str(refusal.value)


def test_the_classic_deck_has_55_cards_of_8_from_57_symbols():
    deck = classic()
    assert (len(deck.cards), len(deck.symbols)) == (55, 57)
    assert {len(set(card)) for card in deck.cards} == {8}
    assert {len(set(a) & set(b)) for a, b in combinations(deck.cards, 2)} == {1}


def test_a_misspelt_symbol_is_traced_to_its_card():
    assert fault(*FANO[:2], "a f gg", *FANO[3:]) == (
        "card 3 shares no symbol with cards 5 and 6 (no other card has 'gg')"
    )


def test_cards_that_share_too_much_are_named_with_the_symbols():
    assert fault(*FANO, "c b a") == "card 8 shares 'a', 'b' and 'c' with card 1"


def test_a_repeated_symbol_and_a_short_card_are_named():
    assert fault("a b c", "a d d", "a e").split("; ") == [
        "card 2 has 'd' more than once",
        "card 3 has 2 symbols, not 3: 'a' and 'e'",
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "at least 2 cards"),
        (["a b"], "at least 2 cards"),
        (["a", "a"], "at least 2 symbols"),
        (["a b"] * 601, "601 cards"),
        (["a b", "a " + "x" * 61], "card 2 has a symbol of over 60"),
        (["a b", " ".join(map(str, range(31)))], "card 2 has 31 symbols"),
    ],
)
def test_decks_of_a_hopeless_size_are_refused(lines, cause):
    assert cause in fault(*lines)


def test_the_message_stays_short_however_much_is_wrong():
    assert len(fault(*(f"a{n} b{n} c{n}" for n in range(600)))) < 800
