import pytest

from firstpress.errors import Refusal
from firstpress.stored.split_sheet import HOUSE_SHEET, house_sheet, load_sheet

HOUSE = HOUSE_SHEET.read_text()


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "sheet.csv").write_text(text, encoding, newline="")
        return load_sheet(tmp_path / "sheet.csv")

    return load


def test_the_house_values():
    assert house_sheet().house
    assert house_sheet().rows == {
        **{str(rank): (0, 5, 15, 30, 50, 75, 105) for rank in range(2, 11)},
        **dict.fromkeys("JQK", (0, 10, 25, 45, 70, 100, 135)),
        "A": (0, 15, 35, 60, 90, 125, 165),
        "negative": tuple(range(0, 121, 2)),
    }


def test_a_users_values_score_and_are_not_called_house_values(load):
    sheet = load(HOUSE.replace("A,0,15,35,60,90,125,165", "A,1,200"))
    assert (sheet.house, sheet.points({}), sheet.points({"A": 3})) == (False, 1, 200)


@pytest.mark.parametrize(
    "text",
    [
        HOUSE.replace(",", ";").replace("\n", ";;\r\n"),
        HOUSE.replace(",", "\t").replace("\t15\t", "\t15,00\t"),
        HOUSE.replace(",", "  ").lower(),
        HOUSE.replace(",5,", ', "5.0",').upper(),
        "Our sheet\nRow,first,second\n\n" + HOUSE + "Printed in May\n",
        "".join(f",{line}\n,,\n" for line in reversed(HOUSE.splitlines())),
    ],
    ids=["semicolons", "tabs", "spaces", "quotes", "title", "margin"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_is_read_however_it_was_saved(load, text, encoding):
    assert load(text, encoding) == house_sheet()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Q,0,10,25,45,70,100,135\n", "", "has no row for Q:"),
        ("Q,", "K,", "line 12: there is a row K already"),
        ("Q,", "Queen,", "line 11: 'Queen' is no row"),
        ("A,0,15,35", "A,0,15,3", "line 13: row A falls from 15 to 3"),
        ("A,0,15", "A,0,,15", "row A has an empty box"),
        ("A,0,15", "A,0,1.5", "row A has '1.5'"),
        ("125,165", "125,1.000", "row A has '1.000'"),
        ("A,0,15,35,60,90,125,165", "A,0", "needs 2 to 13 values, and has 1"),
        ("125,165", "125" + ",165" * 8, "needs 2 to 13 values, and has 14"),
        ("negative,0,2", "negative,0,-2", "write -2 without its minus"),
        ("A,0", "A," + "0" * 200_000, "line 13: row A has '00000"),
        (HOUSE, "", "sheet.csv is empty"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_sheet_is_refused_in_one_line(load, old, new, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        load(HOUSE.replace(old, new))
    assert "\n" not in str(refusal.value)
