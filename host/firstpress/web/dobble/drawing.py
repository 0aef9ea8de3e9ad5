"""Draws a game as named regions of the screen, so that only those that change are sent."""

from functools import lru_cache

from markupsafe import Markup

from firstpress.activities.dobble.view import GameView
from firstpress.cards import layout
from firstpress.cards.deck import Deck
from firstpress.cards.faces import Face
from firstpress.cards.sides import side_of
from firstpress.games.dobble.minigame import CENTRE, TABLE, Scene
from firstpress.table.seats import LOBBY_SEATS
from firstpress.table.view import View
from firstpress.web.dobble import stage
from firstpress.web.markup import macro
from firstpress.web.pictures import deck_pictures
from firstpress.words import language

_SLOTS = range(1, LOBBY_SEATS + 1)  # A game's seats fill these in order, whatever their numbers.
_SPOTS = (CENTRE, *_SLOTS, *range(TABLE, TABLE + 9))
STAGE_REGIONS = (  # in the order of drawing
    *(f"spot-{spot}" for spot in _SPOTS),
    *(f"plate-{seat}" for seat in _SLOTS),
    *(f"flight-{spot}" for spot in _SPOTS),
    *(f"{part}-{seat}" for part in ("timer", "tag") for seat in _SLOTS),
    "picked",
    "count",
)


def screen(view: View) -> dict[str, str]:
    if view.screen == "play":
        return _renderer(view["deck"], language()).play(view, view["play"])
    return {"panel": macro(f"{view.screen}.html", view.screen, view)}


@lru_cache(maxsize=1)
def _renderer(deck: Deck, _language: str) -> "Renderer":
    return Renderer(deck)


class Renderer:
    def __init__(self, deck: Deck) -> None:
        self.pictures, self.sprite = deck_pictures(deck)
        self.face = lru_cache(maxsize=64)(self._draw_face)
        self._layout = lru_cache(maxsize=64)(lambda face: layout.lay_out(face, self.pictures))

    def play(self, view: View, play: GameView) -> dict[str, str]:
        scene, plan = play.scene, stage.plan(play.scene)
        drawn = {
            "banner": macro("banner.html", "banner", view, play, self.pictures),
            "status": macro("banner.html", "status", view, play),
            "corner": macro("banner.html", "corner", view),
            "count": macro("play.html", "count", play, CENTRE in scene.tops),
        }
        slots = dict(zip(scene.counts, _SLOTS, strict=False))
        flights = {card: move.to for move in play.flights for card in move.taken}
        pointers = [h.seat for s, h in play.hands.items() if s in scene.counts and not h.calls]
        for spot, card in scene.tops.items():
            place, face = plan.cards[spot], None
            if card in play.faces and card is not None:
                # A card that is still in play is not dimmed around another move's match.
                lit = play.lit.get(spot, frozenset())
                face = self.face(
                    play.faces[card], _side(scene, spot), lit, card not in play.in_play
                )
            if card in flights and card is not None:
                to = plan.cards.get(flights[card]) or plan.plates[flights[card]].badge
                drawn[f"flight-{slots.get(spot, spot)}"] = macro(
                    "play.html", "flight", view, spot, place, to, face
                )
            pointed = spot == CENTRE or (CENTRE not in scene.tops and spot < TABLE)
            rim = [s for s in pointers if pointed and spot in (CENTRE, s.number)]
            drawn[f"spot-{slots.get(spot, spot)}"] = macro(
                "play.html",
                "card",
                play,
                spot,
                place,
                face,
                card in flights,
                [] if view["touch_only"] or play.tapped else rim,
            )
        for seat, plate in plan.plates.items():
            hand, own = play.hands[seat], plan.cards.get(seat)
            drawn[f"plate-{slots[seat]}"] = macro("play.html", "plate", view, hand, plate)
            drawn[f"timer-{slots[seat]}"] = macro("play.html", "timer", hand, own, plate)
            drawn[f"tag-{slots[seat]}"] = macro("play.html", "tag", play, hand, own, plate)
        if play.word and (move := play.word.picked) and play.word.choices > 1:
            places = [plan.cards[spot] for spot in scene.spots(move)]
            drawn["picked"] = macro("play.html", "picked", places[len(places) < 3 :])
        return drawn

    def _draw_face(self, face: Face, side: int, lit: frozenset[str], dims: bool) -> Markup:
        shown = tuple(symbol and side_of(symbol, side) for symbol in face)
        symbols = dict(zip(shown, face, strict=True))
        spots, words = self._layout(shown)
        return Markup(macro("card.html", "face", symbols, spots, words, self.pictures, lit, dims))


def _side(scene: Scene, spot: int) -> int:
    """Return which side of its pairs a spot shows: never the centre's, or else by turns."""
    return int(spot != CENTRE) if CENTRE in scene.tops else sorted(scene.tops).index(spot) % 2
