"""The menu in which a quiz's players are named, put in teams and removed."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from firstpress.activities.quiz.lineup import Lineup
from firstpress.activities.quiz.match import Match
from firstpress.errors import Refusal
from firstpress.table import inputs as m
from firstpress.table import items
from firstpress.table.activity import Activity
from firstpress.table.menu import Field, Item, Menu
from firstpress.table.seats import tidy_name
from firstpress.words import _


def players_menu(
    quiz: Activity,
    lineup: Lineup,
    first_rows: dict[str, list[Item]],
    line_up: Callable[[Lineup], None],
    main: str,
    match: Match | None = None,
) -> Menu:
    """Return it for the set-up, or for a match's pause, when a seat can also change devices."""

    def name_team(team: int, text: str) -> None:
        line_up(replace(lineup, names=lineup.names | {team: tidy_name(text)}))

    def move(seat: int) -> None:
        if match:
            _check_move(match, seat)
        line_up(lineup.moved(seat))

    seats = quiz.table.seats
    rows = first_rows | {"join": [Item("join", _("Join by mouse or touch"), m.Join())]}
    fields = [
        Field(f"team-name:{n}", lineup.name(n), lineup.names.get(n, ""), partial(name_team, n))
        for n in range(1, lineup.teams + 1)
    ]
    for number, team in sorted(lineup.sides.items()):
        row = rows[f"seat:{number}"] = []
        if lineup.teams:
            row.append(Item(f"team:{number}", lineup.name(team), partial(move, number)))
        if match:
            label = _("Other buttons for %(name)s", name=seats.name(number))
            row.append(Item(f"device:{number}", label, m.HandOver(number)))
        row.append(items.removal(seats[number]))
        fields.append(items.name_field(seats[number], quiz.table.send))
    rows["left"] = [
        Item(f"device:{n}", _("Bring %(name)s back", name=seat.name), m.HandOver(n), about=n)
        for n, seat in seats.left.items()
    ]
    return Menu(rows, tuple(fields), main=main)


def _check_move(match: Match, seat: int) -> None:
    """Refuse a change of team by which points or an answer would go astray."""
    quiz, name = match.quiz, match.table.seats.name(seat)
    if match.has_part(quiz, match.race, seat):
        raise Refusal("%(name)s has a part in this question. Move them at the next.", name=name)
    side = quiz.sides[seat]
    is_alone = all(quiz.sides[each] != side for each in quiz.counted - {seat})
    if is_alone and (side in quiz.tallies or side in quiz.corrections):
        raise Refusal(
            "%(name)s is the last of %(team)s, which has a score. Move another there first.",
            name=name,
            team=match.lineup.name(side),
        )
