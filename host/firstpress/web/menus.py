"""The screens that are little more than their menus, and what any activity gets by default."""

from firstpress.claims.point import symbol_of
from firstpress.table.view import View
from firstpress.web.markup import macro, templates
from firstpress.web.pictures import deck_pictures

_OWN = {"lobby": ("lobby.html", "lobby"), "sheet": ("buzzer.html", "sheet")}
_OWN |= dict.fromkeys(("buzzer", "buzzer-menu"), ("buzzer.html", "buzzer"))


def screen(view: View) -> dict[str, str]:
    if view.screen in _OWN:
        return {"panel": macro(*_OWN[view.screen], view)}
    if view.screen == "hearing":
        return {"panel": _sound_check(view)}
    name = (
        view.screen
        if hasattr(templates.get_template("menus.html").module, view.screen)
        else "plain"
    )
    return {"panel": macro("menus.html", name, view, deck_pictures(view["deck"])[0])}


def _sound_check(view: View) -> str:
    from firstpress.hearing.names import names_of  # which only a table that listens loads

    names = names_of(view["check"].symbol, view.settings, view["check"].spoken)
    return macro("hearing.html", "check", view, deck_pictures(view["deck"])[0], names[:1])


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
