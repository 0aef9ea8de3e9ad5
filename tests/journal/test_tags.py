"""The tags under which things are stored. A class may be renamed, but its tag may not."""

from typing import get_args

from firstpress.activities.classroom.plan import FORMATS
from firstpress.games.dobble import MINIGAMES
from firstpress.games.dobble.standings import Standings
from firstpress.games.split.moves import Move


def tags(kinds):
    return [kind.__struct_config__.tag for kind in kinds]


def test_a_minigame_is_stored_under_its_name():
    names = "tower well hot-potato catch-them-all poisoned-gift triplet duel together practice"
    assert tags(MINIGAMES.values()) == list(MINIGAMES) == names.split()
    assert tags([Standings]) == [Standings.name] == ["standings"]


def test_splits_moves_and_the_class_formats_keep_their_tags():
    assert " ".join(tags(get_args(Move))) == "draw take lay upgrade penalise swap pass discard deal"
    assert tags(FORMATS.values()) == ["heats", "knockout", "roundrobin", "relay"]
