import io

import pytest
from PIL import Image

from firstpress.errors import Refusal
from firstpress.files.pictures import Album
from firstpress.files.question_sets import FILE_NAME, PICTURE_PIXELS, load_set, save_set, set_of
from firstpress.games.quiz.questions import NO_QUESTIONS, Question
from tests.files.saving import picture

QUESTIONS = (Question("Which colour?", "red", picture="Spot.png"), Question("Two and two?", "four"))


def make_set(files):
    return set_of("list", QUESTIONS, Album(files, PICTURE_PIXELS))


def png(colour):
    return picture(colour, (2000, 1000))


def test_questions_and_their_pictures_come_back_as_they_were_kept(tmp_path):
    made = make_set({"spot.png": png("red"), "unused.png": b""})
    assert Image.open(io.BytesIO(made.pictures[made.questions[0].picture])).size == (900, 450)
    save_set(tmp_path, made)
    assert load_set(tmp_path) == made
    save_set(tmp_path, NO_QUESTIONS)
    assert (load_set(tmp_path), list(tmp_path.iterdir())) == (NO_QUESTIONS, [])


def test_another_picture_of_the_same_name_is_not_taken_for_the_old_one():
    red, blue = (make_set({"Spot.png": png(colour)}) for colour in ("red", "blue"))
    assert red.questions[0].picture not in blue.pictures


def test_a_file_of_format_1_opens(tmp_path):
    question = '{"text": "?", "answer": "b", "choices": ["a", "b"], "points": 2, "picture": "p"}'
    text = f'{{"format": 1, "name": "n", "questions": [{question}], "pictures": {{"p": "AAE="}}}}'
    (tmp_path / FILE_NAME).write_text(text)
    loaded = load_set(tmp_path)
    assert loaded.questions == (Question("?", "b", ("a", "b"), 2, "p"),)
    assert loaded.pictures == {"p": b"\0\1"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 2}', "has format 2"),
        ("{", "truncated"),
        ('{"format": 1, "questions": [{"text": "", "answer": "c", "choices": ["a"]}]}', "choices"),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(tmp_path, text, cause):
    (tmp_path / FILE_NAME).write_text(text)
    with pytest.raises(Refusal, match=cause):
        load_set(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == text
