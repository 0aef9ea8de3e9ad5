"""A class's competition at Tower, with pupils who take turns at pads or have their own devices."""

from firstpress.activities.register.plan import Plan
from firstpress.contests.draw import FINAL
from firstpress.table import inputs as m
from tests.records.tally import readers
from tests.records.tally.classroom import BEATEN, Classroom, Heat
from tests.records.tally.evening import Evening

SIZE = 3  # of a heat, and so the points for winning one


class Competition(Classroom):
    def __init__(self, folder, seed, own_devices):
        super().__init__(Evening(folder, seed, cards=6, pauses=False))
        self.own_devices, self.changes_left = own_devices, 6
        self.format = self.rng.choice(["heats", "heats", "knockout", "roundrobin", "relay"])

    def play(self):
        evening = self.evening
        for _pad in range(0 if self.own_devices else SIZE):
            evening.new_device("pad")
        self.enter(5, Plan(seconds=0, size=SIZE, rounds=1, group_size=3))
        for pupil in self.pupils if self.own_devices else ():
            self.bring_phone(pupil)
        self.set_format(self.format)
        evening.choose("draw")
        while self.shown.page != "over":
            if self.shown.playing:
                self.play_round()
            else:
                self.play_on_the_screen()
            evening.until(lambda: self.shown.playing or self.shown.page != "round")
            self.check()
            self.meddle()
            if self.shown.page == "over" and self.may_change(0.3):
                evening.wait(3)  # for the last heat's result to leave the devices
                evening.choose("undo")
                self.heats.pop()
                evening.wait(1)
        self.check()
        self.check_history(self.heats, start_cards=1)

    def heat_of(self, called):
        pupils = [self.pupils[number] for number in called.pupils]
        return Heat(pupils, is_final=called.round == FINAL)

    def play_round(self):
        """A heat that a restart cuts off is played again."""
        evening, heats = self.evening, list(map(self.heat_of, self.shown.playing))
        evening.until(lambda: evening.cards_of(heats[0].pupils[0]).phase == "open")
        evening.wait(0.5)
        for heat in heats:
            while evening.cards_of(heat.pupils[0]).phase != "over":
                if self.may_change(0.1):
                    evening.restart()
                    evening.choose("go")
                    return
                if self.may_change(0.1):
                    self.change_phone(self.rng.choice(heat.pupils))
                if self.may_change(0.1):
                    self.respell(self.rng.choice(self.pupils))
                if self.may_change(0.1):
                    evening.choose("pause", "go")
                    evening.wait(4)
                self.take_turn(heat)
            self.heats.append(heat)

    def play_on_the_screen(self):
        evening, schedule = self.evening, self.shown.schedule
        heat = self.heat_of(schedule.upcoming[0])
        evening.wait(3)
        for seat, number in schedule.seating(schedule.upcoming[0]).items():
            pupil = self.pupils[number]
            if not self.own_devices:
                pupil.device = evening.view.seats[seat].device
            evening.press(pupil)
        evening.until(lambda: evening.view["play"].phase == "open")
        evening.wait(0.5)
        while evening.view["play"].phase != "over":
            before = (list(heat.chances), heat.finds.copy(), set(heat.tried))
            if self.take_turn(heat) and self.may_change(0.15):
                evening.undo()
                heat.chances, heat.finds, heat.tried = before
                self.wait_for_cards()
            elif evening.view["play"].phase == "open" and self.may_change(0.15):
                self.interrupt(heat, self.rng.choice(heat.pupils))
            if not evening.view["play"].tie:
                counts = {it.name: 1 + heat.finds[it] for it in heat.pupils}
                readers.check_listeners(evening, counts)
        evening.choose("go")
        self.heats.append(heat)

    def interrupt(self, heat, pupil):
        evening = self.evening
        evening.pause_or_restart(restart_chance=0.5)
        play = evening.view["play"]
        if self.sometimes(0.4) and not play.tie and play.scene.sizes[0] > 1:
            self.let_a_bot_play(heat, pupil)
        else:
            evening.hand_over(pupil)
        evening.choose("go")
        self.wait_for_cards()

    def let_a_bot_play(self, heat, pupil):
        """The card goes to the pupil's pile, but says nothing of what they know."""
        evening = self.evening
        evening.choose("go")
        self.wait_for_cards()
        rivals = [it for it in heat.pupils if it is not pupil and it not in heat.tried]
        heat.chances += [(it, evening.sought_by(it), BEATEN) for it in rivals]
        heat.tried = set()
        heat.finds[pupil] += 1
        evening.choose("pause", f"bot:{evening.seat(pupil)}")
        seat = next(n for n, it in evening.view.seats.items() if it.bot)
        evening.wait(1)
        evening.choose("go")
        evening.until(lambda: evening.view["play"].phase == "highlight")
        evening.choose("pause")
        evening.until(lambda: evening.view["play"].phase == "paused")
        evening.choose(f"device:{seat}")
        if pupil.has_phone:
            evening.send(m.Sit(pupil.device))
        else:
            evening.press(pupil)

    def wait_for_cards(self):
        self.evening.until(lambda: self.evening.view["play"].phase == "open")
        self.evening.wait(0.5)

    def take_turn(self, heat):
        """Return whether cards were found. One who has missed leaves them to the others."""
        play, seat = self.evening.cards_of(heat.pupils[0]), self.evening.seat
        untried = [it for it in heat.pupils if play.moves.get(seat(it)) and it not in heat.tried]
        if len(untried) > 1 and not play.tie and self.sometimes(0.2):
            self.miss(heat, self.rng.choice(untried))
            return False
        self.find(heat, self.rng.choice(untried))
        return True

    def may_change(self, chance):
        """There are only so many changes, or it might never end."""
        wanted = self.changes_left > 0 and self.sometimes(chance)
        self.changes_left -= wanted
        return wanted

    def meddle(self):
        """Between heats."""
        evening, here = self.evening, [it for it in self.pupils if it.here]
        if self.shown.page != "next" or not self.may_change(0.7):
            return
        match self.rng.choice(["respell", "new", "leave", "back", "undo", "restart"]):
            case "back" if away := [it for it in self.pupils if not it.here]:
                self.toggle(away[0])
            case "respell":
                self.respell(self.rng.choice(self.pupils))
            case "new" if not self.own_devices:
                self.add_pupil()
            case "leave" if len(here) > 4:
                self.toggle(self.rng.choice(here))
            case "undo" if self.heats and evening.view.menu.items["undo"].label == "Undo last heat":
                evening.choose("undo")
                self.heats.pop()
            case "restart":
                evening.restart()
                if self.shown.paused:
                    evening.choose("go")
        self.check()

    def points(self):
        """In the format of heats, a pupil's first earns a point less for each who had more."""
        points = dict.fromkeys(self.pupils, 0)
        for pupil in self.pupils:
            for heat in [it for it in self.heats_of(pupil) if not it.is_final][:1]:
                ahead = sum(heat.finds[it] > heat.finds[pupil] for it in heat.pupils)
                points[pupil] = max(SIZE - ahead, 1)
        return points

    def check(self):
        rows = self.check_report(self.points() if self.format == "heats" else None)
        shown = {it["name"]: it for it in self.evening.follower.state["screen"]["standings"]}
        for name, row in rows.items():
            if row["Heats"]:
                assert shown[name]["count"] == (row["Points"] or 0)
                assert row["Place"] in (shown[name]["place"], None)
        if self.format == "heats":
            page = readers.page(self.evening)
            assert all(name in page for name in shown)
        readers.check_listeners(self.evening, {name: it["count"] for name, it in shown.items()})
