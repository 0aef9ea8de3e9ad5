"""Follows a race from its first press, through every correction of its verdict."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from firstpress.timing.arbiter import Arbiter
from firstpress.timing.judge import Finish, finish_of, is_due, judge
from firstpress.timing.verdict import Press, Verdict, contenders

_Entrant = TypeVar("_Entrant")  # a seat, or a pad where there are no seats


class Finding(NamedTuple):
    """A race's verdict, and what it changes of the one that was told before."""

    verdict: Verdict
    finish: Finish
    is_news: bool  # It is the first, or it has other leaders.
    overtaken: set[int]  # the seats that led, and no longer do


@dataclass
class Follower(Generic[_Entrant]):
    """Keeps each entrant's first press in one race, and knows when a verdict is due again."""

    since_ns: int  # from which a press counts
    presses: dict[Press, _Entrant] = field(default_factory=dict)
    judged: int = 0  # how many of those the latest verdict rests on

    def add(self, entrant: _Entrant, press: Press) -> None:
        if entrant not in self.presses.values():
            self.presses[press] = entrant

    def withdraw(self, is_false: Callable[[Press], bool]) -> tuple[Press, ...]:
        """Drop the presses that were none. Return those that the verdict rested on."""
        false = tuple(filter(is_false, [*self.presses][: self.judged]))
        self.presses = {press: who for press, who in self.presses.items() if not is_false(press)}
        if false:
            self.judged = 0
        return false

    @property
    def has_unjudged(self) -> bool:
        return len(self.presses) > self.judged

    def is_due(self, horizon_ns: int) -> bool:
        """Tell whether there is a press to judge, and no earlier one can be on its way."""
        return self.has_unjudged and is_due(contenders([*self.presses]), horizon_ns)

    def judge(
        self, devices: Collection[str], arbiter: Arbiter, most_behind: int | None = None
    ) -> Verdict:
        self.judged = len(self.presses)
        return judge([*self.presses], devices, self.since_ns, arbiter, most_behind)

    def find(
        self: "Follower[int]",
        entrants: Mapping[str, int],
        arbiter: Arbiter,
        told: Finish | None,
        *,
        by_estimate: Callable[[list[int]], bool],
        leaders: Callable[[Finish], set[int]] = lambda finish: set(finish.first),
        most_behind: int | None = None,
    ) -> Finding:
        """Judge it by seats. Once its `leaders` have changed, it stays marked as corrected.

        `by_estimate` says whether the likeliest of the seats in front wins, if they are level.
        """
        verdict = self.judge(entrants, arbiter, most_behind)
        settled = by_estimate([self.presses[press] for press in verdict.first])
        finish = finish_of(verdict, self.presses, entrants, by_estimate=settled)
        if told is None:
            return Finding(verdict, finish, True, set())
        is_news = leaders(finish) != leaders(told)
        finish = replace(finish, corrected=told.corrected or is_news)
        return Finding(verdict, finish, is_news, leaders(told) - leaders(finish))
