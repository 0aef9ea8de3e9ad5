"""Typed quizzes: the roles of their lines, and the questions that those make."""

import pytest

from firstpress.games.quiz.questions import Question
from firstpress.reading.questions.question_lists import question_reading
from firstpress.reading.readings import Corrections
from tests.reading.saving import text as as_csv
from tests.reading.saving import workbook

PLAIN = (Question("Sky, by day?", "blue"), Question("Name the bear.", "A. A. Milne's Pooh"))
CHOSEN = (Question("Sky?", "blue", ("red", "blue", "tan")), Question("Two?", "2", ("2", "3", "1")))


def reading(text, **corrections):
    return question_reading("quiz", text.encode(), Corrections(**corrections))


def read(text):
    return reading(text).settled()


def saved_ways(text):
    rows = [[line] for line in text.split("\n")]
    padded = as_csv([[*row, "", ""] for row in rows]).encode()
    return [text.encode(), text.replace("\n", "\n\n").encode(), padded, workbook(Quiz=rows)]


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n{}\n{}\n{}",
        "My quiz\n1. {}\n{}\n2. {}\n{}",
        "1. {}\n- {}\n2. {}\n- {}",
        "Q. {}\nA. {}\nQ. {}\nA. {}",
        "Q: {}\nA: {}\nQ: {}\nA: {}",
        "Question 1\n{}\nAnswer\n{}\nQuestion 2\n{}\nAnswer:\n{}",
        "1) {} (Answer: {})\n2) {} Answer: {}",
        "1. {} - {}\n2. {} - {}",
        "1. {} _Answer: {}_\n2. {} *Answer: {}*",
        "1. {} ({})\n2. {} ({})",
        "#1. {}\n#ANSWER {}\n#2. {}\n#ANSWER {}",
        "1. {0}\n2. {2}\nQuiz answers\n1. {1}\n2. {3}",
        "1. {0}\n2. {2}\nAnswers\n1. {0} - {1}\n2. {2} - {3}",
        "1.\t{}\nANSWER: {}\nCup, page 1 of 2\n2.\t{}\nANSWER: {}\n<Books>",
    ],
)
def test_answers_as_people_type_them(layout):
    text = layout.format(*(text for each in PLAIN for text in (each.text, each.answer)))
    assert [question_reading("quiz", data).settled() for data in saved_ways(text)] == [PLAIN] * 4


PUB = (
    Question("Which is larger - Mars or Venus?", "Venus"),
    Question("Give the symbol of gold", "Au"),
    Question("How many strings has a violin?", "4"),
    Question('Who wrote "Emma"?', "Jane Austen"),
    Question("Name the largest moon of Saturn.", "Titan"),
    Question("How high is Everest, roughly?", "8,800 m"),
)


def each_as(layout, between="\n", questions=PUB):
    return between.join(
        layout.format(n=n, q=it.text, a=it.answer) for n, it in enumerate(questions, 1)
    )


@pytest.mark.parametrize(
    "layout",
    [
        *(
            f"{{n}}. {{q}} {mark} {{a}}"
            for mark in ("=>", "→", "...", "//", "- Answer:", "Answer -")
        ),
        *(f"{{n}}. {{q}}\n{line}" for line in ("→ {a}", "({a})", "*{a}*", "Ans.{a}", "(Ans: {a})")),
        "{q} Answer: {a}",
        "{n}) {q} [{a}]",
        "{n}. {q} (vastaus: {a})",
        "{n}. {q}\n→ Answer: {a}",
        "{n}. {q}\nReveal answer\n{a}",
        "{n}. {q} (1 point)\n{a}",
        "{n}/ {q}\nRéponse : {a}",
        "Q{n} {q}\nA{n} {a}",
        "Q) {q}\nA) {a}",
        "K: {q}\nV: {a}",
        "Вопрос: {q}\nОтвет: {a}",
        "Q: {q} A: {a}",
        "Question: {q} | Answer: {a}",
        "- Question: {q}\nAnswer: {a}",
        "Vraag: {q}\nOplossing: {a}",
        "Q{n}. {q}     A{n}. {a}",
        "Q\t{q}\nA\t{a}",
        "Q {q}\nA {a}",
        "{n}. Q {q}\nA {a}",
        "{n}a) {q}\nResposta correta: {a}",
        "### {n}. {q}\n> {a}",
        "{n}. {q}\n<details><summary>Answer</summary>{a}</details>",
        "{n}. {q}\n<details>\n<summary>Show</summary>\n{a}\n</details>",
    ],
)
def test_what_sets_an_answer_off_is_no_part_of_it(layout):
    assert read(each_as(layout)) == PUB


def test_brackets_that_few_answers_have_are_text():
    assert read("1. Sky?\nblue\n2. Sea?\ngreen\n3. Origin?\n(0; 0)")[2].answer == "(0; 0)"


