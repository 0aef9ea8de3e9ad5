"""Reads the journal and draws a page. All of this blocks, and so runs in a thread."""

from itertools import islice
from pathlib import Path
from urllib.parse import urlencode

from markupsafe import Markup

from firstpress.cards.deck import Deck
from firstpress.records import deleting, wording
from firstpress.records.archive import NO_END, Scope, open_archive
from firstpress.records.quiz_sheets import PastQuiz
from firstpress.records.steps import Step
from firstpress.records.tally import reactions
from firstpress.stored.classes import class_names
from firstpress.web.dobble.faces import Faces, Look
from firstpress.web.history import axes
from firstpress.web.live import pages
from firstpress.web.page.markup import macro, naming, templates
from firstpress.words import sentence

GAMES_A_PAGE = 10
BESTS_A_PAGE = 60


def link(path: str, scope: Scope, **more: object) -> str:
    query = {"game": scope.game, "class": scope.event, "heats": scope.part_of, **more}
    given = urlencode({key: value for key, value in query.items() if value is not None})
    return f"/history{path}{'?' * bool(given)}{given}"


def _page(name: str, **facts: object) -> str:
    shared = {"wording": wording, "link": link, "Scope": Scope}
    body = templates.get_template(f"history/{name}.html").render(**shared, **facts)
    return pages.page("history", body)


def games(folder: Path, scope: Scope, before: int | None) -> str:
    with open_archive(folder) as archive:
        found = list(islice(archive.games(scope, before or NO_END, as_rows=True), GAMES_A_PAGE + 1))
        classes = sorted({*archive.classes(), *class_names(folder)})
        newer = archive.newer(scope, before, GAMES_A_PAGE) if before else None
        whole = next(archive.games(Scope(scope.part_of)), None) if scope.part_of else None
    shown = found[:GAMES_A_PAGE]
    older = shown[-1].id if found[GAMES_A_PAGE:] else None
    facts = {"before": before, "newer": newer, "older": older, "classes": classes, "whole": whole}
    return _page("games", scope=scope, games=shown, **facts)


def bests(folder: Path, scope: Scope, skip: int) -> str:
    with open_archive(folder) as archive:
        found, classes = archive.bests(scope, skip, BESTS_A_PAGE + 1), archive.classes()
    return _page(
        "bests",
        scope=scope,
        bests=found[:BESTS_A_PAGE],
        classes=classes,
        back=max(skip - BESTS_A_PAGE, 0) if skip else None,
        onward=skip + BESTS_A_PAGE if found[BESTS_A_PAGE:] else None,
    )


def replay(folder: Path, game_id: int, number: int) -> str:
    with open_archive(folder) as archive:
        game, told = archive.replay(game_id)
    number = min(max(number, 1), len(told.steps))
    step, players = told.steps[number - 1], reactions(told)
    slowest_ns = max((ns for _, times in players for ns in times), default=0)
    with naming(step.seats):
        return _page(
            "replay",
            scope=Scope(game_id),
            game=game,
            steps=told.steps,
            number=number,
            step=step,
            close=[n for n, each in enumerate(told.steps, 1) if each.race and each.race.close],
            cards=_cards(step),
            pictures=axes.pictures(step.race) if step.race and step.race.margins else [],
            players=players,
            summary=list(PastQuiz(told).summary()) if game.game == "quiz" else [],
            axis=axes.Axis(0, slowest_ns * 21 // 20 + 100),
        )


def _cards(step: Step) -> Markup:
    """The journal has no uploaded pictures, so their names stand in for them."""
    deck = Deck(tuple(tuple(filter(None, face)) for face in step.cards))
    renderer, lit = Faces(deck), frozenset(deck.symbols).intersection(*deck.cards)
    faces = [renderer.drawn(Look(tuple(face), side, lit)) for side, face in enumerate(step.cards)]
    return Markup(macro("history/figures.html", "cards", faces, Markup(renderer.sprite)))


def asking(folder: Path, scope: Scope) -> str:
    return _page("delete", scope=scope, question=deleting.question(folder, scope))


def telling(text: str) -> str:
    return _page("message", text=sentence(text))
