"""Which symbol a call names, if that is clear."""

from collections.abc import Collection, Mapping

from firstpress.hearing.messages import Names
from firstpress.hearing.scores import SEVERAL, Scorer
from firstpress.hearing.speech import Floats, is_noisy
from firstpress.hearing.whisper import Whisper

# In natural logarithms. docs/figures.md says on which voices they were chosen.
_FLOOR = -2.0  # that a match must reach, or the word may be on no card
_FLOOR_OF_A_MISS = 0.0  # A wrong miss costs a player more than saying it again.
_LEAD = 1.5  # over every other symbol
_LEAD_OVER_SEVERAL = -1.0  # whose score is generous, since their text need not end there
_NOISE = 0.5  # comes off every score in a noisy room, where other words pass more easily
_SPARE = 3.0  # A score adds up many spellings, each of which is a little lower.


def clearest(scores: Mapping[str, float], matches: Collection[str]) -> str | None:
    best, *others = sorted(scores.keys() - {SEVERAL}, key=scores.__getitem__, reverse=True)
    needed = [scores[SEVERAL] + _LEAD_OVER_SEVERAL, *(scores[each] + _LEAD for each in others)]
    needed.append(_FLOOR if best in matches else _FLOOR_OF_A_MISS)
    return best if scores[best] >= max(needed) else None


class Judge:
    def __init__(self, model: Whisper) -> None:
        self._scorer = Scorer(model)
        self.prepare = self._scorer.prepare

    def scores(self, clip: Floats, names: Names, language: str) -> dict[str, float]:
        bounds = {"least": _FLOOR - _LEAD - _SPARE, "within": _LEAD + _SPARE}
        scores = self._scorer.scores(clip, names, language, **bounds)
        doubt = _NOISE if is_noisy(clip) else 0
        return {symbol: score - doubt for symbol, score in scores.items()}

    def judge(
        self, clip: Floats, names: Names, language: str, matches: Collection[str]
    ) -> str | None:
        return clearest(self.scores(clip, names, language), matches)
