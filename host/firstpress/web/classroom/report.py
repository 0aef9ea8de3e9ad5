"""A competition's results as tables, the same on the page and in a spreadsheet."""

from firstpress.activities.classroom.competition import Competition, numbered, stage_of
from firstpress.activities.classroom.results import by_pupil, by_word
from firstpress.cards.sides import spoken
from firstpress.files.exports import Cell
from firstpress.words import N_, _, pgettext

Table = list[list[Cell]]


def tables(competition: Competition) -> dict[str, Table]:
    """The keys stay English, since addresses hold them."""
    return {
        N_("Pupils"): _pupils(competition),
        N_("Words"): _words(competition),
        N_("Heats"): _heats(competition),
    }


def _figures() -> list[str]:
    return [_("Right"), _("Misses"), _("Right (%%)"), _("Median time (s)"), _("Best time (s)")]


def _pupils(competition: Competition) -> Table:
    group = _("Team") if competition.plan.format == "relay" else pgettext("round robin", "Group")
    standing = [_("Place"), group, _("Points"), pgettext("how many", "Heats")]
    rows: Table = [[_("Pupil"), *standing, *_figures(), _("Missed"), _("Note")]]
    for each in by_pupil(competition):
        figures = each.figures
        made = [figures.right, figures.misses, figures.percent_right, *figures[2:]]
        rows.append(
            [
                *(each.name, each.place, each.group or None, each.points, each.heats),
                *(made if each.heats else [None] * len(made)),
                ", ".join(map(spoken, each.missed)) or None,
                each.note or None,
            ]
        )
    return rows


def _words(competition: Competition) -> Table:
    rows: Table = [[_("Word or question"), *_figures()]]
    rows += (
        [spoken(sought), each.right, each.misses, each.percent_right, each.median_s, each.best_s]
        for sought, each in by_word(competition).items()
    )
    return rows


def _heats(competition: Competition) -> Table:
    draw, names = competition.draw, numbered(competition.pupils)
    assert draw
    rows: Table = [[_("Heat"), _("Stage"), _("Place"), _("Pupil"), _("Right")]]
    for number, heat in enumerate(draw.played, 1):
        finds = dict(zip(heat.pupils, heat.finds, strict=True))
        rows += (
            [
                number,
                stage_of(draw, heat).name,
                heat.ahead_of(pupil) + 1,
                names[pupil],
                finds[pupil],
            ]
            for place in heat.places
            for pupil in place
        )
    return rows
