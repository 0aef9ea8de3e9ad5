"""Words and names as people type or paste them. What most lines share is no part of an entry."""

import io

import openpyxl
import pytest

from firstpress.cards.sides import sides, wording
from firstpress.reading.classes.roster import roster_reading
from firstpress.reading.questions.question_lists import question_reading
from firstpress.reading.words.word_lists import word_reading

PAIRS = [
    ("la grand-mère", "grandmother"),
    ("commencer", "to begin, to start"),
    ("Comment ça va ?", "How are you?"),
    ("vingt-deux", "twenty-two"),
    ("se lever", "to get up"),
]
NAMES = [("Aino", "Ek"), ("Mary Ann", "O'Neil"), ("Jean-Luc", "Roy"), ("Emma", "van Dijk")]
LEADS = ["{n}. ", "{n}) ", "{n}.", "{n} ", "{n}.\t", "• ", "•\t", "o\t", "- ", "☐ ", "- [ ] "]
LEADS += ["({n}) ", "{n}- ", "● ", "➢ "]


def typed(layout, entries):
    return "\n".join(layout.format(*each, n=n) for n, each in enumerate(entries, 1))


def pairs(text):
    return [(*map(wording, sides(it)),) for it in word_reading("list", text.encode()).settled()]


def pupils(text):
    return roster_reading("list", text.encode())


@pytest.mark.parametrize(
    "layout",
    [
        *(f"{lead}{{}} – {{}}" for lead in LEADS),
        *(f"{{}} {mark} {{}}" for mark in ("--", "/", ">", "↔", "<->", "::", "......", "   ")),
        *(f"{{}}{mark}{{}}" for mark in ("—", "…", "：", "///", "---", " -", " ____ ")),
        "{} ({})",
        "“{}” – “{}”",
        "**{}:** {}",
        "{} – [ə] – {}",
        "{} | {} | noun",
        "* **{}** - *{}*",
        '"{}": "{}",',
        "| {} | {} |",
    ],
)
def test_pairs(layout):
    assert pairs(typed(layout, PAIRS)) == PAIRS


@pytest.mark.parametrize(
    "entries",
    [
        [("o gato", "cat"), ("o cão", "dog"), ("o pato", "duck"), ("o rato", "mouse")],
        [("1 x 2", "2"), ("2 x 2", "4"), ("3 x 2", "6")],
        [("8 / 2", "4"), ("6 / 2", "3"), ("9 / 1", "9")],
        [("Year 1", "CP"), ("Year 2", "CE1"), ("Year 3", "CE2")],
        [("*must*", "täytyy"), ("may", "saa"), ("can", "osaa")],
    ],
)
def test_what_only_looks_like_a_mark_stays(entries):
    assert pairs(typed("{} = {}", entries)) == entries


def test_bare_numbers_that_are_taken_off_words_are_told_of():
    reading = word_reading("list", b"1 mile = maili\n2 miles = mailit\n3 feet = jalat")
    assert reading.left_out == ["The numbers in front of the rows are not read."]


@pytest.mark.parametrize("lead", [*LEADS, "", "{n} - ", "#{n} "])
@pytest.mark.parametrize("name", ["{0} {1}", "{1}, {0}", "{0} {1} (p{n}@x.org)"])
def test_a_name_is_whole_whatever_stands_in_front_of_it(lead, name):
    assert [*pupils(typed(lead + name, NAMES)).settled()] == [" ".join(it) for it in NAMES]


def test_a_numbered_register_with_last_names_in_capitals():
    assert pupils("1. EK Aino\n2. LE GALL Anne").settled() == ("Aino EK", "Anne LE GALL")


@pytest.mark.parametrize(
    "remark", ["(new)", "5B", "- Year 5", "– absent", "2014-01-11", "+358 40 123", "✓"]
)
def test_what_follows_a_name_is_left_out_and_told_of(remark):
    found = pupils(f"Aino Ek {remark}\nEli Roy {remark}")
    assert found.settled() == ("Aino Ek", "Eli Roy")
    assert found.left_out[0] == f"In row 1, '{remark}' is left out: it is no part of the name."


