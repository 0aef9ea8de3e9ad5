"""What each pupil needs to see next, and whom they can beat. It is worked out from their heats."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import combinations
from random import Random

from msgspec.structs import astuple

from firstpress.cards.deck import Deck, cards_of
from firstpress.cards.making import SIZES, needed
from firstpress.cards.sides import sides
from firstpress.table.results import Chance

LEAST_WORDS = needed(SIZES[0])

_PAIRS = 45  # more than a minute's play
_UNSEEN, _MISSED, _SLOW, _KNOWN = 3.0, 12.0, 6.0, 1.0  # how much a pupil needs a word
_FADING = 0.6  # of what earlier heats say about a pupil's speed
_USUAL_S = 6.0


class Learners:
    def __init__(self) -> None:
        self._needs: dict[int, dict[str, float]] = defaultdict(dict)
        self._searched: dict[int, tuple[float, float]] = {}  # seconds, and finds in them
        self._rivals: dict[int, frozenset[int]] = {}
        self._dealt = Counter[str]()

    def note(self, pupils: Sequence[int], chances: Sequence[Chance]) -> None:
        """Learn from a heat. All search until one finds, so all finds count against that time."""
        finds = [chance for chance in chances if chance.right]
        searched_s = sum(find.took_ms for find in finds) / 1000
        usual_ms = 1000 * searched_s / max(len(finds), 1)
        for pupil in pupils:
            seconds, found = self._searched.get(pupil, (_USUAL_S, 1))
            own = sum(find.who == pupil for find in finds)
            self._searched[pupil] = (seconds * _FADING + searched_s, found * _FADING + own)
            self._rivals[pupil] = frozenset(pupils)
        for who, word, outcome, took_ms in map(astuple, chances):
            if outcome == "wrong":
                self._needs[who][word] = _MISSED
            elif outcome == "unanswered" or took_ms > 1.5 * usual_ms:  # Nobody saw it for long.
                for pupil in pupils:
                    self._needs[pupil][word] = max(self.need(pupil, word), _SLOW)
            elif outcome == "right":
                self._needs[who][word] = max(self.need(who, word) / 3, _KNOWN)

    def need(self, pupil: int, word: str) -> float:
        return self._needs[pupil].get(word, _UNSEEN)

    def seconds(self, pupil: int) -> float:
        seconds, found = self._searched.get(pupil, (_USUAL_S, 1))
        return (seconds + 1) / (found + 0.25)

    def matched(self, pupils: Iterable[int], rng: Random) -> list[tuple[int, ...]]:
        """Pair neighbours in speed, and if it can be helped, not the last round's rivals."""
        waiting = sorted(pupils, key=lambda pupil: (self.seconds(pupil), rng.random()))
        heats: list[tuple[int, ...]] = []
        while len(waiting) > 3:
            one = waiting.pop(0)
            heats.append((one, waiting.pop(int(waiting[0] in self._rivals.get(one, ())))))
        return [*heats, tuple(waiting)] if len(waiting) > 1 else heats

    def deck(self, words: Sequence[str], per_card: int, pupils: Sequence[int], rng: Random) -> Deck:
        """Draw a heat's deck: first any words that nobody has had, and then by need."""

        def urgency(word: str) -> tuple[bool, float]:
            return not self._dealt[word], rng.random() ** (1 / self._wanted(word, pupils))

        size = max(
            size for size in SIZES if size <= max(per_card, 3) and needed(size) <= len(words)
        )
        chosen = sorted(words, key=urgency, reverse=True)[: needed(size)]
        self._dealt.update(chosen)
        rng.shuffle(chosen)
        return Deck(cards_of(chosen, size - 1))

    def pairs(self, deck: Deck, pupils: Sequence[int], rng: Random) -> tuple[tuple[int, int], ...]:
        """Return pairs of cards whose matches come by need, but never twice running."""
        words, pairs, last = deck.symbols, list[tuple[int, int]](), ""
        weights = {word: self._wanted(word, pupils) for word in words}
        for _pair in range(_PAIRS):
            [last] = rng.choices(words, [0 if it == last else weights[it] for it in words])
            weights[last] = max(weights[last] / 3, _KNOWN / 3)
            cards = [at for at, card in enumerate(deck.cards) if last in card]
            one, other = rng.choice(list(combinations(cards, 2)))
            pairs.append((one, other) if rng.random() < 0.5 else (other, one))
        return tuple(pairs)

    def _wanted(self, word: str, pupils: Sequence[int]) -> float:
        return max(self.need(pupil, word) for pupil in pupils)


def in_list(words: Sequence[str], whole: Sequence[str]) -> dict[str, str]:
    """Return each of these words as a list has it today, though its spelling has been corrected."""
    others, found = [word for word in whole if word not in words], {}
    for word in words:
        if word in whole:
            found[word] = word
            continue
        alike = [each for each in others if set(sides(each)) & set(sides(word))]
        if close := get_close_matches(word, alike or others, 1, 0 if alike else 0.8):
            found[word] = close[0]
            others.remove(close[0])
    return found


def padded(focus: Sequence[str], whole: Sequence[str]) -> list[str]:
    """Return the words to play with. A few are made up to a deck with others of the list."""
    own = list(in_list(focus, whole).values())
    return [*dict.fromkeys([*own, *whole])][: max(len(own), LEAST_WORDS)] if own else list(whole)