@pytest.mark.parametrize(
    ("asked", "title", "key", "between"),
    [
        ("{q}", "Answers\n", "{a}", "\n"),
        ("• {q}", "Answers\n", "• {a}", "\n"),
        ("{n}. {q}", "Answers\n", "{a}", "\n"),
        ("{n}. {q}", "Answers: ", "{n}. {a}", ", "),
        ("{n} {q}", "The answers\n", "{n} {a}", "; "),
        ("Q{n}. {q}", "", "A{n}. {a}", "\n"),
        ("{n}. {q}", "Answer key (for the teacher)\n", "{n} → {a}", "\n"),
        ("Question {n}: {q}", "Answer Key: ", "Q{n}: {a}", "\n"),
        ("{n}. {q}", "Answers\n", "{n}. {q}\n{a}", "\n"),
    ],
)
def test_a_key_as_people_type_it(asked, title, key, between):
    assert read(f"{each_as(asked)}\n\n{title}{each_as(key, between)}") == PUB


@pytest.mark.parametrize("lines", [PUB[1:], PUB * 2])
def test_a_key_without_numbers_answers_nothing_unless_it_is_as_long_as_the_quiz(lines):
    found = reading(f"{each_as('{n}. {q}')}\n\nAnswers\n{each_as('{a}', questions=lines)}")
    assert not found.entries


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("1. Sky? blue\n", "1. True or false: bats are blind False"),
        ("Sky?\n1) red\n2) blue\nAnswer: 2\n", "Least prime?\n1) 2\n2) 3\nAnswer: 2"),
    ],
)
def test_a_question_that_can_be_read_in_two_ways_is_asked_about(usual, odd):
    row = 1 + 6 * usual.count("\n")
    assert reading(usual * 6 + odd).notes == (
        f"Are these rows right? They are unlike the rest: {row}.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Sky? a) red b) blue c) tan Answer: b\nTwo? a) 2 b) 3 c) 1 Answer: a",
        "Sky?\nA: red B: blue C: tan\nAnswer: B\nTwo?\nA.2\nB.3\nC.1\nAnswer: A",
        "Sky?\n☐ red\n☑ blue\n☐ tan\nTwo?\n(x) 2\n( ) 3\n( ) 1",
        "Sky?\ni) red\nii) blue\niii) tan\nAnswer: ii\nTwo?\ni) 2\nii) 3\niii) 1\nAnswer: i",
        "1. Sky? (a) red (b) blue (c) tan\n2. Two? (a) 2 (b) 3 (c) 1\nAnswers: 1b, 2a",
        "1. Sky?\na) red\nb) blue *\nc) tan\n2. Two?\na) 2 *\nb) 3\nc) 1",
        "1. Sky?\na) red\n*b) blue\nc) tan\n2. Two?\n*a) 2\nb) 3\nc) 1",
        "Sky?\nA. red\nB. blue ✓\nC. tan\nTwo?\nA. 2 (correct)\nB. 3\nC. 1",
        "Sky?\n- [ ] red\n- [x] blue\n- [ ] tan\nTwo?\n- [x] 2\n- [ ] 3\n- [ ] 1",
        "Sky?\n- red\n+ blue\n- tan\nTwo?\n+ 2\n- 3\n- 1",
        "Sky?\na) red\nb) **blue**\nc) tan\nTwo?\n**a) 2**\nb) 3\nc) 1",
        "Sky?\nOption A: red\nOption B: blue\nOption C: tan\nB\nTwo?\n2\n3\n1\nA",
        "Sky?\na) red\nb) blue\nc) tan\nRichtig: b) blue\nTwo?\na) 2\nb) 3\nc) 1\nRichtig: a) 2",
        "Sky?\nred, blue, tan\nAnswer: blue\nTwo?\nOptions: 2 / 3 / 1\nAnswer: 2",
        "Sky?\n- [ ] A) red\n- [ ] B) blue\n- [ ] C) tan\nans-b\nTwo?\nA) 2\nB) 3\nC) 1\nans-a",
        "Sky?\n\uf0a7\tred\n\uf0a7\tblue*\n\uf0a7\ttan\nTwo?\n·\t2*\n·\t3\n·\t1",
        "Sky?\nred\nblue*\ntan\n\nTwo?\n2*\n3\n1",
        "Sky?\nred\nblue\ntan\nAnswer: blue\nTwo?\n2\n3\n1\nAnswer: 2",
        "Sky?\nA) red\nB) blue\nC) tan\nB\nTwo?\nA) 2\nB) 3\nC) 1\nA",
        "1. Sky?\n1) red\n2) blue\n3) tan\nAnswer: 2\n2. Two?\n1) 2\n2) 3\n3) 1\nAnswer: 1",
        "Sky?\nw) red\nx) blue\ny) tan\nANSWER: X -- BLUE\nTwo?\nw) 2\nx) 3\ny) 1\nANSWER: W --2",
        "Sky?\noption1: red\noption2: blue\noption3: tan\nA: option2\n"
        "Two?\noption1: 2\noption2: 3\noption3: 1\nA: option1",
        "Q1: Sky?\n1. red\n2. **blue**\n3. tan\nQ2: Two?\n1. **2**\n2. 3\n3. 1",
        "Sky?\nA. red\nB. blue\nC. tan\nJawaban: B\nTwo?\nA. 2\nB. 3\nC. 1\nJawaban: A",
        "1. Sky?\na) red b) blue c) tan\n2. Two?\na) 2 b) 3 c) 1\nAnswers\n1. b, 2. a",
    ],
)
def test_the_right_choice_as_people_mark_it(text):
    assert read(text) == CHOSEN


