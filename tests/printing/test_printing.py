"""Printed decks, as a PDF reader draws them."""

import math
from itertools import combinations

import pypdfium2 as pdfium
import pytest
from PIL import ImageDraw

from firstpress.cards.deck import Deck, easy
from firstpress.cards.making import make
from firstpress.errors import Refusal
from firstpress.printing.lettering import Run, lettering
from firstpress.printing.paper import Printing, centres
from firstpress.printing.pdf import deck_pdf
from firstpress.reading.media.pictures import Album
from firstpress.reading.words.decks import with_pictures
from tests.reading.saving import picture

MM = 72 / 25.4
TEXT, IMAGE = pdfium.raw.FPDF_PAGEOBJ_TEXT, pdfium.raw.FPDF_PAGEOBJ_IMAGE
TWO = Deck((("cat", "🦉", "Wy"), ("cat", "⬛", "🇫🇮")))


def printed(deck, **options):
    return pdfium.PdfDocument(deck_pdf(deck, Printing(**options)))


def text_of(page):
    return page.get_textpage().get_text_bounded()


def drawn(page):
    """Return the page with two pixels a millimetre."""
    return page.render(scale=2 / MM).to_pil().convert("RGB")


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_a_built_in_deck_is_vectors_with_a_credit_on_each_page_and_an_index(paper, size):
    pages = list(printed(easy(), paper=paper, index=True))
    assert len(pages) == 3 + 1
    for page in pages:
        assert [length / MM for length in page.get_size()] == pytest.approx(size, abs=0.1)
        assert "OpenMoji" in text_of(page)
        assert not list(page.get_objects([IMAGE]))
    assert all(name in text_of(pages[-1]) for name in easy().symbols)


def test_each_page_says_so_if_the_cards_have_only_a_part_of_their_list():
    deck = Deck(easy().cards, spare=("owl", "fox"))
    for page in printed(deck, index=True):
        assert "The cards have 13 of the list's 15 symbols." in text_of(page)
        assert "OpenMoji" in text_of(page)
    assert "list" not in text_of(printed(easy())[0])


def test_words_are_legible_on_their_cards_and_clear_of_each_other():
    words = ["Äjy", "jalkapallokenttä", "I", "WWW", "thunderstorm", "7", "gypsy", "ÉTÉ"]
    deck = Deck(tuple((*words[:7], f"{words[7]}{n}") for n in range(6)))
    [page] = printed(deck)
    texts = list(page.get_objects([TEXT]))
    assert len(texts) == 6 * 8
    assert min(text.get_font_size() for text in texts) >= 8
    boxes = [[length / MM for length in text.get_bounds()] for text in texts]
    for left, bottom, right, top in boxes:
        corners = [(x, 297 - y) for x in (left, right) for y in (bottom, top)]
        assert any(all(math.dist(c, at) < 41 for c in corners) for at in centres(Printing()))
    for a, b in combinations(boxes, 2):
        assert max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > 1


@pytest.mark.parametrize("square", [False, True])
def test_pictures_stay_within_a_card_of_the_chosen_size(square):
    files = {"wide.png": picture("black", (90, 20)), "even.png": picture("blue", (50, 50))}
    deck = with_pictures(Deck((("wide.png", "even.png", "⬛"), *TWO.cards)), Album(files))
    options = {"size": 60, "square": square, "outline": False}
    image = drawn(printed(deck, **options)[0])
    places = centres(Printing(**options))[:3]
    for x, y in places:
        box = [2 * (x - 28.5), 2 * (y - 28.5), 2 * (x + 28.5), 2 * (y + 28.5)]
        assert image.crop(box).convert("L").getextrema()[0] < 60
        ImageDraw.Draw(image).rounded_rectangle(box, 0 if square else 57, "white")
    (left, top), (right, _) = places[0], places[-1]
    between = [2 * (left - 30), 2 * (top - 30), 2 * (right + 30), 2 * (top + 30)]
    assert image.crop(between).convert("L").getextrema() == (255, 255)


@pytest.mark.parametrize(
    ("options", "inked"),
    [
        ({}, {"edge"}),
        ({"square": True}, {"edge", "corner"}),
        ({"outline": False}, set()),
        ({"outline": False, "bleed": 3}, {"edge", "beyond"}),
    ],
)
def test_shape_outline_and_bleed_can_be_chosen(options, inked):
    image = drawn(printed(TWO, **options)[0]).convert("L")
    x, y = centres(Printing(**options))[0]
    spots = {"edge": (x - 42.5, y), "corner": (x - 42.5, y - 42.5), "beyond": (x - 44.5, y)}
    assert inked == {
        name
        for name, (x, y) in spots.items()
        if image.crop((2 * x - 1, 2 * y - 1, 2 * x + 1, 2 * y + 1)).getextrema()[0] < 252
    }


def test_words_stay_text_whatever_they_look_like():
    words = ['#panic("x")', "*a*_b_", "$x$", "<a>@b", "\\u{41}", "кошка", "σκύλος"]
    text = "".join(map(text_of, printed(make(words))))
    assert [text.count(word) for word in words] == [3] * 7
    assert "OpenMoji" not in text


def test_a_letter_that_no_font_has_is_named():
    with pytest.raises(Refusal, match="no font on this computer has"):
        printed(Deck((("a", "b\u0378"), ("a", "c"))))  # Unicode has given it no meaning.


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("the washing machine", [[Run("the washing")], [Run("machine")]]),
        ("12 + 13 + 14 + 15", [[Run("12 + 13 + 14 + 15")]]),
        ("2 👩‍🔧©", [[Run("2 "), Run("👩‍🔧", "1F469-200D-1F527"), Run("©")]]),
    ],
)
def test_long_texts_wrap_and_emoji_within_them_are_drawn(text, lines):
    assert lettering(text) == (lines, False)


def test_hebrew_runs_from_the_right():
    assert lettering("3 שלום!").right_to_left
