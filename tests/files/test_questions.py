import pytest

from firstpress.errors import Refusal
from firstpress.files.questions import read_questions
from firstpress.games.quiz.questions import Question
from tests.files.saving import WAYS

QUESTIONS = (
    Question("Où est Oulu, au juste ?", "Finlande", ("Suède", "Finlande", "Norvège"), 2),
    Question('Who is "it"?', "Pöllö", (), 1, "owl.png"),
    Question("2 + 2?", "4", ("4", "22"), 10),
)
ROWS = [
    ["Où est Oulu, au juste ?", "B", "Suède", "Finlande", "Norvège", "2", ""],
    ['Who is "it"?', "Pöllö", "", "", "", "1", "photos\\owl.png"],
    ["2 + 2?", "4", "4", "22", "", "10", ""],
]
HEADERS = [
    "Question/Answer/A/B/C/Points/Picture",
    "KYSYMYS/Oikea vastaus/Vaihtoehto 1/Vaihtoehto 2/Vaihtoehto 3/Pisteet/Kuva",
    "question/Bonne réponse/Réponse A/Réponse B/Réponse C/Points/Image (facultatif)",
]


def read(text):
    return read_questions("quiz", text.encode()).questions


@pytest.mark.parametrize("header", [*HEADERS, None])
def test_questions_are_the_same_however_they_are_saved(header):
    rows = [header.split("/"), *ROWS] if header else ROWS
    found = {way: read_questions("quiz", save(rows)).questions for way, save in WAYS.items()}
    assert found == dict.fromkeys(WAYS, QUESTIONS)


def test_columns_may_be_in_any_order_and_among_others():
    rows = [[*reversed(row), "Topic"] for row in (HEADERS[0].split("/"), *ROWS)]
    assert read_questions("quiz", WAYS["clean"](rows)).questions == QUESTIONS


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Q,A\nSky?,blue", ()),
        ("Quiz night\n1. Sky? blue\n2. Sea, then? green", ()),
        ("1;Sky?;blue;easy", ()),
        ("Sky?\tred\tblue\tgreen\tb", ("red", "blue", "green")),
        ("Question,Answer,Choices\nSky?,2,red | blue", ("red", "blue")),
        ("Question,Answer,A,B\nSky?,BLUE,red,blue", ("red", "blue")),
        ("Question,Answer,A,B,C\nSky?,c),red,,blue", ("red", "blue")),
        ("Question,Answer,Wrong 1,Wrong 2\nSky?,blue,red,amber", ("amber", "blue", "red")),
    ],
)
def test_questions_as_they_are_typed(text, choices):
    assert read(text)[0] == Question("Sky?", "blue", choices)


@pytest.mark.parametrize(("other", "answer"), [("blue", "2"), ("1", "3")])
def test_the_other_rows_show_whether_a_number_is_a_choice_or_its_place(other, answer):
    assert read(f"Question,Answer,A,B\nPrime?,2,2,3\nSky?,{other},blue,red")[0].answer == answer


def test_a_number_that_could_be_either_is_noted():
    questions, notes = read_questions("quiz", b"Question,Answer,A,B\nEven?,2,2,3")
    assert questions[0].answer == "2"
    assert notes[-1].startswith("Row 2 has the answer '2', which is a choice and also the place")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "has no questions"),
        ("Sky?,,,,1", "row 2 has no answer to 'Sky\\?'"),
        (",blue,,,1", "row 2 has no question"),
        ("Sky?,pink,red,blue,1", "row 2 has the answer 'pink', which is none of its choices"),
        ("Sky?,blue,blue,,1", "row 2 has 1 choice"),
        ("Sky?,blue,blue,blue,1", "row 2 has the choice 'blue' twice"),
        ("Sky?,blue,,,lots", "row 2 has 'lots' for points"),
        ("Sky?,blue,,,1.5", "row 2 has '1.5' for points"),
        ("Sky?,blue,,,1.000", "row 2 has '1.000' for points"),
        ("Sky?,#N/A,,,1", "row 2 has the spreadsheet error"),
        ("Sky?,blue,,,1\nSea, then?,green,,,1", "row 3 has 6 cells under 5 headings"),
        ("Sky?,a,x,y,1\nSea?,y,x,y,1\nEven?,2,2,3,1", "row 4 .* give all answers in one way"),
        ("x" * 501 + ",blue,,,1", "row 2 has a cell of over 500"),
        ("Sky?,blue,,,1\n" * 1001, "1001 questions"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_row_is_refused_with_the_cause(rows, cause):
    with pytest.raises(Refusal, match=cause):
        read("Question,Answer,A,B,Points\n" + rows)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Question,Points\nSky?,1", "row 1 is a header with no column 'Answer'"),
        ("Question,Answer,Vastaus\nSky?,blue,sininen", "row 1 has two headings for the answer"),
        ("Sky?,red,blue,green", "row 1 is no header, and .* which column has the answers"),
        ("Sky?\nSea?", "row 1 has no answer"),
    ],
)
def test_doubtful_columns_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_column_that_is_not_read_is_named():
    notes = read_questions("list", b"Round;Question;Answer\nSport;Who?;Nobody").notes
    assert "Nothing is read from column A ('Round')." in notes
