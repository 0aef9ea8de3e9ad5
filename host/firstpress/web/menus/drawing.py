"""The screens that are little more than their menus, and what any activity gets by default."""

from firstpress.claims.point import symbol_of
from firstpress.table.view import View
from firstpress.web.page.markup import macro, templates
from firstpress.web.page.pictures import deck_pictures


def screen(view: View) -> dict[str, str]:
    has_its_own = hasattr(templates.get_template("menus/menus.html").module, view.screen)
    name = view.screen if has_its_own else "plain"
    return {"panel": macro("menus/menus.html", name, view, deck_pictures(view["deck"])[0])}


def referee(view: View) -> dict[str, str]:
    play, pictures = view["play"], deck_pictures(view["deck"])[0]
    moves = [move for each in play.moves.values() for move in each] if play else []
    answers = {move: symbol_of(move, play.faces) for move in moves}
    return {
        "ruling": macro("menus/referee.html", "ruling", view, answers, pictures),
        "remote": macro("menus/referee.html", "remote", view),
    }


def phone(view: View) -> dict[str, str]:
    return {"phone": macro("menus/phone.html", "buttons", view, view.seats[view.viewer.seat or 0])}
