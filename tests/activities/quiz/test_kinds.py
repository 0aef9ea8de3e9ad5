"""What it takes to add a kind of question."""

import pytest

from firstpress.activities.quiz.kinds import KINDS, kind_for
from firstpress.activities.quiz.kinds.typed import Written
from firstpress.activities.quiz.rules import rules_of
from firstpress.games.quiz.options import Options
from firstpress.games.quiz.questions import KIND_NAMES, Question
from firstpress.reading.questions.columns import kind_named
from firstpress.system.catalogues import speak
from firstpress.words import _
from tests.activities.quiz.quiz_table import QuizTable


@pytest.mark.parametrize("rules", ["house", "bowl"])
@pytest.mark.parametrize("name", KIND_NAMES)
def test_every_kind_that_a_list_can_name_is_read_and_played(name, rules):
    options = Options(rules=rules)
    assert kind_named(name) == name
    assert kind_for(rules_of(options), Question("?", "1", kind=name), options) in KINDS.values()


@pytest.mark.parametrize("language", ["fi", "fr"])
def test_a_list_can_name_a_kind_as_the_editor_does(language):
    speak(language)
    assert [kind_named(_(name)) for name in KIND_NAMES.values()] == list(KIND_NAMES)


def test_a_class_and_a_name_are_enough_for_a_new_kind(monkeypatch):
    class Backwards(Written):
        name = "backwards"

        def revealed(self, quiz, race):
            wanted, entries = quiz.question.answer[::-1], quiz.entries.values()
            return quiz.scoring(quiz.entered(it, it.text == wanted) for it in entries).reveal()

    monkeypatch.setitem(KINDS, "backwards", Backwards())
    monkeypatch.setitem(KIND_NAMES, "backwards", "backwards")
    table = QuizTable(0, [Question("Spell it", "fox", kind=kind_named("Backwards"))], phones=2)
    table.answer("fox", "xof")
    assert table.scores == [0, 1]
    assert "1 of 2 had it." in table.drawn()["regions"]["panel"]