def test_a_star_is_text_where_a_line_gives_the_answer():
    [question] = read("1. Pointer?\na) int*\nb) int&\nc) 3**2 + 2**3\nAnswer: b")
    assert (question.choices, question.answer) == (("int*", "int&", "3**2 + 2**3"), "int&")


@pytest.mark.parametrize(
    "layout",
    [
        "Air\n{0}\nAnswers\n{2}\nLand\n{1}\nAnswers\n{3}",
        "Air\n{0}\n\n{2}\nLand\n{1}\n\n{3}",
        "Air\n{0}\nLand\n{1}\nAnswers\nAir\n{2}\nLand\n{3}",
    ],
)
def test_a_key_stands_after_each_round_or_at_the_end(layout):
    asked = [
        "1. Which colour is the sky?\n2. What falls from it?",
        "1. What is dug?\n2. What grows?",
    ]
    questions = read(layout.format(*asked, "1. blue\n2. rain", "1. soil\n2. rye"))
    assert [(each.round, each.answer) for each in questions] == [
        *(("Air", "blue"), ("Air", "rain"), ("Land", "soil"), ("Land", "rye"))
    ]


def test_a_key_for_some_rounds_only_is_asked_about():
    text = "Round 1\n1. Sky?\n2. Sea?\nRound 2\n1. Mud?\n2. Rye?\nAnswers\n1. blue\n2. green"
    assert "have their own answers?" in reading(text).notes[-1]


def test_a_footer_that_comes_on_every_page_joins_no_question():
    page = "{0}. It is said that the\nHeron Cup, sheet {0}\n{0}\nsky is this.\nANSWER: blue\n"
    found = reading("".join(map(page.format, (1, 2, 3))))
    assert found.settled() == (Question("It is said that the sky is this.", "blue"),) * 3
    assert len(found.left_out) == 6


@pytest.mark.parametrize(("marks", "points"), [((5, 10, 15),) * 2, ((10, 10, 10), (1, 1, 1))])
def test_a_bonuss_parts_keep_their_values_unless_all_are_the_usual(marks, points):
    parts = "".join(f"\n[{mark}] Sea?\nANSWER: green" for mark in marks)
    toss_up, *bonus, last = read(f"1. Sky?\nANSWER: blue\nColours.{parts}\n2. Mud?\nANSWER: brown")
    assert (toss_up.kind, last.kind, bonus[0].text) == ("", "", "Colours. Sea?")
    assert [(each.part, each.points) for each in bonus] == list(enumerate(points, 1))


def test_a_pub_quizs_tie_breaker_needs_no_number():
    questions = read("1. Sky?\nblue\n2. Sea?\ngreen\nTie-breaker\nHow many steps?\n1665")
    assert questions[-1] == Question("How many steps?", "1665", kind="tie-break")


LINES = """Round 1
1. What, by day,
is the sky?
a) red
b) blue
Answer: b
It scatters.
2 points
---"""


def test_each_line_has_a_role_and_a_join_is_told():
    found = reading(LINES)
    assert [line.role for line in found.lines] == [
        *("heading", "question", "more", "choice", "choice", "answer", "remark", "points", "")
    ]
    assert found.notes == ("Rows joined to the line above: 3.", "Rows taken for remarks: 7.")
    assert found.left_out == ["Row 9, '---', is left out: it is no part of a question."]


def test_people_can_change_any_lines_role():
    [question] = reading(LINES, lines={1: "", 3: "remark", 4: "answer", 6: "", 8: ""}).settled()
    note = "is the sky? It scatters."
    assert question == Question("What, by day,", "red", ("red", "blue"), note=note)
    roles = {1: "heading", 2: "question", 3: "answer", 4: "bonus", 5: "more", 6: "answer"}
    assert reading("Air\nSky\nblue\nSea\nin May\ngreen", lines=roles).settled() == (
        Question("Sky", "blue", round="Air"),
        Question("Sea in May", "green", kind="bonus", round="Air", part=1),
    )


def test_an_unticked_question_takes_its_lines_with_it():
    found = reading("1. Sky?\nAnswer: blue\n2. Sea?\nAnswer: green", ticks={1: False})
    assert found.settled() == (Question("Sea?", "green"),)
    assert [bool(line.why) for line in found.lines] == [True, True, False, False]


def test_a_thousand_questions_may_have_more_lines_than_a_table_has_rows():
    assert len(read("Sky?\nA. red\nB. blue\nC. tan\nD. grey\nANSWER: B\n\n" * 1000)) == 1000


