"""Which module draws each activity.

Its functions `screen`, `referee` and `phone` give a page's regions by name. `menus` has the rest.
"""

from firstpress.table.view import View
from firstpress.web.buzzer import drawing as buzzer
from firstpress.web.classroom import drawing as classroom
from firstpress.web.dobble import drawing as dobble
from firstpress.web.lobby import drawing as lobby
from firstpress.web.menus import drawing as menus
from firstpress.web.quiz import drawing as quiz
from firstpress.web.split import drawing as split

DRAWINGS = {
    "lobby": lobby,
    "game": dobble,
    "buzzer": buzzer,
    "class": classroom,
    "lesson": classroom,
    "competition": classroom,
    "quiz": quiz,
    "split": split,
}

# The screens that look the same in any activity.
_SHARED = {"screen": ("sure", "phones", "paused"), "referee": ("sure", "phones"), "phone": ()}


def regions(view: View) -> dict[str, str]:
    role = view.viewer.role
    own = None if view.screen in _SHARED[role] else DRAWINGS.get(view.activity)
    return dict(getattr(own, role, getattr(menus, role))(view))
