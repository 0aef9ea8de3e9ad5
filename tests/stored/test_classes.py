import json
import shutil
from pathlib import Path

import pytest

from firstpress.contests.draw import MAX_PUPILS
from firstpress.errors import Refusal
from firstpress.stored.classes import ClassList, class_names, delete_class, read_classes, save_class

SAMPLE = Path(__file__).with_name("class-1.json")
FIFTH = ClassList("5B", ("Ada Example", "Ada Example", "Väinö Malli"))


def test_a_list_that_the_first_release_stored_opens(tmp_path):
    save_class(tmp_path, ClassList("5B", ("Somebody", "Else")))
    [path] = (tmp_path / "classes").iterdir()
    path.write_bytes(SAMPLE.read_bytes())
    assert read_classes(tmp_path) == ({"5B": FIFTH}, [])


def test_any_name_gets_a_file_of_its_own_inside_the_folder(tmp_path):
    names = ["5b", "5B", "../5b", "CON", "五年级", "a/b\\c:", "."]
    for name in names:
        save_class(tmp_path, ClassList(name, (name, "Bo")))
    assert sorted(class_names(tmp_path)) == sorted(names)
    assert {path.parent for path in tmp_path.rglob("*.json")} == {tmp_path / "classes"}


def test_deleting_a_class_takes_its_copies_and_drafts_and_leaves_the_others(tmp_path):
    save_class(tmp_path, FIFTH)
    [path] = (tmp_path / "classes").iterdir()
    path.with_suffix(".new").write_text('{"pupils": ["Ada')
    shutil.copy(SAMPLE, path.parent)
    save_class(tmp_path, ClassList("5b", ("Bo", "Eli")))
    delete_class(tmp_path, "5B")
    delete_class(tmp_path, "never there")
    assert class_names(tmp_path) == ["5b"]
    assert len(list(path.parent.iterdir())) == 1


@pytest.mark.parametrize(
    ("text", "why"), [('{"format": 2}', "has format 2"), ("[" * 9999, "damaged"), ("", "damaged")]
)
def test_a_file_that_cannot_be_read_is_named_and_kept(tmp_path, text, why):
    save_class(tmp_path, FIFTH)
    (tmp_path / "classes/other.json").write_text(text)
    lists, [trouble] = read_classes(tmp_path)
    assert list(lists) == ["5B"]
    assert "other.json" in trouble
    assert why in trouble


@pytest.mark.parametrize(
    ("change", "why"),
    [
        *(({"name": name}, "give the class a name") for name in ("", " \t", "x" * 41)),
        *(({"pupils": ["Ada", name]}, "pupil 2 has no name") for name in ("", " ", "\u200b")),
        ({"pupils": ["x" * 81, "Bo"]}, "pupil 1 has a name of over 80"),
        *(({"pupils": ["Ada"] * n}, f"this list has {n}") for n in (0, 1, MAX_PUPILS + 1)),
        *(({"ids": ["a", who]}, "pupil 2 has an empty id, or that of") for who in ("a", "")),
    ],
)
def test_a_list_that_cannot_be_played_with_is_named_with_the_cause(tmp_path, change, why):
    save_class(tmp_path, FIFTH)
    text = json.dumps({"name": "6A", "pupils": ["Ada", "Bo"]} | change)
    (path := tmp_path / "classes/other.json").write_text(text)
    lists, [trouble] = read_classes(tmp_path)
    assert (list(lists), path.read_text()) == (["5B"], text)
    assert "other.json" in trouble
    assert why in trouble


@pytest.mark.parametrize("copy", ["a-copy.json", "the-copy.json"])
def test_a_copy_of_a_list_never_hides_the_changes_to_it(tmp_path, copy):
    save_class(tmp_path, changed := ClassList("5B", ("Somebody", "Else")))
    shutil.copy(SAMPLE, tmp_path / "classes" / copy)
    lists, [trouble] = read_classes(tmp_path)
    assert lists == {"5B": changed}
    assert f"{copy} is not used" in trouble


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "classes").write_text("")
    with pytest.raises(Refusal, match="can't save the class list"):
        save_class(tmp_path, FIFTH)
