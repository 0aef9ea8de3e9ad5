"""Word documents."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor

from firstpress.games.quiz.questions import Question
from firstpress.reading.classes.roster import roster_reading
from firstpress.reading.questions.question_lists import question_reading
from firstpress.reading.words.word_lists import word_reading
from tests.reading.saving import saved


def with_table(rows):
    document = docx.Document()
    document.add_heading("Spring term")
    table = document.add_table(len(rows), len(rows[0]))
    for cells, row in zip(rows, table.rows, strict=True):
        for text, cell in zip(cells, row.cells, strict=True):
            cell.text = text
    return saved(document)


def test_a_table_is_a_list_of_any_kind():
    pupils = with_table([["Nom", "Prénom"], ["Roy", "Eli"], ["Le\nGall", "Zoé"]])
    assert roster_reading("f", pupils).settled() == ("Eli Roy", "Zoé Le Gall")
    pairs = with_table([["owl", "pöllö"], ["fox", "kettu, repo"]])
    assert word_reading("f", pairs).settled() == ("owl|pöllö", "fox|kettu, repo")
    quiz = with_table([["1.", "Sky?", "blue"], ["2.", "Sea?", "green"]])
    assert [each.answer for each in question_reading("f", quiz).settled()] == ["blue", "green"]


def test_the_numbers_and_letters_that_word_draws_are_read():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:numFmt w:val="{form}"/></w:lvl>'
        for level, form in enumerate(["decimal", "lowerLetter"])
    )
    numbering = document.part.numbering_part.element
    whole = f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'
    numbering.insert(0, parse_xml(whole))
    own = numbering.add_num(90).numId
    for text in ["Name the sky's colour", "red", "blue", "Name the sea's", "green", "pink"]:
        listed = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
        listed.get_or_add_numId().val, listed.get_or_add_ilvl().val = own, int(" " not in text)
    document.add_paragraph("Answers")
    for text in "ba":
        document.add_paragraph(text, "List Number")
    assert question_reading("f", saved(document)).settled() == (
        Question("Name the sky's colour", "blue", ("red", "blue")),
        Question("Name the sea's", "green", ("green", "pink")),
    )


def test_a_list_counts_from_the_number_at_which_word_starts_it():
    document = docx.Document()
    numbering = document.part.numbering_part.element
    usual = numbering.num_having_numId(document.styles["List Number"].element.pPr.numPr.numId.val)
    later = numbering.add_num(usual.abstractNumId.val)
    later.add_lvlOverride(0).add_startOverride(3)
    for text, own in [("Sky?", usual), ("Sea?", usual), ("Mud?", later), ("Ice?", later)]:
        listed = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
        listed.get_or_add_numId().val = own.numId
    document.add_paragraph("Answers\n1. blue\n2. green\n3. tan\n4. white")
    answers = [each.answer for each in question_reading("f", saved(document)).settled()]
    assert answers == ["blue", "green", "tan", "white"]


def test_powers_breaks_and_tracked_changes_read_as_they_are_shown():
    document = docx.Document()
    line = document.add_paragraph("What is 2")
    line.add_run("3").font.superscript = True
    line.add_run("?\nAnswer: ")
    changes = (
        "<w:del {0}><w:r><w:delText>6</w:delText></w:r></w:del>",
        "<w:ins {0}><w:r><w:t>8</w:t></w:r></w:ins>",
    )
    line._p.extend(parse_xml(change.format(nsdecls("w"))) for change in changes)
    reading = question_reading("f", saved(document))
    assert reading.settled() == (Question("What is 2³?", "8"),)
    assert reading.left_out == ["Pictures, equations, footnotes and page headers are not read."]


@pytest.mark.parametrize("style", ["bold", "underline", "highlight_color", "colour"])
def test_the_choice_that_stands_out_is_taken_as_right(style):
    document = docx.Document()
    texts = ["Sky?", "a) red", "b) blue", "c) tan"]
    fonts = [document.add_paragraph().add_run(text).font for text in texts]
    for font in fonts:
        font.bold, font.color.rgb = False, RGBColor(34, 34, 34)
    if style == "colour":
        fonts[2].color.rgb = RGBColor(200, 0, 0)
    else:
        setattr(fonts[2], style, 7 if style == "highlight_color" else True)
    reading = question_reading("f", saved(document))
    assert reading.settled() == (Question("Sky?", "blue", ("red", "blue", "tan")),)
    assert reading.notes == ()


def test_a_highlight_stands_out_among_bold_choices():
    document = docx.Document()
    for text in ["Sky?", "a) red", "b) blue", "c) tan", "Sea?", "a) green", "b) pink"]:
        font = document.add_paragraph().add_run(text).font
        font.bold, font.highlight_color = text != "b) pink", 7 if text == "b) blue" else None
    answers = [each.answer for each in question_reading("f", saved(document)).settled()]
    assert answers == ["blue", "green"]
