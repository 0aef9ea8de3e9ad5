"""A tournament's points table."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from firstpress.games.dobble.minigame import Places

MOST_POINTS = 999

Value = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    tower_card: Value = 1
    tower_winner: Value = 5
    well_first: Value = 10
    well_last: Value = -20
    hot_potato_round_lost: Value = -5
    catch_them_all_card: Value = 1
    poisoned_gift_first: Value = 20
    poisoned_gift_second: Value = 10

    def for_places(self, game: str, players: int) -> dict[int, int]:
        """Return the points for each place that has any, counted from 0."""
        second = {1: self.poisoned_gift_second} if players > 2 else {}
        return {
            "tower": {0: self.tower_winner},
            "well": {0: self.well_first, players - 1: self.well_last},
            "poisoned-gift": {0: self.poisoned_gift_first, **second},
        }.get(game, {})

    def award(self, game: str, places: Places, tallies: Mapping[int, int]) -> dict[int, int]:
        """Score a game. The places that have points must not be shared."""
        order = [seat for place in places for seat in place]
        for_places = self.for_places(game, len(order))
        each, free = {
            "tower": (self.tower_card, 1),  # The start card scores nothing.
            "hot-potato": (self.hot_potato_round_lost, 0),
            "catch-them-all": (self.catch_them_all_card, 0),
        }.get(game, (0, 0))
        return {
            seat: each * max(tallies[seat] - free, 0) + for_places.get(place, 0)
            for place, seat in enumerate(order)
        }