def test_an_answer_with_no_label_is_asked_about_only_if_it_is_the_odd_one():
    assert reading(each_as("{n}. {q}\n{a}")).notes == ()
    found = reading("Q: Sky?\n- blue\n" + each_as("Q: {q}\nAnswer: {a}"))
    assert found.settled()[0] == Question("Sky?", "blue")
    assert found.notes == ("Are these rows right? They are unlike the rest: 1.",)


def test_a_slip_in_one_line_spoils_no_others():
    text = "Sky? (blue)\nName a fox. (Reynard)\nSea? (green?\nMud? (brown)\nRye? (tan)\nAsh? (grey)"
    assert [each.answer for each in read(text)] == ["blue", "Reynard", "brown", "tan", "grey"]


def test_the_first_choice_may_share_its_questions_line():
    assert read("1) Sky? W) red\nX) blue\nY) tan\nANSWER: X) BLUE") == CHOSEN[:1]


def test_signs_that_could_be_markup_stay():
    text = "1. Bold?\n<b>\n2. Which is <i>\nuse <em>\n3. Legs?\n> 5\n4. Cube?\n2**3 or x**y"
    assert [each.answer for each in read(text)] == ["<b>", "use <em>", "> 5", "2**3 or x**y"]


@pytest.mark.parametrize("number", ["{} ", "{}-", "Soal {}: "])
def test_lines_that_count_up_are_numbered_in_any_style(number):
    texts = ["Name the sky's colour", "Name the sea's", "Name the mud's"], ["blue", "teal", "tan"]
    asked, key = ([number.format(n) + it for n, it in enumerate(each, 1)] for each in texts)
    assert read("\n".join([*asked, "Answers", *key])) == tuple(map(Question, *texts))


@pytest.mark.parametrize("sign", ":*`=")
def test_a_sign_may_stand_between_the_question_mark_and_the_answer(sign):
    assert read(f"Sky?{sign}blue\nSea?{sign}green")[1] == Question("Sea?", "green")


def test_bare_choices_end_at_the_line_that_names_one_and_a_remark_may_follow():
    text = "The sky is:\nred\nblue\n2\nIt scatters.\nThe sea is:\ngreen\npink\n1\nIt is deep."
    assert read(text) == (
        Question("The sky is:", "blue", ("red", "blue"), note="It scatters."),
        Question("The sea is:", "green", ("green", "pink"), note="It is deep."),
    )


def test_choices_with_none_marked_are_refused_with_that_cause():
    found = reading("1. Name a hue\nred\nowl\nash\n2. Which flies?\nred\nowl\nash")
    assert found.fault == "no answers were found: put a star after each right choice"


def test_a_key_holds_over_a_choice_in_bold():
    [question] = read("1. Sky?\na) **red**\nb) blue\nAnswers\n1. b")
    assert (question.answer, question.also) == ("blue", ())


@pytest.mark.parametrize(
    "odd", ["Mud?\tb", "tan\tMud?", "Mud?\tred | tan | blue", "Mud?\t(a)x (b)y"]
)
def test_a_question_whose_parts_seem_out_of_place_is_asked_about(odd):
    found = reading(f"Question\tAnswer\nSky?\tblue\n{odd}")
    assert found.notes == ("Are these rows' questions and answers in their places: 3?",)


@pytest.mark.parametrize("mark", [" <--", " xx", " (oikein)", " - right", "++", " ##"])
def test_a_writers_own_mark_of_the_right_choice_is_learnt(mark):
    asked = ("Sky?\nred\nblue{}", "Sea?\ngreen{}\npink", "Mud?\ntan{}\nred", "Ash?\ntan\ngrey{}")
    found = reading("\n\n".join(f"{each.format(mark)}\ngold" for each in asked))
    assert [each.answer for each in found.settled()] == ["blue", "green", "tan", "grey"]
    assert found.notes == ()


def test_a_question_that_is_built_unlike_the_rest_is_asked_about():
    text = "Sky?\nred\nblue *\ntan\n\n" * 5 + "Sea?\ngreen *\npink\nred\ntan"
    assert reading(text).notes == ("Are these rows right? They are unlike the rest: 26.",)


def test_letters_tell_how_many_choices_there_are():
    found = reading("Sky?\na) red\nb) blue *\nc) tan\n" * 5 + "Sea?\na) green *\nb) pink")
    assert (found.settled()[-1].choices, found.notes) == (("green", "pink"), ())


def test_a_key_with_a_line_too_many_is_asked_about():
    text = "Round 1\n1. Sky?\nRound 2\n2. Rye?\nAnswers\n1. blue\n1. tan\n2. gold"
    assert "have their own answers?" in reading(text).notes[-1]


def test_a_line_that_is_not_read_gives_its_answer_to_no_other():
    found = reading("1. Sea?\n2. Sky? blue\n3. Mud? tan", lines={2: ""})
    assert found.settled() == (Question("Mud?", "tan"),)


