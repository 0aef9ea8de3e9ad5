"""A bot that weighs each legal move by the score sheet. It is given one seat's view, no more."""

from random import Random

from firstpress.games.split import moves
from firstpress.games.split.halves import Half, rank
from firstpress.games.split.legal import legal_moves
from firstpress.games.split.sheet import NEGATIVE
from firstpress.games.split.view import View


def choose(view: View, rng: Random) -> moves.Move:
    """Return a move for the seat whose turn it is. A lot picks among equally good ones."""
    legal = legal_moves(view)
    rng.shuffle(legal)
    return max(legal, key=lambda move: _worth(view, move))


def _worth(view: View, move: moves.Move) -> float:
    match move:
        case moves.Lay() | moves.Upgrade():
            return _play_worth(view, move)
        case moves.Take(place, play):
            return _play_worth(view, play) + _haul_worth(view, place, play)
        case moves.Draw():
            return 1  # better than passing
        case moves.Penalise(seat):
            return 1 + sum(view.players[seat].points >= p.points for p in view.players.values())
        case moves.Swap(own, other) if own.rank != other.rank:
            mine = _gain(view, view.turn, other.rank) - _loss(view, view.turn, own.rank)
            theirs = _gain(view, other.owner, own.rank) - _loss(view, other.owner, other.rank)
            return mine - theirs / _rivals(view)
        case moves.Swap():
            return -1
        case moves.Discard(half):
            return -1 - _keeping_worth(view, half)  # after every play that gains
    return 0


def _play_worth(view: View, play: moves.Play) -> float:
    # Strength counts for itself too: a perfect match can't be taken by an upgrade.
    worth: float = play.strength + len(play.spent) * _step(view, view.turn, NEGATIVE, 0)
    if isinstance(play, moves.Upgrade):
        if play.match.owner == view.turn:
            return worth
        worth += _loss(view, play.match.owner, play.match.rank) / _rivals(view)
    return worth + _gain(view, view.turn, rank(play.half))


def _haul_worth(view: View, place: int, play: moves.Play) -> float:
    """Weigh what comes along from the row: each half may make a pair, or stay in the hand."""
    single = {r for r in map(rank, view.hand) if sum(rank(h) == r for h in view.hand) % 2}
    single -= {rank(play.half)}
    worth = 0.0
    for each in map(rank, view.row[place + 1 :]):
        if each in single:
            worth += _gain(view, view.turn, each)
        else:
            worth -= _step(view, view.turn, NEGATIVE, 0)
        single ^= {each}
    return worth


def _keeping_worth(view: View, half: Half) -> float:
    """Weigh keeping a half: the match that it may make, and that the row would give away."""
    gains = [_gain(view, seat, rank(half)) for seat in view.players if seat != view.turn]
    return _gain(view, view.turn, rank(half)) + sum(gains) / len(gains)


def _gain(view: View, seat: int, row: str) -> int:
    return _step(view, seat, row, len(view.matches_of(seat, row)))


def _loss(view: View, seat: int, row: str) -> int:
    return _step(view, seat, row, len(view.matches_of(seat, row)) - 1)


def _step(view: View, seat: int, row: str, pending: int) -> int:
    """Return by how much one more box changes a row, after those filled and pending."""
    boxes = view.players[seat].filled.get(row, 0) + pending
    return view.sheet.value(row, boxes + 1) - view.sheet.value(row, boxes)


def _rivals(view: View) -> int:
    return len(view.players) - 1
