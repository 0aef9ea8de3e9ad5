import pytest

from firstpress.errors import Refusal
from firstpress.games.quiz.questions import Question
from firstpress.reading.questions.question_lists import question_reading
from firstpress.reading.readings import Corrections
from tests.reading.saving import WAYS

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
    return question_reading("quiz", text.encode()).settled()


@pytest.mark.parametrize("header", HEADERS)
def test_questions_are_the_same_however_they_are_saved(header):
    rows = [header.split("/"), *ROWS]
    found = {way: question_reading("quiz", save(rows)).settled() for way, save in WAYS.items()}
    assert found == dict.fromkeys(WAYS, QUESTIONS)


def test_with_no_header_points_and_pictures_are_no_choices_and_are_asked_about():
    rows = "Sky?,B,red,blue,tan,2,sky.png\nSea?,green,green,pink,red,1,sea.png"
    reading = question_reading("quiz", rows.encode())
    assert reading.settled()[0] == Question("Sky?", "blue", ("red", "blue", "tan"))
    assert [column.number for column in reading.columns if column.question] == [5, 6]


def test_columns_may_be_in_any_order_and_among_others():
    rows = [[*reversed(row), "Topic"] for row in (HEADERS[0].split("/"), *ROWS)]
    assert question_reading("quiz", WAYS["clean"](rows)).settled() == QUESTIONS


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Q,A\nSky?,blue", ()),
        ("Question,Question text,Answer\n1,Sky?,blue", ()),
        ("Quiz night\n1. Sky? blue\n2. Sea, then? green", ()),
        ("1;Sky?;blue;easy", ()),
        ("Question,Clue,Answer,Kind\nSky?,look up,blue,colour", ()),
        ("Sky?\tred\tblue\tgreen\tb", ("red", "blue", "green")),
        ("Question,Answer,Choices\nSky?,2,red | blue", ("red", "blue")),
        ("Question,Answer,A,B\nSky?,BLUE,red,blue", ("red", "blue")),
        ("Question,Answer,A,B,C\nSky?,c),red,,blue", ("red", "blue")),
        ("Question,Answer,Incorrect answers\nSky?,blue,red;amber", ("amber", "blue", "red")),
        ("Question,Answer,Wrong 1\nSky?,blue,red / pink", ("blue", "red / pink")),
        ("id,text,options,answer\nq1,Sky?,red;blue,blue", ("red", "blue")),
        ("Question,A,B,Which one it is\nSky?,red,blue,2", ("red", "blue")),
        ("Question,Topic,Opción 1,Opción 2,Answer\nSky?,Air,red,blue,B", ("red", "blue")),
        ("Sky?,red,blue,tan,B,It scatters.", ("red", "blue", "tan")),
        ("Question,Answer,Wrong 1,Wrong 2\nSky?,blue,red,amber", ("amber", "blue", "red")),
    ],
)
def test_questions_as_they_are_typed(text, choices):
    assert read(text)[0] == Question("Sky?", "blue", choices)


@pytest.mark.parametrize(("other", "answer"), [("blue", "2"), ("1", "3")])
def test_the_other_rows_show_whether_a_number_is_a_choice_or_its_place(other, answer):
    assert read(f"Question,Answer,A,B\nPrime?,2,2,3\nSky?,{other},blue,red")[0].answer == answer


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Question,Answer,Topic,Level\n1 + 1?,2,sums,easy\n0 + 1?,1,sums,easy", ["2", "1"]),
        ("Question,Option 1,Option 2,Answer,Time\n1 + 1?,2,3,2,20\n2 + 2?,4,5,4,20", ["2", "4"]),
        ("Question,Answer\nSum 2 and 3?,5", ["5"]),
        ("Question,Answer,Points\nSum 2 and 3,5,1\nTotal,,1", ["5"]),
        ("What is |-1|? 1\nWhat is |2|? 2", ["1", "2"]),
    ],
)
def test_sums_are_not_taken_for_places_or_cells(text, answers):
    assert [question.answer for question in read(text)] == answers


