"""The quiz on the big screen, on the quizmaster's page and on phones.

What changes with each press is kept in other regions than the buttons, the fuse and the picture.
"""

from base64 import b64encode
from functools import lru_cache

from firstpress.cards.wrapping import ems
from firstpress.files.pictures import MEDIA_TYPE
from firstpress.table.quiz.view import QuizView, SetupView, Standing
from firstpress.table.seats import MOST_SEATS
from firstpress.table.view import TableView
from firstpress.web.markup import macro
from firstpress.words import language

# For up to so many sides, where 0 is one row.
_COLUMNS = ((4, 0), (6, 3), (16, 4), (24, 6), (64, 8), (MOST_SEATS, 10))


@lru_cache(maxsize=2)
def picture_url(picture: bytes | None) -> str:
    """A picture goes with its page, so that no address gives away a question that is to come."""
    return f"data:{MEDIA_TYPE};base64,{b64encode(picture).decode()}" if picture else ""


def screen(view: TableView) -> dict[str, str]:
    it: SetupView | QuizView = view.activity_view
    if isinstance(it, SetupView):
        return {"panel": macro("quiz/setup.html", "screen", view, it)}
    if view.menu.steerable:
        return {"panel": macro("quiz/scores.html", "screen", view, it)}
    count = len(it.standings)
    columns = next(columns or count for most, columns in _COLUMNS if count <= most)
    if count <= 6 and max(map(ems, (each.name for each in it.standings.values())), default=0) > 5:
        columns = min(columns, 2)
    tiles = "".join(
        _tile(each, it.in_teams, _look(view, it, each)) for each in it.standings.values()
    )
    return {
        "status": macro("quiz/screen.html", "heading", it),
        "corner": macro("quiz/screen.html", "controls", view),
        "banner": macro("quiz/screen.html", "card", it, picture_url(it.picture)),
        "panel": macro("quiz/screen.html", "floor", it, tiles, columns),
    }


def referee(view: TableView) -> dict[str, str]:
    it: SetupView | QuizView = view.activity_view
    if isinstance(it, SetupView):
        return {"ruling": macro("quiz/setup.html", "handheld", view, it), "remote": ""}
    rows = "".join(
        _row(each.side, each.name, each.score, language()) for each in it.standings.values()
    )
    return {
        "ruling": macro("quiz/master.html", "ruling", view, it, picture_url(it.picture)),
        "remote": macro("quiz/master.html", "remote", view, it, rows),
    }


def phone(view: TableView, seat: int) -> str | None:
    it: SetupView | QuizView = view.activity_view
    if isinstance(it, SetupView):
        return macro("quiz/phone.html", "waiting", it, seat)
    return macro("quiz/phone.html", "playing", it, seat) if seat in it.quiz.seats else None


def _look(view: TableView, it: QuizView, side: Standing) -> str:
    """Return what a side's tile shows besides its score."""
    quiz, race, seats = it.quiz, it.race, set(side.seats)
    if quiz.word in seats or seats.intersection(quiz.level):
        return "first"
    if answers := [answer.right for answer in quiz.answers if answer.seat in seats]:
        return "right" if any(answers) else "wrong"
    if all(view.seats[seat].is_away(view.pads) for seat in seats):
        return "away"
    if quiz.stage == "done":
        return ""
    if seats.isdisjoint(it.eligible):
        return "out"
    return "chosen" if quiz.on_the_ring and seats <= race.buzzes.keys() else ""


@lru_cache(maxsize=256)
def _tile(side: Standing, in_teams: bool, look: str) -> str:
    return macro("quiz/screen.html", "tile", side, in_teams, look)


@lru_cache(maxsize=256)
def _row(side: int, name: str, score: int, _language: str) -> str:
    return macro("quiz/master.html", "row", side, name, score)
