"""What a player can do. Everybody may see a move: none names a hidden half."""

from typing import Self

from msgspec import Struct

from firstpress.games.split.halves import Half, Strength, in_order, rank, strength


class Match(Struct, frozen=True):
    """A whole card on the table."""

    owner: int
    halves: tuple[Half, Half]

    @classmethod
    def of(cls, owner: int, one: Half, other: Half) -> Self:
        first, second = in_order((one, other))
        return cls(owner, (first, second))

    @property
    def rank(self) -> str:
        return rank(self.halves[0])

    @property
    def strength(self) -> Strength:
        return strength(*self.halves)


class _Move(Struct, frozen=True, tag_field="move", forbid_unknown_fields=True):
    pass


class Draw(_Move, frozen=True, tag="draw"):
    """Draw the pile's top half, to begin a turn or as a strong match's bonus."""


class Lay(_Move, frozen=True, tag="lay"):
    half: Half
    partner: Half

    @property
    def spent(self) -> tuple[Half, ...]:
        return self.half, self.partner

    @property
    def strength(self) -> Strength:
        return strength(self.half, self.partner)


class Upgrade(_Move, frozen=True, tag="upgrade"):
    half: Half
    match: Match

    @property
    def spent(self) -> tuple[Half, ...]:
        return (self.half,)

    @property
    def partner(self) -> Half:
        """Return the half that stays uncovered. At most one choice makes the match stronger."""
        return max(self.match.halves, key=lambda kept: strength(self.half, kept))

    @property
    def strength(self) -> Strength:
        return strength(self.half, self.partner)


Play = Lay | Upgrade


class Take(_Move, frozen=True, tag="take"):
    """Take the row from `place` on, and play the half that lay there as `play.half`."""

    place: int  # 0 is the oldest discard
    play: Play


class Penalise(_Move, frozen=True, tag="penalise"):
    seat: int


class Swap(_Move, frozen=True, tag="swap"):
    own: Match
    other: Match


class Pass(_Move, frozen=True, tag="pass"):
    """Do without a bonus, or stop laying matches after somebody went out at once."""


class Discard(_Move, frozen=True, tag="discard"):
    half: Half


class Deal(_Move, frozen=True, tag="deal"):
    """Begin the next round, once the table has seen the last one's score."""


Move = Draw | Take | Lay | Upgrade | Penalise | Swap | Pass | Discard | Deal


class Moved(Struct, frozen=True):
    seat: int
    move: Move
