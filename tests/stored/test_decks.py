import json

import pytest

from firstpress.errors import Refusal
from firstpress.reading.media.pictures import Album
from firstpress.reading.words.word_lists import deck_of, picture_symbols
from firstpress.stored.decks import DeckShelf
from tests.reading.saving import picture

FORMAT_1 = {"format": 1, "name": "Owls", "cards": [["a|b", "c"], ["a|b", "d"]], "pictures": {}}


def stored(folder, text):
    (folder / "decks").mkdir()
    (folder / "decks/owls.json").write_text(text)
    return DeckShelf(folder)


def test_a_deck_comes_back_with_its_pictures_and_never_replaces_one_of_its_name(tmp_path):
    files = {f"{name}.png": picture((30 * n, 0, 0)) for n, name in enumerate(["cat", *"abcdef"])}
    deck = deck_of(picture_symbols(files, named=True), [], Album(files)).deck
    assert "[cat]|cat.png" in deck.symbols
    keys = [DeckShelf(tmp_path).save(" ../Reds ", deck).key for _ in range(2)]
    assert [DeckShelf(tmp_path).load(key)[1:3] for key in keys] == [
        ("../Reds", deck),
        ("../Reds (2)", deck),
    ]


def test_format_1_is_read(tmp_path):
    assert stored(tmp_path, json.dumps(FORMAT_1)).load("owls").deck.symbols == ["a|b", "c", "d"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "has format 2"),
        ({"cards": []}, "is damaged"),
        ({"cards": [["a", "b"], ["c", "d"]]}, "shares no symbol"),
        ({"pictures": {"a.png": "AAAA"}}, "pictures can't be read"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused(tmp_path, change, cause):
    with pytest.raises(Refusal, match=cause):
        stored(tmp_path, json.dumps(FORMAT_1 | change)).load("owls")


def test_a_damaged_file_hides_no_other_deck(tmp_path):
    decks, faults = stored(tmp_path, '{"form').listed()
    assert ([deck.name for deck in decks.values()], len(faults)) == (["Classic", "Easy"], 1)


def test_a_key_is_never_a_path(tmp_path):
    (tmp_path / "settings.json").touch()
    with pytest.raises(Refusal, match="not the name of a stored deck"):
        stored(tmp_path, "").remove("../settings")
