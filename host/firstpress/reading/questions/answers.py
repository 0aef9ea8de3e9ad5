"""Which choice a file's answers mean, where "2" could be a text, or a place from 0 or from 1."""

import re
from typing import NamedTuple

from msgspec import structs

from firstpress.errors import Refusal
from firstpress.games.quiz.questions import Question, checked
from firstpress.reading.listing import Listing
from firstpress.reading.questions.choices import by_place, by_text
from firstpress.reading.questions.columns import has_time_limits
from firstpress.reading.readings import quote
from firstpress.words import _


class DraftQuestion(NamedTuple):
    question: Question  # with its answer as it was written, and its empty choices
    by_text: tuple[str, ...] = ()  # the choices that the answer means, if it is their text
    by_place: tuple[str, ...] = ()
    placed: bool = False  # whether the answer is from a column of places


def counted(listing: Listing, drafts: dict[int, DraftQuestion]) -> dict[int, DraftQuestion]:
    """Settle answers that are numbers. People count from 1, programs often from 0."""
    numbers = {
        row: int(each.question.answer)
        for row, each in drafts.items()
        if any(each.question.choices) and re.fullmatch("[0-9]", each.question.answer)
    }
    places = {row: n for row, n in numbers.items() if drafts[row].placed or not drafts[row].by_text}
    header, zero = listing.header, 0 in places.values()
    by_program = listing.whole.label == "JSON" or bool(
        header and any("index" in header.cell(c).lower() for c in listing.columns["place"])
    )
    if (
        not places
        or not (zero or by_program)
        or (header and has_time_limits(header) and not by_program)  # A template counts from 1.
        or not all(any(drafts[row].question.choices[n : n + 1]) for row, n in places.items())
        or 2 * len(numbers) <= sum(any(each.question.choices) for each in drafts.values())
    ):
        return drafts
    options = {"0": _("The first choice is 0"), "1": _("The first choice is 1")}
    question = _("The answers are numbers of choices, which may be counted from 0 or from 1.")
    chosen = listing.ask("first", question, options, "0" if zero and by_program else "")
    if not chosen:
        listing.fault = _(
            "the answers may count the choices from 0 or from 1: give them as letters or texts"
        )
    elif "first" not in listing.corrections.answers:
        listing.notes.append(_("The choices are counted from 0."))
    return drafts | {
        row: drafts[row]._replace(by_place=drafts[row].question.choices[n : n + 1], by_text=())
        for row, n in numbers.items()
        if chosen == "0"
    }


def are_places(listing: Listing, drafts: dict[int, DraftQuestion]) -> bool | None:
    """Tell whether "2" means the second choice, where it is also a choice's text.

    Return None if each answer is what its column says.
    """
    doubtful = [
        (row, each)
        for row, each in drafts.items()
        if each.by_text and each.by_place and each.by_text != each.by_place
    ]
    if not doubtful or listing.whole.roles:
        return None
    row, example = doubtful[0]
    in_digits = example.question.answer[0].isdigit()
    alike = [each for each in drafts.values() if each.question.answer[0].isdigit() == in_digits]
    # Against a template, only other answers that look like places count.
    counting = alike if example.placed else drafts.values()
    texts = any(d.by_text and not d.by_place for d in counting)
    places = any(d.by_place and not d.by_text for d in alike) or (example.placed and not texts)
    header, own = listing.header, listing.columns["choice"] or listing.columns["choices"]
    lettered = header and all(re.search(r"(?i)\b[a-j]$", header.cell(c)) for c in own)
    if texts != places:
        guess = "place" if places else "text"
    else:
        guess = "text" if lettered and not places else ""
    question = _(
        "Row %(row)s has the answer %(answer)s. That is a choice, and also the place of %(other)s.",
        row=row,
        answer=quote(example.question.answer),
        other=quote(example.by_place[0]),
    )
    options = {"text": _("Answers are the choices' texts"), "place": _("Answers are their places")}
    chosen = listing.ask("answers", question, options, guess)
    if not chosen:
        listing.fault = _(
            "the answer in row %(row)s is a choice, and also the place of another: say which is"
            " meant, or give all answers as letters",
            row=row,
        )
    elif texts == places and "answers" not in listing.corrections.answers:
        listing.notes.append(question + " " + _("It is taken as the choice."))
    return chosen == "place"


def answered(draft: DraftQuestion, places: bool | None) -> Question:
    question = draft.question
    if not (choices := tuple(filter(None, question.choices))):
        if draft.placed:
            raise Refusal("it has the number or letter of a choice, but no choices")
        return checked(structs.replace(question, choices=()))
    by_place_first = draft.placed if places is None else places
    right = (by_place_first and draft.by_place) or draft.by_text or draft.by_place
    answer, *more = right or (question.answer,)
    for other in question.also:
        more += by_text(other, choices) or by_place(other, question.choices) or (other,)
    return checked(structs.replace(question, answer=answer, choices=choices, also=tuple(more)))
