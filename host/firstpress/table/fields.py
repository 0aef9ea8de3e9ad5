"""What is typed into a menu's fields."""

import re

from msgspec.structs import replace

from firstpress.contests.points import MOST_POINTS
from firstpress.errors import Refusal
from firstpress.table.settings import Settings
from firstpress.words import _

MAX_NAMES_LENGTH = 300


def whole(text: str, least: int, most: int) -> int:
    plain = text.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,6}", plain) or not least <= int(plain) <= most:
        raise Refusal(
            _(
                "'%(text)s' is not a whole number from %(least)d to %(most)d.",
                text=text[:20],
                least=least,
                most=most,
            )
        )
    return int(plain)


def written(settings: Settings, key: str, text: str) -> Settings:
    kind, name = key.split(":", 1)
    if kind == "points":
        value = whole(text, -MOST_POINTS, MOST_POINTS)
        return replace(settings, points=replace(settings.points, **{name: value}))
    if len(text) > MAX_NAMES_LENGTH:
        raise Refusal(
            _("A symbol's other names may have %(most)d letters in all.", most=MAX_NAMES_LENGTH)
        )
    names = (" ".join(each.split()) for each in re.split("[,;]", text))
    return replace(
        settings, names=settings.names | {name: tuple(dict.fromkeys(filter(None, names)))}
    )
