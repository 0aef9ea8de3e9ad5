"""The library of quizzes, and the workbook that it exports."""

import io
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from firstpress.errors import Refusal
from firstpress.games.quiz.programme import with_rounds
from firstpress.games.quiz.questions import NO_QUESTIONS, Question, QuestionSet, checked, small
from firstpress.reading.media.clips import MAX_CLIP_BYTES
from firstpress.reading.media.pictures import Album
from firstpress.reading.questions.question_lists import question_reading
from firstpress.reading.text import tidy
from firstpress.stored.quizzes import FIRST_LIST, PICTURE_PIXELS, QuizShelf, media_names, set_of
from firstpress.system.catalogues import speak
from firstpress.web.quiz.library import workbook as quiz_workbook
from firstpress.web.quiz.library.routes import SAMPLE
from tests.reading.saving import picture, workbook

QUESTIONS = (
    Question("Which colour?", "red", picture="Spot.png"),
    Question("Which bird?", "owl", clip="Owl.OGG"),
)
CLIPS = {"owl.ogg": b"OggS hoot"}


def illustrated(colour):
    album = Album({"spot.png": picture(colour, (2000, 1000)), "unused.png": b""}, PICTURE_PIXELS)
    return set_of("list", QUESTIONS, album)


def files_in(folder):
    return sorted(path.suffix for path in folder.rglob("*") if path.is_file())


def test_pictures_and_clips_are_kept_under_other_names_for_as_long_as_a_quiz_has_them(tmp_path):
    library, red = QuizShelf(tmp_path), illustrated("red")
    keys = [library.save(quiz, CLIPS) for quiz in (red, illustrated("blue"))]
    one, other = map(library.load, keys)
    copy = one.pictures.pop(small(one.questions[0].picture))
    assert (one.name, other.name, one.pictures) == ("list", "list (2)", red.pictures)
    assert Image.open(io.BytesIO(copy)).size == (640, 320)
    assert Image.open(io.BytesIO(one.pictures[one.questions[0].picture])).size == (1600, 800)
    assert "owl" not in (clip := one.questions[1].clip).lower()
    library.remove(keys[0])
    assert files_in(tmp_path) == [".json", ".ogg", ".webp", ".webp"]
    assert library.path_of(clip).read_bytes() == CLIPS["owl.ogg"]
    paths = map(library.path_of, media_names(other.questions))
    with quiz_workbook.archive(other.questions, paths) as file, zipfile.ZipFile(file) as packed:
        back = question_reading("q.xlsx", packed.read("questions.xlsx")).settled()
        assert {"questions.xlsx", back[0].picture, back[1].clip} == {*packed.namelist()}
    library.remove(keys[1])
    assert files_in(tmp_path) == []


@pytest.mark.parametrize(
    ("start", "more", "cause"), [(b"<html>", 0, "no clip"), (b"OggS", MAX_CLIP_BYTES, "larger")]
)
def test_a_bad_clip_is_refused_and_nothing_is_stored(tmp_path, start, more, cause):
    with pytest.raises(Refusal, match=cause):
        QuizShelf(tmp_path).save(QuestionSet("", QUESTIONS[1:]), {"owl.ogg": start + bytes(more)})
    assert files_in(tmp_path) == []


def test_a_damaged_quiz_is_named_and_keeps_its_clips_and_the_others_still_open(tmp_path):
    library = QuizShelf(tmp_path)
    key = library.save(QuestionSet("birds", QUESTIONS[1:]), CLIPS)
    (tmp_path / f"quizzes/{key}.json").write_text("{")
    other = library.save(NO_QUESTIONS)
    quizzes, [fault] = library.listed()
    assert ([*quizzes], key in fault, ".ogg" in files_in(tmp_path)) == ([other], True, True)