def test_groups_and_a_count_are_no_pupils():
    text = "Boys:\nEli Roy\nBo Ilo\n\nGirls\nAino Ek\n\nGroup 2\nAda Salo\n4 pupils"
    assert pupils(text).settled() == ("Eli Roy", "Bo Ilo", "Aino Ek", "Ada Salo")


@pytest.mark.parametrize(
    "odd", ["Mrs Salo", "Ada Salo and Bo Ilo", "Ada/Bo/Ida", "Teacher: Ada", "Ada!"]
)
def test_a_line_that_is_more_than_a_pupil_is_asked_about(odd):
    assert pupils(f"Aino Ek\nEli Roy\n{odd}").notes == (
        "Do these rows hold just a pupil's name: 3?",
    )


@pytest.mark.parametrize("header", ["Legal Surname,Legal Forename", "LName,FName"])
def test_a_school_systems_headings(header):
    assert pupils(f"{header}\nEk,Aino\nRoy,Eli").settled() == ("Aino Ek", "Eli Roy")


def test_a_lone_cell_under_a_wide_register_is_asked_about():
    text = "Name,Id,Year\nAino Ek,1,5\nEli Roy,2,5\nBo Ilo,3,5\nPrinted Today"
    assert pupils(text).notes == ("Are these rows right? They are unlike the rest: 5.",)


def test_a_workbooks_only_bold_row_is_its_header_in_any_language():
    book = openpyxl.Workbook()
    for row in [("sõna", "tähendus"), ("hal", "fish"), ("fa", "tree"), ("bagoly", "owl")]:
        book.active.append(row)
    book.active["A1"].font = openpyxl.styles.Font(bold=True)
    book.save(file := io.BytesIO())
    reading = word_reading("list", file.getvalue())
    assert (reading.header, reading.notes) == (1, ("Is row 1, 'sõna tähendus', the header row?",))


def test_two_languages_names_head_a_list_whatever_else_their_row_has():
    text = "francais;sens2;allemand;sens2\njour;;Tag;\ngrand;;groß;\nnuit;;Nacht;"
    assert pairs(text) == [("jour", "Tag"), ("grand", "groß"), ("nuit", "Nacht")]


def test_a_few_lines_may_have_another_mark_and_a_title_among_them_is_no_pair():
    text = "owl - pöllö\nfox = kettu\nbee - mehiläinen\nUnit 4 - At home\nbed - sänky"
    assert [first for first, _second in pairs(text)] == ["owl", "fox", "bee", "bed"]


def test_the_titles_in_a_plain_list_are_no_words():
    text = "Spring spellings\nWeek 1\nhedge\nnext week\nWeek 2\nearly\nTricky words:\nonce"
    assert pairs(text) == [("hedge",), ("next week",), ("early",), ("once",)]


def test_a_run_of_words_may_have_a_title():
    assert pairs("Week 3\nhedge, early, ice cream") == [("hedge",), ("early",), ("ice cream",)]


def test_words_bullets_are_no_side_below_a_title():
    assert pairs("Food\n•\tpain: bread\n•\tlait: milk") == [("pain", "bread"), ("lait", "milk")]


def test_a_word_class_in_brackets_is_no_side():
    assert pairs("run (verb)\nred (adj)\nrue (f)") == [
        ("run (verb)",),
        ("red (adj)",),
        ("rue (f)",),
    ]


@pytest.mark.parametrize(
    ("read", "line", "sign"),
    [
        (word_reading, "{0}~{1}", "~"),
        (word_reading, 'en. "{0}" - fi. "{1}"', '. "'),
        (roster_reading, "!{0} {1}", "!"),
        (question_reading, "Is it an {0}?::{1}::10", "::"),
        (question_reading, "<p>Is it an {0}?</p>\t{1}", "</p>"),
    ],
)
def test_an_unknown_mark_that_most_texts_have_is_asked_about(read, line, sign):
    pairs = [("owl", "pöllö"), ("elk", "hirvi"), ("ant", "muurahainen"), ("ape", "apina")]
    reading = read("list", "\n".join(line.format(*pair) for pair in pairs).encode())
    assert [note for note in reading.notes if f"Most texts have “{sign}”" in note]


