"""All that there is to know of one competition."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from firstpress.activities.register.plan import FORM_TITLES, AnyDraw, Plan
from firstpress.contests.draw import FINAL, MAX_PUPILS, Heat
from firstpress.contests.knock_out import KnockOut
from firstpress.contests.relay import Relay
from firstpress.contests.round_robin import RoundRobin
from firstpress.errors import Refusal
from firstpress.games.dobble.minigame import Places
from firstpress.table.results import Chance
from firstpress.table.seats import MAX_NAME_LENGTH, Player
from firstpress.words import _, letters, ngettext


class HeatFigures(Struct, frozen=True, omit_defaults=True):
    """How a heat went."""

    chances: tuple[Chance, ...]
    took_s: int  # since the heat before it ended
    games: tuple[str, ...] = ()  # their keys in the journal


class Bout(Struct, frozen=True):
    """All that one heat adds to a competition."""

    heat: Heat
    places: Places
    figures: HeatFigures


Played = tuple[Heat, HeatFigures]


class Competition(Struct, frozen=True):
    name: str  # of the class
    pupils: tuple[str, ...]  # with the absent; a pupil's number is their place here
    order: tuple[int, ...]  # who is in the draw, the strongest first
    plan: Plan = Plan()
    draw: AnyDraw | None = None
    bouts: tuple[HeatFigures, ...] = ()
    identity: str = ""  # which stays when it is taken up again on another day
    deck: str = ""  # the digest of the one that its last heat was played with
    deck_key: str = ""  # by which that is found, though it has been edited
    ids: tuple[str, ...] = ()  # of its first pupils, from the class list
    listless: bool = False  # Its pupils type their own names.
    focus: tuple[str, ...] = ()  # the words to play with, if not all

    @property
    def pupil_ids(self) -> list[str]:
        return identities(self.pupils, self.ids)

    @property
    def players(self) -> list[Player]:
        """Return the pupils as the table and the history know them."""
        names = short_names(self.pupils)
        return list(map(Player, map(player_id, self.pupil_ids), names))

    @property
    def heading(self) -> "Competition":
        """Return it without its heats, each of which is stored by itself."""
        return replace(self, draw=self.draw and replace(self.draw, played=()), bouts=())

    @property
    def heats(self) -> list[Played]:
        return list(zip(self.draw.played, self.bouts, strict=True)) if self.draw else []

    def with_heats(self, heats: Sequence[Played]) -> "Competition":
        draw = self.draw and replace(self.draw, played=tuple(heat for heat, _figures in heats))
        return replace(self, draw=draw, bouts=tuple(figures for _heat, figures in heats))

    def with_name(self, pupil: int, name: str) -> "Competition":
        return replace(self, pupils=(*self.pupils[:pupil], name, *self.pupils[pupil + 1 :]))

    @property
    def progress(self) -> str:
        if not self.draw:
            return _("being set up")
        count, title = len(self.bouts), _(FORM_TITLES[self.plan.form])
        if self.plan.asks_words:
            return title
        if self.draw.upcoming:
            return ngettext(
                "%(format)s, %(num)d heat so far",
                "%(format)s, %(num)d heats so far",
                count,
                format=title,
            )
        return ngettext(
            "%(format)s, %(num)d heat", "%(format)s, %(num)d heats", count, format=title
        )

    def after(self, heat: Heat, places: Places, figures: HeatFigures) -> "Competition":
        assert self.draw
        finds = Counter(chance.who for chance in figures.chances if chance.right)
        misses = Counter(chance.who for chance in figures.chances if chance.wrong)
        heat = self.draw.with_misses(heat, misses)
        return replace(
            self, draw=self.draw.after(heat, places, finds), bouts=(*self.bouts, figures)
        )

    @property
    def present(self) -> list[int]:
        return self.draw.present if self.draw else list(self.order)

    def undone(self) -> "Competition":
        """Take back the last heat, or if there is none, the draw."""
        assert self.draw
        if self.bouts:
            before = replace(self, draw=self.draw.undone(), bouts=self.bouts[:-1])
            return before if before.bouts else replace(before, deck="", deck_key="")
        return replace(self, draw=None, order=tuple(self.draw.present))

    def toggled(self, pupil: int) -> "Competition":
        if not self.draw:
            others = tuple(each for each in self.order if each != pupil)
            return replace(self, order=others if pupil in self.order else (*others, pupil))
        if pupil not in self.draw.present:
            return replace(self, draw=self.draw.joined(pupil))
        if len(self.draw.present) <= self.draw.fewest:
            raise Refusal("It takes two to go on. End the competition instead.")
        return replace(self, draw=self.draw.left(pupil))

    def with_newcomer(self, name: str, known_as: str = "") -> "Competition":
        if len(self.pupils) >= MAX_PUPILS:
            raise Refusal("A class may have %(most)d pupils.", most=MAX_PUPILS)
        if self.listless and not known_as:  # A name alone doesn't say that it is the same child.
            known_as = f"{self.identity}-{len(self.pupils)}"
        ids = (*self.pupil_ids, known_as) if known_as else self.ids
        return replace(self, pupils=(*self.pupils, name), ids=ids).toggled(len(self.pupils))


def group_name(group: int) -> str:
    return _("Group %(group)s", group=letters(group))


def team_name(team: int) -> str:
    return _("Team %(team)s", team=letters(team))


class Stage(Struct, frozen=True, omit_defaults=True):
    """Where in a competition a heat is."""

    kind: Literal["round", "to-go", "group", "lap", "decider"]
    number: int = 0  # with "to-go", of the rounds after it
    qualifier: bool = False

    @property
    def name(self) -> str:
        name = {
            "round": _("Round %(number)d", number=self.number),
            "to-go": (_("Final"), _("Semi-final"), _("Quarter-final"))[min(self.number, 2)],
            "group": group_name(self.number),
            "lap": _("Lap %(number)d", number=self.number),
            "decider": _("Deciding leg"),
        }[self.kind]
        return _("%(round)s: qualifier", round=name) if self.qualifier else name


def round_of(draw: AnyDraw, number: int) -> Stage:
    if isinstance(draw, KnockOut) and draw.rounds - number <= 2:
        return Stage("to-go", max(draw.rounds - number, 0))
    return Stage("to-go") if number == FINAL else Stage("round", number)


def stage_of(draw: AnyDraw, heat: Heat) -> Stage:
    if heat.extra == "decider":
        return Stage("decider")
    if heat.extra:
        return replace(round_of(draw, heat.round), qualifier=True)
    if isinstance(draw, RoundRobin) and heat.round != FINAL:
        return Stage("group", heat.group)
    return Stage("lap", heat.round) if isinstance(draw, Relay) else round_of(draw, heat.round)


class Change(Struct, frozen=True, omit_defaults=True):
    """What one step has done to a competition."""

    kept: int = 0  # how many of the earlier heats stand
    added: tuple[Played, ...] = ()
    heading: Competition | None = None  # if that has changed


def after_changes(changes: Iterable[Change]) -> Competition | None:
    """Put a competition together from its steps. No rule is asked."""
    heading, heats = None, list[Played]()
    for change in changes:
        if change.kept > len(heats):
            raise LookupError("a heat is missing")
        heading, heats[change.kept :] = change.heading or heading, change.added
    return heading and heading.with_heats(heats)


def numbered(names: Sequence[str]) -> list[str]:
    """Tell pupils of one name apart, by their order in the list."""
    counts, seen, apart = Counter(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        apart.append(f"{name} ({seen[name]})" if counts[name] > 1 else name)
    return apart


def identities(names: Sequence[str], known: Sequence[str] = ()) -> list[str]:
    """Return what each pupil is known by, whatever their spelling: at first, it is their name."""
    ids = list(known)
    for name in numbered(names)[len(ids) :]:
        while name in ids:
            name += "+"
        ids.append(name)
    return ids


@lru_cache(maxsize=1024)
def player_id(pupil_id: str) -> int:
    """Return a pupil's number as a player, which is the same in every lesson."""
    return int.from_bytes(blake2b(pupil_id.encode(errors="replace"), digest_size=6).digest())


@lru_cache(maxsize=4)
def short_names(names: tuple[str, ...]) -> list[str]:
    """Return what the screen calls each: a first name, and as much more as tells them apart."""

    def forms(name: str) -> tuple[str, ...]:
        first, *rest = name.split()
        return first, f"{first} {rest[-1][0]}." if rest else first, name

    users = Counter(form for name in set(names) for form in set(forms(name)))
    shortest = (next((f for f in forms(name) if users[f] == 1), name) for name in names)
    return numbered([name[: MAX_NAME_LENGTH - len(" (200)")] for name in shortest])
