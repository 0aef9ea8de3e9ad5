"""A competition's results as tables, the same on the page and in a spreadsheet."""

from collections.abc import Sequence

from firstpress.activities.classroom.competition import Competition, numbered, stage_of
from firstpress.activities.classroom.results import Figures, before, by_pupil, by_word
from firstpress.cards.sides import spoken
from firstpress.files.exports import Cell
from firstpress.words import N_, _, pgettext

Table = list[list[Cell]]


def tables(competition: Competition, earlier: Sequence[Competition] = ()) -> dict[str, Table]:
    """The keys stay English, since addresses hold them."""
    pupils, words = _pupils(competition), _words(competition)
    pupils_before, words_before = before(competition, earlier)
    if words_before:
        results = zip(competition.pupil_ids, by_pupil(competition), strict=True)
        _add_changes(pupils, [(pupils_before.get(who), it.figures) for who, it in results])
        _add_changes(words, [(words_before.get(w), it) for w, it in by_word(competition).items()])
    return {N_("Pupils"): pupils, N_("Words"): words, N_("Heats"): _heats(competition)}


def _add_changes(rows: Table, figures: Sequence[tuple[Figures | None, Figures]]) -> None:
    rows[0] += [_("Right before (%%)"), _("Change in right"), _("Change in time (s)")]
    for row, (old, new) in zip(rows[1:], figures, strict=True):
        was, now = old and old.percent_right, new.percent_right
        quicker = old and old.median_s and new.median_s and round(new.median_s - old.median_s, 2)
        row += [was, None if was is None or now is None else now - was, quicker]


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
