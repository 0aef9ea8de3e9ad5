"""The buzzers and their score sheet on the big screen."""

from firstpress.table.view import View
from firstpress.web.menus import drawing as menus
from firstpress.web.page.markup import macro

_MACROS = {"buzzer": "buzzer", "buzzer-menu": "buzzer", "sheet": "sheet"}


def screen(view: View) -> dict[str, str]:
    if name := _MACROS.get(view.screen):
        return {"panel": macro("buzzer/buzzer.html", name, view)}
    return menus.screen(view)