def test_a_poor_yield_is_asked_about():
    found = reading("1. Sky?\nAnswer: blue\n2. Sea?\n3. Mud?")
    assert found.notes == ("Some questions are left out. Do the others have their own answers?",)


def test_a_line_that_could_be_anything_is_read_as_its_like_in_the_quiz():
    usual = "Which is a hue?\nowl\nred*\nash\n" * 6
    questions = read(f"{usual}The sky by day\nowl\nblue*\nash\n{usual}")
    assert questions[6] == Question("The sky by day", "blue", ("owl", "blue", "ash"))


def test_a_packets_unmarked_parts_go_in_threes_and_its_other_lines_name_no_rounds():
    bonus = "Name the sea's hue.\nANSWER: green\n" * 3
    questions = read(f"Tossups\nSky?\nANSWER: blue\nBonuses\n{bonus}<ART>>\n\nHALF\n{bonus}\nEND")
    assert [(each.part, each.round) for each in questions[1:]] == [(1, ""), (2, ""), (3, "")] * 2


def test_a_letter_that_comes_again_under_the_choices_is_the_answer():
    questions = read("1. Sky?\na) red\nb) blue\n(b) It scatters.\n2. Mud?\na) tan\nb) red\na) tan")
    assert [(it.answer, it.note) for it in questions] == [("blue", "It scatters."), ("tan", "")]


def test_bare_titles_of_unnumbered_rounds():
    questions = read("AIR\nSky? blue\nFog? grey\n\nLand\nMud? tan\nRye? gold")
    assert [each.round for each in questions] == ["AIR", "AIR", "Land", "Land"]


def test_every_choice_may_be_ticked():
    [question] = read("Which are hues?\na) red ✓\nb) tan ✓")
    assert (question.answer, question.also) == ("red", ("tan",))


def test_a_short_label_may_share_its_questions_line():
    assert read("Q1: Sky, by day? A: blue\nQ2: Name the bear. A: A. A. Milne's Pooh") == PLAIN


def test_commas_after_the_question_mark_make_no_table():
    assert read("Sky? blue, grey\nSea? green,wet\nMud? tan, brown")[1].answer == "green,wet"


def test_the_rest_of_a_line_that_is_left_out_joins_no_answer():
    found = reading("1. Sky?\nОтвет: blue\n\nSource:\nThe book of\nskies and seas.")
    assert found.settled() == (Question("Sky?", "blue"),)


def test_a_bare_answer_may_stand_under_bare_choices():
    assert read("Sky?\nred\nblue\nred") == (Question("Sky?", "red", ("red", "blue")),)


@pytest.mark.parametrize("text", ["Sky?blue\nSea?green", "1. Sky? ans: blue\n2. Sea? Ans: green"])
def test_an_answer_may_follow_with_no_space_or_a_short_label(text):
    assert read(text) == (Question("Sky?", "blue"), Question("Sea?", "green"))


def test_a_line_that_holds_its_answer_needs_no_number_among_numbered_ones():
    questions = read("1. Sky? - blue\n2. Sea? - green\n3. Mud? - tan\n\nName the bear. - Pooh")
    assert questions[3] == Question("Name the bear.", "Pooh")


def test_a_word_above_questions_is_their_header_in_any_language():
    rows = [["Vraag", "Antwoord"], *([it.text, it.answer] for it in PUB)]
    assert question_reading("quiz", workbook(Quiz=rows)).settled() == PUB


def test_a_key_may_run_on_in_some_of_its_lines():
    key = "1. Venus\n2. Au 3. 4\n4. Jane Austen 5. Titan 6. 8,800 m"
    assert read(f"{each_as('{n}. {q}')}\n\n{key}") == PUB


def test_a_bonus_may_have_its_toss_ups_number():
    cycle = "0{0} It is high.\nANSWER: sky\n0{0} BONUS. Hues.\n[10] Sea?\nANSWER: green\n"
    questions = read("".join(map(cycle.format, (1, 2))))
    assert [each.text for each in questions] == ["It is high.", "Hues. Sea?"] * 2


def test_labels_may_have_a_column_of_their_own():
    pairs = ([[f"{n}.", it.text], ["Answer:", it.answer]] for n, it in enumerate(PUB, 1))
    rows = [row for pair in pairs for row in pair]
    assert [read(as_csv(rows)), question_reading("quiz", workbook(A=rows)).settled()] == [PUB] * 2


def test_a_key_needs_no_title_though_its_answers_are_long():
    key = "1. Blue (it scatters more than red does).\n2. Green, as sailors say."
    assert [each.answer[:4] for each in read(f"1. Sky?\n2. Sea?\n\n{key}")] == ["Blue", "Gree"]


def test_a_writers_own_mark_may_stand_in_front_or_be_spaced_in_two_ways():
    for right in ([">blue"] * 4, ["blue--", "blue --"] * 2):
        questions = read("".join(f"Sky?\nred\n{each}\ntan\n" for each in right))
        assert questions == CHOSEN[:1] * 4


