"""A deck's words as questions."""

from collections.abc import Sequence
from random import Random

from firstpress.cards.deck import Deck
from firstpress.cards.sides import is_file_name, side_of, sides, wording
from firstpress.games.quiz.questions import Question, QuestionSet
from firstpress.words import _

_CHOICES = 4


def word_quiz(
    deck: Deck, words: Sequence[str], side: int, count: int, rng: Random, *, spelt: bool = False
) -> tuple[QuestionSet, dict[str, str]]:
    """Return questions that show one side of a pair, and by each one's text, its word.

    The other side is chosen, or else it is `spelt`. A word with one side is spelt by dictation.
    """
    words = [word for word in words if spelt or len(sides(word)) == 2]
    questions, asked = list[Question](), {}
    for number, word in enumerate(rng.sample(words, min(count, len(words))), 1):
        shown, answer = side_of(word, side), _answer(word, side)
        picture = shown if is_file_name(shown) else None
        # A picture's name may be its answer.
        text = f"{number}." if picture else wording(shown)
        if text == answer and spelt:
            text = _("Write word %(number)d, which is read aloud.", number=number)
        right = dict.fromkeys(_answer(it, side) for it in words if side_of(it, side) == shown)
        if spelt:
            also = tuple(each for each in right if each != answer)
            questions.append(Question(text, answer, picture=picture, kind="written", also=also))
        else:
            wrong = [it for it in dict.fromkeys(_answer(w, side) for w in words) if it not in right]
            choices = [answer, *rng.sample(wrong, min(_CHOICES - 1, len(wrong)))]
            rng.shuffle(choices)
            questions.append(Question(text, answer, tuple(choices), picture=picture))
        asked[text] = word
    return QuestionSet("", tuple(questions), deck.pictures), asked


def _answer(word: str, side: int) -> str:
    return wording(side_of(word, side + 1))
