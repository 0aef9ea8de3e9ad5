import os
import subprocess

import pytest

from tests.command import FIRSTPRESS
from tests.reading.saving import picture


@pytest.fixture
def deck(cli):
    return lambda args: cli("deck", *args.split())


def test_check_gives_the_size(deck, tmp_path):
    (tmp_path / "deck.txt").write_text("a b\na c\nb c\n")
    assert deck("check deck.txt") == (0, "valid: 3 cards, 2 a card, 3 symbols\n", "")


@pytest.mark.parametrize("size", [3, 4, 5, 6, 8, 9, 10, 12])
def test_what_make_prints_passes_check(deck, tmp_path, size):
    status, out, err = deck(f"make --symbols {size}")
    assert (status, err, {len(line.split()) for line in out.splitlines()}) == (0, "", {size})
    (tmp_path / "deck.txt").write_text(out, "utf-8")
    count = size * size - size + 1
    assert deck("check deck.txt")[1] == f"valid: {count} cards, {size} a card, {count} symbols\n"


def test_make_writes_utf_8_whatever_the_terminal():
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*FIRSTPRESS, "deck", "make", "--symbols", "9"], env=env)
    assert "📎" in out.decode()


def test_a_list_of_words_and_pictures_goes_all_the_way_to_print(deck, tmp_path):
    (tmp_path / "list.csv").write_text("".join(f"red no. {n};{n}.png\n" for n in range(8)))
    for n in range(8):
        (tmp_path / f"{n}.png").write_bytes(picture((30 * n, 0, 0)))
    _, out, err = deck("make list.csv")
    assert "With 5 more, you could have 4 a card" in err
    (tmp_path / "deck.txt").write_text(out)
    (tmp_path / "old.pdf").write_bytes(b"%PDF-")
    flags = "--paper Letter --size 60 --shape square --bleed 2 --no-outline --index --side 2"
    assert deck(f"print deck.txt --output old.pdf {flags}")[0] == 0
    assert b"/Image" in (tmp_path / "old.pdf").read_bytes()


def test_a_file_comes_before_a_built_in_deck_of_its_name(deck, tmp_path):
    assert deck("check easy")[1].startswith("valid: 13 cards")
    (tmp_path / "easy").write_text("a b\na c\n")
    assert deck("check easy")[1].startswith("valid: 2 cards")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("make --symbols 7", "Choose 6 or 8"),
        ("make --symbols 11", "Choose 10 or 12"),
        ("make deck.txt", "needs 7 symbols, and the list has 2: add 5 more"),
        ("make .", "the list has 0"),
        ("print deck.txt --output deck.txt", "deck.txt exists and is no PDF"),
        ("print deck.txt --output .", "exists and is no PDF"),
        ("print deck.txt --output no/a.pdf", "can't write no/a.pdf: no such file"),
        ("print --output a.pdf --size 190 --bleed 9", "doesn't fit on A4 paper"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(deck, tmp_path, args, cause):
    (tmp_path / "deck.txt").write_text("a b\na c\n")
    status, out, err = deck(args)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["a b\na c\n"]