def test_the_first_releases_list_moves_in_once_with_its_pictures(tmp_path):
    question = '{"text": "?", "answer": "b", "choices": ["a", "b"], "points": 2, "picture": "p"}'
    text = f'{{"format": 1, "name": "n", "questions": [{question}], "pictures": {{"p": "AAE="}}}}'
    library = QuizShelf(tmp_path)
    for _ in range(2):  # as if the power had gone before the old file was removed
        (tmp_path / FIRST_LIST).write_text(text)
        library.move_in()
    [(name, data)] = (loaded := library.opened()).pictures.items()
    assert (loaded.questions, data) == ((Question("?", "b", ("a", "b"), 2, name),), b"\0\1")
    assert (len(library.listed()[0]), (tmp_path / FIRST_LIST).exists()) == (1, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 2}', "has format 2"),
        ("{", "truncated"),
        ('{"format": 1, "questions": [{"text": "", "answer": "c", "choices": ["a"]}]}', "choices"),
    ],
)
def test_a_bad_list_is_refused_and_left_alone(tmp_path, text, cause):
    (tmp_path / FIRST_LIST).write_text(text)
    with pytest.raises(Refusal, match=cause):
        QuizShelf(tmp_path).move_in()
    assert (tmp_path / FIRST_LIST).read_text() == text


TRAPS = "A¦B¦a¦1¦2¦007¦1,5¦A, C¦=1+1¦a|b;c¦<b>x</b>¦&amp;¦1. Why?¦Total¦Answer¦'é'¦(*) x¦TRUE¦-"
ERRORS = ["#N/A", "#REF!", "#DIV/0!", "#WOW!"]
HEADINGS = ["No.", "Round", "Kind", "Question", "Also right 1", "Points", "Note", "Part", "Kierros"]
OTHERS = ["_x000A_", "_x005F_", "_x0041_", '"a', "(required)", "[a]", "None", "https://example.org"]
TEXTS = st.sampled_from([*TRAPS.split("¦"), *ERRORS, *HEADINGS, *OTHERS]) | (
    st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=6).map(tidy).filter(bool)
)


@st.composite
def questions(draw):
    kind = draw(
        st.sampled_from(["", "buzzer", "choice", "written", "number", "tie-break", "bonus"])
    )
    choices, right = (), draw(st.lists(TEXTS, min_size=1, max_size=3, unique=True))
    if kind == "choice" or (kind in ("", "buzzer") and draw(st.booleans())):
        choices = tuple(draw(st.lists(TEXTS, min_size=2, max_size=8, unique=True)))
        right = draw(st.lists(st.sampled_from(choices), min_size=1, max_size=2, unique=True))
    elif kind in ("number", "tie-break"):
        words = ["Jupiter"] if kind == "tie-break" else []
        right = [draw(st.sampled_from(["3.142", "-40", "1665 steps", "0", "390k", *words]))]
    title, note = draw(TEXTS | st.just("")), draw(TEXTS | st.just(""))
    more = {"kind": kind, "round": title, "note": note, "also": tuple(right[1:])}
    points, part = draw(st.integers(0, 10_000)), draw(st.integers(0, 3))
    return checked(Question(draw(TEXTS), right[0], choices, points, part=part, **more))


@settings(max_examples=150)
@example([Question("1 + 1", "2", round="Sum")], "en")
@example([Question("?", "#N/A", round="Round"), Question("_x000A_", "_x005F_")], "en")
@given(st.lists(questions(), min_size=1, max_size=4), st.sampled_from(["en", "fi", "fr"]))
def test_an_exported_workbook_reads_back_the_same(listed, language):
    speak(language)
    quiz = with_rounds(listed)
    assert question_reading("quiz.xlsx", quiz_workbook.workbook(quiz)).settled() == quiz


def test_a_workbooks_real_error_is_still_no_answer():
    rows = [["Question", "Answer"], ["Sky?", "#N/A"], ["Sea?", "green"]]
    reading = question_reading("quiz.xlsx", workbook(Quiz=rows))
    questions, notes = reading.settled(), reading.all_notes
    assert [each.answer for each in questions] == ["green"]
    assert any("the spreadsheet error #N/A" in note for note in notes)


def test_the_sample_workbook_has_five_rounds_and_every_kind_of_a_night():
    sample = question_reading("sample.xlsx", SAMPLE.read_bytes()).settled()
    assert len({each.round for each in sample}) == 5
    assert {each.kind for each in sample} == {"buzzer", "choice", "written", "number", "tie-break"}
    assert any(each.choices and each.also for each in sample)
