"""What can happen in Split, and its words for the screen and a replay. No hidden half is named."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from firstpress.games.split import moves
from firstpress.games.split.halves import Half, rank, suit
from firstpress.table.events import Naming, SeatNumber, Step
from firstpress.words import N_, _

_PIPS = {"H": "♥", "D": "♦", "S": "♠", "C": "♣"}


class RoundScore(Struct, frozen=True):
    round: int
    went_out: int | None
    pile: int
    points: dict[int, int]


class SplitStep(Step, frozen=True, kw_only=True):
    score: RoundScore | None = None  # if the step has ended a round

    def news(self, name: Naming) -> str:
        return super().words(name)

    def words(self, name: Naming) -> str:
        if not (score := self.score):
            return self.news(name)
        points = ", ".join(f"{name(seat)} {each}" for seat, each in score.points.items())
        after = _("After round %(round)d: %(points)s.", round=score.round, points=points)
        return f"{self.news(name)} {ending(score.went_out, score.pile, name)} {after}"


class Played(SplitStep, frozen=True, tag="split-played"):
    moved: moves.Moved
    first: bool = False  # the deal that begins the game

    @property
    def by(self) -> int | None:
        return None if self.first else self.moved.seat

    def news(self, name: Naming) -> str:
        return f"{_as_text(self.moved, name)}."


class TakenBack(SplitStep, frozen=True, tag="split-undone"):
    is_undo = True
    moved: moves.Moved

    def takes_back(self, standing: Sequence[Step]) -> Sequence[Step]:
        """Return the latest move."""
        return [step for step in standing if step.by][-1:]

    def news(self, name: Naming) -> str:
        return _("Undone: %(move)s.", move=_as_text(self.moved, name))


class Left(SplitStep, frozen=True, tag="split-left"):
    says = N_("%(name)s left the game.")
    seat: SeatNumber


class DuelWon(Step, frozen=True, tag="split-duel-won"):
    says = N_("%(name)s won the duel for first place.")
    seat: SeatNumber


class Told(NamedTuple):
    """A sentence for `_`, and what goes in it: a screen draws cards, the journal spells them."""

    sentence: str
    new: tuple[Half, ...] = ()
    old: tuple[Half, ...] = ()
    other: int | None = None


def told(moved: moves.Moved) -> Told:
    match moved.move:
        case moves.Draw():
            return Told(N_("%(name)s drew from the pile"))
        case moves.Take(play=moves.Lay() as lay):
            return Told(N_("%(name)s took from the row and matched %(new)s"), lay.spent)
        case moves.Lay() as lay:
            return Told(N_("%(name)s matched %(new)s"), lay.spent)
        case moves.Take(play=moves.Upgrade() as upgrade):
            own = N_("%(name)s took from the row and upgraded %(old)s to %(new)s")
            taken = N_("%(name)s took from the row and upgraded %(other)s’s %(old)s to %(new)s")
            return _upgraded(own if upgrade.match.owner == moved.seat else taken, upgrade)
        case moves.Upgrade() as upgrade:
            own = N_("%(name)s upgraded %(old)s to %(new)s")
            taken = N_("%(name)s upgraded %(other)s’s %(old)s to %(new)s")
            return _upgraded(own if upgrade.match.owner == moved.seat else taken, upgrade)
        case moves.Penalise(other):
            return Told(N_("%(name)s gave %(other)s a negative box"), other=other)
        case moves.Swap(given, theirs):
            sentence = N_("%(name)s swapped %(old)s for %(other)s’s %(new)s")
            return Told(sentence, theirs.halves, given.halves, theirs.owner)
        case moves.Discard(half):
            return Told(N_("%(name)s discarded %(old)s"), old=(half,))
        case moves.Pass():
            return Told(N_("%(name)s passed"))
        case _:
            return Told(N_("%(name)s dealt"))


def _as_text(moved: moves.Moved, name: Naming) -> str:
    sentence, new, old, other = told(moved)
    names = {"name": name(moved.seat), "other": other and name(other)}
    return _(sentence, new=_spelt(new), old=_spelt(old), **names)


def ending(went_out: int | None, pile: int, name: Naming) -> str:
    if went_out:
        return _("%(name)s went out.", name=name(went_out))
    return _("Everybody else has left.") if pile else _("The pile ran out.")


def _upgraded(sentence: str, upgrade: moves.Upgrade) -> Told:
    old = upgrade.match
    return Told(sentence, (upgrade.half, upgrade.partner), old.halves, old.owner)


def _spelt(card: tuple[Half, ...]) -> str:
    return rank(card[0]) + "".join(_PIPS[suit(half)] for half in card) if card else ""
