"""Deletes a game, a class or everything from the data folder."""

from pathlib import Path

from firstpress.activities.classroom import Classroom
from firstpress.errors import Refusal
from firstpress.records import wording
from firstpress.records.archive import Archive, Scope, connection, open_archive
from firstpress.records.journal.erasing import covers, erase, unfinished_of
from firstpress.records.journal.migration import wipe_leftovers
from firstpress.stored import classes, players
from firstpress.system.disk import cause
from firstpress.table.events import Belongs
from firstpress.words import _, grouped, ngettext


def question(folder: Path, scope: Scope) -> str:
    """Say what a deletion would take, or refuse if there is no such thing."""
    with open_archive(folder) as archive:
        if scope.game:
            return _about_a_game(archive, scope.game)
        count = archive.count(scope)
    games = ngettext("%(count)s game", "%(count)s games", count, count=grouped(count))
    lists = classes.class_names(folder)
    if scope.event is None:
        held = ngettext("%(num)d class list", "%(num)d class lists", len(lists))
        return _(
            "Delete everything: %(games)s, %(lists)s, and the players' names and handicaps?",
            games=games,
            lists=held,
        )
    if not count and scope.event not in lists:
        raise Refusal("there is no class '%(name)s'", name=scope.event)
    return _(
        "Delete class %(name)s: its list of pupils and %(games)s?", name=scope.event, games=games
    )


def _about_a_game(archive: Archive, game_id: int) -> str:
    game = archive.replay(game_id)[0]
    names = ", ".join(player.name for player in game.players)
    facts = ", ".join(filter(None, [wording.own_title(game), wording.when(game), names]))
    asked = _("Delete game %(number)d (%(facts)s)?", number=game.id, facts=facts)
    if own := len(archive.games_of(game.id)):
        too = ngettext("Its game goes with it.", "Its %(num)d games go with it.", own)
        return f"{asked} {too}"
    if game.game == Classroom.name and not game.part_of:
        kept = _("Its report and its heats go with it. %(name)s keeps its list.", name=game.event)
    else:
        kept = _("Its class, %(name)s, keeps its list and its results.", name=game.event)
    return f"{asked} {kept}" if game.event else asked


def takes(folder: Path, scope: Scope, belongs: Belongs | None = None) -> bool:
    """Tell whether a deletion takes these games, by default those that are kept for resuming.

    A running table has them in its memory, and would write them back.
    """
    with connection(folder, to_read=True) as db:
        belongs = belongs or unfinished_of(db)
        return bool(belongs and covers(db, scope, belongs))


def delete(folder: Path, scope: Scope) -> None:
    """Delete all that is in the scope: the journal's first, as only that can run out of room."""
    with open_archive(folder) as archive:
        own = archive.games_of(scope.game) if scope.game else []
    with connection(folder) as db:
        trouble = erase(db, scope, own)
    try:
        wipe_leftovers(folder)
    except OSError as error:
        trouble = cause(error)
    if scope.event is not None:
        classes.delete_class(folder, scope.event)
    elif not scope.game:
        classes.delete_classes(folder)
        players.delete(folder)
    if trouble:
        raise Refusal(
            "it is deleted, but traces may stay in the journal until a class or everything is"
            " deleted: %(reason)s",
            reason=trouble,
        )