def test_a_number_that_could_be_either_is_noted():
    reading = question_reading("quiz", b"Question,Answer,A,B\nEven?,2,2,3")
    questions, notes = reading.settled(), reading.all_notes
    assert questions[0].answer == "2"
    assert notes[-1].startswith("What does the answer '2' in row 2 mean? Answers are the choices'")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Sky?,,,,1", "it has no answer"),
        (",blue,,,1", "it has no question"),
        ("Sky?,pink,red,blue,1", "the answer 'pink' is none of its choices"),
        ("Sky?,blue,blue,,1", "it needs 2 to 8 choices, or none, and has 1"),
        ("Sky?,blue,blue,blue,1", "it has the choice 'blue' twice"),
        ("Sky?,#N/A,,,1", "it has the spreadsheet error"),
        ("Sea, then?,green,,,1", "it has more cells than headings"),
        ("x" * 2001 + ",blue,,,1", "it has a text of over 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_an_odd_row_is_left_out_with_the_cause(rows, cause):
    text = f"Question,Answer,A,B,Points\n{rows}\nGrass?,green,,,1"
    reading = question_reading("quiz", text.encode())
    questions, notes = reading.settled(), reading.all_notes
    assert questions == (Question("Grass?", "green"),)
    assert notes[-1].startswith("Row 2, ")
    assert cause in notes[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Question,Answer\n", "has no rows that can be used"),
        ("Question,Answer\nSky?,", "no rows that can be used. Row 2, .* it has no answer"),
        ("Question,Answer\n" + "Sky?,blue\n" * 1001, "1001 questions"),
        ("Question,Points\nSky?,1", "which column has the answers"),
        ("Sky?,red,blue,green", "which column has the answers"),
        ("Sky?,red,blue,2", "which column has the answers"),
        ("Sky?\nSea?", "no answers were found"),
        ("1. Sky, then?\na) red\nb) blue", "no answers were found"),
        ("Owls hoot, and bees hum.\nCats purr.", "no line is taken as a question"),
        ("Question,Answer,A,B\nSky?,1,x,y\nSea?,y,x,y\nEven?,2,2,3", "row 4 fits two choices"),
        ("Question,Option 1,Option 2,Answer\n1 + 1?,2,3,2", "row 2 fits two choices"),
        (",Birds,Fish\n100,It is wise.,It is flat.\n200,It is fast.,It is big.", "Jeopardy"),
        ("Birds;Fish;Trees\nWise?;Flat?;Tall?\nowl;sole;fir\nFast?;Big?;Old?", "Jeopardy"),
        ("Birds,Fish,Trees\n$100,$100,$100\na,b,c\n$200,$200,$200\nd,e,f", "Jeopardy"),
    ],
    ids=lambda value: value[:30],
)
def test_an_ambiguous_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("heading", "cell"), [("Topic", "Sport"), ("Kind", "colour"), ("Vastaus", "sininen")]
)
def test_a_column_that_is_not_read_is_asked_about(heading, cell):
    reading = question_reading("list", f"Question;Answer;{heading}\nSky?;blue;{cell}".encode())
    assert reading.settled() == (Question("Sky?", "blue"),)
    question = f"Nothing is read from column C ('{heading}'), which has '{cell}'. Should it be?"
    assert reading.columns[2].question == question


def test_choices_under_unknown_headings_are_asked_about():
    reading = question_reading("quiz", b"Question,Eka,Toka,Answer\nSky?,red,blue,B")
    assert [bool(column.question) for column in reading.columns] == [False, True, True, False]
    assert reading.notes == ("Are these rows' questions and answers in their places: 2?",)


@pytest.mark.parametrize("points", ["n/a", "1.5", "1.000", "20000"])
def test_a_question_with_odd_points_is_asked_for_the_usual_with_a_note(points):
    text = f"Question,Answer,Points\nSky?,blue,{points}\nSea?,green,2"
    reading = question_reading("quiz", text.encode())
    assert [each.points for each in reading.settled()] == [1, 2]
    assert reading.left_out[-1].startswith(f"In row 2, '{points}' is left out: points are whole")


@pytest.mark.parametrize(
    "text",
    [
        "Question,Answer\nSky? a) red b) blue c) 3*2,B\nTwo? A: 1 B: 3 C: 2,c",
        "Question,A,B,C\nSky?,red,*blue,3*2\nTwo?,1,3,*2",
        "Sky?,red,blue (correct),3*2\nTwo?,1,3,2 (correct)\nMud?,tan ✓,red,ash",
        "Q1) Question: Sky?\na) red\nb) blue*\nc) 3*2\nQ2) Question: Two?\na) 1\nb) 3\nc) 2*",
    ],
)
def test_choices_may_be_in_the_questions_cell_or_have_a_star_for_an_answer(text):
    assert read(text)[:2] == (
        Question("Sky?", "blue", ("red", "blue", "3*2")),
        Question("Two?", "2", ("1", "3", "2")),
    )


@pytest.mark.parametrize("details", ["{n},{n}.png", "Nature,easy", "Nature,{n}"])
def test_with_no_header_details_after_the_answer_are_asked_about(details):
    rows = ["Sky?,blue", "Sea?,green", "Mud?,tan", "Ash?,grey"]
    text = "\n".join(f"{row},{details.format(n=n)}" for n, row in enumerate(rows))
    reading = question_reading("quiz", text.encode())
    assert reading.settled()[:2] == (Question("Sky?", "blue"), Question("Sea?", "green"))
    assert [column.number for column in reading.columns if column.question] == [2, 3]


def test_letters_in_a_question_are_asked_about_if_the_answer_is_none_of_them():
    reading = question_reading("quiz", b"Question,Answer\nSky? A: red B: blue,blue")
    assert reading.notes == ("Are these rows' questions and answers in their places: 2?",)


