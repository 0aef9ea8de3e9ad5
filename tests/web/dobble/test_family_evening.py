"""Three touch phones and a big screen, with no pad, from the lobby's first click."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.command import HURRIED, serving
from tests.web.dobble.hand import taps_to_win
from tests.web.screen import LAN_NAME, Screen, join_in_browser

pytestmark = pytest.mark.slow

SIZES = {"Mia": (320, 568), "Dad": (740, 360), "Leo": (820, 1180)}
GAMES = ("Tower", "Well", "Hot Potato", "Catch Them All", "Poisoned Gift", "Triplet", "Duel")
_FELT = "() => { window.felt = []; navigator.vibrate = pattern => felt.push(pattern); }"
_TOO_SMALL_OR_OUTSIDE = """all => all.filter(it => {
    const target = it.querySelector(":scope > .halo") ?? it;
    const {left, top, right, bottom, width} = target.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || width < 40;
}).map(it => it.ariaLabel)"""


@contextlib.contextmanager
def evening(browser, screen, folder, **settings):
    with (
        serving(folder, "--phones", LAN_NAME, command=HURRIED, settings=settings) as url,
        contextlib.ExitStack() as stack,
    ):
        screen.open(url)
        invitation, phones = screen.invitation(), []
        for name, (width, height) in SIZES.items():
            phones.append(stack.enter_context(join_in_browser(browser, *invitation, name)))
            phones[-1].set_viewport_size({"width": width, "height": height})
            phones[-1].on("pageerror", screen.errors.append)
            phones[-1].evaluate(_FELT)
        screen.click("Dobble")
        yield phones


def win(screen, phone):
    """Make a move, if this phone has one."""
    phone.wait_for_selector(f'[data-deal="{screen.page.get_attribute("body", "data-deal")}"]')
    for target in (taps := taps_to_win(phone, screen.page)):
        target.tap(force=True)
    return bool(taps)


def test_three_phones_play_every_game_to_its_end(browser, screen, tmp_path):
    with evening(browser, screen, tmp_path, cards=7, pauses=False) as phones:
        for turn, game in enumerate(GAMES):
            screen.click(game)
            order, moves = phones[turn % 3 :] + phones[: turn % 3], 0
            while screen.next_deal():
                if not moves:
                    for name, phone in zip(SIZES, phones, strict=True):
                        Screen(phone).shot(f"family-{game}-{name}")
                        targets = "[data-pick]" if game == "Triplet" else "#hand [role=button]"
                        assert phone.eval_on_selector_all(targets, _TOO_SMALL_OR_OUTSIDE) == []
                    screen.shot(f"family-{game}")
                moves += any(win(screen, phone) for phone in order)
            winner = [*SIZES][turn % 3]
            assert moves
            for page in (screen.page, *phones):
                expect(page.locator("header h1")).to_have_text(f"{winner} wins!")
            screen.click("Back to the lobby")


def test_a_touch_shows_before_the_host_answers_and_each_outcome_is_felt(browser, screen, tmp_path):
    with evening(browser, screen, tmp_path, pace="slow") as (mia, dad, _leo):
        screen.click("Tower")
        screen.next_deal()
        [right] = taps_to_win(dad, screen.page)
        wrong = dad.locator(
            f'[data-sector]:not([aria-label="{right.get_attribute("aria-label")}"])'
        )
        assert wrong.first.evaluate("""symbol => {
            symbol.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
            return getComputedStyle(symbol.querySelector(".halo")).fill;
        }""") == "rgb(255, 224, 102)"  # fmt: skip
        dad.wait_for_function("() => felt.length")
        win(screen, mia)
        mia.wait_for_function("() => felt.length")
        assert (mia.evaluate("felt"), dad.evaluate("felt")) == ([[40, 50, 40]], [[350]])


@pytest.mark.parametrize("trouble", ["reload", "offline"])
def test_a_phone_that_was_away_comes_back_to_the_cards_that_are_up(
    browser, screen, tmp_path, trouble
):
    with evening(browser, screen, tmp_path) as (mia, dad, _leo):
        screen.click("Tower")
        screen.next_deal()
        if trouble == "offline":
            mia.context.set_offline(True)
            mia.wait_for_selector("[data-phase=offline]")
        win(screen, dad)
        screen.next_deal()
        mia.reload() if trouble == "reload" else mia.context.set_offline(False)
        win(screen, mia)
        screen.next_deal()
        assert screen.counts() == [2, 2, 1]


def test_space_buzzes_and_a_rival_confirms_on_their_phone(browser, screen, tmp_path):
    with evening(browser, screen, tmp_path, style="call") as (mia, dad, _leo):
        screen.click("Tower")
        screen.next_deal()
        mia.keyboard.press("Space")
        expect(mia.get_by_role("status").first).to_have_text("Say it!")
        dad.get_by_role("button", name="Yes").tap()
        screen.next_deal()
        assert screen.counts() == [2, 1, 1]
