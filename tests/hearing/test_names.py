import pytest

from firstpress.hearing.messages import Request
from firstpress.hearing.names import expected_call, names_of, of_list
from firstpress.hearing.spellings import spellings
from firstpress.settings import Settings, Spoken
from firstpress.table.hearing import Listen


@pytest.mark.parametrize(
    ("language", "name", "forms"),
    [
        ("en", "fish", ["Fish", "a fish", "The fish", "fishes"]),
        ("en", "leaf", ["leaves"]),
        ("en", "snowman", ["snowmen"]),
        ("en", "the butterfly (insect)", ["butterfly", "butterflies"]),
        ("en", "colour/color", ["colour", "color"]),
        ("en", "7", ["seven"]),
        ("fr", "château", ["un château", "Le château", "des châteaux"]),
        ("fr", "l’échelle", ["une échelle", "L'échelle"]),
        ("fr", "cœur", ["coeur"]),
        ("fi", "kukka", ["kukat"]),
        ("fi", "perhonen", ["Perhoset"]),
        ("fi", "kuusi", ["6"]),
    ],
)
def test_a_name_counts_as_people_say_it(language, name, forms):
    assert set(forms) <= spellings(name, language)


@pytest.mark.parametrize("name", ["", "🦉", "()", "the", "l'", "a ", "<|endoftext|>", "/;/", "1/2"])
def test_an_odd_name_gives_only_plain_spellings(name):
    for language in ("en", "fr", "fi"):
        assert all(each and "<" not in each for each in spellings(name, language))


@pytest.mark.parametrize(
    ("symbol", "spoken", "names"),
    [
        ("bicycle", Spoken("en"), ("bicycle", "bike")),
        ("bicycle", Spoken("fr"), ("vélo", "bicyclette")),
        ("🚲", Spoken("fr"), ("vélo", "bicyclette")),
        ("[bicycle]", Spoken("fr"), ("bicycle",)),
        ("owl|pöllö", Spoken("fi"), ("owl", "pöllö")),
        ("owl|pöllö", Spoken("fi", 2), ("pöllö",)),
        ("pöllö", Spoken("fi", 2), ("pöllö",)),
        ("barn_owl.png", Spoken("en"), ("barn owl",)),
        ("🦉", Spoken("en"), ()),
    ],
)
def test_a_symbols_names_are_in_the_decks_language(symbol, spoken, names):
    assert names_of(symbol, Settings(), spoken) == names


def test_the_tables_own_names_count_and_a_shared_one_is_the_matchs():
    listen, own = Listen(0, 0, ("🦉",), ("duck",)), {"🦉": ("bird",), "duck": ("Bird",)}
    question = expected_call(Request(1, listen, Spoken("en"), own))
    assert question.names == {"🦉": ("bird",), "duck": ("duck",)}
    assert expected_call(Request(1, listen, Spoken("en"), {})) is None


def test_a_listed_name_is_no_other_name_of_another():
    names = of_list(["Tulip", "flower", "Bicycle"], Spoken("en"))
    assert names == {"Tulip": ("Tulip",), "flower": ("flower",), "Bicycle": ("Bicycle", "bike")}
