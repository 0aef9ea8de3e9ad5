"""From what a teacher sends to a class list, and from that to a competition."""

from collections.abc import Iterable, Sequence
from functools import reduce
from random import Random

from firstpress.activities.classroom.competition import Competition, numbered
from firstpress.activities.classroom.results import strongest_first
from firstpress.contests.draw import MAX_PUPILS
from firstpress.errors import Refusal
from firstpress.files.classes import ClassList
from firstpress.files.roster import MAX_NAME_LENGTH, Roster, read_roster
from firstpress.files.text import tidy
from firstpress.journal.competitions import Kept
from firstpress.words import _

MAX_TITLE_LENGTH = 40


def class_name(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= MAX_TITLE_LENGTH:
        raise Refusal("give the class a name, of up to %(most)d letters", most=MAX_TITLE_LENGTH)
    return name


def read(file: tuple[str, bytes] | None, text: str) -> Roster:
    if file and text.strip():
        raise Refusal("choose a file or type the names, but not both")
    if not (file or text.strip()):
        raise Refusal("choose a file, or paste or type the names")
    return read_roster(*file or (_("the list"), text.encode(errors="replace")))


def checked(name: str, lines: Iterable[str]) -> ClassList:
    """Take the lines of a preview as they stand."""
    pupils = tuple(filter(None, map(tidy, lines)))
    if not 2 <= len(pupils) <= MAX_PUPILS:
        raise Refusal(
            "a class has 2 to %(most)d pupils, and this list has %(count)d",
            most=MAX_PUPILS,
            count=len(pupils),
        )
    for number, pupil in enumerate(pupils, 1):
        if len(pupil) > MAX_NAME_LENGTH:
            raise Refusal(
                "pupil %(number)d has a name of over %(most)d letters",
                number=number,
                most=MAX_NAME_LENGTH,
            )
    return ClassList(class_name(name), pupils)


def entered(
    listed: ClassList, here: Sequence[str], earlier: Sequence[Kept], lot: Random
) -> Competition:
    """Seed those who are here by the class's last competition, and otherwise by lot."""
    order = [pupil for pupil in range(len(listed.pupils)) if str(pupil) in here]
    if len(order) < 2:
        raise Refusal("it takes two to play: tick those who are here")
    lot.shuffle(order)
    if not earlier:
        return Competition(listed.name, listed.pupils, tuple(order))
    last = earlier[0].competition
    order = strongest_first(listed.pupils, order, last)
    return Competition(listed.name, listed.pupils, tuple(order), last.plan)


def attended(competition: Competition, listed: ClassList, here: Sequence[str]) -> Competition:
    """Go on with those who are here today. They join first, since two must always be left."""
    assert competition.draw
    known = {name: pupil for pupil, name in enumerate(numbered(competition.pupils))}
    present, leaving = competition.draw.present, []
    for at, name in enumerate(numbered(listed.pupils)):
        if str(at) not in here:
            leaving += [pupil for pupil in present if pupil == known.get(name)]
        elif name not in known:
            competition = competition.with_newcomer(listed.pupils[at])
        elif known[name] not in present:
            competition = competition.toggled(known[name])
    return reduce(Competition.toggled, leaving, competition)