def test_signs_of_sums_blanks_and_files_are_not_asked_about():
    for text in ("-1 = 1\n-2 = 2\n-3*4 = 12", "my_owl.png\nmy_elk.png\nmy_ant.png"):
        assert not word_reading("list", text.encode()).notes
    assert not question_reading("quiz", b"The ___ hoots?,owl\n___ run?,elks\nAn ___?,ant").notes


def test_a_remark_that_stands_apart_from_a_numbered_list_is_no_word():
    week = "\n\n".join(["Short vowels, mostly", "1. {}\n2. {}\n3. {}\n\n"])
    words = ["high", "every", "near", "west", "dress", "best"]
    assert pairs((week * 2).format(*words)) == [(word,) for word in words]


def test_a_last_row_that_is_unlike_all_above_it_is_asked_about_in_any_list():
    text = "owl;сова\nfox;лиса\nhen;курица\nelk;лось\nsource;own"
    [note] = word_reading("list", text.encode()).notes
    assert note == "Are these rows right? They are unlike the rest: 5."


def test_a_markdown_tables_header_is_the_row_above_its_rule():
    table = "| sõna | szava |\n|--|--|\n| hal | fish |\n| fa | tree |"
    assert pairs(f"Home | Back\n\n{table}") == [("hal", "fish"), ("fa", "tree")]


def test_each_cell_of_two_columns_may_hold_a_pair():
    found = pairs("owl:pöllö\tfox:kettu\nhen:kana\telk:hirvi")
    assert found == [("owl", "pöllö"), ("fox", "kettu"), ("hen", "kana"), ("elk", "hirvi")]


def test_an_entry_may_take_several_lines_of_which_one_is_of_its_own_kind():
    text = typed("{}\n\n/ə/\n\n{}\n", PAIRS)
    assert pairs(text) == PAIRS
    assert word_reading("list", text.encode()).notes[-1].startswith("Does each entry take 3 lines?")


@pytest.mark.parametrize("layout", ["{} {}\np{n}@x.org", "{}\n{}\nBiology\n"])
def test_a_pupil_may_take_several_lines(layout):
    assert [*pupils(typed(layout, NAMES)).settled()] == [" ".join(it) for it in NAMES]


def test_groups_of_one_size_are_no_entries():
    assert len(pupils(typed("{}\n{}\n", NAMES)).entries) == 8


def test_a_markdown_header_that_has_dates_and_comes_again_is_no_pupil():
    table = "| Kes | 12.09 | 26.09 |\n|--|--|--|\n| {} | 1 | 2 |\n| {} | 2 | 2 |\n\n"
    text = table.format("Aino Ek", "Eli Roy") + table.format("Bo Ilo", "Ada Salo")
    assert pupils(text).settled() == ("Aino Ek", "Eli Roy", "Bo Ilo", "Ada Salo")


def test_a_row_that_heads_a_long_column_of_topics_is_the_header():
    words = [(f"el {letter}", f"der {letter}") for letter in "abcdefghijkl"]
    assert pairs("tema\tes\tde\n" + typed("Saludar\t{}\t{}", words)) == words


def test_lists_side_by_side_under_titles_of_several_cells():
    rows = "Form\t5B\nWord\tMeaning\tWord\tMeaning\nowl\tpöllö\tfox\tkettu\nhen\tkana\telk\thirvi"
    assert pairs(rows)[-4:] == [
        ("owl", "pöllö"),
        ("fox", "kettu"),
        ("hen", "kana"),
        ("elk", "hirvi"),
    ]


def test_a_later_markdown_tables_header_is_no_pair():
    tables = (
        "Word|Meaning\n--|--\nowl|pöllö\n--|--\nfox|kettu\n--|--\n\nNorth|South\n--|--\nhen|kana"
    )
    assert pairs(tables) == [("owl", "pöllö"), ("fox", "kettu"), ("hen", "kana")]


def test_lists_side_by_side_may_each_have_a_label_beside_them():
    rows = "\tWord\tMeaning\t\tWord\tMeaning\nBirds\towl\tpöllö\tBeasts\tfox\tkettu\n"
    assert pairs(f"{rows}\then\tkana\t\telk\thirvi")[::3] == [("owl", "pöllö"), ("elk", "hirvi")]