def test_a_slash_inside_a_choice_marks_nothing():
    assert not reading("Sky?\nyes/no\nred\nblue\n" * 4).entries


def test_a_starred_line_is_a_choice_though_the_next_is_in_capitals():
    questions = read("1. Sky?\nred\nblue *\n\n2. Bats see.\nTRUE *\nFALSE\n\n3. Sea?\ngreen *\nred")
    assert questions[1:] == (
        Question("Bats see.", "TRUE", ("TRUE", "FALSE")),
        Question("Sea?", "green", ("green", "red")),
    )


def test_a_choice_that_ends_in_a_comma_is_not_joined_by_the_next():
    [question] = read("Sky?\na) red, or pink,\nb) blue,\nc) tan\nAnswer: c")
    assert question.choices == ("red, or pink,", "blue,", "tan")


def test_the_next_number_is_no_choice_after_letters():
    text = (
        "1. The sky is\nA. red\nB. blue\nAnswer: B\n2. Mud is\nA. tan*\nB. red\n3. Ash is\nA. red"
    )
    assert [each.answer for each in read(f"{text}\nB. grey*")] == ["blue", "tan", "grey"]


def test_all_down_to_the_first_letter_is_the_question():
    lines = ["What is printed?", "", "x = 1", "y = 2", "", "print(x)"]
    [question] = read("\n".join([f"1. {lines[0]}", *lines[1:], "a) 1", "b) 2", "Answer: a"]))
    assert question == Question("What is printed? x = 1 y = 2 print(x)", "1", ("1", "2"))


def test_a_line_above_bullets_is_their_question():
    questions = read("Sky?\n• red\n• blue*\nMud is often\n• tan*\n• red")
    assert questions[1] == Question("Mud is often", "tan", ("tan", "red"))


def test_an_answer_may_name_several_choices_and_go_on():
    [question] = read("Hues?\nA. red\nB. owl\nC. tan\nD. grey\nAnswer: A, C, and D are hues")
    assert (question.right_answers, question.note) == (("red", "tan", "grey"), "are hues")


def test_letters_under_an_explanation_are_no_choices():
    text = "1. Sky?\na) red\nb) blue\nAnswer: b\nExplanation: Both of these hold:\na) air\nb) sun"
    assert [(each.text, each.choices) for each in read(text)] == [("Sky?", ("red", "blue"))]


@pytest.mark.parametrize("answer", ["C. S. Lewis and D. H. Lawrence", "A. Lincoln", "E. coli"])
def test_initials_are_no_letters_of_a_list(answer):
    assert read(f"1. Sky?\nblue\n2. Who?\n{answer}\n3. Sea?\ngreen")[1] == Question("Who?", answer)


def test_the_last_letters_may_share_a_line():
    [question] = read("Sky? W) red X) blue Y) tan Z) grey\nANSWER: X")
    assert question == Question("Sky?", "blue", ("red", "blue", "tan", "grey"))


def test_a_rounds_key_ends_at_the_next_round_though_that_starts_with_no_question_mark():
    first = "Round 1\n1. Sky?\n2. Sea?\nRound 1 Answers\n1. blue\n2. green\n"
    second = "Round 2\n1. Name a fox.\n2. Mud?\nRound 2 Answers\n1. Reynard\n2. tan"
    assert [each.answer for each in read(first + second)] == ["blue", "green", "Reynard", "tan"]


def test_a_word_in_front_of_tasks_that_ask_nothing_stays():
    assert read("1. Translate: owl\npöllö\n2. Translate: fox\nkettu")[0].text == "Translate: owl"


def test_a_blank_to_write_on_is_no_answer():
    assert not reading("Q1: Sky?\nAnswer: ______\nQ2: Sea?\nAnswer: ______").entries


def test_a_person_may_take_a_line_for_all_the_choices():
    found = reading("Sky?\nred; blue\nAnswer: B", lines={2: "choice"})
    assert found.settled() == (Question("Sky?", "blue", ("red", "blue")),)


def test_labels_that_most_lines_have_are_known_in_any_language():
    assert read(each_as("Soru: {q}\nCevap: {a}", "\n\n")) == PUB


def test_lines_under_one_bare_answer_are_asked_about():
    found = reading("Sky?\nblue\n" * 6 + "Mud?\ntan\nName a fox.\n" + "Sky?\nblue\n")
    assert found.notes == ("Rows taken for remarks: 15.",)


def test_lines_with_an_unknown_label_are_not_made_remarks_unseen():
    found = reading("Sky?\nAnswer: blue\nFoil: red\nMud?\nAnswer: tan\nFoil: pink\nNote: wet")
    assert found.notes == ("Rows taken for remarks: 3, 6.",)


@pytest.mark.parametrize("line", ["Answer b", "Answer B. blue", "Kunci jawaban: B"])
def test_a_label_needs_no_colon_in_front_of_a_letter(line):
    assert read(f"1. Sky?\na) red\nb) blue\nc) tan\n{line}") == CHOSEN[:1]


