"""A game of Split, from asking who deals to the final sheet."""

from typing import ClassVar, Self

import msgspec
from msgspec import Struct

from firstpress.errors import Refusal
from firstpress.games.dobble.minigame import Places
from firstpress.games.split import bot, offers
from firstpress.games.split.game import Split, require_players
from firstpress.games.split.moves import Deal, Move, Moved
from firstpress.games.split.view import ROUNDS
from firstpress.table import messages as m
from firstpress.table import records
from firstpress.table.activity import Activity, Staging, restored
from firstpress.table.menu import Menu
from firstpress.table.play import Play
from firstpress.table.room import Room
from firstpress.table.saved import LeftOff
from firstpress.table.seats import MASCOTS
from firstpress.table.split import menus, requests, telling
from firstpress.table.split.view import SplitView, Stage
from firstpress.units import MS, SECOND
from firstpress.words import _

BOT_NS = 1400 * MS  # so that people can follow its moves
SCORE_NS = 10 * SECOND  # for which a bot leaves a round's score on the screen

_UNDOS_SAVED = 10


class SavedSplit(Struct, frozen=True):
    key: str
    step: int
    game: Split
    earlier: tuple[Split, ...]


class SplitActivity(Activity):
    name: ClassVar[str] = Split.name
    title: ClassVar[str] = Split.title
    picture: ClassVar[str] = "1F0CF"

    def __init__(self, room: Room, now_ns: int, saved: SavedSplit | None = None) -> None:
        super().__init__(room, now_ns)
        if saved is None:
            require_players(len(room.seats))
        self._key = saved.key if saved else ""
        self._step = saved.step if saved else 0
        self._game = saved.game if saved else None
        self._earlier = list(saved.earlier) if saved else []
        self._paused = saved is not None
        self._places: Places = []  # once they are final
        self._curtain_open = False
        self._picked: int | None = None
        self._since_ns = now_ns
        self._seats = dict(room.seats)  # which keeps the names of those who leave

    @classmethod
    def resumed(cls, room: Room, saved: object, now_ns: int) -> Self:
        return cls(room, now_ns, restored(saved, SavedSplit))

    @classmethod
    def left_off(cls, saved: object) -> LeftOff:
        kept = restored(saved, SavedSplit)
        note = _("Round %(round)d/%(rounds)d", round=kept.game.round, rounds=ROUNDS)
        return LeftOff([kept.key], note, kept.game.points())

    def saved(self) -> SavedSplit | None:
        if self._game is None or self._places:
            return None
        return SavedSplit(self._key, self._step, self._game, tuple(self._earlier[-_UNDOS_SAVED:]))

    @property
    def finished(self) -> bool:
        return bool(self._places)

    @property
    def takes_presses(self) -> bool:
        """While a phone or a bot has the turn, a press does nothing and a long one pauses."""
        return self._stage == "waiting"

    def menu(self) -> Menu:
        return menus.menu(self.view(self._since_ns), self.room.seats)

    def view(self, now_ns: int) -> SplitView:
        game, seats = self._game, self.room.seats
        phones = [number for number, seat in seats.items() if seat.kind == "phone"]
        return SplitView(
            stage=self._stage,
            step=self._step,
            public=game.view() if game else None,
            screen=game.view(self._on_screen(game)) if game else None,
            phones={seat: game.view(seat) for seat in phones if game and seat in game.hands},
            picked=self._picked,
            curtained=len(self._people) > 1,
            may_take_back=self._earlier[-1].turn if self._earlier and not self._reveals else None,
            can_undo=bool(self._earlier),
            places=self._places or (game.result() if game else None) or [],
            house_values=(game.sheet if game else self.room.split_sheet).house,
        )

    def ask(self, ask: m.Ask, now_ns: int) -> None:
        try:
            request = msgspec.convert(msgspec.to_builtins(ask.request), requests.Request)
        except msgspec.ValidationError as error:
            raise Refusal(_("That is no move in Split. Try reloading the page.")) from error
        game, stage = self._game, self._stage
        match request:
            case requests.Oldest(seat) if not game and ask.seat in (None, seat):
                self._deal(seat, now_ns)
            case requests.Make(step, move) if game and step == self._step:
                if self._paused:
                    raise Refusal(_("The game is paused."))
                # Or else the big screen could find out a hand from the reasons for refusing.
                if ask.seat is None and stage != "shared":
                    raise Refusal(_("That is for %(name)s to choose.", name=self._name(game.turn)))
                self._make(game, ask.seat or game.turn, move, now_ns)
            case requests.TakeBack(step) if step == self._step:
                self._take_back(ask.seat, now_ns)
            case _ if ask.seat:
                pass
            case requests.Curtain(wanted) if stage in ("curtain", "shared"):
                self._curtain_open, self._picked = wanted, None
            case requests.Pick(index) if game and stage == "shared":
                cards = range(len(offers.on_cards(game.view(game.turn))))
                self._picked = index if index in cards else None
            case requests.Settle(duel) if game and stage == "tie":
                if duel:
                    explain = self.room.settings.explain
                    self.staging = Staging(self.room.duel(self._level(game)), explain=explain)
                else:
                    self._end(game, now_ns)
            case requests.Again() if stage == "over":
                require_players(len(self.room.seats))
                self._game, self._earlier, self._places = None, [], []

    def pause(self, now_ns: int) -> None:
        self._set_paused(not self._paused, now_ns)

    def go_on(self, now_ns: int) -> None:
        if self._paused:
            self._set_paused(False, now_ns)

    def undo(self, now_ns: int) -> None:
        """The referee's undo, which may reveal a drawn half."""
        if not (self._game and self._earlier):
            raise Refusal(_("There is nothing to undo."))
        undone, game, self._places = self._game.recent[-1], self._earlier.pop(), []
        text = _("Undone: %(move)s.", move=telling.as_text(undone, self._name))
        self._advance_to(game, text, {"undone": undone}, now_ns)
        if self.room.seats[game.turn].bot:  # It would only make the move again.
            self._set_paused(True, now_ns)

    def reseat(self, now_ns: int) -> None:
        self._curtain_open, self._picked = False, None
        self._seats |= self.room.seats
        for seat in sorted(self._game.hands.keys() - self.room.seats.keys()) if self._game else ():
            assert self._game
            self._earlier.clear()  # Going back would need that seat.
            if self._game.phase != "over":
                text = _("%(name)s left the game.", name=self._name(seat))
                self._advance_to(self._game.without(seat), text, {"left": seat}, now_ns)
            elif self._stage == "tie" and len(self._level(self._game)) < 2:
                self._end(self._game, now_ns)

    def staged(self, play: Play | None, now_ns: int) -> None:
        if play and self._game and not self._places:
            winner = play.progress.places[0][0]
            text = _("%(name)s won the duel for first place.", name=self._name(winner))
            self.room.store(self._key, records.Happened(now_ns, text, {"duel_winner": winner}))
            self._end(self._game, now_ns, winner)

    def advance(self, now_ns: int) -> None:
        game, due_ns = self._game, self._bot_due_ns()
        if game is None and not self._people and len(self.room.seats) > 1:
            self._deal(min(self.room.seats), now_ns)
        elif game and due_ns is not None and now_ns >= due_ns:
            self._make(game, game.turn, bot.choose(game.view(game.turn), self.room.rng), now_ns)

    def timers(self, now_ns: int) -> list[int | None]:
        return [self._bot_due_ns()]

    def close(self, now_ns: int) -> None:
        if self._game and self._stage == "tie":
            self._end(self._game, now_ns)
        elif self._game and not self._places:
            self.room.store(self._key, records.Abandoned(now_ns))

    @property
    def _people(self) -> list[int]:
        return [number for number, seat in self.room.seats.items() if not seat.bot]

    @property
    def _stage(self) -> Stage:
        game = self._game
        if game is None:
            return "oldest"
        if game.phase == "over":
            return "over" if self._places else "tie"
        if self._paused:
            return "paused"
        if not self._shares_screen(game.turn):
            return "waiting"
        hidden = len(self._people) > 1 and not self._curtain_open
        return "curtain" if hidden and game.phase != "scored" else "shared"

    @property
    def _reveals(self) -> bool:
        return bool(self._game and self._earlier and self._game.reveals(self._earlier[-1]))

    def _shares_screen(self, number: int) -> bool:
        seat = self.room.seats[number]
        return not seat.bot and seat.kind != "phone"

    def _on_screen(self, game: Split) -> int | None:
        """Return the seat whose hand the big screen may show."""
        if self._stage == "shared":
            return game.turn
        alone = self._people[0] if len(self._people) == 1 else None
        return alone if alone and self._stage == "waiting" and self._shares_screen(alone) else None

    def _level(self, game: Split) -> tuple[int, ...]:
        """Return those who share first place and are still at the table."""
        return tuple(seat for seat in (game.result() or [[]])[0] if seat in self.room.seats)

    def _name(self, seat: int) -> str:
        return self._seats.get(seat, MASCOTS[seat]).name

    def _bot_due_ns(self) -> int | None:
        game = self._game
        if not (game and self._stage == "waiting" and self.room.seats[game.turn].bot):
            return None
        return self._since_ns + self.room.paced(SCORE_NS if game.phase == "scored" else BOT_NS)

    def _set_paused(self, paused: bool, now_ns: int) -> None:
        self._paused = paused and self._game is not None and self._game.phase != "over"
        self._curtain_open, self._picked, self._since_ns = False, None, now_ns

    def _deal(self, dealer: int, now_ns: int) -> None:
        room = self.room
        game = Split.start(room.split_sheet, sorted(room.seats), dealer, room.rng)
        self._key, self._paused = room.begin(self.name, now_ns), False
        text = telling.as_text(Moved(dealer, Deal()), self._name)
        self._advance_to(game, f"{text}.", {"dealer": dealer}, now_ns)

    def _make(self, game: Split, seat: int, move: Move, now_ns: int) -> None:
        after, moved = game.apply(seat, move), Moved(seat, move)
        self._earlier.append(game)
        self._advance_to(after, f"{telling.as_text(moved, self._name)}.", moved, now_ns)

    def _take_back(self, phone: int | None, now_ns: int) -> None:
        if phone and self._earlier and self._earlier[-1].turn != phone:
            raise Refusal(_("You can only undo your own last move."))
        if self._reveals:
            raise Refusal(
                _(
                    "That would put a half that was seen back in the pile, so only the referee can"
                    " undo it: on the referee page, or with the Delete key."
                )
            )
        self.undo(now_ns)

    def _advance_to(self, game: Split, text: str, facts: object, now_ns: int) -> None:
        room, before = self.room, self._game
        self._game, self._step, self._picked, self._since_ns = game, self._step + 1, None, now_ns
        if (view := game.view()).scored and not (before and before.phase == game.phase):
            points = ", ".join(f"{self._name(s)} {p}" for s, p in game.points().items())
            score = _("After round %(round)d: %(points)s.", round=game.round, points=points)
            text += f" {telling.ending(view, self._name)} {score}"
        room.store(self._key, records.Happened(now_ns, text, facts, game, game.points()))
        if view.scored or not before or before.turn != game.turn:
            self._curtain_open = False
            room.cue([game.turn] * (game.phase != "over"), "go")
        if game.phase == "over" and not (self._people and len(self._level(game)) > 1):
            self._end(game, now_ns)
        room.commit_first()

    def _end(self, game: Split, now_ns: int, duel_winner: int | None = None) -> None:
        first, *rest = game.result() or [[]]
        if duel_winner:
            first, rest = [duel_winner], [[seat for seat in first if seat != duel_winner], *rest]
        self._places = [first, *rest]
        self.room.store(self._key, records.Ended(now_ns, self._places, game.points()))
        self.room.cue(first, "won")
        self.room.commit_first()
