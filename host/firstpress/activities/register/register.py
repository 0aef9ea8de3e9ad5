"""Who is here, under which name, and on which device."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from firstpress.activities.register import steps
from firstpress.activities.register.competition import Competition
from firstpress.activities.register.devices import Devices
from firstpress.activities.register.ledger import Ledger
from firstpress.errors import Refusal
from firstpress.table import inputs as m
from firstpress.table.activity import Mode
from firstpress.table.events import Errand
from firstpress.table.menu import Field, Item, Menu
from firstpress.table.regulars import bare
from firstpress.table.seats import tidy_name
from firstpress.words import _


class Relisted(m.Input, frozen=True):
    """A class's list has been edited, or the class renamed."""

    was: str  # the class's name
    name: str
    pupils: dict[str, str]  # by their ids
    removed: frozenset[str]


class Respell(Errand, frozen=True):
    """Correct a pupil's name in their class's list."""

    class_name: str
    pupil_id: str
    name: str


class Register:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._table = ledger, ledger.table
        self.is_open = False  # on the screen
        self._renaming = False
        self._added: list[int] = []  # pupils who were typed in by the teacher
        self._seated = {number: seat.device for number, seat in self._table.seats.items()}

    def show(self, wanted: bool) -> None:
        self.is_open, self._renaming = wanted, False

    def mode(self, *, played: bool = False) -> Mode:
        schedule = self._ledger.schedule
        return Mode(
            "class",
            played=played,
            handheld=True,
            admits_phones=schedule is not None,
            names_phones=schedule is not None and not schedule.competition.listless,
        )

    def name_seats(self, in_a_heat: Mapping[int, int]) -> None:
        """Lend each own device's seat to its pupil, and these seats to these pupils."""
        schedule = self._ledger.schedule
        assert schedule
        pupils = {**{seat: pupil for pupil, seat in schedule.own_seats.items()}, **in_a_heat}
        players = schedule.competition.players
        self._table.send(m.Lend({seat: players[pupil] for seat, pupil in pupils.items()}))

    def enter(self, competition: Competition, *, format_is_chosen: bool, was: str = "") -> None:
        """Pupils keep their devices from one of their class's competitions to the next."""
        ledger, owners = self._ledger, {}
        if ledger.schedule and ledger.competition.name == (was or competition.name):
            old, new = ledger.competition.pupil_ids, competition.pupil_ids
            own = ledger.devices.owners.items()
            owners = {device: new.index(old[who]) for device, who in own if old[who] in new}
            newcomers = ledger.devices.newcomers | ledger.devices.owners.keys()
        else:
            newcomers = frozenset(s.device for s in self._table.seats.values() if s.kind == "phone")
        self.is_open, self._added, ledger.format_is_chosen = False, [], format_is_chosen
        ledger.devices = Devices(owners, newcomers - owners.keys())
        ledger.hold(competition)
        self.follow_seats()

    def follow_list(self, listed: Relisted) -> None:
        """A new pupil is taken to be here, or after the draw, can join like any latecomer."""
        ledger = self._ledger
        if not ledger.schedule or (old := ledger.competition).name != listed.was:
            return
        ids = old.pupil_ids
        names = dict(zip(ids, old.pupils, strict=True))
        if old.draw:
            names |= listed.pupils
            ledger.hold(replace(old, name=listed.name, pupils=(*names.values(),), ids=(*names,)))
            return
        unlisted = names.keys() - listed.pupils.keys() - listed.removed
        names = listed.pupils | {who: name for who, name in names.items() if who in unlisted}
        here = [*(ids[pupil] for pupil in old.order), *(who for who in names if who not in ids)]
        order = tuple([*names].index(who) for who in here if who in names)
        new = replace(old, name=listed.name, pupils=(*names.values(),), ids=(*names,), order=order)
        self.enter(new, format_is_chosen=ledger.format_is_chosen, was=listed.was)

    def follow_seats(self) -> None:
        """A phone that comes with a name that fits has no need to pick one."""
        ledger, seats = self._ledger, self._table.seats
        before, self._seated = self._seated, {n: seat.device for n, seat in seats.items()}
        if not ledger.schedule:
            return
        new = {seat.device for seat in seats.values() if seat.kind == "phone"} - {*before.values()}
        swapped = {old: self._seated[n] for n, old in before.items() if n in seats}
        ledger.devices = ledger.devices.swapped(swapped).among({*self._seated.values()}, new)
        ledger.hold(ledger.competition)
        for seat in list(map(seats.own, seats)):
            if seat.label and seat.device in ledger.devices.newcomers and not ledger.is_over:
                self._table.send(m.ChangeSeat(seat.number, {"label": ""}))
                self._name(seat.device, seat.label, at_the_door=True)

    def picker(self, seat: int) -> Menu:
        """Return a phone's choices, if it has still to say whose it is."""
        ledger, device = self._ledger, self._table.seats[seat].device
        if not ledger.schedule or device not in ledger.devices.newcomers or ledger.is_over:
            return Menu({})
        if ledger.competition.listless:
            return Menu({}, (Field("me", _("Your name"), "", partial(self._name, device)),))
        taken = set(ledger.devices.owners.values()) - self._lost().keys()
        names = [
            Item(f"me:{pupil}", name, partial(self._pick, device, pupil))
            for pupil, name in enumerate(ledger.schedule.names)
            if pupil not in taken
        ]
        shared = Item("shared", _("We share this device"), partial(self._give, device, None))
        return Menu({"names": names, "ways": [shared]})

    def menu(self, ways: list[Item], seats: list[Item]) -> Menu:
        schedule = self._ledger.schedule
        assert schedule
        here, names = set(schedule.competition.present), schedule.competition.pupils
        pupils = [
            Item(f"pupil:{n}", name, partial(self._toggle, n), "" if n in here else _("away"))
            for n, name in enumerate(schedule.names)
        ]
        devices = [
            Item(
                f"free:{n}",
                _("Free %(name)s's device", name=schedule.names[n]),
                partial(self._free, n),
            )
            for n in schedule.own_seats
        ]
        rename = Item("rename", _("Correct a name"), self._rename)
        # A new key for each newcomer, so that the field is empty again.
        new = Field(f"new:{len(names)}", _("Somebody new"), "", self._add, confirmed=True)
        spelt = (
            Field(f"added:{n}", _("Correct the name"), names[n], partial(self._respell, n), n)
            for n in (range(len(names)) if self._renaming else self._added)
        )
        rows = (
            {"ways": ways}
            if self._renaming
            else {"ways": [*ways, rename], "pupils": pupils + devices}
        )
        return Menu({**rows, "seats": seats}, (new, *spelt), main="back")

    def _rename(self) -> None:
        self._renaming = True

    def _lost(self) -> dict[int, int]:
        """Return the seat of each pupil whose device is away."""
        seats, connected = self._table.seats, self._table.connected
        own = self._ledger.devices.seats(self._table)
        return {pupil: seat for pupil, seat in own.items() if seats[seat].is_away(connected)}

    def _pick(self, device: str, pupil: int) -> None:
        if seat := self._lost().get(pupil):
            self._table.send(m.Knock(device, seat))
        else:
            self._give(device, pupil)

    def _name(self, device: str, text: str, *, at_the_door: bool = False) -> None:
        """At the door, the host has been asked already about a name that a seat shows."""
        competition, taken = self._ledger.competition, set(self._ledger.devices.owners.values())
        if not (name := tidy_name(text)):
            return
        alike = [n for n, each in enumerate(competition.pupils) if bare(each) == bare(name) != ""]
        free = [pupil for pupil in alike if pupil not in taken]
        lost = [
            pupil
            for pupil, seat in (self._lost() if alike else {}).items()
            if pupil in alike
            and not (at_the_door and bare(self._table.seats.name(seat)) == bare(name))
        ]
        if len(namesakes := free or lost) == 1:
            self._pick(device, namesakes[0])
        elif competition.listless:
            self._ledger.tell(competition.with_newcomer(name), steps.Joined(name))
            self._give(device, len(competition.pupils))

    def _give(self, device: str, pupil: int | None) -> None:
        ledger = self._ledger
        if pupil is not None and pupil not in ledger.competition.present:
            self._toggle(pupil)
        ledger.devices = ledger.devices.owned_by(device, pupil)
        ledger.hold(ledger.competition)

    def _free(self, pupil: int) -> None:
        self._ledger.devices = self._ledger.devices.freed(pupil)
        self._ledger.hold(self._ledger.competition)

    def _toggle(self, pupil: int) -> None:
        """With no list, to mark a pupil away is to throw their device out."""
        ledger = self._ledger
        after = ledger.competition.toggled(pupil)
        is_here = pupil in after.present
        ledger.tell(after, (steps.Joined if is_here else steps.Left)(after.pupils[pupil]))
        if (
            after.listless
            and not is_here
            and (seat := ledger.devices.seats(self._table).get(pupil))
        ):
            self._table.send(m.Leave(seat))

    def _add(self, text: str) -> None:
        if name := tidy_name(text):
            self._ledger.tell(self._ledger.competition.with_newcomer(name), steps.Joined(name))
            self._added.append(len(self._ledger.competition.pupils) - 1)

    def _respell(self, pupil: int, text: str) -> None:
        competition = self._ledger.competition
        if not (name := tidy_name(text)):
            raise Refusal("A pupil needs a name. To take one out, mark them as away.")
        step = steps.Respelt(competition.pupils[pupil], name)
        ids = tuple(competition.pupil_ids)  # Without them, a pupil is known by their spelling.
        self._ledger.tell(replace(competition, ids=ids).with_name(pupil, name), step)
        self._table.emit(Respell(competition.name, ids[pupil], name))
