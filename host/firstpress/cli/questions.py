"""`firstpress questions`."""

import json
from argparse import Namespace

from firstpress.cli.output import complain
from firstpress.games.quiz.questions import KIND_NAMES, Question
from firstpress.reading.questions.question_lists import question_reading
from firstpress.system.disk import read_bytes
from firstpress.system.worker import limited
from firstpress.words import _, letters, ngettext


def main(args: Namespace) -> None:
    reading = limited(question_reading, str(args.file), read_bytes(args.file))
    questions = reading.settled()
    if args.json:
        print(json.dumps(list(map(_as_json, questions))))
    else:
        title = ""
        for number, question in enumerate(questions, 1):
            if question.round != title:
                print(title := question.round, end="\n\n")
            print(*_lines(number, question), sep="\n", end="\n\n")
    for note in reading.all_notes:
        complain(note)


def _as_json(question: Question) -> dict[str, object]:
    return {
        "question": question.text,
        "answer": question.answer,
        "choices": question.choices,
        "points": question.points,
        "round": question.round,
        "kind": question.listed_as,
        "also_right": question.also,
        "note": question.note,
        "picture": question.picture,
        "clip": question.clip,
    }


def _lines(number: int, question: Question) -> list[str]:
    about = (
        _(KIND_NAMES[question.listed_as]),
        ngettext("%(num)d point", "%(num)d points", question.points),
        question.picture,
        question.clip,
    )
    lines = [f"{number}. {question.text} ({', '.join(filter(None, about))})"]
    lines += (f"   {letters(at)}. {choice}" for at, choice in enumerate(question.choices))
    lines.append("   " + _("Answer: %(answer)s", answer=" | ".join(question.right_answers)))
    return [*lines, f"   {question.note}"] if question.note else lines
