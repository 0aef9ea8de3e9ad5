"""Deletes a game, a class or everything from the data folder."""

from pathlib import Path

from firstpress.activities.classroom import Classroom
from firstpress.errors import Refusal
from firstpress.files import classes, players
from firstpress.history import words
from firstpress.journal.archive import Scope, connection, open_archive
from firstpress.journal.erasing import erase, is_unfinished
from firstpress.table.inputs import Players
from firstpress.words import _, grouped, ngettext


def question(folder: Path, scope: Scope) -> str:
    """Say what a deletion would take, or refuse if there is no such thing."""
    with open_archive(folder) as archive:
        if scope.game:
            game = archive.replay(scope.game)[0]
            names = ", ".join(player.name for player in game.players)
            facts = ", ".join(filter(None, [words.title(game.game), words.when(game), names]))
            asked = _("Delete game %(number)d (%(facts)s)?", number=game.id, facts=facts)
            if own := len(archive.games_of(game.id)):
                too = ngettext("Its game goes with it.", "Its %(num)d games go with it.", own)
                return f"{asked} {too}"
            if game.game == Classroom.name:
                kept = _(
                    "It holds that lesson's results for %(name)s. Its heats stay.", name=game.event
                )
            else:
                kept = _("Its class, %(name)s, keeps its list and its results.", name=game.event)
            return f"{asked} {kept}" if game.event else asked
        count = archive.count(scope)
    games, lists = (
        ngettext("%(count)s game", "%(count)s games", count, count=grouped(count)),
        classes.class_names(folder),
    )
    if scope.event is None:
        held = ngettext("%(num)d class list", "%(num)d class lists", len(lists))
        return _("Delete everything: %(games)s and %(lists)s?", games=games, lists=held)
    if not count and scope.event not in lists:
        raise Refusal("there is no class '%(name)s'", name=scope.event)
    return _(
        "Delete class %(name)s: its list of pupils and %(games)s?", name=scope.event, games=games
    )


def holds_unfinished(folder: Path, scope: Scope) -> bool:
    """A running table has that in its memory, and would write it back."""
    with connection(folder) as db:
        return db is not None and is_unfinished(db, scope)


def delete(folder: Path, scope: Scope) -> None:
    with open_archive(folder) as archive:
        own = archive.games_of(scope.game) if scope.game else []
    with connection(folder) as db:
        if scope.event is not None:
            classes.delete_class(folder, scope.event)
        elif not scope.game:
            classes.delete_classes(folder)
            players.keep(folder, Players())
        if db:
            erase(db, scope, own)