def test_of_two_answers_in_json_the_second_is_asked_about():
    text = b'[{"question": "Sky?", "options": ["red", "blue"], "answer": "blue", "answerIndex": 1}]'
    reading = question_reading("quiz", text)
    assert reading.settled() == (Question("Sky?", "blue", ("red", "blue")),)
    assert "which has '1'" in reading.all_notes[0]


def test_dashes_stand_for_choices_that_are_not_used():
    assert read("Question,A,B,C,D,Answer\nSky?,red,blue,-,-,B\nLess?,+,-,×,÷,B") == (
        Question("Sky?", "blue", ("red", "blue")),
        Question("Less?", "-", ("+", "-", "×", "÷")),
    )


def test_a_brief_row_above_long_questions_is_their_header_without_question_marks():
    rows = [f"Name the colour that {it} has on a good day,{it}ish" for it in ("sky", "sea", "mud")]
    assert (
        len(read("\n".join(["kérdés,válasz", *rows, "Name the one that is left of the rest,tan"])))
        == 4
    )


@pytest.mark.parametrize(
    "row",
    [
        "b,{q},a) red,b) {a},c) tan",
        "{q},a) red(falsch),b) {a}(wahr),c) tan(falsch)",
        "{q},red_false,{a}_true,tan_false",
        "{q},red,{a} <--,tan",
    ],
)
def test_a_tables_choices_have_the_marks_of_typed_ones(row):
    asked = {"Sky?": "blue", "Sea?": "green", "Ash?": "grey", "Coal?": "black"}
    rows = (row.replace("red", a[::-1]).replace("tan", a[1:]) for a in asked.values())
    text = "\n".join(it.format(q=q, a=a) for it, (q, a) in zip(rows, asked.items(), strict=True))
    assert read(text) == tuple(Question(q, a, (a[::-1], a, a[1:])) for q, a in asked.items())


def test_a_column_of_levels_is_not_taken_for_the_answers_in_silence():
    before = "Level,Question,A,B\n1,Sky?,red,blue\n2,Sea?,green,red"
    assert "which column has the answers" in question_reading("quiz", before.encode()).fault
    after = question_reading("quiz", b"Question,A,B,Level\nSky?,red,blue,1\nSea?,green,red,2")
    assert after.notes == ("Does column D ('Level') hold the answers?",)


RIGHT_FIRST = "Sky?,blue,red,tan\nSea?,green,pink,red\nMud?,brown,mauve,lime"


def test_choices_that_never_have_the_answer_are_the_wrong_ones_and_are_asked_about():
    reading = question_reading("quiz", f"Question,Answer,Option 1,Option 2\n{RIGHT_FIRST}".encode())
    assert reading.settled()[0] == Question("Sky?", "blue", ("blue", "red", "tan"))
    assert reading.notes == ("No answer is among its choices. Are those the wrong answers?",)


def test_choosing_the_answers_among_the_choices_is_enough():
    reading = question_reading("quiz", RIGHT_FIRST.encode(), Corrections(roles={1: "answer"}))
    assert reading.settled()[0] == Question("Sky?", "blue", ("blue", "red", "tan"))


def test_a_column_of_topics_holds_no_questions_and_one_of_a_single_value_no_answers():
    rows = [("Name a bird", "owl"), ("Name a fish", "eel"), ("Name a tree", "oak")]
    text = "\n".join(f"nature,{question},10,{answer}" for question, answer in rows)
    assert read(text) == tuple(Question(*row) for row in rows)


def test_the_numbers_of_choices_in_columns_are_no_part_of_them():
    text = "Question,A,B,Answer\nSky?,1. red,2. blue,2\nHalf of 3?,1.5,2.5,1.5"
    assert [it.choices for it in read(text)] == [("red", "blue"), ("1.5", "2.5")]


def test_a_templates_unused_numbered_rows_leave_it_a_table():
    text = "1,Sky?,red,blue,tan,20,2\n2,Sea?,green,red,tan,20,1\n"
    text += "".join(f"{n},,,,,,\n" for n in range(3, 30))
    assert [it.answer for it in read(text)] == ["blue", "green"]


def test_answers_that_are_all_the_place_0_make_no_wrong_answers():
    text = "Question,A,B,Answer\nSky?,blue,red,0\nSea?,green,red,0\nMud?,tan,red,0"
    assert read(text)[0] == Question("Sky?", "blue", ("blue", "red"))


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"Question {n}: YesNo\nAnswer: {n % 2 == 0}\n" for n in range(1, 5)),
        "1. Sky?\nblue, red, tan\n2. Sea?\ngreen, pink, red",
        "a. red\t[no]\nb. blue\t[yes]\nc. tan\t[no]",
    ],
)
def test_one_text_for_all_questions_and_texts_that_look_like_choices_are_asked_about(text):
    assert "in their places" in " ".join(question_reading("quiz", text.encode()).notes)
