"""What the deck page's form for printing asks for."""

from collections.abc import Mapping

import msgspec

from firstpress.errors import Refusal
from firstpress.printing.paper import MOST_BLEED_MM, PAPERS, SIZES_MM, Printing


def printing(form: Mapping[str, str]) -> Printing:
    """Return a form's choices. An unticked box isn't sent, so the outline is off unless named."""
    given = {"outline": False} | {name: value for name, value in form.items() if value}
    try:
        chosen = msgspec.convert(given, Printing, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("the choices for printing can't be read: %(why)s", why=error) from error
    if chosen.paper not in PAPERS or chosen.side not in (None, 1, 2):
        raise Refusal("choose the paper and the sides from their lists")
    if not (SIZES_MM[0] <= chosen.size <= SIZES_MM[1] and 0 <= chosen.bleed <= MOST_BLEED_MM):
        raise Refusal(
            "a card is %(least)s to %(most)s mm wide, and its bleed 0 to %(bleed)s",
            least=SIZES_MM[0],
            most=SIZES_MM[1],
            bleed=MOST_BLEED_MM,
        )
    return chosen