def test_lettered_choices_in_one_cell_need_no_heading():
    assert read("Sky?;A)red B)blue C)tan;B\nTwo?;A)2 B)3 C)1;A") == CHOSEN


@pytest.mark.parametrize("bullet", ["", "- ", "* "])
def test_a_ticked_choice_loses_its_letter(bullet):
    choices = (f"{bullet}{it}" for it in ("[ ] a. red", "[x] b. blue", "[ ] c. tan"))
    assert read("\n".join(["Sky?", *choices])) == CHOSEN[:1]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("stem", ["Colour of the sky", "The sky is:", "SKY", "Sky - by day"])
def test_a_line_above_choices_is_their_question_though_it_looks_like_a_title(stem, gap):
    stems = [stem, "Which colour?", f"And {stem}", f"Last {stem}"]
    found = read(gap.join(f"{it}\na) red\nb) blue\nc) tan\nANSWER: B" for it in stems))
    assert found == tuple(Question(it, "blue", CHOSEN[0].choices) for it in stems)


@pytest.mark.parametrize("odd", ["Riddles", "Mud?"])
def test_one_lone_question_or_answer_among_many_casts_doubt(odd):
    found = reading(f"1. Maps - by outline\n2. {odd}\n" + "3. Sky? - blue\n" * 20)
    assert "Some questions are left out. Do the others have their own answers?" in found.notes


def test_a_packets_editor_is_no_part_of_an_answer():
    assert read("1. Sky, by day?\nANSWER: blue <Physics, AB><ed. CD>") == PLAIN[:1]


def test_bold_choices_are_asked_about_if_a_question_has_none():
    found = reading("Sky?\na) red\nb) **blue**\n" * 4 + "Sea?\na) green\nb) pink")
    assert found.notes == ("Some questions are left out. Do the others have their own answers?",)


def test_letters_may_have_a_column_of_their_own():
    rows = [["1. Sky?"], ["a", "red"], ["b", "blue*"], ["c", "tan"]]
    assert question_reading("quiz", workbook(A=rows)).settled() == CHOSEN[:1]


def test_one_answer_to_every_question_is_asked_about():
    [note] = reading("Sky?\n**Tick one**\nred\nblue\n\n" * 10).notes
    assert note.startswith("Are these rows' questions and answers in their places: 1, 6,")


def test_a_numbered_question_is_not_joined_to_a_long_line_above():
    long = "Name the colour that the sky has on a good day in the middle of May"
    found = reading(f"1. {long}\n2. Sea?\nAnswer: green\n3. Mud?\nAnswer: tan")
    assert [each.text for each in found.settled()] == ["Sea?", "Mud?"]


@pytest.mark.parametrize(
    ("question", "signs", "key"),
    [
        ("{n}. {q}", ["а)", "б)", "в)"], "Answers\n1. б\n2. а"),
        ("{n}. {q}", ["А)", "Б)", "В)"], "Ответы: 1-б, 2-а"),
        ("{n}. {q}", ["α.", "β.", "γ."], "Answers\n1. β (5 marks)\n2. α (5 marks)"),
        ("Question n°{n} : {q}", ["a)", "b)", "c)"], "Réponses :\n- 1. b) blue\n- 2. a) 2"),
        ("{n}. {q}", ["1.", "2.", "3."], "\nThanks for playing\n\n1b, 2a, 3a"),
    ],
)
def test_a_key_names_choices_in_any_alphabet(question, signs, key):
    asked = [("Sky?", "red blue tan"), ("Two?", "2 3 1"), ("Mud?", "tan red blue")]
    lines = []
    for n, (text, choices) in enumerate(asked, 1):
        lines += [question.format(n=n, q=text), *map("{} {}".format, signs, choices.split())]
    found = read("\n".join([*lines[: 12 if "3a" in key else 8], key]))
    assert [(it.text, it.answer, it.choices) for it in found[:2]] == [
        ("Sky?", "blue", ("red", "blue", "tan")),
        ("Two?", "2", ("2", "3", "1")),
    ]


def test_a_plus_marks_the_right_choice_only_if_most_questions_have_one():
    marked = "Sky?\na) red\nb) blue+\nc) tan\nSky?\na) red\nb) blue +\nc) tan\n" * 2
    assert read(marked) == CHOSEN[:1] * 4
    [question] = read("Rarest?\na) A+\nb) AB\nc) O\nAnswer: b")
    assert question.choices == ("A+", "AB", "O")


