"""The quiz on the big screen, on the quizmaster's page and on phones.

What changes with each press is kept in other regions than the buttons, the fuse and the picture.
"""

from base64 import b64encode
from functools import lru_cache

from firstpress.activities.quiz.view import QuizView, SetupView, Standing
from firstpress.cards.wrapping import ems
from firstpress.files.pictures import MEDIA_TYPE
from firstpress.table.view import View
from firstpress.web import menus
from firstpress.web.markup import macro, templates
from firstpress.words import language

MOST_TILES = 88  # Of more sides, the screen shows the best.
# For up to so many sides, where 0 is one row.
_COLUMNS = ((4, 0), (6, 3), (16, 4), (24, 6), (64, 8), (MOST_TILES, 10))

templates.globals["MOST_TILES"] = MOST_TILES
templates.globals["kind_of"] = lambda it: (
    templates.get_template(f"quiz/kinds/{it.kind}.html").module
)


@lru_cache(maxsize=2)
def picture_url(picture: bytes | None) -> str:
    """A picture goes with its page, so that no address gives away a question that is to come."""
    return f"data:{MEDIA_TYPE};base64,{b64encode(picture).decode()}" if picture else ""


def screen(view: View) -> dict[str, str]:
    it: SetupView | QuizView = view["quiz"]
    if isinstance(it, SetupView):
        return {"panel": macro("quiz/setup.html", "screen", view, it)}
    if view.steerable:
        return {"panel": macro("quiz/scores.html", "screen", view, it)}
    best = {each.side for each in sorted(it.standings.values(), key=lambda s: s.place)[:MOST_TILES]}
    count = len(best)
    columns = next(columns or count for most, columns in _COLUMNS if count <= most)
    if count <= 6 and max(map(ems, (each.name for each in it.standings.values())), default=0) > 5:
        columns = min(columns, 2)
    tiles = "".join(
        _tile(each, it.in_teams, _look(view, it, each))
        for each in it.standings.values()
        if each.side in best
    )
    return {
        "status": macro("quiz/screen.html", "heading", it),
        "corner": macro("quiz/screen.html", "controls", view),
        "banner": macro("quiz/screen.html", "card", view, it, picture_url(it.picture)),
        "panel": macro("quiz/screen.html", "floor", it, tiles, columns),
    }


def referee(view: View) -> dict[str, str]:
    it: SetupView | QuizView = view["quiz"]
    if isinstance(it, SetupView):
        return {"ruling": macro("quiz/setup.html", "handheld", view, it)}
    rows = "".join(
        _row(each.side, each.name, each.score, language()) for each in it.standings.values()
    )
    return {
        "ruling": macro("quiz/master.html", "ruling", view, it, picture_url(it.picture)),
        "remote": macro("quiz/master.html", "remote", view, it, rows),
    }


def phone(view: View) -> dict[str, str]:
    it: SetupView | QuizView = view["quiz"]
    seat = view.viewer.seat
    if isinstance(it, SetupView):
        return {"phone": macro("quiz/phone.html", "waiting", it, seat)}
    if seat not in it.quiz.seats:
        return menus.phone(view)
    return {"phone": macro("quiz/phone.html", "playing", it, seat)}


def _look(view: View, it: QuizView, side: Standing) -> str:
    """Return what a side's tile shows besides its score."""
    quiz, seats = it.quiz, set(side.seats)
    if quiz.word in seats or seats.intersection(quiz.level):
        return "first"
    if answers := [answer.right for answer in quiz.answers if answer.seat in seats]:
        return "right" if any(answers) else "wrong"
    if all(view.seats[seat].is_away(view.connected) for seat in seats):
        return "away"
    if quiz.stage == "done":
        return ""
    if seats.isdisjoint(it.eligible):
        return "out"
    return "chosen" if not it.raced and seats <= it.pressed else ""


@lru_cache(maxsize=256)
def _tile(side: Standing, in_teams: bool, look: str) -> str:
    return macro("quiz/screen.html", "tile", side, in_teams, look)


@lru_cache(maxsize=256)
def _row(side: int, name: str, score: int, _language: str) -> str:
    return macro("quiz/master.html", "row", side, name, score)
