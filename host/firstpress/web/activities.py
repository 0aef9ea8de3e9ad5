"""Which function draws each activity for each viewer. A drawing is a page's regions, by name."""

from collections.abc import Callable

from firstpress.table.view import View
from firstpress.web import menus
from firstpress.web.classroom import drawing as classroom
from firstpress.web.dobble import drawing as dobble
from firstpress.web.quiz import drawing as quiz
from firstpress.web.split import drawing as split

Drawing = Callable[[View], dict[str, str]]

_DEFAULTS: dict[str, Drawing] = {
    "screen": menus.screen,
    "referee": menus.referee,
    "phone": menus.phone,
}
DRAWINGS: dict[str, dict[str, Drawing]] = {
    "lobby": {"screen": menus.lobby},
    "buzzer": {"screen": menus.buzzer},
    "game": {"screen": dobble.screen},
    "class": {"screen": classroom.screen, "referee": classroom.referee},
    "quiz": {"screen": quiz.screen, "referee": quiz.referee, "phone": quiz.phone},
    "split": {"screen": split.screen, "referee": split.referee, "phone": split.phone},
}
# The screens that look the same over any activity.
_COVERS = {
    "screen": ("sure", "off", "phones", "paused"),
    "referee": ("sure", "phones"),
    "phone": (),
}


def regions(view: View) -> dict[str, str]:
    role = view.viewer.role
    own = {} if view.screen in _COVERS[role] else DRAWINGS.get(view.activity, {})
    return own.get(role, _DEFAULTS[role])(view)
