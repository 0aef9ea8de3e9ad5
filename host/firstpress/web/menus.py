"""The screens that are little more than their menus, and what any activity gets by default."""

from firstpress.claims.point import symbol_of
from firstpress.table.view import View
from firstpress.web.markup import macro, templates
from firstpress.web.pictures import deck_pictures


def screen(view: View) -> dict[str, str]:
    known = hasattr(templates.get_template("menus.html").module, view.screen)
    pictures = deck_pictures(view["deck"])[0]
    return {"panel": macro("menus.html", view.screen if known else "plain", view, pictures)}


def lobby(view: View) -> dict[str, str]:
    return {"panel": macro("lobby.html", "lobby", view)} if view.screen == "lobby" else screen(view)


def buzzer(view: View) -> dict[str, str]:
    return {"panel": macro("buzzer.html", "sheet" if view.screen == "sheet" else "buzzer", view)}


def referee(view: View) -> dict[str, str]:
    play, pictures = view["play"], deck_pictures(view["deck"])[0]
    moves = [move for each in play.moves.values() for move in each] if play else []
    answers = {move: symbol_of(move, play.faces) for move in moves}
    return {
        "ruling": macro("referee.html", "ruling", view, answers, pictures),
        "remote": macro("referee.html", "remote", view),
    }


def phone(view: View) -> dict[str, str]:
    return {"phone": macro("phone.html", "buttons", view, view.seats[view.viewer.seat or 0])}