@pytest.mark.parametrize(
    ("number", "choice", "answer"),
    [
        ("{n}、", "{letter}、{text}", "Answer: {letter}"),
        ("{n}.-", "{letter}.- {text}", "→ {letter}"),
        ("{n}º ", "{letter}.) {text}", "[{letter}]"),
        ("{n}/3 ", "[{letter}] {text}", "👉 {text}"),
        ("Question {n}/3: ", "{letter} {text}", "Answer: {text}"),
        ("Question {n} of 3\n", "{letter}\n{text}", "Answer: {letter}"),
        ("{n}. ", "◯ {text}", "Answer: {text}"),
        ("{n}. ", "— {text}", "Answer: {text}"),
    ],
)
def test_the_marks_of_other_countries_and_of_web_pages(number, choice, answer):
    offered = zip("ABC", ("red", "blue", "tan"), strict=True)
    lines = [choice.format(letter=letter, text=text) for letter, text in offered]
    block = "\n".join(["Sky?", *lines, answer.format(letter="B", text="blue")])
    assert read("\n".join(number.format(n=n) + block for n in (1, 2, 3))) == CHOSEN[:1] * 3


def test_one_line_that_starts_with_a_lone_capital_is_no_choice():
    questions = read("1. What hoots?\nA barn owl\n2. Which vitamins?\nB and C\n3. Sky?\nblue")
    assert [each.answer for each in questions] == ["A barn owl", "B and C", "blue"]


def test_commas_in_prose_and_in_thousands_make_no_table():
    asked = "1. Sky, then?\n2. Which is more, 1,000 or 900?\n3. Red, or tan?"
    answers = [each.answer for each in read(f"{asked}\n\n1. blue\n2. 1,000\n3. tan, mostly")]
    assert answers == ["blue", "1,000", "tan, mostly"]


def test_indented_numbers_are_choices_though_a_key_has_numbers_too():
    asked = "1. The sky is\n   1. red\n   2. blue\n2. Mud is\n   1. tan\n   2. red\n"
    assert read(f"{asked}\nAnswers\n1. 2\n2. 1") == (
        Question("The sky is", "blue", ("red", "blue")),
        Question("Mud is", "tan", ("tan", "red")),
    )


def test_indented_choices_with_none_marked_give_no_answer():
    assert not reading("Sky?\n\tred\n\tblue\n\ttan\n" * 3).entries


def test_an_answer_may_have_its_questions_number_in_any_language():
    block = "Frage {0}: Sky?\nA) red\nB) blue\nC) tan\n\nAntwort {0}: B) blue\n\n"
    assert read("".join(map(block.format, (1, 2, 3)))) == CHOSEN[:1] * 3


def test_a_writers_other_labels_are_remarks_above_the_answer_or_below_it():
    block = "Trivia question: Sky?\nTopic: air\nAnswer: blue\nSource: Ada\n\n"
    assert read(block * 3) == (Question("Sky?", "blue", note="Topic: air Source: Ada"),) * 3


def test_markdowns_pictures_and_underlined_bold_are_no_answer():
    text = "1. Sky?\n![](sky.png)\n__Answer: blue__\n2. Sea?\n![](sea.png)\n__Answer: green__"
    assert read(text) == (Question("Sky?", "blue"), Question("Sea?", "green"))


def test_a_dash_in_front_of_a_word_is_no_part_of_an_answer_though_few_have_one():
    questions = read("Sky? blue\nSea? green\nMud? - tan")
    assert [each.answer for each in questions] == ["blue", "green", "tan"]


def test_a_line_that_holds_its_answer_is_no_remark_on_the_question_above():
    riddles = "".join(f"{n}. What is blue? The sky.\n" for n in range(1, 9))
    questions = read(f'{riddles}\n"Hoot!" - an owl\n"Moo!" - a cow\n"Baa!" - a ram')
    assert [each.answer for each in questions[-3:]] == ["an owl", "a cow", "a ram"]


def test_a_text_under_its_label_is_not_told_of_as_joined():
    assert reading("Question 1\nSky?\nAnswer:\nblue\nQuestion 2\nSea?\nAnswer:\ngreen").notes == ()


def test_a_long_line_under_short_bare_choices_is_no_choice():
    remark = "the air scatters short waves more than long ones"
    text = "".join(f"{n}. Sky?\nred\nblue*\ntan\n{remark}\n\n" for n in (1, 2, 3))
    assert read(text) == CHOSEN[:1] * 3


def test_a_worksheets_line_to_write_on_is_no_answer():
    text = "1. Sky?\n* ________\n2. Sea?\n* ________\n\nAnswers\n1. blue\n2. green"
    assert read(text) == (Question("Sky?", "blue"), Question("Sea?", "green"))


def test_other_words_in_brackets_after_an_answers_letter_are_a_remark():
    [question] = read("Sky?\na) red\nb) blue\nAnswer: B (by day)")
    assert (question.answer, question.note) == ("blue", "(by day)")


def test_the_lines_of_a_question_that_is_left_out_are_not_told_of_as_joined():
    text = "1. Which is the\nsky's colour?\nAnswer: blue\n2. Which is the\nsea's?\nAnswer: green"
    assert reading(text).notes == ("Rows joined to the line above: 2, 5.",)
    assert "Rows joined to the line above: 2." in reading(text, ticks={4: False}).notes
