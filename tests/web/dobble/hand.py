"""A phone in a browser, played by what it and the big screen draw."""

from itertools import combinations

_NAMES = """cards => Object.fromEntries(cards.map(card => [
    card.dataset.card,
    [...card.querySelectorAll(".symbols > *")].map(symbol => symbol.ariaLabel),
]))"""


def faces(page):
    """Return the names of the symbols on each card that is face up."""
    found = page.eval_on_selector_all("[data-card]", _NAMES)
    return {card: set(names) for card, names in found.items()}


def taps_to_win(phone, big):
    """Return what to tap in turn, or nothing if this phone has no card."""
    held, table = faces(phone), faces(big)

    def card(number):
        return phone.locator(f'[data-card="{number}"]')

    def symbol(number, other):
        [name] = table[number] & table[other]
        return card(number).get_by_role("button", name=name, exact=True)

    picks = [it for it in held if card(it).get_attribute("data-pick") is not None]
    main = [it for it in held if it not in picks]
    if len(picks) > 2 and not main and big.locator("#banner").inner_text().startswith("Triplet"):
        return next(
            [*map(card, three)]
            for three in combinations(picks, 3)
            if set.intersection(*map(held.get, three))
        )
    if not main:
        return []
    if picks:
        return [symbol(main[0], picks[-1]), card(picks[-1])][: 1 + (len(picks) > 1)]
    centre = big.locator('[data-spot="0"]')
    others = [it for it in table if it != main[-1]]
    return [symbol(main[-1], centre.get_attribute("data-card") if others[1:] else others[0])]
